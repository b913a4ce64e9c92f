//! A table of starts with a value each.

mod collector;
mod metadata;
mod value_cells;

use std::path::{Path, PathBuf};

use mbi_positions::Pair;

use self::collector::Collector;
use crate::{
    ImportError, ReadOptions, Unit,
    details::{Detail, Details},
    error::{Fault, Problem},
    limits::{check_bytes, check_rows},
    nodes::{Effort, RowNodes},
    sheet::{Sheet, UnreadRows},
    table::Table,
    unit::UnitProblem,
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
    /// How messages name the value column.
    label: String,
    unit: Result<Unit, UnitProblem>,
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
    /// Returns each start once, in the file's order, with its value in the file's own unit.
    ///
    /// There is at least one start, and every value is finite.
    pub fn values(&self) -> &[(Pair, f64)] {
        &self.values
    }

    /// Returns the values in whole centipawns. Fails if the table leaves their unit unclear.
    pub fn centipawns(&self) -> Result<Vec<(Pair, i32)>, ImportError> {
        let centipawns_per_unit = match self.unit {
            Ok(Unit::Centipawns) => 1.0,
            Ok(Unit::Pawns) => 100.0,
            Err(problem) => {
                let fault = problem.refusal(&self.label).with_preview(self.preview.clone());
                return Err(fault.in_file(&self.path));
            }
        };

        let mut converted = Vec::with_capacity(self.values.len());
        for &(pair, value) in &self.values {
            let Ok(centipawns) = i32::try_from((value * centipawns_per_unit).round() as i64) else {
                return Err(Fault::from(Problem::HugeValue(value)).in_file(&self.path));
            };
            converted.push((pair, centipawns));
        }
        Ok(converted)
    }

    /// Returns the header of the value column, or its number from 1 if it has none.
    pub fn column(&self) -> &str {
        &self.column
    }

    /// Returns how many rows were left out for an empty value or a mate score.
    pub fn skipped(&self) -> usize {
        self.skipped
    }

    /// Returns the table's `nodes`, if they are the same for all rows.
    pub fn nodes(&self) -> Option<u64> {
        self.nodes.common()
    }

    /// Returns the `nodes` of the row at `index` among the [values](ValueTable::values), or those
    /// that the file states for all rows.
    pub fn nodes_at(&self, index: usize) -> Option<u64> {
        self.nodes.get(index)
    }

    /// Returns whether the rows' nodes are budgets, or only counts of what each search took.
    pub fn effort(&self) -> Effort {
        self.effort
    }

    /// Returns a detail of the row at `index`, or an empty text if the table has no such column.
    pub fn detail(&self, index: usize, detail: Detail) -> &str {
        self.details.get(index, detail)
    }

    /// Returns the SHA-256 of the file's bytes as they are stored, packed or not.
    pub fn sha256(&self) -> [u8; 32] {
        self.sha256
    }

    /// Returns a sentence on how the file was read, such as `Read 960 starts from "SP", and values
    /// in pawns from "Eval".`
    pub fn summary(&self) -> &str {
        &self.summary
    }

    /// Returns what the user should know of the file, such as hidden rows, repeats and mixed
    /// budgets. Each note begins with the file's name.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// Returns whether the starts were read from numbers alone, so that no back rank or FEN
    /// confirms the table's numbering.
    pub fn has_only_numbers(&self) -> bool {
        self.has_only_numbers
    }

    /// Returns the table's `hash_mb`, if it is the same for all rows.
    pub fn hash_mb(&self) -> Option<u32> {
        self.hash_mb
    }

    /// Returns the table's further engine `options`, if it has any and they are the same for all
    /// rows.
    pub fn options(&self) -> Option<&str> {
        self.options.as_deref()
    }

    /// Returns the table's `engine`, if it is the same for all rows.
    pub fn engine(&self) -> Option<&str> {
        self.engine.as_deref()
    }

    /// Returns the table's `fingerprint`, if it is the same for all rows.
    pub fn fingerprint(&self) -> Option<&str> {
        self.fingerprint.as_deref()
    }

    /// Returns the table's `reading` column, if it is the same for all rows. This is the rule for
    /// which of the engine's scores counts, such as `published`, and not the choice of columns.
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
        for row in table.rows() {
            collector.add(row)?;
        }
        if let Some(mut unread) = unread {
            let mut batch = Sheet::default();
            let mut rows = table.sheet.len();
            let mut has_more = true;
            while has_more {
                batch.clear();
                has_more = unread.read_batch(&mut batch)?;
                rows += batch.len();
                check_bytes(collector.bytes())?;
                check_rows(rows)?;
                for index in table.data_rows(&batch, 0) {
                    collector.add(batch.row(index))?;
                }
            }
        }
        collector.finish(path, sha256)
    }
}
