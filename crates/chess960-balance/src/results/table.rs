//! A user's table as a source of values. We take what it says, and vouch for none of it.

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
use mbi_records::counted;
use mbi_stats::RankBy;

use crate::base::digest::hex;
use crate::base::error::{Result, refuse};
use crate::base::hint::Setting;
use crate::base::provenance::{Provenance, SourceFile};
use crate::results::index::Index;
use crate::results::moves::MoveStore;
use crate::results::stated::StatedRows;
use crate::results::table::imported::Imported;
use crate::results::values::{Rows, Values};

const MOST_CREDIT_CHARS: usize = 200;
const LIMITS: &str = "The table's values are its own, and chess960-balance has not checked them.";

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

/// A user's table of values, or a plain list of starts. As a [`Source`](crate::runs::Source) it takes the
/// place of a run, and [`Table::read`] reads one for a comparison or a consensus.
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
    /// The table in this file, in any format that [`Table::read`] takes.
    pub fn new(file: impl Into<PathBuf>) -> Self {
        Self { file: file.into(), options: None, credit: None }
    }

    /// How to read a file that can be read in two ways.
    #[must_use]
    pub fn options(mut self, options: impl Into<Option<ReadOptions>>) -> Self {
        self.options = options.into();
        self
    }

    /// The table's author and licence, for the site and the sheets.
    #[must_use]
    pub fn credit(mut self, credit: impl Into<Option<String>>) -> Self {
        self.credit = credit.into();
        self
    }

    /// Reads the values of a CSV, TSV, JSON, JSON Lines, Parquet or EPD file or a workbook, as people
    /// and spreadsheets save them.
    ///
    /// Any numbers can be [compared](Values::compare) and [combined](crate::Consensus::of). All else
    /// takes evaluations from White's side in a known unit, and refuses other numbers.
    ///
    /// # Errors
    ///
    /// Fails if the file cannot be read, can be read in two ways, or has a row that makes no sense.
    pub fn read(file: impl AsRef<Path>, options: &ReadOptions) -> Result<Values> {
        let table = mbi_import::read_values(file.as_ref(), options)?;
        let has_pairs = table.values().iter().any(|(start, _)| start.symmetric().is_none());
        let (values, _) = Self::new(file.as_ref()).values_of(table, has_pairs)?;
        Ok(values)
    }

    /// Reads it as the source of a command on pairs, or else on the 960 starts.
    pub(crate) fn load(&self, has_pairs: bool) -> Result<Values> {
        if self.credit.as_ref().is_some_and(|text| text.chars().count() > MOST_CREDIT_CHARS) {
            refuse!(
                InvalidSetting,
                [Setting::Credit],
                "a sheet has room for a credit of {MOST_CREDIT_CHARS} characters"
            );
        }
        let kind = if has_pairs { StartKind::Pairs } else { StartKind::Positions };
        let options = self.options.clone().unwrap_or_default();
        match mbi_import::read_source(&self.file, &options, kind)? {
            Contents::List(list) => self.list_of(list, has_pairs),
            Contents::Values(table) => {
                let starts = table.values().iter().map(|(start, _)| *start);
                checks::refuse_other_kind(starts, has_pairs, &self.file)?;
                let (mut values, table) = self.values_of(table, has_pairs)?;
                values.check_ranked()?;
                let notes = match &values.rows {
                    Rows::Starts(index) => checks::on_index(&table, index),
                    Rows::Pairs(pairs) => checks::on_labels(&table, pairs),
                    _ => Vec::new(),
                };
                values.add_notes(notes);
                Ok(values)
            }
        }
    }

    fn source_file(&self, sha256: [u8; 32]) -> SourceFile {
        SourceFile { path: self.file.clone(), sha256: hex(&sha256), credit: self.credit.clone() }
    }

    fn list_of(&self, list: StartList, has_pairs: bool) -> Result<Values> {
        let file = self.source_file(list.sha256());
        let mut provenance = Provenance::of_file(file, "This list has no values.");
        provenance.how_read = Some(list.summary().into());
        provenance.notes = list.notes;
        let mut starts = list.starts;
        starts.sort_unstable();
        checks::refuse_other_kind(starts.iter().copied(), has_pairs, &self.file)?;
        Ok(Values::new(Rows::List { starts: starts.into(), has_pairs }, provenance))
    }

    fn values_of(&self, table: ValueTable, has_pairs: bool) -> Result<(Values, Arc<Imported>)> {
        let file = self.source_file(table.sha256());
        let mut provenance = Provenance::of_file(file.clone(), LIMITS);
        provenance.setting.extend(table.engine().map(|engine| format!(", which names {engine}")));
        provenance.how_read = Some(table.summary().into());
        provenance.notes = table.notes().to_vec();
        if table.skipped() > 0 {
            let rows = counted(table.skipped(), "row");
            provenance.notes.push(format!("{} has {rows} without a value", file.name()));
        }

        let (mut table, unit_is_known) = Imported::new(table, file);
        table.numbering_doubt = numbering::doubt_about(&table, has_pairs);
        let table = Arc::new(table);
        let is_ranked = unit_is_known
            .and_then(|()| table.check_numbering())
            .and_then(|()| checks::refuse_black_s_view(&table, has_pairs));
        let mut moves = None;
        let rows = match is_ranked {
            Err(reason) => Rows::Unranked(reason.into()),
            Ok(()) if has_pairs => Rows::Pairs(stages::pairs_of(&table).into()),
            Ok(()) => {
                // A table has no moves, so the built-in ones stand beside it under their own source.
                let summaries = moves.insert(MoveStore::builtin()).summaries()?;
                let searches = table.searches().collect();
                let nodes = table.common_budget();
                let index = Index::new(
                    searches,
                    nodes,
                    table.engine_info(),
                    summaries,
                    RankBy::default(),
                    None,
                );
                Rows::Starts(index)
            }
        };
        let mut values = Values::new(rows, provenance);
        values.table = Some(table.clone());
        values.moves = moves;
        Ok((values, table))
    }
}
