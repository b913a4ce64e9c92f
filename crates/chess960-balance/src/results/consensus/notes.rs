//! What a reader should know of a consensus's sources.

use mbi_positions::Sp;
use mbi_stats::{Combined, Doubt};

use crate::results::series::Series;

const WILD_CELLS_NAMED: usize = 5;

/// Why a source is left out, in words that follow its name.
pub(super) fn describe(doubt: Doubt) -> &'static str {
    match doubt {
        Doubt::Partial => {
            "has only some of the 960 starts, so it cannot tell their places among all"
        }
        Doubt::Derived => "is nearly a copy or a mean of the rest, and would count them twice",
        Doubt::Shifted => {
            "agrees with the rest only if one side is moved by a row, so the starts of one table \
             are probably numbered wrongly"
        }
        _ => "agrees with no other source, beyond what chance explains",
    }
}

/// The notes, in whole sentences. `sources` are those of `combined`.
pub(super) fn on(combined: &Combined, sources: &[&Series]) -> Vec<String> {
    let mut notes = Vec::from_iter(combined.left_out.iter().map(|(place, doubt)| {
        format!("{} {}. It is left out.", sources[*place].name, describe(*doubt))
    }));
    let kept = sources.iter().enumerate().filter(|(at, _)| combined.weights[*at] > 0.0);
    notes.extend(kept.filter_map(|(place, source)| on_wild_cells(source, place, combined)));
    notes
}

fn on_wild_cells(source: &Series, place: usize, combined: &Combined) -> Option<String> {
    let starts = combined.wild_cells.iter().filter(|(source, _)| *source == place);
    let starts = Vec::from_iter(starts.filter_map(|(_, start)| Sp::all().nth(*start)));
    let cell = |sp: &Sp| format!("{} for SP {sp}", source.numbers[&(*sp).into()]);
    let named = Vec::from_iter(starts.iter().take(WILD_CELLS_NAMED).map(cell)).join(", ");
    let more = match starts.len().saturating_sub(WILD_CELLS_NAMED) {
        0 => String::new(),
        more => format!(" and {more} more"),
    };
    (!starts.is_empty()).then(|| {
        format!(
            "{} has {named}{more}. That is far from its other values and from the other sources, so \
             it is left out.",
            source.name
        )
    })
}
