//! Strengths, and the fit that turns a shallow value into an estimate.

use mbi_stats::{Estimator, ScreenTable, SeededRng, fit_feature_effects};

/// Noise around zero that is shaped like a bell, with a standard deviation of 29.
fn noise(random: &mut SeededRng) -> i32 {
    (0..4).map(|_| random.below(51) as i32 - 25).sum()
}

#[test]
fn strengths_exclude_the_advantage_of_moving_first() {
    let planted: [i16; 5] = [40, -15, 0, 5, -30];
    let table = planted.iter().flat_map(|first| planted.map(|second| 35 + first - second));
    let table: Vec<_> = table.map(i16::to_le_bytes).collect();
    let screen = ScreenTable::new(&table, vec![Vec::new(); 5]);
    assert_eq!(screen.strengths(), planted.map(f64::from));
}

#[test]
fn a_surprise_is_clamped_and_counts_for_its_neighbours() {
    let mut table = vec![0; 100];
    table[1] = 1000;
    let table: Vec<_> = table.into_iter().map(i16::to_le_bytes).collect();
    let screen = ScreenTable::new(&table, (0..10).map(|player| vec![player ^ 1]).collect());
    assert_eq!(screen.predictors([0, 1])[..2], [110.0, 100.0]);
    // The neighbours of 0/0 are 1/0, which was expected at -90, and 0/1.
    assert_eq!(screen.predictors([0, 0])[2], (90.0 + 100.0) / 2.0);
}

#[test]
fn feature_effects_add_up_to_the_values_and_are_minimal() {
    let items = [([0, 2], 40.0), ([0, 3], 20.0), ([1, 2], -20.0), ([1, 3], -40.0)];
    let effects = fit_feature_effects(&items, 5);
    let hundredths: Vec<f64> = effects.iter().map(|effect| (effect * 100.0).round()).collect();
    assert_eq!(hundredths, [3000.0, -3000.0, 1000.0, -1000.0, 0.0]);
}

#[test]
fn ranges_hold_four_in_five_of_the_values_that_the_fit_never_saw() {
    for seed in 0..10 {
        let mut random = SeededRng::new("estimates", &[seed]);
        let mut pair = |_| {
            let white = noise(&mut random);
            let black = noise(&mut random);
            let interaction = noise(&mut random);
            let shallow_error = noise(&mut random);
            let deeper = 50 + white - black + interaction;
            ([deeper + shallow_error, white, black].map(f64::from), deeper)
        };
        let sample: Vec<_> = (0..1000).map(&mut pair).collect();
        let estimator = Estimator::fit(&sample).unwrap();
        let [low, high] = estimator.margins();
        let errors =
            (0..2000).map(pair).map(|(predictors, deeper)| deeper - estimator.estimate(predictors));
        let held = errors.filter(|error| (low..=high).contains(error)).count();
        assert!((1500..=1700).contains(&held), "seed {seed}: {held} of 2000");
        // The shallow value alone would need a range of 75.
        assert!(high - low < 60, "seed {seed}: {low} to {high}");
    }
}

#[test]
fn a_sample_that_cannot_tell_the_predictors_apart_has_no_fit() {
    let fit = |count: i32, third_predictor: fn(i32) -> i32| {
        let point = |n| ([n, n * n, third_predictor(n)].map(f64::from), n);
        let sample: Vec<_> = (0..count).map(point).collect();
        Estimator::fit(&sample)
    };
    assert_eq!(Estimator::fit(&[]), None);
    assert_eq!(fit(4, |n| n % 2), None);
    assert_eq!(fit(99, |n| 3 * n + 1), None);
    assert_eq!(fit(99, |_| 0), None);
    assert!(fit(5, |n| n % 2).is_some());
}
