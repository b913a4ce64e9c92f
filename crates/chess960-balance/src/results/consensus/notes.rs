//! What a reader should know of a consensus's sources.

use mbi_positions::Sp;
use mbi_stats::{Combined, Doubt};

use crate::results::table::Table;

const WILD_CELLS_NAMED: usize = 5;

/// Why a source is left out, in words that follow its name.
pub(super) fn describe(doubt: Doubt) -> &'static str {
    match doubt {
        Doubt::Derived => "is nearly a copy or a mean of the rest, and would count them twice",
        Doubt::Shifted => {
            "agrees with the rest only if one side is moved by a row, so the starts of one table are probably numbered wrongly"
        }
        _ => "agrees with no other source, beyond what chance explains",
    }
}

/// The notes, in whole sentences. `tables` are the sources of `combined`.
pub(super) fn on(combined: &Combined, tables: &[&Table]) -> Vec<String> {
    let mut notes = Vec::from_iter(combined.left_out.iter().map(|(place, doubt)| {
        format!("{} {}. It is left out.", tables[*place].source(), describe(*doubt))
    }));
    let mut kept = Vec::new();
    for (place, table) in tables.iter().enumerate().filter(|(at, _)| combined.weights[*at] > 0.0) {
        notes.extend(on_wild_cells(table, place, combined));
        if table.file.as_ref().is_some_and(|file| file.column() == "consensus_cp") {
            notes.push(format!(
                "{} is a consensus itself. Any other source here that went into it counts twice, and \
                 makes the ranges too narrow.",
                table.source()
            ));
        }
        kept.push(*table);
    }
    if combined.scale_source > 0 && combined.weights[0] > 0.0 {
        let source = tables[combined.scale_source].source();
        notes.push(format!(
            "The first source has too few starts to set the scale, so {source} sets it."
        ));
    }
    notes.extend(on_gaps(&kept, combined.starts.iter().flatten().count()));
    notes.extend(on_a_shared_engine(&kept));
    notes
}

fn on_wild_cells(table: &Table, place: usize, combined: &Combined) -> Option<String> {
    let starts = combined.wild_cells.iter().filter(|(source, _)| *source == place);
    let starts = Vec::from_iter(starts.filter_map(|(_, start)| Sp::all().nth(*start)));
    let cell = |sp: &Sp| format!("{} for SP {sp}", table.values[&(*sp).into()]);
    let named = Vec::from_iter(starts.iter().take(WILD_CELLS_NAMED).map(cell)).join(", ");
    let more = match starts.len().saturating_sub(WILD_CELLS_NAMED) {
        0 => String::new(),
        more => format!(" and {more} more"),
    };
    (!starts.is_empty()).then(|| {
        format!(
            "{} has {named}{more}. That is far from its other values and from the other sources, so \
             it is left out.",
            table.source()
        )
    })
}

fn on_gaps(tables: &[&Table], ranked: usize) -> impl Iterator<Item = String> {
    let holders =
        |sp: Sp| tables.iter().filter(|table| table.values.contains_key(&sp.into())).count();
    let lacking = Sp::all().map(holders).filter(|count| (2..tables.len()).contains(count)).count();
    let averaged = format!(
        "Some source lacks {lacking} of the starts. Those are averaged over the others, and get a \
         wider range."
    );
    let unranked = format!(
        "Only {ranked} of 960 starts are in two sources or more. They are ranked among themselves, \
         and the rest get no consensus."
    );
    (lacking > 0).then_some(averaged).into_iter().chain((ranked < Sp::COUNT).then_some(unranked))
}

fn on_a_shared_engine(tables: &[&Table]) -> Option<String> {
    let engines = Vec::from_iter(tables.iter().filter_map(|table| table.fingerprint.as_ref()));
    let is_shared = (0..engines.len()).any(|at| engines[..at].contains(&engines[at]));
    is_shared.then(|| {
        "Two sources are from one engine, and so share errors: they weigh too much, and the ranges \
         are too narrow."
            .into()
    })
}
