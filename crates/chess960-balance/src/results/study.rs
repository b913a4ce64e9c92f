//! Reads real games from PGN files, to test how well a set of values predicts their results.

mod counts;
mod fit;
mod predictor;

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use mbi_import::{GameFiles, NoStart, PgnGame};
use mbi_records::GameResult;

use crate::base::error::{ErrorKind, Refusal, Result};
use crate::base::progress::Progress;
use crate::base::study::{SkipCause, Study, describe_skipped};
use crate::results::study::counts::{CountedGame, FileCounts, GameCounts};
use crate::results::study::predictor::Predictor;
use crate::results::values::Values;
use crate::run::Run;

const MEGABYTE: u64 = 1_000_000;

/// The plan of a [`Study`]: which games of some PGN files to test the values against.
///
/// ```
/// use chess960_balance::{Run, StudyPlan};
///
/// # let scratch = tempfile::tempdir()?;
/// # let file = scratch.path().join("club.pgn");
/// # std::fs::write(&file, "[Variant \"Chess960\"]\n[Result \"1-0\"]\n")?;
/// let study = StudyPlan::new().read(&Run::builtin()?, &[file], |_| {})?;
/// println!("{} games, slope {:?}", study.games, study.slope.slope);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, Default)]
pub struct StudyPlan {
    min_elo: Option<u16>,
    pairs: Option<bool>,
    book_moves: Option<bool>,
    by_consensus: Option<bool>,
}

impl StudyPlan {
    /// Creates a plan that counts every finished game from the kind of start that the values cover.
    pub fn new() -> Self {
        Self::default()
    }

    /// Counts only games in which both players have at least this rating.
    #[must_use]
    pub fn min_elo(mut self, min_elo: impl Into<Option<u16>>) -> Self {
        self.min_elo = min_elo.into();
        self
    }

    /// Sets whether games with two different back ranks count. By default they count only if the
    /// values are of pairs.
    #[must_use]
    pub fn pairs(mut self, pairs: impl Into<Option<bool>>) -> Self {
        self.pairs = pairs.into();
        self
    }

    /// Sets whether to count games whose first move came from an opening book. By default they are
    /// skipped.
    #[must_use]
    pub fn book_moves(mut self, book_moves: impl Into<Option<bool>>) -> Self {
        self.book_moves = book_moves.into();
        self
    }

    /// Tests the [consensus](Values::consensus) against the games, instead of the values
    /// themselves.
    #[must_use]
    pub fn by_consensus(mut self, by_consensus: impl Into<Option<bool>>) -> Self {
        self.by_consensus = by_consensus.into();
        self
    }

    /// Reads the games in `files`, and tests a run's values against them.
    ///
    /// The files are read as streams and may be compressed. The path `-` is standard input. Each
    /// game is counted once, or skipped for a [cause](SkipCause). `listener` receives the progress.
    ///
    /// # Errors
    ///
    /// Fails if a file cannot be read or unpacked, if no file holds a game that counts, or if a
    /// consensus is asked for and the run has none.
    pub fn read(
        &self,
        run: &Run,
        files: &[PathBuf],
        listener: impl FnMut(Progress),
    ) -> Result<Study> {
        self.read_against(&run.values()?, files, listener)
    }

    /// Like [`StudyPlan::read`], but tests values from any source.
    ///
    /// # Errors
    ///
    /// Fails as [`StudyPlan::read`] does, or for a list of starts without values.
    pub fn read_against(
        &self,
        values: &Values,
        files: &[PathBuf],
        mut listener: impl FnMut(Progress),
    ) -> Result<Study> {
        let takes_pairs = self.pairs.unwrap_or(values.has_pairs());
        let predictor = Predictor::of(values, self.by_consensus == Some(true))?;

        let mut reader = GameFiles::new(files.len());
        let mut progress = ReadProgress::new(files);
        let mut counts = GameCounts::default();
        let mut skipped = BTreeMap::new();
        let mut notes = Vec::new();
        let mut unusable_files = Vec::new();
        for file in files {
            let mut file_counts = FileCounts::new(&mut counts);
            let unread_members = reader.read(file, |game, bytes_read| {
                file_counts.add(&game, self.classify(&game, takes_pairs));
                if let Some(update) = progress.advance(bytes_read) {
                    listener(update);
                }
            })?;
            progress.finish_file(file);

            notes.extend(unread_members_note(file, &unread_members));
            if file_counts.counted == 0 {
                let contents = describe_contents(&file_counts.skipped);
                notes.push(format!("No game of {} counts: it holds {contents}.", file.display()));
                unusable_files.push((file.as_path(), contents));
            }
            for (cause, games) in file_counts.skipped {
                *skipped.entry(cause).or_default() += games;
            }
        }

        if counts.by_start.is_empty() && !unusable_files.is_empty() {
            let message = no_games_message(&unusable_files, &notes);
            let hints = skipped.into_keys().filter_map(SkipCause::hint).collect();
            return Err(Refusal { kind: ErrorKind::MissingData, message, hints }.into());
        }
        let study = Study::new(predictor, &counts, skipped, takes_pairs);
        Ok(Study { notes, files: files.into(), ..study })
    }

