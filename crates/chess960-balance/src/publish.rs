//! Files for others: exports, reports, sheets and events.
//!
//! This layer starts no engine and adds nothing to a run.

pub(crate) mod book;
pub(crate) mod consensus_file;
pub(crate) mod export;
pub(crate) mod handout;
pub(crate) mod overwrite;
pub(crate) mod preparation;
pub(crate) mod report;
pub(crate) mod reproduce;
pub(crate) mod tables;
pub(crate) mod tournament;
