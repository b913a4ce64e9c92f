//! The jobs that an engine can do.

use std::sync::Arc;

use mbi_dataset::{AnalysisKey, Key, Record};
use mbi_positions::Pair;
use mbi_records::{Analysis, Budget, GameSpec, Iteration};
use mbi_schedule::hunt::Corridor;
use mbi_uci::{Engine, EngineError, Position, Searched};

use crate::base::error::Result;

/// What one engine does at a time. Each gives one record.
#[derive(Debug, Clone)]
pub(crate) enum Job {
    Search(Pair, Budget),
    /// A search whose record keeps the engine's own lines.
    SearchKeepingRaw(Pair, Budget),
    /// A search that is stopped if it leaves the corridor.
    Attempt(Pair, Budget, Corridor),
    /// A search that is stopped at the first iteration which is not the expected one.
    Recheck(Pair, Budget, Arc<[Iteration]>),
    Game(Pair, GameSpec),
    /// A search for the best `lines` moves, `after` some UCI moves.
    Analysis {
        start: Pair,
        after: String,
        lines: u32,
        budget: Budget,
    },
}

impl Job {
    /// The job that checks a record. A choice that a run has made has none.
    pub(crate) fn repeating(record: &Record) -> Option<Self> {
        if let Record::Analysis { pair, analysis } = record {
            let Analysis { after, lines, budget, .. } = analysis.clone();
            return Some(Self::Analysis { start: *pair, after, lines, budget });
        }
        match record.key() {
            Key::Search(pair, budget) | Key::StoppedSearch(pair, budget) => {
                Some(Self::Search(pair, budget))
            }
            Key::Game(pair, spec) => Some(Self::Game(pair, spec)),
            _ => None,
        }
    }

    /// The key of its record, if it runs to its end.
    pub(crate) fn key(&self) -> Key {
        match *self {
            Self::Search(pair, budget)
            | Self::SearchKeepingRaw(pair, budget)
            | Self::Attempt(pair, budget, _)
            | Self::Recheck(pair, budget, _) => Key::Search(pair, budget),
            Self::Game(pair, spec) => Key::Game(pair, spec),
            Self::Analysis { start, ref after, lines, budget } => {
                Key::Analysis(start, AnalysisKey::new(after, lines, budget))
            }
        }
    }

    pub(crate) fn perform(&self, engine: &mut Engine) -> Result<Record, EngineError> {
        let position = |pair: Pair| Position::from_fen(&pair.fen());
        Ok(match *self {
            Self::Search(pair, budget) => {
                let search = engine.search(&position(pair)?, budget)?;
                Record::Search { pair, search, raw: Vec::new() }
            }
            Self::SearchKeepingRaw(pair, budget) => {
                let search = engine.search(&position(pair)?, budget)?;
                Record::Search { pair, search, raw: engine.last_output().to_vec() }
            }
            Self::Attempt(pair, budget, corridor) => {
                let has_strayed = |iteration: &_| corridor.is_left_by(iteration);
                record_of(pair, engine.search_until(&position(pair)?, budget, has_strayed)?)
            }
            Self::Recheck(pair, budget, ref expected) => {
                let mut expected = expected.iter();
                let differs = |iteration: &_| expected.next() != Some(iteration);
                record_of(pair, engine.search_until(&position(pair)?, budget, differs)?)
            }
            Self::Game(pair, spec) => {
                let game = mbi_selfplay::play(engine, &pair.fen(), spec)?;
                Record::Game { pair, game }
            }
            Self::Analysis { start, ref after, lines, budget } => {
                let mut reached = position(start)?;
                after.split_ascii_whitespace().try_for_each(|uci| reached.play(uci))?;
                let best = engine.analyse(&reached, budget, lines)?;
                Record::Analysis {
                    pair: start,
                    analysis: Analysis::new(after, lines, budget, best),
                }
            }
        })
    }

    /// The most nodes that it can take, or for a game those of one move.
    pub(crate) fn budget(&self) -> Budget {
        match *self {
            Self::Search(_, budget)
            | Self::SearchKeepingRaw(_, budget)
            | Self::Attempt(_, budget, _)
            | Self::Recheck(_, budget, _)
            | Self::Analysis { budget, .. } => budget,
            Self::Game(_, spec) => spec.move_nodes(),
        }
    }
}

fn record_of(pair: Pair, searched: Searched) -> Record {
    match searched {
        Searched::Finished(search) => Record::Search { pair, search, raw: Vec::new() },
        Searched::Stopped(search) => Record::StoppedSearch { pair, search },
    }
}
