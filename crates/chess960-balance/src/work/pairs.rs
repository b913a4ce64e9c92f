//! Starting, resuming and deepening a staged search of pairs.

use std::path::Path;

use mbi_dataset::{Key, Record};
use mbi_positions::{Pair, Sides, Sp, Space};
use mbi_records::{Budget, Reading};
use mbi_schedule::Ladder;

use crate::base::differences::Differences;
use crate::base::error::{Result, refuse};
use crate::base::hint::Setting;
use crate::base::method;
use crate::engine::compute::Compute;
use crate::engine::driver::Completion;
use crate::plan::pairs::selection::Selection;
use crate::plan::pairs::{StoredPairs, doubling, ladder};
use crate::run::Run;
use crate::run::outcome::Outcome;
use crate::work::request::Request;
use crate::work::session::Session;
use crate::work::sides::limit_sides;

const DOUBLINGS_LOCK_NAME: &str = "doublings";
/// How many pairs each of the published method's doublings takes.
const DEFAULT_KEEP: usize = 64;

/// How many doublings a staged search has in all. Each doubling searches the most even pairs again,
/// at twice their budget.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Doublings {
    /// The doublings go on until the work is stopped, as in the method.
    Endless,
    /// The run has this many doublings, including those that are already done.
    Total(u32),
}

impl Doublings {
    fn total(self) -> Option<u32> {
        match self {
            Self::Endless => None,
            Self::Total(count) => Some(count),
        }
    }
}

