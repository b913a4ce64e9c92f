//! What makes a table unfit as a source, and where its own labels differ from ours.

use std::path::Path;

use mbi_import::Detail;
use mbi_positions::{Pair, Sp};
use mbi_records::counted;
use mbi_schedule::{Band, Confidence, Side};
use mbi_stats::spearman;

use super::imported::Imported;
use crate::base::error::{Result, refuse};
use crate::base::hint::{Action, Setting};
use crate::results::estimates::Estimates;
use crate::results::index::Index;
use crate::results::pairs::Pairs;

/// Enough rows to tell whose side the values are from.
const SAMPLED_ROWS: usize = 1000;
const STANDARD_ERRORS: f64 = 3.0;

pub(super) fn refuse_other_kind(
    mut starts: impl ExactSizeIterator<Item = Pair>,
    has_pairs: bool,
    file: &Path,
) -> Result<()> {
    let (file, is_alone) = (file.display(), starts.len() == 1);
    match starts.find(|start| start.symmetric().is_none()) {
        Some(pair) if !has_pairs => {
            refuse!(
                Mismatch,
                [Action::UsePairs],
                "{file} has {pair}, whose two ranks differ, so it is a table of pairs"
            );
        }
        None if has_pairs && !is_alone => {
            refuse!(
                Mismatch,
                [Action::UseStarts],
                "{file} has only starts of two equal ranks, so it is no table of pairs"
            );
        }
        _ => Ok(()),
    }
}

/// White is better in nearly all of the 960 starts, and the values of pairs follow their estimates.
pub(super) fn refuse_black_s_view(table: &Imported, has_pairs: bool) -> Result<()> {
    let sample = table.rows.iter().step_by(table.rows.len().div_ceil(SAMPLED_ROWS));
    let count = sample.len() as f64;
    let agreement = if has_pairs {
        let estimates = Estimates::fitted();
        let both =
            sample.map(|row| (f64::from(row.cp), f64::from(estimates.centipawns(row.start))));
        spearman(&Vec::from_iter(both)).unwrap_or(0.0)
    } else {
        sample.map(|row| f64::from(row.cp.signum())).sum::<f64>() / count
    };
    if agreement * count.sqrt() < -STANDARD_ERRORS {
        refuse!(
            UnfitSource,
            [Setting::Column],
            "the values of {} seem to be from Black's side: turn their signs round, or pick White's \
             column",
            table.file.path.display()
        );
    }
    Ok(())
}

pub(super) fn on_index(table: &Imported, index: &Index) -> Vec<String> {
    let ours = table.rows.iter().zip(index.rows()).map(|(row, own)| (row.index, own.mbi));
    let differing = ours.filter(|(place, own)| {
        table.number(*place, Detail::Mbi).is_some_and(|stated| Some(stated) != *own)
    });
    let part = (index.rows().len() < Sp::COUNT).then(|| {
        format!(
            "The table has only {} of the 960 starts, so each MBI compares only those.",
            index.rows().len()
        )
    });
    part.into_iter().chain(on_differences("MBI", differing.count())).collect()
}

pub(super) fn on_labels(table: &Imported, pairs: &Pairs) -> Vec<String> {
    let labels =
        [("side", Detail::Side), ("band", Detail::Band), ("confidence", Detail::Confidence)];
    let notes = labels.into_iter().filter_map(|(name, detail)| {
        let differing = table.rows.iter().zip(&pairs.standings).filter(|(row, standing)| {
            let stated = table.values.detail(row.index, detail);
            let ours = || match detail {
                Detail::Side => Side::of(row.cp).as_str(),
                Detail::Band => Band::of(row.cp).as_str(),
                _ => Confidence::of(pairs.last_stage, standing.stage).as_str(),
            };
            !stated.is_empty() && !stated.eq_ignore_ascii_case(ours())
        });
        on_differences(name, differing.count())
    });
    let no_budgets = "The table states no budgets, so none of its pairs counts as verified.";
    notes.chain((!pairs.states_nodes()).then(|| no_budgets.into())).collect()
}

fn on_differences(figure: &str, rows: usize) -> Option<String> {
    let rows = (rows > 0).then(|| counted(rows, "row"))?;
    Some(format!(
        "The table's own {figure} differs in {rows} from the one shown, which follows the method's rule."
    ))
}
