//! What must be said beside a run's numbers: how rough they are, and what they lack. The programs
//! and the pages take their words from here.

use mbi_positions::Sp;
use mbi_records::Budget;
use mbi_report::count;

use crate::base::error::Result;
use crate::base::method;
use crate::engine::task::Task;
use crate::plan::hunt::StoredHunt;
use crate::plan::index::StoredIndex;
use crate::plan::kind::Plan;
use crate::plan::moves::Turn;
use crate::plan::pairs::doubling::begun_doublings;
use crate::plan::pairs::{StoredPairs, doubling};
use crate::run::Run;

impl Run {
    /// How rough an index below the method's budget is, to show beside its numbers.
    pub fn preview_note(&self) -> Option<String> {
        let nodes = self.full_budget();
        self.roughness().map(|roughness| format!("This is a preview at {nodes} nodes. {roughness}"))
    }

    /// What the numbers cannot say, in one line.
    pub fn limits(&self) -> String {
        match self.roughness() {
            Some(roughness) => {
                format!("This is an engine's preview, not human practice. {roughness}")
            }
            None => {
                "This is an engine's view, not human practice. A deeper search changes values, \
                 and their order less."
                    .into()
            }
        }
    }

    fn roughness(&self) -> Option<String> {
        let sentence = method::roughness(self.full_budget(), self.engine(), self.options());
        sentence.filter(|_| !self.has_pairs())
    }

    /// What the run has planned and not done, in whole sentences, unless it is finished.
    ///
    /// # Errors
    ///
    /// Fails if a record can no longer be read from the folder.
    pub fn unfinished_note(&self) -> Result<Option<String>> {
        // Only finished runs are built in, and checking that here would unpack their games.
        if self.is_builtin() {
            return Ok(None);
        }
        let mut sentences = match self.any_plan() {
            Plan::Index(plan) => plan.unfinished(self)?,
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

    /// A warning if an index holds only some of the 960 starts, or if pairs are the built-in shortlist.
    /// Show it to anyone who draws starts from the run or makes a book of it.
    pub fn subset_note(&self) -> Option<String> {
        if self.is_builtin_pairs() {
            let note = "These pairs were a shortlist, chosen because they seemed even. Among all \
                        pairs, even ones are far rarer.";
            return Some(note.into());
        }
        match self.plan::<StoredIndex>().ok()?.searched_at(self.full_budget(), &self.journal) {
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
    fn unfinished(&self, run: &Run) -> Result<Vec<String>> {
        let (shown, planned) = (run.full_budget(), self.positions.len());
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
