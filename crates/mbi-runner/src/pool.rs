//! A pool of engines on this machine, and the interface of the work that it runs.

mod dispatcher;
mod worker;

use std::{num::NonZeroUsize, ops::ControlFlow, sync::mpsc, thread};

use mbi_records::{EngineIdentity, EngineOptions};
use mbi_uci::{Capabilities, Engine, EngineConfig, EngineError, Stop};

use self::{
    dispatcher::Dispatcher,
    worker::{Report, Worker, start_first_engine},
};
use crate::capacity::default_workers;

const MAX_WORKERS: usize = 1024;

/// Why a pool gave up. The results that it has already delivered stay valid.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PoolError {
    /// The engine could not be started, or failed the probe (its test searches at start-up).
    #[error(transparent)]
    Engine(#[from] EngineError),
    /// One job failed this many times in a row, each time on a fresh engine. The error is the last
    /// fault.
    #[error("gave up after {0} tries in a row: {1}")]
    KeepsFailing(u32, EngineError),
    /// A restarted engine, which has this name, has a different fingerprint from the first one.
    #[error(
        "the engine was replaced during the run, and is now {0}: put the first one back and run again"
    )]
    EngineChanged(String),
    /// More workers were requested than any machine has cores.
    #[error("{0} workers are too many: give at most {MAX_WORKERS}, and usually one for each core")]
    TooManyWorkers(usize),
}

/// A source of jobs and a sink for their results. All its methods run on the thread that calls
/// [`Pool::run`].
pub trait Workload {
    /// A unit of work for one engine. It must be safe to start over.
    type Job: Send;
    /// The result of a job.
    type Output: Send;
    /// The error that ends a run.
    type Error: From<PoolError>;

    /// Returns the next job, or `None` if there is none for now. The run ends when there is no next
    /// job and no job is in flight.
    fn next_job(&mut self) -> Result<Option<Self::Job>, Self::Error>;

    /// Receives the result of a job. Results arrive in any order.
    fn finish(&mut self, job: Self::Job, output: Self::Output) -> Result<(), Self::Error>;

    /// Called about ten times a second. Returning `Break` abandons the jobs in flight and ends the
    /// run.
    fn tick(&mut self) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    /// Called after an engine fault, when the job is about to be started over.
    fn retrying(&mut self, _fault: &EngineError) {}
}

/// How a pool's run ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    /// The workload had no more jobs.
    Drained,
    /// A stop was requested, or [`Workload::tick`] returned `Break`. The pool stays stopped.
    Stopped,
}

/// A set of single-threaded engines with the same fingerprint and options. Engines start when jobs
/// need them, and end when the pool is dropped.
#[derive(Debug)]
pub struct Pool {
    config: EngineConfig,
    identity: EngineIdentity,
    capabilities: Capabilities,
    workers: usize,
    /// The engines that are running between calls of [`Pool::run`].
    idle: Vec<Engine>,
    stop: Stop,
}

impl Pool {
    /// Starts and probes the first engine. Without `workers`, there will be as many as cores and
    /// memory allow.
    pub fn start(
        config: EngineConfig,
        workers: Option<NonZeroUsize>,
        stop: &Stop,
    ) -> Result<Self, PoolError> {
        let workers = match workers.map(NonZeroUsize::get) {
            Some(workers) if workers > MAX_WORKERS => {
                return Err(PoolError::TooManyWorkers(workers));
            }
            Some(workers) => workers,
            None => default_workers(config.options().hash_mb),
        };
        log::debug!("up to {workers} engines will search at once");

        // The pool uses a child token, so that stopping its engines after an error does not stop
        // the caller's other work.
        let stop = stop.child();
        let engine = start_first_engine(&config, &stop)?;
        Ok(Self {
            config: config.with_options(engine.options().clone()),
            identity: engine.identity().clone(),
            capabilities: engine.capabilities(),
            workers,
            idle: vec![engine],
            stop,
        })
    }

    /// Returns the identity of the pool's engine.
    pub fn identity(&self) -> &EngineIdentity {
        &self.identity
    }

    /// Returns what the engine can do beyond a plain search.
    pub fn capabilities(&self) -> Capabilities {
        self.capabilities
    }

    /// Returns the number of engines that search at once, given enough jobs.
    pub fn workers(&self) -> usize {
        self.workers
    }

    /// Returns the options that are set, spelled as the engine spells them.
    pub fn options(&self) -> &EngineOptions {
        self.config.options()
    }

    /// Runs the workload's jobs until there are no more, or until a stop or an error.
    ///
    /// `perform` does one job on one engine, and is called on the workers' threads.
    pub fn run<W: Workload>(
        &mut self,
        workload: &mut W,
        perform: impl Fn(&mut Engine, &W::Job) -> Result<W::Output, EngineError> + Sync,
    ) -> Result<Outcome, W::Error> {
        thread::scope(|scope| {
            let (report_sender, reports) = mpsc::channel::<Report<W>>();
            let mut job_senders = Vec::new();
            let mut threads = Vec::new();
            for index in 0..self.workers {
                let worker = Worker {
                    index,
                    engine: self.idle.pop(),
                    config: &self.config,
                    fingerprint: &self.identity.fingerprint,
                    stop: &self.stop,
                };
                let (job_sender, jobs) = mpsc::channel();
                let report_sender = report_sender.clone();
                let perform = &perform;
                job_senders.push(job_sender);
                threads.push(scope.spawn(move || worker.serve(&jobs, &report_sender, perform)));
            }

            // The dispatcher drops the senders when it is done, which ends the workers' threads.
            let outcome = Dispatcher::new(workload, job_senders, &self.stop).run(&reports);
            for thread in threads {
                if let Ok(Some(engine)) = thread.join() {
                    self.idle.push(engine);
                }
            }
            outcome
        })
    }
}