/// The settings of a staged search of pairs.
///
/// Every pair is searched at the first stage of a [`Ladder`], and advances to the next stage for as
/// long as its value stays inside the stage's window, which is a greatest distance from zero. After
/// the last stage come the [`Doublings`]. A folder keeps its ladder, seed and reading, and its set
/// of pairs can only grow.
///
/// Each setter takes a value or an `Option`. A setting that is `None` or was never set comes from
/// the folder's plan, or else from the method.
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
    /// Returns a plan with nothing set. It resumes a folder's search, or does the method's search
    /// of the half space, which has one of every two mirror twins.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the stages, each with its budget and its window.
    #[must_use]
    pub fn stages(mut self, stages: impl Into<Option<Ladder>>) -> Self {
        self.stages = stages.into();
        self
    }

    /// Sets the space of pairs to search or to sample.
    #[must_use]
    pub fn space(mut self, space: impl Into<Option<Space>>) -> Self {
        self.space = space.into();
        self
    }

    /// Searches only this many pairs of the space. A number that is at least the size of the space
    /// selects the whole space.
    #[must_use]
    pub fn sample(mut self, sample: impl Into<Option<usize>>) -> Self {
        self.sample = sample.into();
        self
    }

    /// Searches exactly these pairs, instead of a space.
    #[must_use]
    pub fn pairs(mut self, pairs: impl Into<Option<Vec<Pair>>>) -> Self {
        self.pairs = pairs.into();
        self
    }

    /// Searches the pairs of the full space in which White has one of these back ranks.
    #[must_use]
    pub fn white(mut self, white: impl Into<Option<Vec<Sp>>>) -> Self {
        self.white = white.into();
        self
    }

    /// Searches the pairs of the full space in which Black has one of these back ranks.
    #[must_use]
    pub fn black(mut self, black: impl Into<Option<Vec<Sp>>>) -> Self {
        self.black = black.into();
        self
    }

    /// Sets the seed that decides the order of the pairs, and so which pairs a sample has.
    #[must_use]
    pub fn seed(mut self, seed: impl Into<Option<u64>>) -> Self {
        self.seed = seed.into();
        self
    }

    /// Sets which line of each search gives its value. That also decides which pairs advance.
    #[must_use]
    pub fn reading(mut self, reading: impl Into<Option<Reading>>) -> Self {
        self.reading = reading.into();
        self
    }

    /// Sets how many of the best pairs each further doubling takes. The method takes 64.
    #[must_use]
    pub fn keep(mut self, keep: impl Into<Option<usize>>) -> Self {
        self.keep = keep.into();
        self
    }

    /// Sets how many doublings the run has. The method's are endless.
    #[must_use]
    pub fn doublings(mut self, doublings: impl Into<Option<Doublings>>) -> Self {
        self.doublings = doublings.into();
        self
    }

    /// Takes the pairs through the stages and then through the doublings, and stores each result in
    /// `folder` as it comes. A shard does only the stages, because a doubling chooses among the
    /// results of all shards.
    ///
    /// # Errors
    ///
    /// Fails if the settings contradict each other or differ from the folder's.
    ///
    /// It also fails if the engine is missing, is unsuitable or keeps failing, if the folder cannot
    /// be written or is busy with the same work, or if a stop is requested. Finished work stays
    /// stored.
    pub fn run(&self, folder: impl AsRef<Path>, compute: &Compute) -> Result<Outcome> {
        let request = Request::new(folder.as_ref(), compute)
            .with_lock(ladder::TASK)
            .with_plan(|stored, differences| self.revise(stored, differences));
        let first_budget = request.preview_plan::<StoredPairs>()?.stages.budgets().next();
        if let Some(budget) = first_budget {
            request.check_first_budget(budget)?;
        }

        request.perform(ladder::TASK, |session| {
            let completion = session.run_task(ladder::TASK)?;
            let plan: StoredPairs = session.plan();
            if completion != Completion::Finished
                || is_sharded(compute)
                || plan.doublings == Some(0)
            {
                return Ok(completion);
            }
            let _lock = request.take_lock(DOUBLINGS_LOCK_NAME)?;
            run_doublings(session, &plan)
        })
    }

    /// Runs doublings on the staged search in `folder`, even if its stages are not finished.
    ///
    /// Only the settings `keep` and `doublings` are used, and the folder does not store them. If
    /// `doublings` is not set, the doublings are endless.
    ///
    /// # Errors
    ///
    /// Fails if `compute` has a shard, or if the folder holds no staged search of this engine.
    ///
    /// It also fails if the engine is missing, is unsuitable or keeps failing, if the folder cannot
    /// be written or is busy with the same work, or if a stop is requested. Finished work stays
    /// stored.
    pub fn deepen(&self, folder: impl AsRef<Path>, compute: &Compute) -> Result<Outcome> {
        if is_sharded(compute) {
            refuse!(
                InvalidSetting,
                [Setting::Shard.omitted()],
                "doublings need the whole rating, so they cannot be split into shards"
            );
        }

        let folder = folder.as_ref();
        let run = Run::open(folder)?;
        let mut plan = run.plan::<StoredPairs>()?.clone();
        let mut begun = 0;
        while run.journal.contains(Key::Doubling(begun + 1)) {
            begun += 1;
        }
        // The session opens the journal again, and a large one should not be in memory twice.
        drop(run);

        plan.keep = self.keep_or(plan.keep)?;
        plan.doublings = self.doublings.and_then(Doublings::total);
        if plan.doublings.is_some_and(|total| total <= begun) {
            compute.note(format!(
                "the number of doublings is a total for the whole run, and this run has \
                 begun {begun}"
            ));
        }

        Request::new(folder, compute)
            .with_lock(DOUBLINGS_LOCK_NAME)
            .perform(&doubling::task_name(begun + 1), |session| run_doublings(session, &plan))
    }

    /// Returns the `keep` that is set here, or else `default`. Zero is refused.
    fn keep_or(&self, default: usize) -> Result<usize> {
        let keep = self.keep.unwrap_or(default);
        if keep == 0 {
            refuse!(
                InvalidSetting,
                [Setting::Keep, Setting::Doublings.to(0)],
                "a doubling must keep at least 1 pair; for no doublings, set their number to 0"
            );
        }
        Ok(keep)
    }

    /// Returns the plan to store, which is the `stored` or the default plan with these settings
    /// applied. Conflicts with the stored plan are recorded in `differences`.
    pub(crate) fn revise(
        &self,
        stored: Option<&StoredPairs>,
        differences: &mut Differences,
    ) -> Result<StoredPairs> {
        let base = stored.cloned().unwrap_or_else(default_plan);
        let requested = StoredPairs {
            stages: self.stages.clone().unwrap_or(base.stages),
            reading: self.reading.unwrap_or(base.reading),
            seed: self.seed.unwrap_or(base.seed),
            keep: self.keep_or(base.keep)?,
            doublings: self.doublings.map_or(base.doublings, Doublings::total),
            pairs: self.selection(base.pairs)?,
        };
        let Some(mut merged) = stored.cloned() else { return Ok(requested) };

        merged.merge(&requested, differences);
        // Merging accepts a smaller selection, but a caller who asks for one must be told that the
        // run cannot shrink.
        if merged.pairs != requested.pairs && merged.pairs.covers(&requested.pairs) {
            merged.pairs.record_conflict(&requested.pairs, differences);
        }
        // Take `keep` and `doublings` as requested, even if they are lower than before. They affect
        // only the doublings that are yet to be chosen.
        Ok(StoredPairs { keep: requested.keep, doublings: requested.doublings, ..merged })
    }

    /// Returns the pairs that these settings select. What they leave open comes from `base`.
    fn selection(&self, base: Selection) -> Result<Selection> {
        if self.limits_sides() && (self.pairs.is_some() || self.space == Some(Space::Half)) {
            refuse!(
                InvalidSetting,
                [Setting::Pairs.omitted(), Setting::Space.omitted()],
                "a search of some back ranks for White or Black takes its pairs from the full \
                 space, and not from a list or the half"
            );
        }
        if self.pairs.is_some() && self.names_space_or_sample() {
            refuse!(
                InvalidSetting,
                [Setting::Pairs, Setting::Space, Setting::Sample],
                "give either a list of pairs, or a space and a sample"
            );
        }

        let selection = match &self.pairs {
            Some(pairs) => Selection::Listed(pairs.iter().copied().collect()),
            None => self.selection_without_list(base)?,
        };
        if selection.len() == 0 {
            refuse!(InvalidSetting, "there is no pair to search: give at least one pair");
        }
        Ok(selection)
    }

    /// Applies the settings `white`, `black`, `space` and `sample` to `base`.
    fn selection_without_list(&self, base: Selection) -> Result<Selection> {
        let limit = |sides| limit_sides(sides, self.white.as_deref(), self.black.as_deref());

        // Keep the stored limits on the back ranks, unless the caller names a space without giving
        // any limits.
        if let Selection::Sides(sides, sample) = &base
            && (self.limits_sides() || self.space.is_none())
        {
            return Ok(Selection::of_sides(limit(sides.clone())?, self.sample.or(*sample)));
        }
        if self.limits_sides() {
            return Ok(Selection::of_sides(limit(Sides::default())?, self.sample));
        }
        if !self.names_space_or_sample() {
            return Ok(base);
        }

        let (base_space, base_sample) = match base {
            Selection::Whole(space) => (space, None),
            Selection::Sample(space, count) => (space, Some(count)),
            Selection::Listed(_) | Selection::Sides(..) => (Space::default(), None),
        };
        Ok(Selection::of_space(self.space.unwrap_or(base_space), self.sample.or(base_sample)))
    }

    fn limits_sides(&self) -> bool {
        self.white.is_some() || self.black.is_some()
    }

    fn names_space_or_sample(&self) -> bool {
        self.space.is_some() || self.sample.is_some()
    }
}

