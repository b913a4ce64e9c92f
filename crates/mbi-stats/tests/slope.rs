//! The slope on games whose truth is known.

use mbi_stats::{Power, Seeded, Slope, StartGames, Tally, Verdict};

const DRAWS: f64 = 0.4;

struct World {
    starts: usize,
    /// The mean number of a start's games. Each gets from a half to one and a half times as many.
    games: u64,
    slope: f64,
    /// How far a start's own score may lie off the line, in points.
    stray: f64,
    /// Whether players have ratings, of which White's is higher where the value is.
    is_rated: bool,
}

impl World {
    fn play(&self, seed: u64) -> Vec<(i32, StartGames)> {
        let mut random = Seeded::new("slope", &[seed]);
        let mut unit = move || random.below(1 << 30) as f64 / f64::from(1 << 30);
        let start = |_| {
            let value = (50.0 * (unit() + unit())) as i32 - 15;
            let own =
                50.0 + self.slope * f64::from(value) / 100.0 + self.stray * (2.0 * unit() - 1.0);
            let mut games = StartGames::default();
            for _ in 0..(self.games as f64 * (0.5 + unit())).round() as u64 {
                let lead =
                    (self.is_rated && unit() < 0.8).then(|| value + (200.0 * unit()) as i32 - 135);
                let score = own / 100.0
                    + lead.map_or(0.0, |lead| {
                        1.0 / (1.0 + 10_f64.powf(-f64::from(lead) / 400.0)) - 0.5
                    });
                let (luck, wins) = (unit(), score - DRAWS / 2.0);
                games.add(u8::from(luck < wins) + u8::from(luck < wins + DRAWS), lead);
            }
            (value, games)
        };
        (0..self.starts).map(start).collect()
    }

    /// The per cent of 1,000 trials in which `holds`.
    fn share(&self, holds: impl Fn(Slope) -> bool) -> f64 {
        (0..1000).filter(|seed| holds(Slope::fit(&self.play(*seed)))).count() as f64 / 10.0
    }
}

#[test]
fn the_interval_holds_the_truth_and_no_effect_rarely_gets_a_verdict() {
    for (starts, games, is_rated) in
        [(20, 60, false), (20, 60, true), (960, 2, false), (960, 2, true)]
    {
        let world = World { starts, games, slope: 10.0, stray: 5.0, is_rated };
        let held = world.share(|fit| (fit.slope_low..=fit.slope_high).contains(&Some(10.0)));
        let verdicts =
            World { slope: 0.0, ..world }.share(|fit| fit.verdict() != Some(Verdict::Inconclusive));
        println!(
            "{starts} starts, rated {is_rated}: held {held}%, verdicts without an effect {verdicts}%"
        );
        assert!((93.0..=97.0).contains(&held) && (3.0..=7.0).contains(&verdicts));
    }
}

#[test]
fn the_forecast_chance_of_a_verdict_comes_true() {
    let world = World { starts: 60, games: 40, slope: 10.0, stray: 0.0, is_rated: false };
    let values = Vec::from_iter(
        World { starts: 5000, games: 0, ..world }.play(0).iter().map(|(value, _)| (*value, 1)),
    );
    let power = Power::new(world.slope, DRAWS, &values);
    let reached = world.share(|fit| fit.verdict() == Some(Verdict::Validated));
    assert!((100.0 * power.chance(60 * 40) - reached).abs() < 6.0, "{reached}");
    assert!((power.chance(power.games_needed().unwrap() as usize) - 0.8).abs() < 0.01);
    assert_eq!(Power::new(10.0, DRAWS, &[(30, 9)]).games_needed(), None);
}

#[test]
fn a_known_line_and_what_has_none() {
    let start = |value, wins, losses| (value, Tally { wins, draws: 0, losses }.into());
    let fit = Slope::fit(&[start(0, 5, 5), start(50, 6, 4), start(999, 0, 0)]);
    assert_eq!((fit.slope, fit.slope_low, fit.verdict()), (Some(20.0), None, None));
    assert_eq!(Slope::fit(&[start(7, 5, 5); 12]), Slope::default());
    assert_eq!(Slope::fit(&[]), Slope::default());
    // One start alone makes the slope, so leaving it out leaves none.
    let mut lone = vec![start(7, 5, 5); 12];
    lone.push(start(57, 9, 0));
    assert_eq!(Slope::fit(&lone).verdict(), None);
}
