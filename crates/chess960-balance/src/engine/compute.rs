//! [`Compute`]: the choice of engine, machines and limits for one call.

use std::{
    collections::BTreeMap, ffi::OsString, fmt, num::NonZeroUsize, path::PathBuf, sync::Arc,
    time::Duration,
};

use mbi_records::{Budget, EngineIdentity, EngineOptions, Nodes, Shard};
use mbi_runner::Pool;
use mbi_uci::{EngineConfig, STOCKFISH_17_1_FINGERPRINT, Stop};

use crate::base::error::{Error, Result, refusal, refuse};
use crate::base::hint::{Action, Setting};
use crate::base::method;
use crate::base::progress::Event;
use crate::engine::slurm::Slurm;

type Listener = Arc<dyn Fn(Event) + Send + Sync>;

/// The engine that computed the stored results which a call continues or verifies.
#[derive(Clone, Copy)]
pub(crate) struct OriginalEngine<'a> {
    pub(crate) fingerprint: &'a str,
    pub(crate) options: &'a EngineOptions,
}

/// The engine, the machines and the limits for the work of one call.
///
/// Of these settings, a run stores only the engine's options, so a run folder can move between
/// machines. An option that is not set here comes from the run, or from the published method if the
/// run is new.
///
/// The setters of numbers, limits, the shard and Slurm take a value or an `Option`. Passing `None`
/// restores the default.
///
/// ```
/// use chess960_balance::{Compute, engines::Event};
///
/// let compute = Compute::new().workers(2).on_event(|event| {
///     if let Event::Progress(progress) = event {
///         eprintln!("{} of {} {}", progress.done, progress.total, progress.label);
///     }
/// });
/// println!("{}", compute.identify()?.0.name);
/// # Ok::<(), chess960_balance::Error>(())
/// ```
#[derive(Clone, Default)]
#[doc(alias = "engine", alias = "Stockfish")]
pub struct Compute {
    engine: Option<PathBuf>,
    engine_args: Vec<OsString>,
    engine_timeout: Option<Duration>,
    hash_mb: Option<u32>,
    options: BTreeMap<String, String>,
    pub(crate) workers: Option<usize>,
    pub(crate) shard: Option<Shard>,
    pub(crate) slurm: Option<Slurm>,
    pub(crate) max_time: Option<Duration>,
    pub(crate) max_nodes: Option<Nodes>,
    pub(crate) stop: Stop,
    listener: Option<Listener>,
}

impl Compute {
    /// Returns the defaults: Stockfish on this machine, with as many workers as its cores and
    /// memory allow.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the engine, as a path or as a command on `PATH`.
    ///
    /// The default is the first of these that exists:
    ///
    /// 1. the engine that the environment variable `MBI_ENGINE` names,
    /// 2. the engine that `Installer` has installed,
    /// 3. `stockfish` on `PATH` or in `/usr/games`.
    ///
    /// When resuming a run whose engine was not the installed one, the third is tried before the
    /// second.
    #[must_use]
    pub fn engine(mut self, program: impl Into<PathBuf>) -> Self {
        self.engine = Some(program.into());
        self
    }

    /// Adds an argument to the engine's command line.
    #[must_use]
    pub fn engine_arg(mut self, arg: impl Into<OsString>) -> Self {
        self.engine_args.push(arg.into());
        self
    }

    /// Sets a UCI option.
    #[must_use]
    pub fn option(mut self, name: impl Into<String>, value: impl Into<String>) -> Self {
        self.options.insert(name.into(), value.into());
        self
    }

    /// Sets how long the engine may take to start. The default is 90 seconds.
    ///
    /// During a search, the engine may be silent for this long plus many times the expected
    /// duration of the search.
    #[must_use]
    pub fn engine_timeout(mut self, engine_timeout: impl Into<Option<Duration>>) -> Self {
        self.engine_timeout = engine_timeout.into();
        self
    }

    /// Sets the size of each engine's hash table, in megabytes. The method uses 256.
    #[must_use]
    pub fn hash_mb(mut self, hash_mb: impl Into<Option<u32>>) -> Self {
        self.hash_mb = hash_mb.into();
        self
    }

