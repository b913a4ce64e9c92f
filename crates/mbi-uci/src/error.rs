use std::{io, path::PathBuf};

use crate::{PositionError, platform::INSTALL_HINT};

/// Why an engine was refused, or gave no result.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum EngineError {
    /// No engine was named, and Stockfish is in none of the usual places.
    #[error(
        "found no Stockfish: install the method's Stockfish 17.1, or {INSTALL_HINT}, or name an engine, as the variable MBI_ENGINE does"
    )]
    NoEngine,
    /// The named engine does not exist or may not be run.
    #[error(
        "the engine {0:?} is no executable file and no command on PATH: check its name and MBI_ENGINE, and give its arguments apart from its name"
    )]
    NotFound(PathBuf),
    /// The operating system would not start or read it.
    #[error("cannot start the engine {0:?}: {1}")]
    Launch(PathBuf, io::Error),
    /// It ended while an answer was due.
    #[error("the engine ended unexpectedly ({status}){}", quote(stderr))]
    #[non_exhaustive]
    Exited {
        /// How it ended.
        status: String,
        /// The errors that it printed, and the tail of its standard error.
        stderr: String,
    },
    /// It made no progress for far longer than its speed explains.
    #[error(
        "the engine gave no {awaited} for {seconds} s: check that it speaks UCI, or give it more time{}",
        quote(stderr)
    )]
    #[non_exhaustive]
    Frozen {
        /// What was due.
        awaited: &'static str,
        /// How long it had.
        seconds: u64,
        /// The errors that it printed, and the tail of its standard error.
        stderr: String,
    },
    /// It printed more than any engine needs to.
    #[error("the engine printed more than {0} bytes in one {1}: check that it speaks UCI")]
    TooMuchOutput(usize, &'static str),
    /// It has no `UCI_Chess960` option.
    #[error(
        "the engine has no UCI_Chess960 option, so it cannot castle by Chess960 rules: use Stockfish"
    )]
    NoChess960,
    /// It has no option of this name.
    #[error("the engine has no option {0:?}; it has: {known}", known = .1.join(", "))]
    UnknownOption(String, Vec<String>),
    /// An option cannot have this value.
    #[error("cannot set the option {name} to {value:?}: {reason}")]
    #[non_exhaustive]
    BadOption {
        /// The option.
        name: String,
        /// The value asked for.
        value: String,
        /// What it would take.
        reason: String,
    },
    /// It ran on past the node limit, or answered long before it.
    #[error(
        "the engine does not keep to `go nodes`: given {budget} nodes, it reported {reported}; use one that does, such as Stockfish"
    )]
    #[non_exhaustive]
    IgnoresNodeLimit {
        /// The limit.
        budget: u64,
        /// The most nodes that it reported.
        reported: u64,
    },
    /// The same search gave two results.
    #[error(
        "the engine gave two results for one search, so nobody could recompute its numbers: use one that forgets earlier searches, such as Stockfish"
    )]
    NotRepeatable,
    /// It printed no exact score to take a fingerprint from.
    #[error(
        "the engine prints no line with depth, score and nodes together: use one that does, such as Stockfish"
    )]
    NoScores,
    /// It cannot castle when the two sides' rooks start on different files.
    #[error(
        "the engine misplays Chess960 castling when the two sides' rooks start on different files: use Stockfish"
    )]
    MisplaysPairs,
    /// A move or variation of the engine's is not legal.
    #[error("the engine misplays Chess960: {0}")]
    IllegalMove(#[from] PositionError),
    /// It gave no move although the game goes on.
    #[error("the engine gave no move in a position that has legal moves")]
    NoMove,
    /// A [`Stop`](crate::Stop) was requested.
    #[error("stopped before the engine was done")]
    Stopped,
    /// It printed a score, a count or a win/draw/loss that cannot be.
    #[error("the engine printed a line that makes no sense: {0:?}; use another, such as Stockfish")]
    Nonsense(String),
    /// It did not rate as many different moves as it was asked to.
    #[error(
        "the engine was asked to rate {asked} moves by MultiPV, and rated {given}: use Stockfish"
    )]
    #[non_exhaustive]
    IgnoresMultiPv {
        /// The number of variations asked for.
        asked: u32,
        /// How many different first moves they had.
        given: usize,
    },
}

fn quote(stderr: &str) -> String {
    if stderr.is_empty() { String::new() } else { format!("; its last words were:\n{stderr}") }
}
