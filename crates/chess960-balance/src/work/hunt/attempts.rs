//! A hunt's sequence of attempts, joined to the journal.

use std::collections::{BTreeSet, VecDeque};

use mbi_dataset::{Journal, Key, Record};
use mbi_positions::Pair;
use mbi_records::Score;
use mbi_schedule::hunt::{Aim, Corridor, Order};

use crate::base::error::Result;
use crate::base::goal::Measures;
use crate::base::progress::Progress;
use crate::engine::job::Job;
use crate::engine::task::Feed;
use crate::plan::hunt::StoredHunt;
use crate::plan::hunt::sequence::{Seen, Tried, Turn};
use crate::results::estimates::Estimates;
use crate::work::hunt::forecast::Forecast;

/// Batches that may be unfinished at once. Each is chosen from the results of all that came before
/// those, so workers stay busy and their number has no say in the choice.
const OPEN_BATCHES: usize = 2;

pub(crate) struct Attempts<'a> {
    plan: &'a StoredHunt,
    aim: Aim,
    forecast: Forecast,
    order: Order,
    /// The batches whose results the order has not been told yet, oldest first.
    open: VecDeque<Vec<Turn>>,
    next_batch: u32,
    queue: VecDeque<Turn>,
    seen: Seen,
    /// The pairs that wait for a second turn, each with how far from the aim it was given up.
    given_up: Vec<(u32, Pair)>,
    /// Finds among the turns that have left the queue.
    found: BTreeSet<Pair>,
    latest: Option<String>,
}

impl<'a> Attempts<'a> {
    pub(crate) fn new(plan: &'a StoredHunt, aim: Aim, forecast: Forecast) -> Self {
        let order = Order::new(plan.seed, aim, &plan.sides);
        let (open, next_batch, queue, seen, given_up, found, latest) = Default::default();
        Self { plan, aim, forecast, order, open, next_batch, queue, seen, given_up, found, latest }
    }

    /// Queues the next batch, unless it must wait for results or no pair is left.
    fn open_batch(&mut self, journal: &mut Journal) -> Result<bool> {
        if self.open.len() == OPEN_BATCHES && !self.close_oldest(journal)? {
            return Ok(false);
        }
        let number = self.next_batch;
        let pairs = match journal.get(Key::Batch(number))? {
            Some(Record::Batch { pairs, .. }) => {
                self.order.note_batch(&pairs);
                pairs
            }
            _ => {
                let pairs = self.choose_batch(journal)?;
                if pairs.is_empty() {
                    return Ok(false);
                }
                journal.append(&Record::Batch { number, pairs: pairs.clone() })?;
                pairs
            }
        };
        let turns = Vec::from_iter(pairs.into_iter().map(|pair| self.seen.turn(pair)));
        self.next_batch += 1;
        self.queue.extend(&turns);
        self.open.push_back(turns);
        Ok(true)
    }

    /// New pairs while there are any, and then all that were given up, the nearest first.
    fn choose_batch(&mut self, journal: &Journal) -> Result<Vec<Pair>> {
        let estimates = Estimates::builtin()?;
        let fresh = self.order.next_batch(&|pair| estimates.centipawns(pair));
        if !fresh.is_empty() {
            return Ok(fresh);
        }
        while self.close_oldest(journal)? {}
        if !self.open.is_empty() {
            return Ok(Vec::new());
        }
        self.given_up.sort_unstable();
        Ok(self.given_up.iter().map(|(_, pair)| *pair).collect())
    }

    /// Takes note of the oldest open batch, if all its results are there.
    fn close_oldest(&mut self, journal: &Journal) -> Result<bool> {
        let nodes = self.plan.nodes;
        let is_taken = |turn: &Turn| {
            journal.contains(Key::Search(turn.pair, nodes))
                || !turn.is_second && journal.contains(Key::StoppedSearch(turn.pair, nodes))
        };
        let Some(oldest) = self.open.pop_front_if(|batch| batch.iter().all(is_taken)) else {
            return Ok(false);
        };
        for Turn { pair, is_second } in oldest {
            if is_second {
                self.given_up.clear();
            } else {
                self.note_result(pair, journal)?;
            }
        }
        Ok(true)
    }

    fn note_result(&mut self, pair: Pair, journal: &Journal) -> Result<()> {
        let StoredHunt { nodes, reading, .. } = *self.plan;
        if let Some(Record::StoppedSearch { search, .. }) =
            journal.get(Key::StoppedSearch(pair, nodes))?
        {
            let cp = search.iterations.last().and_then(|last| last.score.cp());
            self.given_up
                .push((cp.map_or(u32::MAX, |cp| self.aim.distance(cp.into()) as u32), pair));
        } else if let Some(search) = journal.search(pair, nodes)?
            && self.plan.is_find(Tried::Finished(Measures::of(search.line(reading))))
        {
            self.order.note_find(pair);
        }
        Ok(())
    }

    fn count(&mut self, pair: Pair, tried: Tried) {
        if let (true, Tried::Finished(Measures { cp: Some(cp), .. })) =
            (self.plan.is_find(tried), tried)
        {
            self.found.insert(pair);
            self.latest = Some(format!("{pair} at {} cp", Score::Cp(cp)));
        }
    }
}

impl Feed for Attempts<'_> {
    fn next_job(&mut self, journal: &mut Journal) -> Result<Option<Job>> {
        let StoredHunt { want, nodes, .. } = *self.plan;
        let corridor = Corridor::new(nodes, self.aim);
        while self.found.len() < want && (!self.queue.is_empty() || self.open_batch(journal)?) {
            let Some(turn) = self.queue.pop_front() else { continue };
            match self.plan.tried(turn, journal)? {
                Some(tried) => self.count(turn.pair, tried),
                None if turn.is_second => return Ok(Some(Job::Search(turn.pair, nodes))),
                None => return Ok(Some(Job::Attempt(turn.pair, nodes, corridor))),
            }
        }
        Ok(None)
    }

    fn on_result(&mut self, record: &Record) {
        if let Record::Search { pair, search, .. } = record {
            self.count(*pair, Tried::Finished(Measures::of(search.line(self.plan.reading))));
        }
    }

    fn progress(&self) -> Progress {
        let (want, found) = (self.plan.want, self.found.len());
        let label = format!("pairs {}", self.plan.goal());
        // A find past the wanted number is not among the results.
        let latest = self.latest.clone().filter(|_| found < want);
        let guess = self.forecast.time_for(want.saturating_sub(found));
        Progress { guess, latest, ..Progress::new(label, found.min(want), want) }
    }
}

#[cfg(test)]
mod tests;
