//! `rating`: the pairs that were searched at full depth, with the most even first.

use std::io::{self, Write};

use chess960_balance::{
    Error, Values, method,
    pairs::{PairRow, Pairs},
    runs::Provenance,
};
use mbi_cli::{
    App, Exit,
    text::{
        Align::{Left, Right},
        TextTable, centipawns, or_dash, paragraph, per_mille_as_percent,
    },
};
use serde_json::json;

/// Prints the first `top` pairs of the rating.
pub(crate) fn print(app: &mut App, values: &Values, top: usize) -> Result<Exit, Error> {
    let source = values.provenance();
    let best = best_pairs(values.pairs()?, top)?;
    app.print(&json!({ "source": source.to_string(), "rating": best }), |out| {
        writeln!(out, "{source}\n")?;
        write_rating(out, source, &best)?;
        Ok(())
    })
}

/// Returns the first `count` rows of the rating.
pub(crate) fn best_pairs(pairs: &Pairs, count: usize) -> Result<Vec<PairRow>, Error> {
    pairs.rating().take(count).collect()
}

/// Writes rated pairs as a table, followed by the caveats on their numbers.
pub(crate) fn write_rating(
    out: &mut dyn Write,
    source: &Provenance,
    rows: &[PairRow],
) -> io::Result<()> {
    if rows.is_empty() {
        return writeln!(
            out,
            "No pair is rated yet, because none has been searched at full depth."
        );
    }

    writeln!(out, "{}\n{}", rating_table(rows), source.limits)?;
    if rows.iter().any(|row| row.draw.is_some()) {
        writeln!(out, "{}", paragraph(method::DRAW_RATE_LIMITS))?;
    }
    Ok(())
}

fn rating_table(rows: &[PairRow]) -> TextTable<8> {
    let mut table = TextTable::new([
        ("#", Right),
        ("pair", Right),
        ("White", Left),
        ("Black", Left),
        ("cp", Right),
        ("draws", Right),
        ("stage", Right),
        ("nodes", Right),
    ]);
    for (place, row) in (1..).zip(rows) {
        table.add_row([
            &place,
            &row.pair(),
            &row.white_setup,
            &row.black_setup,
            &centipawns(row.eval_cp),
            &or_dash(row.draw.map(per_mille_as_percent)),
            &format!("S{}", row.stage),
            &or_dash(row.nodes),
        ]);
    }
    table
}
