//! What a call wants of a run folder, and the checks before any work.

use std::path::Path;

use mbi_dataset::WorkLock;
use mbi_records::Budget;
use mbi_runner::Pool;

use crate::base::differences::Differences;
use crate::base::error::{Error, Result, refuse};
use crate::base::hint::Setting;
use crate::engine::compute::Compute;
use crate::engine::driver::{Ended, Limits};
use crate::plan::kind::StoredPlan;
use crate::plan::manifest::{Manifest, StoredRun};
use crate::plan::scheme::Schemes;
use crate::run::outcome::Outcome;
use crate::work::cluster::has_submitted_nothing;
use crate::work::folder::OpenFolder;
use crate::work::new_folder::NewFolder;
use crate::work::session::Session;

/// Works out what to store from what is stored, noting what may not differ.
type Planner<'a> = Box<dyn Fn(Option<&StoredRun>, &mut Differences) -> Result<StoredRun> + 'a>;

type EngineCheck<'a> = Box<dyn Fn(&mut Pool) -> Result<()> + 'a>;

pub(crate) struct Request<'a> {
    folder: &'a Path,
    compute: &'a Compute,
    planner: Planner<'a>,
    /// The name of the lock that keeps a second call from leading the same work. A task on Slurm
    /// takes no such lock, because its submitter holds it.
    role: Option<&'a str>,
    engine_check: EngineCheck<'a>,
}

impl<'a> Request<'a> {
    /// A request to work on the run in `folder` as it is planned.
    pub(crate) fn new(folder: &'a Path, compute: &'a Compute) -> Self {
        let planner: Planner<'a> =
            Box::new(|stored, _| stored.cloned().ok_or_else(|| Error::NoRun(folder.into())));
        Self { folder, compute, planner, role: None, engine_check: Box::new(|_| Ok(())) }
    }

    pub(crate) fn with_lock(self, role: &'a str) -> Self {
        Self { role: Some(role), ..self }
    }

    /// Has `check` refuse an engine that cannot do the work, before anything is stored.
    pub(crate) fn needing(self, check: impl Fn(&mut Pool) -> Result<()> + 'a) -> Self {
        Self { engine_check: Box::new(check), ..self }
    }

    /// Refuses to begin a run whose first search is above the call's limit of nodes.
    pub(crate) fn check_first_budget(&self, budget: Budget) -> Result<()> {
        match Manifest::read(self.folder)? {
            None => self.compute.check_limit_allows(budget),
            Some(_) => Ok(()),
        }
    }

    /// Starts a run of one kind, or revises its plan. `revise` may be called several times.
    pub(crate) fn planning<W: StoredPlan>(
        self,
        revise: impl Fn(Option<&W>, &mut Differences) -> Result<W> + 'a,
    ) -> Self {
        let planner: Planner<'a> =
            Box::new(move |stored, differences| StoredRun::replanned(stored, differences, &revise));
        Self { planner, ..self }
    }

