//! The sections that `show --details` adds. Each is about one part of the answer, and ends with the
//! source of that part.

use std::io::{self, Write};

use chess960_balance::{
    Index,
    index::{IndexRow, Measure},
    method,
    moves::Advice,
    runs::{Part, Provenance},
};
use mbi_cli::text::{centipawns, per_mille_as_percent, write_labelled};

use super::{
    StartReport, UserRun,
    summary::{describe_value, scale_meaning},
};

const RANGE_MEANING: &str = "The MBI from a search a few times deeper should land in the consensus's \
    range four times in five. The MBI from a far deeper search may not.";

/// Writes a section for each part that the answer has.
pub(super) fn write(out: &mut dyn Write, report: &StartReport<'_>) -> io::Result<()> {
    write_search(out, report)?;
    if let Some(source) = report.sources.get(&Part::Consensus) {
        write_consensus(out, report, source)?;
    }
    if let (Some(advice), Some(source)) = (&report.advice, report.sources.get(&Part::Moves)) {
        write_moves(out, advice, source)?;
    }
    if let Some(user_run) = &report.user_run {
        write_user_run(out, user_run)?;
    }
    Ok(())
}

/// Writes the section on the search, or the row of a table, that the value comes from.
fn write_search(out: &mut dyn Write, report: &StartReport<'_>) -> io::Result<()> {
    let StartReport { values, index, row, variation, .. } = report;
    writeln!(out, "\n{}", values.heading())?;
    write_labelled(out, "Value", &describe_value_and_depth(row))?;
    write_labelled(out, "MBI", &describe_mbi_and_place(index, row))?;
    if let (Some(win), Some(draw), Some(loss)) = (row.win, row.draw, row.loss) {
        let chances = format!(
            "White wins {}, draw {}, Black wins {}\n{}",
            per_mille_as_percent(win),
            per_mille_as_percent(draw),
            per_mille_as_percent(loss),
            method::DRAW_RATE_LIMITS
        );
        write_labelled(out, "Engine model", &chances)?;
    }
    if !variation.is_empty() {
        write_labelled(out, "Variation", variation)?;
    }

    let mirror = row.sp.mirror();
    let mirror_value = match index.get(mirror) {
        Some(mirror_row) => format!("{} cp", centipawns(mirror_row.eval_cp)),
        None => "not searched".into(),
    };
    write_labelled(out, "Mirror", &format!("SP {mirror} ({}), {mirror_value}", mirror.setup()))?;
    write_labelled(out, "Source", &values.provenance().to_string())
}

fn write_consensus(
    out: &mut dyn Write,
    report: &StartReport<'_>,
    source: &Provenance,
) -> io::Result<()> {
    writeln!(out, "\nThe consensus")?;
    if let Some(place) = describe_place(report.index, report.row, Measure::Consensus) {
        write_labelled(out, "Ranking", &place)?;
    }
    write_labelled(out, "Range", RANGE_MEANING)?;
    write_labelled(out, "Source", &source.to_string())
}

fn write_moves(out: &mut dyn Write, advice: &Advice, source: &Provenance) -> io::Result<()> {
    writeln!(out, "\nThe moves")?;
    write_labelled(out, "Best line", &advice.best_line.to_string())?;
    write_labelled(out, "Source", &format!("{}: moves by {}", source.origin, advice.engines))
}

fn write_user_run(out: &mut dyn Write, run: &UserRun<'_>) -> io::Result<()> {
    writeln!(out, "\nYour own run, which is smaller or shallower than the built-in data")?;
    write_labelled(out, "Value", &describe_value_and_depth(run.row))?;
    write_labelled(out, "MBI", &describe_mbi_and_place(run.index, run.row))?;
    write_labelled(out, "Source", &run.source.to_string())
}

fn describe_value_and_depth(row: &IndexRow) -> String {
    let mut text = describe_value(row);
    if let (Some(_), Some(depth)) = (row.eval_cp, row.depth) {
        text += &format!(", depth {depth}");
        if row.cut_short == Some(true) {
            text += " (the last step of the search was cut short)";
        }
    }
    text
}

fn describe_mbi_and_place(index: &Index, row: &IndexRow) -> String {
    match (row.mbi, describe_place(index, row, Measure::Mbi)) {
        (Some(mbi), Some(place)) => {
            format!("{mbi} of 100, where {} ({place})", scale_meaning(row.rank_by))
        }
        _ => "none, because an MBI needs a value, and other starts to compare with".into(),
    }
}

/// Formats a start's place in the ranking as `place 3 of 960` or `shared place 663 of 960`.
fn describe_place(index: &Index, row: &IndexRow, measure: Measure) -> Option<String> {
    let ranking = index.places(measure).ok()?;
    let entry = ranking.iter().find(|entry| entry.row.sp == row.sp)?;
    let noun = if entry.is_shared { "shared place" } else { "place" };
    Some(format!("{noun} {} of {}", entry.place, ranking.len()))
}