/// Returns the method's plan.
fn default_plan() -> StoredPairs {
    StoredPairs {
        stages: Ladder::default(),
        reading: Reading::default(),
        seed: method::SEED,
        keep: DEFAULT_KEEP,
        doublings: None,
        pairs: Selection::Whole(Space::default()),
    }
}

/// Returns whether the call does only a part of the work.
fn is_sharded(compute: &Compute) -> bool {
    compute.shard.is_some_and(|shard| shard.count() > 1)
}

/// Runs doublings until the run has had `plan.doublings` of them in all.
///
/// Earlier doublings are replayed from the journal. So each doubling is chosen from exactly the
/// results before it, even if its own record was damaged and it must be chosen again.
fn run_doublings(session: &mut Session<'_>, plan: &StoredPairs) -> Result<Completion> {
    let mut schedule = doubling::schedule_before_doublings(plan, session.folder.refresh()?);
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
                let record = Record::Doubling { number, members: members.clone() };
                session.folder.append_and_sync(&record)?;
                members
            }
        };

        let is_searched = |&(pair, budget): &(Pair, Budget)| {
            session.folder.journal.contains(Key::Search(pair, budget))
        };
        if !members.iter().all(is_searched) {
            let completion = session.run_task(&doubling::task_name(number))?;
            if completion != Completion::Finished {
                return Ok(completion);
            }
        }
        doubling::replay(&mut schedule, &members, plan, &session.folder.journal);
    }
    Ok(Completion::Finished)
}
