//! Times one piece of the libraries, and prints the times and the answer as JSON for `run.py`.
//!
//! Usage: `mbi-benches parse < TRANSCRIPT`, `mbi-benches bootstrap < POINTS`,
//! `mbi-benches schedule N`.

use std::{env, error::Error, hint::black_box, io, time::Instant};

use mbi_schedule::{Ladder, Schedule};
use mbi_stats::Correlation;
use mbi_uci::{Info, RelativeScore};
use serde_json::{Value, json};
use vampirc_uci::{UciInfoAttribute, UciMessage};

const PARSE_TRIES: u32 = 200;
const BOOTSTRAP_TRIES: u32 = 5;
const SCHEDULE_TRIES: u32 = 3;
const RESAMPLES: u32 = 10_000;
const BOOTSTRAP_SEED: u64 = 1;

fn main() -> Result<(), Box<dyn Error>> {
    let args: Vec<String> = env::args().skip(1).collect();
    let args: Vec<&str> = args.iter().map(String::as_str).collect();
    let result = match args[..] {
        ["parse"] => time_parsers(&io::read_to_string(io::stdin())?),
        ["bootstrap"] => {
            let points: Vec<(f64, f64)> = serde_json::from_str(&io::read_to_string(io::stdin())?)?;
            time_bootstrap(&points)
        }
        ["schedule", items] => time_schedule(items.parse()?),
        _ => return Err("give parse, bootstrap or schedule N".into()),
    };
    println!("{result}");
    Ok(())
}

/// The time that one try took, and what it computed.
struct Timed<T> {
    seconds: f64,
    answer: T,
}

/// Runs `work` several times, and returns the fastest try.
fn best_of<T>(tries: u32, work: impl Fn() -> T) -> Timed<T> {
    let timings = (0..tries).map(|_| {
        let start = Instant::now();
        let answer = black_box(work());
        Timed { seconds: start.elapsed().as_secs_f64(), answer }
    });
    timings
        .min_by(|left, right| left.seconds.total_cmp(&right.seconds))
        .expect("there is at least one try")
}

/// Times our parser of `info` lines against vampirc-uci's, and checks that both read the same
/// scores.
fn time_parsers(transcript: &str) -> Value {
    let lines = || transcript.lines().map(black_box);
    let ours = best_of(PARSE_TRIES, || lines().map(our_score).collect::<Vec<_>>());
    let vampirc = best_of(PARSE_TRIES, || lines().map(vampirc_score).collect::<Vec<_>>());
    assert_eq!(ours.answer, vampirc.answer);
    json!({ "lines": ours.answer.len(), "ours": ours.seconds, "vampirc": vampirc.seconds })
}

fn our_score(line: &str) -> Option<i32> {
    match Info::parse(line)?.score? {
        RelativeScore::Cp(cp) => Some(cp),
        RelativeScore::Mate(_) => None,
    }
}

fn vampirc_score(line: &str) -> Option<i32> {
    let UciMessage::Info(attributes) = vampirc_uci::parse_one(line) else { return None };
    attributes.into_iter().find_map(|attribute| match attribute {
        UciInfoAttribute::Score { cp, .. } => cp,
        _ => None,
    })
}

/// Times Spearman's correlation of `points` with its bootstrap interval.
fn time_bootstrap(points: &[(f64, f64)]) -> Value {
    let timed = best_of(BOOTSTRAP_TRIES, || {
        Correlation::bootstrap(black_box(points), RESAMPLES, BOOTSTRAP_SEED)
    });
    json!({ "seconds": timed.seconds, "correlation": timed.answer })
}

/// Times the schedule as it takes `items` pairs through the method's stages, with no engine.
fn time_schedule(items: u32) -> Value {
    let timed = best_of(SCHEDULE_TRIES, || {
        let mut schedule = Schedule::new(Ladder::default(), 0..items);
        while let Some(job) = schedule.next_job() {
            schedule.record(job, Some(fake_value(job.item + job.stage as u32)));
        }
        assert_eq!(schedule.progress()[0].done, items as usize);
        schedule.progress().iter().map(|stage| stage.done).sum::<usize>()
    });
    json!({ "seconds": timed.seconds, "searches": timed.answer })
}

/// Spreads keys over the values from -90 to +149 centipawns, by Knuth's multiplicative hash.
fn fake_value(key: u32) -> i32 {
    let hash = key.wrapping_mul(2_654_435_761) >> 16;
    (hash % 240) as i32 - 90
}
