//! The state machine that decides which search comes next.
//!
//! An item climbs the stages of a [`Ladder`], whose budgets rise, for as long as its value stays
//! near zero. Its *edge* is the distance of its latest value from zero. After the last stage, each
//! *doubling* searches the items with the smallest edges again, with twice their budget.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet, BinaryHeap, VecDeque},
};

use mbi_records::Budget;

use crate::{Ladder, Standing, rating};

/// One search to do.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Job<T> {
    /// The item to search.
    pub item: T,
    /// The number of the stage, from 0.
    pub stage: usize,
    /// The budget of that stage.
    pub nodes: Budget,
}

/// How much of one stage of the ladder is done.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct StageProgress {
    /// The number of searches that have finished.
    pub done: usize,
    /// The number of searches that are waiting or in flight. It grows as earlier stages finish.
    pub left: usize,
}

/// The state of a staged search.
///
/// Once the ladder is finished, the set of searches done depends only on their values, and never on
/// the order in which the results arrived.
#[derive(Debug, Clone)]
pub struct Schedule<T> {
    ladder: Ladder,
    /// The items that wait for the first stage, in the caller's order.
    unscreened: VecDeque<T>,
    /// The items that wait for each later stage, smallest edge first. The list is indexed by stage,
    /// and entry 0 stays empty.
    waiting: Vec<BinaryHeap<Reverse<Advancing<T>>>>,
    /// The number of finished searches at each stage.
    done: Vec<usize>,
    /// The number of searches that are finished or in flight at each stage.
    started: Vec<usize>,
    /// The searches of the current doubling that have not been handed out.
    doubling: VecDeque<Job<T>>,
    in_flight: BTreeSet<Job<T>>,
    verified: BTreeMap<T, Standing<T>>,
}

/// An item that waits for its next stage. These are ordered by edge, and then by item.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Advancing<T> {
    edge: u32,
    item: T,
}

impl<T: Copy + Ord> Schedule<T> {
    /// Creates the schedule for distinct `items`, which get the first stage in the order given.
    pub fn new(ladder: Ladder, items: impl IntoIterator<Item = T>) -> Self {
        Self::resume(ladder, items, |_, _| None)
    }

    /// Like [`Schedule::new`], but skips the searches of the ladder that are already done.
    ///
    /// `known` returns the result of an item at a budget: `None` if there has been no such search,
    /// and `Some(None)` if the search gave no value.
    pub fn resume(
        ladder: Ladder,
        items: impl IntoIterator<Item = T>,
        known: impl Fn(T, Budget) -> Option<Option<i32>>,
    ) -> Self {
        let stage_count = ladder.stages().len();
        let mut schedule = Self {
            ladder,
            unscreened: VecDeque::new(),
            waiting: vec![BinaryHeap::new(); stage_count],
            done: vec![0; stage_count],
            started: vec![0; stage_count],
            doubling: VecDeque::new(),
            in_flight: BTreeSet::new(),
            verified: BTreeMap::new(),
        };

        for item in items {
            schedule.replay_known(item, &known);
        }
        schedule.started.clone_from(&schedule.done);
        schedule
    }

    /// Takes `item` up the ladder as far as its results are known, and queues its next search.
    fn replay_known(&mut self, item: T, known: impl Fn(T, Budget) -> Option<Option<i32>>) {
        let mut edge = 0;
        for stage in 0..self.ladder.stages().len() {
            let Some(value) = known(item, self.ladder.stages()[stage].nodes) else {
                self.enqueue(item, stage, edge);
                return;
            };
            match self.apply_result(Standing::new(item, stage, value)) {
                Some(new_edge) => edge = new_edge,
                None => return,
            }
        }
    }

    /// Hands out the next search, or `None` if there is none until a result is recorded or a
    /// doubling begins. Until a doubling has ended, only its searches are handed out.
    pub fn next_job(&mut self) -> Option<Job<T>> {
        let job =
            if self.is_doubling() { self.doubling.pop_front()? } else { self.next_on_ladder()? };
        self.in_flight.insert(job);
        Some(job)
    }

