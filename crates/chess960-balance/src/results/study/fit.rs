//! From each start's games to the figures of a study.

use std::collections::{BTreeMap, BTreeSet};

use mbi_import::PgnGame;
use mbi_positions::Pair;
use mbi_stats::{Fifth, Power, Slope, StartGames, Tally, Verdict, WhiteScore};

use crate::base::study::{Played, Players, SkipCause, StudiedStart, Study};
use crate::results::study::predictor::Predictor;

/// With fewer games, their own share of draws and spread of values say too little.
const GAMES_TO_GO_BY: u32 = 100;

/// No person has had this rating, and the engines that are tested on Chess960 are far above it.
const LEAST_ENGINE_RATING: u16 = 3000;

/// The games that count.
#[derive(Clone, Default)]
pub(crate) struct Counted {
    pub(crate) starts: BTreeMap<Pair, StartGames>,
    years: BTreeSet<u16>,
    /// How many games each kind of player has, as far as ratings tell.
    players: BTreeMap<Option<Players>, u64>,
}

impl Counted {
    pub(crate) fn add(&mut self, game: &PgnGame, start: Pair, half_points: u8) {
        let ratings = game.elo[0].zip(game.elo[1]);
        let lead = ratings.map(|(white, black)| i32::from(white) - i32::from(black));
        self.starts.entry(start).or_default().add(half_points, lead);
        self.years.extend(game.year);
        let players = ratings.map(|(white, black)| match white.min(black) {
            LEAST_ENGINE_RATING.. => Players::Engines,
            _ => Players::People,
        });
        *self.players.entry(players).or_default() += 1;
    }

    /// Who played more than half of the games, if that is known.
    fn players(&self) -> Option<Players> {
        let all: u64 = self.players.values().sum();
        self.players.iter().find(|(_, games)| 2 * **games > all).and_then(|(players, _)| *players)
    }
}

impl Study {
    pub(crate) fn new(
        Predictor { source, by_start: mut values, is_by_distance }: Predictor,
        counted: &Counted,
        skipped: BTreeMap<SkipCause, u64>,
        takes_pairs: bool,
    ) -> Self {
        let (starts, years, players) = (&counted.starts, &counted.years, counted.players());
        let value_of = |start: Pair| {
            values.binary_search_by_key(&start, |(pair, _)| *pair).ok().map(|at| values[at].1)
        };
        let fitted = Vec::from_iter(
            starts.iter().filter_map(|(start, games)| Some((value_of(*start)?, *games))),
        );
        let positions = Vec::from_iter(starts.iter().map(|(&start, games)| {
            let number = start.symmetric().filter(|_| !takes_pairs);
            let (value, tally, ratings) = (value_of(start), games.tally(), games.rating_sums());
            StudiedStart::new(Played { start, number, value, tally, ratings })
        }));

        let slope = Slope::fit(&fitted);
        let in_fit: Tally = fitted.iter().map(|(_, games)| games.tally()).sum();
        let by_games =
            Vec::from_iter(fitted.iter().map(|(value, games)| (*value, games.tally().games())));
        let power = players.map(Players::slope).map(|assumed| match in_fit.games() {
            games @ GAMES_TO_GO_BY.. if slope.verdict().is_some() => {
                Power::new(assumed, f64::from(in_fit.draws) / f64::from(games), &by_games)
            }
            _ => Power::new(assumed, 0.0, &Vec::from_iter(values.iter().map(|v| (v.1, 1)))),
        });
        let is_open = slope.verdict().is_none_or(|verdict| verdict == Verdict::Inconclusive);

        values.sort_by_key(|(_, value)| if is_by_distance { value.abs() } else { *value });
        let fifths =
            (0..5).map(|part| &values[part * values.len() / 5..(part + 1) * values.len() / 5]);
        let games = positions.iter().map(|start| u64::from(start.games)).sum();
        Self {
            source,
            games,
            without_value: games - u64::from(in_fit.games()),
            rated: fitted.iter().map(|(_, games)| games.rated()).sum(),
            skipped: skipped.values().sum(),
            skipped_by_cause: skipped,
            slope,
            verdict: slope.verdict(),
            games_needed: power
                .and_then(Power::games_needed)
                .filter(|_| is_open)
                .map(to_two_digits),
            fifths: fifths.filter_map(|members| fifth(members, starts)).collect(),
            positions,
            notes: Vec::new(),
            files: Vec::new(),
            years: years.first().zip(years.last()).map(|(first, last)| [*first, *last]),
            players,
        }
    }
}

fn to_two_digits(number: u64) -> u64 {
    let unit = 10_u64.pow(number.max(1).ilog10().saturating_sub(1));
    number.div_ceil(unit).saturating_mul(unit)
}

fn fifth(members: &[(Pair, i32)], starts: &BTreeMap<Pair, StartGames>) -> Option<Fifth> {
    let played = || members.iter().filter_map(|(start, value)| Some((*value, starts.get(start)?)));
    let tally: Tally = played().map(|(_, games)| games.tally()).sum();
    let value_sum: i64 =
        played().map(|(value, games)| i64::from(value) * i64::from(games.tally().games())).sum();
    let values = || members.iter().map(|(_, value)| *value);
    Some(Fifth {
        min_cp: values().min()?,
        max_cp: values().max()?,
        mean_cp: (tally.games() > 0).then(|| value_sum as f64 / f64::from(tally.games())),
        score: WhiteScore::of(tally),
    })
}
