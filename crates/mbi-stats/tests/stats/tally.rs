//! The score of a tally of games, and its confidence interval.

use mbi_stats::Tally;
use proptest::prelude::*;
use statrs::function::factorial::multinomial;

proptest! {
    #![proptest_config(crate::seeded_cases())]

    #[test]
    fn the_interval_holds_the_score(wins in 1..60_u32, draws in 0..60_u32, losses in 0..3_u32) {
        let tally = Tally { wins, draws, losses };
        let (low, high) = tally.interval().unwrap();
        let score = tally.score().unwrap();
        prop_assert!(0.0 <= low && low <= score && score <= high && high <= 1.0);

        let (other_low, _) = Tally { wins: losses, draws, losses: wins }.interval().unwrap();
        prop_assert!((other_low - (1.0 - high)).abs() < 1e-12);
    }
}

#[test]
fn no_games_have_no_score() {
    assert_eq!((Tally::default().score(), Tally::default().interval()), (None, None));
}

#[test]
fn equal_results_still_give_an_interval_of_some_width() {
    for (wins, draws, losses) in [(50, 0, 0), (0, 50, 0), (0, 0, 50)] {
        let (low, high) = Tally { wins, draws, losses }.interval().unwrap();
        assert!((0.07..0.09).contains(&(high - low)), "{low} to {high}");
    }
}

/// Sums the chances of all tallies of 50 games whose interval holds the true score.
#[test]
fn the_interval_covers_the_true_score_about_95_times_in_100() {
    for (win, draw, loss) in [(0.5, 0.0, 0.5), (0.4, 0.3, 0.3), (0.2, 0.7, 0.1), (0.8, 0.15, 0.05)]
    {
        let mut coverage = 0.0;
        for (wins, draws) in (0..=50).flat_map(|wins| (0..=50 - wins).map(move |d| (wins, d))) {
            let losses = 50 - wins - draws;
            let (low, high) = Tally { wins, draws, losses }.interval().unwrap();
            if (low..=high).contains(&(win + draw / 2.0)) {
                coverage += multinomial(50, &[wins, draws, losses].map(u64::from))
                    * f64::powi(win, wins.cast_signed())
                    * f64::powi(draw, draws.cast_signed())
                    * f64::powi(loss, losses.cast_signed());
            }
        }
        println!("{win}, {draw}, {loss}: {coverage:.3}");
        assert!((0.93..0.98).contains(&coverage), "{win}, {draw}, {loss}: {coverage}");
    }
}
