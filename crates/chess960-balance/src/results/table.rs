//! Tables of values, from other people's files or from runs.

use std::{collections::BTreeMap, path::Path};

use mbi_import::{self as import, ReadOptions, ValueTable};
use mbi_positions::{Pair, Sp};

use crate::base::error::Result;
use crate::run::Run;

/// Reads the Chess960 starts that a file lists. See [`Table::read`] for the formats.
///
/// # Errors
///
/// Fails if the file cannot be read, can be read in two ways, or names anything but starts of equal
/// ranks.
pub fn read_positions(file: impl AsRef<Path>, options: &ReadOptions) -> Result<Vec<Sp>> {
    Ok(import::read_positions(file.as_ref(), options)?)
}

/// Reads the pairs that a file lists: `white/black` lines, two columns, or an EPD book.
///
/// # Errors
///
/// Fails if the file cannot be read, can be read in two ways, or has a row that names no start.
pub fn read_pairs(file: impl AsRef<Path>, options: &ReadOptions) -> Result<Vec<Pair>> {
    Ok(import::read_starts(file.as_ref(), options)?)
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
    /// The engine's fingerprint, where it is known.
    pub(crate) fingerprint: Option<String>,
}

impl Table {
    /// Reads CSV, TSV, JSON, JSON Lines, Parquet or EPD, as people and spreadsheets save them. Where
    /// a file can be read in two ways, the error names the option that settles it.
    ///
    /// # Errors
    ///
    /// Fails if the file cannot be read, can be read in two ways, or has a row that makes no sense.
    pub fn read(file: impl AsRef<Path>, options: &ReadOptions) -> Result<Self> {
        let table = import::read_values(file.as_ref(), options)?;
        let mut source = format!("{}, column {}", file.as_ref().display(), table.column());
        if table.skipped() > 0 {
            source += &format!(", less {} rows without a value", table.skipped());
        }
        let (values, fingerprint) = (table.values().iter().copied().collect(), table.fingerprint());
        Ok(Self { source, values, fingerprint: fingerprint.map(Into::into), file: Some(table) })
    }

    /// A run's values, each from its start's deepest search.
    ///
    /// # Errors
    ///
    /// Fails if a record can no longer be read from the folder.
    pub fn of(run: &Run) -> Result<Self> {
        Ok(Self::from_run(
            run,
            run.source(),
            run.values()?.entries().map(|one| (one.start, one.cp)),
        ))
    }

    pub(crate) fn from_run(
        run: &Run,
        source: String,
        values: impl Iterator<Item = (Pair, Option<i32>)>,
    ) -> Self {
        let values = values.filter_map(|(start, cp)| Some((start, cp?.into()))).collect();
        Self { source, values, file: None, fingerprint: Some(run.engine().fingerprint.clone()) }
    }

    /// One line on where the values come from.
    pub fn source(&self) -> &str {
        &self.source
    }
}
