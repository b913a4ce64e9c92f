//! The jobs that an engine can do.

use std::sync::Arc;

use mbi_dataset::{AnalysisKey, Key, Record};
use mbi_positions::Pair;
use mbi_records::{Analysis, Budget, GameSpec, Iteration};
use mbi_schedule::hunt::Corridor;
use mbi_uci::{Engine, EngineError, Position, SearchOutcome};

use crate::base::error::Result;

/// One search or one game, which occupies one engine and gives one record.
#[derive(Debug, Clone)]
pub(crate) enum Job {
    /// A plain search of a start.
    Search(Pair, Budget),
    /// A search whose record also keeps the engine's raw output.
    SearchKeepingRaw(Pair, Budget),
    /// A search by a hunt, which looks for pairs with a given value. It is stopped as soon as its
    /// score leaves the corridor: the range of scores from which it may still reach that value.
    Attempt(Pair, Budget, Corridor),
    /// A verifying search, which is stopped at the first iteration that differs from the expected
    /// ones.
    Recheck(Pair, Budget, Arc<[Iteration]>),
    /// A game of the engine against itself.
    Game(Pair, GameSpec),
    /// A MultiPV search for the best `lines` moves, in the position after the UCI moves `after`.
    Analysis { start: Pair, after: String, lines: u32, budget: Budget },
}

impl Job {
    /// Returns the job that computes `record` again. Returns `None` for a record that no engine
    /// computed, such as a run's list of the pairs to search next.
    pub(crate) fn repeating(record: &Record) -> Option<Self> {
        if let Record::Analysis { pair, analysis } = record {
            return Some(Self::Analysis {
                start: *pair,
                after: analysis.after.clone(),
                lines: analysis.lines,
                budget: analysis.budget,
            });
        }
        match record.key() {
            Key::Search(pair, budget) | Key::StoppedSearch(pair, budget) => {
                Some(Self::Search(pair, budget))
            }
            Key::Game(pair, spec) => Some(Self::Game(pair, spec)),
            _ => None,
        }
    }

    /// Returns the key of the record that this job gives if it is not stopped early.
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

    /// Runs this job on `engine`, and returns its record.
    pub(crate) fn perform(&self, engine: &mut Engine) -> Result<Record, EngineError> {
        let position = |pair: Pair| Position::from_fen(&pair.fen());
        let record = match *self {
            Self::Search(pair, budget) => {
                let search = engine.search(&position(pair)?, budget)?;
                Record::Search { pair, search, raw: Vec::new() }
            }
            Self::SearchKeepingRaw(pair, budget) => {
                let search = engine.search(&position(pair)?, budget)?;
                Record::Search { pair, search, raw: engine.last_output().to_vec() }
            }
            Self::Attempt(pair, budget, corridor) => {
                let has_strayed = |iteration: &_| corridor.excludes(iteration);
                search_record(pair, engine.search_until(&position(pair)?, budget, has_strayed)?)
            }
            Self::Recheck(pair, budget, ref expected) => {
                let mut expected = expected.iter();
                let differs = |iteration: &_| expected.next() != Some(iteration);
                search_record(pair, engine.search_until(&position(pair)?, budget, differs)?)
            }
            Self::Game(pair, spec) => {
                let game = mbi_selfplay::play(engine, &pair.fen(), spec)?;
                Record::Game { pair, game }
            }
            Self::Analysis { start, ref after, lines, budget } => {
                let mut position = position(start)?;
                for uci in after.split_ascii_whitespace() {
                    position.play(uci)?;
                }
                let best = engine.analyse(&position, budget, lines)?;
                let analysis = Analysis::new(after, lines, budget, best);
                Record::Analysis { pair: start, analysis }
            }
        };
        Ok(record)
    }

    /// Returns the node budget of the search. For a game, this is the budget of one move.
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

fn search_record(pair: Pair, outcome: SearchOutcome) -> Record {
    match outcome {
        SearchOutcome::Finished(search) => Record::Search { pair, search, raw: Vec::new() },
        SearchOutcome::Stopped(search) => Record::StoppedSearch { pair, search },
    }
}
