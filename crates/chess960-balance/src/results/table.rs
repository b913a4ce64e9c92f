//! Tables of values, from other people's files or from runs.

use std::{collections::BTreeMap, path::Path};

use mbi_import::{self as import, ReadOptions, StartList, ValueTable};
use mbi_positions::{Pair, Sp};
use mbi_report::counted;

use crate::base::error::Result;
use crate::run::Run;

/// Reads the Chess960 starts that a file lists. See [`Table::read`] for the formats, and
/// [`StartList`] to learn which rows were not used.
///
/// # Errors
///
/// Fails if the file cannot be read, can be read in two ways, or names anything but starts of equal
/// ranks.
pub fn read_positions(file: impl AsRef<Path>, options: &ReadOptions) -> Result<Vec<Sp>> {
    Ok(StartList::of_positions(file.as_ref(), options)?
        .starts
        .into_iter()
        .map(Pair::white)
        .collect())
}

/// Reads the pairs that a file lists: `white/black` lines, two columns, or an EPD book.
///
/// # Errors
///
/// Fails if the file cannot be read, can be read in two ways, or has a row that names no start.
pub fn read_pairs(file: impl AsRef<Path>, options: &ReadOptions) -> Result<Vec<Pair>> {
    Ok(StartList::of_pairs(file.as_ref(), options)?.starts)
}

/// Starts with a value each, from a file or a run.
///
/// ```
/// use chess960_balance::{Reading, Run, Table};
///
/// let published = Table::of(&Run::builtin()?)?;
/// let completed = Table::of(&Run::builtin()?.with_reading(Reading::Completed)?)?;
/// assert!(published.compare(&completed)?.correlation.spearman > Some(0.9));
/// # Ok::<(), chess960_balance::Error>(())
/// ```
#[derive(Debug)]
pub struct Table {
    pub(crate) source: String,
    pub(crate) values: BTreeMap<Pair, f64>,
    pub(crate) file: Option<ValueTable>,
}

impl Table {
    /// Reads CSV, TSV, JSON, JSON Lines, a workbook, Parquet or EPD, as people and spreadsheets save them. Where
    /// a file can be read in two ways, the error names the option that settles it.
    ///
    /// # Errors
    ///
    /// Fails if the file cannot be read, can be read in two ways, or has a row that makes no sense.
    pub fn read(file: impl AsRef<Path>, options: &ReadOptions) -> Result<Self> {
        let table = import::read_values(file.as_ref(), options)?;
        let mut source = format!("{}, column {}", file.as_ref().display(), table.column());
        if table.skipped() > 0 {
            source += &format!(", less {} without a value", counted(table.skipped(), "row"));
        }
        Ok(Self { source, values: table.values().iter().copied().collect(), file: Some(table) })
    }

    /// A run's values, each from its start's deepest search.
    ///
    /// # Errors
    ///
    /// Fails if a record can no longer be read from the folder.
    pub fn of(run: &Run) -> Result<Self> {
        Ok(Self::from_run(run.source(), run.values()?.entries().map(|one| (one.start, one.cp))))
    }

    pub(crate) fn from_run(
        source: String,
        values: impl Iterator<Item = (Pair, Option<i32>)>,
    ) -> Self {
        let values = values.filter_map(|(start, cp)| Some((start, cp?.into()))).collect();
        Self { source, values, file: None }
    }

    /// One line on where the values come from.
    pub fn source(&self) -> &str {
        &self.source
    }
}
