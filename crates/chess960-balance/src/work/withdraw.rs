//! Removing the unfinished work at one budget from an index's plan.

use std::{collections::BTreeSet, path::Path};

use mbi_dataset::WorkLock;
use mbi_records::{Budget, Shard};

use crate::base::error::{Error, Result, refuse};
use crate::engine::task::Task;
use crate::plan::index::{FIRST_BUDGET_TASK, StoredIndex};
use crate::plan::kind::Plan;
use crate::plan::manifest::Manifest;
use crate::plan::moves::{AnalysisKind, MovesSetting};
use crate::plan::stages;
use crate::run::Run;
use crate::work::session::shard_lock_name;

/// Removes the unfinished work at the budget `nodes` from the plan of the index in `folder`, and
/// returns the run. That work may be a ranking, or a search for first moves or replies.
///
/// The finished searches stay in the folder, and count again if the budget is ever added again.
///
/// # Errors
///
/// Fails if the folder holds no index, if nothing is unfinished at this budget, if the validation's
/// sample was taken at this budget, or if that work is running.
pub fn withdraw(folder: impl AsRef<Path>, nodes: Budget) -> Result<Run> {
    let folder = folder.as_ref();
    let run = Run::open(folder)?;
    let plan: &StoredIndex = run.plan()?;
    let withdrawal = Withdrawal::of_unfinished_work(&run, plan, nodes);
    if withdrawal.is_empty() {
        refuse!(
            MissingData,
            "{} has no work at {nodes} nodes to withdraw. A budget must be unfinished, and no \
             validation may rest on it",
            folder.display()
        );
    }

    // Holding every lock of the withdrawn tasks proves that none of them is running.
    Manifest::migrate(folder)?;
    let mut locks = Vec::new();
    for task_name in withdrawal.task_names(plan) {
        locks.push(WorkLock::acquire(folder, &shard_lock_name(&task_name), Shard::WHOLE)?);
        locks.push(WorkLock::acquire(folder, &task_name, Shard::WHOLE)?);
    }

    Manifest::update(folder, |stored| {
        let mut manifest = stored.ok_or_else(|| Error::NoRun(folder.into()))?;
        if let Plan::Index(plan) = &mut manifest.run.plan {
            withdrawal.apply_to(plan);
        }
        Ok::<_, Error>(manifest)
    })?;
    Run::open(folder)
}

/// The parts of an index's plan that are to be removed.
struct Withdrawal {
    /// The budget of the ranking to remove, if any.
    ranking: Option<Budget>,
    analyses: Vec<(AnalysisKind, MovesSetting)>,
    removes_stages: bool,
}

impl Withdrawal {
    /// Finds the work of `plan` that is unfinished at the budget `nodes`.
    fn of_unfinished_work(run: &Run, plan: &StoredIndex, nodes: Budget) -> Self {
        let journal = &run.journal;

        let validation = run.manifest.run.validation.as_ref();
        let is_sampled = validation.is_some_and(|validation| validation.nodes == Some(nodes));
        let removes_ranking =
            plan.budgets().contains(&nodes) && !is_sampled && plan.jobs(nodes).left(journal) > 0;

        let analyses: Vec<(AnalysisKind, MovesSetting)> = plan
            .analyses()
            .filter(|&(kind, setting)| {
                setting.nodes == nodes && plan.analyses_left(kind, setting, journal) > 0
            })
            .collect();

        // Remove all the stages of replies if they are unfinished and have this budget, or if the
        // replies of their first stage are being removed.
        let removes_stages = plan.stages.as_ref().is_some_and(|stages| {
            let is_unfinished = stages.nodes.contains(&nodes) && stages.left(journal) > 0;
            is_unfinished || analyses.contains(&(AnalysisKind::Replies, stages.first_stage()))
        });

        Self { ranking: removes_ranking.then_some(nodes), analyses, removes_stages }
    }

    fn is_empty(&self) -> bool {
        self.ranking.is_none() && self.analyses.is_empty() && !self.removes_stages
    }

    /// Returns the names of the tasks that could be doing the withdrawn work.
    fn task_names(&self, plan: &StoredIndex) -> BTreeSet<String> {
        let mut names = BTreeSet::new();
        if let Some(nodes) = self.ranking {
            // `IndexPlan::run` works through every budget under the lock of the first.
            names.insert(FIRST_BUDGET_TASK.into());
            names.insert(plan.task_name(nodes));
        }
        names.extend(self.analyses.iter().map(|(kind, setting)| setting.task_name(*kind)));
        if self.removes_stages {
            names.insert(stages::TASK.into());
        }
        names
    }

    fn apply_to(&self, plan: &mut StoredIndex) {
        plan.set_budgets(plan.budgets().into_iter().filter(|nodes| Some(*nodes) != self.ranking));
        for (kind, setting) in &self.analyses {
            plan.settings_mut(*kind).remove(setting);
        }
        if self.removes_stages {
            plan.stages = None;
        }
    }
}
