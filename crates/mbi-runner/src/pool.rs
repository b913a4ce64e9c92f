use std::{
    num::NonZeroUsize,
    ops::ControlFlow,
    panic::{self, AssertUnwindSafe},
    sync::mpsc::{self, Receiver, Sender},
    thread,
    time::{Duration, Instant},
};

use mbi_records::{EngineIdentity, EngineOptions};
use mbi_uci::{Abilities, Engine, EngineConfig, EngineError, Stop};

use crate::{
    capacity::default_workers,
    worker::{Worker, start_first},
};

const MAX_WORKERS: usize = 1024;
const TICK: Duration = Duration::from_millis(100);

/// Why a pool gave up. Results that it had handed over stay valid.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PoolError {
    /// The engine could not be started, or is not fit.
    #[error(transparent)]
    Engine(#[from] EngineError),
    /// One job failed on this many fresh engines in a row, at last with this fault.
    #[error("gave up after {0} tries in a row: {1}")]
    KeepsFailing(u32, EngineError),
    /// A restarted engine searches differently from the first.
    #[error(
        "the engine was replaced during the run, and is now {0}: put the first one back and run again"
    )]
    EngineChanged(String),
    /// More workers than any machine has cores.
    #[error("{0} workers are too many: give at most {MAX_WORKERS}, about one a core")]
    TooManyWorkers(usize),
}

/// A source of jobs and a sink for their results. All its methods run on the caller's thread.
pub trait Workload {
    /// What one engine does at a time. It must be safe to start over.
    type Job: Send;
    /// What a job gives.
    type Output: Send;
    /// What can go wrong.
    type Error: From<PoolError>;

    /// The next job, or none for now. The run ends when there is none and none is in flight.
    fn next_job(&mut self) -> Result<Option<Self::Job>, Self::Error>;

    /// Takes a result. Results come in any order.
    fn finish(&mut self, job: Self::Job, output: Self::Output) -> Result<(), Self::Error>;

    /// Called about ten times a second. Breaking abandons the jobs in flight and ends the run.
    fn tick(&mut self) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    /// Hears of a fault after which the job is started over.
    fn retrying(&mut self, _fault: &EngineError) {}
}

/// How a pool's run ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    /// The workload had no more jobs.
    Drained,
    /// The stop was requested, or the workload broke off. The pool stays stopped.
    Stopped,
}

/// Single-threaded engines that all search alike. They start as jobs need them, and end with the
/// pool.
#[derive(Debug)]
pub struct Pool {
    config: EngineConfig,
    identity: EngineIdentity,
    abilities: Abilities,
    workers: usize,
    idle: Vec<Engine>,
    stop: Stop,
}

enum Report<W: Workload> {
    Done { worker: usize, job: W::Job, result: thread::Result<Result<W::Output, PoolError>> },
    Retrying(EngineError),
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
        let stop = stop.child();
        let first = start_first(&config, &stop)?;
        let config = config.with_options(first.options().clone());
        let (identity, abilities) = (first.identity().clone(), first.abilities());
        Ok(Self { config, identity, abilities, workers, idle: vec![first], stop })
    }

    /// Which engine this is.
    pub fn identity(&self) -> &EngineIdentity {
        &self.identity
    }

    /// What the engine can do beyond a plain search.
    pub fn abilities(&self) -> Abilities {
        self.abilities
    }

    /// How many engines search at once, given enough jobs.
    pub fn workers(&self) -> usize {
        self.workers
    }

    /// The options that are set, spelled as the engine spells them.
    pub fn options(&self) -> &EngineOptions {
        self.config.options()
    }

    /// Has `perform` do the workload's jobs until there are no more, or until a stop or an error.
    pub fn run<W: Workload>(
        &mut self,
        workload: &mut W,
        perform: impl Fn(&mut Engine, &W::Job) -> Result<W::Output, EngineError> + Sync,
    ) -> Result<Outcome, W::Error> {
        let Self { config, identity, stop, idle, workers, .. } = self;
        let (config, fingerprint, stop) = (&*config, identity.fingerprint.as_str(), &*stop);
        thread::scope(|scope| {
            let (reporter, reports) = mpsc::channel::<Report<W>>();
            let (mut inboxes, mut threads) = (Vec::new(), Vec::new());
            for number in 0..*workers {
                let (inbox, jobs) = mpsc::channel();
                let worker = Worker { engine: idle.pop(), config, fingerprint, stop };
                let (reporter, perform) = (reporter.clone(), &perform);
                inboxes.push(inbox);
                threads.push(scope.spawn(move || serve(worker, number, &jobs, &reporter, perform)));
            }
            let outcome = dispatch(workload, inboxes, &reports, stop);
            idle.extend(threads.into_iter().filter_map(|thread| thread.join().ok().flatten()));
            outcome
        })
    }
}

/// A worker's thread. It returns the engine, for the pool's next run.
fn serve<W: Workload>(
    mut worker: Worker<'_>,
    number: usize,
    jobs: &Receiver<W::Job>,
    reporter: &Sender<Report<W>>,
    perform: impl Fn(&mut Engine, &W::Job) -> Result<W::Output, EngineError>,
) -> Option<Engine> {
    for job in jobs {
        let on_retry = |fault| _ = reporter.send(Report::Retrying(fault));
        // A panic must reach the dispatcher, which would otherwise wait for this job for ever.
        let attempt = AssertUnwindSafe(|| worker.perform(|engine| perform(engine, &job), on_retry));
        let result = panic::catch_unwind(attempt);
        let _ = reporter.send(Report::Done { worker: number, job, result });
    }
    worker.engine
}

fn dispatch<W: Workload>(
    workload: &mut W,
    inboxes: Vec<Sender<W::Job>>,
    reports: &Receiver<Report<W>>,
    stop: &Stop,
) -> Result<Outcome, W::Error> {
    // Workers that already have an engine come first, so they are popped first.
    let mut free: Vec<usize> = (0..inboxes.len()).rev().collect();
    let (mut failure, mut last_tick) = (None, Instant::now());
    let mut fail = |error| {
        failure.get_or_insert(error);
        stop.request();
    };
    loop {
        while let Some(&worker) = free.last().filter(|_| !stop.is_requested()) {
            match workload.next_job() {
                Ok(Some(job)) => _ = inboxes[worker].send(job).map(|()| free.pop()),
                Ok(None) => break,
                Err(error) => fail(error),
            }
        }
        if free.len() == inboxes.len() {
            break;
        }
        // Even after a stop or an error, results that are already there are worth saving.
        match reports.recv_timeout(TICK) {
            Ok(Report::Done { worker, job, result }) => {
                free.push(worker);
                match result {
                    Ok(Ok(output)) => workload.finish(job, output).unwrap_or_else(&mut fail),
                    Ok(Err(PoolError::Engine(EngineError::Stopped))) => stop.request(),
                    Ok(Err(error)) => fail(error.into()),
                    Err(payload) => {
                        stop.request();
                        panic::resume_unwind(payload);
                    }
                }
            }
            Ok(Report::Retrying(fault)) => workload.retrying(&fault),
            Err(_) => {}
        }
        if last_tick.elapsed() >= TICK {
            last_tick = Instant::now();
            if workload.tick().is_break() {
                stop.request();
            }
        }
    }
    match failure {
        Some(error) => Err(error),
        None if stop.is_requested() => Ok(Outcome::Stopped),
        None => Ok(Outcome::Drained),
    }
}
