//! The feed of a hunt, which chooses its pairs in batches and hands out their searches.
//!
//! A hunt searches pairs until a given number of them, its *finds*, meet a goal. Its *aim* is that
//! goal as a range of centipawns.
//!
//! Each batch is stored before its first search. A resumed hunt walks the stored batches again, and
//! searches only what the journal lacks. [`crate::plan::hunt::sequence`] explains trials and
//! retries.

use std::collections::{BTreeSet, VecDeque};

use mbi_dataset::{Journal, Key, Record};
use mbi_positions::Pair;
use mbi_records::Score;
use mbi_schedule::hunt::{Aim, Corridor, Order};

use crate::base::error::Result;
use crate::base::goal::SearchMetrics;
use crate::base::progress::Progress;
use crate::engine::job::Job;
use crate::engine::task::Feed;
use crate::plan::hunt::StoredHunt;
use crate::plan::hunt::sequence::{SeenPairs, Trial, TrialResult};
use crate::results::estimates::Estimates;
use crate::work::hunt::forecast::Forecast;

/// How many batches may be open at once. A batch is *open* until the choice of pairs has taken in
/// its results.
///
/// A new batch is chosen only from the results of closed batches. So workers have jobs while the
/// last searches of a batch finish, and the number of workers cannot affect the choice.
const MAX_OPEN_BATCHES: usize = 2;

pub(super) struct HuntFeed<'a> {
    plan: &'a StoredHunt,
    aim: Aim,
    forecast: Forecast,
    /// Chooses the pairs of each new batch.
    order: Order,
    /// The batches whose results `order` has not been given yet, the oldest first.
    open_batches: VecDeque<Vec<Trial>>,
    next_batch_number: u32,
    /// The trials of the open batches that have not been handed out yet.
    queue: VecDeque<Trial>,
    seen: SeenPairs,
    /// The pairs that wait for a retry, as `(distance, pair)`. The distance is in centipawns, from
    /// the aim to the last score of the search that was given up.
    given_up: Vec<(u32, Pair)>,
    /// The finds among the trials that have left the queue.
    finds: BTreeSet<Pair>,
    /// The latest find in words, for the progress.
    latest_find: Option<String>,
}

impl<'a> HuntFeed<'a> {
    pub(super) fn new(plan: &'a StoredHunt, aim: Aim, forecast: Forecast) -> Self {
        Self {
            plan,
            aim,
            forecast,
            order: Order::new(plan.seed, aim, &plan.sides),
            open_batches: VecDeque::new(),
            next_batch_number: 0,
            queue: VecDeque::new(),
            seen: SeenPairs::default(),
            given_up: Vec::new(),
            finds: BTreeSet::new(),
            latest_find: None,
        }
    }

    /// Queues the next batch. Returns `false` if that batch must wait for results, or no pair is
    /// left.
    fn open_next_batch(&mut self, journal: &mut Journal) -> Result<bool> {
        if self.open_batches.len() == MAX_OPEN_BATCHES && !self.close_oldest_batch(journal)? {
            return Ok(false);
        }

        let number = self.next_batch_number;
        let pairs = if let Some(Record::Batch { pairs, .. }) = journal.get(Key::Batch(number))? {
            self.order.replay_batch(&pairs);
            pairs
        } else {
            let pairs = self.choose_batch(journal)?;
            if pairs.is_empty() {
                return Ok(false);
            }
            journal.append(&Record::Batch { number, pairs: pairs.clone() })?;
            pairs
        };

        let trials: Vec<Trial> = pairs.into_iter().map(|pair| self.seen.next_trial(pair)).collect();
        self.next_batch_number += 1;
        self.queue.extend(&trials);
        self.open_batches.push_back(trials);
        Ok(true)
    }

