//! A staged search for items whose value is near zero, as a state machine. It knows no engine,
//! clock or file: it hands out the next [`Job`] and takes results in any order. [`hunt`] has the
//! decisions of a cheaper search for a few pairs of back ranks.
//!
//! ```
//! use mbi_schedule::{Ladder, Schedule, rating};
//!
//! let ladder: Ladder = "1k:50,10k:20".parse()?;
//! let mut schedule = Schedule::new(ladder.clone(), [-60, 30, -4, 11]);
//! while let Some(job) = schedule.next_job() {
//!     schedule.record(job, Some(job.item)); // Here each item is its own value.
//! }
//! let best: Vec<i32> = rating(&ladder, schedule.verified()).iter().map(|s| s.item).collect();
//! assert_eq!(best, [-4, 11, 30]);
//! # Ok::<(), mbi_schedule::LadderError>(())
//! ```

#![warn(clippy::missing_errors_doc)]

mod coverage;
pub mod hunt;
mod labels;
mod ladder;
mod schedule;
mod standing;

pub use coverage::{Coverage, StageCoverage};
pub use labels::{Band, Confidence, Side};
pub use ladder::{Ladder, LadderError, Stage};
pub use schedule::{Job, Schedule, StageProgress};
pub use standing::{Standing, rating, rating_from};
