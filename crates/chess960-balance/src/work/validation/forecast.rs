//! What a validation will cost, and its chance of a verdict, said before it plays.

use mbi_records::Nodes;
use mbi_records::counted;
use mbi_stats::Power;

use crate::base::method::ASSUMED_SLOPE;
use crate::engine::pace;
use crate::plan::validation::StoredValidation;

/// As in the games of our own validations.
const PLIES_A_GAME: u64 = 127;
const DRAWS: f64 = 0.4;
/// The bootstrap gives no interval for fewer.
const FEWEST_STARTS: usize = 10;

impl StoredValidation {
    /// The cost of the games that are `left`, with the time where this machine plays them.
    pub(crate) fn cost(&self, left: usize, nodes_per_second: Option<f64>) -> String {
        let nodes = self.move_nodes.get().saturating_mul(PLIES_A_GAME * left as u64);
        let time = nodes_per_second
            .map(|speed| format!(", or {} here", pace::in_words(nodes as f64 / speed)));
        format!(
            "playing {} takes about {} nodes{}",
            counted(left, "game"),
            Nodes::new(nodes).rounded(),
            time.unwrap_or_default()
        )
    }

    pub(crate) fn outlook(&self) -> String {
        if self.starts.len() < FEWEST_STARTS {
            return format!(
                "this plan can reach no verdict, which takes a sample of {FEWEST_STARTS} starts"
            );
        }
        let values = Vec::from_iter(self.starts.iter().map(|(_, value)| (*value, 1)));
        let chance =
            Power::new(ASSUMED_SLOPE, DRAWS, &values).chance(values.len() * self.games as usize);
        let per_cent = ((chance * 20.0).round() * 5.0).clamp(5.0, 95.0);
        let advice = if per_cent < 80.0 {
            "; more games would raise it, and so would starts from the two ends"
        } else {
            ""
        };
        format!(
            "its chance of a verdict is about {per_cent}%, if 100 cp are worth {ASSUMED_SLOPE} points of \
             White's score and {}% of games are drawn{advice}",
            DRAWS * 100.0
        )
    }
}
