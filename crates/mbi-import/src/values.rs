//! A table of starts with a value each.

mod collector;
mod facts;
mod value_cells;

use std::path::{Path, PathBuf};

use mbi_positions::Pair;

use self::collector::Collector;
use crate::{
    ImportError, ReadOptions, Unit,
    details::{Detail, Details},
    error::{Fault, Problem},
    nodes::{Effort, RowNodes},
    sheet::{Sheet, UnreadRows, check_size},
    table::Table,
    unit::UnitDoubt,
};

/// Starts with a value each, as [`read_values`](super::read_values) found them.
#[derive(Debug, Clone)]
pub struct ValueTable {
    path: PathBuf,
    sha256: [u8; 32],
    summary: String,
    notes: Vec<String>,
    values: Vec<(Pair, f64)>,
    has_only_numbers: bool,
    column: String,
    label: String,
    unit: Result<Unit, UnitDoubt>,
    /// The first rows, for a refusal of the unit.
    preview: Vec<String>,
    skipped: usize,
    nodes: RowNodes,
    effort: Effort,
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
            Ok(Unit::Centipawns) => 1.0,
            Ok(Unit::Pawns) => 100.0,
            Err(doubt) => {
                let fault = doubt.refusal(&self.label).with_preview(self.preview.clone());
                return Err(fault.in_file(&self.path));
            }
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
        self.nodes.of_all()
    }

    /// The `nodes` of the row at this place among the [values](ValueTable::values), or of the whole table.
    pub fn nodes_at(&self, place: usize) -> Option<u64> {
        self.nodes.at(place)
    }

    /// What the rows' nodes are: budgets, or only counts of what each search took.
    pub fn effort(&self) -> Effort {
        self.effort
    }

    /// What else the row at this place says, which is empty if the table has no such column.
    pub fn detail(&self, place: usize, detail: Detail) -> &str {
        self.details.get(place, detail)
    }

    /// The SHA-256 of the file's bytes as they are stored, packed or not.
    pub fn sha256(&self) -> [u8; 32] {
        self.sha256
    }

    /// How the file was read, such as `Read 960 starts from "SP", and values in pawns from "Eval".`
    pub fn summary(&self) -> &str {
        &self.summary
    }

    /// What the user should know of the file, such as hidden rows, repeats and mixed budgets. Each
    /// note begins with the file's name.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// Whether the starts were read from numbers alone, so that no back rank or FEN shows the
    /// table's numbering to be the standard one.
    pub fn has_only_numbers(&self) -> bool {
        self.has_only_numbers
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

    /// Reads the table's rows, and then the `unread` ones a batch at a time.
    pub(crate) fn read(
        table: &Table<'_>,
        unread: Option<Box<dyn UnreadRows>>,
        options: &ReadOptions,
        path: &Path,
        sha256: [u8; 32],
    ) -> Result<Self, Fault> {
        let mut collector = Collector::new(table, options)?;
        table.rows().try_for_each(|row| collector.add(row))?;
        if let Some(mut unread) = unread {
            let mut batch = Sheet::default();
            let mut rows = table.sheet.len();
            let mut has_more = true;
            while has_more {
                batch.clear();
                has_more = unread.read_batch(&mut batch)?;
                rows += batch.len();
                check_size(collector.bytes(), rows, 0)?;
                for index in table.data_rows(&batch, 0) {
                    collector.add(batch.row(index))?;
                }
            }
        }
        collector.finish(path, sha256)
    }
}
