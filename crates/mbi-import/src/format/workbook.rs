//! Workbooks, through calamine. A sheet is read as the text that saving it with tabs would give, so
//! all the rules of text hold for it.

mod outline;
mod worksheet;

use std::io::Cursor;

use calamine::{Reader, SheetType, SheetVisible, Sheets, open_workbook_auto_from_rs};

use self::worksheet::Worksheet;
use super::{Parsed, delimited, text};
use crate::{
    error::{Fault, Problem, excerpt},
    names::Name,
    note::counted,
    sheet::Sheet,
};

/// The names of sheets that describe a workbook, and may give a start as an example.
const DESCRIPTIONS: &[&str] =
    &["readme", "notes", "about", "info", "legend", "instructions", "licence", "license"];

pub(super) fn read(bytes: &[u8]) -> Result<Parsed, Fault> {
    let hidden_in_ods = outline::check_ods(bytes)?;
    let mut workbook =
        open_workbook_auto_from_rs(Cursor::new(bytes)).map_err(|_| Problem::NotText)?;
    let mut sheet = Sheet::default();
    let mut filled = Vec::new();
    for listed in workbook.sheets_metadata().to_vec() {
        if listed.typ != SheetType::WorkSheet {
            continue;
        }
        if listed.visible != SheetVisible::Visible {
            sheet.notes.push(format!("its hidden sheet {:?} is not read", excerpt(&listed.name)));
            continue;
        }
        let worksheet = Worksheet::read(&mut workbook, listed.name)?;
        if !worksheet.is_empty() {
            filled.push(worksheet);
        }
    }
    let worksheet = only_table(filled, &mut sheet.notes)?;
    worksheet.check_formulas()?;

    let hidden_rows = match workbook {
        Sheets::Xlsx(_) => outline::hidden_xlsx_rows(bytes, &worksheet.name)?,
        _ => hidden_in_ods.get(&worksheet.name).cloned().unwrap_or_default(),
    };
    let hidden = hidden_rows.into_iter().filter(|row| worksheet.has_row(*row)).count();
    if hidden > 0 {
        sheet.notes.push(format!(
            "it hides or filters out {}, and all rows are read: delete any that should not count",
            counted(hidden, "row")
        ));
    }
    let lines = text::decode(worksheet.to_lines()?.into_bytes());
    Parsed::first_batch(sheet, delimited::Rows::new(lines, b'\t'))
}

/// The one sheet that may hold starts. The others get a note.
fn only_table(mut filled: Vec<Worksheet>, notes: &mut Vec<String>) -> Result<Worksheet, Problem> {
    let label = |worksheet: &Worksheet| format!("{:?}", excerpt(&worksheet.name));
    let is_table = |worksheet: &Worksheet| {
        !Name::new(&worksheet.name).is_any(DESCRIPTIONS) && worksheet.may_hold_starts()
    };
    if filled.iter().any(is_table) {
        let others = filled.extract_if(.., |worksheet| !is_table(worksheet));
        notes.extend(others.map(|other| format!("its sheet {} is not read", label(&other))));
    }
    if filled.len() > 1 {
        let labels: Vec<String> = filled.iter().map(label).collect();
        return Err(Problem::SeveralSheets(labels.join(", ")));
    }
    filled.pop().ok_or(Problem::NoRows)
}

fn malformed(error: impl ToString) -> Problem {
    Problem::Malformed("as a workbook", error.to_string())
}
