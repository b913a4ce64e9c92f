//! Ranks the 960 Chess960 starts by balance with Stockfish.

mod about;
mod combine;
mod convergence;
mod moves;
mod ranking;
mod search;
mod show;

use std::process::ExitCode;

use clap::{Parser, Subcommand};
use mbi_cli::{App, CommonCommand, Exit, Failure, Program, flags::GlobalArgs};

const EXAMPLES: &str = "\
Examples:
  mbi-eval show RNBQKBNR                    Look up a start; this needs no engine
  mbi-eval ranking --top 20                 List the fairest starts
  mbi-eval engine --install                 Download the method's Stockfish 17.1
  mbi-eval moves 80 --after e4              Look up Black's best replies
  mbi-eval moves 80 --tree 100 --nodes 500k An opening tree, in about a minute
  mbi-eval run --nodes 100k --dir quick     Rank all 960 in a few minutes
  mbi-eval deepen --nodes 1M --dir quick    Add a deeper budget to that index
  mbi-eval run --slurm 96                   The method's 400M nodes each, on a cluster
  mbi-eval validate --move-nodes 10k        Test the ranking by self-play
  mbi-eval combine builtin quick            A consensus of those searches
  mbi-eval export -o index.csv
  mbi-eval draw --count 7 --min-consensus 50 --exclude 518,534 --seed 'Club open 2027'
  mbi-eval event new open.json --rounds 9   Then `event draw` before each round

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
    /// Search the starts and rank them; run it again to resume
    Run(search::RunArgs),
    /// Search the same starts at a deeper budget, in the same folder; run it again to resume
    Deepen(search::DeepenArgs),
    /// Take an unfinished budget out of the plan, such as one given by mistake; its results stay
    Withdraw(search::WithdrawArgs),
    /// Rate the best moves of a position; with none, analyse every start of the folder
    Moves(moves::MovesCommand),
    /// Join runs and tables in a consensus, with a range for each start
    Combine(combine::CombineArgs),
    /// List the 960 starts, with their undefended pawns and castlings
    Positions {
        /// Show why there are 960
        #[arg(long)]
        count: bool,
    },
    /// Show how values and order moved as the budget grew, with no new search
    Convergence(convergence::ConvergenceArgs),
    #[command(flatten)]
    Common(CommonCommand<Cli>),
}

fn main() -> ExitCode {
    mbi_cli::main::<Cli>()
}

impl mbi_cli::Cli for Cli {
    const PROGRAM: Program = Program::Eval;

    fn global(&self) -> &GlobalArgs<Self> {
        &self.global
    }

    fn run(&self, app: &mut App) -> Result<Exit, Failure> {
        match &self.command {
            Command::Run(args) => args.run(app),
            Command::Deepen(args) => args.run(app),
            Command::Withdraw(args) => args.run(app),
            Command::Show(args) => args.run(app),
            Command::Ranking(args) => args.run(app),
            Command::Moves(args) => args.run(app),
            Command::Combine(args) => args.run(app),
            Command::Positions { count: true } => about::count(app),
            Command::Positions { count: false } => about::positions(app),
            Command::Convergence(args) => args.run(app),
            Command::Common(command) => command.run(app),
        }
    }
}
