//! The loop on the caller's thread that hands a pool's jobs to its workers and collects the
//! results.

use std::{
    panic,
    sync::mpsc::{Receiver, Sender},
    time::{Duration, Instant},
};

use mbi_uci::{EngineError, Stop};

use super::{Outcome, PoolError, Workload, worker::Report};

/// How often [`Workload::tick`] is called.
const TICK_INTERVAL: Duration = Duration::from_millis(100);

/// The state of one run of a pool.
pub(super) struct Dispatcher<'a, W: Workload> {
    workload: &'a mut W,
    /// The channel to each worker, by its index.
    job_senders: Vec<Sender<W::Job>>,
    /// The indices of the workers that have no job, as a stack.
    free_workers: Vec<usize>,
    stop: &'a Stop,
    first_error: Option<W::Error>,
}

impl<'a, W: Workload> Dispatcher<'a, W> {
    pub(super) fn new(
        workload: &'a mut W,
        job_senders: Vec<Sender<W::Job>>,
        stop: &'a Stop,
    ) -> Self {
        // The lowest indices go on top, because those workers already have an engine.
        let free_workers = (0..job_senders.len()).rev().collect();
        Self { workload, job_senders, free_workers, stop, first_error: None }
    }

    /// Runs until no job is in flight and no further one is to be started.
    pub(super) fn run(mut self, reports: &Receiver<Report<W>>) -> Result<Outcome, W::Error> {
        let mut last_tick = Instant::now();
        loop {
            self.assign_jobs();
            if self.free_workers.len() == self.job_senders.len() {
                break;
            }

            // Even after a stop or an error, a job that manages to finish is worth saving.
            if let Ok(report) = reports.recv_timeout(TICK_INTERVAL) {
                self.handle_report(report);
            }

            if last_tick.elapsed() >= TICK_INTERVAL {
                last_tick = Instant::now();
                if self.workload.tick().is_break() {
                    self.stop.request();
                }
            }
        }

        if let Some(error) = self.first_error {
            Err(error)
        } else if self.stop.is_requested() {
            Ok(Outcome::Stopped)
        } else {
            Ok(Outcome::Drained)
        }
    }

    /// Gives each free worker a job, for as long as the workload has any.
    fn assign_jobs(&mut self) {
        while let Some(&worker) = self.free_workers.last()
            && !self.stop.is_requested()
        {
            match self.workload.next_job() {
                Ok(Some(job)) => {
                    if self.job_senders[worker].send(job).is_ok() {
                        self.free_workers.pop();
                    }
                }
                Ok(None) => break,
                Err(error) => self.fail(error),
            }
        }
    }

    fn handle_report(&mut self, report: Report<W>) {
        match report {
            Report::Done { worker, job, result } => {
                self.free_workers.push(worker);
                match result {
                    Ok(output) => {
                        if let Err(error) = self.workload.finish(job, output) {
                            self.fail(error);
                        }
                    }
                    Err(PoolError::Engine(EngineError::Stopped)) => self.stop.request(),
                    Err(error) => self.fail(error.into()),
                }
            }
            Report::Retrying(fault) => self.workload.retrying(&fault),
            Report::Panicked(payload) => {
                self.stop.request();
                panic::resume_unwind(payload);
            }
        }
    }

    /// Stops the other jobs, and keeps `error` for the caller unless an earlier one is kept.
    fn fail(&mut self, error: W::Error) {
        self.first_error.get_or_insert(error);
        self.stop.request();
    }
}
