//! What holds for any values and any order of results.

use std::collections::{BTreeMap, BTreeSet};

use mbi_records::Budget;
use mbi_schedule::{Coverage, Job, Ladder, Schedule, Standing, rating};
use proptest::{prelude::*, sample::Index, test_runner::RngSeed};

/// Each item's value at each stage of the ladder and of three doublings.
type Values = Vec<[Option<i32>; 6]>;
type Results = BTreeMap<(usize, usize), Option<i32>>;

const WINDOWS: [u32; 3] = [50, 30, 35];

fn ladder() -> Ladder {
    "1k:50,5k:30,20k:35".parse().unwrap()
}

fn any_values() -> impl Strategy<Value = Values> {
    prop::collection::vec(prop::array::uniform6(prop::option::weighted(0.95, -60..60)), 0..60)
}

/// Works until no job is left, with up to `workers` in flight, which finish in the order of `picks`.
fn drain(
    schedule: &mut Schedule<usize>,
    values: &Values,
    workers: usize,
    picks: &[Index],
    results: &mut Results,
) {
    let mut in_flight: Vec<Job<usize>> = Vec::new();
    for pick in picks.iter().cycle() {
        in_flight
            .extend(std::iter::from_fn(|| schedule.next_job()).take(workers - in_flight.len()));
        if in_flight.is_empty() {
            return;
        }
        let job = in_flight.swap_remove(pick.index(in_flight.len()));
        let value = values[job.item][job.stage];
        assert!(results.insert((job.item, job.stage), value).is_none(), "{job:?} came twice");
        schedule.record(job, value);
    }
}

fn deepest(results: &Results) -> Vec<Standing<usize>> {
    let by_item: BTreeMap<_, _> = results
        .iter()
        .map(|(&(item, stage), &value)| (item, Standing::new(item, stage, value)))
        .collect();
    by_item.into_values().collect()
}

fn is_inside(stage: usize, value: Option<i32>) -> bool {
    value.is_some_and(|value| value.unsigned_abs() <= WINDOWS[stage.min(2)])
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(960), ..Default::default() })]

    #[test]
    fn exactly_the_items_inside_each_window_advance(
        values in any_values(), workers in 1..9_usize, picks in prop::collection::vec(any::<Index>(), 1..20),
    ) {
        let mut results = Results::new();
        drain(&mut Schedule::new(ladder(), 0..values.len()), &values, workers, &picks, &mut results);
        for (item, own) in values.iter().enumerate() {
            for stage in 0..6 {
                let is_due = stage < 3 && (0..stage).all(|below| is_inside(below, own[below]));
                prop_assert_eq!(results.contains_key(&(item, stage)), is_due);
            }
        }
        let coverage = Coverage::of(&ladder(), deepest(&results));
        prop_assert_eq!((coverage.explored, coverage.in_pipeline), (values.len(), 0));
        prop_assert_eq!(coverage.stages.iter().map(|stage| stage.pairs).sum::<usize>(), values.len());
        let sides: usize = coverage.stages.iter().map(|s| s.even + s.white_better + s.black_better).sum();
        prop_assert_eq!(sides, deepest(&results).iter().filter(|s| s.value.is_some()).count());
    }

    #[test]
    fn an_interrupted_search_resumes_to_the_same_end(values in any_values(), done in 0..80_usize, pick: Index) {
        let mut unbroken = Results::new();
        drain(&mut Schedule::new(ladder(), 0..values.len()), &values, 1, &[pick], &mut unbroken);

        let (mut first, mut results) = (Schedule::new(ladder(), 0..values.len()), Results::new());
        for _ in 0..done {
            let Some(job) = first.next_job() else { break };
            results.insert((job.item, job.stage), values[job.item][job.stage]);
            first.record(job, values[job.item][job.stage]);
        }
        let waiting: usize = first.progress()[1..].iter().map(|stage| stage.left).sum();
        prop_assert_eq!(Coverage::of(&ladder(), deepest(&results)).in_pipeline, waiting);

        let known = |item, nodes| results.get(&(item, ladder().stage_of(nodes)?)).copied();
        let mut resumed = Schedule::resume(ladder(), 0..values.len(), known);
        prop_assert_eq!(resumed.progress(), first.progress());
        drain(&mut resumed, &values, 3, &[pick], &mut results);
        prop_assert_eq!(results, unbroken);
    }

    #[test]
    fn doublings_take_the_best_of_the_method_s_rating(values in any_values(), keep in 1..6_usize, pick: Index) {
        let (mut schedule, mut results) = (Schedule::new(ladder(), 0..values.len()), Results::new());
        drain(&mut schedule, &values, 2, &[pick], &mut results);
        for _ in 0..3 {
            let rated = rating(&ladder(), deepest(&results));
            let verified = deepest(&results).into_iter().filter(|s| s.stage >= 2 && s.value.is_some());
            prop_assert_eq!(rated.len(), verified.count());
            for neighbours in rated.windows(2) {
                let key = |s: Standing<usize>| (s.value.unwrap().abs(), -(s.stage as i32), s.item);
                prop_assert!(key(neighbours[0]) < key(neighbours[1]));
            }

            let best = rated.iter().filter(|s| is_inside(s.stage, s.value)).take(keep);
            let expected: Vec<_> = best.map(|s| (s.item, Budget::of(40_000 << (s.stage - 2)))).collect();
            prop_assert_eq!(&schedule.choose_doubling(keep), &expected);
            let before = results.len();
            schedule.begin_doubling(&expected);
            drain(&mut schedule, &values, 2, &[pick], &mut results);
            prop_assert_eq!((results.len() - before, schedule.is_doubling()), (expected.len(), false));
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
    let (mut schedule, mut nodes, mut verified) =
        (Schedule::new(ladder(), 0..100_000), [0; 3], BTreeSet::new());
    for _ in 0..1250 {
        let job = schedule.next_job().unwrap();
        nodes[job.stage] += job.nodes.get();
        verified.extend((job.stage == 2).then_some(job.item));
        schedule.record(job, Some(0));
    }
    assert_eq!((nodes, verified.len()), ([1_000_000; 3], 50));
}