    /// Plans work beside the run's own searches. `amend` may be called several times.
    pub(crate) fn amending(self, amend: impl Fn(&mut StoredRun, &mut Differences) + 'a) -> Self {
        let base = self.planner;
        let planner: Planner<'a> = Box::new(move |stored, differences| {
            let mut run = base(stored, differences)?;
            amend(&mut run, differences);
            Ok(run)
        });
        Self { planner, ..self }
    }

    /// The plan that a request made by [`Request::planning`] would store now.
    pub(crate) fn plan<W: StoredPlan + Clone>(&self) -> Result<W> {
        let run = self.planned(Manifest::read(self.folder)?.as_ref())?;
        Ok(W::within(&run.plan).expect("a folder of another kind is refused").clone())
    }

    /// Has `work` done in the folder, and hands over the run. A dry run only gives the script of
    /// `first_task`.
    pub(crate) fn perform(
        &self,
        first_task: &str,
        work: impl FnOnce(&mut Session<'a>) -> Result<Ended>,
    ) -> Result<Outcome> {
        // What can be refused without an engine comes first, as starting one may take a while.
        let Compute { slurm, shard, max_time, max_nodes, .. } = self.compute;
        if slurm.is_some() && (shard.is_some() || max_time.is_some() || max_nodes.is_some()) {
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
        let stored = Manifest::read(self.folder)?;
        let budget = self.planned(stored.as_ref())?.plan.deepest_budget();
        if let Some(slurm) = slurm.as_ref().filter(|slurm| slurm.is_dry_run) {
            let array = slurm.array(first_task, self.folder, stored.as_ref(), self.compute)?;
            return Ok(Outcome::DryRun(array.script()?));
        }

        let limits = Limits::of(self.compute);
        let mut pool = match &stored {
            Some(stored) => self.compute.start_pool(Some(stored.into()))?,
            None => self.compute.start_pool_for(budget, None)?,
        };
        self.manifest_for(stored.clone(), &pool)?;
        (self.engine_check)(&mut pool)?;
        let unmade = stored.is_none().then(|| NewFolder::before_making(self.folder));
        Manifest::migrate(self.folder)?;
        let lock = self.role.map(|role| self.lock(role)).transpose()?;
        let manifest = Manifest::update(self.folder, |stored| self.manifest_for(stored, &pool))?;
        self.compute.note_other_engine(pool.identity());

        let folder = OpenFolder::new(self.folder, manifest)?;
        let mut session = Session::new(folder, self.compute, pool, limits);
        let ended = match (work(&mut session), unmade) {
            (Err(Error::Slurm(refusal)), Some(folder)) if has_submitted_nothing(&refusal) => {
                drop((session, lock));
                folder.remove_if_it_has_no_results();
                return Err(refusal.into());
            }
            (ended, _) => ended?,
        };
        if let Some(budget) = session.limits.first_refused {
            self.compute.check_limit_allows(budget)?;
        }
        let run = session.folder.into_run()?;
        Ok(match ended {
            Ended::Finished => Outcome::Finished(run),
            Ended::LimitReached => Outcome::LimitReached(run),
        })
    }

    pub(crate) fn lock(&self, role: &str) -> Result<WorkLock> {
        Ok(WorkLock::take(self.folder, role, self.compute.shard.unwrap_or_default())?)
    }

    fn planned(&self, stored: Option<&Manifest>) -> Result<StoredRun> {
        let mut differences = Differences::default();
        let run = (self.planner)(stored.map(|manifest| &manifest.run), &mut differences)?;
        run.schemes.compare(Schemes::CURRENT, &mut differences);
        differences.refuse_any(self.folder)?;
        Ok(run)
    }

    /// The manifest to store, if the pool's engine belongs in the folder.
    fn manifest_for(&self, stored: Option<Manifest>, pool: &Pool) -> Result<Manifest> {
        let run = self.planned(stored.as_ref())?;
        let (engine, options) = (pool.identity(), pool.options());
        let Some(mut manifest) = stored else {
            return Ok(Manifest::new(engine.clone(), options.clone(), run));
        };
        let mut differences = Differences::default();
        differences.check_engine((manifest.engine(), &manifest.options), (engine, options));
        differences.refuse_any(self.folder)?;
        manifest.add_engine(engine.clone());
        manifest.run = run;
        Ok(manifest)
    }
}

/// Does one shard of work that a run has already planned, as each task on Slurm does.
///
/// `name` is what [`Slurm`](crate::engines::Slurm) gave its program after `task`.
///
/// # Errors
///
/// Fails if the folder holds no run of this engine, or has not planned that work. It also fails if
/// the engine is missing, is not fit or keeps failing, if the folder cannot be written or is busy
/// with the same work, or if a stop is requested. Finished searches stay stored.
pub fn run_task(folder: impl AsRef<Path>, name: &str, compute: &Compute) -> Result<Outcome> {
    Request::new(folder.as_ref(), compute).perform(name, |session| session.work(name))
}
