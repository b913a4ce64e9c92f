//! `replay`: plays a stored self-play game again, and checks that every move is the same.

use std::marker::PhantomData;

use chess960_balance::{Error, games::Game};
use clap::Args;

use crate::{
    App, Cli, Exit,
    flags::{BuiltinArg, EngineArgs},
};

#[derive(Args)]
pub struct ReplayArgs<C: Cli> {
    /// The starting position of the game
    #[arg(long = C::PROGRAM.start_flag(), value_name = "START")]
    start: String,
    /// Which game from that position to replay, counting from 1
    #[arg(long, value_name = "K")]
    game: u32,
    #[command(flatten)]
    builtin: BuiltinArg,
    #[command(flatten)]
    engine: EngineArgs,
    #[arg(skip)]
    program: PhantomData<C>,
}

impl<C: Cli> ReplayArgs<C> {
    pub(super) fn run(&self, app: &mut App) -> Result<Exit, Error> {
        let start = C::PROGRAM.parse_start(&self.start)?;
        let run = app.open_run(&self.builtin.sources(app)?)?;
        let replay = run.replay(start, self.game, &self.engine.compute(app)?)?;

        let name = format!("Game {} of {}", self.game, run.name_of(start));
        app.print_check(replay.divergence.is_none(), &replay, |out| {
            let Some(divergence) = &replay.divergence else {
                let Game { moves, result, ending, .. } = &replay.stored;
                let plies = moves.len();
                writeln!(
                    out,
                    "{name} replays move for move: {plies} plies, {result} by {ending}."
                )?;
                return Ok(());
            };

            writeln!(
                out,
                "{name} DIFFERS at ply {}: stored {}, replayed {}.",
                divergence.ply, divergence.stored, divergence.replayed
            )?;
            if !replay.differences.is_empty() {
                writeln!(out, "What else differs: {}.", replay.differences.join("; "))?;
            }
            Ok(())
        })
    }
}
