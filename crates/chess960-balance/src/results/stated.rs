//! What a user's table states, as the rest of this crate sees it. Only the feature `import` reads one.

use std::fmt::Debug;

use mbi_positions::Pair;
use mbi_records::{Budget, EngineOptions, Line, Reading, Wdl};

use crate::base::error::Result;

/// The rows of a table. We take what they say, and vouch for none of it.
pub(crate) trait StatedRows: Debug + Send + Sync {
    /// The file and its column of values, for a list of several sources.
    fn name(&self) -> String;

    /// Each start once, with its value in the table's own unit.
    fn numbers(&self) -> &[(Pair, f64)];

    /// The same in centipawns, unless the unit is unclear.
    fn centipawns(&self) -> Result<Vec<(Pair, i32)>>;

    /// The budget of a start's search.
    fn nodes(&self, start: Pair) -> Option<Budget>;

    /// A start's row as an engine's line.
    fn line(&self, start: Pair) -> Option<Line>;

    /// A start's wins, draws and losses in 1,000 games.
    fn wdl(&self, start: Pair) -> Option<Wdl>;

    /// Fails if the table seems to number the starts in a way of its own.
    fn check_numbering(&self) -> Result<()>;

    fn setting(&self) -> StatedSetting;
}

/// What a table says of how all its values were searched.
#[derive(Debug, Clone)]
pub(crate) struct StatedSetting {
    pub(crate) engine: Option<String>,
    pub(crate) fingerprint: Option<String>,
    pub(crate) options: Option<EngineOptions>,
    pub(crate) reading: Option<Reading>,
}
