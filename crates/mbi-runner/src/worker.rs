//! One engine that is restarted when it fails.

use std::{thread, time::Duration};

use log::debug;
use mbi_uci::{Engine, EngineConfig, EngineError, Stop};

use crate::PoolError;

/// How often one job may fail before the run gives up.
const ATTEMPTS: u32 = 5;
const PAUSE: Duration = Duration::from_millis(100);

pub(crate) struct Worker<'a> {
    /// Empty until it is needed, and after a fault.
    pub(crate) engine: Option<Engine>,
    pub(crate) config: &'a EngineConfig,
    pub(crate) fingerprint: &'a str,
    pub(crate) stop: &'a Stop,
}

impl Worker<'_> {
    /// Does one job, starting it over on a new engine after each fault.
    pub(crate) fn perform<T>(
        &mut self,
        job: impl Fn(&mut Engine) -> Result<T, EngineError>,
        on_retry: impl Fn(EngineError),
    ) -> Result<T, PoolError> {
        let mut attempt = 1;
        loop {
            let fault = match self.attempt(&job) {
                Err(PoolError::Engine(fault)) => fault,
                done => return done,
            };
            // A scheduler's SIGTERM reaches the engine and us at once; the pause lets ours arrive.
            if !matches!(fault, EngineError::Stopped) {
                thread::sleep(PAUSE * attempt);
            }
            if self.stop.is_requested() {
                return Err(EngineError::Stopped.into());
            }
            debug!("try {attempt} of {ATTEMPTS} at a job failed: {fault}");
            if attempt == ATTEMPTS {
                return Err(PoolError::KeepsFailing(ATTEMPTS, fault));
            }
            on_retry(fault);
            attempt += 1;
        }
    }

    fn attempt<T>(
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

/// Starts a pool's first engine. An unfit engine is refused at once; only a crash is tried again.
pub(crate) fn start_first(config: &EngineConfig, stop: &Stop) -> Result<Engine, EngineError> {
    for _ in 1..ATTEMPTS {
        match Engine::start(config, stop) {
            Err(fault @ EngineError::Exited { .. }) => {
                debug!("the engine failed to start, and gets another try: {fault}");
                thread::sleep(PAUSE);
            }
            started => return started,
        }
    }
    Engine::start(config, stop)
}
