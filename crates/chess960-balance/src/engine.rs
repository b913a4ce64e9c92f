//! Running searches and games on a pool of engines, and installing an engine.
//!
//! - A [`Job`](job::Job) is one search or one game. Each job gives one record.
//! - A [`Feed`](task::Feed) hands out jobs and is told their results, so it can choose as it goes.
//! - A [`Task`](task::Task) is a named piece of planned work. It gives a feed for each shard.
//! - [`drive`](driver::drive) runs a feed's jobs on a pool, and puts the records into a store.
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
