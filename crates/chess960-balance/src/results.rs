//! Everything that is derived from a run's records: rankings, ratings, the consensus, draws and
//! statistics.
//!
//! [`values::Values`] is the central type, which every command reads. This layer starts no engine
//! and writes no file.

pub(crate) mod answer;
pub(crate) mod caveats;
#[cfg(test)]
mod column_tests;
pub(crate) mod comparison;
pub(crate) mod consensus;
pub(crate) mod convergence;
pub(crate) mod draw;
pub(crate) mod engine_info;
pub(crate) mod estimates;
pub(crate) mod finds;
pub(crate) mod index;
pub(crate) mod moves;
pub(crate) mod pairs;
pub(crate) mod searched;
pub(crate) mod series;
pub(crate) mod sources;
pub(crate) mod start;
#[cfg(feature = "import")]
pub(crate) mod study;
pub(crate) mod summary;
#[cfg(feature = "import")]
pub(crate) mod table;
pub(crate) mod table_rows;
pub(crate) mod validation;
pub(crate) mod values;
