//! Which engine does the work, and on which machines.

use std::{
    collections::BTreeMap, ffi::OsString, fmt, num::NonZeroUsize, path::PathBuf, sync::Arc,
    time::Duration,
};

use mbi_records::{Budget, EngineIdentity, EngineOptions, Nodes, Shard};
use mbi_runner::Pool;
use mbi_uci::{EngineConfig, STOCKFISH_17_1_FINGERPRINT, Stop};

use crate::base::error::{Error, ErrorKind, Refusal, Result, refusal};
use crate::base::hint::{Action, Setting};
use crate::base::method;
use crate::base::progress::Event;
use crate::engine::slurm::Slurm;

type Listener = Arc<dyn Fn(Event) + Send + Sync>;

/// The engine that made the results which are to be continued or checked.
#[derive(Clone, Copy)]
pub(crate) struct OriginalEngine<'a> {
    pub(crate) fingerprint: &'a str,
    pub(crate) options: &'a EngineOptions,
}

/// The engine and the machines that do the work of one call.
///
/// A run stores only the engine's options, so a run folder can move between machines. Any option
/// that is not set here comes from the run, or for a new run from the method.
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
    /// Stockfish on this machine, with as many workers as cores and memory allow.
    pub fn new() -> Self {
        Self::default()
    }

    /// The engine's path, or a command on PATH. Without one it is what `MBI_ENGINE` names, else the
    /// installed one, else `stockfish` on PATH or in `/usr/games`. A run that another engine than
    /// the installed one began takes the one on PATH.
    #[must_use]
    pub fn engine(mut self, program: impl Into<PathBuf>) -> Self {
        self.engine = Some(program.into());
        self
    }

    /// Adds an argument for the engine's program.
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

    /// How long the engine may take to load: 90 s unless set. A search may be silent for that
    /// long plus many times what its budget takes.
    #[must_use]
    pub fn engine_timeout(mut self, engine_timeout: impl Into<Option<Duration>>) -> Self {
        self.engine_timeout = engine_timeout.into();
        self
    }

    /// The hash table of each engine, in megabytes. The method's is 256.
    #[must_use]
    pub fn hash_mb(mut self, hash_mb: impl Into<Option<u32>>) -> Self {
        self.hash_mb = hash_mb.into();
        self
    }

    /// How many engines search at once. On Slurm it counts for each task, and is 1 unless set.
    #[must_use]
    pub fn workers(mut self, workers: impl Into<Option<usize>>) -> Self {
        self.workers = workers.into();
        self
    }

    /// Does only this part of the work.
    #[must_use]
    pub fn shard(mut self, shard: impl Into<Option<Shard>>) -> Self {
        self.shard = shard.into();
        self
    }

    /// Has Slurm do the work.
    #[must_use]
    pub fn slurm(mut self, slurm: impl Into<Option<Slurm>>) -> Self {
        self.slurm = slurm.into();
        self
    }

    /// Stops after this long, giving up the searches in flight.
    #[must_use]
    pub fn max_time(mut self, max_time: impl Into<Option<Duration>>) -> Self {
        self.max_time = max_time.into();
        self
    }

    /// Starts no search that would take this call's nodes past this sum. A game's nodes are
    /// known only when it ends, so games that are under way may go past it. A limit that is
    /// below the first search's budget is refused, unless it is zero.
    #[must_use]
    pub fn max_nodes(mut self, max_nodes: impl Into<Option<Nodes>>) -> Self {
        self.max_nodes = max_nodes.into();
        self
    }

    /// Ends the work with [`Error::Interrupted`](crate::Error::Interrupted) when `stop` is requested.
    #[must_use]
    pub fn stop_on(mut self, stop: Stop) -> Self {
        self.stop = stop;
        self
    }

    /// Tells `listener` of progress and notes.
    #[must_use]
    pub fn on_event(mut self, listener: impl Fn(Event) + Send + Sync + 'static) -> Self {
        self.listener = Some(Arc::new(listener));
        self
    }

    /// Starts the engine, checks that it is fit, and says what it is and which options it got.
    ///
    /// # Errors
    ///
    /// Fails if the engine is missing, is not fit, or refuses an option.
    pub fn identify(&self) -> Result<(EngineIdentity, EngineOptions)> {
        let pool = Pool::start(self.engine_config(None)?, Some(NonZeroUsize::MIN), &self.stop)?;
        Ok((pool.identity().clone(), pool.options().clone()))
    }

    /// The program that a new run would start as its engine.
    ///
    /// # Errors
    ///
    /// Fails if no engine is found.
    pub fn engine_path(&self) -> Result<PathBuf> {
        Ok(self.engine_config(None)?.program().into())
    }

    /// The same machines and listener, with this engine and the method's options.
    #[cfg(feature = "install")]
    pub(crate) fn with_plain_engine(&self, program: PathBuf) -> Self {
        let (engine_args, hash_mb, options) = Default::default();
        Self { engine: Some(program), engine_args, hash_mb, options, ..self.clone() }
    }

    pub(crate) fn tell(&self, event: Event) {
        if let Some(listener) = &self.listener {
            listener(event);
        }
    }

    pub(crate) fn note(&self, text: impl Into<String>) {
        self.tell(Event::Note(text.into()));
    }

    pub(crate) fn engine_config(
        &self,
        earlier: Option<OriginalEngine<'_>>,
    ) -> Result<EngineConfig> {
        let mut options = earlier.map(|work| work.options.clone()).unwrap_or_default();
        options.hash_mb = self.hash_mb.unwrap_or(options.hash_mb);
        // UCI's names are the same in either case.
        let is_given =
            |name: &str| self.options.keys().any(|own| own.trim().eq_ignore_ascii_case(name));
        options.extra.retain(|name, _| !is_given(name));
        options.extra.extend(self.options.clone());
        let config = match earlier {
            Some(work) => EngineConfig::find_like(self.engine.as_deref(), work.fingerprint)?,
            None => EngineConfig::find(self.engine.as_deref())?,
        };
        let timeout = self.engine_timeout.unwrap_or(config.timeout());
        Ok(config.with_args(&self.engine_args).with_options(options).with_timeout(timeout))
    }

    /// Refuses a limit of nodes under which a search of this budget could never start. A limit of
    /// zero is taken as the wish to store the plan and search nothing.
    pub(crate) fn check_limit_allows(&self, budget: Budget) -> Result<()> {
        match self.max_nodes.filter(|limit| (1..budget.get()).contains(&limit.get())) {
            None => Ok(()),
            Some(limit) => Err(refusal!(
                LimitReached,
                [Setting::MaxNodes],
                "the next search takes {budget} nodes, so it can never start within a limit of \
                 {limit}: raise that"
            )),
        }
    }

    pub(crate) fn worker_count(&self) -> Result<Option<NonZeroUsize>> {
        let at_least_one = |n| {
            NonZeroUsize::new(n).ok_or_else(|| refusal!(InvalidSetting, "give at least 1 worker"))
        };
        self.workers.map(at_least_one).transpose()
    }

    pub(crate) fn start_pool(&self, earlier: Option<OriginalEngine<'_>>) -> Result<Pool> {
        Ok(Pool::start(self.engine_config(earlier)?, self.worker_count()?, &self.stop)?)
    }

    /// As [`Compute::start_pool`], for searches of up to `budget`. Those of the method take hours, so
    /// they do not begin on another engine than the expected one just because it lay on PATH.
    pub(crate) fn start_pool_for(
        &self,
        budget: Budget,
        earlier: Option<OriginalEngine<'_>>,
    ) -> Result<Pool> {
        let (pool, is_named) = (self.start_pool(earlier)?, self.engine_config(earlier)?.is_named());
        let expected = earlier.map_or(STOCKFISH_17_1_FINGERPRINT, |work| work.fingerprint);
        if budget >= method::VERIFIED_NODES && pool.identity().fingerprint != expected && !is_named
        {
            return Err(other_engine_refusal(pool.identity(), expected));
        }
        Ok(pool)
    }

    pub(crate) fn note_other_engine(&self, engine: &EngineIdentity) {
        if !method::is_method_engine(engine) {
            self.note(format!(
                "{} does not search as the method's Stockfish 17.1, so its numbers will differ",
                engine.name
            ));
        }
    }
}

fn other_engine_refusal(found: &EngineIdentity, expected_fingerprint: &str) -> Error {
    let (expected, install) = if expected_fingerprint == STOCKFISH_17_1_FINGERPRINT {
        ("the method's Stockfish 17.1", Some(Action::InstallEngine.into()))
    } else {
        ("the engine of these results", None)
    };
    let message = format!(
        "{} would search for a long time, and give other numbers than {expected}. To use it all \
         the same, name it as the engine",
        found.name
    );
    let hints = install.into_iter().chain([Setting::Engine.into()]).collect();
    Refusal { kind: ErrorKind::Engine, message, hints }.into()
}

impl fmt::Debug for Compute {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Compute");
        fields.field("engine", &self.engine).field("workers", &self.workers);
        fields.field("shard", &self.shard).field("slurm", &self.slurm).finish_non_exhaustive()
    }
}
