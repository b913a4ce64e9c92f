//! Exporting values in each [`Format`]: as a table, a ranking or a book, or as the records behind
//! them.

mod records;

use std::{
    io::Write,
    path::{Path, PathBuf},
};

use mbi_positions::Pair;
use mbi_records::{Budget, Reading};
use mbi_stats::RankBy;
use serde::Serialize;

use crate::base::entry::Entry;
use crate::base::error::Result;
use crate::base::filter::Filter;
use crate::base::opening::san;
use crate::base::pgn_variant::PgnVariant;
use crate::base::provenance::Provenance;
use crate::publish::book::write_book;
use crate::publish::export::records::{write_games, write_moves, write_raw};
use crate::publish::overwrite::{check_extension, refuse_inputs, write_output};
use crate::publish::tables::{Format, write_json, write_json_list, write_rows};
use crate::results::index::Index;
use crate::results::index::row::IndexRow;
use crate::results::moves::MoveStore;
use crate::results::pairs::row::PairRow;
use crate::results::pairs::status::PairStatus;
use crate::results::values::{Rows, Values};
use crate::run::Run;

/// The JSON export of an index.
#[derive(Serialize)]
struct IndexJson<'a> {
    engine: &'a str,
    fingerprint: &'a str,
    reading: Option<Reading>,
    nodes: Option<Budget>,
    rank_by: RankBy,
    positions: Vec<StartJson<'a>>,
}

impl<'a> IndexJson<'a> {
    fn new(index: &'a Index, entries: &[Entry]) -> Result<Self> {
        let mut positions = Vec::new();
        for row in index_rows(index, entries) {
            let san = san(row.sp.into(), &row.pv)?;
            positions.push(StartJson { row, san, sentence: index.sentence(row) });
        }
        Ok(Self {
            engine: &index.engine_info.engine,
            fingerprint: &index.engine_info.fingerprint,
            reading: index.engine_info.reading,
            nodes: index.nodes,
            rank_by: index.rank_by,
            positions,
        })
    }
}

/// One row of an index, with the two fields that only the JSON export has.
#[derive(Serialize)]
struct StartJson<'a> {
    #[serde(flatten)]
    row: &'a IndexRow,
    san: String,
    sentence: String,
}

/// The JSON export of searched pairs.
#[derive(Serialize)]
struct PairsJson {
    #[serde(flatten)]
    status: PairStatus,
    rating: Vec<PairRow>,
}

impl Run {
    /// Calls [`Values::export`] on this run's values, with the default PGN variant.
    ///
    /// ```
    /// use chess960_balance::{Filter, Run, tables::Format};
    ///
    /// let mut book = Vec::new();
    /// Run::builtin()?.export(Format::Epd, &Filter::new().min_mbi(90), &mut book)?;
    /// assert!(book.ends_with(b" -\n"));
    /// # Ok::<(), chess960_balance::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails as [`Run::values`] and [`Values::export`] do.
    pub fn export(&self, format: Format, filter: &Filter, out: &mut dyn Write) -> Result<()> {
        self.values()?.export(format, PgnVariant::default(), filter, out).map(drop)
    }
}

impl Values {
    /// Writes the starts that pass `filter` to `out`, and returns the source of what was written.
    ///
    /// The filter only selects rows: places in the ranking, and the coverage of pairs, are still
    /// computed from all the values. `variant` sets the `Variant` tag of PGN, and other formats
    /// ignore it.
    ///
    /// # Errors
    ///
    /// Fails if the filter does not suit the values, if there is nothing to write in this format,
    /// if the format needs the `polars` feature, or if writing fails.
    pub fn export(
        &self,
        format: Format,
        variant: PgnVariant,
        filter: &Filter,
        out: &mut dyn Write,
    ) -> Result<Provenance> {
        self.check_in_centipawns()?;
        let needs_values =
            matches!(format, Format::Csv | Format::Json | Format::Parquet | Format::Raw);
        if needs_values {
            self.check_not_empty()?;
        }

        match format {
            Format::Csv | Format::Parquet => {
                self.write_table(format, self.filtered_entries_or_explain(filter)?, out)?;
            }
            Format::Json => self.write_ranking(&self.filtered_entries_or_explain(filter)?, out)?,
            Format::Raw => write_raw(
                self.require_run("raw lines")?,
                &self.filtered_entries_or_explain(filter)?,
                out,
            )?,
            Format::Pgn => {
                write_games(
                    self.require_run("games")?,
                    self.start_predicate(filter)?,
                    variant,
                    out,
                )?;
            }
            Format::Epd | Format::PgnBook => {
                let list = self.draw_list(filter)?;
                write_book(&list, format, Some(variant), out)?;
                return Ok(list.provenance().clone());
            }
            Format::Moves | Format::Replies => {
                let store = MoveStore::of(self.require_run("moves")?);
                write_moves(&store, self.start_predicate(filter)?, format, out)?;
                return Ok(store.provenance());
            }
        }
        Ok(self.provenance().clone())
    }

