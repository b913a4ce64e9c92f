//! Getting searches and games done by engines, and installing one.
//!
//! This layer does not know what the jobs are for, or what a run folder has planned.

pub(crate) mod compute;
pub(crate) mod driver;
#[cfg(feature = "install")]
pub(crate) mod install;
pub(crate) mod job;
pub(crate) mod pace;
pub(crate) mod slurm;
pub(crate) mod task;
pub(crate) mod unstored;
