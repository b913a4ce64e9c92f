//! Recomputing results from scratch.

mod screen;
mod table;

use std::collections::BTreeMap;

use mbi_dataset::Record;
use mbi_positions::{Pair, Sp};
use mbi_records::{Budget, Reading, Search};
use mbi_runner::Pool;
use mbi_stats::Seeded;
use mbi_uci::Variation;
use serde::Serialize;

use crate::base::differences::Differences;
use crate::base::error::{Error, Result, refusal, refuse};
use crate::base::opening::Opening;
use crate::engine::compute::Compute;
use crate::engine::job::Job;
use crate::engine::unstored::perform_all;
use crate::plan::moves::Turn;
use crate::run::Run;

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
                    at.map(|at| known[at]).map_err(|_| {
                        refusal!(MissingData, "there is no result of {} to check", start.label())
                    })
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
            refuse!(InvalidSetting, "there is nothing to check: pick at least one searched start");
        }
        Ok(picked)
    }

    /// Which of a picked start's replies are checked. All of them would cost 20 searches.
    fn among_replies(&self, start: Pair, mut jobs: Vec<Job>) -> Vec<Job> {
        if let Self::Sample { seed, .. } = self {
            let number = start.white().number().into();
            Seeded::new("reply to verify", &[*seed, number]).shuffle(&mut jobs);
            jobs.truncate(1);
        }
        jobs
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
    /// The replies that were recomputed.
    pub replies: Vec<ReplyCheck>,
}

/// The replies to one first move, recomputed.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ReplyCheck {
    /// The first move.
    pub after: Variation,
    /// How the new search compares.
    #[serde(flatten)]
    pub check: Check,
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
    /// For a check of first moves or replies, how many were rated. The values are then the best move's, and
    /// every line must agree.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lines: Option<u32>,
}

impl Verification {
    pub(crate) fn new(pool: &Pool, differences: Vec<String>, checks: Vec<Check>) -> Self {
        let matches = checks.iter().all(|check| check.matches);
        Self {
            matches,
            engine: pool.identity().name.clone(),
            differences,
            checks,
            replies: Vec::new(),
        }
    }
}

impl Check {
    pub(crate) fn of_value(pair: Pair, stored: Option<i32>, new: &Search, by: Reading) -> Self {
        let (nodes, found_cp) = (new.budget(), new.value(by));
        let matches = stored == found_cp;
        Self { pair, nodes, expected_cp: stored, found_cp, matches, lines: None }
    }

    /// Compares a stored search or analysis with a new one.
    fn of_records(stored: &Record, new: &Record, reading: Reading) -> Option<Self> {
        let matches = stored.agrees_with(new);
        match (stored, new) {
            (Record::Search { pair, search: stored, .. }, Record::Search { search, .. }) => {
                let of_values = Self::of_value(*pair, stored.value(reading), search, reading);
                Some(Self { matches, ..of_values })
            }
            (Record::Analysis { pair, analysis: stored }, Record::Analysis { analysis, .. }) => {
                let [expected_cp, found_cp] =
                    [stored, analysis].map(|one| one.best.first()?.score.cp());
                let (nodes, lines) = (analysis.budget, Some(analysis.lines));
                Some(Self { pair: *pair, nodes, expected_cp, found_cp, matches, lines })
            }
            _ => None,
        }
    }
}

impl Run {
    /// Searches some starts again from scratch, each at its deepest budget and for its first moves
    /// if the run has them, and compares. Of a start's replies, a sample checks those to one first
    /// move, and a named start has all of them checked. Nothing is stored, and any fit engine may try.
    ///
    /// # Errors
    ///
    /// Fails if a picked start has no result, or if the engine is missing, is not fit or keeps
    /// failing. A search that differs is a result, and no error.
    pub fn verify(&self, pick: &Pick, compute: &Compute) -> Result<Verification> {
        let searched = Vec::from_iter(self.values()?.entries());
        let (first_moves, replies) =
            (self.stored_analyses(Turn::FirstMoves), self.stored_replies()?);
        let starts = searched.iter().map(|entry| entry.start).chain(first_moves.keys().copied());
        let mut known =
            Vec::from_iter(starts.chain(replies.keys().copied()).map(|start| (start, ())));
        known.sort_unstable();
        known.dedup();

        let mut jobs = Vec::new();
        for (start, ()) in pick.from(&known)? {
            let entry = searched.binary_search_by_key(&start, |entry| entry.start);
            jobs.extend(entry.ok().and_then(|at| Some(Job::Search(start, searched[at].nodes?))));
            jobs.extend(first_moves.get(&start).into_iter().flatten().cloned());
            jobs.extend(
                pick.among_replies(start, replies.get(&start).cloned().unwrap_or_default()),
            );
        }
        let deepest = jobs.iter().map(Job::budget).max().unwrap_or(Budget::MIN);
        let mut pool = compute.start_pool_for(deepest, Some((&*self.manifest).into()))?;
        let (mut checks, mut replies) = (Vec::new(), Vec::new());
        for new in perform_all(&mut pool, "searches", &jobs, compute)? {
            let stored = self.journal.get(new.key())?;
            let check = stored.and_then(|stored| Check::of_records(&stored, &new, self.reading()));
            let check =
                check.ok_or_else(|| Error::impossible("a result to check is not stored"))?;
            match &new {
                Record::Analysis { pair, analysis } if !analysis.after.is_empty() => {
                    let after = Opening::from(*pair).variation(&analysis.after)?;
                    replies.push(ReplyCheck { after, check });
                }
                _ => checks.push(check),
            }
        }
        let found = Verification::new(&pool, self.differences_from(&pool), checks);
        let matches = found.matches && replies.iter().all(|reply| reply.check.matches);
        Ok(Verification { matches, replies, ..found })
    }

    /// The jobs that gave the replies that count, for each start that has any.
    fn stored_replies(&self) -> Result<BTreeMap<Pair, Vec<Job>>> {
        let (mut jobs, stages) = (self.stored_analyses(Turn::Replies), self.stages());
        for (start, jobs) in &mut jobs {
            if let Some(stages) = stages.filter(|stages| stages.first_moves.contains_key(start)) {
                *jobs = stages.follow(start.white(), &self.journal)?.done;
            }
        }
        Ok(jobs)
    }

    /// The jobs that gave this run's own first moves or replies, for each start that has any.
    fn stored_analyses(&self, turn: Turn) -> BTreeMap<Pair, Vec<Job>> {
        let Some(setting) = self.moves_setting(turn) else { return BTreeMap::new() };
        let of_start = |sp: Sp| {
            let jobs = turn.positions_of(sp).into_iter().map(|opening| setting.job(&opening));
            let stored = Vec::from_iter(jobs.filter(|job| self.journal.contains(job.key())));
            (!stored.is_empty()).then(|| (sp.into(), stored))
        };
        Sp::all().filter_map(of_start).collect()
    }

    pub(crate) fn differences_from(&self, pool: &Pool) -> Vec<String> {
        let mut differences = Differences::default();
        differences
            .check_engine((self.engine(), self.options()), (pool.identity(), pool.options()));
        differences.0
    }
}
