//! A hunt without an engine, so that a test can choose the order in which results arrive.

use mbi_positions::{Colour, Sides, Sp};
use mbi_records::{Budget, Line, Reading, Search, StoppedSearch};
use mbi_stats::SeededRng;
use proptest::{prelude::*, sample::Index, test_runner::RngSeed};

use super::*;

/// Makes up the record of a job. Its scores depend on the pair alone, as an engine's do.
fn fake_record(job: &Job) -> Record {
    let Key::Search(pair, budget) = job.key() else { panic!("a hunt only searches") };
    let numbers = [u64::from(pair.white().number()), u64::from(pair.black().number())];
    let mut random = SeededRng::new("made-up values", &numbers);
    let true_cp = random.below(160) as i32 - 80;

    let mut lines = Vec::new();
    for depth in 1..=12 {
        let noise_cp = random.below(21) as i32 - 10;
        let nodes = 20 << depth;
        let line = Line::new(depth, Score::Cp(true_cp + noise_cp), nodes);
        let has_strayed =
            matches!(job, Job::Attempt(.., corridor) if corridor.excludes(&line.iteration()));
        lines.push(line);
        if has_strayed {
            let iterations = lines.iter().map(Line::iteration).collect();
            let search = StoppedSearch::new(budget, iterations, nodes);
            return Record::StoppedSearch { pair, search };
        }
    }
    Record::Search { pair, search: Search::from_lines(budget, lines), raw: Vec::new() }
}

/// Runs a hunt with `workers` jobs in flight, and returns its finds. `picks` decide which job ends
/// next.
fn run_hunt(plan: &StoredHunt, workers: usize, picks: &[Index]) -> Result<Vec<Pair>> {
    let folder = tempfile::tempdir()?;
    let mut journal = Journal::open(folder.path())?;
    let aim = Aim::at(plan.target, plan.within);
    let mut feed = HuntFeed::new(plan, aim, Forecast::new(plan.nodes, aim, 1, 1.0));
    let mut in_flight = Vec::new();
    for pick in picks.iter().cycle() {
        while in_flight.len() < workers
            && let Some(job) = feed.next_job(&mut journal)?
        {
            in_flight.push(job);
        }
        if in_flight.is_empty() {
            break;
        }
        let record = fake_record(&in_flight.swap_remove(pick.index(in_flight.len())));
        journal.append(&record)?;
        feed.on_result(&record);
    }
    Ok(plan.finds_among(&plan.counted_searches(&journal)?).iter().map(|find| find.item).collect())
}

/// Returns a hunt for even pairs, in which each side has one of the first `back_ranks` back ranks.
fn small_plan(seed: u64, want: usize, back_ranks: usize) -> StoredHunt {
    let allowed = || Sp::all().take(back_ranks);
    StoredHunt {
        want,
        nodes: Budget::of(100_000),
        within: 10,
        seed,
        reading: Reading::default(),
        target: 0,
        draw_rate: None,
        sides: Sides::default().limit(Colour::White, allowed()).limit(Colour::Black, allowed()),
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 12,
        rng_seed: RngSeed::Fixed(960),
        ..Default::default()
    })]

    /// With few back ranks the pairs run out, so that the retries are tested too.
    #[test]
    fn the_finds_do_not_depend_on_the_order_in_which_results_arrive(
        seed: u64,
        want in 5..30_usize,
        back_ranks in 6..25_usize,
        workers in 2..80_usize,
        picks in prop::collection::vec(any::<Index>(), 1..30),
    ) {
        let plan = small_plan(seed, want, back_ranks);
        let finds_of_one_worker = run_hunt(&plan, 1, &picks)?;
        prop_assert!(!finds_of_one_worker.is_empty());
        prop_assert_eq!(run_hunt(&plan, workers, &picks)?, finds_of_one_worker);
    }
}
