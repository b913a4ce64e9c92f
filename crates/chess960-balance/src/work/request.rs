//! A request for work in a run folder, and all the checks that come before that work.
//!
//! The checks are ordered so that a refused request leaves the folder as it was, and so that the
//! engine, which may be slow to load, starts only after the settings and the plan have passed.

use std::path::Path;

use mbi_dataset::WorkLock;
use mbi_records::Budget;
use mbi_runner::Pool;

use crate::base::differences::Differences;
use crate::base::error::{Error, Result, refuse};
use crate::base::hint::Setting;
use crate::engine::compute::Compute;
use crate::engine::driver::{Completion, Limits};
use crate::plan::kind::StoredPlan;
use crate::plan::manifest::{Manifest, StoredRun};
use crate::plan::scheme::Schemes;
use crate::run::outcome::Outcome;
use crate::work::cluster::has_submitted_nothing;
use crate::work::folder::OpenFolder;
use crate::work::new_folder::NewFolder;
use crate::work::session::Session;

/// Merges the request into the stored plan, and records conflicts.
///
/// A planner is called several times: for the early checks, and again while the manifest is locked,
/// because another process may have changed the plan in between.
type Planner<'a> = Box<dyn Fn(Option<&StoredRun>, &mut Differences) -> Result<StoredRun> + 'a>;

/// Refuses an engine that cannot do the requested work.
type EngineCheck<'a> = Box<dyn Fn(&mut Pool) -> Result<()> + 'a>;

/// What one call asks of a run folder. Build it with the `with_` methods, and then [`perform`] it.
///
/// [`perform`]: Request::perform
pub(crate) struct Request<'a> {
    folder: &'a Path,
    compute: &'a Compute,
    planner: Planner<'a>,
    /// The name of the lock that keeps a second call from running or submitting the same work. A
    /// task on Slurm takes no such lock, because the process that submitted it holds the lock.
    lock_name: Option<&'a str>,
    engine_check: EngineCheck<'a>,
}

impl<'a> Request<'a> {
    /// Returns a request to work on the existing run in `folder`, without changing its plan.
    pub(crate) fn new(folder: &'a Path, compute: &'a Compute) -> Self {
        let planner: Planner<'a> =
            Box::new(|stored, _| stored.cloned().ok_or_else(|| Error::NoRun(folder.into())));
        Self { folder, compute, planner, lock_name: None, engine_check: Box::new(|_| Ok(())) }
    }

    /// Holds the folder's lock of this name for as long as the work goes on.
    pub(crate) fn with_lock(self, name: &'a str) -> Self {
        Self { lock_name: Some(name), ..self }
    }

    /// Runs `check` on the started engines, before anything is stored.
    pub(crate) fn with_engine_check(self, check: impl Fn(&mut Pool) -> Result<()> + 'a) -> Self {
        Self { engine_check: Box::new(check), ..self }
    }

