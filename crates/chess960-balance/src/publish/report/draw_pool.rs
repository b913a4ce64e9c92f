//! The candidates that a report's pages draw from, so that they make the same draws as the
//! programs.

use mbi_report::DrawPool;

use crate::base::consensus::Consensus;
use crate::base::entry::Entry;
use crate::base::error::Result;
use crate::base::filter::Filter;
use crate::results::values::Values;

/// With more candidates a page would be too large, so it gets none and offers no draws.
const MAX_CANDIDATES: usize = 100_000;

/// Returns the starts that the pages can draw from, each with the figures that their filters test.
/// Each is marked with whether a draw takes it by default, as a draw of pairs takes only even ones.
pub(super) fn draw_pool(values: &Values) -> Result<DrawPool> {
    let default_filter = values.with_defaults(&Filter::new());
    let mut entries =
        values.filtered_entries(&Filter::new().min_nodes(default_filter.min_nodes))?;
    let fits_on_a_page = entries.len() <= MAX_CANDIDATES;
    if !fits_on_a_page {
        entries.clear();
    }
    values.read_draw_rates(&mut entries)?;

    let to_candidate = |entry: &Entry| {
        let Entry { cp, mbi, draws, consensus, .. } = *entry;
        let is_taken_by_default = default_filter.accepts(*entry);
        Some((values.name_of(entry), cp?, mbi, draws, is_taken_by_default, consensus))
    };
    let replacing_bounds = values.default_goal().map(|(_, bounds)| bounds).unwrap_or_default();
    let consensus = values.consensus().map(Consensus::provenance);
    Ok(DrawPool {
        candidates: fits_on_a_page.then(|| entries.iter().filter_map(to_candidate).collect()),
        default_lifted_by: serde_json::json!(replacing_bounds),
        default_source: values
            .provenance_of_list(&default_filter)
            .setting_with_consensus(consensus),
        source: values.provenance().setting_with_consensus(consensus),
        credit: values.provenance().credit(),
    })
}
