//! Collecting the rows of a table of values.

use std::path::Path;

use mbi_positions::{Pair, Sp};

use super::{ValueTable, metadata::Metadata, value_cells::ValueCells};
use crate::{
    Detail, ReadOptions, Unit, cell,
    column::{Column, labels},
    details::Details,
    error::{Fault, Location, Problem},
    key,
    nodes::{Effort, RowNodes},
    note, preview,
    reading::{self, ValueReading},
    sheet::Row,
    starts::StartReader,
    table::Table,
    unit::{self, UnitProblem},
};

/// Builds a [`ValueTable`] from rows that are added one at a time.
pub(super) struct Collector<'t> {
    table: &'t Table<'t>,
    options: &'t ReadOptions,
    column: &'t Column<'t>,
    starts: StartReader<'t>,
    cells: ValueCells<'t>,
    metadata: Metadata<'t>,
    nodes: RowNodes,
    details: Details,
    values: Vec<(Pair, f64)>,
    /// Where each of the values stands in the file.
    locations: Vec<Location>,
    /// For each of the 921,600 pairs, its index among the values plus one, or 0 if it has not come
    /// yet.
    number_by_pair: Vec<u32>,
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
            metadata: Metadata::new(table),
            details: Details::of(table, nodes.column()),
            nodes,
            values: Vec::new(),
            locations: Vec::new(),
            number_by_pair: vec![0; Sp::COUNT * Sp::COUNT],
            skipped: 0,
            repeats: 0,
            has_pieces: false,
        })
    }

    /// Returns how much text is kept of the rows so far.
    pub(super) fn bytes(&self) -> usize {
        self.details.bytes()
    }

    pub(super) fn add(&mut self, row: Row<'_>) -> Result<(), Fault> {
        let start = self.starts.read(row)?;
        self.has_pieces |= start.has_pieces;
        self.metadata.add(row);
        let Some(value) = self.cells.read(row).map_err(|problem| problem.at(row.location))? else {
            self.skipped += 1;
            return Ok(());
        };

        let pair = start.pair;
        let slot =
            usize::from(pair.white().number()) * Sp::COUNT + usize::from(pair.black().number());
        match (self.number_by_pair[slot] as usize).checked_sub(1) {
            None => {
                self.values.push((pair, value));
                self.number_by_pair[slot] = self.values.len() as u32;
                self.locations.push(row.location);
                self.details.push(row);
                self.nodes.push(row).map_err(|problem| problem.at(row.location))?;
            }
            Some(earlier) if self.values[earlier].1 == value => self.repeats += 1,
            Some(earlier) => return Err(self.conflict(earlier, row, value).at(row.location)),
        }
        Ok(())
    }

    /// Returns the problem with a row whose start already has another value, at the index
    /// `earlier`.
    fn conflict(&self, earlier: usize, row: Row<'_>, value: f64) -> Problem {
        let first = self.locations[earlier];
        // Only the first batch of rows is still at hand.
        let first_row = self.table.rows().find(|row| row.location == first);
        let differs = |other: &&Column<'_>| {
            other.index != self.column.index
                && !key::uses(&self.starts.keys, other)
                && first_row.is_some_and(|first| first.cell(other.index) != row.cell(other.index))
        };
        let columns = labels(self.table.columns.iter().filter(differs));
        if columns.is_empty() {
            Problem::Repeated { first, before: self.values[earlier].1, now: value }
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
        let summary = self.summary(unit.ok());
        let depths = (0..self.values.len()).map(|index| self.details.get(index, Detail::Depth));
        let effort = self.nodes.effort(depths);
        let notes = self.notes(effort);

        let metadata = |name| self.metadata.get(name).map(str::to_owned);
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
            hash_mb: metadata("hashmb")
                .and_then(|mb| cell::without_zero_decimals(&mb).parse().ok()),
            options: metadata("options"),
            engine: metadata("engine"),
            fingerprint: metadata("fingerprint"),
            reading: metadata("reading"),
            values: self.values,
            nodes: self.nodes,
            details: self.details,
        })
    }

    /// Returns the sentence on how the file was read.
    fn summary(&self, unit: Option<Unit>) -> String {
        let starts = self.starts.summary(self.values.iter().map(|(pair, _)| *pair));
        let in_unit = match unit {
            Some(Unit::Centipawns) => " in centipawns",
            Some(Unit::Pawns) => " in pawns",
            None => "",
        };
        format!("{starts}, and values{in_unit} from {}.", self.column.label())
    }

    fn notes(&self, effort: Effort) -> Vec<String> {
        let mut notes = self.table.sheet.notes.clone();
        notes.extend(note::on_repeats(self.repeats));
        // Only a table of symmetric starts gets a note on mixed budgets, because those starts are
        // ranked against each other. Pairs get different budgets by design.
        if self.values.iter().all(|(pair, _)| pair.symmetric().is_some()) {
            notes.extend(self.nodes.note_on_mixed_budgets(effort));
        }
        notes
    }

    /// Returns the unit that the user gave, or else the one that the file states or shows.
    fn unit(&self) -> Result<Unit, UnitProblem> {
        if self.cells.has_percentages {
            return Err(UnitProblem::Percentages);
        }
        if let Some(given) = self.options.unit {
            return Ok(given);
        }
        let unit_in_cells = self.cells.unit.map(|(_, unit)| unit);
        let stated_unit = unit_in_cells
            .or(self.column.unit)
            .or_else(|| Unit::from_word(self.metadata.get("unit")?))
            .or_else(|| self.column.name.unit());
        unit::infer(
            self.table,
            self.column,
            stated_unit,
            self.values.iter().map(|(_, value)| *value),
        )
    }
}
