//! Recomputing results from scratch.

use mbi_positions::Pair;
use mbi_records::{Budget, Reading, Search};
use mbi_runner::Pool;
use mbi_stats::Seeded;
use serde::Serialize;

use crate::{Compute, ErrorKind, Result, Run, differences::Differences, work::search_all};

/// Which starts to recompute.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pick {
    /// These, each of which must have a result.
    Starts(Vec<Pair>),
    /// A random sample, or all if there are no more.
    Sample {
        /// How many.
        count: usize,
        /// Decides which.
        seed: u64,
    },
}

impl Pick {
    /// Picks from results in order of start.
    pub(crate) fn from<T: Copy>(&self, known: &[(Pair, T)]) -> Result<Vec<(Pair, T)>> {
        let picked = match self {
            Self::Starts(starts) => {
                let find = |start: &Pair| {
                    let at = known.binary_search_by_key(start, |(pair, _)| *pair);
                    let name = start.symmetric().map_or(start.to_string(), |sp| format!("SP {sp}"));
                    let unknown =
                        |_| ErrorKind::NoResultToCheck.refusal(format!(" {name} to check"));
                    at.map(|at| known[at]).map_err(unknown)
                };
                starts.iter().map(find).collect::<Result<_>>()?
            }
            Self::Sample { count, seed } => {
                let mut sample = known.to_vec();
                Seeded::new("sample to verify", &[*seed]).shuffle(&mut sample);
                sample.truncate(*count);
                sample.sort_by_key(|(pair, _)| *pair);
                sample
            }
        };
        if picked.is_empty() {
            return Err(ErrorKind::NothingToCheck.refusal(": pick at least one searched start"));
        }
        Ok(picked)
    }
}

/// What recomputing found.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Verification {
    /// Whether every check matched.
    pub matches: bool,
    /// The name of the engine that recomputed.
    pub engine: String,
    /// How that engine, its options or the budget differ from the original's, in words.
    pub differences: Vec<String>,
    /// Each start.
    pub checks: Vec<Check>,
}

/// One start, recomputed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Check {
    /// The start.
    pub pair: Pair,
    /// The budget of the new search.
    pub nodes: Budget,
    /// The value that was stored or published.
    pub expected_cp: Option<i32>,
    /// The new value.
    pub found_cp: Option<i32>,
    /// Whether they agree. Against a run, so must every iteration and both readings' lines.
    pub matches: bool,
}

impl Verification {
    pub(crate) fn new(pool: &Pool, differences: Vec<String>, checks: Vec<Check>) -> Self {
        let matches = checks.iter().all(|check| check.matches);
        Self { matches, engine: pool.identity().name.clone(), differences, checks }
    }
}

impl Check {
    pub(crate) fn of_value(
        pair: Pair,
        expected: Option<i32>,
        new: &Search,
        reading: Reading,
    ) -> Self {
        let found_cp = new.value(reading);
        Self {
            pair,
            nodes: new.budget(),
            expected_cp: expected,
            found_cp,
            matches: expected == found_cp,
        }
    }
}

impl Run {
    /// Searches some starts again from scratch, each at its deepest budget, and compares. Nothing is
    /// stored, and any fit engine may try.
    pub fn verify(&self, pick: &Pick, compute: &Compute) -> Result<Verification> {
        let known: Vec<_> =
            self.rows()?.entries().iter().map(|entry| (entry.start, entry.nodes)).collect();
        let picked = pick.from(&known)?;
        let mut pool = compute.start_pool(Some(self.options()))?;
        let mut checks = Vec::new();
        for (pair, new) in search_all(&mut pool, picked.into_iter(), compute)? {
            let stored = self.journal.search(pair, new.budget())?;
            let expected = stored.as_ref().and_then(|search| search.value(self.reading()));
            let by_value = Check::of_value(pair, expected, &new, self.reading());
            checks.push(Check { matches: stored == Some(new), ..by_value });
        }
        Ok(Verification::new(&pool, self.differences_from(&pool), checks))
    }

    pub(crate) fn differences_from(&self, pool: &Pool) -> Vec<String> {
        let mut differences = Differences::default();
        differences
            .check_engine((self.engine(), self.options()), (pool.identity(), pool.options()));
        differences.0
    }
}
