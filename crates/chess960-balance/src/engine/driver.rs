//! Keeps a pool busy with a feed's jobs, within the limits of one call.
//!
//! A *feed* hands out jobs and is told their results. A *pool* is a set of running engines.

use std::{ops::ControlFlow, time::Instant};

use mbi_dataset::{Journal, Record};
use mbi_records::Budget;
use mbi_runner::{Pool, Workload};
use mbi_uci::EngineError;

use crate::base::error::{Error, Result};
use crate::base::progress::{Event, Progress};
use crate::engine::compute::Compute;
use crate::engine::job::Job;
use crate::engine::pace;
use crate::engine::task::Feed;

/// Work that is expected to take less time than this begins without a forecast.
const MIN_FORECAST_SECONDS: f64 = 120.0;

/// How work ended, if it ended without an error.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Completion {
    /// The feed has no more jobs.
    Finished,
    /// The limit of time or nodes left some jobs undone.
    LimitReached,
}

/// The destination of the jobs' records: a run folder, or memory.
pub(crate) trait Store {
    /// Returns the journal in which a feed looks up earlier results.
    fn journal(&mut self) -> &mut Journal;

    /// Stores the record of a finished job.
    fn save(&mut self, record: &Record) -> Result<()>;

    /// Fails if the store can no longer take records. This is called about ten times a second.
    fn check_health(&mut self) -> Result<()> {
        Ok(())
    }
}

/// The time and nodes that a call has left, across all its phases.
#[derive(Debug)]
pub(crate) struct Limits {
    deadline: Option<Instant>,
    nodes_left: u64,
    /// Once a limit is reached, no further job starts, even a smaller one that would fit.
    is_reached: bool,
    has_admitted_a_job: bool,
    /// The budget of the call's first job, if even that job could not start.
    pub(crate) first_refused_budget: Option<Budget>,
}

impl Limits {
    /// Returns the limits of `compute`, with the clock starting now.
    pub(crate) fn starting_now(compute: &Compute) -> Self {
        Self {
            deadline: compute.max_time.and_then(|time| Instant::now().checked_add(time)),
            nodes_left: compute.max_nodes.map_or(u64::MAX, |nodes| nodes.get()),
            is_reached: false,
            has_admitted_a_job: false,
            first_refused_budget: None,
        }
    }

    fn is_out_of_time(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    /// Reserves the budget of `job` if the limits allow, and returns whether the job may start.
    fn admit(&mut self, job: &Job) -> bool {
        let budget = job.budget();
        if budget.get() > self.nodes_left || self.is_out_of_time() {
            self.is_reached = true;
            if !self.has_admitted_a_job {
                self.first_refused_budget = Some(budget);
            }
            return false;
        }
        self.nodes_left -= budget.get();
        self.has_admitted_a_job = true;
        true
    }

    /// Replaces the nodes that [`Limits::admit`] reserved for `job` with the nodes that it spent. A
    /// game counts the budget of one move for each of its plies.
    fn settle(&mut self, job: &Job, record: &Record) {
        let reserved = job.budget().get();
        let spent = match record {
            Record::StoppedSearch { search, .. } => search.spent.min(reserved),
            Record::Game { game, .. } => reserved.saturating_mul(game.moves.len() as u64),
            _ => reserved,
        };
        self.nodes_left = self.nodes_left.saturating_add(reserved).saturating_sub(spent);
    }
}

/// A feed, a store and the limits, combined into the [`Workload`] that a pool runs.
struct Driver<'a> {
    feed: &'a mut dyn Feed,
    store: &'a mut dyn Store,
    limits: &'a mut Limits,
    compute: &'a Compute,
    /// The error of a failed health check. It waits here because `tick` cannot return an error.
    store_error: Option<Error>,
}

impl Workload for Driver<'_> {
    type Job = Job;
    type Output = Record;
    type Error = Error;

    fn next_job(&mut self) -> Result<Option<Job>> {
        if self.limits.is_reached {
            return Ok(None);
        }
        let job = self.feed.next_job(self.store.journal())?;
        Ok(job.filter(|job| self.limits.admit(job)))
    }

    fn finish(&mut self, job: Job, record: Record) -> Result<()> {
        // A result that arrives after the store has failed is dropped.
        if self.store_error.is_none() {
            self.limits.settle(&job, &record);
            self.store.save(&record)?;
            self.feed.on_result(&record);
        }
        Ok(())
    }

    fn tick(&mut self) -> ControlFlow<()> {
        self.compute.emit(Event::Progress(self.feed.progress()));
        if self.store_error.is_none() {
            self.store_error = self.store.check_health().err();
        }

        let is_out_of_time = self.limits.is_out_of_time();
        self.limits.is_reached |= is_out_of_time;
        if is_out_of_time || self.store_error.is_some() {
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    }

    fn retrying(&mut self, fault: &EngineError) {
        self.compute.note(format!("starting a job over on a new engine: {fault}"));
    }
}

/// Runs the jobs of `feed` on `pool` and saves their records in `store`, until the feed runs out or
/// a limit is reached.
pub(crate) fn drive(
    pool: &mut Pool,
    feed: &mut dyn Feed,
    store: &mut dyn Store,
    limits: &mut Limits,
    compute: &Compute,
) -> Result<Completion> {
    let progress = feed.progress();
    if let Some(forecast) = forecast(&progress, feed.nodes_due(), pool) {
        compute.note(forecast);
    }
    compute.emit(Event::Progress(progress));

    let mut driver = Driver { feed, store, limits, compute, store_error: None };
    let outcome = pool.run(&mut driver, |engine, job| job.perform(engine));
    if let Some(error) = driver.store_error {
        return Err(error);
    }
    compute.emit(Event::Progress(driver.feed.progress()));

    let is_drained = matches!(outcome?, mbi_runner::Outcome::Drained);
    if compute.stop.is_requested() {
        Err(Error::Interrupted)
    } else if is_drained && !driver.limits.is_reached {
        Ok(Completion::Finished)
    } else {
        Ok(Completion::LimitReached)
    }
}

/// Returns a note on how long the searches that are due will take, unless they are quick.
fn forecast(progress: &Progress, nodes_due: f64, pool: &Pool) -> Option<String> {
    // Count only the engines that will be busy: with fewer jobs than engines, the others are idle.
    // If deeper searches may follow, assume that all are busy.
    let jobs = if progress.may_deepen { u64::MAX } else { progress.total - progress.done };
    let seconds = nodes_due / pace::nodes_per_second_for_jobs(jobs, pool);
    if seconds < MIN_FORECAST_SECONDS {
        return None;
    }

    let duration = pace::describe_duration(seconds);
    let mut note = format!("on this machine, the searches that are due now take {duration}");
    if progress.may_deepen {
        note += ". The deeper ones that follow may take many times as long";
    }
    Some(note)
}
