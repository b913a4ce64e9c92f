//! The starts that the Events page draws from. The type `Pool` in `candidates.js` describes the
//! same JSON, so the two must change together.

use serde::Serialize;

/// One start that can be drawn. It is a tuple, and so a JSON array without keys, because 100,000
/// of them must fit on a page. Its fields are:
///
/// 0. the start's name, such as `518` or `518/534`;
/// 1. its value in centipawns, from White's side;
/// 2. its MBI, from 0 to 100 for the top of the ranking;
/// 3. its draw rate by the engine's model, in thousandths;
/// 4. whether a draw without filters may pick it;
/// 5. its consensus, on the scale of the MBI.
type PoolEntry = (String, i32, Option<u8>, Option<u16>, bool, Option<u8>);

/// The candidates of draws and events, before the organiser's filters.
#[derive(Debug, Clone, Default, Serialize)]
pub struct DrawPool {
    /// The starts in order of number, or `None` if there are too many for a page.
    pub candidates: Option<Vec<PoolEntry>>,
    /// A JSON array of filter names, such as `max-edge`. If the organiser sets any of these
    /// filters, the draw filters all candidates, and not only the default ones.
    pub default_lifted_by: serde_json::Value,
    /// Where the values of the default candidates come from, as an event file states it.
    pub default_source: String,
    /// Where the values of all candidates come from, as an event file states it.
    pub source: String,
    /// The name and the credit of the table that the values come from, if they come from a table.
    pub credit: Option<String>,
}
