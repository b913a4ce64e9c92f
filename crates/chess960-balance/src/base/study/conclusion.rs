//! Puts the result of a study into sentences.

use std::collections::BTreeMap;

use mbi_records::format_count;
use mbi_stats::Verdict;

use super::{Players, SkipCause, StudiedStart, Study};

impl Study {
    /// Explains the verdict in a sentence. If there is no clear verdict, a second sentence may say
    /// how many games it would take.
    pub fn conclusion(&self) -> String {
        let finding = match self.verdict {
            Some(Verdict::Validated) => "White scores more where the value is higher.",
            Some(Verdict::Contradicted) => "White scores less where the value is higher.",
            Some(_) => "These games do not tell whether the value matters.",
            None if self.all_games_ended_alike() => {
                "All games have the same result, so they give no verdict."
            }
            None => "A verdict takes games from at least 10 starts with different values.",
        };
        match self.forecast() {
            Some(forecast) => format!("{finding} {forecast}"),
            None => finding.into(),
        }
    }

    /// Returns a sentence on how many games would give a clearer result.
    fn forecast(&self) -> Option<String> {
        let games_needed = self.games_needed?;
        let players = self.players?;
        if self.all_games_ended_alike() {
            return None;
        }

        let fitted_games = self.games - self.without_value;
        if games_needed > fitted_games {
            let who = match players {
                Players::Engines => "engines",
                Players::People => "people",
            };
            Some(format!(
                "Between {who}, 100 cp are worth about {} points, so it would take about {} games.",
                players.usual_slope(),
                format_count(games_needed as usize)
            ))
        } else if self.verdict.is_some() {
            // Halving an interval takes four times the games, since it narrows with the square root
            // of their number.
            let games = format_count(4 * fitted_games as usize);
            Some(format!("To halve the interval would take about {games} games."))
        } else {
            None
        }
    }

    /// Returns whether the fit has several starts, and all their games had the same result.
    fn all_games_ended_alike(&self) -> bool {
        let fitted: Vec<&StudiedStart> =
            self.positions.iter().filter(|start| start.eval_cp.is_some()).collect();
        fitted.len() > 1
            && (fitted.iter().all(|start| start.wins == start.games)
                || fitted.iter().all(|start| start.draws == start.games)
                || fitted.iter().all(|start| start.losses == start.games))
    }
}

/// Lists the causes with their counts, as in `of classical chess (12), without a result (3)`.
/// Returns `None` if no game was skipped.
pub(crate) fn describe_skipped(skipped: &BTreeMap<SkipCause, u64>) -> Option<String> {
    if skipped.is_empty() {
        return None;
    }
    let causes: Vec<String> = skipped
        .iter()
        .map(|(cause, games)| format!("{cause} ({})", format_count(*games as usize)))
        .collect();
    Some(causes.join(", "))
}