    /// Sets how many engines search at once. On Slurm this is the number for each task, and the
    /// default is 1.
    #[must_use]
    pub fn workers(mut self, workers: impl Into<Option<usize>>) -> Self {
        self.workers = workers.into();
        self
    }

    /// Restricts the call to one shard of the work, so that several machines can share a run.
    #[must_use]
    pub fn shard(mut self, shard: impl Into<Option<Shard>>) -> Self {
        self.shard = shard.into();
        self
    }

    /// Submits the work to a Slurm cluster instead of doing it on this machine.
    #[must_use]
    pub fn slurm(mut self, slurm: impl Into<Option<Slurm>>) -> Self {
        self.slurm = slurm.into();
        self
    }

    /// Sets a time limit for the call. Searches that are still running at the limit are abandoned.
    #[must_use]
    pub fn max_time(mut self, max_time: impl Into<Option<Duration>>) -> Self {
        self.max_time = max_time.into();
        self
    }

    /// Sets a limit on the total nodes of the call. No search starts that would exceed the limit.
    ///
    /// A game's nodes are known only when the game ends, so games in progress may exceed the limit.
    /// A limit below the budget of the first search is refused, except for a limit of zero, which
    /// stores the plan and searches nothing.
    #[must_use]
    pub fn max_nodes(mut self, max_nodes: impl Into<Option<Nodes>>) -> Self {
        self.max_nodes = max_nodes.into();
        self
    }

    /// Ends the work with [`Error::Interrupted`] when `stop` is requested.
    #[must_use]
    pub fn stop_on(mut self, stop: Stop) -> Self {
        self.stop = stop;
        self
    }

    /// Calls `listener` with each progress update and each note for the user.
    #[must_use]
    pub fn on_event(mut self, listener: impl Fn(Event) + Send + Sync + 'static) -> Self {
        self.listener = Some(Arc::new(listener));
        self
    }

    /// Starts and probes the engine, and returns its identity and the options that it was given.
    ///
    /// # Errors
    ///
    /// Fails if the engine is missing or unsuitable, or rejects an option.
    pub fn identify(&self) -> Result<(EngineIdentity, EngineOptions)> {
        let pool = Pool::start(self.engine_config(None)?, Some(NonZeroUsize::MIN), &self.stop)?;
        Ok((pool.identity().clone(), pool.options().clone()))
    }

    /// Returns the path of the engine that a new run would use.
    ///
    /// # Errors
    ///
    /// Fails if no engine is found.
    pub fn engine_path(&self) -> Result<PathBuf> {
        Ok(self.engine_config(None)?.program().into())
    }

    /// Returns a copy that runs `program` with no arguments and with the method's options.
    #[cfg(feature = "install")]
    pub(crate) fn with_plain_engine(&self, program: PathBuf) -> Self {
        Self {
            engine: Some(program),
            engine_args: Vec::new(),
            hash_mb: None,
            options: BTreeMap::new(),
            ..self.clone()
        }
    }

    /// Passes `event` to the listener, if there is one.
    pub(crate) fn emit(&self, event: Event) {
        if let Some(listener) = &self.listener {
            listener(event);
        }
    }

    /// Passes a note for the user to the listener.
    pub(crate) fn note(&self, text: impl Into<String>) {
        self.emit(Event::Note(text.into()));
    }

    /// Finds the engine, and returns how to start it.
    pub(crate) fn engine_config(
        &self,
        original: Option<OriginalEngine<'_>>,
    ) -> Result<EngineConfig> {
        let named_engine = self.engine.as_deref();
        let config = match original {
            Some(original) => {
                EngineConfig::find_with_fingerprint(named_engine, original.fingerprint)?
            }
            None => EngineConfig::find(named_engine)?,
        };
        let options = self.engine_options(original);
        let timeout = self.engine_timeout.unwrap_or(config.timeout());
        Ok(config.with_args(&self.engine_args).with_options(options).with_timeout(timeout))
    }

