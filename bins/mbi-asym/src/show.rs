//! `show`: all that is known of one pair.

mod details;
mod summary;

use chess960_balance::{
    Estimates, Pair, PairAnswer, Run,
    pairs::{PairRow, Reason},
    san,
    starts::Facts,
};
use clap::Args;
use mbi_cli::{
    App, Exit, Failure,
    flags::{EngineArgs, ReadingArg, ShowArgs, SourceArgs},
};
use serde::Serialize;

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

/// One pair, with all that the text and the JSON say of it.
#[derive(Serialize)]
struct Shown {
    pair: Pair,
    fen: String,
    stages: Vec<PairRow>,
    san: Option<String>,
    twin: Option<PairRow>,
    reasons: Vec<Reason>,
    #[serde(flatten)]
    facts: Facts,
    #[serde(flatten)]
    answer: PairAnswer,
}

impl ShowCommand {
    pub(crate) fn run(&self, app: &mut App) -> Result<Exit, Failure> {
        let pair = self.show.position.start(app)?;
        let values = match self.show.nodes {
            Some(nodes) => {
                let reading = self.reading.value.unwrap_or_default();
                Run::of_pair(pair, nodes, reading, &self.engine.compute(app)?)?.values()?
            }
            None => self.source.sources(app)?.reading(self.reading.value).look_up_pairs()?,
        };
        app.warn_about(&values)?;
        let estimates = Estimates::builtin()?;
        let answer = values.answer(pair)?;
        let pairs = values.pairs()?;
        let stages = pairs.history(pair)?;
        let shown = Shown {
            pair,
            fen: pair.fen(),
            san: stages.last().map(|deepest| san(pair, &deepest.pv)).transpose()?,
            stages,
            twin: pairs.history(pair.twin())?.pop(),
            reasons: estimates.reasons(pair),
            facts: pair.facts(),
            answer,
        };
        // An estimate has its FEN too, so the fields are joined before they are written.
        app.print(&serde_json::json!(shown), |out| {
            summary::write(&shown, estimates, self.show.details, out)?;
            if self.show.details {
                details::write(&shown, estimates, values.provenance(), out)?;
            }
            Ok(())
        })
    }
}
