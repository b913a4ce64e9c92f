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
use crate::plan::moves::AnalysisKind;
use crate::plan::stages::{StoredStages, TASK};
use crate::run::Run;
use crate::run::builtin::BuiltinPart;
use crate::run::outcome::Outcome;
use crate::work::request::Request;

/// The MultiPV search for White's first moves, for each start that has one.
type FirstMovesSearches = BTreeMap<Sp, FirstMovesSearch>;

impl MovesPlan {
    /// Does the work of [`MovesPlan::run`] for a plan with stages.
    pub(super) fn run_in_stages(&self, folder: &Path, compute: &Compute) -> Result<Outcome> {
        self.check_stages()?;

        // Where both have a start, the folder's own search replaces the built-in one.
        let folder_searches = complete_searches_in(folder)?;
        let mut first_moves_searches = searches_of(&BuiltinPart::Moves.run())?;
        first_moves_searches.extend(folder_searches);

        let request = Request::new(folder, compute).with_plan(|stored, differences| {
            self.revise_stages(stored, &first_moves_searches, differences)
        });
        let plan: StoredIndex = request.preview_plan()?;
        let lines = plan.stages.as_ref().map_or(Lines::REPLIES, |stages| stages.lines);
        run_analyses(request, TASK, plan.max_multipv(AnalysisKind::Replies, lines))
    }

    fn check_stages(&self) -> Result<()> {
        let has_valid_budgets = self.stages.as_ref().is_none_or(|budgets| {
            matches!(budgets.len(), 2 | 3) && budgets.is_sorted_by(|earlier, later| earlier < later)
        });
        if self.kind != AnalysisKind::Replies || self.nodes.is_some() || !has_valid_budgets {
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
        first_moves_searches: &FirstMovesSearches,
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

        // A start that already goes through the stages keeps the first-moves search that it began
        // with.
        let mut new_starts = BTreeMap::new();
        for sp in plan.starts() {
            let is_new = stored_stages.is_none_or(|stages| stages.first_moves_search(sp).is_none());
            if is_new && let Some(search) = first_moves_searches.get(&sp) {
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

/// Returns the folder's own first-moves searches if they cover all its starts, and otherwise none.
fn complete_searches_in(folder: &Path) -> Result<FirstMovesSearches> {
    let run = match Run::open(folder) {
        Ok(run) => run,
        Err(Error::NoRun(_)) => return Ok(FirstMovesSearches::new()),
        Err(error) => return Err(error),
    };
    let searches = searches_of(&run)?;
    let start_count = run.plan::<StoredIndex>()?.positions.len();
    Ok(if searches.len() == start_count { searches } else { FirstMovesSearches::new() })
}

fn searches_of(run: &Run) -> Result<FirstMovesSearches> {
    let first_moves = run.list_moves(AnalysisKind::FirstMoves, 1)?;
    Ok(first_moves.iter().map(|moves| (moves.pair.white(), FirstMovesSearch::of(moves))).collect())
}
