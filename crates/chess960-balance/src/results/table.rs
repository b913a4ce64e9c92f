//! Loads a user's table as a source of values. The values are taken as the file states them, and
//! are not verified.

mod checks;
mod imported;
mod numbering;
mod stages;

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use mbi_import::{Contents, ReadOptions, StartKind, StartList, ValueTable};
use mbi_positions::{Pair, Sp};
use mbi_records::pluralize;
use mbi_stats::RankBy;

use crate::base::digest::hex;
use crate::base::error::{Result, refuse};
use crate::base::hint::Setting;
use crate::base::provenance::{Provenance, SourceFile};
use crate::results::index::Index;
use crate::results::moves::MoveStore;
use crate::results::table::imported::ImportedTable;
use crate::results::table_rows::TableRows;
use crate::results::values::{Rows, Values};

/// The longest credit that fits on a printed sheet.
const MAX_CREDIT_CHARS: usize = 200;
const LIMITS: &str = "The table's values are its own, and chess960-balance has not checked them.";

/// Reads the Chess960 starts that a file lists. See [`Table::read`] for the formats, and
/// [`StartList`] to learn which rows were not used.
///
/// # Errors
///
/// Fails if the file cannot be read, is ambiguous, or names anything but starts with two equal back
/// ranks.
pub fn read_positions(file: impl AsRef<Path>, options: &ReadOptions) -> Result<Vec<Sp>> {
    let list = StartList::of_positions(file.as_ref(), options)?;
    Ok(list.starts.into_iter().map(Pair::white).collect())
}

/// Reads the pairs that a file lists: `white/black` lines, two columns, or an EPD book.
///
/// # Errors
///
/// Fails if the file cannot be read, is ambiguous, or has a row that names no start.
pub fn read_pairs(file: impl AsRef<Path>, options: &ReadOptions) -> Result<Vec<Pair>> {
    Ok(StartList::of_pairs(file.as_ref(), options)?.starts)
}

/// A user's table of values, or a plain list of starts.
///
/// As a [`Source`](crate::runs::Source), a table replaces a run. To read a table for a comparison
/// or a consensus, use [`Table::read`].
///
/// ```
/// use chess960_balance::{Filter, Sources, Table, runs::Source};
///
/// # let folder = tempfile::tempdir()?;
/// # let file = folder.path().join("published.csv");
/// std::fs::write(&file, "sp,eval_cp\n0,31\n80,83\n518,11\n")?;
/// let table = Table::new(file).credit(String::from("A. Author, CC BY 4.0"));
/// let values = Sources::of_starts("mbi-run").named(Source::Table(table)).values()?;
/// assert_eq!(values.draw_list(&Filter::new().min_mbi(50))?.len(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Table {
    file: PathBuf,
    options: Option<ReadOptions>,
    credit: Option<String>,
}

impl Table {
    /// Names the table in this file, which can have any format that [`Table::read`] accepts. The
    /// file is not read yet.
    pub fn new(file: impl Into<PathBuf>) -> Self {
        Self { file: file.into(), options: None, credit: None }
    }

    /// Sets how to read a file that is ambiguous, such as which column has the values.
    #[must_use]
    pub fn options(mut self, options: impl Into<Option<ReadOptions>>) -> Self {
        self.options = options.into();
        self
    }

    /// Sets the table's author and licence, which reports and printed sheets show.
    #[must_use]
    pub fn credit(mut self, credit: impl Into<Option<String>>) -> Self {
        self.credit = credit.into();
        self
    }

    /// Reads the values of a CSV, TSV, JSON, JSON Lines, Parquet or EPD file or a workbook, as
    /// people and spreadsheets save them.
    ///
    /// Any numbers can be [compared](Values::compare) and [combined](crate::Consensus::of). Every
    /// other use needs evaluations from White's side in a known unit, and fails for other numbers.
    ///
    /// # Errors
    ///
    /// Fails if the file cannot be read, is ambiguous, or has an invalid row.
    pub fn read(file: impl AsRef<Path>, options: &ReadOptions) -> Result<Values> {
        let table = mbi_import::read_values(file.as_ref(), options)?;
        let has_pairs = table.values().iter().any(|(start, _)| start.symmetric().is_none());
        let (values, _) = Self::new(file.as_ref()).values_of_table(table, has_pairs)?;
        Ok(values)
    }

