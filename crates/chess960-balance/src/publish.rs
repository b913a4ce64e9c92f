//! Writing files for other people and programs: exports, books, reports, sheets and events.
//!
//! This layer starts no engine and adds nothing to a run.

pub(crate) mod annotated_pgn;
pub(crate) mod book;
pub(crate) mod classical_book;
#[cfg(feature = "import")]
pub(crate) mod consensus_file;
pub(crate) mod event_text;
#[cfg(feature = "import")]
pub(crate) mod exclusions;
pub(crate) mod export;
pub(crate) mod handout;
pub(crate) mod overwrite;
#[cfg(feature = "site")]
pub(crate) mod report;
#[cfg(feature = "site")]
pub(crate) mod reproduce;
pub(crate) mod tables;
pub(crate) mod tournament;