    /// Starts a run of the kind `P`, or revises the stored one. `revise` receives the stored plan,
    /// if any, and returns the plan to store. It may be called several times.
    pub(crate) fn with_plan<P: StoredPlan>(
        self,
        revise: impl Fn(Option<&P>, &mut Differences) -> Result<P> + 'a,
    ) -> Self {
        let planner: Planner<'a> = Box::new(move |stored, differences| {
            StoredRun::with_revised_plan(stored, differences, &revise)
        });
        Self { planner, ..self }
    }

    /// Plans work in addition to the run's own searches, such as a validation. `amend` may be
    /// called several times.
    pub(crate) fn with_amendment(
        self,
        amend: impl Fn(&mut StoredRun, &mut Differences) + 'a,
    ) -> Self {
        let base_planner = self.planner;
        let planner: Planner<'a> = Box::new(move |stored, differences| {
            let mut run = base_planner(stored, differences)?;
            amend(&mut run, differences);
            Ok(run)
        });
        Self { planner, ..self }
    }

    /// Returns the plan that this request would store now. `P` is the kind given to
    /// [`Request::with_plan`].
    pub(crate) fn preview_plan<P: StoredPlan + Clone>(&self) -> Result<P> {
        let run = self.run_to_store(Manifest::read(self.folder)?.as_ref())?;
        Ok(P::from_plan(&run.plan).expect("a folder of another kind is refused").clone())
    }

    /// Refuses to begin a new run whose first search, of `budget` nodes, exceeds the call's node
    /// limit.
    pub(crate) fn check_first_budget(&self, budget: Budget) -> Result<()> {
        let is_new_run = Manifest::read(self.folder)?.is_none();
        if is_new_run {
            self.compute.check_limit_allows(budget)?;
        }
        Ok(())
    }

    /// Checks the request, stores its plan, calls `work` with the open folder, and returns the run.
    ///
    /// A dry run on Slurm does none of that, and returns the script for the task `first_task`.
    pub(crate) fn perform(
        &self,
        first_task: &str,
        work: impl FnOnce(&mut Session<'a>) -> Result<Completion>,
    ) -> Result<Outcome> {
        check_slurm_settings(self.compute)?;
        let stored = Manifest::read(self.folder)?;
        let deepest_budget = self.run_to_store(stored.as_ref())?.plan.deepest_budget();
        if let Some(slurm) = &self.compute.slurm
            && slurm.is_dry_run
        {
            let array = slurm.job_array(first_task, self.folder, stored.as_ref(), self.compute)?;
            return Ok(Outcome::DryRun(array.script()?));
        }

        let limits = Limits::starting_now(self.compute);
        let pool = self.start_checked_pool(stored.as_ref(), deepest_budget)?;

        // From here on, the folder changes.
        let new_folder = stored.is_none().then(|| NewFolder::before_creating(self.folder));
        Manifest::migrate(self.folder)?;
        let lock = self.lock_name.map(|name| self.take_lock(name)).transpose()?;
        let manifest =
            Manifest::update(self.folder, |stored| self.manifest_to_store(stored, &pool))?;
        self.compute.warn_unless_method_engine(pool.identity());

        let folder = OpenFolder::new(self.folder, manifest)?;
        let mut session = Session::new(folder, self.compute, pool, limits);
        match work(&mut session) {
            Ok(completion) => session.finish(completion),
            Err(error) => {
                if matches!(&error, Error::Slurm(cause) if has_submitted_nothing(cause))
                    && let Some(new_folder) = new_folder
                {
                    // Close the folder's files before removing them.
                    drop(session);
                    drop(lock);
                    new_folder.remove_if_it_has_no_results();
                }
                Err(error)
            }
        }
    }

    /// Takes the folder's lock of this name, for the call's shard.
    pub(crate) fn take_lock(&self, name: &str) -> Result<WorkLock> {
        Ok(WorkLock::acquire(self.folder, name, self.compute.shard.unwrap_or_default())?)
    }

    /// Starts the engines, and checks that they match the `stored` run and can do the work.
    fn start_checked_pool(
        &self,
        stored: Option<&Manifest>,
        deepest_budget: Budget,
    ) -> Result<Pool> {
        let mut pool = match stored {
            Some(stored) => self.compute.start_pool(Some(stored.into()))?,
            None => self.compute.start_pool_for(deepest_budget, None)?,
        };
        self.manifest_to_store(stored.cloned(), &pool)?;
        (self.engine_check)(&mut pool)?;
        Ok(pool)
    }

    /// Merges this request into the `stored` run. Any conflict is an error.
    fn run_to_store(&self, stored: Option<&Manifest>) -> Result<StoredRun> {
        let mut differences = Differences::default();
        let run = (self.planner)(stored.map(|manifest| &manifest.run), &mut differences)?;
        run.schemes.compare(Schemes::CURRENT, &mut differences);
        differences.into_result(self.folder)?;
        Ok(run)
    }

    /// Merges this request and the pool's engine into the `stored` manifest. Any conflict is an
    /// error.
    fn manifest_to_store(&self, stored: Option<Manifest>, pool: &Pool) -> Result<Manifest> {
        let run = self.run_to_store(stored.as_ref())?;
        let engine = pool.identity();
        let Some(mut manifest) = stored else {
            return Ok(Manifest::new(engine.clone(), pool.options().clone(), run));
        };

        let mut differences = Differences::default();
        differences.check_engine((manifest.engine(), &manifest.options), (engine, pool.options()));
        differences.into_result(self.folder)?;

        manifest.add_engine(engine.clone());
        manifest.run = run;
        Ok(manifest)
    }
}

/// Refuses the settings that cannot be combined with Slurm.
fn check_slurm_settings(compute: &Compute) -> Result<()> {
    let has_limit = compute.max_time.is_some() || compute.max_nodes.is_some();
    if compute.slurm.is_some() && (compute.shard.is_some() || has_limit) {
        refuse!(
            InvalidSetting,
            [
                Setting::Shard.omitted(),
                Setting::MaxTime.omitted(),
                Setting::MaxNodes.omitted(),
                Setting::SbatchArg.to("--time=TIME")
            ],
            "Slurm's tasks are shards already, and they take their limit from sbatch"
        );
    }
    Ok(())
}

/// Does one shard of work that the run in `folder` has already planned. Each task on Slurm calls
/// this.
///
/// `name` is the argument that [`Slurm`](crate::engines::Slurm) passes to its program after `task`.
/// The shard is that of `compute`.
///
/// # Errors
///
/// Fails if the folder holds no run of this engine, or if the run has not planned that work.
///
/// It also fails if the engine is missing, is unsuitable or keeps failing, if the folder cannot be
/// written or is busy with the same work, or if a stop is requested. Finished work stays stored.
pub fn run_task(folder: impl AsRef<Path>, name: &str, compute: &Compute) -> Result<Outcome> {
    Request::new(folder.as_ref(), compute).perform(name, |session| session.run_task(name))
}
