//! Single games: replays and play-outs.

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
use crate::work::session::cannot_be_split;

const PLAYOUT_MOVE_NODES: Budget = Budget::of(300_000);
const PLAYOUT_PLIES: u32 = 60;

/// A stored game, played again.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Replay {
    /// The game as stored.
    pub stored: Game,
    /// Where the new game first differs, if it does.
    pub divergence: Option<Divergence>,
    /// How this engine or its options differ from the run's, in words.
    pub differences: Vec<String>,
}

/// The first ply at which two games differ.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Divergence {
    /// The ply, from 1.
    pub ply: usize,
    /// The stored move with its score, or how the game ended before it.
    pub stored: String,
    /// The same of the new game.
    pub replayed: String,
}

impl Divergence {
    fn between(stored: &Game, replayed: &Game) -> Option<Self> {
        let describe = |game: &Game, at: usize| match game.moves.get(at) {
            Some((uci, Some(score))) => format!("{uci} ({score})"),
            Some((uci, None)) => uci.clone(),
            None => format!("{} by {}", game.result, game.ending),
        };
        (0..=stored.moves.len())
            .map(|at| Self {
                ply: at + 1,
                stored: describe(stored, at),
                replayed: describe(replayed, at),
            })
            .find(|ply| ply.stored != ply.replayed)
    }
}

/// The engine's single line from a start. It is one line, not the start's true value.
#[derive(Debug, Clone, Default)]
pub struct PlayoutPlan {
    move_nodes: Option<Budget>,
    plies: Option<u32>,
}

impl PlayoutPlan {
    /// 60 plies at 300k nodes a move.
    pub fn new() -> Self {
        Self::default()
    }

    /// The budget of each move.
    #[must_use]
    pub fn move_nodes(mut self, move_nodes: impl Into<Option<Budget>>) -> Self {
        self.move_nodes = move_nodes.into();
        self
    }

    /// The line's length, unless the rules end it sooner.
    #[must_use]
    pub fn plies(mut self, plies: impl Into<Option<u32>>) -> Self {
        self.plies = plies.into();
        self
    }

    /// Plays the line, storing nothing.
    ///
    /// # Errors
    ///
    /// Fails for a length of zero. It also fails if the engine is missing, is not fit or keeps
    /// failing, or if a stop or a limit ends the work first.
    pub fn play(&self, start: Pair, compute: &Compute) -> Result<Game> {
        let spec = self.spec()?;
        let mut pool = compute.start_pool(None)?;
        compute.note_other_engine(pool.identity());
        play(&mut pool, start, spec, compute)
    }

    /// Plays the line with a run's engine and stores it there for the report, unless it is stored.
    ///
    /// # Errors
    ///
    /// Fails for a length of zero, on Slurm, if the folder holds no run of this engine, or if a
    /// limit ends the line early. It also fails if the engine is missing, is not fit or keeps
    /// failing, if the folder cannot be written or is busy with the same work, or if a stop is
    /// requested. Finished searches stay stored.
    pub fn run(&self, start: Pair, folder: impl AsRef<Path>, compute: &Compute) -> Result<Game> {
        let spec = self.spec()?;
        let jobs = JobList::new("play-out", [Job::Game(start, spec)]);
        let request = Request::new(folder.as_ref(), compute);
        let outcome = request.perform("playout", |session| {
            session.work_through(&mut *jobs.feed(Shard::WHOLE, &session.folder.journal))
        })?;

        let game = outcome.into_run().ok_or_else(cannot_be_split)?.journal.game(start, spec)?;
        game.ok_or_else(|| refusal!(LimitReached, "the limit came before the line's end"))
    }

    fn spec(&self) -> Result<GameSpec> {
        let move_nodes = self.move_nodes.unwrap_or(PLAYOUT_MOVE_NODES);
        match self.plies.unwrap_or(PLAYOUT_PLIES) {
            0 => Err(refusal!(InvalidSetting, "a play-out needs at least 1 ply")),
            plies => Ok(GameSpec::Playout { move_nodes, plies }),
        }
    }
}

fn play(pool: &mut Pool, start: Pair, spec: GameSpec, compute: &Compute) -> Result<Game> {
    match perform_all(pool, "game", &[Job::Game(start, spec)], compute)?.pop() {
        Some(Record::Game { game, .. }) => Ok(game),
        _ => unreachable!("a game's job gives a game"),
    }
}

impl Run {
    /// Plays game `number` (from 1) of one start of the validation again, and compares.
    ///
    /// # Errors
    ///
    /// Fails if the run has no such game, or if the engine is missing, is not fit or keeps failing.
    /// A game that differs is a result, and no error.
    pub fn replay(&self, start: Pair, number: u32, compute: &Compute) -> Result<Replay> {
        let Some(plan) = &self.manifest.run.validation else {
            refuse!(
                MissingData,
                [Action::Validate],
                "this run has no games to replay: validate it first"
            );
        };
        let Some(stored) = self.games().game(start, plan.spec(number))? else {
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
        let divergence =
            Divergence::between(&stored, &play(&mut pool, start, stored.spec, compute)?);
        let mut differences = Differences::default();
        differences
            .check_engine((self.engine(), self.options()), (pool.identity(), pool.options()));
        Ok(Replay { stored, divergence, differences: differences.descriptions })
    }
}
