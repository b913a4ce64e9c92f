//! Searches Double Fischer Random chess for even pairs of back ranks with Stockfish.

mod ranks;
mod results;
mod search;
mod show;

use std::process::ExitCode;

use clap::{Parser, Subcommand};
use mbi_cli::{
    App, CommonCommand, Exit, Failure, MovesArgs, Program,
    flags::{GlobalArgs, PositionArg, SourceArgs},
};

const EXAMPLES: &str = "\
Examples:
  mbi-asym draw --count 3 --seed Friday     Even pairs; this needs no engine
  mbi-asym hunt --want 10 --nodes 1M        Ten even pairs, in about a minute
  mbi-asym hunt --want 500 --draw-rate 48-52 --nodes 100k --dir book
  mbi-asym run --max-time 8h                The method's search; run it again to go on
  mbi-asym run --sample 500 --stages 10k:50,100k:40,1M:35 --doublings 1 --dir quick
  mbi-asym rating --top 20
  mbi-asym show 518/534 --nodes 1M          Search one pair now
  mbi-asym moves 518/534 --nodes 1M         Rate its first moves
  mbi-asym export --max-edge 10 -o even_DFRC.epd

Exit codes: 0 success, 1 a check found a difference, 2 a refusal or error, 130 interrupted.";

/// Which pairs of back ranks (DFRC) give an even game? Searches the 921,600 pairs, of which 960
/// have equal ranks, through ever deeper stages.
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
    /// Search pairs in stages, then keep doubling the best; run it again to resume
    Run(search::RunArgs),
    /// Double the best pairs' budgets now, before the stages have ended
    Deepen(search::DeepenArgs),
    /// Find a number of pairs that are even, or have a set edge or draw rate
    Hunt(search::HuntArgs),
    /// Show the coverage of each stage, also while the run goes on
    Status(SourceArgs),
    /// List the verified pairs, closest to zero first
    Rating {
        /// How many to list
        #[arg(long, value_name = "N", default_value_t = 20)]
        top: usize,
        #[command(flatten)]
        source: SourceArgs,
    },
    /// Say who is better in one pair, with its board and castlings
    Show(show::ShowCommand),
    /// List the 960 back ranks by strength; this needs no engine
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

    fn global(&self) -> &GlobalArgs<Self> {
        &self.global
    }

    fn run(&self, app: &mut App) -> Result<Exit, Failure> {
        match &self.command {
            Command::Run(args) => args.run(app),
            Command::Deepen(args) => args.run(app),
            Command::Hunt(args) => args.run(app),
            Command::Status(source) => {
                results::status(app, &app.open_values(&source.sources(app)?)?)
            }
            Command::Rating { top, source } => {
                results::rating(app, &app.open_values(&source.sources(app)?)?, *top)
            }
            Command::Show(args) => args.run(app),
            Command::Ranks(args) => args.run(app),
            Command::Moves { pair, args } => args.run(app, pair.start(app)?),
            Command::Common(command) => command.run(app),
        }
    }
}
