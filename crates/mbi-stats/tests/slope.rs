//! The slope and the power of a trial, on simulated games whose true slope is known.

use mbi_stats::{Power, SeededRng, Slope, StartGames, Tally, Verdict};

const DRAW_RATE: f64 = 0.4;

/// The parameters of a set of simulated games.
struct Simulation {
    starts: usize,
    /// The mean number of a start's games. Each gets from a half to one and a half times as many.
    games: u64,
    slope: f64,
    /// How far a start's own score may lie off the regression line, in percentage points.
    max_offset: f64,
    /// Whether most games have ratings. White's lead in rating then rises with the start's value,
    /// which the fit must correct for.
    is_rated: bool,
}

/// Returns how far a lead in rating raises the expected score above a half, by Elo's formula.
fn score_gained_by(elo_difference: i32) -> f64 {
    1.0 / (1.0 + 10_f64.powf(-f64::from(elo_difference) / 400.0)) - 0.5
}

impl Simulation {
    /// Simulates one trial, and returns each start's value with its games.
    fn play(&self, seed: u64) -> Vec<(i32, StartGames)> {
        let mut random = SeededRng::new("slope", &[seed]);
        (0..self.starts).map(|_| self.play_start(&mut random)).collect()
    }

    fn play_start(&self, random: &mut SeededRng) -> (i32, StartGames) {
        let mut uniform = || random.below(1 << 30) as f64 / f64::from(1 << 30);
        let value = (50.0 * (uniform() + uniform())) as i32 - 15;
        let offset = self.max_offset * (2.0 * uniform() - 1.0);
        let true_percent = 50.0 + self.slope * f64::from(value) / 100.0 + offset;
        let game_count = (self.games as f64 * (0.5 + uniform())).round() as u64;

        let mut games = StartGames::default();
        for _ in 0..game_count {
            let has_ratings = self.is_rated && uniform() < 0.8;
            let elo_difference = has_ratings.then(|| value + (200.0 * uniform()) as i32 - 135);
            let score = true_percent / 100.0 + elo_difference.map_or(0.0, score_gained_by);
            let win_rate = score - DRAW_RATE / 2.0;

            let luck = uniform();
            let half_points = u8::from(luck < win_rate) + u8::from(luck < win_rate + DRAW_RATE);
            games.add(half_points, elo_difference);
        }
        (value, games)
    }

    /// Returns the percentage of 1,000 trials whose fit satisfies `holds`.
    fn percent_of_trials(&self, holds: impl Fn(Slope) -> bool) -> f64 {
        (0..1000).filter(|seed| holds(Slope::fit(&self.play(*seed)))).count() as f64 / 10.0
    }
}

#[test]
fn the_interval_holds_the_truth_and_no_effect_rarely_gets_a_verdict() {
    for (starts, games, is_rated) in
        [(20, 60, false), (20, 60, true), (960, 2, false), (960, 2, true)]
    {
        let simulation = Simulation { starts, games, slope: 10.0, max_offset: 5.0, is_rated };
        let held = simulation
            .percent_of_trials(|fit| (fit.slope_low..=fit.slope_high).contains(&Some(10.0)));
        let verdicts = Simulation { slope: 0.0, ..simulation }
            .percent_of_trials(|fit| fit.verdict() != Some(Verdict::Inconclusive));
        println!(
            "{starts} starts, rated {is_rated}: held {held}%, verdicts without an effect {verdicts}%"
        );
        assert!((93.0..=97.0).contains(&held) && (3.0..=7.0).contains(&verdicts));
    }
}

#[test]
fn the_forecast_chance_of_a_verdict_comes_true() {
    let simulation =
        Simulation { starts: 60, games: 40, slope: 10.0, max_offset: 0.0, is_rated: false };
    let many_starts = Simulation { starts: 5000, games: 0, ..simulation }.play(0);
    let values: Vec<_> = many_starts.iter().map(|(value, _)| (*value, 1)).collect();
    let power = Power::new(simulation.slope, DRAW_RATE, &values);
    let reached = simulation.percent_of_trials(|fit| fit.verdict() == Some(Verdict::Validated));
    assert!((100.0 * power.chance(60 * 40) - reached).abs() < 6.0, "{reached}");
    assert!((power.chance(power.games_needed().unwrap() as usize) - 0.8).abs() < 0.01);
    assert_eq!(Power::new(10.0, DRAW_RATE, &[(30, 9)]).games_needed(), None);
}

#[test]
fn a_known_line_is_fitted_and_degenerate_samples_give_no_verdict() {
    let start = |value, wins, losses| (value, Tally { wins, draws: 0, losses }.into());
    let fit = Slope::fit(&[start(0, 5, 5), start(50, 6, 4), start(999, 0, 0)]);
    assert_eq!((fit.slope, fit.slope_low, fit.verdict()), (Some(20.0), None, None));
    assert_eq!(Slope::fit(&[start(7, 5, 5); 12]), Slope::default());
    assert_eq!(Slope::fit(&[]), Slope::default());
    // Only one start has a different value. Without it there is no slope, so the jackknife gives no
    // interval.
    let mut lone = vec![start(7, 5, 5); 12];
    lone.push(start(57, 9, 0));
    assert_eq!(Slope::fit(&lone).verdict(), None);
}
