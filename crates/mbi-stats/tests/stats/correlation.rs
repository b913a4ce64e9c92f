//! Spearman's correlation and its bootstrap interval, against SciPy and against simulated samples.

use std::f64::consts::PI;

use mbi_stats::{Correlation, SeededRng, Verdict, spearman};
use proptest::{collection::vec, prelude::*};
use statrs::distribution::{ContinuousCDF, Normal};

fn points(n: i32, point: impl Fn(i32) -> (i32, i32)) -> Vec<(f64, f64)> {
    (0..n).map(point).map(|(x, y)| (x.into(), y.into())).collect()
}

fn tied_points(n: i32) -> Vec<(f64, f64)> {
    points(n, |i| (i * 7 % 11 + i / 3, i * 5 % 4 + i / 5))
}

fn assert_close(actual: Option<f64>, expected: f64) {
    assert!(
        actual.is_some_and(|actual| (actual - expected).abs() < 1e-14),
        "{actual:?} is not {expected}"
    );
}

/// The values are those of `scipy.stats.spearmanr` in SciPy 1.17.1.
#[test]
fn spearman_equals_scipys_on_tied_data() {
    assert_close(spearman(&tied_points(5)), 0.5526315789473686);
    assert_close(spearman(&tied_points(12)), 0.28716311711209513);
    assert_close(spearman(&tied_points(60)), 0.8469069329439207);
    assert_close(spearman(&tied_points(960)), 0.999207817139386);
}

proptest! {
    #![proptest_config(crate::seeded_cases())]

    #[test]
    fn spearman_depends_only_on_the_order(grid in vec((-5..5, -5..5), 0..40)) {
        let spearman_after = |change: fn((i32, i32)) -> (i32, i32)| {
            spearman(&points(grid.len() as i32, |i| change(grid[i as usize])))
        };
        let original = spearman_after(|point| point);
        prop_assert_eq!(spearman_after(|(x, y)| (x.pow(3), y + 100)), original);
        prop_assert_eq!(spearman_after(|(x, y)| (y, x)), original);
        prop_assert_eq!(spearman_after(|(x, y)| (x, -y)), original.map(|rho| -rho));
    }
}

#[test]
fn points_without_an_order_have_no_correlation_and_no_verdict() {
    let with_nan = [tied_points(20), vec![(1.0, f64::NAN)]].concat();
    let zeros = [(0.0, 1.0), (-0.0, 2.0)].repeat(10);
    let same_x = points(20, |i| (3, i));
    let same_y = points(20, |i| (i, 3));
    for points in [vec![], tied_points(1), same_x, same_y, zeros, with_nan] {
        let correlation = Correlation::bootstrap(&points, 100, 1);
        assert_eq!((correlation, correlation.verdict()), (Correlation::default(), None));
    }
}

#[test]
fn a_known_seed_gives_a_known_interval() {
    let Correlation { ci_low, ci_high, .. } =
        Correlation::bootstrap(&tied_points(20), 500, 20260825);
    // SciPy's Spearman and NumPy's quantile over the same resamples.
    assert_close(ci_low, -0.026982552009648005);
    assert_close(ci_high, 0.7054221216934481);
    // Exports hold every digit, so every bit must stay.
    assert_eq!((ci_low, ci_high), (Some(-0.026982552009647998), Some(0.7054221216934482)));
}

#[test]
fn the_verdict_is_the_side_of_zero() {
    let verdict = |points: Vec<_>| Correlation::bootstrap(&points, 500, 20260825).verdict();
    assert_eq!(verdict(points(10, |i| (i, i))), Some(Verdict::Validated));
    assert_eq!(verdict(points(10, |i| (i, -i))), Some(Verdict::Contradicted));
    assert_eq!(verdict(tied_points(20)), Some(Verdict::Inconclusive));
}

#[test]
fn one_odd_point_among_equal_ones_earns_no_verdict() {
    let correlation = Correlation::bootstrap(&points(60, |i| (i, i / 59)), 500, 1);
    assert_eq!(correlation.verdict(), Some(Verdict::Inconclusive));
}

#[test]
fn too_few_points_or_an_unfit_count_of_resamples_give_no_interval() {
    for (n, resamples) in [(2, 500), (9, 500), (60, 0), (60, 99), (60, u32::MAX)] {
        let correlation = Correlation::bootstrap(&points(n, |i| (i, i)), resamples, 1);
        assert_eq!((correlation.spearman, correlation.verdict()), (Some(1.0), None));
    }
}

/// Returns the share of samples from a bivariate normal distribution whose interval holds that
/// distribution's true Spearman correlation.
fn coverage(pearson: f64, n: usize, samples: u32, resamples: u32) -> f64 {
    let truth = 6.0 / PI * (pearson / 2.0).asin();
    let mut draws = SeededRng::new("coverage", &[]);
    let mut normal =
        || Normal::standard().inverse_cdf((draws.below(1 << 40) as f64 + 0.5) / 2_f64.powi(40));
    let covers = |&seed: &u32| {
        let point = |_| {
            let x = normal();
            (x, pearson * x + (1.0 - pearson * pearson).sqrt() * normal())
        };
        let points: Vec<_> = (0..n).map(point).collect();
        let correlation = Correlation::bootstrap(&points, resamples, seed.into());
        (correlation.ci_low.unwrap()..=correlation.ci_high.unwrap()).contains(&truth)
    };
    (0..samples).filter(covers).count() as f64 / f64::from(samples)
}

#[test]
fn the_interval_covers_a_known_correlation_about_95_times_in_100() {
    let coverage = coverage(0.7, 60, 300, 200);
    println!("coverage: {coverage:.3}");
    // The bounds are three standard errors of so few samples.
    assert!((0.91..0.99).contains(&coverage), "{coverage}");
}
