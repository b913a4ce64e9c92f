//! Starting, resuming and deepening a staged search of pairs.

use std::path::Path;

use mbi_dataset::{Key, Record};
use mbi_positions::{Pair, Sides, Sp, Space};
use mbi_records::Reading;
use mbi_schedule::Ladder;

use crate::base::differences::Differences;
use crate::base::error::{Result, refusal, refuse};
use crate::base::hint::Setting;
use crate::base::method;
use crate::engine::compute::Compute;
use crate::engine::driver::Ended;
use crate::plan::pairs::selection::Selection;
use crate::plan::pairs::{StoredPairs, doubling, ladder};
use crate::run::Run;
use crate::run::outcome::Outcome;
use crate::work::request::Request;
use crate::work::session::Session;
use crate::work::sides::limit_sides;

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
/// use chess960_balance::{Compute, Ladder, PairPlan, Run, pairs::Doublings};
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

    /// The budgets and windows.
    #[must_use]
    pub fn stages(mut self, stages: impl Into<Option<Ladder>>) -> Self {
        self.stages = stages.into();
        self
    }

    /// The space to search or to sample.
    #[must_use]
    pub fn space(mut self, space: impl Into<Option<Space>>) -> Self {
        self.space = space.into();
        self
    }

    /// Searches only this many pairs of the space. Its size or more means all of it.
    #[must_use]
    pub fn sample(mut self, sample: impl Into<Option<usize>>) -> Self {
        self.sample = sample.into();
        self
    }

    /// Searches these pairs, as given, in place of a space.
    #[must_use]
    pub fn pairs(mut self, pairs: impl Into<Option<Vec<Pair>>>) -> Self {
        self.pairs = pairs.into();
        self
    }

    /// Searches the pairs of the full space in which White has one of these ranks.
    #[must_use]
    pub fn white(mut self, white: impl Into<Option<Vec<Sp>>>) -> Self {
        self.white = white.into();
        self
    }

    /// The same for Black.
    #[must_use]
    pub fn black(mut self, black: impl Into<Option<Vec<Sp>>>) -> Self {
        self.black = black.into();
        self
    }

    /// Decides the order of screening, and so the sample.
    #[must_use]
    pub fn seed(mut self, seed: impl Into<Option<u64>>) -> Self {
        self.seed = seed.into();
        self
    }

    /// The rule that picks each value, and so which pairs advance.
    #[must_use]
    pub fn reading(mut self, reading: impl Into<Option<Reading>>) -> Self {
        self.reading = reading.into();
        self
    }

    /// How many pairs each further doubling takes. The method's is 64.
    #[must_use]
    pub fn keep(mut self, keep: impl Into<Option<usize>>) -> Self {
        self.keep = keep.into();
        self
    }

    /// When to stop doubling.
    #[must_use]
    pub fn doublings(mut self, doublings: impl Into<Option<Doublings>>) -> Self {
        self.doublings = doublings.into();
        self
    }

    /// Walks the ladder, and then doubles. A shard walks the ladder only, because doublings need the
    /// whole rating.
    ///
    /// # Errors
    ///
    /// Fails if the settings contradict each other or differ from the folder's. It also fails if
    /// the engine is missing, is not fit or keeps failing, if the folder cannot be written or is
    /// busy with the same work, or if a stop is requested. Finished searches stay stored.
    pub fn run(&self, folder: impl AsRef<Path>, compute: &Compute) -> Result<Outcome> {
        let request = Request::new(folder.as_ref(), compute).with_lock(ladder::TASK);
        let request = request.planning(|own, differences| self.revise(own, differences));
        let first_budget = request.plan::<StoredPairs>()?.stages.budgets().next();
        first_budget.map_or(Ok(()), |budget| request.check_first_budget(budget))?;
        request.perform(ladder::TASK, |session| {
            let ended = session.work(ladder::TASK)?;
            let plan: StoredPairs = session.plan();
            if ended != Ended::Finished || is_split(compute) || plan.doublings == Some(0) {
                return Ok(ended);
            }
            let _lock = request.lock(DOUBLINGS_ROLE)?;
            double(session, &plan)
        })
    }

    /// Doubles the best pairs now, whether or not the ladder has ended. Only `keep` and `doublings`
    /// count, and only for this call: without `doublings` it does not end.
    ///
    /// # Errors
    ///
    /// Fails with a shard, or if the folder holds no staged search of this engine. It also fails if
    /// the engine is missing, is not fit or keeps failing, if the folder cannot be written or is
    /// busy with the same work, or if a stop is requested. Finished searches stay stored.
    pub fn deepen(&self, folder: impl AsRef<Path>, compute: &Compute) -> Result<Outcome> {
        if is_split(compute) {
            refuse!(
                InvalidSetting,
                [Setting::Shard.omitted()],
                "doublings need the whole rating, so they cannot be split into shards"
            );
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
                "the number of doublings counts all of a run's, and this one has begun {latest}"
            ));
        }

        let request = Request::new(folder, compute).with_lock(DOUBLINGS_ROLE);
        request.perform(&doubling::task_name(latest + 1), |session| double(session, &plan))
    }

    fn checked_keep(&self, otherwise: usize) -> Result<usize> {
        match self.keep.unwrap_or(otherwise) {
            0 => Err(refusal!(
                InvalidSetting,
                [Setting::Keep, Setting::Doublings.to(0)],
                "a doubling must keep at least 1 pair; for no doublings, set their number to 0"
            )),
            keep => Ok(keep),
        }
    }

    /// The plan to store: the folder's, or else the method's, with what is set here on top.
    pub(crate) fn revise(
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
            joined.pairs.note_cannot_become(&wanted.pairs, differences);
        }
        // These steer only doublings that are yet to be chosen, so they may go down as well.
        Ok(StoredPairs { keep: wanted.keep, doublings: wanted.doublings, ..joined })
    }

    fn selection(&self, own: Selection) -> Result<Selection> {
        let names_a_space = self.space.is_some() || self.sample.is_some();
        let (given, names_sides) =
            ([&self.white, &self.black], self.white.is_some() || self.black.is_some());
        if names_sides && (self.pairs.is_some() || self.space == Some(Space::Half)) {
            refuse!(
                InvalidSetting,
                [Setting::Pairs.omitted(), Setting::Space.omitted()],
                "a search of some back ranks for White or Black takes its pairs from the full \
                 space, and not from a list or the half"
            );
        }
        let selection = match (&self.pairs, own) {
            (None, Selection::Sides(sides, sample)) if names_sides || self.space.is_none() => {
                Selection::of_sides(limit_sides(sides, given)?, self.sample.or(sample))
            }
            _ if names_sides => {
                Selection::of_sides(limit_sides(Sides::default(), given)?, self.sample)
            }
            (Some(_), _) if names_a_space => {
                refuse!(
                    InvalidSetting,
                    [Setting::Pairs, Setting::Space, Setting::Sample],
                    "give either a list of pairs, or a space and a sample"
                );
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
            refuse!(InvalidSetting, "there is no pair to search: give at least one pair");
        }
        Ok(selection)
    }
}

