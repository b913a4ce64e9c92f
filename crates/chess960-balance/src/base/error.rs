//! What can go wrong.

pub(crate) mod refusal;

use std::{io, path::PathBuf};

use mbi_dataset::DatasetError;
use mbi_import::ImportError;
use mbi_positions::PositionError;
use mbi_records::ParseError;
use mbi_runner::{PoolError, slurm::SlurmError};
use mbi_schedule::LadderError;
use mbi_uci::EngineError;

pub use refusal::ErrorKind;

/// The result of this crate's operations.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What can go wrong. Each message names the cause and the fix, and no error loses stored work.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The [`Stop`](crate::Stop) was requested. Finished searches are stored.
    #[error("interrupted")]
    Interrupted,
    /// The [`Stop`](crate::Stop) was requested while Slurm had tasks. The text says how to attach to
    /// them again, or end them.
    #[error("interrupted. {0}")]
    Detached(String),
    /// The folder holds no run.
    #[error("{} holds no run: start one there, or name another folder with --dir", .0.display())]
    NoRun(PathBuf),
    /// The run has another engine, other options or another plan, each difference in words.
    #[error("{} holds a different run: {}. Keep to its settings, or use another folder", .0.display(), .1.join("; "))]
    Mismatch(PathBuf, Vec<String>),
    /// What was asked makes no sense, or not for this run. [`Error::kind`] says which refusal it is.
    #[error("{0}")]
    Refused(String),
    /// The same, for the refusals that came after release 1.1.0. Each carries its kind.
    #[error("{1}")]
    Rejected(ErrorKind, String),
    /// The engine is missing or not fit.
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
    #[error(transparent)]
    Import(#[from] ImportError),
    /// The text names no starting position.
    #[error(transparent)]
    Position(#[from] PositionError),
    /// The text is not a valid node count, reading or shard.
    #[error(transparent)]
    Parse(#[from] ParseError),
    /// The text is not a valid list of stages.
    #[error(transparent)]
    Ladder(#[from] LadderError),
    /// A record passes its checksum but makes no sense, such as a game with an illegal move.
    #[error("the run holds an impossible record: {0}")]
    Impossible(String),
    /// Writing the output failed.
    #[error("cannot write the output: {0}")]
    Output(#[from] io::Error),
}

impl Error {
    /// What went wrong, for a program to act on. Messages may be reworded; kinds stay.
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
            Self::Mismatch(..) => ErrorKind::Mismatch,
            Self::Refused(message) => refusal::kind_of(message),
            Self::Rejected(kind, _) => *kind,
            Self::Engine(_) | Self::Pool(_) => ErrorKind::Engine,
            Self::Slurm(_) => ErrorKind::Slurm,
            Self::Dataset(_) | Self::Impossible(_) => ErrorKind::Dataset,
            Self::Import(_) => ErrorKind::Import,
            Self::Position(_) | Self::Parse(_) | Self::Ladder(_) => ErrorKind::InvalidText,
            Self::Output(_) => ErrorKind::Output,
        }
    }

    pub(crate) fn impossible(cause: impl ToString) -> Self {
        Self::Impossible(cause.to_string())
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
