//! A worker of the pool: one thread with one engine, which is restarted when it fails.

use std::{
    any::Any,
    panic::{self, AssertUnwindSafe},
    sync::mpsc::{Receiver, Sender},
    thread,
    time::Duration,
};

use log::debug;
use mbi_uci::{Engine, EngineConfig, EngineError, Stop};

use super::{PoolError, Workload};

/// How many times one job may fail before the run gives up.
const MAX_ATTEMPTS: u32 = 5;
const RETRY_DELAY: Duration = Duration::from_millis(100);

/// A message from a worker to the dispatcher.
pub(super) enum Report<W: Workload> {
    /// The job has ended, and the worker with this index is free.
    Done { worker: usize, job: W::Job, result: Result<W::Output, PoolError> },
    /// The engine failed, and the job is being started over.
    Retrying(EngineError),
    /// The job panicked with this payload.
    Panicked(Box<dyn Any + Send>),
}

pub(super) struct Worker<'a> {
    /// The index by which the dispatcher knows this worker.
    pub(super) index: usize,
    /// `None` until a job needs an engine, and again after a fault.
    pub(super) engine: Option<Engine>,
    pub(super) config: &'a EngineConfig,
    /// The fingerprint that every engine of the pool must have.
    pub(super) fingerprint: &'a str,
    pub(super) stop: &'a Stop,
}

impl Worker<'_> {
    /// Performs jobs until their channel closes. Returns the engine, for the pool's next run.
    pub(super) fn serve<W: Workload>(
        mut self,
        jobs: &Receiver<W::Job>,
        reports: &Sender<Report<W>>,
        perform: impl Fn(&mut Engine, &W::Job) -> Result<W::Output, EngineError>,
    ) -> Option<Engine> {
        let on_retry = |fault| {
            let _ = reports.send(Report::Retrying(fault));
        };
        for job in jobs {
            // A panic must reach the dispatcher, which would otherwise wait for this job for ever.
            let caught = panic::catch_unwind(AssertUnwindSafe(|| {
                self.perform_with_retries(|engine| perform(engine, &job), on_retry)
            }));
            let report = match caught {
                Ok(result) => Report::Done { worker: self.index, job, result },
                Err(payload) => Report::Panicked(payload),
            };
            let _ = reports.send(report);
        }
        self.engine
    }

    /// Performs one job, and starts it over on a new engine after each fault.
    fn perform_with_retries<T>(
        &mut self,
        job: impl Fn(&mut Engine) -> Result<T, EngineError>,
        on_retry: impl Fn(EngineError),
    ) -> Result<T, PoolError> {
        let mut attempt = 1;
        loop {
            let fault = match self.perform_once(&job) {
                Err(PoolError::Engine(fault)) => fault,
                result => return result,
            };

            // A scheduler sends SIGTERM to the engine and to us at once. The delay lets our own
            // signal arrive, so that the engine's end is not mistaken for a crash.
            if !matches!(fault, EngineError::Stopped) {
                thread::sleep(RETRY_DELAY * attempt);
            }
            if self.stop.is_requested() {
                return Err(EngineError::Stopped.into());
            }

            debug!("try {attempt} of {MAX_ATTEMPTS} at a job failed: {fault}");
            if attempt == MAX_ATTEMPTS {
                return Err(PoolError::KeepsFailing(MAX_ATTEMPTS, fault));
            }
            on_retry(fault);
            attempt += 1;
        }
    }

    /// Performs one job, starting an engine if necessary. The engine is kept only if the job
    /// succeeds.
    fn perform_once<T>(
        &mut self,
        job: impl Fn(&mut Engine) -> Result<T, EngineError>,
    ) -> Result<T, PoolError> {
        let mut engine = match self.engine.take() {
            Some(engine) => engine,
            None => Engine::start(self.config, self.stop)?,
        };
        // A package upgrade can replace the binary in the middle of a run.
        if engine.identity().fingerprint != self.fingerprint {
            return Err(PoolError::EngineChanged(engine.identity().name.clone()));
        }

        let output = job(&mut engine)?;
        self.engine = Some(engine);
        Ok(output)
    }
}

/// Starts a pool's first engine. Only a crash is retried: an engine that fails the probe is refused
/// at once.
pub(super) fn start_first_engine(
    config: &EngineConfig,
    stop: &Stop,
) -> Result<Engine, EngineError> {
    for _ in 1..MAX_ATTEMPTS {
        match Engine::start(config, stop) {
            Err(fault @ EngineError::Exited { .. }) => {
                debug!("the engine failed to start, and gets another try: {fault}");
                thread::sleep(RETRY_DELAY);
            }
            result => return result,
        }
    }
    Engine::start(config, stop)
}
