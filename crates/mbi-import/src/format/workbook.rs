//! Workbooks, through calamine. A sheet is read as the text that saving it with tabs would give, so
//! all the rules of text hold for it.

mod outline;
mod worksheet;

use std::io::Cursor;

use calamine::{Reader, SheetType, SheetVisible, Sheets, open_workbook_auto_from_rs};

use self::worksheet::Worksheet;
use super::{ParsedFile, delimited, text};
use crate::{
    error::{Fault, Problem, excerpt},
    names::Name,
    note::counted,
    sheet::Sheet,
};

/// The names of sheets that describe a workbook, and may give a start as an example.
const DESCRIPTION_SHEETS: &[&str] =
    &["readme", "notes", "about", "info", "legend", "instructions", "licence", "license"];

pub(super) fn read(bytes: &[u8]) -> Result<ParsedFile, Fault> {
    let hidden_in_ods = outline::check_ods(bytes)?;
    let mut workbook =
        open_workbook_auto_from_rs(Cursor::new(bytes)).map_err(|_| Problem::NotText)?;
    let mut sheet = Sheet::default();
    let worksheets = read_visible_worksheets(&mut workbook, &mut sheet.notes)?;
    let worksheet = select_table(worksheets, &mut sheet.notes)?;
    worksheet.check_formulas()?;

    let hidden_rows = match workbook {
        Sheets::Xlsx(_) => outline::hidden_xlsx_rows(bytes, &worksheet.name)?,
        _ => hidden_in_ods.get(&worksheet.name).cloned().unwrap_or_default(),
    };
    let hidden_count = hidden_rows.into_iter().filter(|row| worksheet.has_row(*row)).count();
    if hidden_count > 0 {
        sheet.notes.push(format!(
            "it hides or filters out {}, and all rows are read: delete any that should not count",
            counted(hidden_count, "row")
        ));
    }

    let lines = text::decode(worksheet.to_lines()?.into_bytes());
    ParsedFile::with_first_batch(sheet, delimited::Rows::new(lines, b'\t'))
}

/// Reads the worksheets that are visible and not empty. Each hidden one gets a note.
fn read_visible_worksheets(
    workbook: &mut Sheets<Cursor<&[u8]>>,
    notes: &mut Vec<String>,
) -> Result<Vec<Worksheet>, Problem> {
    let mut worksheets = Vec::new();
    for metadata in workbook.sheets_metadata().to_vec() {
        if metadata.typ != SheetType::WorkSheet {
            continue;
        }
        if metadata.visible != SheetVisible::Visible {
            notes.push(format!("its hidden sheet {:?} is not read", excerpt(&metadata.name)));
            continue;
        }
        let worksheet = Worksheet::read(workbook, metadata.name)?;
        if !worksheet.is_empty() {
            worksheets.push(worksheet);
        }
    }
    Ok(worksheets)
}

/// Returns the only worksheet that may hold starts. Each of the others gets a note.
fn select_table(
    mut worksheets: Vec<Worksheet>,
    notes: &mut Vec<String>,
) -> Result<Worksheet, Problem> {
    let label = |worksheet: &Worksheet| format!("{:?}", excerpt(&worksheet.name));
    let is_table = |worksheet: &Worksheet| {
        !Name::new(&worksheet.name).is_any(DESCRIPTION_SHEETS) && worksheet.may_hold_starts()
    };
    if worksheets.iter().any(is_table) {
        let others = worksheets.extract_if(.., |worksheet| !is_table(worksheet));
        notes.extend(others.map(|other| format!("its sheet {} is not read", label(&other))));
    }
    if worksheets.len() > 1 {
        let labels: Vec<String> = worksheets.iter().map(label).collect();
        return Err(Problem::SeveralSheets(labels.join(", ")));
    }
    worksheets.pop().ok_or(Problem::NoRows)
}

fn malformed(error: impl ToString) -> Problem {
    Problem::Malformed("as a workbook", error.to_string())
}
