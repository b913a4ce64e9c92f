use std::path::Path;

use mbi_dataset::Key;
use mbi_positions::{Pair, Sides, Sp, Space};
use mbi_records::{Budget, Reading};
use mbi_schedule::{Ladder, Stage};

use super::{Selection, StoredPairs, doubling, ladder};
use crate::{
    Compute, ErrorKind, Outcome, Result, Run,
    differences::Differences,
    method,
    setters::{limited, setters},
    work::{Ended, Job, Request, run_in_memory},
    workflow::Workflow,
};

const DOUBLINGS_ROLE: &str = "doublings";
const KEEP: usize = 64;

/// How many doublings a run is to have in all.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Doublings {
    /// As the method has it.
    Endless,
    /// This many, counting those that are done.
    Total(u32),
}

impl Doublings {
    fn bound(self) -> Option<u32> {
        match self {
            Self::Endless => None,
            Self::Total(count) => Some(count),
        }
    }
}

/// A staged search of pairs to start or resume. What is left unset is the folder's, or else the
/// method's. A folder keeps to its ladder, seed and reading, and its set of pairs can only grow.
///
/// ```
/// use chess960_balance::{Compute, Doublings, Ladder, PairPlan, Run};
///
/// # let scratch = tempfile::tempdir()?;
/// # let folder = scratch.path();
/// let plan = PairPlan::new().stages("1k:100,2k:80".parse::<Ladder>()?).sample(6);
/// plan.doublings(Doublings::Total(1)).run(folder, &Compute::new())?;
/// assert_eq!(Run::open(folder)?.pairs()?.status().explored, 6);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, Default)]
pub struct PairPlan {
    stages: Option<Ladder>,
    space: Option<Space>,
    sample: Option<usize>,
    pairs: Option<Vec<Pair>>,
    white: Option<Vec<Sp>>,
    black: Option<Vec<Sp>>,
    seed: Option<u64>,
    reading: Option<Reading>,
    keep: Option<usize>,
    doublings: Option<Doublings>,
}

impl PairPlan {
    /// The method's search of the half space, or what the folder has planned.
    pub fn new() -> Self {
        Self::default()
    }

    setters! {
        /// The budgets and windows.
        stages: Ladder,
        /// The space to search or to sample.
        space: Space,
        /// Searches only this many pairs of the space. Its size or more means all of it.
        sample: usize,
        /// Searches these pairs, as given, in place of a space.
        pairs: Vec<Pair>,
        /// Searches the pairs of the full space in which White has one of these ranks.
        white: Vec<Sp>,
        /// The same for Black.
        black: Vec<Sp>,
        /// Decides the order of screening, and so the sample.
        seed: u64,
        /// The rule that picks each value, and so which pairs advance.
        reading: Reading,
        /// How many pairs each further doubling takes. The method's is 64.
        keep: usize,
        /// When to stop doubling.
        doublings: Doublings,
    }

    /// Walks the ladder, and then doubles. A shard walks the ladder only, because doublings need the
    /// whole rating.
    pub fn run(&self, folder: impl AsRef<Path>, compute: &Compute) -> Result<Outcome> {
        let request = Request::new(folder.as_ref(), compute).in_charge_of(ladder::TASK);
        let request = request.planning(|own, differences| self.revise(own, differences));
        request.perform(ladder::TASK, |session| {
            let ended = session.work(ladder::TASK)?;
            let plan: StoredPairs = session.plan();
            if ended != Ended::Finished || is_split(compute) || plan.doublings == Some(0) {
                return Ok(ended);
            }
            let _lock = request.lock(DOUBLINGS_ROLE)?;
            doubling::double(session, &plan)
        })
    }

    /// Doubles the best pairs now, whether or not the ladder has ended. Only `keep` and `doublings`
    /// count, and only for this call: without `doublings` it does not end.
    pub fn deepen(&self, folder: impl AsRef<Path>, compute: &Compute) -> Result<Outcome> {
        if is_split(compute) {
            return Err(ErrorKind::DoublingsCannotShard.refusal(": leave out --shard"));
        }
        let folder = folder.as_ref();
        let (mut plan, latest) = {
            let run = Run::open(folder)?;
            let plan: &StoredPairs = run.plan()?;
            let stored = (1..).take_while(|number| run.journal.contains(Key::Doubling(*number)));
            (plan.clone(), stored.last().unwrap_or(0))
        };
        plan.keep = self.checked_keep(plan.keep)?;
        plan.doublings = self.doublings.and_then(Doublings::bound);
        if plan.doublings.is_some_and(|total| total <= latest) {
            compute.note(format!(
                "--doublings counts all of a run's, and this one has begun {latest}"
            ));
        }

        let request = Request::new(folder, compute).in_charge_of(DOUBLINGS_ROLE);
        request
            .perform(&doubling::task_name(latest + 1), |session| doubling::double(session, &plan))
    }

