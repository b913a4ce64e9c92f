//! The consensus, on simulated searches whose true values and errors are known.

use mbi_stats::{CombineError, ExclusionReason, RankBy, SeededRng, balance_index, combine};
use proptest::{collection::vec, option::weighted, prelude::*};

type Source = Vec<Option<f64>>;

/// The true z-scores of 960 starts, from which searches with errors are simulated.
struct Simulation {
    random: SeededRng,
    truth: Vec<f64>,
}

/// Returns a nearly normal number, as the sum of twelve uniform ones.
fn normal(random: &mut SeededRng) -> f64 {
    (0..12).map(|_| random.below(1_000_001) as f64 / 1e6).sum::<f64>() - 6.0
}

impl Simulation {
    fn new(seed: u64) -> Self {
        let mut random = SeededRng::new("consensus test", &[seed]);
        Self { truth: (0..960).map(|_| normal(&mut random)).collect(), random }
    }

    /// Simulates a search. `reliability` is the share of its variance that is not error.
    fn search(&mut self, reliability: f64, mean: f64, deviation: f64) -> Source {
        let value = |truth: &f64| {
            let error = (1.0 - reliability).sqrt() * normal(&mut self.random);
            Some(mean + deviation * (reliability.sqrt() * truth + error))
        };
        self.truth.iter().map(value).collect()
    }

    /// Counts the starts whose range holds their index in a search that is deeper than a search of
    /// this `reliability`.
    fn count_ranges_held(
        &mut self,
        sources: &[Source],
        witnesses: &[Source],
        reliability: f64,
        mean: f64,
    ) -> usize {
        let deeper = self.search(1.0 - 0.6 * (1.0 - reliability), mean, 14.0);
        let values: Vec<i32> = deeper.iter().flatten().map(|cp| cp.round() as i32).collect();
        let placings = balance_index(&values, RankBy::Distance);

        let starts = combine(sources, witnesses, RankBy::Distance).unwrap().starts;
        starts
            .into_iter()
            .flatten()
            .zip(placings)
            .filter(|(start, placing)| (start.low..=start.high).contains(&placing.mbi.unwrap()))
            .count()
    }
}

#[test]
fn the_ranges_hold_a_deeper_search_four_times_in_five() {
    let cases: [(&[f64], f64); 5] = [
        (&[0.6, 0.6], 30.0),
        (&[0.6, 0.45, 0.5], 30.0),
        (&[0.6, 0.5, 0.5, 0.85], 30.0),
        (&[0.7; 6], 30.0),
        (&[0.6, 0.5, 0.5], 5.0),
    ];
    for (reliabilities, mean) in cases {
        let mut held = 0;
        for seed in 0..5 {
            let mut simulation = Simulation::new(seed);
            let sources: Vec<_> = reliabilities
                .iter()
                .map(|reliability| simulation.search(*reliability, mean, 14.0))
                .collect();
            held += simulation.count_ranges_held(&sources, &[], reliabilities[0], mean);
        }
        let percent = held * 100 / (5 * 960);
        assert!((77..=85).contains(&percent), "{reliabilities:?} about {mean}: {percent}");
    }
}

#[test]
fn witnesses_keep_the_ranges_true_where_sources_share_their_errors() {
    for reliability in [0.15, 0.4, 0.6] {
        let mut held = 0;
        for seed in 0..5 {
            let mut simulation = Simulation::new(seed);
            let witnesses =
                [0.7, 0.6, 0.6].map(|reliability| simulation.search(reliability, 30.0, 14.0));
            let first = simulation.search(reliability, 30.0, 14.0);
            let second = first.iter().map(|cp| Some((*cp)? + 6.0 * normal(&mut simulation.random)));
            let sources = [second.collect(), first];
            held += simulation.count_ranges_held(&sources, &witnesses, reliability, 30.0);
        }
        let percent = held * 100 / (5 * 960);
        assert!((77..=88).contains(&percent), "{reliability}: {percent}");
    }
}

#[test]
fn sound_sources_are_never_left_out() {
    for seed in 0..50 {
        let mut simulation = Simulation::new(seed);
        let sources = [0.9, 0.9, 0.9, 0.9, 0.6, 0.2]
            .map(|reliability| simulation.search(reliability, 30.0, 14.0));
        assert_eq!(combine(&sources, &[], RankBy::Distance).unwrap().left_out, []);
    }
}