    /// Returns the options of the original engine or of the method, overridden by those set here.
    fn engine_options(&self, original: Option<OriginalEngine<'_>>) -> EngineOptions {
        let mut options = original.map(|original| original.options.clone()).unwrap_or_default();
        if let Some(hash_mb) = self.hash_mb {
            options.hash_mb = hash_mb;
        }

        // The names of UCI options are case-insensitive.
        let is_overridden =
            |name: &str| self.options.keys().any(|given| given.trim().eq_ignore_ascii_case(name));
        options.extra.retain(|name, _| !is_overridden(name));
        options.extra.extend(self.options.clone());
        options
    }

    /// Refuses a node limit under which a search of `budget` could never start. A limit of zero
    /// passes, because it asks to store the plan and search nothing.
    pub(crate) fn check_limit_allows(&self, budget: Budget) -> Result<()> {
        if let Some(limit) = self.max_nodes
            && limit.get() > 0
            && limit.get() < budget.get()
        {
            refuse!(
                LimitReached,
                [Setting::MaxNodes],
                "the next search takes {budget} nodes, so it can never start within a limit of \
                 {limit}: raise the limit"
            );
        }
        Ok(())
    }

    /// Returns the number of workers that was set, if any. Zero is refused.
    pub(crate) fn worker_count(&self) -> Result<Option<NonZeroUsize>> {
        if self.workers == Some(0) {
            refuse!(InvalidSetting, "give at least 1 worker");
        }
        Ok(self.workers.and_then(NonZeroUsize::new))
    }

    /// Starts a pool of engines. `original` is the engine of the results to continue or verify.
    pub(crate) fn start_pool(&self, original: Option<OriginalEngine<'_>>) -> Result<Pool> {
        Ok(Pool::start(self.engine_config(original)?, self.worker_count()?, &self.stop)?)
    }

    /// Starts a pool for searches of up to `budget` nodes.
    ///
    /// Searches at the method's budgets take hours, so from 128M nodes this refuses an engine that
    /// was found automatically and is not the expected one, such as another version of Stockfish on
    /// `PATH`. The expected engine is `original`, or else Stockfish 17.1.
    pub(crate) fn start_pool_for(
        &self,
        budget: Budget,
        original: Option<OriginalEngine<'_>>,
    ) -> Result<Pool> {
        let pool = self.start_pool(original)?;
        let is_named = self.engine_config(original)?.is_named();
        let expected = original.map_or(STOCKFISH_17_1_FINGERPRINT, |original| original.fingerprint);
        let is_expected = pool.identity().fingerprint == expected;

        if budget >= method::VERIFIED_NODES && !is_expected && !is_named {
            return Err(unexpected_engine_error(pool.identity(), expected));
        }
        Ok(pool)
    }

    /// Warns the user if `engine` does not search exactly as the method's engine does.
    pub(crate) fn warn_unless_method_engine(&self, engine: &EngineIdentity) {
        if !method::is_method_engine(engine) {
            self.note(format!(
                "{} does not search as the method's Stockfish 17.1, so its numbers will differ",
                engine.name
            ));
        }
    }
}

fn unexpected_engine_error(engine: &EngineIdentity, expected_fingerprint: &str) -> Error {
    let message = |expected: &str| {
        format!(
            "{} would search for a long time, and give other numbers than {expected}. To use it \
             all the same, name it as the engine",
            engine.name
        )
    };
    if expected_fingerprint == STOCKFISH_17_1_FINGERPRINT {
        let message = message("the method's Stockfish 17.1");
        refusal!(Engine, [Action::InstallEngine, Setting::Engine], "{message}")
    } else {
        let message = message("the engine of these results");
        refusal!(Engine, [Setting::Engine], "{message}")
    }
}

impl fmt::Debug for Compute {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Compute")
            .field("engine", &self.engine)
            .field("workers", &self.workers)
            .field("shard", &self.shard)
            .field("slurm", &self.slurm)
            .finish_non_exhaustive()
    }
}
