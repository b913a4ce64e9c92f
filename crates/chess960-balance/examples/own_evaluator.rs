//! Drives the staged schedule with an evaluator that is no chess engine:
//! `cargo run --example own_evaluator`.

use chess960_balance::{Budget, Ladder, LadderError, Pair, Schedule, Sp, Space, rating};

/// A toy: the side whose queen is nearer the centre is better, and a larger budget blurs less.
fn evaluate(pair: Pair, nodes: Budget) -> Option<i32> {
    let off_centre = |sp: Sp| sp.setup().find('Q').map(|file| (2 * file as i32 - 7).abs());
    let blur = (u64::from(pair.black().number()) * 100 / nodes.get()) as i32;
    Some(10 * (off_centre(pair.black())? - off_centre(pair.white())?) + blur)
}

fn main() -> Result<(), LadderError> {
    let ladder: Ladder = "1k:50,10k:30,100k:10".parse()?;
    let mut schedule = Schedule::new(ladder.clone(), Space::Half.pairs().step_by(997));
    while let Some(job) = schedule.next_job() {
        schedule.record(job, evaluate(job.item, job.nodes));
    }
    for best in rating(&ladder, schedule.verified()).iter().take(5) {
        println!("{}: {:?} at stage {}", best.item, best.value, best.stage);
    }
    Ok(())
}