#[test]
fn weights_follow_reliability_whatever_the_scale() {
    let mut simulation = Simulation::new(1);
    let sources = [(0.5, 30.0, 14.0), (0.75, 0.2, 0.1), (0.3, 55.0, 3.0), (0.0, 0.0, 500.0)]
        .map(|(reliability, mean, deviation)| simulation.search(reliability, mean, deviation));
    let combined = combine(&sources, &[], RankBy::Distance).unwrap();
    let weights = &combined.weights;
    assert!(weights[1] > weights[0] && weights[0] > weights[2] && weights[3] < 0.05, "{weights:?}");
    // The best weights are proportional to √r / (1 - r), for a reliability r.
    let of_three = combine(&sources[..3], &[], RankBy::Distance).unwrap().weights;
    for (weight, best) in of_three.iter().zip([0.25, 0.61, 0.14]) {
        assert!((weight - best).abs() < 0.1, "{of_three:?}");
    }
    let mean = combined.starts.iter().flatten().map(|start| start.value).sum::<f64>() / 960.0;
    assert!((mean - sources[0].iter().flatten().sum::<f64>() / 960.0).abs() < 0.01);
    assert_eq!(combine(&sources[1..3], &[], RankBy::Distance).unwrap().weights, [0.5, 0.5]);
}

#[test]
fn on_few_starts_chance_gives_no_source_most_of_the_weight() {
    let largest = |seed| {
        let mut simulation = Simulation::new(seed);
        let sources =
            [0.6; 3].map(|reliability| simulation.search(reliability, 30.0, 14.0)[..25].to_vec());
        combine(&sources, &[], RankBy::Distance).unwrap().weights.into_iter().fold(0.0, f64::max)
    };
    let mean = (0..20).map(largest).sum::<f64>() / 20.0;
    assert!(mean < 0.45, "{mean}");
}

#[test]
fn a_source_that_lacks_many_starts_is_left_out_and_one_that_lacks_few_is_not() {
    let mut simulation = Simulation::new(2);
    let mut sources = [0.5; 3].map(|reliability| simulation.search(reliability, 30.0, 14.0));
    sources[0][..11].fill(None);
    sources[1][..10].fill(None);
    let combined = combine(&sources, &[], RankBy::Distance).unwrap();
    assert_eq!(combined.left_out, [(0, ExclusionReason::Partial)]);
    assert_eq!(combined.starts, combine(&sources[1..], &[], RankBy::Distance).unwrap().starts);
    assert_eq!(combined.starts.iter().flatten().count(), 960);
}

#[test]
fn sources_that_cannot_be_combined_are_named() {
    let mut simulation = Simulation::new(3);
    let [a, b, reversed] =
        [14.0, 14.0, -14.0].map(|deviation| simulation.search(0.6, 30.0, deviation));
    let error = |sources: &[&Source]| {
        let sources: Vec<Source> = sources.iter().copied().cloned().collect();
        combine(&sources, &[], RankBy::Distance).unwrap_err()
    };
    assert_eq!(error(&[&a]), CombineError::TooFewSources);
    assert_eq!(error(&[&a, &reversed]), CombineError::Reversed(1));
    assert_eq!(error(&[&reversed, &a, &b]), CombineError::Reversed(0));
    assert_eq!(error(&[&a, &vec![Some(0.1); 960]]), CombineError::NoScale(1));
    assert_eq!(error(&[&a, &b[..2].to_vec()]), CombineError::OneLeft(1, ExclusionReason::Partial));
}

proptest! {
    #![proptest_config(crate::seeded_cases())]

    /// Half of the cases change the most extreme start, on which the others' scale depends most.
    #[test]
    fn one_changed_value_moves_no_other_start_by_more_than_two_centipawns(
        seed in 0..1000_u64, count in 2..5_usize, source: prop::sample::Index,
        start in prop::option::of(0..960_usize),
        value in prop_oneof![4 => -150.0..200.0, 1 => -1e4..1e4, 1 => prop::num::f64::NORMAL],
    ) {
        let mut simulation = Simulation::new(seed);
        let mut sources: Vec<_> = (0..count).map(|_| simulation.search(0.6, 30.0, 14.0)).collect();
        let extreme = (0..960).max_by(|a, b| simulation.truth[*a].total_cmp(&simulation.truth[*b]));
        let start = start.or(extreme).unwrap();
        let before = combine(&sources, &[], RankBy::Distance).unwrap().starts;
        source.get_mut(&mut sources)[start] = Some(value);
        let after = combine(&sources, &[], RankBy::Distance).unwrap().starts;
        for other in (0..960).filter(|other| *other != start) {
            let before = before[other].map(|start| start.value);
            let after = after[other].map(|start| start.value);
            prop_assert!(before.zip(after).is_some_and(|(a, b)| (a - b).abs() <= 2.0), "{before:?} {after:?}");
        }
    }

    #[test]
    fn any_values_give_ranges_that_hold_their_index(
        sources in vec(vec(weighted(0.8, prop_oneof![9 => -3.0..3.0, 1 => any::<f64>()]), 0..9), 0..5),
        is_signed: bool,
    ) {
        let rank_by = if is_signed { RankBy::Signed } else { RankBy::Distance };
        if let Ok(combined) = combine(&sources, &[], rank_by) {
            prop_assert!((combined.weights.iter().sum::<f64>() - 1.0).abs() < 1e-9);
            for start in combined.starts.iter().flatten() {
                prop_assert!(start.low <= start.index && start.index <= start.high && start.high <= 100);
            }
        }
    }
}
