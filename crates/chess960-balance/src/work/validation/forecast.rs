//! The notes that a validation gives before it plays: its cost, and its chance of reaching a
//! verdict, which is a confidence interval that excludes zero.

use mbi_records::{Nodes, pluralize};
use mbi_stats::Power;

use crate::base::method::ASSUMED_SLOPE;
use crate::engine::pace;
use crate::plan::validation::StoredValidation;

/// The length of a game, as measured in this project's own validations.
const PLIES_PER_GAME: u64 = 127;
/// The share of games that are assumed to be drawn.
const DRAW_SHARE: f64 = 0.4;
/// The bootstrap gives no interval for fewer starts.
const MIN_STARTS: usize = 10;
/// Below this chance of a verdict, the note says how to raise it.
const GOOD_CHANCE_PERCENT: f64 = 80.0;

impl StoredValidation {
    /// Describes what `games` games cost in nodes. If `nodes_per_second` is given, the note also
    /// says how long they take on this machine.
    pub(super) fn describe_cost(&self, games: usize, nodes_per_second: Option<f64>) -> String {
        let nodes = self.move_nodes.get().saturating_mul(PLIES_PER_GAME * games as u64);
        let mut note = format!(
            "playing {} takes about {} nodes",
            pluralize(games, "game"),
            Nodes::new(nodes).rounded()
        );
        if let Some(speed) = nodes_per_second {
            note += &format!(", or {} here", pace::describe_duration(nodes as f64 / speed));
        }
        note
    }

    /// Describes the statistical power of this plan, with the assumptions behind it.
    pub(super) fn describe_chance_of_verdict(&self) -> String {
        if self.starts.len() < MIN_STARTS {
            return format!(
                "this plan can reach no verdict, which takes a sample of {MIN_STARTS} starts"
            );
        }

        // Every start plays the same number of games, so each value has the weight 1.
        let weighted_values: Vec<_> = self.starts.iter().map(|(_, cp)| (*cp, 1)).collect();
        let total_games = self.starts.len() * self.games as usize;
        let chance = Power::new(ASSUMED_SLOPE, DRAW_SHARE, &weighted_values).chance(total_games);

        // The chance rests on assumptions, so it is given in steps of 5% and never as a certainty.
        let percent = ((chance * 20.0).round() * 5.0).clamp(5.0, 95.0);
        let mut note = format!(
            "its chance of a verdict is about {percent}%, if 100 cp are worth {ASSUMED_SLOPE} \
             points of White's score and {}% of games are drawn",
            DRAW_SHARE * 100.0
        );
        if percent < GOOD_CHANCE_PERCENT {
            note += "; more games would raise it, and so would starts from the two ends";
        }
        note
    }
}
