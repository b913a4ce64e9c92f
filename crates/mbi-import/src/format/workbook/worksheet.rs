//! The filled cells of one sheet of a workbook.

use std::{collections::BTreeMap, io::Cursor};

use calamine::{Data, Reader, Sheets, Style, Xlsb, Xlsx};

use super::malformed;
use crate::{
    cell,
    error::{Problem, excerpt},
    limits::{check_bytes, check_cells, check_columns, check_rows},
    number,
};

type Bytes<'b> = Cursor<&'b [u8]>;
/// A cell's row and column, from 0.
type Position = (u32, u32);

/// One sheet of a workbook, with what is known of its formulas.
///
/// Only the cells that hold something are kept. calamine's ranges reach to the farthest cell, which
/// may be a stray one a million rows down.
#[derive(Default)]
pub(super) struct Worksheet {
    pub(super) name: String,
    cells: BTreeMap<Position, String>,
    /// The length of all the cells' texts together.
    bytes: usize,
    first_formula: Option<String>,
    formula_without_value: Option<String>,
    has_nonzero_formula: bool,
}

impl Worksheet {
    pub(super) fn read(workbook: &mut Sheets<Bytes<'_>>, name: String) -> Result<Self, Problem> {
        let mut sheet = Self::default();
        match workbook {
            Sheets::Xlsx(workbook) => sheet.read_xlsx(workbook, &name)?,
            Sheets::Xlsb(workbook) => sheet.read_xlsb(workbook, &name)?,
            _ => sheet.read_ranges(workbook, &name)?,
        }
        sheet.name = name;
        Ok(sheet)
    }

    /// Reads an `.xlsx` sheet. calamine gives a cell either with its style or with its formula, so
    /// this takes two passes.
    fn read_xlsx(&mut self, workbook: &mut Xlsx<Bytes<'_>>, name: &str) -> Result<(), Problem> {
        let mut reader = workbook.worksheet_cells_reader(name).map_err(malformed)?;
        while let Some((cell, style)) = reader.next_cell_with_style_id().map_err(malformed)? {
            let is_percentage = reader.styles().get(style).is_some_and(shows_percentages);
            self.add(cell.get_position(), &cell.get_value().clone().into(), is_percentage)?;
        }
        drop(reader);
        let mut reader = workbook.worksheet_cells_reader(name).map_err(malformed)?;
        while let Some(cell) = reader.next_cell_with_formula().map_err(malformed)? {
            if let Some(formula) = cell.formula {
                self.add_formula(&formula, &cell.value.into());
            }
        }
        Ok(())
    }

    /// Reads an `.xlsb` sheet. Formulas need no check here, because only spreadsheets write this
    /// format, and they store the values.
    fn read_xlsb(&mut self, workbook: &mut Xlsb<Bytes<'_>>, name: &str) -> Result<(), Problem> {
        let mut reader = workbook.worksheet_cells_reader(name).map_err(malformed)?;
        while let Some(cell) = reader.next_cell().map_err(malformed)? {
            self.add(cell.get_position(), &cell.get_value().clone().into(), false)?;
        }
        Ok(())
    }

    /// Reads an `.xls` or `.ods` sheet, which calamine gives only as a whole range of cells.
    fn read_ranges(&mut self, workbook: &mut Sheets<Bytes<'_>>, name: &str) -> Result<(), Problem> {
        let values = workbook.worksheet_range(name).map_err(malformed)?;
        let (top, left) = values.start().unwrap_or_default();
        for (row, column, value) in values.used_cells() {
            self.add((top + row as u32, left + column as u32), value, false)?;
        }
        let formulas = workbook.worksheet_formula(name).map_err(malformed)?;
        let (top, left) = formulas.start().unwrap_or_default();
        for (row, column, formula) in formulas.used_cells() {
            let value = values.get_value((top + row as u32, left + column as u32));
            self.add_formula(formula, value.unwrap_or(&Data::Empty));
        }
        Ok(())
    }

    fn add(
        &mut self,
        position: Position,
        value: &Data,
        is_percentage: bool,
    ) -> Result<(), Problem> {
        let text = text_of(value, is_percentage);
        if !text.trim().is_empty() {
            self.bytes += text.len();
            self.cells.insert(position, text);
        }
        check_bytes(self.bytes)?;
        check_cells(self.cells.len())
    }

    fn add_formula(&mut self, formula: &str, value: &Data) {
        self.first_formula.get_or_insert_with(|| excerpt(formula));
        match value {
            Data::Empty => {
                self.formula_without_value.get_or_insert_with(|| excerpt(formula));
            }
            Data::Int(0) | Data::Float(0.0) => {}
            _ => self.has_nonzero_formula = true,
        }
    }

    /// Refuses formulas that were never calculated. A program that writes formulas may store no
    /// value for them, or 0 for each.
    pub(super) fn check_formulas(&self) -> Result<(), Problem> {
        if let Some(formula) = &self.formula_without_value {
            return Err(Problem::FormulaWithoutValue(formula.clone()));
        }
        match &self.first_formula {
            Some(formula) if !self.has_nonzero_formula => {
                Err(Problem::UncalculatedFormulas(formula.clone()))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.cells.is_empty() && self.first_formula.is_none()
    }

    pub(super) fn may_hold_starts(&self) -> bool {
        self.formula_without_value.is_some()
            || self.cells.values().any(|text| cell::may_name_a_start(text.trim()))
    }

    pub(super) fn has_row(&self, row: u32) -> bool {
        self.cells.range((row, 0)..=(row, u32::MAX)).next().is_some()
    }

    /// Returns the sheet as tab-separated text. Empty rows are kept, so that each line has the
    /// number of its row.
    pub(super) fn to_lines(&self) -> Result<String, Problem> {
        let columns = self.cells.keys().map(|(_, column)| *column);
        let left = columns.clone().min().unwrap_or_default();
        let right = columns.max().unwrap_or_default();
        check_columns(((right - left) as usize).saturating_add(1))?;
        let last_row = self.cells.keys().next_back().map_or(0, |(row, _)| *row);
        check_rows(last_row as usize)?;

        let mut lines = String::new();
        for row in 0..=last_row {
            let mut current_column = left;
            for ((_, column), text) in self.cells.range((row, 0)..=(row, u32::MAX)) {
                lines.extend((current_column..*column).map(|_| '\t'));
                lines.push_str(text);
                current_column = *column;
            }
            if self.has_row(row) {
                lines.extend((current_column..right).map(|_| '\t'));
            }
            lines.push('\n');
            check_bytes(lines.len())?;
        }
        Ok(lines)
    }
}

/// Returns whether a style shows numbers as percentages. A `%` in its format does so, unless it is
/// quoted or escaped.
fn shows_percentages(style: &Style) -> bool {
    style.number_format.as_ref().is_some_and(|format| {
        let mut unquoted = format.format_code.split('"').step_by(2);
        unquoted.any(|part| part.replace("\\%", "").contains('%'))
    })
}

fn text_of(value: &Data, is_percentage: bool) -> String {
    match value {
        Data::Float(share) if is_percentage => format!("{:.6}%", share * 100.0),
        Data::Float(float) => number::to_cell(float),
        // A date is written as a date, so that it can be refused. A spreadsheet turns the pair 5/12
        // into a date, whose serial number would pass for a start or a value.
        Data::DateTime(date) => {
            let (year, month, day, ..) = date.to_ymd_hms_milli();
            format!("{year:04}-{month:02}-{day:02}")
        }
        other => other.to_string().replace(['\t', '\r', '\n', '"'], " "),
    }
}
