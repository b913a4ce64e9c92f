//! Mean ranks, the median and the Morozov Balance Index.

use mbi_stats::{RankBy, balance_index, mean_ranks, median};
use proptest::{collection::vec, prelude::*};
use statrs::statistics::{Data, OrderStatistics, RankTieBreaker};

fn indices(values: &[i32], rank_by: RankBy) -> Vec<u8> {
    balance_index(values, rank_by).iter().filter_map(|placing| placing.mbi).collect()
}

fn floats(values: &[i64]) -> Vec<f64> {
    values.iter().map(|&value| value as f64).collect()
}

proptest! {
    #![proptest_config(crate::seeded_cases())]

    #[test]
    fn ranks_and_medians_equal_those_of_statrs(values in vec(-9..9_i64, 1..80)) {
        let mut reference = Data::new(floats(&values));
        prop_assert_eq!(mean_ranks(&values), reference.ranks(RankTieBreaker::Average));
        let reference_median = OrderStatistics::median(&mut reference);
        prop_assert!((median(&floats(&values)).unwrap() - reference_median).abs() < 1e-9);
    }

    #[test]
    fn ranks_add_up_as_the_places_do(values in vec(any::<i64>(), 0..80)) {
        let n = values.len() as f64;
        prop_assert_eq!(mean_ranks(&values).iter().sum::<f64>(), n * (n + 1.0) / 2.0);
    }

    #[test]
    fn the_index_follows_its_formula(values in vec(-20..90_i32, 2..80)) {
        let n = values.len() as f64;
        for (placing, value) in balance_index(&values, RankBy::Distance).iter().zip(&values) {
            let nearer = values.iter().filter(|other| other.abs() < value.abs()).count();
            let tied = values.iter().filter(|other| other.abs() == value.abs()).count();
            let rank = nearer as f64 + (tied as f64 + 1.0) / 2.0;
            prop_assert_eq!(placing.rank, rank);
            prop_assert_eq!(placing.mbi, Some((100.0 * (n - rank) / (n - 1.0)).round() as u8));
        }
    }
}

#[test]
fn the_two_orders_differ_only_below_zero() {
    assert_eq!(indices(&[-7, 0, 5, 83], RankBy::Distance), [33, 100, 67, 0]);
    assert_eq!(indices(&[-7, 0, 5, 83], RankBy::Signed), [100, 67, 33, 0]);
    assert_eq!(indices(&[i32::MIN, i32::MAX], RankBy::Distance), [0, 100]);
}

#[test]
fn halves_round_up() {
    let nine: Vec<i32> = (0..9).collect();
    assert_eq!(indices(&nine, RankBy::Distance), [100, 88, 75, 63, 50, 38, 25, 13, 0]);
}

#[test]
fn a_value_alone_has_a_rank_and_no_index() {
    let alone = balance_index(&[26], RankBy::Distance)[0];
    assert_eq!((alone.rank, alone.mbi), (1.0, None));
    assert_eq!(balance_index(&[], RankBy::Distance), []);
}

#[test]
fn rank_by_parses_what_it_prints() {
    for rank_by in [RankBy::Distance, RankBy::Signed] {
        assert_eq!(rank_by.to_string().parse(), Ok(rank_by));
    }
    let refusal = "size".parse::<RankBy>().unwrap_err();
    assert_eq!(refusal.to_string(), r#""size" is no way to rank: give distance or signed"#);
}

#[test]
fn a_median_is_never_nan() {
    for values in [&[][..], &[1.0, f64::NAN, 2.0], &[f64::NEG_INFINITY, f64::INFINITY]] {
        assert_eq!(median(values), None, "{values:?}");
    }
    assert_eq!(median(&[1.0, 2.0, f64::INFINITY]), Some(2.0));
    assert_eq!(median(&[-f64::MAX, f64::MAX]), Some(0.0));
}
