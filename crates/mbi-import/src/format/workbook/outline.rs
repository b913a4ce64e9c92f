//! What calamine does not report of a workbook: its hidden rows, and how far an `.ods` sheet
//! reaches. Both are read from the workbook's XML.

use std::{
    collections::HashMap,
    io::{BufReader, Cursor},
};

use quick_xml::{
    Reader, XmlVersion,
    events::{BytesStart, Event},
};
use zip::ZipArchive;

use super::malformed;
use crate::{
    error::Problem,
    limits::{MAX_ROWS, check_cells},
};

/// The most empty cells that may lie within the rectangles around the filled cells of an `.ods`
/// file's sheets. calamine allocates each whole rectangle, at 32 bytes a cell.
const MAX_EMPTY_ODS_CELLS: usize = 5_000_000;

/// Returns the name of the zip member that holds a sheet of an `.xlsx` file.
fn xlsx_sheet_member(bytes: &[u8], sheet: &str) -> Result<String, Problem> {
    let mut id = None;
    for_each_element(bytes, "xl/workbook.xml", |name, element| {
        if name == "sheet" && attribute(element, "name").as_deref() == Some(sheet) {
            id = attribute(element, "id");
        }
    })?;
    let mut target = None;
    for_each_element(bytes, "xl/_rels/workbook.xml.rels", |name, element| {
        if name == "Relationship" && attribute(element, "Id") == id {
            target = attribute(element, "Target");
        }
    })?;
    let target = target.unwrap_or_default();
    Ok(match target.strip_prefix('/') {
        Some(absolute) => absolute.to_owned(),
        None => format!("xl/{target}"),
    })
}

/// Returns the indices of the hidden rows of a sheet of an `.xlsx` file.
pub(super) fn hidden_xlsx_rows(bytes: &[u8], sheet: &str) -> Result<Vec<u32>, Problem> {
    let member = xlsx_sheet_member(bytes, sheet)?;
    let mut hidden = Vec::new();
    let mut row_number: u32 = 0;
    for_each_element(bytes, &member, |name, element| {
        if name == "row" {
            let stated = attribute(element, "r").and_then(|row| row.parse().ok());
            row_number = stated.unwrap_or(row_number.saturating_add(1));
            if matches!(attribute(element, "hidden").as_deref(), Some("1" | "true")) {
                hidden.extend(row_number.checked_sub(1));
            }
        }
    })?;
    Ok(hidden)
}

/// The extent and the hidden rows of an `.ods` sheet, as far as its XML has been read.
#[derive(Default)]
struct OdsSheet {
    name: String,
    rows: usize,
    filled_height: usize,
    filled_width: usize,
    filled_cells: usize,
    hidden_rows: Vec<u32>,
}

/// The row element that is being read.
struct OdsRow {
    /// How many equal rows the element stands for.
    repeats: usize,
    /// The number of its columns so far.
    columns: usize,
}

impl OdsSheet {
    fn new(table: &BytesStart<'_>) -> Self {
        Self { name: attribute(table, "name").unwrap_or_default(), ..Self::default() }
    }

    fn add_row(&mut self, element: &BytesStart<'_>) -> OdsRow {
        let repeats = repeat_count(element, "number-rows-repeated");
        let first = self.rows;
        self.rows = first.saturating_add(repeats);
        if attribute(element, "visibility").is_some_and(|visibility| visibility != "visible") {
            self.hidden_rows.extend((first..self.rows.min(MAX_ROWS)).map(|row| row as u32));
        }
        OdsRow { repeats, columns: 0 }
    }

    fn add_cell(&mut self, element: &BytesStart<'_>, row: &mut OdsRow) {
        let repeats = repeat_count(element, "number-columns-repeated");
        row.columns = row.columns.saturating_add(repeats);
        if attribute(element, "value-type").is_some() || attribute(element, "formula").is_some() {
            let cells = repeats.saturating_mul(row.repeats);
            self.filled_cells = self.filled_cells.saturating_add(cells);
            self.filled_height = self.rows;
            self.filled_width = self.filled_width.max(row.columns);
        }
    }
}

/// Returns how many rows or columns an element stands for, by the attribute of this name.
fn repeat_count(element: &BytesStart<'_>, name: &str) -> usize {
    attribute(element, name).and_then(|count| count.parse().ok()).unwrap_or(1)
}

/// Refuses an `.ods` file that would take far more memory than its cells need, and returns the
/// indices of each sheet's hidden rows. For other workbooks, the map is empty.
pub(super) fn check_ods(bytes: &[u8]) -> Result<HashMap<String, Vec<u32>>, Problem> {
    let mut sheets: Vec<OdsSheet> = Vec::new();
    let mut row = OdsRow { repeats: 1, columns: 0 };
    for_each_element(bytes, "content.xml", |name, element| match (name, sheets.last_mut()) {
        ("table", _) => sheets.push(OdsSheet::new(element)),
        ("table-row", Some(sheet)) => row = sheet.add_row(element),
        ("table-cell" | "covered-table-cell", Some(sheet)) => sheet.add_cell(element, &mut row),
        _ => {}
    })?;

    let mut filled: usize = 0;
    let mut spanned: usize = 0;
    for sheet in &sheets {
        filled = filled.saturating_add(sheet.filled_cells);
        spanned = spanned.saturating_add(sheet.filled_height.saturating_mul(sheet.filled_width));
    }
    check_cells(filled)?;
    if spanned > filled + MAX_EMPTY_ODS_CELLS {
        return Err(Problem::ScatteredCells(MAX_EMPTY_ODS_CELLS));
    }
    Ok(sheets.into_iter().map(|sheet| (sheet.name, sheet.hidden_rows)).collect())
}

/// Calls `visit` with the local name of each element in an XML member of a zip file. If there is no
/// such member, it does nothing.
fn for_each_element(
    bytes: &[u8],
    member: &str,
    mut visit: impl FnMut(&str, &BytesStart<'_>),
) -> Result<(), Problem> {
    let Ok(mut archive) = ZipArchive::new(Cursor::new(bytes)) else { return Ok(()) };
    let Ok(contents) = archive.by_name(member) else { return Ok(()) };
    let mut reader = Reader::from_reader(BufReader::new(contents));
    let mut buffer = Vec::new();
    loop {
        match reader.read_event_into(&mut buffer).map_err(malformed)? {
            Event::Start(element) | Event::Empty(element) => {
                visit(element.local_name().as_ref(), &element);
            }
            Event::Eof => return Ok(()),
            _ => {}
        }
        buffer.clear();
    }
}

fn attribute(element: &BytesStart<'_>, local_name: &str) -> Option<String> {
    let mut attributes = element.attributes().flatten();
    let matching =
        attributes.find(|attribute| attribute.key.local_name().as_ref() == local_name)?;
    Some(matching.normalized_value(XmlVersion::Implicit1_0).ok()?.into_owned())
}
