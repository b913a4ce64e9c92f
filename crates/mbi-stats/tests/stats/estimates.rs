//! Strengths, and the fit that turns a shallow value into an estimate.

use mbi_stats::{Estimator, Seeded, Strengths};

/// Noise around zero that is shaped like a bell, with a standard deviation of 29.
fn noise(random: &mut Seeded) -> i32 {
    (0..4).map(|_| random.below(51) as i32 - 25).sum()
}

#[test]
fn strengths_are_free_of_the_first_player_s_edge() {
    let planted: [i16; 5] = [40, -15, 0, 5, -30];
    let table = planted.iter().flat_map(|first| planted.map(|second| 35 + first - second));
    assert_eq!(Strengths::of(&Vec::from_iter(table)).all(), planted.map(f64::from));
    assert!(Strengths::of(&[]).all().is_empty());
}

#[test]
fn a_wild_value_gives_way_to_what_the_strengths_predict() {
    let strengths = Strengths::of(&[30, 70, -10, 30]);
    let taken = [-131, -130, 270, 271].map(|value| strengths.predictors([0, 1], value)[0]);
    assert_eq!(taken, [70.0, -130.0, 270.0, 70.0]);
}

#[test]
fn ranges_hold_four_in_five_of_the_values_that_the_fit_never_saw() {
    for seed in 0..10 {
        let mut random = Seeded::new("estimates", &[seed]);
        let mut pair = |_| {
            let [white, black, own, shallow_error] = [(); 4].map(|()| noise(&mut random));
            let deeper = 50 + white - black + own;
            ([deeper + shallow_error, white, black].map(f64::from), deeper)
        };
        let estimator = Estimator::fit(&Vec::from_iter((0..1000).map(&mut pair))).unwrap();
        let [low, high] = estimator.margins();
        let errors = (0..2000).map(pair).map(|(known, deeper)| deeper - estimator.estimate(known));
        let held = errors.filter(|error| (low..=high).contains(error)).count();
        assert!((1500..=1700).contains(&held), "seed {seed}: {held} of 2000");
        // The shallow value alone would need a range of 75.
        assert!(high - low < 60, "seed {seed}: {low} to {high}");
    }
}

#[test]
fn a_sample_that_cannot_tell_the_predictors_apart_has_no_fit() {
    let point = |n: i32, third: i32| ([n, n * n, third].map(f64::from), n);
    assert_eq!(Estimator::fit(&[]), None);
    assert_eq!(Estimator::fit(&Vec::from_iter((0..4).map(|n| point(n, n % 2)))), None);
    assert_eq!(Estimator::fit(&Vec::from_iter((0..99).map(|n| point(n, 3 * n + 1)))), None);
    assert_eq!(Estimator::fit(&Vec::from_iter((0..99).map(|n| point(n, 0)))), None);
    assert!(Estimator::fit(&Vec::from_iter((0..5).map(|n| point(n, n % 2)))).is_some());
}
