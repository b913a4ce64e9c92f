//! Turning a hunt's goal into values to steer toward.

use mbi_dataset::Record;
use mbi_positions::{Pair, Sides, Sp, Space};
use mbi_records::{Budget, Reading, Score};
use mbi_runner::Pool;
use mbi_schedule::hunt::Aim;

use crate::base::error::{Result, refuse};
use crate::base::goal::{GAUGING_SEARCHES, Goal, Measures};
use crate::base::hint::Setting;
use crate::engine::compute::Compute;
use crate::engine::job::Job;
use crate::engine::unstored::perform_all;
use crate::plan::hunt::StoredHunt;
use crate::results::estimates::Estimates;

/// A value this near to zero has as many draws as any, give or take [`DRAWS_SLACK`].
const LEVEL_CP: u32 = 3;

const DRAWS_SLACK: u16 = 5;

/// Refuses a target that is beyond the range of every estimate, since the hunt would never end.
pub(crate) fn refuse_far_target(plan: &StoredHunt) -> Result<()> {
    let Goal::Value { target, within } = plan.goal() else { return Ok(()) };
    // A few pairs soon run out, and are too few to tell by their estimates.
    let (all, estimates) = (Sides::default(), Estimates::builtin()?);
    let sides = if plan.sides.size() < Sp::COUNT { &all } else { &plan.sides };
    let reach = within.saturating_add(estimates.estimator.margins()[1].unsigned_abs());
    let values = || sides.pairs().map(|pair| estimates.centipawns(pair));
    if values().any(|cp| cp.abs_diff(target) <= reach) {
        return Ok(());
    }
    let [least, most] = [values().min(), values().max()].map(|cp| Score::Cp(cp.unwrap_or(0)));
    refuse!(
        InvalidSetting,
        [Setting::Target],
        "no pair comes near {}: the estimates run from {least} to {most} cp, so give a target between those",
        Score::Cp(target)
    );
}

/// The values to steer toward. The same engine always gives the same aim.
pub(crate) fn aim_for(goal: Goal, pool: &mut Pool, compute: &Compute) -> Result<Aim> {
    let rate = match goal {
        Goal::Value { target, within } => return Ok(Aim::at(target, within)),
        Goal::Draws(rate) => rate,
    };
    if !pool.abilities().gives_wdl {
        refuse!(
            MissingData,
            [Setting::Target],
            "the engine gives no win, draw and loss, so there is no draw rate: use Stockfish, or \
             hunt for a target value"
        );
    }
    let seen = gauge(pool, compute)?;
    let at_level =
        seen.iter().filter(|(cp, _)| cp.unsigned_abs() <= LEVEL_CP).map(|(_, draws)| *draws);
    if let Some(most) = at_level.max().filter(|most| most + DRAWS_SLACK < rate.low()) {
        refuse!(
            InvalidSetting,
            [Setting::DrawRate],
            "even in a level start, this engine's draw rate is only {}%: give a lower one",
            f64::from(most) / 10.0
        );
    }
    Ok(Aim::at_draw_rate(rate, &seen))
}

/// Values from all over the space, each with the draws that the engine expects.
fn gauge(pool: &mut Pool, compute: &Compute) -> Result<Vec<(i32, u16)>> {
    // The step has no factor in common with 960, so both sides' ranks vary.
    let spread = Space::Full.pairs().step_by(Space::Full.size() / GAUGING_SEARCHES - 7);
    let job = |pair: Pair| Job::Search(pair, Budget::MIN);
    let jobs = Vec::from_iter(spread.take(GAUGING_SEARCHES).map(job));
    let unlimited = compute.clone().max_time(None).max_nodes(None);
    let records = perform_all(pool, "searches that gauge the draw rate", &jobs, &unlimited)?;
    let point = |record: &Record| {
        let Record::Search { search, .. } = record else { return None };
        let Measures { cp, draws } = Measures::of(search.line(Reading::Completed));
        cp.zip(draws)
    };
    Ok(records.iter().filter_map(point).collect())
}
