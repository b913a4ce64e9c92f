//! The commands that both programs have.

mod compare;
mod draw;
mod engine;
mod event;
mod export;
mod games;
mod handout;
mod manual;
mod merge;
mod moves;
mod repair;
mod study;
mod validate;
mod verify;

use chess960_balance::engines::{Shard, run_task};
use clap::Subcommand;
pub use moves::MovesArgs;

use crate::{
    App, Cli, Exit, Failure,
    flags::{EngineArgs, PoolArgs},
};

#[derive(Subcommand)]
pub enum CommonCommand<C: Cli> {
    /// Recompute some results from scratch and compare; exit 1 on a difference
    Verify(verify::VerifyArgs<C>),
    /// Play one stored game again; exit 1 at the first difference
    Replay(games::ReplayArgs<C>),
    /// Play the engine's single line from a start, with the value after each move
    Playout(games::PlayoutArgs),
    /// Write the results as a table, an opening book or games
    Export(export::ExportArgs<C>),
    /// Test the values by seeded self-play
    Validate(validate::ValidateArgs<C>),
    /// Test the values on real games
    Games(study::GamesArgs<C>),
    /// Compare the order of two runs or tables
    Compare(compare::CompareArgs<C>),
    /// Draw starts from a seed text, in a way that anyone can check
    Draw(draw::DrawArgs<C>),
    /// Run an event: fix its candidates, draw each round, check it, print its sheets
    #[command(subcommand)]
    Event(event::EventCommand<C>),
    /// Write pages to browse and publish
    Report(export::ReportArgs<C>),
    /// Add the results of other run folders to this one
    Merge(merge::MergeArgs),
    /// Set aside the files that keep a run folder from opening
    Repair(EngineArgs),
    /// Check the engine, or install the method's Stockfish 17.1
    Engine(engine::EngineCommand),
    /// Print completions for a shell
    Completions(manual::CompletionsArgs),
    /// Print the manual page, or write one for each command
    Man(manual::ManArgs),
    /// One shard of planned work, as Slurm runs it
    #[command(hide = true)]
    Task {
        name: String,
        #[arg(long)]
        shard: Shard,
        #[command(flatten)]
        pool: PoolArgs,
    },
}

impl<C: Cli> CommonCommand<C> {
    pub fn run(&self, app: &mut App) -> Result<Exit, Failure> {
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
                run_task(app.folder(), name, &pool.compute(app)?.shard(*shard))?;
                Ok(Exit::Success)
            }
        }
    }
}
