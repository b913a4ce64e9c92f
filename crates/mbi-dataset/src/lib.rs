//! Run folders, and tables written from them.
//!
//! A run folder is a durable cache of searches: a [`Manifest`] that says what the run is, and a
//! [`Journal`] of checksummed records. Everything else is derived from those.
//!
//! ```
//! use mbi_dataset::{Journal, Record};
//! use mbi_positions::Sp;
//! use mbi_records::{Budget, Line, Reading, Score, Search};
//!
//! let folder = tempfile::tempdir()?;
//! let (pair, budget) = (Sp::CLASSICAL.into(), Budget::new(1000)?);
//! let search = Search::from_lines(budget, [Line::new(5, Score::Cp(20), 900)]);
//!
//! let mut journal = Journal::open(folder.path())?;
//! journal.append(&Record::Search { pair, search, raw: Vec::new() })?;
//! journal.sync()?;
//!
//! let reopened = Journal::open(folder.path())?;
//! assert_eq!(reopened.value(pair, budget, Reading::Published), Some(Some(20)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod error;
mod journal;
mod line;
mod lock;
mod manifest;
mod mending;
mod migration;
mod origin;
#[cfg(feature = "polars")]
mod parquet;
mod place;
mod record;
mod segment;
mod table;
mod version;
mod whole;
mod writer;

pub use error::DatasetError;
pub use journal::Journal;
pub use lock::WorkLock;
pub use manifest::Manifest;
pub use mending::{read_record, set_aside};
#[cfg(feature = "polars")]
pub use parquet::write_parquet;
pub use place::RecordPlace;
pub use record::{AnalysisKey, Key, Record};
pub use table::{Cell, Column, write_csv};
pub use version::FORMAT_VERSION;
pub use whole::write_atomic;
