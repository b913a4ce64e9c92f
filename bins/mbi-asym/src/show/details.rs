//! What `--details` adds: a section for each part of the answer, which ends with its source.

use std::io::{self, Write};

use chess960_balance::{
    Estimates,
    pairs::PairRow,
    runs::{Origin, Provenance},
};
use mbi_cli::text::{
    Align::{Left, Right},
    TextTable, centipawns, or_dash, write_labelled,
};

use super::{Shown, summary::number_to_go_by};

const STRENGTH: &str = "What a back rank is worth to its side against the average one.";

/// `searched` is the source that the pair's stages and its mirror are from.
pub(super) fn write(
    shown: &Shown,
    estimates: &Estimates,
    searched: &Provenance,
    out: &mut dyn Write,
) -> io::Result<()> {
    writeln!(out, "\nThe number to go by")?;
    let (label, text) = number_to_go_by(&shown.answer);
    write_labelled(out, label, &text)?;
    write_labelled(out, "Source", &shown.answer.source.to_string())?;

    writeln!(out, "\nThe two back ranks")?;
    write_labelled(out, "Strength", STRENGTH)?;
    let reasons = estimates.reasons_in_words(shown.pair);
    if !reasons.is_empty() {
        let text = format!("{} Such places are tendencies over all ranks.", reasons.join(" "));
        write_labelled(out, "Reasons", &text)?;
    }
    write_labelled(out, "Source", &estimates.provenance().to_string())?;

    writeln!(out, "\nThe searches")?;
    match &shown.stages[..] {
        [] => write_labelled(out, "This pair", "not explored")?,
        // One search on its own has no stages, and so no confidence.
        [only] if searched.origin == Origin::Unstored => {
            write_labelled(out, "Depth", &or_dash(only.depth))?;
        }
        stages => write!(out, "{}", listing(stages))?,
    }
    if let Some(line) = &shown.san {
        write_labelled(out, "Variation", line)?;
    }
    write_labelled(out, "Mirror", &format!("{}, {}", shown.pair.twin(), mirror_value(shown)))?;
    write_labelled(out, "Source", &searched.to_string())
}

fn mirror_value(shown: &Shown) -> String {
    let Some(twin) = &shown.twin else { return "not explored".into() };
    let budget = twin.nodes.map(|nodes| format!(" at {nodes} nodes")).unwrap_or_default();
    format!("{} cp{budget}", centipawns(twin.eval_cp))
}

fn listing(history: &[PairRow]) -> TextTable<7> {
    let mut listing = TextTable::new([
        ("stage", Right),
        ("nodes", Right),
        ("cp", Right),
        ("depth", Right),
        ("side", Left),
        ("band", Left),
        ("confidence", Left),
    ]);
    for row in history {
        listing.row([
            &format!("S{}", row.stage),
            &or_dash(row.nodes),
            &centipawns(row.eval_cp),
            &or_dash(row.depth),
            &or_dash(row.side),
            &or_dash(row.band),
            &row.confidence,
        ]);
    }
    listing
}
