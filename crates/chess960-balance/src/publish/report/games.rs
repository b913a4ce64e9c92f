//! The data for a report's sections on self-play and on real games.

use std::path::PathBuf;

use mbi_report::{RealGames, ScoredStart, SelfPlay};

use crate::base::study::{Study, describe_skipped};
use crate::plan::validation::Spread;
use crate::results::validation::{ValidatedStart, Validation};

/// How many files of games a page names. A longer list would bury the result.
const MAX_FILES_NAMED: usize = 12;

pub(super) fn self_play(validation: &Validation) -> SelfPlay {
    SelfPlay {
        move_nodes: validation.move_nodes,
        setting: validation.setting(),
        starts: validation.positions.iter().map(scored_start).collect(),
        samples_only_extremes: validation.spread == Spread::Ends,
        correlation: validation.correlation,
        slope: validation.slope,
        games: validation.games,
        distinct_games: validation.distinct_games,
        missing_games: validation.missing_games,
        top_rated: validation.top_rated.iter().map(scored_start).collect(),
        top_rated_score: validation.top_rated_score,
    }
}

fn scored_start(start: &ValidatedStart) -> ScoredStart {
    let ValidatedStart { pair, eval_cp, score, distinct_games, .. } = *start;
    ScoredStart { start: pair, eval_cp, score, distinct_games }
}

pub(super) fn real_games(study: &Study) -> RealGames {
    let mut conclusion = study.conclusion();
    if let Some(causes) = describe_skipped(&study.skipped_by_cause) {
        conclusion += &format!(" Games skipped: {causes}.");
    }
    let results = study
        .positions
        .iter()
        .map(|start| (start.pair, [start.wins, start.draws, start.losses]))
        .collect();

    RealGames {
        games: study.games,
        without_value: study.without_value,
        slope: study.slope,
        origin: describe_origin(study),
        conclusion,
        fifths: study.fifths.clone(),
        results,
    }
}

/// Says which files and years the games are from. A page is for other people, so it names no
/// folder.
fn describe_origin(study: &Study) -> String {
    let file_name = |file: &PathBuf| match file.file_name() {
        Some(name) if name != "-" => name.to_string_lossy().into_owned(),
        _ => "standard input".into(),
    };
    let mut names: Vec<String> = study.files.iter().take(MAX_FILES_NAMED).map(file_name).collect();
    let unnamed_count = study.files.len() - names.len();
    if unnamed_count > 0 {
        names.push(format!("and {unnamed_count} more"));
    }

    let years = match study.years {
        Some([first, last]) if first == last => format!("Those with a date are from {first}."),
        Some([first, last]) => format!("Those with a date are from {first} to {last}."),
        None => "None has a date.".into(),
    };
    format!("The games come from {}. {years}", names.join(", "))
}
