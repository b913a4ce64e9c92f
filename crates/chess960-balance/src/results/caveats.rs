//! The notes to show with a run's numbers: how rough they are, and what work is unfinished. The
//! programs and the report both take their wording from here.

use mbi_positions::Sp;
use mbi_records::{Budget, EngineOptions, format_count};

use crate::base::error::Result;
use crate::base::method;
use crate::base::provenance::Provenance;
use crate::engine::task::Task;
use crate::plan::hunt::StoredHunt;
use crate::plan::index::StoredIndex;
use crate::plan::kind::Plan;
use crate::plan::moves::AnalysisKind;
use crate::plan::pairs::StoredPairs;
use crate::plan::pairs::doubling::{self, begun_doublings};
use crate::results::values::Values;
use crate::run::Run;
use crate::run::builtin::BuiltinPart;

impl Run {
    /// Returns a warning that the numbers are rough, if this is an index below the published
    /// method's budget.
    pub fn preview_note(&self) -> Option<String> {
        self.provenance(self.default_budget()).preview_note
    }

    /// Returns the provenance of the run's values when they are read at the budget `nodes`.
    pub(crate) fn provenance(&self, nodes: Budget) -> Provenance {
        let mut provenance =
            Provenance::new(self.origin.clone(), self.setting(nodes), method::SEARCH_LIMITS);
        if !self.has_pairs()
            && let Some(warning) = method::preview_warning(nodes, self.engine(), self.options())
        {
            provenance.limits =
                format!("This is an engine's preview, not human practice. {warning}");
            provenance.preview_note =
                Some(format!("This is a preview at {nodes} nodes. {warning}"));
        }
        provenance
    }

    /// Returns whether a search of this run at `nodes` has the method's budget, engine and options.
    pub(crate) fn follows_the_method_at(&self, nodes: Budget) -> bool {
        nodes == method::INDEX_NODES
            && method::is_method_engine(self.engine())
            && *self.options() == EngineOptions::default()
    }

    /// Describes in whole sentences the work that the run has planned but not done. Returns `None`
    /// if the run is finished.
    ///
    /// # Errors
    ///
    /// Fails if a record can no longer be read from the folder.
    pub fn unfinished_note(&self) -> Result<Option<String>> {
        self.unfinished_note_at(self.default_budget())
    }

    /// Like [`Run::unfinished_note`], for a reader who is shown the values at the budget `shown`.
    fn unfinished_note_at(&self, shown: Budget) -> Result<Option<String>> {
        // Every built-in part but `FullBudget` is finished. Return early, since checking that would
        // unpack the part.
        if self.part.is_some_and(|part| part != BuiltinPart::FullBudget) {
            return Ok(None);
        }
        let mut sentences = match self.stored_plan() {
            Plan::Index(plan) => unfinished_index(self, plan, shown)?,
            Plan::Pairs(plan) => unfinished_pairs(self, plan)?,
            Plan::Hunt(plan) => unfinished_hunt(self, plan)?,
        };
        if let Some(validation) = &self.manifest.run.validation {
            let games = validation.jobs();
            if let Some(progress) = unfinished_progress(games.left(&self.journal), games.len()) {
                sentences.push(format!("Self-play has {progress} games."));
            }
        }

        if sentences.is_empty() {
            return Ok(None);
        }
        Ok(Some(format!("This run is unfinished. {}", sentences.join(" "))))
    }
}

impl Values {
    /// Describes in whole sentences the work that the run behind these values has planned but not
    /// done. Returns `None` if the run is finished, or if the values are not from a run.
    ///
    /// # Errors
    ///
    /// Fails if a record can no longer be read from the folder.
    pub fn unfinished_note(&self) -> Result<Option<String>> {
        let Some(run) = self.run() else { return Ok(None) };
        run.unfinished_note_at(run.budget_to_read(self.choices.at)?)
    }

    /// Returns a warning if a run has only some of the 960 starts, or if the pairs are the built-in
    /// shortlist of likely even pairs. Show it to anyone who draws starts from these values or
    /// makes a book of them.
    pub fn subset_note(&self) -> Option<String> {
        if self.run()?.is_shortlist() {
            let note = "These pairs were a shortlist, chosen because they seemed even. Among all \
                        pairs, even ones are far rarer.";
            return Some(note.into());
        }
        match self.as_index()?.rows().len() {
            Sp::COUNT => None,
            0 => Some("None of the 960 starts is searched yet.".into()),
            1 => Some(
                "Only 1 of 960 starts is searched. An MBI needs others to compare with.".into(),
            ),
            searched => Some(format!(
                "Only {searched} of 960 starts are searched, so each MBI compares only those."
            )),
        }
    }
}

/// Returns the progress of some jobs as in `3 of 1,000`, or `None` if no job is left.
fn unfinished_progress(left: usize, total: usize) -> Option<String> {
    (left > 0).then(|| format!("{} of {}", format_count(total - left), format_count(total)))
}

/// Returns a sentence for each unfinished part of an index: its budgets, its moves and its stages.
fn unfinished_index(run: &Run, plan: &StoredIndex, shown: Budget) -> Result<Vec<String>> {
    let mut sentences = Vec::new();

    let planned = plan.positions.len();
    for nodes in plan.budgets() {
        let searched = plan.count_searched_at(nodes, &run.journal);
        if searched < planned {
            let progress = format!("It has {searched} of {planned} searches at {nodes} nodes");
            sentences.push(if nodes == shown {
                format!("{progress}, so places will still move.")
            } else {
                format!("{progress}, and these numbers are at {shown}.")
            });
        }
    }

    for (kind, setting) in plan.analyses() {
        let jobs = setting.jobs(kind, plan.starts());
        let Some(progress) = unfinished_progress(jobs.left(&run.journal), jobs.len()) else {
            continue;
        };
        let nodes = setting.nodes;
        sentences.push(match kind {
            AnalysisKind::FirstMoves => {
                format!("It has the first moves of {progress} starts at {nodes} nodes.")
            }
            AnalysisKind::Replies => {
                format!("It has the replies to {progress} first moves at {nodes} nodes.")
            }
        });
    }

    let waiting = plan.stages_left(&run.journal)?;
    if waiting > 0 {
        sentences.push(format!("Starts that wait for deeper replies: {waiting}."));
    }
    Ok(sentences)
}

/// Returns a sentence for each unfinished part of a search in stages, including its doublings.
fn unfinished_pairs(run: &Run, plan: &StoredPairs) -> Result<Vec<String>> {
    let mut sentences = Vec::new();

    let status = plan.explored(run).status();
    if status.explored < plan.pairs.len() {
        let explored = format_count(status.explored);
        let planned = format_count(plan.pairs.len());
        sentences.push(format!("It has explored {explored} of {planned} pairs."));
    }
    if status.in_pipeline > 0 {
        let waiting = format_count(status.in_pipeline);
        sentences.push(format!("Pairs that wait for a deeper stage: {waiting}."));
    }

    for number in begun_doublings(&run.journal) {
        let jobs = doubling::jobs(number, &run.journal)?;
        let left = jobs.left(&run.journal);
        if left > 0 {
            let done = jobs.len() - left;
            sentences.push(format!("Doubling {number} has {done} of {} searches.", jobs.len()));
        }
    }
    Ok(sentences)
}

fn unfinished_hunt(run: &Run, plan: &StoredHunt) -> Result<Vec<String>> {
    let missing = plan.missing(&run.journal)?.finds;
    if missing == 0 {
        return Ok(Vec::new());
    }
    Ok(vec![format!("It has found {} of {} pairs.", plan.want - missing, plan.want)])
}
