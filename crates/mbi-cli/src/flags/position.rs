//! The arguments of the commands that are about one position.

use chess960_balance::{Budget, Error, Pair};
use clap::Args;

use crate::App;

/// A position on the command line. A FEN without quotes arrives as several words.
#[derive(Debug, Args)]
pub struct PositionArg {
    /// A start's number (518), its back rank (RNBQKBNR) or a FEN. For a pair, write WHITE/BLACK
    #[arg(id = "position", required = true, value_name = "POSITION")]
    words: Vec<String>,
}

impl PositionArg {
    /// Returns whether a position was given, for a command that makes the argument optional.
    pub fn is_given(&self) -> bool {
        !self.words.is_empty()
    }

    /// Parses the position as the kind of start that the program takes.
    pub fn start(&self, app: &App) -> Result<Pair, Error> {
        app.program.parse_start(&self.words.join(" "))
    }
}

/// The arguments that `show` has in both programs.
#[derive(Debug, Args)]
pub struct ShowArgs {
    #[command(flatten)]
    pub position: PositionArg,
    /// Also show the search, its variation, the mirrored position, and the source of each number
    #[arg(long)]
    pub details: bool,
    /// Search the position now with this many nodes, such as 1M, and store nothing
    #[arg(long, value_name = "N", conflicts_with_all = ["builtin", "table"])]
    pub nodes: Option<Budget>,
}
