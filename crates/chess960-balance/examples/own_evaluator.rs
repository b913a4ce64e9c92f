//! Drives the staged schedule with an evaluator that is not a chess engine:
//! `cargo run --example own_evaluator`.

use chess960_balance::{Budget, Ladder, LadderError, Pair, Schedule, Sp, Space, rating};

/// A toy evaluation in centipawns for White. The side whose queen is nearer the centre is better.
/// Like an engine's, the value has an error that shrinks as the budget grows.
fn evaluate(pair: Pair, nodes: Budget) -> Option<i32> {
    let advantage = queen_distance(pair.black())? - queen_distance(pair.white())?;
    let error = u64::from(pair.black().number()) * 100 / nodes.get();
    Some(10 * advantage + error as i32)
}

/// Returns the queen's distance from the middle of the back rank, in half squares.
fn queen_distance(sp: Sp) -> Option<i32> {
    let file = sp.setup().find('Q')? as i32;
    Some((2 * file - 7).abs())
}

fn main() -> Result<(), LadderError> {
    // Each stage has a budget and a window. A pair advances while its value is inside the window.
    let ladder: Ladder = "1k:50,10k:30,100k:10".parse()?;
    let some_pairs = Space::Half.pairs().step_by(997);

    let mut schedule = Schedule::new(ladder.clone(), some_pairs);
    while let Some(job) = schedule.next_job() {
        schedule.record(job, evaluate(job.item, job.nodes));
    }

    for best in rating(&ladder, schedule.verified()).iter().take(5) {
        println!("{}: {:?} at stage {}", best.item, best.value, best.stage);
    }
    Ok(())
}
