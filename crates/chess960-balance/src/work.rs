//! Getting searches and games done, on this machine or on Slurm.

mod cluster;
mod driver;
mod folder;
mod job;
mod request;
mod session;
mod task;
mod unstored;

pub use cluster::Slurm;
pub(crate) use driver::Ended;
pub(crate) use job::Job;
pub(crate) use request::Request;
pub use request::run_task;
pub(crate) use session::Session;
pub(crate) use task::{Feed, JobList, Task};
pub(crate) use unstored::{perform_all, run_in_memory, search_all};
