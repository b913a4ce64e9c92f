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
    /// What to search.
    pub item: T,
    /// At which stage, from 0.
    pub stage: usize,
    /// That stage's budget.
    pub nodes: Budget,
}

/// How much of one stage of the ladder is done.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct StageProgress {
    /// Searches with a result.
    pub done: usize,
    /// Searches that are waiting or in flight. More come as earlier stages finish.
    pub left: usize,
}

/// The state of a staged search.
///
/// Which searches a finished ladder has done depends only on their values, never on the order in
/// which results came.
#[derive(Debug, Clone)]
pub struct Schedule<T> {
    ladder: Ladder,
    unscreened: VecDeque<T>,
    /// For each stage after the first, the items that have earned it, closest to zero first.
    waiting: Vec<BinaryHeap<Reverse<(u32, T)>>>,
    done: Vec<usize>,
    /// Searches done or in flight at each stage, by which the nodes are shared.
    started: Vec<usize>,
    doubling: VecDeque<Job<T>>,
    in_flight: BTreeSet<Job<T>>,
    verified: BTreeMap<T, Standing<T>>,
}

impl<T: Copy + Ord> Schedule<T> {
    /// A search of distinct `items`, screened in the order given.
    pub fn new(ladder: Ladder, items: impl IntoIterator<Item = T>) -> Self {
        Self::resume(ladder, items, |_, _| None)
    }

    /// As [`Schedule::new`], after taking each result of the ladder that `known` has. Its inner
    /// `None` is a search that gave no value.
    pub fn resume(
        ladder: Ladder,
        items: impl IntoIterator<Item = T>,
        known: impl Fn(T, Budget) -> Option<Option<i32>>,
    ) -> Self {
        let stages = ladder.stages().len();
        let mut schedule = Self {
            ladder,
            unscreened: VecDeque::new(),
            waiting: vec![BinaryHeap::new(); stages],
            done: vec![0; stages],
            started: vec![0; stages],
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
        let mut distance = 0;
        for stage in 0..self.ladder.stages().len() {
            let Some(value) = known(item, self.ladder.stages()[stage].nodes) else {
                return self.enqueue(item, stage, distance);
            };
            match self.book_result(Standing::new(item, stage, value)) {
                Some(advancing_at) => distance = advancing_at,
                None => return,
            }
        }
    }

    /// The next search, or none until a result comes or a doubling begins. While a doubling has
    /// searches left, only those are handed out.
    pub fn next_job(&mut self) -> Option<Job<T>> {
        let job =
            if self.is_doubling() { self.doubling.pop_front() } else { self.next_on_ladder() };
        self.in_flight.extend(job);
        job
    }

    /// Stages with work get equal shares of the nodes: the one goes next that will have had the
    /// fewest once its job is done.
    fn next_on_ladder(&mut self) -> Option<Job<T>> {
        let stages = self.ladder.stages();
        let share = |stage: &usize| {
            (self.started[*stage] as u128 + 1) * u128::from(stages[*stage].nodes.get())
        };
        let stage = (0..stages.len()).filter(|stage| self.queued(*stage) > 0).min_by_key(share)?;
        let item = match stage {
            0 => self.unscreened.pop_front()?,
            _ => self.waiting[stage].pop()?.0.1,
        };
        self.started[stage] += 1;
        Some(Job { item, stage, nodes: stages[stage].nodes })
    }

    /// Takes a job's value, or `None` if its search gave none. A job that is not in flight is
    /// ignored.
    pub fn record(&mut self, job: Job<T>, value: Option<i32>) {
        if self.in_flight.remove(&job)
            && let Some(distance) = self.book_result(Standing::new(job.item, job.stage, value))
        {
            self.enqueue(job.item, job.stage + 1, distance);
        }
    }

    /// Books a result, and returns its distance from zero if it earns the next stage of the ladder.
    fn book_result(&mut self, standing: Standing<T>) -> Option<u32> {
        if let Some(done) = self.done.get_mut(standing.stage) {
            *done += 1;
        }
        if standing.stage >= self.ladder.last_stage() {
            self.verified.insert(standing.item, standing);
            return None;
        }
        let advances = self.ladder.admits(standing.stage, standing.value);
        standing.value.filter(|_| advances).map(i32::unsigned_abs)
    }

    fn enqueue(&mut self, item: T, stage: usize, distance: u32) {
        match stage {
            0 => self.unscreened.push_back(item),
            _ => self.waiting[stage].push(Reverse((distance, item))),
        }
    }

    fn queued(&self, stage: usize) -> usize {
        if stage == 0 { self.unscreened.len() } else { self.waiting[stage].len() }
    }

    /// Each stage of the ladder, from the first.
    pub fn progress(&self) -> Vec<StageProgress> {
        let progress = |stage: usize| StageProgress {
            done: self.done[stage],
            left: self.queued(stage) + self.started[stage] - self.done[stage],
        };
        (0..self.done.len()).map(progress).collect()
    }

    /// The items at the last stage or beyond, in their own order.
    pub fn verified(&self) -> impl Iterator<Item = Standing<T>> {
        self.verified.values().copied()
    }

    /// The members of the next doubling: the rating's best `keep` inside the last window, each with
    /// twice its own budget. An item whose budget cannot grow any more is passed over.
    pub fn choose_doubling(&self, keep: usize) -> Vec<(T, Budget)> {
        rating(&self.ladder, self.verified())
            .into_iter()
            .filter(|standing| self.ladder.admits(standing.stage, standing.value))
            .filter_map(|best| Some((best.item, self.ladder.budgets().nth(best.stage + 1)?)))
            .take(keep)
            .collect()
    }

    /// Queues a doubling, once the one before it has ended. Members whose budget is no doubling of
    /// this ladder are passed over.
    pub fn begin_doubling(&mut self, members: &[(T, Budget)]) {
        for &(item, nodes) in members {
            let stage =
                self.ladder.stage_of(nodes).filter(|stage| *stage > self.ladder.last_stage());
            self.doubling.extend(stage.map(|stage| Job { item, stage, nodes }));
        }
    }

    /// Whether a doubling has searches waiting or in flight.
    pub fn is_doubling(&self) -> bool {
        !self.doubling.is_empty()
            || self.in_flight.iter().any(|job| job.stage > self.ladder.last_stage())
    }
}
