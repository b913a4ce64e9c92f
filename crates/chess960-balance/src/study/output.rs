//! A study in words, as a table, and on the pages.

use std::path::Path;

use mbi_report::{self as pages, count};
use mbi_stats::Verdict;

use super::{Study, read::describe_skipped};
use crate::{Result, export::save_rows, method::ASSUMED_SLOPE};

impl Study {
    /// The games that do not count by cause, in words, if there are any.
    pub fn skipped_in_words(&self) -> Option<String> {
        describe_skipped(&self.skipped_by_cause)
    }

    /// What the verdict means, in a sentence or two.
    pub fn conclusion(&self) -> String {
        let finding = match self.verdict {
            Some(Verdict::Validated) => "White scores more where the value is higher.",
            Some(Verdict::Contradicted) => "White scores less where the value is higher.",
            Some(_) => "These games do not tell whether the value matters.",
            None => "A verdict takes games from at least 10 starts with different values.",
        };
        let fitted = self.games - self.without_value;
        let outlook = self.games_needed.map(|needed| match needed > fitted {
            true => format!(
                " If 100 cp are worth {ASSUMED_SLOPE} points, it would take about {} games.",
                count(needed as usize)
            ),
            false if self.verdict.is_none() => String::new(),
            false => format!(
                " To halve the interval would take about {} games.",
                count(4 * fitted as usize)
            ),
        });
        format!("{finding}{}", outlook.unwrap_or_default())
    }

    /// Writes the table by start, whole or not at all: as JSON or Parquet if the file is named so,
    /// and otherwise as CSV. Only JSON does without the `polars` feature.
    pub fn write_table(&self, file: impl AsRef<Path>) -> Result<()> {
        save_rows(&self.positions, &self.positions, file.as_ref())
    }

    pub(crate) fn section(&self) -> pages::RealGames {
        let fifths = self.fifths.iter().map(|fifth| {
            let score = fifth.score;
            pages::GamesGroup::new(
                (fifth.min_cp, fifth.max_cp),
                fifth.mean_cp,
                score.games,
                score.white_score,
                score.tally.interval(),
            )
        });
        let starts = self
            .positions
            .iter()
            .map(|start| (start.pair, [start.wins, start.draws, start.losses]));
        let verdict = self.verdict.map_or("undefined".into(), |verdict| verdict.to_string());
        let skipped = self
            .skipped_in_words()
            .map_or(String::new(), |causes| format!(" Games skipped: {causes}."));
        pages::RealGames::new(
            self.games,
            self.without_value,
            verdict,
            format!("{}{skipped}", self.conclusion()),
        )
        .with_slope(self.slope.slope, self.slope.slope_low.zip(self.slope.slope_high))
        .with_fifths(fifths)
        .with_starts(starts)
    }
}
