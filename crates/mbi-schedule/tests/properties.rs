//! Properties of the schedule that hold for any values and any order of results.

use std::collections::{BTreeMap, BTreeSet};

use mbi_records::Budget;
use mbi_schedule::{Coverage, Job, Ladder, Schedule, Standing, rating};
use proptest::{prelude::*, sample::Index, test_runner::RngSeed};

/// Each item's value at each stage of the ladder and of three doublings.
type Values = Vec<[Option<i32>; 6]>;
/// The value of each finished search, by item and stage.
type Results = BTreeMap<(usize, usize), Option<i32>>;

/// The windows of [`ladder`].
const WINDOWS: [u32; 3] = [50, 30, 35];
const LAST_STAGE: usize = 2;

fn ladder() -> Ladder {
    "1k:50,5k:30,20k:35".parse().unwrap()
}

fn any_values() -> impl Strategy<Value = Values> {
    prop::collection::vec(prop::array::uniform6(prop::option::weighted(0.95, -60..60)), 0..60)
}

fn new_schedule(values: &Values) -> Schedule<usize> {
    Schedule::new(ladder(), 0..values.len())
}

/// Runs until no job is left, with up to `workers` jobs in flight. `picks` choose which job
/// finishes next.
fn drain(
    schedule: &mut Schedule<usize>,
    values: &Values,
    workers: usize,
    picks: &[Index],
    results: &mut Results,
) {
    let mut in_flight: Vec<Job<usize>> = Vec::new();
    for pick in picks.iter().cycle() {
        while in_flight.len() < workers
            && let Some(job) = schedule.next_job()
        {
            in_flight.push(job);
        }
        if in_flight.is_empty() {
            return;
        }

        let job = in_flight.swap_remove(pick.index(in_flight.len()));
        let value = values[job.item][job.stage];
        assert!(results.insert((job.item, job.stage), value).is_none(), "{job:?} came twice");
        schedule.record(job, value);
    }
}

/// Returns each item's standing at its deepest stage.
fn deepest(results: &Results) -> Vec<Standing<usize>> {
    let by_item: BTreeMap<_, _> = results
        .iter()
        .map(|(&(item, stage), &value)| (item, Standing::new(item, stage, value)))
        .collect();
    by_item.into_values().collect()
}

fn is_inside(stage: usize, value: Option<i32>) -> bool {
    value.is_some_and(|value| value.unsigned_abs() <= WINDOWS[stage.min(LAST_STAGE)])
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(960), ..Default::default() })]

    #[test]
    fn exactly_the_items_inside_each_window_advance(
        values in any_values(),
        workers in 1..9_usize,
        picks in prop::collection::vec(any::<Index>(), 1..20),
    ) {
        let mut results = Results::new();
        drain(&mut new_schedule(&values), &values, workers, &picks, &mut results);
        for (item, item_values) in values.iter().enumerate() {
            for stage in 0..item_values.len() {
                let is_due = stage <= LAST_STAGE
                    && (0..stage).all(|earlier| is_inside(earlier, item_values[earlier]));
                prop_assert_eq!(results.contains_key(&(item, stage)), is_due);
            }
        }

        let standings = deepest(&results);
        let with_value = standings.iter().filter(|standing| standing.value.is_some()).count();
        let coverage = Coverage::of(&ladder(), standings);
        prop_assert_eq!(coverage.explored, values.len());
        prop_assert_eq!(coverage.in_pipeline, 0);

        let mut total = 0;
        let mut with_side = 0;
        for stage in &coverage.stages {
            total += stage.pairs;
            with_side += stage.even + stage.white_better + stage.black_better;
        }
        prop_assert_eq!(total, values.len());
        prop_assert_eq!(with_side, with_value);
    }

    #[test]
    fn an_interrupted_search_resumes_to_the_same_end(
        values in any_values(),
        done in 0..80_usize,
        pick: Index,
    ) {
        let mut unbroken = Results::new();
        drain(&mut new_schedule(&values), &values, 1, &[pick], &mut unbroken);

        let mut interrupted = new_schedule(&values);
        let mut results = Results::new();
        for _ in 0..done {
            let Some(job) = interrupted.next_job() else { break };
            results.insert((job.item, job.stage), values[job.item][job.stage]);
            interrupted.record(job, values[job.item][job.stage]);
        }
        let waiting: usize = interrupted.progress()[1..].iter().map(|stage| stage.left).sum();
        prop_assert_eq!(Coverage::of(&ladder(), deepest(&results)).in_pipeline, waiting);

        let known = |item, nodes| results.get(&(item, ladder().stage_of(nodes)?)).copied();
        let mut resumed = Schedule::resume(ladder(), 0..values.len(), known);
        prop_assert_eq!(resumed.progress(), interrupted.progress());
        drain(&mut resumed, &values, 3, &[pick], &mut results);
        prop_assert_eq!(results, unbroken);
    }

    #[test]
    fn doublings_take_the_best_of_the_rating(
        values in any_values(),
        keep in 1..6_usize,
        pick: Index,
    ) {
        let mut schedule = new_schedule(&values);
        let mut results = Results::new();
        drain(&mut schedule, &values, 2, &[pick], &mut results);

        for _ in 0..3 {
            let rated = rating(&ladder(), deepest(&results));
            let verified = deepest(&results)
                .into_iter()
                .filter(|standing| standing.stage >= LAST_STAGE && standing.value.is_some());
            prop_assert_eq!(rated.len(), verified.count());

            let key = |standing: &Standing<usize>| {
                (standing.value.unwrap().abs(), -(standing.stage as i32), standing.item)
            };
            for [better, worse] in rated.array_windows() {
                prop_assert!(key(better) < key(worse));
            }

            let expected: Vec<_> = rated
                .iter()
                .filter(|standing| is_inside(standing.stage, standing.value))
                .take(keep)
                .map(|best| (best.item, Budget::of(40_000 << (best.stage - LAST_STAGE))))
                .collect();
            prop_assert_eq!(&schedule.choose_doubling(keep), &expected);

            let searches_before = results.len();
            schedule.begin_doubling(&expected);
            drain(&mut schedule, &values, 2, &[pick], &mut results);
            prop_assert_eq!(results.len() - searches_before, expected.len());
            prop_assert!(!schedule.is_doubling());
        }
    }
}

#[test]
fn the_closest_to_zero_goes_first() {
    let screened = |item: i32, nodes| (nodes == Budget::MIN).then_some(Some(item));
    let mut schedule = Schedule::resume(ladder(), [40, -3, 51, 12, -50], screened);
    let order: Vec<i32> = std::iter::from_fn(|| schedule.next_job()).map(|job| job.item).collect();
    assert_eq!(order, [-3, 12, 40, -50]);
}

#[test]
fn stages_share_the_nodes_so_that_items_are_verified_early() {
    let mut schedule = Schedule::new(ladder(), 0..100_000);
    let mut nodes_by_stage = [0; 3];
    let mut verified = BTreeSet::new();
    for _ in 0..1250 {
        let job = schedule.next_job().unwrap();
        nodes_by_stage[job.stage] += job.nodes.get();
        if job.stage == LAST_STAGE {
            verified.insert(job.item);
        }
        schedule.record(job, Some(0));
    }

    assert_eq!(nodes_by_stage, [1_000_000; 3]);
    assert_eq!(verified.len(), 50);
}
