//! A hunt without an engine, so that a test can choose the order in which results arrive.

use mbi_positions::{Colour, Sides, Sp};
use mbi_records::{Budget, Line, Reading, Search, StoppedSearch};
use mbi_stats::Seeded;
use proptest::{prelude::*, sample::Index, test_runner::RngSeed};

use super::*;

/// The record of a job. Its values depend on the pair alone, as an engine's do.
fn perform(job: &Job) -> Record {
    let Key::Search(pair, budget) = job.key() else { panic!("a hunt only searches") };
    let ranks = [pair.white(), pair.black()].map(|sp| u64::from(sp.number()));
    let mut random = Seeded::new("made-up values", &ranks);
    let (value, mut lines) = (random.below(160) as i32 - 80, Vec::new());
    for depth in 1..=12 {
        let line = Line::new(depth, Score::Cp(value + random.below(21) as i32 - 10), 20 << depth);
        let has_strayed =
            matches!(job, Job::Attempt(.., corridor) if corridor.is_left_by(&line.iteration()));
        lines.push(line);
        if has_strayed {
            let iterations = lines.iter().map(Line::iteration).collect();
            let search = StoppedSearch::new(budget, iterations, 20 << depth);
            return Record::StoppedSearch { pair, search };
        }
    }
    Record::Search { pair, search: Search::from_lines(budget, lines), raw: Vec::new() }
}

/// The finds of a hunt with `workers` jobs in flight, which finish in the order of `picks`.
fn finds(plan: &StoredHunt, workers: usize, picks: &[Index]) -> Result<Vec<Pair>> {
    let folder = tempfile::tempdir()?;
    let mut journal = Journal::open(folder.path())?;
    let aim = Aim::at(plan.target, plan.within);
    let mut attempts = Attempts::new(plan, aim, Forecast::new(plan.nodes, aim, 1, 1.0));
    let mut in_flight = Vec::new();
    for pick in picks.iter().cycle() {
        while in_flight.len() < workers
            && let Some(job) = attempts.next_job(&mut journal)?
        {
            in_flight.push(job);
        }
        if in_flight.is_empty() {
            break;
        }
        let record = perform(&in_flight.swap_remove(pick.index(in_flight.len())));
        journal.append(&record)?;
        attempts.on_result(&record);
    }
    Ok(plan.finds_among(&plan.counted(&journal)?).iter().map(|find| find.item).collect())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 12,
        rng_seed: RngSeed::Fixed(960),
        ..Default::default()
    })]

    /// With few ranks the pairs run out, so that those which were given up get a second turn.
    #[test]
    fn the_finds_do_not_depend_on_the_order_in_which_results_arrive(
        seed: u64, want in 5..30_usize, ranks in 6..25_usize, workers in 2..80_usize,
        picks in prop::collection::vec(any::<Index>(), 1..30),
    ) {
        let few = || Sp::all().take(ranks);
        let sides = Sides::default().limit(Colour::White, few()).limit(Colour::Black, few());
        let (nodes, reading) = (Budget::of(100_000), Reading::default());
        let plan =
            StoredHunt { want, nodes, within: 10, seed, reading, target: 0, draw_rate: None, sides };
        let in_order = finds(&plan, 1, &picks)?;
        prop_assert!(!in_order.is_empty());
        prop_assert_eq!(finds(&plan, workers, &picks)?, in_order);
    }
}
