//! The estimates on a made-up screen, whose right answers are known.

use std::sync::LazyLock;

use mbi_positions::Colour;

use super::*;
use crate::base::error::ErrorKind;
use crate::base::filter::Filter;

/// Rank 959 is the strongest, and each rank is worth 1 cp more than the one eight before it.
fn planted(pair: Pair) -> i32 {
    let [white, black] = [pair.white(), pair.black()].map(|sp| i32::from(sp.number()));
    40 + white / 8 - black / 8
}

/// An error of up to 20 cp that cancels out in every rank's strength.
fn error(pair: Pair) -> i32 {
    (i32::from(pair.white().number()) + i32::from(pair.black().number())) % 41 - 20
}

static MADE_UP: LazyLock<Estimates> = LazyLock::new(|| {
    let screen = Space::Full.pairs().map(|pair| (planted(pair) + error(pair)) as i16);
    let deeper = Space::Full.pairs().step_by(907).map(|pair| (pair, planted(pair)));
    Estimates::fit(
        Screen(Vec::from_iter(screen.map(i16::to_le_bytes)).leak()),
        deeper,
        "made up".into(),
    )
    .unwrap()
});

fn of_white_0() -> Filter {
    Filter::new().side(Colour::White, Sp::all().take(1))
}

#[test]
fn an_estimate_is_rid_of_the_screen_s_error_and_knows_its_ranks() {
    let found = MADE_UP.get("959/0".parse().unwrap());
    assert_eq!((found.screen_cp, found.estimate_cp), (155, 159));
    assert_eq!((found.white_strength, found.black_strength), (59.5, -59.5));
    assert!(found.sentence().ends_with("so White is probably better."));

    let places = Vec::from_iter(MADE_UP.ranks().iter().map(|rank| (rank.sp.number(), rank.place)));
    assert_eq!(
        [places[0], places[7], places[8], places[959]],
        [(952, 1), (959, 1), (944, 9), (7, 953)]
    );
}

#[test]
fn filters_go_by_the_estimate_and_a_candidate_never_calls_it_a_value() {
    let filter = of_white_0().favours(Colour::Black).min_edge(78);
    let list = MADE_UP.draw_list(&filter).unwrap();
    let names = Vec::from_iter(list.candidates().map(|one| one.name));
    assert_eq!(names, Vec::from_iter((944..960).map(|black| format!("0/{black}"))));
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
    let none = MADE_UP.draw_list(&of_white_0().min_edge(80)).unwrap_err();
    assert!(none.to_string().ends_with("the edge runs from 0 cp to 79 cp"), "{none}");
}

#[test]
fn no_pair_s_own_screen_moves_its_estimate_by_more_than_30() {
    let fit = Estimates::builtin().unwrap().estimator;
    let [low, none, high] = [-100.0, 0.0, 100.0].map(|surprise| fit.estimate([0.0, surprise, 0.0]));
    assert!((1..=30).contains(&(high - none)) && none - low <= 30, "{low}, {none}, {high}");
}

#[test]
fn a_rank_s_neighbours_have_two_pieces_changed() {
    let setup = |number: usize| Sp::new(number as u16).unwrap().setup().bytes();
    for (own, around) in neighbours().iter().enumerate() {
        let differs_twice =
            |other: &usize| setup(own).zip(setup(*other)).filter(|(a, b)| a != b).count() == 2;
        let mut around = around.clone();
        around.sort_unstable();
        assert_eq!(around, Vec::from_iter((0..960).filter(differs_twice)));
    }
}
