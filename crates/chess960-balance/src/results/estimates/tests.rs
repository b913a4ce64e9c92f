//! Tests the estimates on a made-up screen, for which the right answers are known.

use std::sync::LazyLock;

use mbi_positions::Colour;

use super::*;
use crate::base::error::ErrorKind;
use crate::base::filter::Filter;

/// The true value of a pair. Each back rank is worth 1 cp more than the one eight numbers before
/// it, so 959 is among the strongest.
fn true_value(pair: Pair) -> i32 {
    let white = i32::from(pair.white().number());
    let black = i32::from(pair.black().number());
    40 + white / 8 - black / 8
}

/// The screen's error, of up to 20 cp, which cancels out in the strength of every back rank.
fn screen_error(pair: Pair) -> i32 {
    (i32::from(pair.white().number()) + i32::from(pair.black().number())) % 41 - 20
}

static MADE_UP: LazyLock<Estimates> = LazyLock::new(|| {
    let screen: Vec<[u8; 2]> = Space::Full
        .pairs()
        .map(|pair| (true_value(pair) + screen_error(pair)) as i16)
        .map(i16::to_le_bytes)
        .collect();
    let sample = Space::Full.pairs().step_by(907).map(|pair| (pair, true_value(pair)));
    Estimates::fit(Screen(screen.leak()), sample, "made up".into()).unwrap()
});

fn white_has_sp_0() -> Filter {
    Filter::new().side(Colour::White, Sp::all().take(1))
}

#[test]
fn an_estimate_removes_the_error_of_the_screen_and_recovers_the_strengths() {
    let estimate = MADE_UP.get("959/0".parse().unwrap());
    assert_eq!((estimate.screen_cp, estimate.estimate_cp), (155, 159));
    assert_eq!((estimate.white_strength, estimate.black_strength), (59.5, -59.5));
    assert!(estimate.sentence().ends_with("so White is probably better."));

    let places: Vec<_> =
        MADE_UP.ranks().iter().map(|rank| (rank.sp.number(), rank.place)).collect();
    assert_eq!(
        [places[0], places[7], places[8], places[959]],
        [(952, 1), (959, 1), (944, 9), (7, 953)]
    );
}

#[test]
fn filters_use_the_estimate_and_a_candidate_reports_it_as_an_estimate() {
    let filter = white_has_sp_0().favours(Colour::Black).min_edge(78);
    let list = MADE_UP.draw_list(&filter).unwrap();
    let names: Vec<String> = list.candidates().map(|candidate| candidate.name).collect();
    let expected: Vec<String> = (944..960).map(|black| format!("0/{black}")).collect();
    assert_eq!(names, expected);
    let first = list.candidates().next().unwrap();
    assert_eq!((first.eval_cp, first.estimate_cp), (None, Some(-78)));
}

#[test]
fn a_filter_that_estimates_cannot_answer_is_refused() {
    for (filter, kind) in [
        (Filter::new().min_mbi(1), ErrorKind::MissingData),
        (Filter::new().max_consensus(1), ErrorKind::MissingData),
        (Filter::new().draw_rate("48-52".parse().ok()), ErrorKind::MissingData),
        (Filter::new().min_nodes("1k".parse().ok()), ErrorKind::MissingData),
        (Filter::new().min_edge(2).max_edge(1), ErrorKind::InvalidSetting),
    ] {
        assert_eq!(MADE_UP.draw_list(&filter).unwrap_err().kind(), kind);
    }
    let error = MADE_UP.draw_list(&white_has_sp_0().min_edge(80)).unwrap_err();
    assert!(error.to_string().ends_with("the edge runs from 0 cp to 79 cp"), "{error}");
}

#[test]
fn the_screen_of_a_pair_moves_its_estimate_by_at_most_30_cp() {
    let estimator = Estimates::builtin().unwrap().estimator;
    let with_surprise = |surprise| estimator.estimate([0.0, surprise, 0.0]);
    let rise = with_surprise(100.0) - with_surprise(0.0);
    let fall = with_surprise(0.0) - with_surprise(-100.0);
    assert!((1..=30).contains(&rise), "{rise}");
    assert!(fall <= 30, "{fall}");
}

#[test]
fn neighbours_are_the_back_ranks_that_differ_in_two_squares() {
    let setup = |number: usize| Sp::new(number as u16).unwrap().setup().bytes();
    for (number, mut actual) in neighbours().into_iter().enumerate() {
        let differs_twice =
            |other: &usize| setup(number).zip(setup(*other)).filter(|(a, b)| a != b).count() == 2;
        let expected: Vec<usize> = (0..960).filter(differs_twice).collect();
        actual.sort_unstable();
        assert_eq!(actual, expected);
    }
}
