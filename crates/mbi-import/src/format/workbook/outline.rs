//! What calamine does not tell of a workbook: its hidden rows, and how far an `.ods` sheet reaches.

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
    sheet::{MAX_ROWS, check_size},
};

/// calamine fills in the whole rectangle around the cells of an `.ods` sheet, at 32 bytes a cell.
/// So that rectangle may hold this many more cells than are filled.
const MAX_EMPTY_ODS_CELLS: usize = 5_000_000;

/// The hidden rows of a sheet of an `.xlsx` file, from 0.
pub(super) fn hidden_xlsx_rows(bytes: &[u8], sheet: &str) -> Result<Vec<u32>, Problem> {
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
    let part = target.strip_prefix('/').map_or_else(|| format!("xl/{target}"), str::to_owned);

    let mut hidden = Vec::new();
    let mut row_from_one: u32 = 0;
    for_each_element(bytes, &part, |name, element| {
        if name == "row" {
            let stated = attribute(element, "r").and_then(|row| row.parse().ok());
            row_from_one = stated.unwrap_or(row_from_one.saturating_add(1));
            if matches!(attribute(element, "hidden").as_deref(), Some("1" | "true")) {
                hidden.extend(row_from_one.checked_sub(1));
            }
        }
    })?;
    Ok(hidden)
}

/// How far the filled cells of an `.ods` sheet reach.
#[derive(Default)]
struct OdsSheet {
    name: String,
    rows: usize,
    filled_height: usize,
    filled_width: usize,
    filled_cells: usize,
    hidden_rows: Vec<u32>,
}

/// Refuses an `.ods` file that would take memory far beyond its cells, and returns the hidden rows
/// of each of its sheets, from 0. Other workbooks give none.
pub(super) fn check_ods(bytes: &[u8]) -> Result<HashMap<String, Vec<u32>>, Problem> {
    let mut sheets: Vec<OdsSheet> = Vec::new();
    let mut row_repeats: usize = 1;
    let mut columns: usize = 0;
    for_each_element(bytes, "content.xml", |name, element| {
        let repeats = |name| attribute(element, name).and_then(|n| n.parse().ok()).unwrap_or(1);
        if name == "table" {
            let name = attribute(element, "name").unwrap_or_default();
            sheets.push(OdsSheet { name, ..OdsSheet::default() });
        }
        let Some(sheet) = sheets.last_mut() else { return };
        if name == "table-row" {
            row_repeats = repeats("number-rows-repeated");
            columns = 0;
            let first = sheet.rows;
            sheet.rows = first.saturating_add(row_repeats);
            if attribute(element, "visibility").is_some_and(|shown| shown != "visible") {
                sheet.hidden_rows.extend((first..sheet.rows.min(MAX_ROWS)).map(|row| row as u32));
            }
        } else if name == "table-cell" || name == "covered-table-cell" {
            let column_repeats = repeats("number-columns-repeated");
            columns = columns.saturating_add(column_repeats);
            if ["value-type", "formula"].iter().any(|name| attribute(element, name).is_some()) {
                let cells = column_repeats.saturating_mul(row_repeats);
                sheet.filled_cells = sheet.filled_cells.saturating_add(cells);
                sheet.filled_height = sheet.rows;
                sheet.filled_width = sheet.filled_width.max(columns);
            }
        }
    })?;
    let mut filled: usize = 0;
    let mut spanned: usize = 0;
    for sheet in &sheets {
        filled = filled.saturating_add(sheet.filled_cells);
        spanned = spanned.saturating_add(sheet.filled_height.saturating_mul(sheet.filled_width));
    }
    check_size(0, 0, filled)?;
    if spanned > filled + MAX_EMPTY_ODS_CELLS {
        return Err(Problem::ScatteredCells(MAX_EMPTY_ODS_CELLS));
    }
    Ok(sheets.into_iter().map(|sheet| (sheet.name, sheet.hidden_rows)).collect())
}

/// Visits each element of a zip file's XML member with its local name, if there is such a member.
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
    let found = attributes.find(|attribute| attribute.key.local_name().as_ref() == local_name)?;
    Some(found.normalized_value(XmlVersion::Implicit1_0).ok()?.into_owned())
}