    /// Does what [`Values::export`] does, but writes to a file, atomically.
    ///
    /// # Errors
    ///
    /// Fails as [`Values::export`] does. It also fails if the file's extension names another
    /// format, if the file cannot be written, or if it is a source of these values, an event file
    /// or a part of a run.
    pub fn export_to(
        &self,
        format: Format,
        variant: PgnVariant,
        filter: &Filter,
        file: impl AsRef<Path>,
    ) -> Result<Provenance> {
        let file = file.as_ref();
        let format_name = format.to_string();
        let extensions: &[&str] = match format {
            Format::Moves | Format::Replies => &["json", &format_name],
            Format::PgnBook => &["pgn"],
            _ => &[&format_name],
        };
        refuse_inputs(file, &self.input_files())?;
        check_extension(file, extensions)?;
        write_output(file, |out| self.export(format, variant, filter, out))
    }

    /// Returns the user's files that these values were read from, which no output may replace.
    pub(crate) fn input_files(&self) -> Vec<PathBuf> {
        let mut files = Vec::new();
        for (_, source) in self.sources().iter() {
            if let Some(file) = source.file() {
                files.push(file.path.clone());
            }
        }
        if let Some(study) = &self.study {
            files.extend(study.files.iter().cloned());
        }
        files
    }

    /// Writes a row for each of `entries`, as CSV or Parquet.
    fn write_table(&self, format: Format, entries: Vec<Entry>, out: &mut dyn Write) -> Result<()> {
        match &self.rows {
            Rows::Starts(index) => {
                write_rows(format, index_rows(index, &entries).cloned().map(Ok), out)
            }
            Rows::Pairs(pairs) => write_rows(format, pairs.rows_of(entries.into_iter()), out),
            Rows::Estimates(estimates) => {
                write_rows(format, entries.iter().map(|entry| Ok(estimates.get(entry.start))), out)
            }
            Rows::List { .. } | Rows::Unranked(_) => Err(self.missing_data_error("values")),
        }
    }

    /// Writes `entries` as JSON. Of searched pairs, it writes only those in the rating, which have
    /// had the last stage, in the rating's order.
    fn write_ranking(&self, entries: &[Entry], out: &mut dyn Write) -> Result<()> {
        match &self.rows {
            Rows::Starts(index) => write_json(&IndexJson::new(index, entries)?, out),
            Rows::Pairs(pairs) => {
                let rated = pairs
                    .rated()
                    .into_iter()
                    .filter_map(|standing| find_entry(standing.item, entries));
                let rating = pairs.rows_of(rated).collect::<Result<_>>()?;
                write_json(&PairsJson { status: pairs.status(), rating }, out)
            }
            Rows::Estimates(estimates) => {
                write_json_list(entries.iter().map(|entry| estimates.get(entry.start)), out)
            }
            Rows::List { .. } | Rows::Unranked(_) => Err(self.missing_data_error("values")),
        }
    }

    /// Returns a test of whether a start passes `filter`. The test also works for a start that has
    /// games or moves, but no value.
    fn start_predicate(&self, filter: &Filter) -> Result<impl Fn(Pair) -> bool> {
        let all_entries: Vec<Entry> = self.entries().collect();
        let passing_entries = self.filtered_entries(filter)?;
        Ok(move |start| {
            if find_entry(start, &all_entries).is_some() {
                find_entry(start, &passing_entries).is_some()
            } else {
                filter.accepts(Entry::new(start, None, None))
            }
        })
    }
}

/// Returns the entry of `start` among `entries`, which are sorted by start.
fn find_entry(start: Pair, entries: &[Entry]) -> Option<Entry> {
    let offset = entries.binary_search_by_key(&start, |entry| entry.start).ok()?;
    Some(entries[offset])
}

fn index_rows<'a>(index: &'a Index, entries: &[Entry]) -> impl Iterator<Item = &'a IndexRow> {
    entries.iter().filter_map(|entry| index.get(entry.start.white()))
}
