//! A staged search for items whose value is near zero, as a state machine. In practice an item is a
//! pair of back ranks, and its value is an engine's evaluation in centipawns.
//!
//! Every item is first *screened* with a small budget. An item whose value lies within that stage's
//! *window* around zero advances to the next stage of the [`Ladder`], which has a larger budget. An
//! item that has had the last stage is *verified*. After that, each *doubling* searches the
//! verified items that are closest to zero again with twice their budget.
//!
//! A [`Schedule`] knows no engine, clock or file: it hands out the next [`Job`] and accepts results
//! in any order. The [`hunt`] module holds the rules of a cheaper search that looks for only a few
//! pairs.
//!
//! ```
//! use mbi_schedule::{Ladder, Schedule, rating};
//!
//! let ladder: Ladder = "1k:50,10k:20".parse()?;
//! let mut schedule = Schedule::new(ladder.clone(), [-60, 30, -4, 11]);
//! while let Some(job) = schedule.next_job() {
//!     schedule.record(job, Some(job.item)); // Here each item is its own value.
//! }
//! let rated = rating(&ladder, schedule.verified());
//! let best: Vec<i32> = rated.iter().map(|standing| standing.item).collect();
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