fn is_split(compute: &Compute) -> bool {
    compute.shard.is_some_and(|shard| shard.count() > 1)
}

/// Doubles the best pairs' budgets until the run has had `plan.doublings` doublings in all.
///
/// Earlier doublings are gone through again from the journal, so each is chosen from exactly the
/// results before it, even if its own record was damaged.
fn double(session: &mut Session<'_>, plan: &StoredPairs) -> Result<Ended> {
    let mut schedule = doubling::before_any_doubling(plan, session.folder.refreshed()?);
    for number in 1..=plan.doublings.unwrap_or(u32::MAX) {
        let members = match doubling::members(number, &session.folder.journal)? {
            Some(members) => members,
            None => {
                let members = schedule.choose_doubling(plan.keep);
                if members.is_empty() {
                    let note = "no verified pair is left inside the last window to double";
                    session.compute.note(note);
                    break;
                }
                session.folder.store_now(&Record::Doubling { number, members: members.clone() })?;
                members
            }
        };

        let is_stored =
            |&(pair, budget): &_| session.folder.journal.contains(Key::Search(pair, budget));
        if !members.iter().all(is_stored)
            && session.work(&doubling::task_name(number))? != Ended::Finished
        {
            return Ok(Ended::LimitReached);
        }
        doubling::replay(&mut schedule, &members, plan, &session.folder.journal);
    }
    Ok(Ended::Finished)
}
