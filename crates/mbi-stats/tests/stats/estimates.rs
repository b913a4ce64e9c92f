//! Strengths, and the fit that turns a shallow value into an estimate.

use mbi_stats::{Estimator, Screened, Seeded, shares_of_features};

/// Noise around zero that is shaped like a bell, with a standard deviation of 29.
fn noise(random: &mut Seeded) -> i32 {
    (0..4).map(|_| random.below(51) as i32 - 25).sum()
}

#[test]
fn strengths_are_free_of_the_first_player_s_edge() {
    let planted: [i16; 5] = [40, -15, 0, 5, -30];
    let table = planted.iter().flat_map(|first| planted.map(|second| 35 + first - second));
    let table = Vec::from_iter(table.map(i16::to_le_bytes));
    let screened = Screened::new(&table, vec![Vec::new(); 5]);
    assert_eq!(screened.strengths(), planted.map(f64::from));
}

#[test]
fn a_surprise_is_cut_off_and_counts_for_its_neighbours() {
    let mut table = vec![0; 100];
    table[1] = 1000;
    let table = Vec::from_iter(table.into_iter().map(i16::to_le_bytes));
    let screened = Screened::new(&table, (0..10).map(|player| vec![player ^ 1]).collect());
    assert_eq!(screened.predictors([0, 1])[..2], [110.0, 100.0]);
    // The neighbours of 0/0 are 1/0, which was expected at -90, and 0/1.
    assert_eq!(screened.predictors([0, 0])[2], (90.0 + 100.0) / 2.0);
}

#[test]
fn shares_add_up_to_the_values_and_are_no_larger_than_need_be() {
    let items = [([0, 2], 40.0), ([0, 3], 20.0), ([1, 2], -20.0), ([1, 3], -40.0)];
    let shares = shares_of_features(&items, 5).into_iter().map(|share| (share * 100.0).round());
    assert_eq!(Vec::from_iter(shares), [3000.0, -3000.0, 1000.0, -1000.0, 0.0]);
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
