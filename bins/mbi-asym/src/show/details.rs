//! The sections that `show --details` adds. Each is about one part of the answer, and ends with the
//! source of that part.

use std::io::{self, Write};

use chess960_balance::{
    Estimates, Pair, PairAnswer,
    pairs::PairRow,
    runs::{Origin, Provenance},
};
use mbi_cli::text::{
    Align::{Left, Right},
    TextTable, centipawns, or_dash, write_labelled,
};

use super::{PairReport, summary::value_or_estimate};

const STRENGTH_MEANING: &str = "A back rank's worth, or strength, is how much better its side stands \
    than with an average back rank. Place 1 is the strongest.";

/// Writes all sections. `search_source` is the source of the searches of the pair and of its
/// mirror.
pub(super) fn write(
    out: &mut dyn Write,
    report: &PairReport,
    estimates: &Estimates,
    search_source: &Provenance,
) -> io::Result<()> {
    write_value(out, &report.answer)?;
    write_back_ranks(out, report.pair, estimates)?;
    write_searches(out, report, search_source)
}

fn write_value(out: &mut dyn Write, answer: &PairAnswer) -> io::Result<()> {
    let (label, text) = value_or_estimate(answer);
    writeln!(out, "\nThe number to go by")?;
    write_labelled(out, label, &text)?;
    write_labelled(out, "Source", &answer.source.to_string())
}

fn write_back_ranks(out: &mut dyn Write, pair: Pair, estimates: &Estimates) -> io::Result<()> {
    writeln!(out, "\nThe two back ranks")?;
    write_labelled(out, "Strength", STRENGTH_MEANING)?;

    let reasons = estimates.reasons_in_words(pair);
    if !reasons.is_empty() {
        let text = format!("{} These are tendencies over all 960 back ranks.", reasons.join(" "));
        write_labelled(out, "Reasons", &text)?;
    }
    write_labelled(out, "Source", &estimates.provenance().to_string())
}

fn write_searches(out: &mut dyn Write, report: &PairReport, source: &Provenance) -> io::Result<()> {
    writeln!(out, "\nThe searches")?;
    match report.stages.as_slice() {
        [] => write_labelled(out, "This pair", "not explored")?,
        // A search made just now belongs to no stage, so a table of stages would mislead.
        [search] if source.origin == Origin::Unstored => {
            write_labelled(out, "Depth", &or_dash(search.depth))?;
        }
        stages => write!(out, "{}", stages_table(stages))?,
    }

    if let Some(variation) = &report.san {
        write_labelled(out, "Variation", variation)?;
    }
    write_labelled(out, "Mirror", &describe_mirror(report))?;
    write_labelled(out, "Source", &source.to_string())
}

/// Names the pair that has both back ranks reversed, with its value.
fn describe_mirror(report: &PairReport) -> String {
    let mirror = report.pair.twin();
    let Some(search) = &report.twin else { return format!("{mirror}, not explored") };
    let value = centipawns(search.eval_cp);
    match search.nodes {
        Some(nodes) => format!("{mirror}, {value} cp at {nodes} nodes"),
        None => format!("{mirror}, {value} cp"),
    }
}

fn stages_table(stages: &[PairRow]) -> TextTable<7> {
    let mut table = TextTable::new([
        ("stage", Right),
        ("nodes", Right),
        ("cp", Right),
        ("depth", Right),
        ("side", Left),
        ("band", Left),
        ("confidence", Left),
    ]);
    for row in stages {
        table.add_row([
            &format!("S{}", row.stage),
            &or_dash(row.nodes),
            &centipawns(row.eval_cp),
            &or_dash(row.depth),
            &or_dash(row.side),
            &or_dash(row.band),
            &row.confidence,
        ]);
    }
    table
}
