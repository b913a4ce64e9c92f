//! Starting, resuming and deepening an index.

use std::path::Path;

use mbi_positions::Sp;
use mbi_records::Budget;

use crate::base::differences::Differences;
use crate::base::error::{Error, Result, refusal};
use crate::base::hint::Setting;
use crate::base::method;
use crate::engine::compute::Compute;
use crate::engine::driver::Ended;
use crate::engine::task::Task;
use crate::plan::index::StoredIndex;
use crate::run::Run;
use crate::run::outcome::Outcome;
use crate::work::request::Request;
use crate::work::session::Session;

const ROLE: &str = "index";

/// An index run to start or resume. What is left unset is the folder's, or else the method's.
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
    /// All 960 at 400M nodes, or what the folder has planned.
    pub fn new() -> Self {
        Self::default()
    }

    /// The budget of each search. A folder gets a further one only by [`IndexPlan::deepen`].
    #[must_use]
    pub fn nodes(mut self, nodes: impl Into<Option<Budget>>) -> Self {
        self.nodes = nodes.into();
        self
    }

    /// The starts to search. They join those that the folder has planned.
    #[must_use]
    pub fn positions(mut self, positions: impl Into<Option<Vec<Sp>>>) -> Self {
        self.positions = positions.into();
        self
    }

    /// Searches whatever the folder lacks, storing each result as it comes. Without `nodes` it does
    /// so at each of the folder's budgets, the smallest first.
    ///
    /// # Errors
    ///
    /// Fails for an empty list of starts, or if the folder holds a run with another kind, engine or
    /// budget. It also fails if the engine is missing, is not fit or keeps failing, if the folder
    /// cannot be written or is busy with the same work, or if a stop is requested. Finished
    /// searches stay stored.
    pub fn run(&self, folder: impl AsRef<Path>, compute: &Compute) -> Result<Outcome> {
        let request = Request::new(folder.as_ref(), compute).with_lock(ROLE);
        let request = request.planning(|own, differences| self.revise(own, differences));
        let plan: StoredIndex = request.plan()?;
        let budgets = self.nodes.map_or_else(|| plan.budgets(), |nodes| vec![nodes]);
        request.perform(&plan.task_name(budgets[0]), |session| {
            for nodes in &budgets {
                if search_at(*nodes, session)? != Ended::Finished {
                    return Ok(Ended::LimitReached);
                }
            }
            Ok(Ended::Finished)
        })
    }

    /// Adds the budget `nodes` to the folder's index, and searches each of its starts at that. Without
    /// `nodes`, it resumes the deepest that was added. Readers move to a budget once it is complete.
    ///
    /// ```
    /// use chess960_balance::{Budget, Compute, IndexPlan, Run, parse_sp_list};
    ///
    /// # let scratch = tempfile::tempdir()?;
    /// # let folder = scratch.path();
    /// let (quick, deep) = (Budget::new(1_000)?, Budget::new(4_000)?);
    /// IndexPlan::new().nodes(quick).positions(parse_sp_list("0-3")?).run(folder, &Compute::new())?;
    /// IndexPlan::new().nodes(deep).deepen(folder, &Compute::new())?;
    /// assert_eq!(Run::open(folder)?.index()?.nodes(), Some(deep));
    /// assert_eq!(Run::open(folder)?.at(quick)?.index()?.nodes(), Some(quick));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if the folder holds no index of this engine, or if the budget is not above its first.
    /// It also fails if the engine is missing, is not fit or keeps failing, if the folder cannot be
    /// written or is busy with the same work, or if a stop is requested. Finished searches stay
    /// stored.
    pub fn deepen(&self, folder: impl AsRef<Path>, compute: &Compute) -> Result<Outcome> {
        let folder = folder.as_ref();
        let stored = Run::open(folder)?.plan::<StoredIndex>()?.clone();
        let Some(first) = stored.nodes else { return self.run(folder, compute) };
        let nodes = self.nodes.or(stored.deeper.last().copied()).filter(|nodes| *nodes > first);
        let nodes = nodes.ok_or_else(|| {
            refusal!(
                InvalidSetting,
                [Setting::Nodes],
                "give a deeper budget than this index's {first} nodes"
            )
        })?;
        let task = stored.task_name(nodes);
        let add_budget = |own: Option<&StoredIndex>, _: &mut Differences| {
            let mut plan = own.cloned().ok_or_else(|| Error::NoRun(folder.into()))?;
            plan.deeper.insert(nodes);
            plan.positions.extend(self.positions.iter().flatten());
            Ok(plan)
        };
        let request = Request::new(folder, compute).with_lock(&task).planning(add_budget);
        request.perform(&task, |session| search_at(nodes, session))
    }

    /// The plan to store: the folder's, or else the method's, with what is set here on top.
    fn revise(
        &self,
        stored: Option<&StoredIndex>,
        differences: &mut Differences,
    ) -> Result<StoredIndex> {
        let mut plan = StoredIndex::joined_by(stored, self.positions.as_deref())?;
        let nodes = self.nodes.or(plan.nodes).or(Some(method::INDEX_NODES));
        plan.join(&StoredIndex { nodes, ..StoredIndex::default() }, differences);
        Ok(plan)
    }
}

fn search_at(nodes: Budget, session: &mut Session<'_>) -> Result<Ended> {
    let plan: StoredIndex = session.plan();
    // A finished first budget is passed over in silence, on the way to a deeper one.
    if !plan.deeper.is_empty() && plan.jobs(nodes).left(&session.folder.journal) == 0 {
        return Ok(Ended::Finished);
    }
    session.work(&plan.task_name(nodes))
}
