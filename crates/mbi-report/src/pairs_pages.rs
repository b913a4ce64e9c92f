//! The pages of a search through the pairs.

use askama::Template;
use mbi_records::Budget;
use serde_json::{Value, json};

use crate::{
    About, ExploredPair, Figure, PairsReport, RatedPair, ReportError, ReportFile, Stage,
    chart::percentage,
    figure::columns,
    format::{self, count, figure, percent},
    grid::{self, PairGrid},
    method::{Evidence, Tile},
    parts::Parts,
    site::{Page, Subject, assemble},
};

#[derive(Template)]
#[template(path = "pairs-ranking.html")]
struct Ranking<'a> {
    report: &'a PairsReport,
    about: &'a About,
    rating: Vec<RatingRow<'a>>,
    columns: Vec<&'a Figure>,
}

#[derive(Template)]
#[template(path = "map.html")]
struct Map<'a> {
    report: &'a PairsReport,
}

#[derive(Template)]
#[template(path = "pairs-method.html")]
struct Method<'a> {
    report: &'a PairsReport,
    about: &'a About,
    evidence: Evidence<'a>,
    tiles: Vec<Tile>,
    funnel: Vec<FunnelRow<'a>>,
}

struct FunnelRow<'a> {
    stage: &'a Stage,
    /// The pairs at this stage or a deeper one.
    reached: usize,
    left: String,
    width: String,
}

struct RatingRow<'a> {
    rated: &'a RatedPair,
    nodes: Budget,
    link: String,
    order: usize,
}

pub(crate) fn render(report: &PairsReport) -> Result<Vec<ReportFile>, ReportError> {
    let (about, grid) = (&report.about, PairGrid::new(&report.stages, &report.explored)?);
    let rating = report.rating.iter().map(|rated| RatingRow::new(rated, &grid));
    let ranking = Ranking {
        report,
        about,
        rating: rating.collect::<Result<_, _>>()?,
        columns: columns(report.rating.iter().map(|rated| &rated.figures)),
    };
    let evidence = Evidence::new(report.validation.as_ref(), &report.playouts);
    let method =
        Method { report, about, evidence, tiles: tiles(report), funnel: funnel(&report.stages) };
    let pages = [
        Page::look_up(about, Subject::Pairs, page_data(report)),
        Page::ranking(&ranking),
        Page::map(&Map { report }, page_data(report)),
        Page::events(about),
        Page::method(about, &method),
    ];
    let parts = parts(report)?.render(|whites| {
        let estimates = report.estimates.as_ref().map(|all| all.pack(whites.clone()));
        json!({ "searches": grid.pack(whites), "estimates": estimates })
    })?;
    Ok(assemble(about, Subject::Pairs, &pages, parts))
}

fn parts(report: &PairsReport) -> Result<Parts<'_>, ReportError> {
    let mut parts = Parts::new(&report.about, &report.playouts);
    for RatedPair { pair, line, figures, .. } in &report.rating {
        if parts.of(*pair).line.replace((line, figures)).is_some() {
            return Err(ReportError::Duplicate(*pair));
        }
    }
    for (pair, search) in &report.other_searches {
        parts.of(*pair).facts.search = Some(search);
    }
    for pair in report.hunt.iter().flat_map(|hunt| hunt.given_up.iter().flatten()) {
        parts.of(*pair).facts.is_given_up = true;
    }
    Ok(parts)
}

/// `pairs.js` has the same shape as a JavaScript type.
fn page_data(report: &PairsReport) -> Value {
    let stages = report.stages.iter().map(|Stage { number, nodes, confidence, leads, .. }| {
        json!({ "number": number, "nodes": nodes.to_string(), "confidence": confidence, "leads": leads })
    });
    json!({
        "engine": report.about.engine,
        "stages": Vec::from_iter(stages),
        "bands": report.bands,
        "rating": Vec::from_iter(report.rating.iter().map(|rated| rated.pair)),
        "is_hunt": report.hunt.is_some(),
        "estimates": report.estimates,
    })
}

impl<'a> RatingRow<'a> {
    fn new(rated: &'a RatedPair, grid: &PairGrid) -> Result<Self, ReportError> {
        let pair = rated.pair;
        let stage = grid.confirm(&ExploredPair::new(pair, rated.stage, rated.line.score.cp()))?;
        Ok(Self { rated, nodes: stage.nodes, link: format::link(pair), order: grid::cell(pair) })
    }
}

impl Stage {
    fn cells(&self) -> [String; 4] {
        [self.pairs, self.even, self.white_better, self.black_better].map(count)
    }
}

fn tiles(report: &PairsReport) -> Vec<Tile> {
    let (progress, space) = (&report.progress, report.space);
    if let Some(hunt) = &report.hunt {
        let to_the_end = format!("to the full {} nodes", report.verified_nodes);
        let given_up = hunt.given_up.as_ref().map(Vec::len);
        let given_up = given_up.unwrap_or(hunt.tried.saturating_sub(progress.explored));
        return vec![
            Tile::new(
                "Found",
                count(report.rating_total),
                format!("of {} wanted", count(hunt.want)),
            ),
            Tile::new(
                "Pairs tried",
                count(hunt.tried),
                format!("{} given up early", count(given_up)),
            ),
            Tile::new("Searched", count(progress.explored), to_the_end),
        ];
    }
    let planned = report.sample.unwrap_or(space);
    let origin = match planned < space {
        true => format!("a random sample from {}", count(space)),
        false => "one back rank for each side".into(),
    };
    let share = figure(Some(progress.explored as f64 / planned as f64), percent);
    let even = report.stages.iter().filter(|stage| stage.nodes >= report.verified_nodes);
    let even: usize = even.map(|stage| stage.even).sum();
    let depth = format!("{} nodes or more; {} of them even", report.verified_nodes, count(even));
    vec![
        Tile::new("Pairs to search", count(planned), origin),
        Tile::new("Explored", count(progress.explored), format!("{share} of them")),
        Tile::new("Waiting", count(progress.in_pipeline), "for a deeper search"),
        Tile::new("Searched at full depth", count(progress.verified), depth),
    ]
}

fn funnel(stages: &[Stage]) -> Vec<FunnelRow<'_>> {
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
