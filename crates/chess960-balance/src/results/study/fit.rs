//! Computes the figures of a study from the games of each start.

use std::collections::BTreeMap;

use mbi_positions::Pair;
use mbi_stats::{Fifth, Power, Slope, StartGames, Tally, Verdict, WhiteScore};

use crate::base::study::{Players, SkipCause, StudiedStart, Study};
use crate::results::study::counts::GameCounts;
use crate::results::study::predictor::Predictor;

/// A forecast uses the games' own draw rate and spread of values only from this many games. With
/// fewer, both are too noisy.
const MIN_GAMES_FOR_OBSERVED_RATES: u32 = 100;

impl Study {
    pub(super) fn new(
        predictor: Predictor,
        counts: &GameCounts,
        skipped: BTreeMap<SkipCause, u64>,
        takes_pairs: bool,
    ) -> Self {
        let mut positions = Vec::new();
        let mut fitted = Vec::new();
        for (&start, games) in &counts.by_start {
            let value = predictor.value_of(start);
            let sp = if takes_pairs { None } else { start.symmetric() };
            positions.push(StudiedStart::new(start, sp, value, games));
            if let Some(value) = value {
                fitted.push((value, *games));
            }
        }

        let slope = Slope::fit(&fitted);
        let players = counts.majority_players();
        let games = positions.iter().map(|start| u64::from(start.games)).sum();
        Self {
            games,
            without_value: games - u64::from(total_tally(&fitted).games()),
            rated: fitted.iter().map(|(_, games)| games.rated()).sum(),
            skipped: skipped.values().sum(),
            skipped_by_cause: skipped,
            slope,
            verdict: slope.verdict(),
            games_needed: players
                .and_then(|players| games_needed(players, slope, &fitted, &predictor)),
            fifths: fifths(&predictor.ranking(), &counts.by_start),
            positions,
            notes: Vec::new(),
            files: Vec::new(),
            years: counts.first_and_last_year(),
            players,
            source: predictor.source,
        }
    }
}

fn total_tally(starts: &[(i32, StartGames)]) -> Tally {
    starts.iter().map(|(_, games)| games.tally()).sum()
}

/// Forecasts how many games a verdict would take, or returns `None` if there is a clear verdict
/// already. `fitted` has the value and the games of each start in the fit.
fn games_needed(
    players: Players,
    slope: Slope,
    fitted: &[(i32, StartGames)],
    predictor: &Predictor,
) -> Option<u64> {
    let verdict = slope.verdict();
    if verdict.is_some_and(|verdict| verdict != Verdict::Inconclusive) {
        return None;
    }

    let tally = total_tally(fitted);
    let power = if verdict.is_some() && tally.games() >= MIN_GAMES_FOR_OBSERVED_RATES {
        let draw_rate = f64::from(tally.draws) / f64::from(tally.games());
        let games_by_value: Vec<_> =
            fitted.iter().map(|(value, games)| (*value, games.tally().games())).collect();
        Power::new(players.usual_slope(), draw_rate, &games_by_value)
    } else {
        // Assume that no game is drawn, and that all starts are played equally often.
        let games_by_value: Vec<_> =
            predictor.by_start.iter().map(|(_, value)| (*value, 1)).collect();
        Power::new(players.usual_slope(), 0.0, &games_by_value)
    };
    power.games_needed().map(round_up_to_two_digits)
}

/// Rounds up to two significant digits.
fn round_up_to_two_digits(number: u64) -> u64 {
    let unit = 10_u64.pow(number.max(1).ilog10().saturating_sub(1));
    number.div_ceil(unit).saturating_mul(unit)
}

/// Divides a ranking into five equal parts, and sums up the games of each part that has a start.
fn fifths(ranking: &[(Pair, i32)], games_by_start: &BTreeMap<Pair, StartGames>) -> Vec<Fifth> {
    let boundary = |part: usize| part * ranking.len() / 5;
    (0..5)
        .filter_map(|part| fifth(&ranking[boundary(part)..boundary(part + 1)], games_by_start))
        .collect()
}

fn fifth(members: &[(Pair, i32)], games_by_start: &BTreeMap<Pair, StartGames>) -> Option<Fifth> {
    let played: Vec<(i32, StartGames)> = members
        .iter()
        .filter_map(|(start, value)| Some((*value, *games_by_start.get(start)?)))
        .collect();
    let tally = total_tally(&played);
    let value_sum: i64 = played
        .iter()
        .map(|(value, games)| i64::from(*value) * i64::from(games.tally().games()))
        .sum();

    let values = members.iter().map(|(_, value)| *value);
    Some(Fifth {
        min_cp: values.clone().min()?,
        max_cp: values.max()?,
        mean_cp: (tally.games() > 0).then(|| value_sum as f64 / f64::from(tally.games())),
        score: WhiteScore::of(tally),
    })
}
