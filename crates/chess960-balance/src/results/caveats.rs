//! What must be said beside a run's numbers: how rough they are, and what they lack. The programs
//! and the pages take their words from here.

use mbi_positions::Sp;
use mbi_records::count;
use mbi_records::{Budget, EngineOptions};

use crate::base::error::Result;
use crate::base::method;
use crate::base::provenance::Provenance;
use crate::engine::task::Task;
use crate::plan::hunt::StoredHunt;
use crate::plan::index::StoredIndex;
use crate::plan::kind::Plan;
use crate::plan::moves::Turn;
use crate::plan::pairs::doubling::begun_doublings;
use crate::plan::pairs::{StoredPairs, doubling};
use crate::results::values::Values;
use crate::run::Run;
use crate::run::builtin::BuiltinPart;

impl Run {
    /// How rough an index below the method's budget is, to show beside its numbers.
    pub fn preview_note(&self) -> Option<String> {
        self.provenance(self.full_budget()).preview_note
    }

    /// Where the run's values come from, when it is read at the budget `nodes`.
    pub(crate) fn provenance(&self, nodes: Budget) -> Provenance {
        let mut provenance =
            Provenance::new(self.origin.clone(), self.setting(nodes), method::SEARCH_LIMITS);
        if let Some(roughness) = method::roughness(nodes, self.engine(), self.options())
            && !self.has_pairs()
        {
            provenance.limits =
                format!("This is an engine's preview, not human practice. {roughness}");
            provenance.preview_note =
                Some(format!("This is a preview at {nodes} nodes. {roughness}"));
        }
        provenance
    }

    /// Whether a search of this run at the budget `nodes` is the method's "one evaluation".
    pub(crate) fn follows_the_method_at(&self, nodes: Budget) -> bool {
        nodes == method::INDEX_NODES
            && method::is_method_engine(self.engine())
            && *self.options() == EngineOptions::default()
    }

    /// What the run has planned and not done, in whole sentences, unless it is finished.
    ///
    /// # Errors
    ///
    /// Fails if a record can no longer be read from the folder.
    pub fn unfinished_note(&self) -> Result<Option<String>> {
        self.unfinished_note_at(self.full_budget())
    }

    /// The same for a reader of the budget `shown`.
    fn unfinished_note_at(&self, shown: Budget) -> Result<Option<String>> {
        // The other built-in parts are finished, and checking that here would unpack them.
        if self.part.is_some_and(|part| part != BuiltinPart::FullBudget) {
            return Ok(None);
        }
        let mut sentences = match self.any_plan() {
            Plan::Index(plan) => plan.unfinished(self, shown)?,
            Plan::Pairs(plan) => plan.unfinished(self)?,
            Plan::Hunt(plan) => plan.unfinished(self)?,
        };
        let games = self.manifest.run.validation.as_ref().map(|plan| plan.jobs());
        if let Some(games) = games.filter(|games| games.left(&self.journal) > 0) {
            let (left, all) = (games.left(&self.journal), games.len());
            sentences.push(format!("Self-play has {} of {} games.", count(all - left), count(all)));
        }
        Ok((!sentences.is_empty())
            .then(|| format!("This run is unfinished. {}", sentences.join(" "))))
    }
}

impl Values {
    /// What the run behind these values has planned and not done, in whole sentences.
    ///
    /// # Errors
    ///
    /// Fails if a record can no longer be read from the folder.
    pub fn unfinished_note(&self) -> Result<Option<String>> {
        let Some(run) = self.run() else { return Ok(None) };
        run.unfinished_note_at(run.budget_to_read(self.choices.at)?)
    }

    /// A warning if a run has only some of the 960 starts, or if pairs are the built-in shortlist.
    /// Show it to anyone who draws starts from these values or makes a book of them.
    pub fn subset_note(&self) -> Option<String> {
        if self.run()?.is_shortlist() {
            let note = "These pairs were a shortlist, chosen because they seemed even. Among all \
                        pairs, even ones are far rarer.";
            return Some(note.into());
        }
        match self.ranking()?.rows().len() {
            Sp::COUNT => None,
            0 => Some("None of the 960 starts is searched yet.".into()),
            1 => Some(
                "Only 1 of 960 starts is searched. An MBI needs others to compare with.".into(),
            ),
            few => Some(format!(
                "Only {few} of 960 starts are searched, so each MBI compares only those."
            )),
        }
    }
}

impl StoredIndex {
    fn unfinished(&self, run: &Run, shown: Budget) -> Result<Vec<String>> {
        let planned = self.positions.len();
        let sentence = |nodes: Budget| {
            let searched = self.searched_at(nodes, &run.journal);
            let effect = match nodes == shown {
                true => "so places will still move".into(),
                false => format!("and these numbers are at {shown}"),
            };
            let progress = format!("It has {searched} of {planned} searches at {nodes} nodes");
            (searched < planned).then(|| format!("{progress}, {effect}."))
        };
        let of_moves = self.analyses().filter_map(|(turn, setting)| {
            let jobs = setting.jobs(turn, self.starts());
            let (left, nodes) = (jobs.left(&run.journal), setting.nodes);
            let (done, all) = (count(jobs.len() - left), count(jobs.len()));
            (left > 0).then(|| match turn {
                Turn::FirstMoves => {
                    format!("It has the first moves of {done} of {all} starts at {nodes} nodes.")
                }
                Turn::Replies => {
                    format!("It has the replies to {done} of {all} first moves at {nodes} nodes.")
                }
            })
        });
        let of_stages = Some(self.stages_left(&run.journal)?).filter(|left| *left > 0);
        let of_stages =
            of_stages.map(|left| format!("Starts that wait for deeper replies: {left}."));
        Ok(self
            .budgets()
            .into_iter()
            .filter_map(sentence)
            .chain(of_moves)
            .chain(of_stages)
            .collect())
    }
}

impl StoredPairs {
    fn unfinished(&self, run: &Run) -> Result<Vec<String>> {
        let (status, planned) = (self.explored(run).status(), self.pairs.len());
        let mut sentences = Vec::new();
        if status.explored < planned {
            let (explored, planned) = (count(status.explored), count(planned));
            sentences.push(format!("It has explored {explored} of {planned} pairs."));
        }
        if status.in_pipeline > 0 {
            sentences.push(format!(
                "Pairs that wait for a deeper stage: {}.",
                count(status.in_pipeline)
            ));
        }
        for number in begun_doublings(&run.journal) {
            let jobs = doubling::jobs(number, &run.journal)?;
            if let left @ 1.. = jobs.left(&run.journal) {
                let (done, all) = (jobs.len() - left, jobs.len());
                sentences.push(format!("Doubling {number} has {done} of {all} searches."));
            }
        }
        Ok(sentences)
    }
}

impl StoredHunt {
    fn unfinished(&self, run: &Run) -> Result<Vec<String>> {
        let (missing, want) = (self.missing(&run.journal)?.finds, self.want);
        Ok(Vec::from_iter(
            (missing > 0).then(|| format!("It has found {} of {want} pairs.", want - missing)),
        ))
    }
}