    /// Reads the table as the source of a command. `has_pairs` says whether the command works on
    /// pairs or on the 960 starts.
    pub(crate) fn load(&self, has_pairs: bool) -> Result<Values> {
        if self.credit.as_ref().is_some_and(|text| text.chars().count() > MAX_CREDIT_CHARS) {
            refuse!(
                InvalidSetting,
                [Setting::Credit],
                "the credit is too long for a sheet: shorten it to {MAX_CREDIT_CHARS} characters"
            );
        }

        let kind = if has_pairs { StartKind::Pairs } else { StartKind::Positions };
        let options = self.options.clone().unwrap_or_default();
        let table = match mbi_import::read_source(&self.file, &options, kind)? {
            Contents::List(list) => return self.values_of_list(list, has_pairs),
            Contents::Values(table) => table,
        };

        let starts = table.values().iter().map(|(start, _)| *start);
        checks::check_kind_of_start(starts, has_pairs, &self.file)?;
        let (mut values, table) = self.values_of_table(table, has_pairs)?;
        values.check_in_centipawns()?;

        let notes = match &values.rows {
            Rows::Starts(index) => checks::index_notes(&table, index),
            Rows::Pairs(pairs) => checks::pair_notes(&table, pairs),
            _ => Vec::new(),
        };
        values.add_notes(notes);
        Ok(values)
    }

    fn source_file(&self, sha256: [u8; 32]) -> SourceFile {
        SourceFile { path: self.file.clone(), sha256: hex(&sha256), credit: self.credit.clone() }
    }

    fn values_of_list(&self, list: StartList, has_pairs: bool) -> Result<Values> {
        let file = self.source_file(list.sha256());
        let mut provenance = Provenance::of_file(file, "This list has no values.");
        provenance.how_read = Some(list.summary().into());
        provenance.notes = list.notes;
        let mut starts = list.starts;
        starts.sort_unstable();
        checks::check_kind_of_start(starts.iter().copied(), has_pairs, &self.file)?;
        Ok(Values::new(Rows::List { starts: starts.into(), has_pairs }, provenance))
    }

    /// Builds the values of a table, and also returns the table for further checks.
    ///
    /// Numbers that are not centipawns from White's side cause no error here, since they can still
    /// be compared and combined. They give [`Rows::Unranked`].
    fn values_of_table(
        &self,
        table: ValueTable,
        has_pairs: bool,
    ) -> Result<(Values, Arc<ImportedTable>)> {
        let file = self.source_file(table.sha256());
        let provenance = table_provenance(&table, &file);

        let (mut table, unit_check) = ImportedTable::new(table, file);
        table.numbering_error = numbering::check(&table, has_pairs).err().map(Into::into);
        let table = Arc::new(table);
        let all_checks = unit_check
            .and_then(|()| table.check_numbering())
            .and_then(|()| checks::check_is_from_white_side(&table, has_pairs));

        let mut values = if let Err(reason) = all_checks {
            Values::new(Rows::Unranked(reason.into()), provenance)
        } else if has_pairs {
            Values::new(Rows::Pairs(stages::pairs_of(&table).into()), provenance)
        } else {
            index_values(&table, provenance)?
        };
        values.table = Some(table.clone());
        Ok((values, table))
    }
}

fn table_provenance(table: &ValueTable, file: &SourceFile) -> Provenance {
    let mut provenance = Provenance::of_file(file.clone(), LIMITS);
    if let Some(engine) = table.engine() {
        provenance.setting += &format!(", which names {engine}");
    }
    provenance.how_read = Some(table.summary().into());
    provenance.notes = table.notes().to_vec();
    if table.skipped() > 0 {
        let rows = pluralize(table.skipped(), "row");
        provenance.notes.push(format!("{} has {rows} without a value", file.name()));
    }
    provenance
}

/// Ranks a table of the 960 starts. A table has no moves, so this attaches the built-in moves,
/// which keep their own provenance.
fn index_values(table: &ImportedTable, provenance: Provenance) -> Result<Values> {
    let moves = MoveStore::builtin();
    let index = Index::new(
        table.searches().collect(),
        table.common_budget(),
        table.engine_info(),
        moves.summaries()?,
        RankBy::default(),
        None,
    );
    let mut values = Values::new(Rows::Starts(index), provenance);
    values.moves = Some(moves);
    Ok(values)
}
