//! Reading real games, to set them against a run's values.

mod fit;
mod words;

use std::{collections::BTreeMap, path::PathBuf};

use mbi_import::{NoStart, PgnGame, read_games};
use mbi_positions::Pair;
use mbi_records::GameResult;
use mbi_stats::StartGames;

use crate::base::error::{Result, refusal};
use crate::base::progress::Progress;
use crate::base::setters::setters;
use crate::base::study::{SkipCause, Study};
use crate::results::study::words::describe_skipped;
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
    ///
    /// # Errors
    ///
    /// Fails if a file cannot be read or unpacked, or holds no game that counts.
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
                return Err(refusal::no_usable_game(file.display(), held));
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
