//! The position that a command is about.

use chess960_balance::{Budget, Pair};
use clap::Args;

use crate::{App, Failure};

#[derive(Debug, Args)]
pub struct PositionArg {
    /// An SP number, a back rank or a FEN; for a pair, WHITE/BLACK
    #[arg(required = true, value_name = "POSITION")]
    words: Vec<String>,
}

impl PositionArg {
    /// Whether there is a position, for a command that can do without one.
    pub fn is_given(&self) -> bool {
        !self.words.is_empty()
    }

    /// The position, also where a shell has split it at its spaces.
    pub fn start(&self, app: &App) -> Result<Pair, Failure> {
        app.program.parse_start(&self.words.join(" "))
    }
}

#[derive(Debug, Args)]
pub struct ShowArgs {
    #[command(flatten)]
    pub position: PositionArg,
    /// Also show the search, its variation, the mirror, and the source of each number
    #[arg(long)]
    pub details: bool,
    /// Search the position now with this budget, such as 1M, and store nothing
    #[arg(long, value_name = "N", conflicts_with_all = ["builtin", "table"])]
    pub nodes: Option<Budget>,
}
