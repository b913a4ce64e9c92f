//! Starting and resuming a hunt.

mod aim;
mod attempts;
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
use crate::engine::driver::Ended;
use crate::plan::hunt::StoredHunt;
use crate::run::outcome::Outcome;
use crate::work::hunt::attempts::Attempts;
use crate::work::hunt::forecast::Forecast;
use crate::work::request::Request;
use crate::work::session::Session;
use crate::work::sides::limit_sides;

const ROLE: &str = "hunt";
/// Past this, the staged search of a whole space serves better.
const MAX_WANT: usize = 10_000;

/// A hunt to start or resume. What is left unset is the folder's, or else the method's.
///
/// Each pair that it finds has the value that a plain search at the full budget gives. The same
/// seed gives the same pairs for any number of workers.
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
    /// Pairs within 10 centipawns at 128M nodes, or what the folder has planned.
    pub fn new() -> Self {
        Self::default()
    }

    /// How many pairs to find, from 1 to 10,000. A new hunt needs it, and a later call may
    /// change it.
    #[must_use]
    pub fn want(mut self, want: impl Into<Option<usize>>) -> Self {
        self.want = want.into();
        self
    }

    /// The budget at which a pair must meet the goal.
    #[must_use]
    pub fn nodes(mut self, nodes: impl Into<Option<Budget>>) -> Self {
        self.nodes = nodes.into();
        self
    }

    /// The greatest distance from the target, in centipawns.
    #[must_use]
    pub fn within(mut self, within: impl Into<Option<u32>>) -> Self {
        self.within = within.into();
        self
    }

    /// The value to hunt for, in centipawns for White. It is 0 unless set.
    #[must_use]
    pub fn target(mut self, target: impl Into<Option<i32>>) -> Self {
        self.target = target.into();
        self
    }

    /// Hunts for pairs whose draw rate, by the engine's estimate, lies in this range, whichever
    /// colour is better. It takes the place of `target` and `within`.
    #[must_use]
    pub fn draw_rate(mut self, draw_rate: impl Into<Option<DrawRate>>) -> Self {
        self.draw_rate = draw_rate.into();
        self
    }

    /// The only ranks that White may have.
    #[must_use]
    pub fn white(mut self, white: impl Into<Option<Vec<Sp>>>) -> Self {
        self.white = white.into();
        self
    }

    /// The only ranks that Black may have.
    #[must_use]
    pub fn black(mut self, black: impl Into<Option<Vec<Sp>>>) -> Self {
        self.black = black.into();
        self
    }

    /// Decides which pairs are tried.
    #[must_use]
    pub fn seed(mut self, seed: impl Into<Option<u64>>) -> Self {
        self.seed = seed.into();
        self
    }

    /// The rule that picks each value.
    #[must_use]
    pub fn reading(mut self, reading: impl Into<Option<Reading>>) -> Self {
        self.reading = reading.into();
        self
    }

    /// Hunts until the folder holds the wanted number, or the pairs run out. See [`Run::finds`](crate::Run::finds).
    ///
    /// # Errors
    ///
    /// Fails if a setting is out of range or differs from the folder's, if the engine cannot meet
    /// the goal, or with a shard or Slurm. It also fails if the engine is missing, is not fit or
    /// keeps failing, if the folder cannot be written or is busy with the same work, or if a stop
    /// is requested. Finished searches stay stored.
    pub fn run(&self, folder: impl AsRef<Path>, compute: &Compute) -> Result<Outcome> {
        if compute.shard.is_some() || compute.slurm.is_some() {
            refuse!(InvalidSetting, "a hunt chooses its pairs as it goes, so it cannot be split");
        }
        let request = Request::new(folder.as_ref(), compute)
            .with_lock(ROLE)
            .planning(|own, differences| self.revise(own, differences));
        let plan: StoredHunt = request.plan()?;
        request.check_first_budget(plan.nodes).and_then(|()| aim::refuse_far_target(&plan))?;
        // The aim is found before anything is stored, because a goal can prove to be out of reach.
        let aim = Cell::new(None);
        let find_aim = |pool: &mut Pool| {
            aim::aim_for(plan.goal(), pool, compute).map(|found| aim.set(Some(found)))
        };
        request.needing(find_aim).perform(ROLE, |session| {
            hunt(session, aim.get().expect("the engine is checked before any work"))
        })
    }

    /// The plan to store: the folder's, or else the method's, with what is set here on top.
    fn revise(
        &self,
        stored: Option<&StoredHunt>,
        differences: &mut Differences,
    ) -> Result<StoredHunt> {
        let own = stored.cloned().unwrap_or_else(|| StoredHunt {
            want: 0,
            nodes: Ladder::default().verified_nodes(),
            within: Band::LIMITS[0].1,
            seed: method::SEED,
            reading: Reading::default(),
            target: 0,
            draw_rate: None,
            sides: Sides::default(),
        });
        // Wanting fewer hides the later finds until more are wanted again, and loses none.
        let want = self.want.unwrap_or(own.want);
        if !(1..=MAX_WANT).contains(&want) {
            refuse!(InvalidSetting, [Setting::Want], "a hunt wants from 1 to {MAX_WANT} pairs");
        }
        let names_a_value = self.target.is_some() || self.within.is_some();
        if names_a_value && self.draw_rate.is_some() {
            refuse!(
                InvalidSetting,
                [Setting::DrawRate, Setting::Target, Setting::Within],
                "a hunt has either a draw rate, or a target and a distance from it"
            );
        }
        let wanted = StoredHunt {
            want,
            nodes: self.nodes.unwrap_or(own.nodes),
            within: self.within.unwrap_or(own.within),
            seed: self.seed.unwrap_or(own.seed),
            reading: self.reading.unwrap_or(own.reading),
            target: self.target.unwrap_or(own.target),
            draw_rate: self.draw_rate.or(own.draw_rate.filter(|_| !names_a_value)),
            sides: limit_sides(own.sides, [&self.white, &self.black])?,
        };
        if let Some(stored) = stored {
            stored.clone().join(&wanted, differences);
        }
        Ok(wanted)
    }
}

fn hunt(session: &mut Session<'_>, aim: Aim) -> Result<Ended> {
    let plan: StoredHunt = session.plan();

    let forecast = Forecast::new(plan.nodes, aim, plan.sides.size(), session.nodes_per_second()?);
    let warning = forecast.warning(plan.missing(&session.folder.journal)?.finds);
    warning.into_iter().for_each(|warning| session.compute.note(warning));
    session.work_through(&mut Attempts::new(&plan, aim, forecast))
}
