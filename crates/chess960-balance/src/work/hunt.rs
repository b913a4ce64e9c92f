//! Starting and resuming a hunt, which looks for a given number of pairs that meet a goal.

mod aim;
mod feed;
mod forecast;

use std::{cell::Cell, path::Path};

use mbi_positions::{Sides, Sp};
use mbi_records::{Budget, DrawRate, Reading};
use mbi_runner::Pool;
use mbi_schedule::{Band, Ladder, hunt::Aim};

use crate::base::differences::Differences;
use crate::base::error::{Result, refuse};
use crate::base::hint::Setting;
use crate::base::method;
use crate::engine::compute::Compute;
use crate::engine::driver::Completion;
use crate::plan::hunt::StoredHunt;
use crate::run::outcome::Outcome;
use crate::work::hunt::feed::HuntFeed;
use crate::work::hunt::forecast::Forecast;
use crate::work::request::Request;
use crate::work::session::Session;
use crate::work::sides::limit_sides;

const LOCK_NAME: &str = "hunt";
/// The most pairs that a hunt can look for. For more, a staged search of a whole space is better.
const MAX_WANT: usize = 10_000;

/// The settings of a hunt, which finds a given number of pairs that are even, or that have a given
/// edge or draw rate.
///
/// A hunt is cheap because it gives up on a search whose score strays from the goal. Each pair that
/// it finds still has the value that a plain search at the hunt's budget gives. The same seed gives
/// the same pairs for any number of workers.
///
/// Each setter takes a value or an `Option`. A setting that is `None` or was never set comes from
/// the folder's plan, or else from the published method.
///
/// ```
/// use chess960_balance::{Budget, Compute, HuntPlan, Run};
///
/// # let scratch = tempfile::tempdir()?;
/// # let folder = scratch.path();
/// let plan = HuntPlan::new().want(2).nodes(Budget::new(2_000)?).within(30);
/// plan.run(folder, &Compute::new().hash_mb(16))?;
/// assert_eq!(Run::open(folder)?.finds()?.pairs.len(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, Default)]
pub struct HuntPlan {
    want: Option<usize>,
    nodes: Option<Budget>,
    within: Option<u32>,
    seed: Option<u64>,
    reading: Option<Reading>,
    target: Option<i32>,
    draw_rate: Option<DrawRate>,
    white: Option<Vec<Sp>>,
    black: Option<Vec<Sp>>,
}

impl HuntPlan {
    /// Returns a plan with nothing set. It resumes a folder's hunt, or looks for pairs within 10
    /// centipawns of zero at 128M nodes.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets how many pairs to find, from 1 to 10,000. A new hunt needs this setting, and a later
    /// call may change it.
    #[must_use]
    pub fn want(mut self, want: impl Into<Option<usize>>) -> Self {
        self.want = want.into();
        self
    }

    /// Sets the budget at which a pair must meet the goal.
    #[must_use]
    pub fn nodes(mut self, nodes: impl Into<Option<Budget>>) -> Self {
        self.nodes = nodes.into();
        self
    }

    /// Sets how far a pair's value may be from the [target](HuntPlan::target), in centipawns.
    #[must_use]
    pub fn within(mut self, within: impl Into<Option<u32>>) -> Self {
        self.within = within.into();
        self
    }

    /// Sets the value to hunt for, in centipawns for White. The default is 0.
    #[must_use]
    pub fn target(mut self, target: impl Into<Option<i32>>) -> Self {
        self.target = target.into();
        self
    }

    /// Hunts for pairs whose draw rate, by the engine's estimate, lies in this range, whichever
    /// colour is better. This cannot be combined with `target` or `within`.
    #[must_use]
    pub fn draw_rate(mut self, draw_rate: impl Into<Option<DrawRate>>) -> Self {
        self.draw_rate = draw_rate.into();
        self
    }

    /// Restricts White to these back ranks.
    #[must_use]
    pub fn white(mut self, white: impl Into<Option<Vec<Sp>>>) -> Self {
        self.white = white.into();
        self
    }

    /// Restricts Black to these back ranks.
    #[must_use]
    pub fn black(mut self, black: impl Into<Option<Vec<Sp>>>) -> Self {
        self.black = black.into();
        self
    }

    /// Sets the seed that decides which pairs are tried, and in which order.
    #[must_use]
    pub fn seed(mut self, seed: impl Into<Option<u64>>) -> Self {
        self.seed = seed.into();
        self
    }

