//! Run folders, and tables written from them.
//!
//! A run folder is a durable cache of searches. Its [`Manifest`] says what the run is, and its
//! [`Journal`] holds the results as checksummed records. Everything else is derived from these two.
//!
//! ```
//! use mbi_dataset::{Journal, Record};
//! use mbi_positions::Sp;
//! use mbi_records::{Budget, Line, Reading, Score, Search};
//!
//! let folder = tempfile::tempdir()?;
//! let pair = Sp::CLASSICAL.into();
//! let budget = Budget::new(1000)?;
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

mod atomic;
mod error;
mod journal;
mod layout;
mod line;
mod line_reader;
mod lock;
mod manifest;
mod migration;
mod origin;
#[cfg(feature = "polars")]
mod parquet;
mod record;
mod record_place;
mod repair;
mod segment;
mod table;
mod version;
mod writer;

pub use atomic::write_atomic;
pub use error::DatasetError;
pub use journal::Journal;
pub use lock::WorkLock;
pub use manifest::Manifest;
#[cfg(feature = "polars")]
pub use parquet::write_parquet;
pub use record::{AnalysisKey, Key, Record};
pub use record_place::RecordPlace;
pub use repair::{read_record, set_aside};
pub use table::{Cell, Column, write_csv};
pub use version::FORMAT_VERSION;
