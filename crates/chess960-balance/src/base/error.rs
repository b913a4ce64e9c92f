//! The crate's error type, and the macros that create its refusals.
//!
//! A *refusal* is an error that this crate raises itself, because it cannot meet a request. All
//! other errors wrap those of the lower crates.

mod hints;

use std::{io, path::PathBuf};

use mbi_dataset::DatasetError;
use mbi_events::EventError;
#[cfg(feature = "import")]
use mbi_import::ImportError;
use mbi_positions::PositionError;
use mbi_records::ParseError;
use mbi_runner::{PoolError, slurm::SlurmError};
use mbi_schedule::LadderError;
use mbi_uci::EngineError;

use crate::base::hint::Hint;

/// Creates an [`Error::Refused`], as `anyhow!` creates an error.
///
/// The arguments are an [`ErrorKind`] variant, an optional list of hints, and a message in the
/// syntax of `format!`. Each hint is a `Hint`, a `Setting` to change, or an `Action`.
macro_rules! refusal {
    ($kind:ident, [$($hint:expr),*], $($message:tt)+) => {
        $crate::base::error::Error::Refused($crate::base::error::Refusal {
            kind: $crate::base::error::ErrorKind::$kind,
            message: format!($($message)+),
            hints: vec![$($hint.into()),*],
        })
    };
    ($kind:ident, $($message:tt)+) => {
        $crate::base::error::refusal!($kind, [], $($message)+)
    };
}

/// Returns early with a [`refusal!`], as `bail!` does.
macro_rules! refuse {
    ($($refusal:tt)+) => {
        return Err($crate::base::error::refusal!($($refusal)+))
    };
}

pub(crate) use {refusal, refuse};

/// The category of an error, for a program to act on. See [`Error::kind`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A stop was requested.
    Interrupted,
    /// The limit on time or nodes was reached before the work could give a result.
    LimitReached,
    /// The folder holds no run.
    NoRun,
    /// The run is of another kind, or has another engine, other options or another plan.
    Mismatch,
    /// No source was named, and the run in the default folder is smaller or shallower than the
    /// built-in data.
    UnclearSource,
    /// The source lacks what was asked for, such as a budget, games or a consensus.
    MissingData,
    /// A source cannot be combined or compared with the others.
    UnfitSource,
    /// The text is not a valid position, node count, list of stages or keyword.
    InvalidText,
    /// A setting is out of range, is missing, or contradicts another.
    InvalidSetting,
    /// A move cannot be played, fits several legal moves, or ends the game.
    IllegalMove,
    /// Fewer starts pass the filter than are needed.
    TooFewCandidates,
    /// The file is not an event file, or the event fails its check.
    BadEvent,
    /// The round is not the next to be drawn, or has not been drawn yet.
    WrongRound,
    /// The seed was used before, or is nearly the same as one that was.
    SeedUsed,
    /// The results cannot be written in this format, or under this name.
    WrongFormat,
    /// An output would replace a file that must stay.
    WouldOverwrite,
    /// Writing the output failed.
    Output,
    /// A stream or a system call failed.
    Io,
    /// A user's file could not be read.
    Import,
    /// A run folder could not be read or written.
    Dataset,
    /// The engine is missing, is unsuitable, or kept failing.
    Engine,
    /// Slurm is missing, refused the jobs, or ran tasks that kept failing.
    Slurm,
    /// The engine's archive could not be downloaded, or does not have the expected hash.
    Download,
    /// The engine could not be unpacked, does not run on this machine, or does not search as
    /// expected.
    Install,
}

/// The result of this crate's operations.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// The reason why a request is invalid, or cannot be met from the chosen source.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Refusal {
    pub(crate) kind: ErrorKind,
    pub(crate) message: String,
    pub(crate) hints: Vec<Hint>,
}

impl Refusal {
    /// Creates a refusal without hints, so that a program can report its own errors as an
    /// [`Error`].
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), hints: Vec::new() }
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self { kind: error.kind(), message: error.to_string(), hints: error.hints() }
    }
}

