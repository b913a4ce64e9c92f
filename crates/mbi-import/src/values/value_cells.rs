//! Reading the cells of the value column.

use crate::{
    ReadOptions, Unit,
    column::Column,
    error::{Fault, Place, Problem, excerpt},
    number::{self, Entry},
    sheet::Row,
    table::Table,
};

/// What the cells have shown of a point or a comma.
struct Mark {
    is_decimal: bool,
    /// The first cell in which it may part thousands, as in `1,234`.
    doubt: Option<(Place, String)>,
}

/// Reads the values, and holds them to one unit and to clear decimal marks.
pub(super) struct ValueCells<'t> {
    table: &'t Table<'t>,
    column: &'t Column<'t>,
    unit_columns: Vec<usize>,
    point: Mark,
    comma: Mark,
    /// The first unit that a row has stated.
    pub(super) unit: Option<(Place, Unit)>,
    pub(super) has_percentages: bool,
}

impl<'t> ValueCells<'t> {
    pub(super) fn new(table: &'t Table<'t>, column: &'t Column<'t>, options: &ReadOptions) -> Self {
        let unit_columns = table.columns.iter().filter(|column| column.name.may_hold_units());
        // No value has thousands of pawns.
        let is_decimal = options.unit == Some(Unit::Pawns);
        Self {
            table,
            column,
            unit_columns: unit_columns.map(|column| column.index).collect(),
            point: Mark { is_decimal, doubt: None },
            comma: Mark { is_decimal, doubt: None },
            unit: None,
            has_percentages: false,
        }
    }

    /// A row's value, unless it has none or a mate.
    pub(super) fn read(&mut self, row: Row<'_>) -> Result<Option<f64>, Problem> {
        self.table.check_not_too_short(row, self.column.index)?;
        let text = row.cell(self.column.index);
        let mut unit_cells = self.unit_columns.iter().map(|column| row.cell(*column));
        if unit_cells.clone().any(|cell| cell.eq_ignore_ascii_case("mate")) {
            return Ok(None);
        }
        let number = match number::parse(text) {
            Some(Entry::Number(number)) => number,
            Some(Entry::Nothing) => return Ok(None),
            None => {
                let column = self.column.label();
                return Err(Problem::NotANumber { text: excerpt(text), column });
            }
        };
        if let Some(mark) = number.mark {
            let mark = if mark == '.' { &mut self.point } else { &mut self.comma };
            if number.could_be_thousands {
                mark.doubt.get_or_insert_with(|| (row.place, excerpt(text)));
            } else {
                mark.is_decimal = true;
            }
        }
        if let Some(unit) = number.unit.or_else(|| unit_cells.find_map(Unit::from_word)) {
            let (place, first) = *self.unit.get_or_insert((row.place, unit));
            if unit != first {
                return Err(Problem::MixedUnits(place));
            }
        }
        self.has_percentages |= number.is_percentage;
        Ok(Some(number.value))
    }

    /// Refuses a mark that no cell has shown to be a decimal mark.
    pub(super) fn check_marks(&self) -> Result<(), Fault> {
        let mut unclear = [&self.point, &self.comma].into_iter().filter(|mark| !mark.is_decimal);
        match unclear.find_map(|mark| mark.doubt.clone()) {
            Some((place, text)) => Err(Problem::UnclearMark(text).at(place)),
            None => Ok(()),
        }
    }
}
