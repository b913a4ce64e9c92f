//! The notes on the sources and values that a consensus leaves out.

use mbi_positions::Sp;
use mbi_stats::{Combination, ExclusionReason};

use crate::results::series::Series;

/// The most outlying values that a note lists.
const MAX_OUTLIERS_LISTED: usize = 5;

/// Says why a source is left out, as a phrase that follows the source's name.
pub(super) fn describe_exclusion(reason: ExclusionReason) -> &'static str {
    match reason {
        ExclusionReason::Partial => {
            "has only some of the 960 starts, so it cannot tell their places among all"
        }
        ExclusionReason::Derived => {
            "is nearly a copy or a mean of the rest, and would count them twice"
        }
        ExclusionReason::Shifted => {
            "agrees with the rest only if one side is moved by a row, so the starts of one table \
             are probably numbered wrongly"
        }
        _ => "agrees with no other source, beyond what chance explains",
    }
}

/// Returns a note for each source that is left out, and then for each kept source that has
/// outliers. `sources` must be the sources that gave `combination`, in the same order.
pub(super) fn exclusion_notes(combination: &Combination, sources: &[&Series]) -> Vec<String> {
    let mut notes = Vec::new();
    for &(index, reason) in &combination.left_out {
        notes.push(format!(
            "{} {}. It is left out.",
            sources[index].name,
            describe_exclusion(reason)
        ));
    }
    for (index, source) in sources.iter().enumerate() {
        if combination.weights[index] > 0.0 {
            notes.extend(outlier_note(source, index, combination));
        }
    }
    notes
}

fn outlier_note(source: &Series, source_index: usize, combination: &Combination) -> Option<String> {
    let outliers: Vec<Sp> = combination
        .outliers
        .iter()
        .filter(|(index, _)| *index == source_index)
        .filter_map(|(_, number)| Sp::all().nth(*number))
        .collect();
    if outliers.is_empty() {
        return None;
    }

    let describe = |&sp: &Sp| format!("{} for SP {sp}", source.numbers[&sp.into()]);
    let listed: Vec<String> = outliers.iter().take(MAX_OUTLIERS_LISTED).map(describe).collect();
    let more = match outliers.len() - listed.len() {
        0 => String::new(),
        unlisted => format!(" and {unlisted} more"),
    };
    Some(format!(
        "{} has {}{more}. That is far from its other values and from the other sources, so it is \
         left out.",
        source.name,
        listed.join(", ")
    ))
}
