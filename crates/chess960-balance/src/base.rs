//! The types that all layers share: errors, the published method's settings, filters and plain
//! results.
//!
//! Nothing here starts an engine or knows what a run folder holds.

pub(crate) mod consensus;
pub(crate) mod differences;
pub(crate) mod digest;
pub(crate) mod entry;
pub(crate) mod error;
pub(crate) mod filter;
pub(crate) mod first_move;
pub(crate) mod goal;
pub(crate) mod hint;
pub mod method;
pub(crate) mod moves;
pub(crate) mod opening;
pub(crate) mod pgn_variant;
pub(crate) mod progress;
pub(crate) mod provenance;
pub(crate) mod row;
pub(crate) mod sentence;
pub(crate) mod shell;
pub(crate) mod stated_options;
pub(crate) mod study;
pub(crate) mod tree;
