//! Starting and resuming a search for replies in stages. [`crate::plan::stages`] has the rule.

use std::{collections::BTreeMap, path::Path};

use mbi_positions::Sp;

use super::{MovesPlan, run_analyses};
use crate::base::differences::Differences;
use crate::base::error::{Error, Result, refuse};
use crate::base::first_move::FirstMovesSearch;
use crate::base::hint::Setting;
use crate::base::moves::Lines;
use crate::engine::compute::Compute;
use crate::plan::index::StoredIndex;
use crate::plan::moves::Turn;
use crate::plan::stages::{StoredStages, TASK};
use crate::run::Run;
use crate::run::builtin::BuiltinPart;
use crate::run::outcome::Outcome;
use crate::work::request::Request;

/// The search for White's first moves in each of some starts.
type RootSearches = BTreeMap<Sp, FirstMovesSearch>;

impl MovesPlan {
    /// Does the work of [`MovesPlan::run`] for a plan with stages.
    pub(super) fn run_in_stages(&self, folder: &Path, compute: &Compute) -> Result<Outcome> {
        self.check_stages()?;

        // Where both have a start, the folder's own search replaces the built-in one.
        let own_searches = complete_root_searches(folder)?;
        let mut root_searches = root_searches(&BuiltinPart::Moves.run())?;
        root_searches.extend(own_searches);

        let request = Request::new(folder, compute).with_plan(|stored, differences| {
            self.revise_stages(stored, &root_searches, differences)
        });
        let plan: StoredIndex = request.preview_plan()?;
        let lines = plan.stages.as_ref().map_or(Lines::REPLIES, |stages| stages.lines);
        run_analyses(request, TASK, plan.max_multipv(Turn::Replies, lines))
    }

    fn check_stages(&self) -> Result<()> {
        let has_valid_budgets = self.stages.as_ref().is_none_or(|budgets| {
            matches!(budgets.len(), 2 | 3) && budgets.is_sorted_by(|earlier, later| earlier < later)
        });
        if self.turn != Turn::Replies || self.nodes.is_some() || !has_valid_budgets {
            refuse!(
                InvalidSetting,
                [Setting::Stages.to("400k,2M,8M"), Setting::Replies, Setting::Nodes.omitted()],
                "stages are two or three rising budgets for the replies, and take the place of a \
                 single budget"
            );
        }
        Ok(())
    }

    /// Returns the `stored` plan, or a new one, with stages planned for all its starts. Conflicts
    /// with stored stages are recorded in `differences`.
    fn revise_stages(
        &self,
        stored: Option<&StoredIndex>,
        root_searches: &RootSearches,
        differences: &mut Differences,
    ) -> Result<StoredIndex> {
        let mut plan = StoredIndex::with_starts(stored, self.positions.as_deref())?;
        let stored_stages = plan.stages.as_ref();

        let nodes = self.stages.as_ref().or(stored_stages.map(|stages| &stages.nodes));
        let nodes = nodes.cloned().unwrap_or_default();
        if nodes.is_empty() {
            refuse!(
                InvalidSetting,
                [Setting::Stages],
                "the stages were withdrawn: give them again"
            );
        }
        let lines =
            self.lines.or(stored_stages.map(|stages| stages.lines)).unwrap_or(Lines::REPLIES);

        // A start that already goes through the stages keeps the root search that it began with.
        let mut new_starts = BTreeMap::new();
        for sp in plan.starts() {
            let is_new = stored_stages.is_none_or(|stages| stages.root_search(sp).is_none());
            if is_new && let Some(search) = root_searches.get(&sp) {
                new_starts.insert(sp.into(), search.clone());
            }
        }

        let requested = StoredStages { nodes, lines, first_moves: new_starts.into() };
        plan.replies.insert(requested.first_stage());
        match &mut plan.stages {
            Some(stages) => stages.merge(&requested, differences),
            None => plan.stages = Some(requested),
        }
        Ok(plan)
    }
}

/// Returns the folder's own root searches if they cover all its starts, and otherwise none.
fn complete_root_searches(folder: &Path) -> Result<RootSearches> {
    let run = match Run::open(folder) {
        Ok(run) => run,
        Err(Error::NoRun(_)) => return Ok(RootSearches::new()),
        Err(error) => return Err(error),
    };
    let searches = root_searches(&run)?;
    let start_count = run.plan::<StoredIndex>()?.positions.len();
    Ok(if searches.len() == start_count { searches } else { RootSearches::new() })
}

fn root_searches(run: &Run) -> Result<RootSearches> {
    let first_moves = run.list_moves(Turn::FirstMoves, 1)?;
    Ok(first_moves.iter().map(|moves| (moves.pair.white(), FirstMovesSearch::of(moves))).collect())
}