    fn checked_keep(&self, otherwise: usize) -> Result<usize> {
        match self.keep.unwrap_or(otherwise) {
            0 => Err(ErrorKind::KeepIsZero.refusal("; for no doublings give --doublings 0")),
            keep => Ok(keep),
        }
    }

    /// The plan to store: the folder's, or else the method's, with what is set here on top.
    fn revise(
        &self,
        stored: Option<&StoredPairs>,
        differences: &mut Differences,
    ) -> Result<StoredPairs> {
        let own = stored.cloned().unwrap_or_else(|| StoredPairs {
            stages: Ladder::default(),
            reading: Reading::default(),
            seed: method::SEED,
            keep: KEEP,
            doublings: None,
            pairs: Selection::Whole(Space::default()),
        });
        let wanted = StoredPairs {
            stages: self.stages.clone().unwrap_or(own.stages),
            reading: self.reading.unwrap_or(own.reading),
            seed: self.seed.unwrap_or(own.seed),
            keep: self.checked_keep(own.keep)?,
            doublings: self.doublings.map_or(own.doublings, Doublings::bound),
            pairs: self.selection(own.pairs)?,
        };
        let Some(mut joined) = stored.cloned() else { return Ok(wanted) };
        joined.join(&wanted, differences);
        if joined.pairs != wanted.pairs && joined.pairs.covers(&wanted.pairs) {
            differences.0.push(joined.pairs.cannot_become(&wanted.pairs));
        }
        // These steer only doublings that are yet to be chosen, so they may go down as well.
        Ok(StoredPairs { keep: wanted.keep, doublings: wanted.doublings, ..joined })
    }

    fn selection(&self, own: Selection) -> Result<Selection> {
        let names_a_space = self.space.is_some() || self.sample.is_some();
        let (given, names_sides) =
            ([&self.white, &self.black], self.white.is_some() || self.black.is_some());
        if names_sides && (self.pairs.is_some() || self.space == Some(Space::Half)) {
            return Err(ErrorKind::SidesAndList.refusal(": leave out --pairs and --space"));
        }
        let selection = match (&self.pairs, own) {
            (None, Selection::Sides(sides, sample)) if names_sides || self.space.is_none() => {
                Selection::of_sides(limited(sides, given)?, self.sample.or(sample))
            }
            _ if names_sides => Selection::of_sides(limited(Sides::default(), given)?, self.sample),
            (Some(_), _) if names_a_space => {
                return Err(ErrorKind::ListAndSpace.refusal(""));
            }
            (Some(pairs), _) => Selection::Listed(pairs.iter().copied().collect()),
            (None, own) if !names_a_space => own,
            (None, Selection::Sample(space, count)) => {
                Selection::of(self.space.unwrap_or(space), self.sample.or(Some(count)))
            }
            (None, Selection::Whole(space)) => {
                Selection::of(self.space.unwrap_or(space), self.sample)
            }
            (None, Selection::Listed(_) | Selection::Sides(..)) => {
                Selection::of(self.space.unwrap_or_default(), self.sample)
            }
        };
        if selection.len() == 0 {
            return Err(ErrorKind::NoPairs.refusal(": give at least one pair"));
        }
        Ok(selection)
    }
}

impl Run {
    /// Searches one pair now, as a search of one stage that is stored nowhere.
    pub fn of_pair(pair: Pair, nodes: Budget, reading: Reading, compute: &Compute) -> Result<Self> {
        let plan = PairPlan::new().pairs(vec![pair]).stages(Ladder::from(Stage::new(nodes, 0)));
        let plan = plan.reading(reading).revise(None, &mut Differences::default())?;
        run_in_memory(plan, Job::Search(pair, nodes), compute)
    }
}

fn is_split(compute: &Compute) -> bool {
    compute.shard.is_some_and(|shard| shard.count() > 1)
}
