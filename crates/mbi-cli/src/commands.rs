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
    App, Exit, Failure,
    flags::{self, AT, BUILTIN, ENGINE, KEYS, RANK_BY, READING, SOURCE, TABLE, WORKERS},
};

#[derive(Debug, Subcommand)]
pub enum CommonCommand {
    /// Recompute some results from scratch and compare; exit 1 on a difference
    #[command(args = flags::of(&[BUILTIN, ENGINE, WORKERS, READING, AT]))]
    Verify(verify::VerifyArgs),
    /// Play one stored game again; exit 1 at the first difference
    #[command(args = flags::of(&[BUILTIN, ENGINE]))]
    Replay(games::ReplayArgs),
    /// Play the engine's single line from a start, with the value after each move
    #[command(args = flags::of(&[BUILTIN, ENGINE]))]
    Playout(games::PlayoutArgs),
    /// Write the results as a table, an opening book or games
    #[command(args = flags::of(&[SOURCE, TABLE]))]
    Export(export::ExportArgs),
    /// Test the values by seeded self-play
    #[command(args = flags::of(&[ENGINE, WORKERS, READING, RANK_BY, AT]))]
    Validate(validate::ValidateArgs),
    /// Test the values on real games
    #[command(args = flags::of(&[SOURCE, TABLE, KEYS]))]
    Games(study::GamesArgs),
    /// Compare the order of two runs or tables
    #[command(args = flags::of(&[BUILTIN, READING, AT]))]
    Compare(compare::CompareArgs),
    /// Draw starts from a seed text, in a way that anyone can check
    #[command(args = flags::of(&[SOURCE, TABLE]))]
    Draw(draw::DrawArgs),
    /// Run an event: fix its candidates, draw each round, check it, print its sheets
    #[command(subcommand)]
    Event(event::EventCommand),
    /// Write pages to browse and publish
    #[command(args = flags::of(&[SOURCE, TABLE, KEYS]))]
    Report(export::ReportArgs),
    /// Add the results of other run folders to this one
    Merge(merge::MergeArgs),
    /// Set aside the files that keep a run folder from opening
    #[command(args = flags::of(&[ENGINE]))]
    Repair,
    /// Check the engine, or install the method's Stockfish 17.1
    #[command(args = flags::of(&[ENGINE]))]
    Engine(engine::EngineArgs),
    /// Print completions for a shell
    Completions(manual::CompletionsArgs),
    /// Print the manual page, or write one for each command
    Man(manual::ManArgs),
    /// One shard of planned work, as Slurm runs it
    #[command(hide = true)]
    #[command(args = flags::of(&[ENGINE, WORKERS]))]
    Task {
        name: String,
        #[arg(long)]
        shard: Shard,
    },
}

impl CommonCommand {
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
            Self::Repair => repair::run(app),
            Self::Engine(args) => args.run(app),
            Self::Completions(args) => args.run(app),
            Self::Man(args) => args.run(app),
            Self::Task { name, shard } => {
                run_task(app.folder()?, name, &app.compute()?.shard(*shard)).map(|_| Exit::Success)
            }
        }
    }
}
