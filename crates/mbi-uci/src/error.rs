//! The ways in which an engine can be missing, unsuitable or faulty.

use std::{io, path::PathBuf};

use crate::{PositionError, platform::INSTALL_COMMAND};

/// Why an engine was refused, or gave no result.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum EngineError {
    /// No engine was named, and Stockfish is in none of the usual places.
    #[error(
        "found no Stockfish: install the method's Stockfish 17.1, install another version with `{INSTALL_COMMAND}`, or give the path of an engine, for example in the variable MBI_ENGINE"
    )]
    NoEngine,
    /// The named engine does not exist or may not be run.
    #[error(
        "the engine {0:?} is neither an executable file nor a command on PATH: check its name and MBI_ENGINE, and give any arguments separately"
    )]
    NotFound(PathBuf),
    /// The operating system could not start the engine or read its files.
    #[error("cannot start the engine {0:?}: {1}")]
    Launch(PathBuf, io::Error),
    /// The engine ended while we waited for its answer.
    #[error("the engine ended unexpectedly ({status}){}", last_output_suffix(stderr))]
    #[non_exhaustive]
    Exited {
        /// The exit status of the process.
        status: String,
        /// The errors that the engine printed, and the end of its standard error.
        stderr: String,
    },
    /// The engine made no progress for far longer than its speed explains.
    #[error(
        "the engine gave no {awaited} for {seconds} s: check that it speaks UCI, or give it more time{}",
        last_output_suffix(stderr)
    )]
    #[non_exhaustive]
    Frozen {
        /// The output that we waited for.
        awaited: &'static str,
        /// How long we waited.
        seconds: u64,
        /// The errors that the engine printed, and the end of its standard error.
        stderr: String,
    },
    /// One line, or the output of one search, was longer than any real engine's.
    #[error("the engine printed more than {0} bytes in one {1}: check that it speaks UCI")]
    TooMuchOutput(usize, &'static str),
    /// The engine has no `UCI_Chess960` option.
    #[error(
        "the engine has no UCI_Chess960 option, so it cannot castle by Chess960 rules: use Stockfish"
    )]
    NoChess960,
    /// The engine has no option of this name. The list holds the options that it does have.
    #[error("the engine has no option {0:?}; it has: {known}", known = .1.join(", "))]
    UnknownOption(String, Vec<String>),
    /// An option cannot have this value.
    #[error("cannot set the option {name} to {value:?}: {reason}")]
    #[non_exhaustive]
    BadOption {
        /// The name of the option.
        name: String,
        /// The value asked for.
        value: String,
        /// Why the value is refused, or which values are allowed.
        reason: String,
    },
    /// The engine searched far beyond the node limit, or answered long before reaching it.
    #[error(
        "the engine does not keep to `go nodes`: given {budget} nodes, it reported {reported}; use one that does, such as Stockfish"
    )]
    #[non_exhaustive]
    IgnoresNodeLimit {
        /// The node limit.
        budget: u64,
        /// The highest node count that the engine reported.
        reported: u64,
    },
    /// The same search gave two results.
    #[error(
        "the engine gave two results for one search, so nobody could recompute its numbers: use one that forgets earlier searches, such as Stockfish"
    )]
    NotRepeatable,
    /// The engine printed no exact score to take a fingerprint from.
    #[error(
        "the engine prints no line with depth, score and nodes together: use one that does, such as Stockfish"
    )]
    NoScores,
    /// The engine cannot castle when the two sides' rooks start on different files.
    #[error(
        "the engine misplays Chess960 castling when the two sides' rooks start on different files: use Stockfish"
    )]
    MisplaysPairs,
    /// The engine gave an illegal move or variation.
    #[error("the engine misplays Chess960: {0}")]
    IllegalMove(#[from] PositionError),
    /// The engine gave no move in a position that has legal moves.
    #[error("the engine gave no move in a position that has legal moves")]
    NoMove,
    /// A [`Stop`](crate::Stop) was requested.
    #[error("stopped before the engine was done")]
    Stopped,
    /// The engine printed an impossible score, count or WDL.
    #[error("the engine printed a line that makes no sense: {0:?}; use another, such as Stockfish")]
    Nonsense(String),
    /// The engine did not rate as many different moves as `MultiPV` asked for.
    #[error(
        "the engine was asked to rate {asked} moves by MultiPV, and rated {given}: use Stockfish"
    )]
    #[non_exhaustive]
    IgnoresMultiPv {
        /// The number of variations asked for.
        asked: u32,
        /// The number of different first moves in the variations that the engine gave.
        given: usize,
    },
}

/// Returns the end of a message that quotes the engine's last output, if there was any.
fn last_output_suffix(stderr: &str) -> String {
    if stderr.is_empty() { String::new() } else { format!("; its last output was:\n{stderr}") }
}