    /// Returns a game's start and result if the game counts, or else the first reason to skip it.
    fn classify(&self, game: &PgnGame, takes_pairs: bool) -> Result<CountedGame, SkipCause> {
        if game.is_broken {
            return Err(SkipCause::Broken);
        }
        let start = match game.start {
            Ok(start) if takes_pairs || start.symmetric().is_some() => start,
            Ok(_) => return Err(SkipCause::Pair),
            Err(NoStart::Classical) => return Err(SkipCause::Classical),
            Err(NoStart::OtherVariant) => return Err(SkipCause::OtherVariant),
            Err(NoStart::NoCastling) => return Err(SkipCause::NoCastling),
            Err(_) => return Err(SkipCause::OtherPosition),
        };

        if game.is_unplayed {
            return Err(SkipCause::Unplayed);
        }
        let half_points = match game.result {
            GameResult::WhiteWins => 2,
            GameResult::Draw => 1,
            GameResult::BlackWins => 0,
            GameResult::Unfinished => return Err(SkipCause::Unfinished),
        };

        if game.is_repeat {
            return Err(SkipCause::Repeated);
        }
        if game.is_from_book && self.book_moves != Some(true) {
            return Err(SkipCause::BookMoves);
        }
        // `None` is less than any `Some`, so an unrated player fails any minimum that is set.
        if game.elo.iter().any(|elo| *elo < self.min_elo) {
            return Err(SkipCause::Rating);
        }
        Ok(CountedGame { start, half_points })
    }
}

/// Tracks how many megabytes of a list of files have been read.
struct ReadProgress {
    total_bytes: u64,
    finished_bytes: u64,
    last_megabytes: usize,
}

impl ReadProgress {
    fn new(files: &[PathBuf]) -> Self {
        let total_bytes = files.iter().map(|file| file_size(file)).sum();
        Self { total_bytes, finished_bytes: 0, last_megabytes: 0 }
    }

    /// Records the bytes read from the current file, and returns an update at each new megabyte.
    fn advance(&mut self, bytes_read: u64) -> Option<Progress> {
        let done = ((self.finished_bytes + bytes_read) / MEGABYTE) as usize;
        let total = (self.total_bytes / MEGABYTE) as usize;
        let has_grown = done > self.last_megabytes;
        self.last_megabytes = done;
        // Standard input has no size, so `done` can exceed the total.
        has_grown.then(|| Progress::new("MB of games", done, done.max(total)))
    }

    fn finish_file(&mut self, file: &Path) {
        self.finished_bytes += file_size(file);
    }
}

fn file_size(file: &Path) -> u64 {
    file.metadata().map_or(0, |metadata| metadata.len())
}

/// Describes a file in which no game counts, as a phrase that follows "it holds".
fn describe_contents(skipped: &BTreeMap<SkipCause, u64>) -> String {
    match describe_skipped(skipped) {
        Some(causes) => format!("only games {causes}"),
        None => "no PGN tags".into(),
    }
}

/// Returns the error message for a study in which no game counts. `files` has each file with a
/// description of its contents.
fn no_games_message(files: &[(&Path, String)], notes: &[String]) -> String {
    if let [(file, contents)] = files {
        let file = file.display();
        format!("there is no finished game of Chess960 in {file} to count: it holds {contents}")
    } else {
        format!("none of these files has a game to count. {}", notes.join(" "))
    }
}

/// Returns a note on the members of an archive that were not read, if there are any.
fn unread_members_note(archive: &Path, names: &[String]) -> Option<String> {
    let (first, others) = names.split_first()?;
    let more =
        if others.is_empty() { String::new() } else { format!(" and {} more", others.len()) };
    Some(format!(
        "In {}, only files named .pgn were read, and not {}{more}.",
        archive.display(),
        first.escape_debug()
    ))
}
