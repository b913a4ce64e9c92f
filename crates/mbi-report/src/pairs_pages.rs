//! The pages of a report of pairs: Look up, Ranking, Map, Find, Back ranks, Events and Method.

mod method;

use askama::Template;
use mbi_positions::Sp;
use mbi_records::Score;
use mbi_schedule::{Confidence, StageCoverage};
use serde_json::{Value, json};

use self::method::MethodPage;
use crate::{
    about::About,
    file::ReportFile,
    format::{self, figure, format_count, plain},
    grid::{self, SearchGrid},
    pairs::{PairEstimates, PairsReport, RatedPair},
    parts::Parts,
    site::{Page, Subject, assemble},
    steps::IllegalMove,
};

/// The table of the best-rated pairs.
#[derive(Template)]
#[template(path = "pairs-ranking.html")]
struct RankingPage<'a> {
    report: &'a PairsReport<'a>,
    about: &'a About,
}

/// The form that finds pairs by a back rank and an edge (the size of either side's advantage).
#[derive(Template)]
#[template(path = "find.html")]
struct FindPage;

/// The picture of all pairs.
#[derive(Template)]
#[template(path = "map.html")]
struct MapPage<'a> {
    report: &'a PairsReport<'a>,
}

/// The table of the back ranks, with the strongest first.
#[derive(Template)]
#[template(path = "ranks.html")]
struct BackRanksPage {
    rows: Vec<BackRankRow>,
}

struct BackRankRow {
    place: usize,
    sp: Sp,
    strength: Score,
}

impl BackRanksPage {
    fn new(estimates: &PairEstimates) -> Self {
        let mut rows: Vec<_> = Sp::all()
            .zip(&estimates.ranks)
            .map(|(sp, &(cp, place, _))| BackRankRow { place, sp, strength: Score::Cp(cp) })
            .collect();
        rows.sort_by_key(|row| row.place);
        Self { rows }
    }
}

impl PairsReport<'_> {
    /// Renders the report's files, with the entry page first.
    ///
    /// # Errors
    ///
    /// Fails if a variation or a play-out holds an illegal move.
    pub fn render(&self) -> Result<Vec<ReportFile>, IllegalMove> {
        let about = self.about;
        let pages = [
            Page::look_up(about, Subject::Pairs, self.page_data()),
            Page::ranking(&RankingPage { report: self, about }),
            Page::map(&MapPage { report: self }, self.page_data()),
            Page::find(&FindPage, self.page_data()),
            Page::back_ranks(&BackRanksPage::new(&self.estimates)),
            Page::events(about, Subject::Pairs),
            Page::method(about, &MethodPage::new(self)),
        ];
        Ok(assemble(about, Subject::Pairs, &pages, self.render_parts()?))
    }

    /// Renders the data files, which hold the variations, the searched values and the estimates of
    /// the pairs.
    fn render_parts(&self) -> Result<Vec<ReportFile>, IllegalMove> {
        let mut parts = Parts::new(self.about);
        for rated in &self.rating {
            parts.start_mut(rated.pair).line = Some(&rated.line);
        }
        for (pair, line) in &self.other_lines {
            parts.start_mut(*pair).line = Some(line);
        }
        for (pair, search) in &self.other_searches {
            parts.start_mut(*pair).annotations.search = Some(search);
        }
        if let Some(hunt) = &self.hunt {
            for pair in &hunt.given_up {
                parts.start_mut(*pair).annotations.is_given_up = true;
            }
        }

        let searches = SearchGrid::new(self.coverage.stages.len(), self.explored);
        parts.render(|whites| {
            json!({
                "searches": searches.pack(whites.clone()),
                "estimates": grid::pack_estimates(&self.estimates.values, whites),
            })
        })
    }

    /// Returns the data of the pages' scripts, which is `PairsData` in `pairs.js`.
    fn page_data(&self) -> Value {
        let stages: Vec<_> =
            self.coverage.stages.iter().map(|stage| self.stage_data(stage)).collect();
        let rating: Vec<_> = self.rating.iter().map(|rated| rated.pair).collect();
        json!({
            "engine": self.about.engine,
            "stages": stages,
            "is_builtin": self.about.is_builtin,
            "rating": rating,
            "is_hunt": self.hunt.is_some(),
            "shows_draws": self.shows_draws(),
            "estimates": self.estimates,
        })
    }

    fn stage_data(&self, coverage: &StageCoverage) -> Value {
        json!({
            "number": coverage.stage,
            "nodes": coverage.nodes.map(|nodes| nodes.to_string()),
            "confidence": Confidence::of(self.last_stage, coverage.stage),
        })
    }

    /// Returns whether the pages show draw rates, which they do if the pairs were chosen by their
    /// draw rate.
    fn shows_draws(&self) -> bool {
        self.hunt.as_ref().is_some_and(|hunt| hunt.is_by_draw_rate)
    }
}

impl RatedPair {
    fn link(&self) -> String {
        format::link(self.pair)
    }

    /// Returns what the Pair column sorts by: White's number, then Black's.
    fn sort_key(&self) -> usize {
        grid::cell_index(self.pair)
    }

    /// Returns the draw rate in per cent. Engines report it in thousandths.
    fn draw_rate_cell(&self) -> String {
        figure(self.line.wdl.map(|wdl| f64::from(wdl.draw) / 10.0), plain)
    }
}
