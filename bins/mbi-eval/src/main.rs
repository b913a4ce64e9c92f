//! Ranks the 960 Chess960 starts by balance with Stockfish.

mod about;
mod combine;
mod convergence;
mod moves;
mod search;
mod show;

use std::process::ExitCode;

use clap::{Parser, Subcommand};
use mbi_cli::{
    App, CommonCommand, Exit, Failure, GlobalArgs, Program, ShowArgs,
    flags::{self, AT, BUILTIN, ENGINE, KEYS, RANK_BY, READING, SOURCE, TABLE, WORKERS},
};

const EXAMPLES: &str = "\
Examples:
  mbi-eval show RNBQKBNR                    Look up a start; this needs no engine
  mbi-eval engine --install                 Download the method's Stockfish 17.1
  mbi-eval moves 80 --after e4              Look up Black's best replies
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
    global: GlobalArgs,
}

#[derive(Subcommand)]
enum Command {
    /// Search the starts and rank them; run it again to resume
    #[command(args = flags::of(&[ENGINE, WORKERS, READING, RANK_BY]))]
    Run(search::RunArgs),
    /// Search the same starts at a deeper budget, in the same folder; run it again to resume
    #[command(args = flags::of(&[ENGINE, WORKERS, READING, RANK_BY]))]
    Deepen(search::DeepenArgs),
    /// Take an unfinished budget out of the plan, such as one given by mistake; its results stay
    Withdraw(search::WithdrawArgs),
    /// Show one start: how fair it is, its good moves, undefended pawns and castlings
    #[command(args = flags::of(&[SOURCE, TABLE, KEYS, ENGINE]))]
    Show(ShowArgs),
    /// Rate the best moves of a position; with none, analyse every start of the folder
    #[command(args = flags::of(&[BUILTIN, ENGINE, WORKERS]))]
    Moves(moves::MovesCommand),
    /// Join runs and tables in a consensus, with a range for each start
    #[command(args = flags::of(&[READING, RANK_BY, AT]))]
    Combine(combine::CombineArgs),
    /// List the 960 starts, with their undefended pawns and castlings
    Positions {
        /// Show why there are 960
        #[arg(long)]
        count: bool,
    },
    /// Show how values and order moved as the budget grew, with no new search
    #[command(args = flags::of(&[BUILTIN, READING, RANK_BY, AT]))]
    Convergence,
    #[command(flatten)]
    Common(CommonCommand),
}

fn main() -> ExitCode {
    mbi_cli::main(Program::Eval, |cli: Cli| (cli.global, cli.command), run)
}

fn run(command: &Command, app: &mut App) -> Result<Exit, Failure> {
    match command {
        Command::Run(args) => args.run(app),
        Command::Deepen(args) => args.run(app),
        Command::Withdraw(args) => args.run(app),
        Command::Show(args) => show::show(app, args),
        Command::Moves(args) => args.run(app),
        Command::Combine(args) => args.run(app),
        Command::Positions { count: true } => about::count(app),
        Command::Positions { count: false } => about::positions(app),
        Command::Convergence => convergence::convergence(app),
        Command::Common(command) => command.run(app),
    }
}
