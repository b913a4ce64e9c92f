//! Reading the cells of the value column.

use crate::{
    ReadOptions, Unit,
    column::Column,
    error::{Fault, Location, Problem, excerpt},
    number::{self, Number, ValueCell},
    sheet::Row,
    table::Table,
};

/// How the cells so far have used a point or a comma.
struct MarkUsage {
    /// Whether the mark is known to be the decimal mark.
    is_decimal: bool,
    /// The first cell in which the mark could also separate thousands, as in `1,234`.
    first_unclear_cell: Option<(Location, String)>,
}

/// Reads the values, and checks that they have one unit and that their decimal marks are clear.
pub(super) struct ValueCells<'t> {
    table: &'t Table<'t>,
    column: &'t Column<'t>,
    /// The indices of the columns that may give each row's unit.
    unit_columns: Vec<usize>,
    point: MarkUsage,
    comma: MarkUsage,
    /// The first unit that a row has stated.
    pub(super) unit: Option<(Location, Unit)>,
    pub(super) has_percentages: bool,
}

impl<'t> ValueCells<'t> {
    pub(super) fn new(table: &'t Table<'t>, column: &'t Column<'t>, options: &ReadOptions) -> Self {
        let unit_columns = table.columns.iter().filter(|column| column.name.may_hold_units());
        // If the user says that the unit is pawns, any mark is a decimal mark, because no value has
        // thousands of pawns.
        let is_decimal = options.unit == Some(Unit::Pawns);
        Self {
            table,
            column,
            unit_columns: unit_columns.map(|column| column.index).collect(),
            point: MarkUsage { is_decimal, first_unclear_cell: None },
            comma: MarkUsage { is_decimal, first_unclear_cell: None },
            unit: None,
            has_percentages: false,
        }
    }

    /// Returns a row's value, or `None` if the row has no value or a mate score.
    pub(super) fn read(&mut self, row: Row<'_>) -> Result<Option<f64>, Problem> {
        self.table.check_not_too_short(row, self.column.index)?;
        let text = row.cell(self.column.index);
        let mut unit_cells = self.unit_columns.iter().map(|column| row.cell(*column));
        if unit_cells.clone().any(|cell| cell.eq_ignore_ascii_case("mate")) {
            return Ok(None);
        }
        let number = match number::parse(text) {
            Some(ValueCell::Number(number)) => number,
            Some(ValueCell::Missing) => return Ok(None),
            None => {
                let column = self.column.label();
                return Err(Problem::NotANumber { text: excerpt(text), column });
            }
        };

        let unit = number.unit.or_else(|| unit_cells.find_map(Unit::from_word));
        self.record_mark(number, row.location, text);
        if let Some(unit) = unit {
            self.record_unit(unit, row.location)?;
        }
        self.has_percentages |= number.is_percentage;
        Ok(Some(number.value))
    }

    fn record_mark(&mut self, number: Number, location: Location, text: &str) {
        let usage = match number.mark {
            Some('.') => &mut self.point,
            Some(_) => &mut self.comma,
            None => return,
        };
        if number.could_be_thousands {
            usage.first_unclear_cell.get_or_insert_with(|| (location, excerpt(text)));
        } else {
            usage.is_decimal = true;
        }
    }

    /// Records a row's unit, and refuses it if an earlier row had another.
    fn record_unit(&mut self, unit: Unit, location: Location) -> Result<(), Problem> {
        let (first_location, first_unit) = *self.unit.get_or_insert((location, unit));
        if unit != first_unit {
            return Err(Problem::MixedUnits(first_location));
        }
        Ok(())
    }

    /// Refuses a mark that no cell has shown to be a decimal mark.
    pub(super) fn check_marks(&self) -> Result<(), Fault> {
        for usage in [&self.point, &self.comma] {
            if !usage.is_decimal
                && let Some((location, text)) = &usage.first_unclear_cell
            {
                return Err(Problem::UnclearMark(text.clone()).at(*location));
            }
        }
        Ok(())
    }
}
