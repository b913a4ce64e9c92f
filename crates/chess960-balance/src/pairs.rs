//! The staged search of the pairs.

mod doubling;
mod ladder;
mod plan;
mod selection;

use mbi_dataset::{Journal, Key};
use mbi_positions::Pair;
use mbi_records::{Budget, Reading};
use mbi_report::count;
use mbi_schedule::{Ladder, Schedule, Standing};
pub use plan::{Doublings, PairPlan};
use selection::Selection;
use serde::{Deserialize, Serialize};

use crate::{
    Missing, Pairs, Result, Run,
    differences::Differences,
    encyclopedia::Scope,
    reproduce::Recipe,
    scheme::Scheme,
    work::Task,
    workflow::{Rows, Workflow},
};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct StoredPairs {
    stages: Ladder,
    reading: Reading,
    seed: u64,
    keep: usize,
    /// Without a bound, they never end.
    doublings: Option<u32>,
    pairs: Selection,
}

impl StoredPairs {
    /// The schedule of these pairs, with all of the ladder that the journal holds.
    fn schedule(&self, pairs: impl IntoIterator<Item = Pair>, journal: &Journal) -> Schedule<Pair> {
        Schedule::resume(self.stages.clone(), pairs, |pair, budget| {
            journal.value(pair, budget, self.reading)
        })
    }

    fn explored<'a>(&self, run: &'a Run) -> Pairs<'a> {
        let mut standings: Vec<Standing<Pair>> = Vec::new();
        for (pair, budget, value) in run.journal.values(self.reading) {
            if let Some(stage) = self.stages.stage_of(budget) {
                // A pair's searches come together, the deepest last.
                standings.pop_if(|shallower| shallower.item == pair);
                standings.push(Standing::new(pair, stage, value));
            }
        }
        let scope = Scope { space: self.pairs.space_size(), planned: Some(self.pairs.len()) };
        Pairs::new(run, self.stages.clone(), standings, scope)
    }
}

/// The numbers of the doublings whose members are chosen.
fn begun_doublings(journal: &Journal) -> impl Iterator<Item = u32> {
    journal.other_keys().filter_map(|key| match key {
        Key::Doubling(number) => Some(number),
        _ => None,
    })
}

impl Workflow for StoredPairs {
    fn join(&mut self, other: &Self, differences: &mut Differences) {
        differences.check("ladder (--stages)", &self.stages, &other.stages);
        differences.check("reading", self.reading, other.reading);
        differences.check("seed", self.seed, other.seed);
        self.keep = self.keep.max(other.keep);
        self.doublings = self.doublings.zip(other.doublings).map(|(a, b)| a.max(b));
        if other.pairs.covers(&self.pairs) {
            self.pairs.clone_from(&other.pairs);
        } else if !self.pairs.covers(&other.pairs) {
            differences.0.push(self.pairs.cannot_become(&other.pairs));
        }
    }

    fn scheme(&self) -> Option<Scheme> {
        Some(Scheme::Screening)
    }

    fn steering_reading(&self) -> Option<Reading> {
        Some(self.reading)
    }

    fn task(&self, name: &str, journal: &Journal) -> Result<Option<Box<dyn Task>>> {
        if name == ladder::TASK {
            return Ok(Some(Box::new(ladder::LadderTask::new(self))));
        }
        let number = begun_doublings(journal).find(|number| doubling::task_name(*number) == name);
        number.map(|number| Ok(Box::new(doubling::jobs(number, journal)?) as _)).transpose()
    }

    fn missing(&self, journal: &Journal) -> Result<Missing> {
        let mut searches = ladder::LadderTask::new(self).left(journal);
        for number in begun_doublings(journal) {
            searches += doubling::jobs(number, journal)?.left(journal);
        }
        Ok(Missing { searches, ..Missing::default() })
    }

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

    fn full_budget(&self, _: &Run) -> Budget {
        self.stages.verified_nodes()
    }

    fn rows<'a>(&self, run: &'a Run) -> Result<Box<dyn Rows + 'a>> {
        Ok(Box::new(self.explored(run)))
    }

    fn pairs<'a>(&self, run: &'a Run) -> Result<Option<Pairs<'a>>> {
        Ok(Some(self.explored(run)))
    }

    fn reproduce(&self, run: &Run, recipe: &mut Recipe) -> Result<()> {
        let command = recipe.start_run();
        command.flag("stages", &self.stages);
        match &self.pairs {
            Selection::Whole(space) => command.flag("space", space),
            Selection::Sample(space, count) => command.flag("space", space).flag("sample", count),
            Selection::Listed(_) => command.flag("pairs", "encyclopedia.csv"),
            Selection::Sides(sides, None) => command.sides(sides),
            Selection::Sides(sides, Some(count)) => command.sides(sides).flag("sample", count),
        };
        command.flag("seed", self.seed).unless_default("reading", self.reading);
        let Some(keeps) = doubling::keeps_that_repeat(self, &run.journal)? else {
            command.flag("doublings", 0);
            recipe.cannot_repeat("its doublings, which were chosen while the stages went on");
            return Ok(());
        };
        // Doublings of one size in a row take one command.
        let mut total = 0;
        for (place, alike) in keeps.chunk_by(PartialEq::eq).enumerate() {
            total += alike.len();
            let command = if place == 0 { recipe.last() } else { recipe.add("deepen") };
            command.flag("keep", alike[0]).flag("doublings", total);
        }
        if keeps.is_empty() {
            recipe.last().flag("doublings", 0);
        }
        Ok(())
    }
}