/// The error type of this crate.
///
/// Each message names the cause and the fix in plain words, and no error loses stored work.
/// [`Error::kind`] classifies an error, and [`Error::hints`] names the settings that would fix it.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The [`Stop`](crate::engines::Stop) was requested. Finished searches are stored.
    #[error("interrupted")]
    Interrupted,
    /// The [`Stop`](crate::engines::Stop) was requested while Slurm still had tasks. The text says
    /// how to attach to the tasks again, or cancel them.
    #[error("interrupted. {0}")]
    Detached(String),
    /// The folder holds no run.
    #[error("{} holds no run: start one there, or name another folder", .0.display())]
    NoRun(PathBuf),
    /// The request is invalid, or cannot be met from the chosen source.
    #[error(transparent)]
    Refused(#[from] Refusal),
    /// A draw or a change to an event is not possible.
    #[error(transparent)]
    Event(#[from] EventError),
    /// The engine is missing or unsuitable.
    #[error(transparent)]
    Engine(EngineError),
    /// The engines kept failing.
    #[error(transparent)]
    Pool(PoolError),
    /// Slurm is missing, refused the jobs, or ran tasks that kept failing.
    #[error(transparent)]
    Slurm(#[from] SlurmError),
    /// The run folder or a file could not be read or written.
    #[error(transparent)]
    Dataset(#[from] DatasetError),
    /// A user's table could not be read, or could be read in two ways.
    #[cfg(feature = "import")]
    #[error(transparent)]
    Import(#[from] ImportError),
    /// The text does not name a starting position.
    #[error(transparent)]
    Position(#[from] PositionError),
    /// The text is not a valid node count, reading or shard.
    #[error(transparent)]
    Parse(#[from] ParseError),
    /// The text is not a valid list of stages.
    #[error(transparent)]
    Ladder(#[from] LadderError),
    /// A record passes its checksum but cannot be true, such as a game with an illegal move.
    #[error("the run holds an impossible record: {0}")]
    Impossible(String),
    /// Writing the output failed.
    #[error("cannot write the output: {0}")]
    Output(io::Error),
    /// A stream that the caller supplied failed, or a system call did.
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl Error {
    /// Returns the category of this error. Messages may change between releases, but kinds do not.
    ///
    /// ```
    /// use chess960_balance::{ErrorKind, Filter, Run};
    ///
    /// let list = Run::builtin()?.draw_list(&Filter::new())?;
    /// assert_eq!(list.draw(961, "seed").unwrap_err().kind(), ErrorKind::TooFewCandidates);
    /// # Ok::<(), chess960_balance::Error>(())
    /// ```
    pub fn kind(&self) -> ErrorKind {
        match self {
            Self::Interrupted | Self::Detached(_) => ErrorKind::Interrupted,
            Self::NoRun(_) => ErrorKind::NoRun,
            Self::Refused(refusal) => refusal.kind,
            Self::Event(error) => kind_of_event_error(error),
            Self::Engine(_) | Self::Pool(_) => ErrorKind::Engine,
            Self::Slurm(_) => ErrorKind::Slurm,
            Self::Dataset(_) | Self::Impossible(_) => ErrorKind::Dataset,
            #[cfg(feature = "import")]
            Self::Import(_) => ErrorKind::Import,
            Self::Position(_) | Self::Parse(_) | Self::Ladder(_) => ErrorKind::InvalidText,
            Self::Output(_) => ErrorKind::Output,
            Self::Io(_) => ErrorKind::Io,
        }
    }

    /// Turns an [`Error::Io`] into an [`Error::Output`], and leaves other errors as they are. Call
    /// it on an error that arose while writing an output.
    #[must_use]
    pub fn while_writing(self) -> Self {
        match self {
            Self::Io(cause) => Self::Output(cause),
            other => other,
        }
    }

    /// Creates an [`Error::Impossible`].
    pub(crate) fn impossible(cause: impl ToString) -> Self {
        Self::Impossible(cause.to_string())
    }
}

fn kind_of_event_error(error: &EventError) -> ErrorKind {
    use EventError as E;
    match error {
        E::TooLong { .. }
        | E::BlankSeed
        | E::SeedNotPlain
        | E::BlankReason
        | E::CountOutOfRange
        | E::RoundsOutOfRange { .. }
        | E::NoRoundsAdded
        | E::NoSpareCandidates(_) => ErrorKind::InvalidSetting,
        E::TooFewCandidates { .. } => ErrorKind::TooFewCandidates,
        E::Unreadable(_) | E::NewerFormat(_) | E::Unsound(_) => ErrorKind::BadEvent,
        E::AllDrawn(_) | E::NotDue { .. } | E::NotDrawn(_) => ErrorKind::WrongRound,
        E::SeedUsed(_) | E::SeedLooksUsed(_) => ErrorKind::SeedUsed,
    }
}

impl From<EngineError> for Error {
    fn from(error: EngineError) -> Self {
        match error {
            EngineError::Stopped => Self::Interrupted,
            error => Self::Engine(error),
        }
    }
}

impl From<PoolError> for Error {
    fn from(error: PoolError) -> Self {
        match error {
            PoolError::Engine(error) => error.into(),
            error => Self::Pool(error),
        }
    }
}
