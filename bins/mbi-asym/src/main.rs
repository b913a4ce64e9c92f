//! Searches Double Fischer Random chess for even pairs of back ranks with Stockfish.

mod hunt;
mod ranks;
mod rating;
mod search;
mod show;
mod sides;
mod status;

use std::process::ExitCode;

use chess960_balance::Error;
use clap::{Parser, Subcommand};
use mbi_cli::{
    App, CommonCommand, Exit, MovesArgs, Program,
    flags::{GlobalArgs, PositionArg, SourceArgs},
};

const EXAMPLES: &str = "\
Examples:
  mbi-asym draw --count 3 --seed Friday     Draw even pairs; this needs no engine
  mbi-asym hunt --want 10 --nodes 1M        Find ten even pairs, in about a minute
  mbi-asym hunt --want 500 --draw-rate 48-52 --nodes 100k --dir book
  mbi-asym run --max-time 8h                Search in stages; repeat it to resume
  mbi-asym run --sample 500 --stages 10k:50,100k:40,1M:35 --doublings 1 --dir quick
  mbi-asym rating --top 20
  mbi-asym show 518/534 --nodes 1M          Search one pair now
  mbi-asym moves 518/534 --nodes 1M         Rate its first moves
  mbi-asym export --max-edge 10 -o even_DFRC.epd

Exit codes: 0 success, 1 a check found a difference, 2 a refusal or error, 130 interrupted.";

/// In Double Fischer Random chess (DFRC), White and Black each get a back rank of their own. Which
/// of those 921,600 pairs give an even game? This program searches them in ever deeper stages.
#[derive(Parser)]
#[command(name = "mbi-asym", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    global: GlobalArgs<Cli>,
}

#[derive(Subcommand)]
enum Command {
    /// Search pairs in stages, then keep doubling the nodes of the most even ones; repeat it to
    /// resume
    Run(search::RunArgs),
    /// Search the most even pairs with twice the nodes now, without waiting for the stages to end
    Deepen(search::DeepenArgs),
    /// Find a number of pairs that are even, or that have a chosen value or draw rate
    Hunt(hunt::HuntArgs),
    /// Show how many pairs have reached each stage, even while the search is running
    Status(SourceArgs),
    /// List the pairs that were searched at full depth, the most even first
    Rating {
        /// How many pairs to list
        #[arg(long, value_name = "N", default_value_t = 20)]
        top: usize,
        #[command(flatten)]
        source: SourceArgs,
    },
    /// Say who is better in one pair, with its board and castlings
    Show(show::ShowCommand),
    /// List the 960 back ranks from the strongest to the weakest; this needs no engine
    Ranks(ranks::RanksArgs),
    /// Rate the best moves of a pair, or of a position soon after it
    Moves {
        #[command(flatten)]
        pair: PositionArg,
        #[command(flatten)]
        args: MovesArgs,
    },
    #[command(flatten)]
    Common(CommonCommand<Cli>),
}

fn main() -> ExitCode {
    mbi_cli::main::<Cli>()
}

impl mbi_cli::Cli for Cli {
    const PROGRAM: Program = Program::Asym;
}

impl mbi_cli::Dispatch for Cli {
    fn global(&self) -> &GlobalArgs<Self> {
        &self.global
    }

    fn run(&self, app: &mut App) -> Result<Exit, Error> {
        match &self.command {
            Command::Run(args) => args.run(app),
            Command::Deepen(args) => args.run(app),
            Command::Hunt(args) => args.run(app),
            Command::Status(source) => status::print(app, &source.open(app)?),
            Command::Rating { top, source } => rating::print(app, &source.open(app)?, *top),
            Command::Show(args) => args.run(app),
            Command::Ranks(args) => args.run(app),
            Command::Moves { pair, args } => args.run(app, pair.start(app)?),
            Command::Common(command) => command.run(app),
        }
    }
}
