//! The report's sections on self-play and on real games.

use std::path::PathBuf;

use mbi_report as pages;

use crate::base::study::Study;
use crate::plan::validation::Spread;
use crate::results::validation::{ValidatedStart, Validation};

/// A longer list of files would bury the result.
const FILES_NAMED: usize = 12;

pub(crate) fn validation_section(found: &Validation) -> pages::Validation {
    let shown = |start: &ValidatedStart| {
        let (score, tally) = (start.score, start.score.tally);
        let white_score = score.white_score.unwrap_or(f64::NAN);
        pages::ValidatedStart::new(start.pair, start.eval_cp, score.games as usize, white_score)
            .with_interval(tally.interval())
            .with_results([tally.wins, tally.draws, tally.losses], start.distinct_games)
    };
    let section = pages::Validation::new(found.move_nodes, found.positions.iter().map(shown))
        .with_spearman(found.correlation.spearman)
        .with_interval(found.correlation.ci_low.zip(found.correlation.ci_high))
        .with_games(found.games, found.distinct_games, found.missing_games)
        .with_slope(found.slope.slope, found.slope.slope_low.zip(found.slope.slope_high))
        .with_setting(found.setting())
        .with_only_the_ends(found.spread == Spread::Ends);
    let section = found.top_rated_score.iter().fold(section, |section, all| {
        section.with_top_rated(
            found.top_rated.iter().map(shown),
            all.white_score,
            all.tally.interval(),
        )
    });
    found.verdict.iter().fold(section, |section, verdict| section.with_verdict(verdict.to_string()))
}

impl Study {
    pub(crate) fn section(&self) -> pages::RealGames {
        let fifths = self.fifths.iter().map(|fifth| {
            let score = fifth.score;
            let (values, interval) = ((fifth.min_cp, fifth.max_cp), score.tally.interval());
            pages::GamesGroup::new(values, fifth.mean_cp, score.games, score.white_score, interval)
        });
        let starts = self
            .positions
            .iter()
            .map(|start| (start.pair, [start.wins, start.draws, start.losses]));
        let verdict = self.verdict.map_or("undefined".into(), |verdict| verdict.to_string());
        let skipped = self
            .skipped_in_words()
            .map_or(String::new(), |causes| format!(" Games skipped: {causes}."));
        let conclusion = self.conclusion() + &skipped;
        pages::RealGames::new(self.games, self.without_value, verdict, conclusion)
            .with_slope(self.slope.slope, self.slope.slope_low.zip(self.slope.slope_high))
            .with_origin(self.origin())
            .with_fifths(fifths)
            .with_starts(starts)
    }

    /// Whose games they are. The files' folders are left out, since a page is for others.
    fn origin(&self) -> String {
        let name = |file: &PathBuf| match file.file_name().filter(|name| *name != "-") {
            Some(name) => name.to_string_lossy().into_owned(),
            None => "standard input".into(),
        };
        let mut names = Vec::from_iter(self.files.iter().take(FILES_NAMED).map(name));
        let more = self.files.len() - names.len();
        names.extend((more > 0).then(|| format!("and {more} more")));
        let years = match self.years {
            Some([first, last]) if first == last => format!("Those with a date are from {first}."),
            Some([first, last]) => format!("Those with a date are from {first} to {last}."),
            None => "None has a date.".into(),
        };
        format!("The games come from {}. {years}", names.join(", "))
    }
}
