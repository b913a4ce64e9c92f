//! How a long job ended.

use crate::run::Run;

/// How a long job ended, if not by an error or an interrupt.
#[derive(Debug)]
#[non_exhaustive]
pub enum Outcome {
    /// All that was asked for is stored in this run.
    Finished(Run),
    /// The limit of time or nodes came first. The same call goes on from there.
    LimitReached(Run),
    /// Nothing was done, because [`Slurm::dry_run`](crate::engines::Slurm::dry_run) asked only for this script.
    DryRun(String),
}

impl Outcome {
    /// The run as the job left it, which saves reading its folder again. A dry run has none.
    pub fn into_run(self) -> Option<Run> {
        match self {
            Self::Finished(run) | Self::LimitReached(run) => Some(run),
            Self::DryRun(_) => None,
        }
    }
}