    /// Chooses untried pairs while there are any. After that, one last batch retries all the pairs
    /// that were given up, the nearest to the aim first.
    fn choose_batch(&mut self, journal: &Journal) -> Result<Vec<Pair>> {
        let estimates = Estimates::builtin()?;
        let untried = self.order.next_batch(&|pair| estimates.centipawns(pair));
        if !untried.is_empty() {
            return Ok(untried);
        }

        // The list of retries is complete only once every batch is closed.
        while !self.open_batches.is_empty() {
            if !self.close_oldest_batch(journal)? {
                return Ok(Vec::new());
            }
        }
        self.given_up.sort_unstable();
        Ok(self.given_up.iter().map(|(_, pair)| *pair).collect())
    }

    /// Closes the oldest open batch and takes in its results. Returns `false` if it still lacks
    /// some.
    fn close_oldest_batch(&mut self, journal: &Journal) -> Result<bool> {
        let nodes = self.plan.nodes;
        let has_result = |trial: &Trial| {
            journal.contains(Key::Search(trial.pair, nodes))
                || (!trial.is_retry && journal.contains(Key::StoppedSearch(trial.pair, nodes)))
        };
        let Some(oldest) = self.open_batches.pop_front_if(|batch| batch.iter().all(has_result))
        else {
            return Ok(false);
        };

        for trial in oldest {
            if trial.is_retry {
                // All the retries are in this one batch, so no pair waits for a retry any more.
                self.given_up.clear();
            } else {
                self.learn_from_attempt(trial.pair, journal)?;
            }
        }
        Ok(true)
    }

    /// Marks `pair` for a retry if its attempt was given up, or tells the order if it is a find.
    fn learn_from_attempt(&mut self, pair: Pair, journal: &Journal) -> Result<()> {
        let StoredHunt { nodes, reading, .. } = *self.plan;
        if let Some(Record::StoppedSearch { search, .. }) =
            journal.get(Key::StoppedSearch(pair, nodes))?
        {
            let last_cp = search.iterations.last().and_then(|last| last.score.cp());
            let distance = last_cp.map_or(u32::MAX, |cp| self.aim.distance(cp.into()) as u32);
            self.given_up.push((distance, pair));
        } else if let Some(search) = journal.search(pair, nodes)?
            && self.plan.is_find(SearchMetrics::of(search.line(reading)))
        {
            self.order.record_find(pair);
        }
        Ok(())
    }

    /// Counts `pair` as a find if its finished search meets the goal.
    fn count_if_find(&mut self, pair: Pair, metrics: SearchMetrics) {
        if self.plan.is_find(metrics)
            && let Some(cp) = metrics.cp
        {
            self.finds.insert(pair);
            self.latest_find = Some(format!("{pair} at {} cp", Score::Cp(cp)));
        }
    }
}

impl Feed for HuntFeed<'_> {
    fn next_job(&mut self, journal: &mut Journal) -> Result<Option<Job>> {
        let StoredHunt { want, nodes, .. } = *self.plan;
        let corridor = Corridor::new(nodes, self.aim);
        while self.finds.len() < want {
            let Some(trial) = self.queue.pop_front() else {
                if self.open_next_batch(journal)? {
                    continue;
                }
                break;
            };
            match self.plan.trial_result(trial, journal)? {
                Some(TrialResult::Finished(metrics)) => self.count_if_find(trial.pair, metrics),
                Some(TrialResult::GivenUp) => {}
                None if trial.is_retry => return Ok(Some(Job::Search(trial.pair, nodes))),
                None => return Ok(Some(Job::Attempt(trial.pair, nodes, corridor))),
            }
        }
        Ok(None)
    }

    fn on_result(&mut self, record: &Record) {
        if let Record::Search { pair, search, .. } = record {
            self.count_if_find(*pair, SearchMetrics::of(search.line(self.plan.reading)));
        }
    }

    fn progress(&self) -> Progress {
        let want = self.plan.want;
        let find_count = self.finds.len();
        let label = format!("pairs {}", self.plan.goal());
        Progress {
            guess: self.forecast.duration_for(want.saturating_sub(find_count)),
            // Hide the latest find once there are enough, since it may be a surplus one that is not
            // in the results.
            latest: if find_count < want { self.latest_find.clone() } else { None },
            ..Progress::new(label, find_count.min(want), want)
        }
    }
}

#[cfg(test)]
mod tests;
