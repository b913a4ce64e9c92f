//! Keeps a pool busy with a feed's jobs, within the limits of one call.

use std::{ops::ControlFlow, time::Instant};

use mbi_dataset::{Journal, Record};
use mbi_records::Budget;
use mbi_runner::{Pool, Workload};
use mbi_uci::EngineError;

use crate::base::error::{Error, Result};
use crate::base::progress::Event;
use crate::engine::compute::Compute;
use crate::engine::job::Job;
use crate::engine::pace;
use crate::engine::task::Feed;

const SECONDS_WORTH_A_FORECAST: f64 = 120.0;

/// Why work ended without an error.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ended {
    Finished,
    LimitReached,
}

/// Where results go.
pub(crate) trait Store {
    fn journal(&mut self) -> &mut Journal;

    fn keep(&mut self, record: &Record) -> Result<()>;

    /// Fails if results can no longer be kept. It is asked about ten times a second.
    fn watch(&mut self) -> Result<()> {
        Ok(())
    }
}

/// What is left of a call's time and nodes, across all its phases.
#[derive(Debug)]
pub(crate) struct Limits {
    deadline: Option<Instant>,
    nodes_left: u64,
    is_reached: bool,
    has_admitted_a_job: bool,
    /// The budget of the first job, if not even that one could start.
    pub(crate) first_refused: Option<Budget>,
}

impl Limits {
    pub(crate) fn of(compute: &Compute) -> Self {
        Self {
            deadline: compute.max_time.and_then(|time| Instant::now().checked_add(time)),
            nodes_left: compute.max_nodes.map_or(u64::MAX, |nodes| nodes.get()),
            is_reached: false,
            has_admitted_a_job: false,
            first_refused: None,
        }
    }

    fn is_out_of_time(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    fn admit(&mut self, job: &Job) -> bool {
        match self.nodes_left.checked_sub(job.budget().get()) {
            Some(left) if !self.is_out_of_time() => self.nodes_left = left,
            _ => self.is_reached = true,
        }
        self.has_admitted_a_job |= !self.is_reached;
        self.first_refused = Some(job.budget()).filter(|_| !self.has_admitted_a_job);
        !self.is_reached
    }

    /// Corrects what `admit` set aside, where a job took more or fewer nodes than one budget.
    fn account_for(&mut self, job: &Job, record: &Record) {
        let budget = job.budget().get();
        let spent = match record {
            Record::StoppedSearch { search, .. } => search.spent.min(budget),
            Record::Game { game, .. } => budget.saturating_mul(game.moves.len() as u64),
            _ => budget,
        };
        self.nodes_left = self.nodes_left.saturating_add(budget).saturating_sub(spent);
    }
}

struct Driver<'a> {
    feed: &'a mut dyn Feed,
    store: &'a mut dyn Store,
    limits: &'a mut Limits,
    compute: &'a Compute,
    store_failure: Option<Error>,
}

impl Workload for Driver<'_> {
    type Job = Job;
    type Output = Record;
    type Error = Error;

    fn next_job(&mut self) -> Result<Option<Job>> {
        if self.limits.is_reached {
            return Ok(None);
        }
        Ok(self.feed.next_job(self.store.journal())?.filter(|job| self.limits.admit(job)))
    }

    fn finish(&mut self, job: Job, record: Record) -> Result<()> {
        if self.store_failure.is_none() {
            self.limits.account_for(&job, &record);
            self.store.keep(&record)?;
            self.feed.on_result(&record);
        }
        Ok(())
    }

    fn tick(&mut self) -> ControlFlow<()> {
        self.compute.tell(Event::Progress(self.feed.progress()));
        if self.store_failure.is_none() {
            self.store_failure = self.store.watch().err();
        }
        self.limits.is_reached |= self.limits.is_out_of_time();
        if self.store_failure.is_some() || self.limits.is_out_of_time() {
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    }

    fn retrying(&mut self, fault: &EngineError) {
        self.compute.note(format!("starting a job over on a new engine: {fault}"));
    }
}

pub(crate) fn drive(
    pool: &mut Pool,
    feed: &mut dyn Feed,
    store: &mut dyn Store,
    limits: &mut Limits,
    compute: &Compute,
) -> Result<Ended> {
    let progress = feed.progress();
    // One long search keeps one engine busy, however many the pool has.
    let jobs = if progress.may_deepen { u64::MAX } else { progress.total - progress.done };
    let seconds = feed.nodes_due() / pace::nodes_per_second_on(jobs, pool);
    if seconds >= SECONDS_WORTH_A_FORECAST {
        let deeper = if progress.may_deepen {
            ". The deeper ones that follow may take many times as long"
        } else {
            ""
        };
        compute.note(format!(
            "on this machine, the searches that are due now take {}{deeper}",
            pace::in_words(seconds)
        ));
    }
    compute.tell(Event::Progress(progress));
    let mut driver = Driver { feed, store, limits, compute, store_failure: None };
    let ending = pool.run(&mut driver, |engine, job| job.perform(engine));
    if let Some(failure) = driver.store_failure {
        return Err(failure);
    }
    compute.tell(Event::Progress(driver.feed.progress()));
    match ending? {
        _ if compute.stop.is_requested() => Err(Error::Interrupted),
        mbi_runner::Outcome::Drained if !driver.limits.is_reached => Ok(Ended::Finished),
        _ => Ok(Ended::LimitReached),
    }
}
