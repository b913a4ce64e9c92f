//! Workbooks, through calamine. A sheet is read as the text that saving it with tabs would give, so
//! all the rules of text hold for it.

use std::io::Cursor;

use calamine::{Data, Reader, open_workbook_auto_from_rs};

use super::{delimited, text};
use crate::{
    error::{Fault, Problem, excerpt},
    number,
    sheet::{Sheet, check_size},
};

pub(super) fn read(bytes: &[u8]) -> Result<Sheet, Fault> {
    let mut workbook =
        open_workbook_auto_from_rs(Cursor::new(bytes)).map_err(|_| Problem::NotText)?;
    let malformed = |error: calamine::Error| Problem::Malformed("as a workbook", error.to_string());
    let mut filled = Vec::new();
    for name in workbook.sheet_names() {
        let cells = workbook.worksheet_range(&name).map_err(malformed)?;
        check_size(0, cells.height(), cells.height() * cells.width())?;
        // A program that writes a formula need not work it out, and its cell would pass for empty.
        let formulas = workbook.worksheet_formula(&name).map_err(malformed)?;
        let (top, left) = formulas.start().unwrap_or_default();
        for (row, column, formula) in formulas.used_cells() {
            let place = (top + row as u32, left + column as u32);
            if cells.get_value(place).is_none_or(|cell| *cell == Data::Empty) {
                return Err(Problem::FormulaWithoutValue(excerpt(formula)).into());
            }
        }
        filled.extend(cells.used_cells().next().is_some().then_some((name, cells)));
    }
    let [(_, cells)] = &filled[..] else {
        let names = Vec::from_iter(filled.iter().map(|(name, _)| format!("{:?}", excerpt(name))));
        return Err(if names.is_empty() {
            Problem::NoRows
        } else {
            Problem::SeveralSheets(names.join(", "))
        }
        .into());
    };
    // The empty rows at the top keep each line's number that of its row.
    let mut lines = "\n".repeat(cells.start().map_or(0, |(row, _)| row as usize));
    for row in cells.rows() {
        lines += &(Vec::from_iter(row.iter().map(cell)).join("\t") + "\n");
        check_size(lines.len(), 0, 0)?;
    }
    delimited::read(&text::decode(lines.as_bytes()), b'\t')
}

fn cell(value: &Data) -> String {
    match value {
        Data::Float(float) => number::write(float),
        // A spreadsheet turns the pair 5/12 into a date, whose number would be a wrong start or value.
        Data::DateTime(_) | Data::DateTimeIso(_) => "(a date)".into(),
        other => other.to_string().replace(['\t', '\r', '\n', '"'], " "),
    }
}