    /// Takes the next job from the stage that will have used the fewest nodes once that job is
    /// done. This gives all stages that have work an equal share of the nodes.
    fn next_on_ladder(&mut self) -> Option<Job<T>> {
        let stages = self.ladder.stages();
        let nodes_after_next_job = |&stage: &usize| {
            (self.started[stage] as u128 + 1) * u128::from(stages[stage].nodes.get())
        };
        let stage = (0..stages.len())
            .filter(|&stage| self.queue_length(stage) > 0)
            .min_by_key(nodes_after_next_job)?;

        let nodes = stages[stage].nodes;
        let item = self.dequeue(stage)?;
        self.started[stage] += 1;
        Some(Job { item, stage, nodes })
    }

    /// Records the value of a job, which is `None` if its search gave no value. A job that is not
    /// in flight is ignored.
    pub fn record(&mut self, job: Job<T>, value: Option<i32>) {
        if !self.in_flight.remove(&job) {
            return;
        }
        if let Some(edge) = self.apply_result(Standing::new(job.item, job.stage, value)) {
            self.enqueue(job.item, job.stage + 1, edge);
        }
    }

    /// Counts a finished search. Returns the item's edge if it advances to a further stage of the
    /// ladder.
    fn apply_result(&mut self, standing: Standing<T>) -> Option<u32> {
        // `done` covers only the ladder's stages, so a doubling's search is not counted.
        if let Some(done) = self.done.get_mut(standing.stage) {
            *done += 1;
        }

        if standing.stage >= self.ladder.last_stage() {
            self.verified.insert(standing.item, standing);
            None
        } else if self.ladder.admits(standing.stage, standing.value) {
            standing.value.map(i32::unsigned_abs)
        } else {
            None
        }
    }

    fn enqueue(&mut self, item: T, stage: usize, edge: u32) {
        if stage == 0 {
            self.unscreened.push_back(item);
        } else {
            self.waiting[stage].push(Reverse(Advancing { edge, item }));
        }
    }

    fn dequeue(&mut self, stage: usize) -> Option<T> {
        if stage == 0 {
            self.unscreened.pop_front()
        } else {
            self.waiting[stage].pop().map(|Reverse(advancing)| advancing.item)
        }
    }

    fn queue_length(&self, stage: usize) -> usize {
        if stage == 0 { self.unscreened.len() } else { self.waiting[stage].len() }
    }

    /// Returns the progress of each stage of the ladder, in order.
    pub fn progress(&self) -> Vec<StageProgress> {
        let progress = |stage: usize| StageProgress {
            done: self.done[stage],
            left: self.queue_length(stage) + self.started[stage] - self.done[stage],
        };
        (0..self.done.len()).map(progress).collect()
    }

    /// Returns the standings of the items that have had the last stage, sorted by item.
    pub fn verified(&self) -> impl Iterator<Item = Standing<T>> {
        self.verified.values().copied()
    }

    /// Chooses the members of the next doubling, each with twice the budget of its deepest search.
    ///
    /// They are the best `keep` items of the [`rating`] whose value lies inside the window of the
    /// ladder's last stage. An item whose budget cannot be doubled any more is passed over.
    pub fn choose_doubling(&self, keep: usize) -> Vec<(T, Budget)> {
        rating(&self.ladder, self.verified())
            .into_iter()
            .filter(|standing| self.ladder.admits(standing.stage, standing.value))
            .filter_map(|standing| {
                let doubled = self.ladder.budgets().nth(standing.stage + 1)?;
                Some((standing.item, doubled))
            })
            .take(keep)
            .collect()
    }

    /// Queues the searches of a doubling. Call this only after the previous doubling has ended.
    ///
    /// A member whose budget is not that of a doubling of this ladder is passed over.
    pub fn begin_doubling(&mut self, members: &[(T, Budget)]) {
        for &(item, nodes) in members {
            if let Some(stage) = self.ladder.stage_of(nodes)
                && stage > self.ladder.last_stage()
            {
                self.doubling.push_back(Job { item, stage, nodes });
            }
        }
    }

    /// Whether a doubling has searches waiting or in flight.
    pub fn is_doubling(&self) -> bool {
        !self.doubling.is_empty()
            || self.in_flight.iter().any(|job| job.stage > self.ladder.last_stage())
    }
}
