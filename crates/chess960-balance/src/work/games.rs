//! Single games of self-play.
//!
//! A *replay* plays a stored game of a validation again, to check it. A *play-out* is the engine's
//! one line from a start, and shows how the evaluation moves.

use std::path::Path;

use mbi_dataset::Record;
use mbi_positions::Pair;
use mbi_records::{Budget, Game, GameSpec, Shard};
use mbi_runner::Pool;
use serde::Serialize;

use crate::base::differences::Differences;
use crate::base::error::{Result, refusal, refuse};
use crate::base::hint::Action;
use crate::engine::compute::Compute;
use crate::engine::job::Job;
use crate::engine::task::{JobList, Task};
use crate::engine::unstored::perform_all;
use crate::run::Run;
use crate::work::request::Request;
use crate::work::session::slurm_unsupported_error;

const DEFAULT_MOVE_NODES: Budget = Budget::of(300_000);
const DEFAULT_PLIES: u32 = 60;

/// The result of playing a stored game again. See [`Run::replay`].
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Replay {
    /// The game as stored.
    pub stored: Game,
    /// Where the new game first differs from the stored one, or `None` if they are the same.
    pub divergence: Option<Divergence>,
    /// How the replaying engine or its options differ from the run's, in words.
    pub differences: Vec<String>,
}

/// The first ply at which two games differ.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Divergence {
    /// The number of the ply, counting from 1.
    pub ply: usize,
    /// The stored game's move with its score, or its result if it ended before this ply.
    pub stored: String,
    /// The new game's move with its score, or its result if it ended before this ply.
    pub replayed: String,
}

impl Divergence {
    fn between(stored_game: &Game, replayed_game: &Game) -> Option<Self> {
        // Go one index past the last move, which compares how the games ended.
        for index in 0..=stored_game.moves.len() {
            let stored = describe_ply(stored_game, index);
            let replayed = describe_ply(replayed_game, index);
            if stored != replayed {
                return Some(Self { ply: index + 1, stored, replayed });
            }
        }
        None
    }
}

/// Describes the move at `index` with its score, or the game's result if the game is over by then.
fn describe_ply(game: &Game, index: usize) -> String {
    match game.moves.get(index) {
        Some((uci, Some(score))) => format!("{uci} ({score})"),
        Some((uci, None)) => uci.clone(),
        None => format!("{} by {}", game.result, game.ending),
    }
}

/// The settings of a play-out, in which the engine plays one line from a start against itself.
///
/// A play-out shows how the evaluation moves along that line. It is not the start's true value.
///
/// Each setter takes a value or an `Option`. Passing `None` restores the default.
#[derive(Debug, Clone, Default)]
pub struct PlayoutPlan {
    move_nodes: Option<Budget>,
    plies: Option<u32>,
}

impl PlayoutPlan {
    /// Returns the default settings: 60 plies, at 300k nodes a move.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the budget of each move.
    #[must_use]
    pub fn move_nodes(mut self, move_nodes: impl Into<Option<Budget>>) -> Self {
        self.move_nodes = move_nodes.into();
        self
    }

    /// Sets the length of the line in plies. The game may end sooner by the rules of chess.
    #[must_use]
    pub fn plies(mut self, plies: impl Into<Option<u32>>) -> Self {
        self.plies = plies.into();
        self
    }

    /// Plays the line from `start`, and stores nothing.
    ///
    /// # Errors
    ///
    /// Fails if the length is zero.
    ///
    /// It also fails if the engine is missing, is unsuitable or keeps failing, or if a stop or a
    /// limit ends the work first.
    pub fn play(&self, start: Pair, compute: &Compute) -> Result<Game> {
        let spec = self.spec()?;
        let mut pool = compute.start_pool(None)?;
        compute.warn_unless_method_engine(pool.identity());
        play(&mut pool, start, spec, compute)
    }

    /// Plays the line with the engine of the run in `folder`, and stores it there for the run's
    /// report. If the folder already holds that line, this returns the stored one.
    ///
    /// # Errors
    ///
    /// Fails if the length is zero, if `compute` uses Slurm, if the folder holds no run of this
    /// engine, or if a limit ends the line early.
    ///
    /// It also fails if the engine is missing, is unsuitable or keeps failing, if the folder cannot
    /// be written or is busy with the same work, or if a stop is requested. Finished work stays
    /// stored.
    pub fn run(&self, start: Pair, folder: impl AsRef<Path>, compute: &Compute) -> Result<Game> {
        let spec = self.spec()?;
        let jobs = JobList::new("play-out", [Job::Game(start, spec)]);
        let request = Request::new(folder.as_ref(), compute);
        let outcome = request.perform("playout", |session| {
            let mut feed = jobs.feed(Shard::WHOLE, &session.folder.journal);
            session.run_feed(&mut *feed)
        })?;

        let run = outcome.into_run().ok_or_else(slurm_unsupported_error)?;
        run.journal.game(start, spec)?.ok_or_else(|| {
            refusal!(LimitReached, "the limit was reached before the line's end: raise the limit")
        })
    }

    fn spec(&self) -> Result<GameSpec> {
        let move_nodes = self.move_nodes.unwrap_or(DEFAULT_MOVE_NODES);
        let plies = self.plies.unwrap_or(DEFAULT_PLIES);
        if plies == 0 {
            refuse!(InvalidSetting, "a play-out needs at least 1 ply");
        }
        Ok(GameSpec::Playout { move_nodes, plies })
    }
}

/// Plays one game without storing it.
fn play(pool: &mut Pool, start: Pair, spec: GameSpec, compute: &Compute) -> Result<Game> {
    match perform_all(pool, "game", &[Job::Game(start, spec)], compute)?.pop() {
        Some(Record::Game { game, .. }) => Ok(game),
        _ => unreachable!("a game's job gives a game"),
    }
}

impl Run {
    /// Plays a game of the validation again, and compares it with the stored game. `number` counts
    /// the games of `start` from 1.
    ///
    /// # Errors
    ///
    /// Fails if the run has no such game, or if the engine is missing, is unsuitable or keeps
    /// failing. A game that differs is not an error: see [`Replay::divergence`].
    pub fn replay(&self, start: Pair, number: u32, compute: &Compute) -> Result<Replay> {
        let Some(plan) = &self.manifest.run.validation else {
            refuse!(
                MissingData,
                [Action::Validate],
                "this run has no games to replay: validate it first"
            );
        };
        let Some(stored) = self.games_journal().game(start, plan.spec(number))? else {
            let starts: Vec<String> =
                plan.starts.iter().map(|(pair, _)| self.name_of(*pair)).collect();
            refuse!(
                MissingData,
                "there is no stored game {number} of {}: the validation has games 1 to {} of {}",
                self.name_of(start),
                plan.games,
                starts.join(", ")
            );
        };

        let mut pool = compute.start_pool(Some((&*self.manifest).into()))?;
        let replayed = play(&mut pool, start, stored.spec, compute)?;
        let divergence = Divergence::between(&stored, &replayed);

        let mut differences = Differences::default();
        differences
            .check_engine((self.engine(), self.options()), (pool.identity(), pool.options()));
        Ok(Replay { stored, divergence, differences: differences.descriptions })
    }
}
