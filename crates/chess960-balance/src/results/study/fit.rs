//! From each start's games to the figures of a study.

use std::collections::BTreeMap;

use mbi_positions::Pair;
use mbi_stats::{Fifth, Power, Slope, StartGames, Tally, Verdict, WhiteScore};

use crate::base::method::ASSUMED_SLOPE;
use crate::base::study::{Played, SkipCause, StudiedStart, Study};
use crate::results::study::predictor::Predictor;

/// With fewer games, their own share of draws and spread of values say too little.
const GAMES_TO_GO_BY: u32 = 100;

impl Study {
    pub(crate) fn new(
        Predictor { source, by_start: mut values, is_by_distance }: Predictor,
        starts: &BTreeMap<Pair, StartGames>,
        skipped: BTreeMap<SkipCause, u64>,
        takes_pairs: bool,
    ) -> Self {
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
        let power = match in_fit.games() {
            games @ GAMES_TO_GO_BY.. if slope.verdict().is_some() => {
                Power::new(ASSUMED_SLOPE, f64::from(in_fit.draws) / f64::from(games), &by_games)
            }
            _ => Power::new(ASSUMED_SLOPE, 0.0, &Vec::from_iter(values.iter().map(|v| (v.1, 1)))),
        };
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
            games_needed: power.games_needed().filter(|_| is_open).map(to_two_digits),
            fifths: fifths.filter_map(|members| fifth(members, starts)).collect(),
            positions,
            notes: Vec::new(),
            files: Vec::new(),
            years: None,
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
