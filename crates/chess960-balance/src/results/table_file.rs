//! A user's table as a source of values. We take what it says, and vouch for none of it.

mod checks;

use std::{
    fs::File,
    io::{BufRead, BufReader},
    path::{Path, PathBuf},
};

use mbi_import::{ReadOptions, StartList, read_values};
use mbi_records::Budget;
use mbi_report::counted;
use sha2::{Digest, Sha256};

use crate::base::digest::hex;
use crate::base::entry::Entry;
use crate::base::error::{Result, refusal, refuse};
use crate::base::setters::setters;
use crate::results::imported::Imported;
use crate::results::index::{Found, Index};
use crate::results::pairs::Pairs;
use crate::results::values::{Provenance, Rows, Values};
use crate::run::Run;

const MOST_CREDIT_CHARS: usize = 200;

/// A table of values, or a plain list of starts, to read as a [`Source`](crate::Source).
///
/// ```
/// use chess960_balance::{Filter, Source, Sources, TableFile};
///
/// # let folder = tempfile::tempdir()?;
/// # let file = folder.path().join("published.csv");
/// std::fs::write(&file, "sp,eval_cp\n0,31\n80,83\n518,11\n")?;
/// let table = TableFile::new(file).credit(String::from("A. Author, CC BY 4.0"));
/// let values = Sources::of_starts("mbi-run").named(Source::Table(table)).values()?;
/// assert_eq!(values.draw_list(&Filter::new().min_mbi(50))?.len(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct TableFile {
    file: PathBuf,
    options: Option<ReadOptions>,
    credit: Option<String>,
}

impl TableFile {
    /// The table in this file, in any format that [`Table::read`](crate::Table::read) takes.
    pub fn new(file: impl Into<PathBuf>) -> Self {
        Self { file: file.into(), options: None, credit: None }
    }

    setters! {
        /// How to read a file that can be read in two ways.
        options: ReadOptions,
        /// The table's author and licence, for the site and the sheets.
        credit: String,
    }

    /// Reads it as pairs, or else as the starts of an index. Those get their moves, their rule of
    /// ranking and any consensus that was given from the run `beside`.
    pub(crate) fn values(&self, beside: Option<Run>) -> Result<Values> {
        if self.credit.as_ref().is_some_and(|text| text.chars().count() > MOST_CREDIT_CHARS) {
            refuse!(
                InvalidSetting,
                "a sheet has room for a --credit of {MOST_CREDIT_CHARS} characters"
            );
        }
        let (file, options, has_pairs) =
            (&self.file, self.options.clone().unwrap_or_default(), beside.is_none());
        let (name, hash) = (file.file_name().unwrap_or_default().display(), sha256(file)?);
        let named = format!("{name}, SHA-256 {hash}");
        let mut provenance = Provenance {
            place: "table".into(),
            limits: "These values are the table's own, and chess960-balance has not checked them."
                .into(),
            credit: Some(
                self.credit.iter().fold(named.clone(), |named, text| format!("{named}. {text}")),
            ),
            setting: named,
            ..Provenance::default()
        };
        let table = match read_values(file, &options) {
            Ok(table) if table.is_named() => table,
            Err(error) if options.column.is_some() || !error.finds_no_values() => {
                return Err(error.into());
            }
            _ => {
                let read = if has_pairs { StartList::of_pairs } else { StartList::of_positions };
                let StartList { mut starts, notes, .. } = read(file, &options)?;
                starts.sort_unstable();
                checks::refuse_other_kind(starts.iter().copied(), has_pairs, file)?;
                (provenance.notes, provenance.limits) = (notes, "This list has no values.".into());
                return Ok(Values::new(Rows::List { starts, has_pairs }, provenance, Some(file)));
            }
        };
        provenance.setting.extend(table.engine().map(|engine| format!(", which names {engine}")));
        if let skipped @ 1.. = table.skipped() {
            provenance
                .notes
                .push(format!("{name} has {} without a value", counted(skipped, "row")));
        }
        let table = Imported::new(table, format!("{name} (SHA-256 {})", &hash[..12]))?;
        checks::refuse_other_kind(table.rows.iter().map(|row| row.0), has_pairs, file)?;
        checks::refuse_black_s_view(&table, has_pairs, file)?;
        let rows = match beside {
            Some(run) => {
                let found = table.entries().map(|Entry { start, nodes, .. }| Found {
                    sp: start.white(),
                    nodes,
                    line: table.line(start),
                    search: None,
                });
                let nodes = table.values.nodes().and_then(|nodes| Budget::new(nodes).ok());
                let index = Index::new(
                    found.collect(),
                    nodes,
                    table.maker.clone(),
                    &run,
                    run.consensus.clone(),
                )?;
                provenance.notes.extend(checks::on_index(&table, &index));
                Rows::Starts(index)
            }
            None => {
                provenance.notes.extend(checks::on_labels(&table));
                Rows::Pairs(Pairs::of_table(table))
            }
        };
        Ok(Values::new(rows, provenance, Some(file)))
    }
}

fn sha256(file: &Path) -> Result<String> {
    let digest = || {
        let (mut reader, mut digest) =
            (BufReader::with_capacity(1 << 16, File::open(file)?), Sha256::new());
        while let length @ 1.. = reader.fill_buf()?.len() {
            digest.update(reader.buffer());
            reader.consume(length);
        }
        std::io::Result::Ok(hex(&digest.finalize()))
    };
    // A pipe could not be read again after its hash.
    let found = file.is_file().then(digest).ok_or("it is no file".into());
    found.and_then(|hash| hash.map_err(|cause| cause.to_string())).map_err(|cause: String| {
        refusal!(Import, "cannot read {}: {cause}. Name a saved table with --table", file.display())
    })
}
