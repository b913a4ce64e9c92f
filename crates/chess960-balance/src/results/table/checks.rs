//! Checks that a table can serve as a source, and notes where its own labels differ from the
//! published method's.

use std::{iter, path::Path};

use mbi_import::Detail;
use mbi_positions::{Pair, Sp};
use mbi_records::pluralize;
use mbi_schedule::{Band, Confidence, Side};
use mbi_stats::spearman;

use super::imported::{ImportedTable, sample_evenly};
use crate::base::error::{Result, refuse};
use crate::base::hint::{Action, Setting};
use crate::results::estimates::Estimates;
use crate::results::index::Index;
use crate::results::pairs::Pairs;

/// A table is refused as being from Black's side only if its agreement with White's side is more
/// than this many standard errors below zero.
const MIN_STANDARD_ERRORS: f64 = 3.0;

/// Fails if a file has pairs where the 960 starts are wanted, or the reverse.
pub(super) fn check_kind_of_start(
    mut starts: impl ExactSizeIterator<Item = Pair>,
    wants_pairs: bool,
    file: &Path,
) -> Result<()> {
    let file = file.display();
    // Accept a single start as a pair even if its two back ranks are equal, since it may be meant
    // as one.
    let is_single_start = starts.len() == 1;
    match starts.find(|start| start.symmetric().is_none()) {
        Some(pair) if !wants_pairs => refuse!(
            Mismatch,
            [Action::UsePairs],
            "{file} has {pair}, whose two back ranks differ, so it is a table of pairs"
        ),
        None if wants_pairs && !is_single_start => refuse!(
            Mismatch,
            [Action::UseStarts],
            "{file} has only starts with two equal back ranks, so it is not a table of pairs"
        ),
        _ => Ok(()),
    }
}

/// Fails if the table's values seem to be from Black's side.
///
/// White is better in nearly all of the 960 starts, so their values should be mostly positive. The
/// values of pairs should correlate positively with their estimates.
pub(super) fn check_is_from_white_side(table: &ImportedTable, has_pairs: bool) -> Result<()> {
    let sample = sample_evenly(&table.rows);
    let count = sample.len() as f64;
    // From -1 if the values are clearly from Black's side, to 1 if they are from White's.
    let agreement = if has_pairs {
        let estimates = Estimates::fitted();
        let points: Vec<(f64, f64)> = sample
            .map(|row| (f64::from(row.cp), f64::from(estimates.centipawns(row.start))))
            .collect();
        spearman(&points).unwrap_or(0.0)
    } else {
        sample.map(|row| f64::from(row.cp.signum())).sum::<f64>() / count
    };

    if agreement * count.sqrt() < -MIN_STANDARD_ERRORS {
        refuse!(
            UnfitSource,
            [Setting::Column],
            "the values of {} seem to be from Black's side: turn their signs round, or pick \
             White's column",
            table.file.path.display()
        );
    }
    Ok(())
}

/// Returns notes on a table of the 960 starts: whether it lacks starts, and whether its own MBI
/// column differs from the computed MBI.
pub(super) fn index_notes(table: &ImportedTable, index: &Index) -> Vec<String> {
    let mut notes = Vec::new();

    let starts = index.rows().len();
    if starts < Sp::COUNT {
        notes.push(format!(
            "The table has only {starts} of the 960 starts, so each MBI compares only those."
        ));
    }

    let differing = iter::zip(&table.rows, index.rows()).filter(|(row, ranked)| {
        let stated_mbi = table.parse_detail(row.table_row, Detail::Mbi);
        stated_mbi.is_some() && stated_mbi != ranked.mbi
    });
    notes.extend(difference_note("MBI", differing.count()));
    notes
}

/// Returns notes on a table of pairs: whether its own labels differ from the computed labels, and
/// whether it lacks budgets.
pub(super) fn pair_notes(table: &ImportedTable, pairs: &Pairs) -> Vec<String> {
    let mut notes = Vec::new();

    let labels =
        [("side", Detail::Side), ("band", Detail::Band), ("confidence", Detail::Confidence)];
    for (name, detail) in labels {
        let differing = iter::zip(&table.rows, &pairs.standings).filter(|(row, standing)| {
            let stated = table.values.detail(row.table_row, detail);
            if stated.is_empty() {
                return false;
            }
            let computed = match detail {
                Detail::Side => Side::of(row.cp).as_str(),
                Detail::Band => Band::of(row.cp).as_str(),
                _ => Confidence::of(pairs.last_stage, standing.stage).as_str(),
            };
            !stated.eq_ignore_ascii_case(computed)
        });
        notes.extend(difference_note(name, differing.count()));
    }

    if !pairs.states_nodes() {
        notes.push("The table states no budgets, so none of its pairs counts as verified.".into());
    }
    notes
}

fn difference_note(column: &str, differing_rows: usize) -> Option<String> {
    if differing_rows == 0 {
        return None;
    }
    let rows = pluralize(differing_rows, "row");
    Some(format!(
        "The table's own {column} differs in {rows} from the one shown, which follows the \
         method's rule."
    ))
}
