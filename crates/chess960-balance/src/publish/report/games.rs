//! The report's sections on self-play and on real games.

use std::path::PathBuf;

use mbi_report::{RealGames, ScoredStart, SelfPlay};

use crate::base::study::{Study, describe_skipped};
use crate::plan::validation::Spread;
use crate::results::validation::{ValidatedStart, Validation};

/// A longer list of files would bury the result.
const FILES_NAMED: usize = 12;

pub(super) fn self_play(found: &Validation) -> SelfPlay {
    let scored = |&ValidatedStart { pair, eval_cp, score, distinct_games, .. }| ScoredStart {
        start: pair,
        eval_cp,
        score,
        distinct_games,
    };
    SelfPlay {
        move_nodes: found.move_nodes,
        setting: found.setting(),
        starts: found.positions.iter().map(scored).collect(),
        is_of_the_ends: found.spread == Spread::Ends,
        correlation: found.correlation,
        slope: found.slope,
        games: found.games,
        distinct_games: found.distinct_games,
        missing_games: found.missing_games,
        top_rated: found.top_rated.iter().map(scored).collect(),
        top_rated_score: found.top_rated_score,
    }
}

pub(super) fn real_games(study: &Study) -> RealGames {
    let results = study.positions.iter().map(|one| (one.pair, [one.wins, one.draws, one.losses]));
    let skipped = describe_skipped(&study.skipped_by_cause)
        .map(|causes| format!(" Games skipped: {causes}."));
    RealGames {
        games: study.games,
        without_value: study.without_value,
        slope: study.slope,
        origin: origin(study),
        conclusion: study.conclusion() + &skipped.unwrap_or_default(),
        fifths: study.fifths.clone(),
        results: results.collect(),
    }
}

/// Whose games they are. The files' folders are left out, since a page is for others.
fn origin(study: &Study) -> String {
    let name = |file: &PathBuf| match file.file_name().filter(|name| *name != "-") {
        Some(name) => name.to_string_lossy().into_owned(),
        None => "standard input".into(),
    };
    let mut names = Vec::from_iter(study.files.iter().take(FILES_NAMED).map(name));
    let more = study.files.len() - names.len();
    names.extend((more > 0).then(|| format!("and {more} more")));
    let years = match study.years {
        Some([first, last]) if first == last => format!("Those with a date are from {first}."),
        Some([first, last]) => format!("Those with a date are from {first} to {last}."),
        None => "None has a date.".into(),
    };
    format!("The games come from {}. {years}", names.join(", "))
}
