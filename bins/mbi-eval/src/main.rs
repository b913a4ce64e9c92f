//! Ranks the 960 Chess960 starts by balance with Stockfish.

mod combine;
mod convergence;
mod moves;
mod positions;
mod ranking;
mod search;
mod show;
mod withdraw;

use std::process::ExitCode;

use chess960_balance::Error;
use clap::{Parser, Subcommand};
use mbi_cli::{App, CommonCommand, Exit, Program, flags::GlobalArgs};

const EXAMPLES: &str = "\
Examples:
  mbi-eval show RNBQKBNR                    Look up a start; this needs no engine
  mbi-eval ranking --top 20                 List the fairest starts
  mbi-eval engine --install                 Download the method's Stockfish 17.1
  mbi-eval moves 80 --after e4              Look up Black's best replies
  mbi-eval moves 80 --tree 100 --nodes 500k Build an opening tree in about a minute
  mbi-eval run --nodes 100k --dir quick     Rank all 960 in a few minutes
  mbi-eval deepen --nodes 1M --dir quick    Search the same starts more deeply
  mbi-eval run --slurm 96                   Search with 400M nodes on a cluster
  mbi-eval validate --move-nodes 10k        Test the ranking by self-play
  mbi-eval combine builtin quick            Average several searches into a consensus
  mbi-eval export -o index.csv
  mbi-eval draw --count 7 --min-consensus 50 --exclude 518,534 --seed 'Club open 2027'
  mbi-eval event new open.json --rounds 9   Create an event, for `event draw`

Exit codes: 0 success, 1 a check found a difference, 2 a refusal or error, 130 interrupted.";

/// How fair is each Chess960 start? Ranks all 960 on the Morozov Balance Index, from 100 (the most
/// balanced) to 0.
#[derive(Parser)]
#[command(name = "mbi-eval", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    global: GlobalArgs<Cli>,
}

#[derive(Subcommand)]
enum Command {
    /// Show one start: how fair it is, its good moves, undefended pawns and castlings
    Show(show::ShowCommand),
    /// List the starts in order, the fairest first
    Ranking(ranking::RankingArgs),
    /// Search the starts with an engine and rank them; repeat the command to resume
    Run(search::RunArgs),
    /// Search a run's starts again with more nodes; repeat the command to resume
    Deepen(search::DeepenArgs),
    /// Cancel unfinished work at one node budget, such as a mistyped one; its results are kept
    Withdraw(withdraw::WithdrawArgs),
    /// Rate the best moves of a position, or without a position those of every start in the run
    Moves(moves::MovesCommand),
    /// Average several runs and tables into a consensus, with a likely range for each start
    Combine(combine::CombineArgs),
    /// List the 960 starts, with their undefended pawns and castlings
    Positions {
        /// Show why there are 960
        #[arg(long)]
        count: bool,
    },
    /// Show how the values and their order changed as the search deepened; this needs no engine
    Convergence(convergence::ConvergenceArgs),
    #[command(flatten)]
    Common(CommonCommand<Cli>),
}

fn main() -> ExitCode {
    mbi_cli::main::<Cli>()
}

impl mbi_cli::Cli for Cli {
    const PROGRAM: Program = Program::Eval;
}

impl mbi_cli::Dispatch for Cli {
    fn global(&self) -> &GlobalArgs<Self> {
        &self.global
    }

    fn run(&self, app: &mut App) -> Result<Exit, Error> {
        match &self.command {
            Command::Run(args) => args.run(app),
            Command::Deepen(args) => args.run(app),
            Command::Withdraw(args) => args.run(app),
            Command::Show(args) => args.run(app),
            Command::Ranking(args) => args.run(app),
            Command::Moves(args) => args.run(app),
            Command::Combine(args) => args.run(app),
            Command::Positions { count: true } => positions::print_count(app),
            Command::Positions { count: false } => positions::print_list(app),
            Command::Convergence(args) => args.run(app),
            Command::Common(command) => command.run(app),
        }
    }
}
