//! `show`: all that is known of one pair.

mod details;
mod summary;

use chess960_balance::{
    Error, Estimates, Pair, PairAnswer, Run, Values,
    pairs::{PairRow, Reason},
    san,
    starts::Facts,
};
use clap::Args;
use mbi_cli::{
    App, Exit,
    flags::{EngineArgs, ReadingArg, ShowArgs, SourceArgs},
};
use serde::Serialize;
use serde_json::json;

#[derive(Args)]
pub(crate) struct ShowCommand {
    #[command(flatten)]
    show: ShowArgs,
    #[command(flatten)]
    source: SourceArgs,
    #[command(flatten)]
    reading: ReadingArg,
    #[command(flatten)]
    engine: EngineArgs,
}

/// Everything that the text and the JSON say about one pair.
#[derive(Serialize)]
struct PairReport {
    pair: Pair,
    fen: String,
    /// The pair's searches, one for each stage that it has reached, with the deepest last.
    stages: Vec<PairRow>,
    /// The variation of the deepest search, in SAN.
    san: Option<String>,
    /// The deepest search of the mirrored pair.
    twin: Option<PairRow>,
    /// The placements of pieces that tend to make the two back ranks strong or weak.
    reasons: Vec<Reason>,
    #[serde(flatten)]
    facts: Facts,
    #[serde(flatten)]
    answer: PairAnswer,
}

impl PairReport {
    fn new(pair: Pair, values: &Values, estimates: &Estimates) -> Result<Self, Error> {
        let answer = values.answer(pair)?;
        let pairs = values.pairs()?;
        let stages = pairs.history(pair)?;
        Ok(Self {
            pair,
            fen: pair.fen(),
            san: stages.last().map(|deepest| san(pair, &deepest.pv)).transpose()?,
            stages,
            twin: pairs.history(pair.twin())?.pop(),
            reasons: estimates.reasons(pair),
            facts: pair.facts(),
            answer,
        })
    }
}

impl ShowCommand {
    pub(crate) fn run(&self, app: &mut App) -> Result<Exit, Error> {
        let pair = self.show.position.start(app)?;
        let values = self.search_or_look_up(app, pair)?;
        app.report_on_values(&values)?;

        let estimates = Estimates::builtin()?;
        let report = PairReport::new(pair, &values, estimates)?;
        // The flattened answer has a `fen` too. Going through a JSON value prints that field only
        // once.
        app.print(&json!(report), |out| {
            summary::write(out, &report, estimates, self.show.details)?;
            if self.show.details {
                details::write(out, &report, estimates, values.provenance())?;
            }
            Ok(())
        })
    }

    /// Searches `pair` now if `--nodes` was given, and otherwise loads the stored values.
    fn search_or_look_up(&self, app: &App, pair: Pair) -> Result<Values, Error> {
        let Some(nodes) = self.show.nodes else {
            return self.source.sources(app)?.reading(self.reading.value).look_up_pairs();
        };
        let reading = self.reading.value.unwrap_or_default();
        Run::of_pair(pair, nodes, reading, &self.engine.compute(app)?)?.values()
    }
}
