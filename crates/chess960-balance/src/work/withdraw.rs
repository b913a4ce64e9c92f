//! Taking a budget out of an index's plan.

use std::{collections::BTreeSet, path::Path};

use mbi_dataset::WorkLock;
use mbi_records::{Budget, Shard};

use crate::base::error::{Error, Result, refuse};
use crate::engine::task::Task;
use crate::plan::index::StoredIndex;
use crate::plan::kind::Plan;
use crate::plan::manifest::Manifest;
use crate::plan::moves::Turn;
use crate::plan::stages;
use crate::run::Run;

/// Takes the unfinished work at this budget out of an index's plan, be it a ranking or a search for
/// moves. Its results stay in the folder, and count again if the budget is ever added again.
///
/// # Errors
///
/// Fails if the folder holds no index, if nothing is unfinished at this budget, if the validation
/// rests on it, or if that work is going on.
pub fn withdraw(folder: impl AsRef<Path>, nodes: Budget) -> Result<Run> {
    let folder = folder.as_ref();
    let run = Run::open(folder)?;
    let plan: &StoredIndex = run.plan()?;
    let is_sampled =
        run.manifest.run.validation.as_ref().is_some_and(|own| own.nodes == Some(nodes));
    let of_ranking =
        plan.budgets().contains(&nodes) && !is_sampled && plan.jobs(nodes).left(&run.journal) > 0;
    let of_moves = Vec::from_iter(plan.analyses().filter(|&(turn, setting)| {
        setting.nodes == nodes && plan.unanalysed(turn, setting, &run.journal) > 0
    }));
    let of_stages = plan.stages.as_ref().is_some_and(|stages| {
        stages.nodes.contains(&nodes) && stages.left(&run.journal) > 0
            || of_moves.contains(&(Turn::Replies, stages.first()))
    });
    if !of_ranking && of_moves.is_empty() && !of_stages {
        refuse!(
            MissingData,
            "{} has no work at {nodes} nodes to withdraw. A budget must be unfinished, and no \
             validation may rest on it",
            folder.display()
        );
    }

    Manifest::migrate(folder)?;
    let ranking_tasks =
        of_ranking.then(|| ["index".into(), plan.task_name(nodes)]).into_iter().flatten();
    let mut tasks = BTreeSet::from_iter(ranking_tasks);
    tasks.extend(of_moves.iter().map(|(turn, setting)| setting.task_name(*turn)));
    tasks.extend(of_stages.then(|| stages::TASK.into()));
    let names = tasks.into_iter().flat_map(|task| [format!("{task}.work"), task]);
    let _locks = names
        .map(|name| WorkLock::take(folder, &name, Shard::WHOLE))
        .collect::<Result<Vec<_>, _>>()?;
    Manifest::update(folder, |stored| {
        let mut manifest = stored.ok_or_else(|| Error::NoRun(folder.into()))?;
        if let Plan::Index(plan) = &mut manifest.run.plan {
            for (turn, setting) in &of_moves {
                plan.settings_mut(*turn).remove(setting);
            }
            plan.stages.take_if(|_| of_stages);
            plan.deeper =
                plan.budgets().into_iter().filter(|own| !of_ranking || *own != nodes).collect();
            plan.nodes = plan.deeper.pop_first();
        }
        Ok::<_, Error>(manifest)
    })?;
    Run::open(folder)
}
