//! A hunt's sequence of attempts, joined to the journal.

use std::collections::VecDeque;

use mbi_dataset::{Journal, Key, Record};
use mbi_positions::Pair;
use mbi_schedule::hunt::{Corridor, Order};

use super::StoredHunt;
use crate::{
    Progress, Result,
    work::{Feed, Job},
};

/// Batches that may be unfinished at once. Each is chosen from the results of all that came before
/// those, so workers stay busy and their number has no say in the choice.
const OPEN_BATCHES: usize = 2;

pub(super) struct Attempts<'a> {
    plan: &'a StoredHunt,
    order: Order,
    /// The batches that the order has not learned from yet, oldest first.
    open: VecDeque<Vec<Pair>>,
    next_batch: u32,
    queue: VecDeque<Pair>,
    /// Finds among the pairs that have left the queue.
    found: usize,
}

impl<'a> Attempts<'a> {
    pub(super) fn new(plan: &'a StoredHunt) -> Self {
        let order = Order::new(plan.seed, plan.nodes, plan.within);
        let (open, queue) = Default::default();
        Self { plan, order, open, next_batch: 0, queue, found: 0 }
    }

    /// Queues the next batch, unless it must wait for results or no pair is left.
    fn open_batch(&mut self, journal: &mut Journal) -> Result<bool> {
        if self.open.len() == OPEN_BATCHES {
            let is_tried = |pair: &Pair| self.plan.verdict_on(*pair, journal).is_some();
            let Some(oldest) = self.open.pop_front_if(|batch| batch.iter().all(is_tried)) else {
                return Ok(false);
            };
            oldest.into_iter().try_for_each(|pair| self.learn(pair, journal))?;
        }

        let number = self.next_batch;
        let pairs = match journal.get(Key::Batch(number))? {
            Some(Record::Batch { pairs, .. }) => {
                self.order.note_batch(&pairs);
                pairs
            }
            _ => {
                let pairs = self.order.next_batch();
                if pairs.is_empty() {
                    return Ok(false);
                }
                journal.append(&Record::Batch { number, pairs: pairs.clone() })?;
                pairs
            }
        };
        self.next_batch += 1;
        self.queue.extend(&pairs);
        self.open.push_back(pairs);
        Ok(true)
    }

    fn learn(&mut self, pair: Pair, journal: &Journal) -> Result<()> {
        let StoredHunt { nodes, reading, .. } = *self.plan;
        if let Some(search) = journal.search(pair, nodes)? {
            self.order.learn(pair, search.iterations(), self.plan.is_find(search.value(reading)));
        } else if let Some(Record::StoppedSearch { search, .. }) =
            journal.get(Key::StoppedSearch(pair, nodes))?
        {
            self.order.learn(pair, &search.iterations, false);
        }
        Ok(())
    }
}

impl Feed for Attempts<'_> {
    fn next_job(&mut self, journal: &mut Journal) -> Result<Option<Job>> {
        let StoredHunt { want, nodes, within, .. } = *self.plan;
        while self.found < want && (!self.queue.is_empty() || self.open_batch(journal)?) {
            let Some(pair) = self.queue.pop_front() else { continue };
            match self.plan.verdict_on(pair, journal) {
                Some(is_find) => self.found += usize::from(is_find),
                None => return Ok(Some(Job::Attempt(pair, nodes, Corridor::new(nodes, within)))),
            }
        }
        Ok(None)
    }

    fn hear(&mut self, record: &Record) {
        if let Record::Search { search, .. } = record {
            self.found += usize::from(self.plan.is_find(search.value(self.plan.reading)));
        }
    }

    fn progress(&self) -> Progress {
        Progress::new("even pairs", self.found.min(self.plan.want), self.plan.want)
    }
}
