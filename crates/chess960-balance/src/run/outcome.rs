//! How a long job ended.

use crate::run::Run;

/// How a long job ended, if not by an error or an interrupt.
#[derive(Debug)]
#[non_exhaustive]
pub enum Outcome {
    /// All requested work is done, and stored in this run.
    Finished(Run),
    /// The limit on time or nodes was reached first. Repeating the call resumes the work.
    LimitReached(Run),
    /// Nothing was done, because [`Slurm::dry_run`](crate::engines::Slurm::dry_run) was set. This
    /// is the script that would have been submitted.
    DryRun(String),
}

impl Outcome {
    /// Returns the run as the job left it, which saves reading its folder again. A dry run returns
    /// `None`.
    pub fn into_run(self) -> Option<Run> {
        match self {
            Self::Finished(run) | Self::LimitReached(run) => Some(run),
            Self::DryRun(_) => None,
        }
    }
}