    /// Sets which line of each search gives its value.
    #[must_use]
    pub fn reading(mut self, reading: impl Into<Option<Reading>>) -> Self {
        self.reading = reading.into();
        self
    }

    /// Hunts until `folder` holds the wanted number of pairs, or no pair is left to try. Read the
    /// result with [`Run::finds`](crate::Run::finds).
    ///
    /// # Errors
    ///
    /// Fails if a setting is out of range or differs from the folder's, if the engine cannot meet
    /// the goal, or if `compute` has a shard or uses Slurm.
    ///
    /// It also fails if the engine is missing, is unsuitable or keeps failing, if the folder cannot
    /// be written or is busy with the same work, or if a stop is requested. Finished work stays
    /// stored.
    pub fn run(&self, folder: impl AsRef<Path>, compute: &Compute) -> Result<Outcome> {
        if compute.shard.is_some() || compute.slurm.is_some() {
            refuse!(InvalidSetting, "a hunt chooses its pairs as it goes, so it cannot be split");
        }
        let request = Request::new(folder.as_ref(), compute)
            .with_lock(LOCK_NAME)
            .with_plan(|stored, differences| self.revise(stored, differences));
        let plan: StoredHunt = request.preview_plan()?;
        request.check_first_budget(plan.nodes)?;
        aim::check_target_is_reachable(&plan)?;

        // Find the aim (the range of centipawns to steer towards) during the engine check, so that
        // a goal which proves to be out of this engine's reach is refused before anything is
        // stored.
        let aim = Cell::new(None);
        let find_aim = |pool: &mut Pool| {
            aim.set(Some(aim::aim_for(plan.goal(), pool, compute)?));
            Ok(())
        };
        request.with_engine_check(find_aim).perform(LOCK_NAME, |session| {
            hunt(session, aim.get().expect("the engine is checked before any work"))
        })
    }

    /// Returns the plan to store, which is the `stored` or the default plan with these settings
    /// applied. Conflicts with the stored plan are recorded in `differences`.
    fn revise(
        &self,
        stored: Option<&StoredHunt>,
        differences: &mut Differences,
    ) -> Result<StoredHunt> {
        let base = stored.cloned().unwrap_or_else(default_plan);

        // The number may go down. That only hides the later finds until it is raised again.
        let want = self.want.unwrap_or(base.want);
        if !(1..=MAX_WANT).contains(&want) {
            refuse!(InvalidSetting, [Setting::Want], "a hunt wants from 1 to {MAX_WANT} pairs");
        }

        let has_value_goal = self.target.is_some() || self.within.is_some();
        if has_value_goal && self.draw_rate.is_some() {
            refuse!(
                InvalidSetting,
                [Setting::DrawRate, Setting::Target, Setting::Within],
                "a hunt has either a draw rate, or a target and a distance from it"
            );
        }

        let requested = StoredHunt {
            want,
            nodes: self.nodes.unwrap_or(base.nodes),
            within: self.within.unwrap_or(base.within),
            seed: self.seed.unwrap_or(base.seed),
            reading: self.reading.unwrap_or(base.reading),
            target: self.target.unwrap_or(base.target),
            draw_rate: if has_value_goal { None } else { self.draw_rate.or(base.draw_rate) },
            sides: limit_sides(base.sides, self.white.as_deref(), self.black.as_deref())?,
        };
        if let Some(stored) = stored {
            // Merge only to record the conflicts, and discard the result, since a merge would never
            // lower `want`.
            stored.clone().merge(&requested, differences);
        }
        Ok(requested)
    }
}

/// Returns the defaults of a new hunt. `want` has no default, so it is 0 here, which `revise`
/// refuses.
fn default_plan() -> StoredHunt {
    let (_, even_limit_cp) = Band::LIMITS[0];
    StoredHunt {
        want: 0,
        nodes: Ladder::default().verified_nodes(),
        within: even_limit_cp,
        seed: method::SEED,
        reading: Reading::default(),
        target: 0,
        draw_rate: None,
        sides: Sides::default(),
    }
}

/// Runs the session's hunt, after a warning if it will take days.
fn hunt(session: &mut Session<'_>, aim: Aim) -> Result<Completion> {
    let plan: StoredHunt = session.plan();
    let forecast = Forecast::new(plan.nodes, aim, plan.sides.size(), session.nodes_per_second()?);
    let finds_left = plan.missing(&session.folder.journal)?.finds;
    if let Some(warning) = forecast.warning(finds_left) {
        session.compute.note(warning);
    }
    session.run_feed(&mut HuntFeed::new(&plan, aim, forecast))
}
