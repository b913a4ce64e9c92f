//! The summary that `run` and `deepen` print when they end.

use std::io::{self, Write};

use chess960_balance::{Error, Index, Run, Sp, Values, index::IndexRow, starts::format_sp_list};
use mbi_cli::{
    App, Exit,
    text::{
        Align::{Left, Right},
        TextTable, centipawns, or_dash,
    },
};
use serde_json::json;

const SHOWN_AT_EACH_END: usize = 5;

/// The starts that the summary names.
struct Highlights<'a> {
    /// How many starts are ranked in all.
    ranked: usize,
    /// The top of the ranking, from its first place.
    top: Vec<&'a IndexRow>,
    /// The bottom of the ranking, from its last place. No start is in both ends.
    bottom: Vec<&'a IndexRow>,
    without_value: Vec<Sp>,
}

impl<'a> Highlights<'a> {
    fn of(index: &'a Index) -> Self {
        let ranking = index.ranking();
        let shown = SHOWN_AT_EACH_END.min(ranking.len().div_ceil(2));
        let (top, rest) = ranking.split_at(shown);
        let unranked = index.rows().iter().filter(|row| row.eval_cp.is_none());
        Self {
            ranked: ranking.len(),
            top: top.to_vec(),
            bottom: rest.iter().rev().take(shown).copied().collect(),
            without_value: unranked.map(|row| row.sp).collect(),
        }
    }
}

/// Prints the spread of a run's values, and both ends of its ranking.
pub(super) fn print(app: &mut App, run: &Run, values: &Values) -> Result<Exit, Error> {
    let index = values.index()?;
    let missing = run.missing()?.searches;
    let highlights = Highlights::of(&index);
    let (min_cp, max_cp) = index.range().unzip();
    let json = json!({
        "engine": run.engine().name,
        "fingerprint": run.engine().fingerprint,
        "reading": run.reading(),
        "nodes": index.nodes(),
        "ranked": highlights.ranked,
        "missing": missing,
        "without_value": highlights.without_value,
        "min_cp": min_cp,
        "max_cp": max_cp,
        "median_cp": index.median(),
        "most_balanced": highlights.top,
        "least_balanced": highlights.bottom,
    });
    app.print(&json, |out| Ok(write_summary(out, values, &index, &highlights)?))
}

fn write_summary(
    out: &mut dyn Write,
    values: &Values,
    index: &Index,
    highlights: &Highlights<'_>,
) -> io::Result<()> {
    writeln!(out, "{}", values.provenance())?;
    if let Some(note) = values.subset_note() {
        writeln!(out, "{note}")?;
    }

    // A single start has neither a spread nor a ranking.
    let has_ranking = highlights.ranked > 1;
    if has_ranking && let (Some((low, high)), Some(median)) = (index.range(), index.median()) {
        writeln!(out, "Values run from {low:+} to {high:+} cp, with a median of {median:+}.")?;
    }
    if !highlights.without_value.is_empty() {
        let starts = format_sp_list(&highlights.without_value);
        writeln!(out, "Left out, with a mate score or no reading: SP {starts}")?;
    }
    if has_ranking {
        write!(out, "\nTop of this ranking\n{}", starts_table(&highlights.top))?;
        write!(out, "\nBottom of this ranking\n{}", starts_table(&highlights.bottom))?;
    }
    writeln!(out, "\n{}", values.provenance().limits)
}

fn starts_table(rows: &[&IndexRow]) -> TextTable<4> {
    let mut table =
        TextTable::new([("  SP", Right), ("back rank", Left), ("cp", Right), ("MBI", Right)]);
    for row in rows {
        table.add_row([&row.sp, &row.setup, &centipawns(row.eval_cp), &or_dash(row.mbi)]);
    }
    table
}
