//! The commands that both programs have, with a module for each.

mod compare;
mod draw;
mod engine;
mod event;
mod export;
mod games;
mod manual;
mod merge;
mod moves;
mod playout;
mod repair;
mod replay;
mod report;
mod validate;
mod verify;

use chess960_balance::{
    Error,
    engines::{Shard, run_task},
};
use clap::Subcommand;
pub use moves::MovesArgs;

use crate::{
    App, Cli, Exit,
    flags::{EngineArgs, PoolArgs},
};

#[derive(Subcommand)]
pub enum CommonCommand<C: Cli> {
    /// Check some results by searching them again; exit 1 on a difference
    Verify(verify::VerifyArgs<C>),
    /// Check a stored self-play game by playing it again; exit 1 at the first difference
    Replay(replay::ReplayArgs<C>),
    /// Let the engine play one line from a start, and show its value after each move
    Playout(playout::PlayoutArgs),
    /// Write the results as a table, an opening book or games
    Export(export::ExportArgs<C>),
    /// Test whether the values predict the results of the engine's games against itself
    Validate(validate::ValidateArgs<C>),
    /// Test whether the values predict the results of real games
    Games(games::GamesArgs<C>),
    /// Compare how two runs or tables order the starts
    Compare(compare::CompareArgs<C>),
    /// Draw starts from a seed text, in a way that anyone can check
    Draw(draw::DrawArgs<C>),
    /// Draw the starts of a tournament round by round, check the draws, and print sheets
    #[command(subcommand)]
    Event(event::EventCommand<C>),
    /// Write the results as web pages to browse or publish
    Report(report::ReportArgs<C>),
    /// Add the results of other run folders to this one
    Merge(merge::MergeArgs),
    /// Move aside the files that keep a run folder from opening
    Repair(EngineArgs),
    /// Check the engine, or install the method's Stockfish 17.1
    Engine(engine::EngineCommand),
    /// Print a script that gives your shell tab completion
    Completions(manual::CompletionsArgs),
    /// Print the manual page, or write one for each command
    Man(manual::ManArgs),
    /// Run one shard of planned work. The batch script for Slurm calls this command
    #[command(hide = true)]
    Task {
        /// The name of the planned work
        name: String,
        /// The shard to run
        #[arg(long)]
        shard: Shard,
        #[command(flatten)]
        pool: PoolArgs,
    },
}

impl<C: Cli> CommonCommand<C> {
    /// Runs the command.
    pub fn run(&self, app: &mut App) -> Result<Exit, Error> {
        match self {
            Self::Verify(args) => args.run(app),
            Self::Replay(args) => args.run(app),
            Self::Playout(args) => args.run(app),
            Self::Export(args) => args.run(app),
            Self::Validate(args) => args.run(app),
            Self::Games(args) => args.run(app),
            Self::Compare(args) => args.run(app),
            Self::Draw(args) => args.run(app),
            Self::Event(command) => command.run(app),
            Self::Report(args) => args.run(app),
            Self::Merge(args) => args.run(app),
            Self::Repair(engine) => repair::run(app, engine),
            Self::Engine(args) => args.run(app),
            Self::Completions(args) => args.run(app, C::command()),
            Self::Man(args) => args.run(app, C::command()),
            Self::Task { name, shard, pool } => {
                let folder = app.folder();
                let compute = pool.compute(app)?.shard(*shard);
                run_task(folder, name, &compute)?;
                Ok(Exit::Success)
            }
        }
    }
}
