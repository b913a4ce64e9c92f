//! Collecting the rows of a table of values.

use std::path::Path;

use mbi_positions::{Pair, Sp};

use super::{ValueTable, facts::Facts, value_cells::ValueCells};
use crate::{
    Detail, ReadOptions, Unit, cell,
    column::{Column, labels},
    details::Details,
    error::{Fault, Place, Problem},
    key,
    nodes::RowNodes,
    note, preview,
    reading::{self, ValueReading},
    sheet::Row,
    starts::StartReader,
    table::Table,
    unit::{self, UnitDoubt},
};

pub(super) struct Collector<'t> {
    table: &'t Table<'t>,
    options: &'t ReadOptions,
    column: &'t Column<'t>,
    starts: StartReader<'t>,
    cells: ValueCells<'t>,
    facts: Facts<'t>,
    nodes: RowNodes,
    details: Details,
    values: Vec<(Pair, f64)>,
    /// Where each of the values stands in the file.
    places: Vec<Place>,
    /// For each of all pairs, its index among the values plus one, or else 0.
    seen: Vec<u32>,
    skipped: usize,
    repeats: usize,
    has_pieces: bool,
}

impl<'t> Collector<'t> {
    pub(super) fn new(table: &'t Table<'t>, options: &'t ReadOptions) -> Result<Self, Fault> {
        let ValueReading { keys, value } = reading::of_values(table, options)?;
        let nodes = RowNodes::new(table)?;
        Ok(Self {
            table,
            options,
            column: value,
            starts: StartReader::new(table, keys, options),
            cells: ValueCells::new(table, value, options),
            facts: Facts::new(table),
            details: Details::of(table, nodes.column()),
            nodes,
            values: Vec::new(),
            places: Vec::new(),
            seen: vec![0; Sp::COUNT * Sp::COUNT],
            skipped: 0,
            repeats: 0,
            has_pieces: false,
        })
    }

    /// How much text is kept of the rows so far.
    pub(super) fn bytes(&self) -> usize {
        self.details.bytes()
    }

    pub(super) fn add(&mut self, row: Row<'_>) -> Result<(), Fault> {
        let start = self.starts.read(row)?;
        self.has_pieces |= start.has_pieces;
        self.facts.add(row);
        let Some(value) = self.cells.read(row).map_err(|problem| problem.at(row.place))? else {
            self.skipped += 1;
            return Ok(());
        };
        let pair = start.pair;
        let slot =
            usize::from(pair.white().number()) * Sp::COUNT + usize::from(pair.black().number());
        match (self.seen[slot] as usize).checked_sub(1) {
            None => {
                self.values.push((pair, value));
                self.seen[slot] = self.values.len() as u32;
                self.places.push(row.place);
                self.details.push(row);
                self.nodes.push(row).map_err(|problem| problem.at(row.place))?;
            }
            Some(earlier) if self.values[earlier].1 == value => self.repeats += 1,
            Some(earlier) => return Err(self.conflict(earlier, row, value).at(row.place)),
        }
        Ok(())
    }

    /// The problem with a row whose start is also at `earlier` among the values, with another value.
    fn conflict(&self, earlier: usize, row: Row<'_>, now: f64) -> Problem {
        let first = self.places[earlier];
        // Only the first batch of rows is still at hand.
        let first_row = self.table.rows().find(|row| row.place == first);
        let differs = |other: &&Column<'_>| {
            other.index != self.column.index
                && !key::uses(&self.starts.keys, other)
                && first_row.is_some_and(|first| first.cell(other.index) != row.cell(other.index))
        };
        let columns = labels(self.table.columns.iter().filter(differs));
        if columns.is_empty() {
            Problem::Repeated { first, before: self.values[earlier].1, now }
        } else {
            Problem::SeveralTables { first, columns }
        }
    }

    pub(super) fn finish(self, path: &Path, sha256: [u8; 32]) -> Result<ValueTable, Fault> {
        self.cells.check_marks()?;
        let label = self.column.label();
        if self.values.is_empty() {
            return Err(reading::refuse(self.table, Problem::NoValues(label), []));
        }
        let unit = self.unit();
        let starts = || self.values.iter().map(|(pair, _)| *pair);
        let in_unit = match unit {
            Ok(Unit::Centipawns) => " in centipawns",
            Ok(Unit::Pawns) => " in pawns",
            Err(_) => "",
        };
        let summary =
            format!("{}, and values{in_unit} from {label}.", self.starts.summary(starts()));

        let depths = (0..self.values.len()).map(|place| self.details.get(place, Detail::Depth));
        let effort = self.nodes.effort(depths);
        let mut notes = self.table.sheet.notes.clone();
        notes.extend(note::on_repeats(self.repeats));
        // Pairs are searched in stages by design, but the 960 starts are ranked against each other.
        if starts().all(|pair| pair.symmetric().is_some()) {
            notes.extend(self.nodes.note_on_mixed_budgets(effort));
        }

        let fact = |name| self.facts.get(name).map(str::to_owned);
        Ok(ValueTable {
            path: path.to_owned(),
            sha256,
            summary,
            notes: note::for_file(path, notes),
            has_only_numbers: !self.has_pieces,
            column: match self.column.header {
                "" => (self.column.index + 1).to_string(),
                header => header.to_owned(),
            },
            label,
            unit,
            preview: preview::lines(self.table),
            skipped: self.skipped,
            effort,
            hash_mb: fact("hashmb").and_then(|mb| cell::without_zero_decimals(&mb).parse().ok()),
            options: fact("options"),
            engine: fact("engine"),
            fingerprint: fact("fingerprint"),
            reading: fact("reading"),
            values: self.values,
            nodes: self.nodes,
            details: self.details,
        })
    }

    fn unit(&self) -> Result<Unit, UnitDoubt> {
        if self.cells.has_percentages {
            return Err(UnitDoubt::Percentages);
        }
        if let Some(given) = self.options.unit {
            return Ok(given);
        }
        let stated = (self.cells.unit.map(|(_, unit)| unit))
            .or(self.column.unit)
            .or_else(|| Unit::from_word(self.facts.get("unit")?))
            .or_else(|| self.column.name.unit());
        unit::infer(self.table, self.column, stated, self.values.iter().map(|(_, value)| *value))
    }
}
