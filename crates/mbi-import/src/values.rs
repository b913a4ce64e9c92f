//! Reading the value of each start.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
};

use mbi_positions::Pair;
use mbi_records::Nodes;

use crate::{
    ImportError, ReadOptions, Unit, cell,
    details::{Detail, Details},
    error::{Fault, Place, Problem, excerpt},
    format,
    key_columns::Purpose,
    keys::Keys,
    number::{self, DecimalMarks, Entry},
    sheet::Row,
    table::{Column, Table, labels},
    unit, value_column,
};

/// The headers of a budget. Plain `nodes` comes last, since it may count those that were searched.
const BUDGET_NAMES: [&str; 5] = ["budgetnodes", "nodebudget", "nodelimit", "budget", "nodes"];

/// Starts with a value each, as [`read_values`](super::read_values) found them.
#[derive(Debug, Clone)]
pub struct ValueTable {
    path: PathBuf,
    values: Vec<(Pair, f64)>,
    column: String,
    label: String,
    unit: Option<Unit>,
    skipped: usize,
    nodes: Option<u64>,
    is_named: bool,
    details: Details,
    hash_mb: Option<u32>,
    options: Option<String>,
    engine: Option<String>,
    fingerprint: Option<String>,
    reading: Option<String>,
}

impl ValueTable {
    /// Each start once, in the file's order, with its value in the file's own unit.
    ///
    /// There is at least one, and every value is finite.
    pub fn values(&self) -> &[(Pair, f64)] {
        &self.values
    }

    /// The values in whole centipawns. Fails where the table leaves their unit unclear.
    pub fn centipawns(&self) -> Result<Vec<(Pair, i32)>, ImportError> {
        let fail = |problem| Fault::from(problem).in_file(&self.path);
        let scale = match self.unit {
            Some(Unit::Centipawns) => 1.0,
            Some(Unit::Pawns) => 100.0,
            None => return Err(fail(Problem::UnclearUnit(self.label.clone()))),
        };
        let convert = |&(pair, value): &(Pair, f64)| {
            let centipawns = i32::try_from((value * scale).round() as i64);
            Ok((pair, centipawns.map_err(|_| fail(Problem::HugeValue(value)))?))
        };
        self.values.iter().map(convert).collect()
    }

    /// The header of the values' column, or its number from 1 if it has none.
    pub fn column(&self) -> &str {
        &self.column
    }

    /// How many rows were left out for an empty value or a mate.
    pub fn skipped(&self) -> usize {
        self.skipped
    }

    /// The table's `nodes`, if they are the same for all rows.
    pub fn nodes(&self) -> Option<u64> {
        self.nodes
    }

    /// The `nodes` of the row at this place among the [values](ValueTable::values), or of the whole table.
    pub fn nodes_at(&self, place: usize) -> Option<u64> {
        self.nodes.or_else(|| parse_nodes(self.detail(place, Detail::Nodes)))
    }

    /// What else the row at this place says, which is empty if the table has no such column.
    pub fn detail(&self, place: usize, detail: Detail) -> &str {
        self.details.get(place, detail)
    }

    /// Whether the values' column was asked for, or has a header that says what it holds.
    pub fn is_named(&self) -> bool {
        self.is_named
    }

    /// The table's `hash_mb`, if it is the same for all rows.
    pub fn hash_mb(&self) -> Option<u32> {
        self.hash_mb
    }

    /// The table's further engine `options`, if it has any and they are the same for all rows.
    pub fn options(&self) -> Option<&str> {
        self.options.as_deref()
    }

    /// The table's `engine`, if it is the same for all rows.
    pub fn engine(&self) -> Option<&str> {
        self.engine.as_deref()
    }

    /// The table's `fingerprint`, if it is the same for all rows.
    pub fn fingerprint(&self) -> Option<&str> {
        self.fingerprint.as_deref()
    }

    /// The table's `reading`, if it is the same for all rows.
    pub fn reading(&self) -> Option<&str> {
        self.reading.as_deref()
    }

