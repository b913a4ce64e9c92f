//! A study in words.

use std::collections::BTreeMap;

use mbi_records::count;
use mbi_stats::Verdict;

use super::{Players, SkipCause, StudiedStart, Study};

impl Study {
    /// What the verdict means, in a sentence or two.
    pub fn conclusion(&self) -> String {
        let finding = match self.verdict {
            Some(Verdict::Validated) => "White scores more where the value is higher.",
            Some(Verdict::Contradicted) => "White scores less where the value is higher.",
            Some(_) => "These games do not tell whether the value matters.",
            None if self.has_one_result() => {
                "All games have the same result, so they give no verdict."
            }
            None => "A verdict takes games from at least 10 starts with different values.",
        };
        let fitted = self.games - self.without_value;
        let outlook = self.games_needed.zip(self.players).map(|(needed, players)| match needed > fitted {
            true => format!(
                " Between {}, 100 cp are worth about {} points, so it would take about {} games.",
                if players == Players::Engines { "engines" } else { "people" },
                players.slope(),
                count(needed as usize)
            ),
            false if self.verdict.is_none() => String::new(),
            false => format!(
                " To halve the interval would take about {} games.",
                count(4 * fitted as usize)
            ),
        });
        format!("{finding}{}", outlook.filter(|_| !self.has_one_result()).unwrap_or_default())
    }

    fn has_one_result(&self) -> bool {
        let fitted = || self.positions.iter().filter(|start| start.eval_cp.is_some());
        let results: [fn(&StudiedStart) -> u32; 3] = [|s| s.wins, |s| s.draws, |s| s.losses];
        fitted().count() > 1 && results.iter().any(|count| fitted().all(|s| count(s) == s.games))
    }
}

pub(crate) fn describe_skipped(skipped: &BTreeMap<SkipCause, u64>) -> Option<String> {
    let parts =
        skipped.iter().map(|(cause, games)| format!("{cause} ({})", count(*games as usize)));
    (!skipped.is_empty()).then(|| Vec::from_iter(parts).join(", "))
}
