//! The pages of a search through the pairs.

use askama::Template;
use mbi_positions::Sp;
use mbi_records::Score;
use mbi_schedule::{Band, Confidence, Coverage, StageCoverage};
use serde_json::{Value, json};

use crate::{
    About, IllegalMove, PairsReport, RatedPair, ReportFile,
    chart::percentage,
    format::{self, count, figure, percent, plain},
    grid::{self, PairGrid},
    method::{Evidence, Tile},
    parts::Parts,
    site::{Page, Subject, assemble},
};

#[derive(Template)]
#[template(path = "pairs-ranking.html")]
struct Ranking<'a> {
    report: &'a PairsReport<'a>,
    about: &'a About,
}

#[derive(Template)]
#[template(path = "find.html")]
struct Find;

#[derive(Template)]
#[template(path = "ranks.html")]
struct Ranks {
    rows: Vec<(usize, Sp, Score)>,
}

#[derive(Template)]
#[template(path = "map.html")]
struct Map<'a> {
    report: &'a PairsReport<'a>,
}

#[derive(Template)]
#[template(path = "pairs-method.html")]
struct Method<'a> {
    report: &'a PairsReport<'a>,
    about: &'a About,
    evidence: Evidence<'a>,
    tiles: Vec<Tile>,
    stages: &'a [StageCoverage],
    funnel: Vec<FunnelRow<'a>>,
}

struct FunnelRow<'a> {
    stage: &'a StageCoverage,
    /// The pairs at this stage or a deeper one.
    reached: usize,
    left: String,
    width: String,
}

impl PairsReport<'_> {
    /// The report's files, the entry page first.
    ///
    /// # Errors
    ///
    /// Fails if a line holds an illegal move.
    pub fn render(&self) -> Result<Vec<ReportFile>, IllegalMove> {
        let (report, about) = (self, self.about);
        let (stages, tiles) = (&self.coverage.stages[..], tiles(self, &self.coverage));
        let known = Vec::from_iter(
            stages.iter().copied().filter(|stage| stage.nodes.is_some() || stage.pairs > 0),
        );
        let method = Method {
            report,
            about,
            evidence: Evidence::new(about),
            tiles,
            stages: &known,
            funnel: funnel(&known),
        };
        let ranks = Sp::all().zip(&self.estimates.ranks);
        let mut rows =
            Vec::from_iter(ranks.map(|(sp, (cp, place, _))| (*place, sp, Score::Cp(*cp))));
        rows.sort_by_key(|(place, ..)| *place);
        let pages = [
            Page::look_up(about, Subject::Pairs, self.page_data(stages)),
            Page::ranking(&Ranking { report, about }),
            Page::map(&Map { report }, self.page_data(stages)),
            Page::find(&Find, self.page_data(stages)),
            Page::ranks(&Ranks { rows }),
            Page::events(about, Subject::Pairs),
            Page::method(about, &method),
        ];
        let grid = PairGrid::new(stages.len(), self.explored);
        let parts = self.parts().render(|whites| {
            json!({ "searches": grid.pack(whites.clone()), "estimates": self.estimates.pack(whites) })
        })?;
        Ok(assemble(about, Subject::Pairs, &pages, parts))
    }

    fn parts(&self) -> Parts<'_> {
        let mut parts = Parts::new(self.about);
        self.rating.iter().for_each(|rated| parts.of(rated.pair).line = Some(&rated.line));
        for (pair, line) in &self.other_lines {
            parts.of(*pair).line = Some(line);
        }
        for (pair, search) in &self.other_searches {
            parts.of(*pair).facts.search = Some(search);
        }
        for pair in self.hunt.iter().flat_map(|hunt| &hunt.given_up) {
            parts.of(*pair).facts.is_given_up = true;
        }
        parts
    }

    /// `pairs.js` has the same shape as a JavaScript type.
    fn page_data(&self, stages: &[StageCoverage]) -> Value {
        let stages = stages.iter().map(|&StageCoverage { stage, nodes, .. }| {
            let confidence = Confidence::of(self.last_stage, stage);
            json!({ "number": stage, "nodes": nodes.map(|nodes| nodes.to_string()), "confidence": confidence })
        });
        json!({
            "engine": self.about.engine,
            "stages": Vec::from_iter(stages),
            "is_builtin": self.about.is_builtin,
            "rating": Vec::from_iter(self.rating.iter().map(|rated| rated.pair)),
            "is_hunt": self.hunt.is_some(),
            "shows_draws": self.shows_draws(),
            "estimates": self.estimates,
        })
    }

    fn shows_draws(&self) -> bool {
        self.hunt.as_ref().is_some_and(|hunt| hunt.is_by_draw_rate)
    }
}

impl RatedPair {
    fn link(&self) -> String {
        format::link(self.pair)
    }

    fn order(&self) -> usize {
        grid::cell(self.pair)
    }

    fn draws_cell(&self) -> String {
        figure(self.line.wdl.map(|wdl| f64::from(wdl.draw) / 10.0), plain)
    }
}

fn budget_cell(stage: &StageCoverage) -> String {
    stage.nodes.map_or(format::UNDEFINED.into(), |nodes| nodes.to_string())
}

fn stage_cells(stage: &StageCoverage) -> [String; 4] {
    [stage.pairs, stage.even, stage.white_better, stage.black_better].map(count)
}

fn tiles(report: &PairsReport<'_>, progress: &Coverage) -> Vec<Tile> {
    let PairsReport { space, planned, .. } = *report;
    let full_depth = report.verified_nodes;
    if let Some(hunt) = &report.hunt {
        let given_up = format!("{} given up early", count(hunt.given_up.len()));
        return vec![
            Tile::new(
                "Found",
                count(report.rating_total),
                format!("of {} wanted", count(hunt.want)),
            ),
            Tile::new("Pairs tried", count(hunt.tried), given_up),
            Tile::new(
                "Searched",
                count(progress.explored),
                format!("to the full {full_depth} nodes"),
            ),
        ];
    }
    let origin = match planned < space {
        true => format!("a random sample from {}", count(space)),
        false => "one back rank for each side".into(),
    };
    let share = figure(Some(progress.explored as f64 / planned as f64), percent);
    let even = progress.stages.iter().filter(|stage| stage.nodes >= Some(full_depth));
    let even: usize = even.map(|stage| stage.even).sum();
    let depth = format!("{full_depth} nodes or more; {} of them even", count(even));
    vec![
        Tile::new("Pairs to search", count(planned), origin),
        Tile::new("Explored", count(progress.explored), format!("{share} of them")),
        Tile::new("Waiting", count(progress.in_pipeline), "for a deeper search"),
        Tile::new("Searched at full depth", count(progress.verified), depth),
    ]
}

fn funnel(stages: &[StageCoverage]) -> Vec<FunnelRow<'_>> {
    let reached = |place: usize| stages[place..].iter().map(|stage| stage.pairs).sum::<usize>();
    // On a linear scale, the deep stages would be too thin to see.
    let scale = |pairs: usize| (pairs as f64).ln_1p();
    let rows = stages.iter().enumerate().map(|(place, stage)| {
        let share = scale(reached(place)) / scale(reached(0).max(1));
        let (left, width) = (percentage((1.0 - share) / 2.0), percentage(share));
        FunnelRow { stage, reached: reached(place), left, width }
    });
    rows.collect()
}