    pub(crate) fn read(path: &Path, options: &ReadOptions) -> Result<Self, Fault> {
        let sheet = format::read(path)?;
        let table = Table::new(&sheet, options)?;
        let keys = Keys::find(&table, options, Purpose::Values)?;
        let column = value_column::choose(&table, &keys, options)?;
        let mut cells = ValueCells::new(&table, column, options);

        let is_stated = |name: &&str| {
            table.fact(name).is_some() || table.columns.iter().any(|c| c.name.is(name))
        };
        let budget = BUDGET_NAMES.into_iter().find(is_stated).unwrap_or("nodes");
        let nodes = table.fact(budget).and_then(parse_nodes);

        let (mut seen, mut details) = (HashMap::new(), Details::of(&table, budget));
        let (mut values, mut skipped) = (Vec::new(), 0);
        for entry in keys.rows() {
            let (row, pair) = entry?;
            let Some(now) = cells.read(row).map_err(|problem| problem.at(row.place))? else {
                skipped += 1;
                continue;
            };
            match seen.insert(pair, (row, now)) {
                None => {
                    values.push((pair, now));
                    details.push(row);
                }
                Some((_, before)) if before == now => {}
                Some((first, before)) => {
                    let differs = |other: &&Column<'_>| {
                        let at = other.index;
                        at != column.index && !keys.uses(other) && first.cell(at) != row.cell(at)
                    };
                    let problem = match labels(table.columns.iter().filter(differs)) {
                        none if none.is_empty() => {
                            Problem::Repeated { first: first.place, before, now }
                        }
                        columns => Problem::SeveralTables { first: first.place, columns },
                    };
                    return Err(problem.at(row.place));
                }
            }
        }
        if values.is_empty() {
            return Err(Problem::NoValues(column.label()).into());
        }

        let stated = (cells.unit.map(|(_, unit)| unit))
            .or(column.unit)
            .or_else(|| Unit::from_word(table.fact("unit")?));
        let numbers = values.iter().map(|(_, value)| *value);
        let text = |name| table.fact(name).map(str::to_owned);
        Ok(Self {
            path: path.to_owned(),
            column: match column.header {
                "" => (column.index + 1).to_string(),
                header => header.to_owned(),
            },
            label: column.label(),
            unit: options
                .unit
                .or_else(|| unit::infer(&column.name, stated, numbers))
                .filter(|_| !cells.has_percentages),
            values,
            skipped,
            nodes,
            is_named: options.column.is_some() || column.name.value_claim().is_some(),
            details,
            hash_mb: table
                .fact("hashmb")
                .and_then(|mb| cell::without_zero_decimals(mb).parse().ok()),
            options: text("options"),
            engine: text("engine"),
            fingerprint: text("fingerprint"),
            reading: text("reading"),
        })
    }
}

fn parse_nodes(text: &str) -> Option<u64> {
    cell::without_zero_decimals(text).parse().ok().map(Nodes::get)
}

/// Reads the cells of the value column, and holds them to one unit and to clear decimal marks.
struct ValueCells<'t> {
    table: &'t Table<'t>,
    column: &'t Column<'t>,
    unit_columns: Vec<usize>,
    /// None where `--unit pawns` says that every mark is a decimal mark.
    marks: Option<DecimalMarks>,
    /// The first unit that a row has stated.
    unit: Option<(Place, Unit)>,
    has_percentages: bool,
}

impl<'t> ValueCells<'t> {
    fn new(table: &'t Table<'t>, column: &'t Column<'t>, options: &ReadOptions) -> Self {
        let marks = (options.unit != Some(Unit::Pawns))
            .then(|| DecimalMarks::shown_by(table.rows().map(|row| row.cell(column.index))));
        let unit_columns = table.columns.iter().filter(|column| column.name.may_hold_units());
        let unit_columns = unit_columns.map(|column| column.index).collect();
        Self { table, column, unit_columns, marks, unit: None, has_percentages: false }
    }

    fn read(&mut self, row: Row<'_>) -> Result<Option<f64>, Problem> {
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
                return Err(Problem::NotANumber {
                    text: excerpt(text),
                    column: self.column.label(),
                });
            }
        };
        if self.marks.as_ref().is_some_and(|marks| !marks.is_clear_in(number)) {
            return Err(Problem::UnclearMark(excerpt(text)));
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
}
