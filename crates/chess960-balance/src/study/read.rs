use std::{collections::BTreeMap, fmt, path::PathBuf};

use mbi_import::{NoStart, PgnGame, read_games};
use mbi_positions::Pair;
use mbi_records::GameResult;
use mbi_report::count;
use mbi_stats::StartGames;
use serde::Serialize;

use super::Study;
use crate::{ErrorKind, Progress, Result, Run, setters::setters};

const MEGABYTE: u64 = 1_000_000;

/// Why a game does not count. It prints as words that follow a number of games.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum SkipCause {
    /// A comment is never closed, or a tag that matters cannot be read.
    Broken,
    /// It is classical chess.
    Classical,
    /// It is another game, such as Atomic.
    OtherVariant,
    /// Its FEN lacks a castling right.
    NoCastling,
    /// Its FEN is no start.
    OtherPosition,
    /// Its sides have different ranks, and only starts of equal ranks count.
    Pair,
    /// It has no result.
    Unfinished,
    /// A player lacks the least rating.
    Rating,
}

impl fmt::Display for SkipCause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Broken => "broken",
            Self::Classical => "of classical chess",
            Self::OtherVariant => "of another variant",
            Self::NoCastling => "without all castling rights",
            Self::OtherPosition => "from a position that is no start",
            Self::Pair => "with two different back ranks (for mbi-asym)",
            Self::Unfinished => "without a result",
            Self::Rating => "with a player below --min-elo or unrated",
        })
    }
}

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
}

impl StudyPlan {
    /// Every finished game from the run's kind of start.
    pub fn new() -> Self {
        Self::default()
    }

    setters! {
        /// Takes only games in which both players have at least this rating.
        min_elo: u16,
        /// Whether games with two different back ranks count. Unless set, they do for a run of pairs.
        pairs: bool,
    }

    /// Reads the files as streams, also from `.gz`, `.zst` and `.zip`, and tells `listener` how far
    /// it is. A file in which no game counts is an error.
    pub fn read(
        &self,
        run: &Run,
        files: &[PathBuf],
        mut listener: impl FnMut(Progress),
    ) -> Result<Study> {
        let takes_pairs = self.pairs.unwrap_or(run.has_pairs());
        let size = |file: &PathBuf| file.metadata().map_or(0, |found| found.len());
        let (total, mut before, mut told) = (files.iter().map(size).sum::<u64>(), 0, 0);
        let (mut starts, mut skipped) = (BTreeMap::<Pair, StartGames>::new(), BTreeMap::new());
        for file in files {
            let (mut counted, mut own_skipped) = (0_u64, BTreeMap::new());
            read_games(file, |game, bytes| {
                match self.judge(&game, takes_pairs) {
                    Ok((start, half_points)) => {
                        let [white, black] = game.elo.map(|elo| elo.map(i32::from));
                        starts
                            .entry(start)
                            .or_default()
                            .add(half_points, white.zip(black).map(|(w, b)| w - b));
                        counted += 1;
                    }
                    Err(cause) => *own_skipped.entry(cause).or_default() += 1,
                }
                let done = (before + bytes) / MEGABYTE;
                if done > told {
                    told = done;
                    listener(Progress::new(
                        "MB of games",
                        done as usize,
                        done.max(total / MEGABYTE) as usize,
                    ));
                }
            })?;
            if counted == 0 {
                let held = describe_skipped(&own_skipped)
                    .map_or("no PGN tags".into(), |held| format!("only games {held}"));
                return Err(ErrorKind::NoUsableGame
                    .refusal(format!(" {} to count: it holds {held}", file.display())));
            }
            own_skipped
                .into_iter()
                .for_each(|(cause, games)| *skipped.entry(cause).or_default() += games);
            before += size(file);
        }
        Study::new(run, &starts, skipped, takes_pairs)
    }

    /// A game's start and White's half points, if it counts.
    fn judge(&self, game: &PgnGame, takes_pairs: bool) -> Result<(Pair, u8), SkipCause> {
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
            GameResult::WhiteWins => 2,
            GameResult::Draw => 1,
            GameResult::BlackWins => 0,
            _ => return Err(SkipCause::Unfinished),
        };
        if game.elo.iter().all(|elo| *elo >= self.min_elo) {
            Ok((start, half_points))
        } else {
            Err(SkipCause::Rating)
        }
    }
}

pub(super) fn describe_skipped(skipped: &BTreeMap<SkipCause, u64>) -> Option<String> {
    let parts =
        skipped.iter().map(|(cause, games)| format!("{cause} ({})", count(*games as usize)));
    (!skipped.is_empty()).then(|| Vec::from_iter(parts).join(", "))
}
