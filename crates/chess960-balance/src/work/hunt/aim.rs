//! Turning a hunt's goal into its *aim*: the range of centipawn values that the hunt steers
//! towards. A hunt searches pairs until a given number of them meet the goal.
//!
//! If the goal is a range of values, that range is the aim. For a draw rate, some tiny searches
//! first measure which draw rate the engine reports at which value.

use mbi_dataset::Record;
use mbi_positions::{Sides, Sp, Space};
use mbi_records::{Budget, Reading, Score};
use mbi_runner::Pool;
use mbi_schedule::hunt::Aim;

use crate::base::error::{Result, refuse};
use crate::base::goal::{CALIBRATION_SEARCHES, Goal, SearchMetrics};
use crate::base::hint::Setting;
use crate::engine::compute::Compute;
use crate::engine::job::Job;
use crate::engine::unstored::perform_all;
use crate::plan::hunt::StoredHunt;
use crate::results::estimates::Estimates;

/// A start whose value is at most this far from zero counts as level. Level starts have the most
/// draws.
const LEVEL_CP: u32 = 3;

/// How far the highest possible draw rate may lie above that of the level starts, in 1,000 games.
const DRAW_RATE_SLACK: u16 = 5;

/// Refuses a target that no pair's estimate comes near, since the hunt would never end.
pub(super) fn check_target_is_reachable(plan: &StoredHunt) -> Result<()> {
    let Goal::Value { target, within } = plan.goal() else { return Ok(()) };
    let estimates = Estimates::builtin()?;

    // If the hunt has fewer than 960 pairs, test the target against all pairs instead. So few soon
    // run out anyway, and are too few to judge by their estimates.
    let all_sides = Sides::default();
    let sides = if plan.sides.size() < Sp::COUNT { &all_sides } else { &plan.sides };
    let values = || sides.pairs().map(|pair| estimates.centipawns(pair));

    let [_, upper_margin] = estimates.estimator.margins();
    let reach = within.saturating_add(upper_margin.unsigned_abs());
    if values().any(|cp| cp.abs_diff(target) <= reach) {
        return Ok(());
    }

    let lowest = Score::Cp(values().min().unwrap_or(0));
    let highest = Score::Cp(values().max().unwrap_or(0));
    refuse!(
        InvalidSetting,
        [Setting::Target],
        "no pair comes near {}: the estimates run from {lowest} to {highest} cp, so give a target \
         between those",
        Score::Cp(target)
    );
}

/// Returns the aim for `goal`. The same engine always gives the same aim.
pub(super) fn aim_for(goal: Goal, pool: &mut Pool, compute: &Compute) -> Result<Aim> {
    let rate = match goal {
        Goal::Value { target, within } => return Ok(Aim::at(target, within)),
        Goal::Draws(rate) => rate,
    };
    if !pool.capabilities().gives_wdl {
        refuse!(
            MissingData,
            [Setting::Target],
            "the engine gives no win, draw and loss, so there is no draw rate: use Stockfish, or \
             hunt for a target value"
        );
    }

    let samples = calibrate_draw_rates(pool, compute)?;
    let level_draws = samples
        .iter()
        .filter(|(cp, _)| cp.unsigned_abs() <= LEVEL_CP)
        .map(|(_, draws)| *draws)
        .max();
    if let Some(level_draws) = level_draws
        && level_draws + DRAW_RATE_SLACK < rate.low()
    {
        refuse!(
            InvalidSetting,
            [Setting::DrawRate],
            "even in a level start, this engine's draw rate is only {}%: give a lower one",
            f64::from(level_draws) / 10.0
        );
    }
    Ok(Aim::at_draw_rate(rate, &samples))
}

/// Searches pairs from all over the space at the smallest budget. Returns each one's value in
/// centipawns, with the draws that the engine expects in 1,000 games.
fn calibrate_draw_rates(pool: &mut Pool, compute: &Compute) -> Result<Vec<(i32, u16)>> {
    // Taking off 7 leaves a step with no factor in common with 960, so both sides' back ranks vary.
    let step = Space::Full.size() / CALIBRATION_SEARCHES - 7;
    let jobs: Vec<Job> = Space::Full
        .pairs()
        .step_by(step)
        .take(CALIBRATION_SEARCHES)
        .map(|pair| Job::Search(pair, Budget::MIN))
        .collect();
    let unlimited = compute.clone().max_time(None).max_nodes(None);
    let records = perform_all(pool, "searches that gauge the draw rate", &jobs, &unlimited)?;

    let mut samples = Vec::new();
    for record in &records {
        if let Record::Search { search, .. } = record
            && let SearchMetrics { cp: Some(cp), draws: Some(draws) } =
                SearchMetrics::of(search.line(Reading::Completed))
        {
            samples.push((cp, draws));
        }
    }
    Ok(samples)
}
