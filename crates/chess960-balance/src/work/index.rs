//! Starting, resuming and deepening an index.

use std::path::Path;

use mbi_positions::Sp;
use mbi_records::Budget;

use crate::base::differences::Differences;
use crate::base::error::{Error, Result, refuse};
use crate::base::hint::Setting;
use crate::base::method;
use crate::engine::compute::Compute;
use crate::engine::driver::Completion;
use crate::engine::task::Task;
use crate::plan::index::{FIRST_BUDGET_TASK, StoredIndex};
use crate::run::Run;
use crate::run::outcome::Outcome;
use crate::work::request::Request;
use crate::work::session::Session;

/// The settings of an index run, which searches Chess960 starts into a folder so that they can be
/// ranked.
///
/// Each setter takes a value or an `Option`. A setting that is `None` or was never set comes from
/// the folder's plan, or else from the published method.
///
/// ```
/// use chess960_balance::{Budget, Compute, IndexPlan, Run, parse_sp_list};
///
/// # let scratch = tempfile::tempdir()?;
/// # let folder = scratch.path();
/// let plan = IndexPlan::new().nodes(Budget::new(2_000)?).positions(parse_sp_list("0-3")?);
/// plan.run(folder, &Compute::new())?;
/// assert_eq!(Run::open(folder)?.index()?.rows().len(), 4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, Default)]
pub struct IndexPlan {
    nodes: Option<Budget>,
    positions: Option<Vec<Sp>>,
}

impl IndexPlan {
    /// Returns a plan with nothing set. It resumes a folder's index, or searches all 960 starts at
    /// 400M nodes.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the budget of each search. To add a further budget to a folder, use
    /// [`IndexPlan::deepen`].
    #[must_use]
    pub fn nodes(mut self, nodes: impl Into<Option<Budget>>) -> Self {
        self.nodes = nodes.into();
        self
    }

    /// Sets the starts to search. They are added to those that the folder has planned.
    #[must_use]
    pub fn positions(mut self, positions: impl Into<Option<Vec<Sp>>>) -> Self {
        self.positions = positions.into();
        self
    }

    /// Does the searches that `folder` lacks, and stores each result as it comes. If no budget is
    /// set, this works through all the folder's budgets, the smallest first.
    ///
    /// # Errors
    ///
    /// Fails if the list of starts is empty, or if the folder holds a run of another kind, engine
    /// or budget.
    ///
    /// It also fails if the engine is missing, is unsuitable or keeps failing, if the folder cannot
    /// be written or is busy with the same work, or if a stop is requested. Finished work stays
    /// stored.
    pub fn run(&self, folder: impl AsRef<Path>, compute: &Compute) -> Result<Outcome> {
        let request = Request::new(folder.as_ref(), compute)
            .with_lock(FIRST_BUDGET_TASK)
            .with_plan(|stored, differences| self.revise(stored, differences));
        let plan: StoredIndex = request.preview_plan()?;
        let budgets = match self.nodes {
            Some(nodes) => vec![nodes],
            None => plan.budgets(),
        };

        request.perform(&plan.task_name(budgets[0]), |session| {
            for &nodes in &budgets {
                if search_at(nodes, session)? != Completion::Finished {
                    return Ok(Completion::LimitReached);
                }
            }
            Ok(Completion::Finished)
        })
    }

    /// Adds this plan's budget to the index in `folder`, and searches each of the folder's starts
    /// at that budget. If no budget is set, this resumes the deepest budget that was added.
    ///
    /// A [`Run`] shows the new budget by default once all its searches are done.
    ///
    /// ```
    /// use chess960_balance::{Budget, Compute, IndexPlan, Run, parse_sp_list};
    ///
    /// # let scratch = tempfile::tempdir()?;
    /// # let folder = scratch.path();
    /// let quick = Budget::new(1_000)?;
    /// let deep = Budget::new(4_000)?;
    /// let starts = parse_sp_list("0-3")?;
    /// IndexPlan::new().nodes(quick).positions(starts).run(folder, &Compute::new())?;
    /// IndexPlan::new().nodes(deep).deepen(folder, &Compute::new())?;
    /// assert_eq!(Run::open(folder)?.index()?.nodes(), Some(deep));
    /// assert_eq!(Run::open(folder)?.at(quick)?.index()?.nodes(), Some(quick));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if the folder holds no index of this engine, or if the budget is not above the
    /// folder's smallest.
    ///
    /// It also fails if the engine is missing, is unsuitable or keeps failing, if the folder cannot
    /// be written or is busy with the same work, or if a stop is requested. Finished work stays
    /// stored.
    pub fn deepen(&self, folder: impl AsRef<Path>, compute: &Compute) -> Result<Outcome> {
        let folder = folder.as_ref();
        let stored = Run::open(folder)?.plan::<StoredIndex>()?.clone();
        let Some(first_budget) = stored.nodes else { return self.run(folder, compute) };
        let requested = self.nodes.or(stored.deeper.last().copied());
        let Some(nodes) = requested.filter(|nodes| *nodes > first_budget) else {
            refuse!(
                InvalidSetting,
                [Setting::Nodes],
                "give a deeper budget than this index's {first_budget} nodes"
            );
        };

        let add_budget = |stored: Option<&StoredIndex>, _: &mut Differences| {
            let mut plan = stored.cloned().ok_or_else(|| Error::NoRun(folder.into()))?;
            plan.deeper.insert(nodes);
            if let Some(positions) = &self.positions {
                plan.positions.extend(positions);
            }
            Ok(plan)
        };
        let task_name = stored.task_name(nodes);
        Request::new(folder, compute)
            .with_lock(&task_name)
            .with_plan(add_budget)
            .perform(&task_name, |session| search_at(nodes, session))
    }

    /// Returns the plan to store, which is the `stored` or the default plan with these settings
    /// applied. Conflicts with the stored plan are recorded in `differences`.
    fn revise(
        &self,
        stored: Option<&StoredIndex>,
        differences: &mut Differences,
    ) -> Result<StoredIndex> {
        let mut plan = StoredIndex::with_starts(stored, self.positions.as_deref())?;
        let nodes = self.nodes.or(plan.nodes).unwrap_or(method::INDEX_NODES);
        // This gives the plan its first budget, or records a conflict if the plan has only other
        // budgets.
        plan.merge(&StoredIndex { nodes: Some(nodes), ..StoredIndex::default() }, differences);
        Ok(plan)
    }
}

/// Does the searches of the session's index that are missing at the budget `nodes`.
fn search_at(nodes: Budget, session: &mut Session<'_>) -> Result<Completion> {
    let plan: StoredIndex = session.plan();
    // Where there are several budgets, a finished one is skipped without showing its progress.
    if !plan.deeper.is_empty() && plan.jobs(nodes).left(&session.folder.journal) == 0 {
        return Ok(Completion::Finished);
    }
    session.run_task(&plan.task_name(nodes))
}
