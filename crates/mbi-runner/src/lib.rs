//! Runs jobs on a pool of engines or on Slurm, without knowing what the jobs are for.
//!
//! A [`Pool`] runs the jobs of a [`Workload`] on this machine, with one thread for each engine. The
//! [`slurm`] module runs a command on a cluster, with one task for each shard of the work.
//!
//! ```
//! use mbi_records::{Budget, Search};
//! use mbi_runner::{Pool, PoolError, Workload};
//! use mbi_uci::{EngineConfig, Position, Stop};
//!
//! struct Deepening {
//!     budgets: Vec<Budget>,
//!     searches: Vec<Search>,
//! }
//!
//! impl Workload for Deepening {
//!     type Job = Budget;
//!     type Output = Search;
//!     type Error = PoolError;
//!
//!     fn next_job(&mut self) -> Result<Option<Budget>, PoolError> {
//!         Ok(self.budgets.pop())
//!     }
//!
//!     fn finish(&mut self, _: Budget, search: Search) -> Result<(), PoolError> {
//!         self.searches.push(search);
//!         Ok(())
//!     }
//! }
//!
//! let start = Position::from_fen("bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w HFhf - 0 1")?;
//! let mut work = Deepening { budgets: vec!["1k".parse()?, "2k".parse()?], searches: Vec::new() };
//! let mut pool = Pool::start(EngineConfig::find(None)?, None, &Stop::new())?;
//! pool.run(&mut work, |engine, budget| engine.search(&start, *budget))?;
//! assert_eq!(work.searches.len(), 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod capacity;
mod pool;
pub mod slurm;

pub use capacity::memory_needed_mb;
pub use pool::{Outcome, Pool, PoolError, Workload};
