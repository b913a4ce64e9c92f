//! Reading real games, to set them against a run's values.

mod fit;
mod predictor;

use std::{
    collections::BTreeMap,
    mem,
    path::{Path, PathBuf},
};

use mbi_import::{GameFiles, NoStart, PgnGame};
use mbi_positions::Pair;
use mbi_records::GameResult;

use crate::base::error::{ErrorKind, Refusal, Result};
use crate::base::progress::Progress;
use crate::base::study::{SkipCause, Study, describe_skipped};
use crate::results::study::fit::Counted;
use crate::results::study::predictor::Predictor;
use crate::results::values::Values;
use crate::run::Run;

const MEGABYTE: u64 = 1_000_000;

/// Which games of some PGN files to set against a run's values.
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
    /// Every finished game from the run's kind of start.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes only games in which both players have at least this rating.
    #[must_use]
    pub fn min_elo(mut self, min_elo: impl Into<Option<u16>>) -> Self {
        self.min_elo = min_elo.into();
        self
    }

    /// Whether games with two different back ranks count. Unless set, they do for a run of pairs.
    #[must_use]
    pub fn pairs(mut self, pairs: impl Into<Option<bool>>) -> Self {
        self.pairs = pairs.into();
        self
    }

    /// Whether games count whose first move came from an opening book. Unless set, they do not.
    #[must_use]
    pub fn book_moves(mut self, book_moves: impl Into<Option<bool>>) -> Self {
        self.book_moves = book_moves.into();
        self
    }

    /// Sets the games against the [consensus](Values::consensus), and not its own values.
    #[must_use]
    pub fn by_consensus(mut self, by_consensus: impl Into<Option<bool>>) -> Self {
        self.by_consensus = by_consensus.into();
        self
    }

    /// Reads the files as streams, also packed ones, and tells `listener` how far it is. The path `-`
    /// is standard input. Each game is counted once, or skipped under a [cause](SkipCause).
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

    /// As [`StudyPlan::read`], against values from any source.
    ///
    /// # Errors
    ///
    /// Fails as that does, or for a list without values.
    pub fn read_against(
        &self,
        values: &Values,
        files: &[PathBuf],
        mut listener: impl FnMut(Progress),
    ) -> Result<Study> {
        let takes_pairs = self.pairs.unwrap_or(values.has_pairs());
        let values = Predictor::of(values, self.by_consensus == Some(true))?;
        let size = |file: &PathBuf| file.metadata().map_or(0, |found| found.len());
        let (total, mut before, mut told) = (files.iter().map(size).sum::<u64>(), 0, 0);
        let (mut all, mut skipped) = (Counted::default(), BTreeMap::new());
        let (mut reader, mut notes, mut useless) =
            (GameFiles::new(files.len()), Vec::new(), Vec::new());
        for file in files {
            let (mut counted, mut own_skipped) = (0_u64, BTreeMap::new());
            // Some files leave out the moves, and keep only the result in their place. The first game
            // with moves shows that this is no such file, so its games that end at once were not played.
            let (mut has_moves, mut in_doubt, mut without_them) = (false, 0, None);
            let passed_over = reader.read(file, |game, bytes| {
                has_moves |= game.has_moves;
                if let Some(certain) = without_them.take_if(|_| has_moves) {
                    (all, counted) = (certain, counted - in_doubt);
                    *own_skipped.entry(SkipCause::Unplayed).or_default() += in_doubt;
                }
                match self.judge(&game, takes_pairs, has_moves) {
                    Ok((start, half_points)) => {
                        if game.ends_at_once {
                            without_them.get_or_insert_with(|| all.clone());
                            in_doubt += 1;
                        } else if let Some(certain) = &mut without_them {
                            certain.add(&game, start, half_points);
                        }
                        all.add(&game, start, half_points);
                        counted += 1;
                    }
                    Err(cause) => *own_skipped.entry(cause).or_default() += 1,
                }
                let [done, size] = [before + bytes, total].map(|n| (n / MEGABYTE) as usize);
                if mem::replace(&mut told, done) < done {
                    listener(Progress::new("MB of games", done, done.max(size)));
                }
            })?;
            notes.extend(on_unread_members(file, &passed_over));
            if counted == 0 {
                let held = describe_skipped(&own_skipped).map(|held| format!("only games {held}"));
                let held = held.unwrap_or("no PGN tags".into());
                notes.push(format!("No game of {} counts: it holds {held}.", file.display()));
                useless.push((file.display(), held));
            }
            for (cause, games) in own_skipped {
                *skipped.entry(cause).or_default() += games;
            }
            before += size(file);
        }
        if all.starts.is_empty() && !useless.is_empty() {
            let message = match &useless[..] {
                [(file, held)] => {
                    format!(
                        "there is no finished game of Chess960 in {file} to count: it holds {held}"
                    )
                }
                _ => format!("none of these files has a game to count. {}", notes.join(" ")),
            };
            let hints = skipped.into_keys().filter_map(SkipCause::hint).collect();
            return Err(Refusal { kind: ErrorKind::MissingData, message, hints }.into());
        }
        Ok(Study { notes, files: files.into(), ..Study::new(values, &all, skipped, takes_pairs) })
    }

    /// A game's start and White's half points, if it counts.
    fn judge(
        &self,
        game: &PgnGame,
        takes_pairs: bool,
        file_has_moves: bool,
    ) -> Result<(Pair, u8), SkipCause> {
        let start = match game.start {
            _ if game.is_broken => Err(SkipCause::Broken),
            Ok(start) if takes_pairs || start.symmetric().is_some() => Ok(start),
            Ok(_) => Err(SkipCause::Pair),
            Err(NoStart::Classical) => Err(SkipCause::Classical),
            Err(NoStart::OtherVariant) => Err(SkipCause::OtherVariant),
            Err(NoStart::NoCastling) => Err(SkipCause::NoCastling),
            Err(_) => Err(SkipCause::OtherPosition),
        }?;
        let half_points = match game.result {
            _ if game.is_unplayed => return Err(SkipCause::Unplayed),
            GameResult::WhiteWins => 2,
            GameResult::Draw => 1,
            GameResult::BlackWins => 0,
            _ => return Err(SkipCause::Unfinished),
        };
        match game {
            PgnGame { is_repeat: true, .. } => Err(SkipCause::Repeated),
            PgnGame { is_from_book: true, .. } if self.book_moves != Some(true) => {
                Err(SkipCause::BookMoves)
            }
            _ if game.elo.iter().any(|elo| *elo < self.min_elo) => Err(SkipCause::Rating),
            _ if game.ends_at_once && file_has_moves => Err(SkipCause::Unplayed),
            _ => Ok((start, half_points)),
        }
    }
}

fn on_unread_members(archive: &Path, names: &[String]) -> Option<String> {
    let first = names.first()?.escape_debug();
    let more =
        if names.len() > 1 { format!(" and {} more", names.len() - 1) } else { String::new() };
    Some(format!(
        "In {}, only files named .pgn were read, and not {first}{more}.",
        archive.display()
    ))
}
