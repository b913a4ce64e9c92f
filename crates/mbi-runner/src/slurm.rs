//! Runs a list of work, split into shards, as Slurm job arrays.
//!
//! In Slurm's terms, a *job* is one submitted array, and a *task* is one element of it. Each task
//! works on one *shard*. The *submitter* is the process that calls [`Array::run`], and a shard's
//! *backlog* is how much of its work is done and how much is left.
//!
//! Slurm's queue says which shards have a task, and the caller's [`Work`] says which have work
//! left. Nothing else is remembered, so a submitter may die at any moment: the same call then
//! *attaches* to the jobs in the queue. Only `sbatch` and `squeue` are used, so no accounting
//! database is needed.
//!
//! ```
//! use mbi_runner::slurm::Array;
//!
//! let state_dir = std::path::absolute("mbi-run/slurm")?;
//! let script = Array::new("index", &state_dir, 40, vec!["mbi-eval".into(), "run".into()])
//!     .cpus(8)
//!     .sbatch_args(vec!["--time=12:00:00".into()])
//!     .script()?;
//! assert!(script.contains("--array=1-40"));
//! assert!(script.contains(r#"exec mbi-eval run --shard "$SLURM_ARRAY_TASK_ID/40""#));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod array;
mod client;
mod error;
mod follow;
mod options;
mod queue;
mod submission;
mod tracker;
mod work;

pub use array::Array;
pub use error::SlurmError;
pub use work::{Backlog, Event, Jobs, Outcome, Work};
