//! The interface to a user's table.
//!
//! Only the feature `import` can read a table. This trait lets the rest of the crate hold one
//! without depending on that feature.

use std::fmt::Debug;

use mbi_positions::Pair;
use mbi_records::{Budget, EngineOptions, Line, Reading, Wdl};

use crate::base::error::Result;

/// The rows of a user's table, as the file states them. Nothing here has been verified.
pub(crate) trait TableRows: Debug + Send + Sync {
    /// Returns the file and its column of values, to tell the table apart in a list of sources.
    fn name(&self) -> String;

    /// Returns each start once, with its value in the table's own unit.
    fn numbers(&self) -> &[(Pair, f64)];

    /// Returns each start with its value in centipawns. Fails if the table's unit is unclear.
    fn centipawns(&self) -> Result<Vec<(Pair, i32)>>;

    /// Returns the budget of a start's search, if the table states it.
    fn nodes(&self, start: Pair) -> Option<Budget>;

    /// Returns a start's row in the form of an engine's line.
    fn line(&self, start: Pair) -> Option<Line>;

    /// Returns a start's wins, draws and losses in 1,000 games, if the table states them.
    fn wdl(&self, start: Pair) -> Option<Wdl>;

    /// Fails if the table seems not to use the standard numbering of the starts.
    fn check_numbering(&self) -> Result<()>;

    /// Returns the engine and the options that the table states.
    fn setting(&self) -> TableSetting;
}

/// The engine and the settings behind all of a table's values, as far as the table states them.
#[derive(Debug, Clone)]
pub(crate) struct TableSetting {
    pub(crate) engine: Option<String>,
    pub(crate) fingerprint: Option<String>,
    pub(crate) options: Option<EngineOptions>,
    pub(crate) reading: Option<Reading>,
}
