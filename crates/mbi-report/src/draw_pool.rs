//! The starts that the Events page draws from. `candidates.js` declares the same shapes as
//! JavaScript types.

use serde::Serialize;

/// One start that can be drawn. It is a tuple, and so a JSON array without keys, because 100,000
/// of them must fit on a page. Its fields are:
///
/// 0. the start's name, such as `518` or `518/534`;
/// 1. its value in centipawns;
/// 2. its MBI;
/// 3. the number of drawn games in 1,000, by the engine's model;
/// 4. whether it is a candidate by default;
/// 5. its consensus.
type PoolEntry = (String, i32, Option<u8>, Option<u16>, bool, Option<u8>);

/// The candidates of draws and events, before the organiser's filters.
#[derive(Debug, Clone, Default, Serialize)]
pub struct DrawPool {
    /// The starts in order of number, or `None` if there are too many for a page.
    pub candidates: Option<Vec<PoolEntry>>,
    /// The names of the filters that widen a draw from the default candidates to all of them, as a
    /// JSON array.
    pub default_lifted_by: serde_json::Value,
    /// Where the values of the default candidates come from, as an event file states it.
    pub default_source: String,
    /// Where the values of all candidates come from, as an event file states it.
    pub source: String,
    /// The name and the credit of the table that the values come from, if they come from a table.
    pub credit: Option<String>,
}
