//! The export formats, and writing tables of results as CSV, Parquet or JSON.

use std::{
    io::{self, Write},
    path::Path,
};

use flate2::{Compression, write::GzEncoder};
use mbi_dataset::Column;
use mbi_positions::Sp;
use serde::{Serialize, Serializer};
use strum::{Display, EnumString};

use crate::base::consensus::Consensus;
use crate::base::error::{Error, Result, refusal};
use crate::base::row::{Row, cell};
use crate::base::study::Study;
use crate::publish::overwrite::{check_extension, write_output};
use crate::results::comparison::{Comparison, Disagreement};
use crate::results::estimates::Estimates;

/// The format of an export, which also decides what is exported. See
/// [`Values::export`](crate::Values::export).
///
/// The same run always gives the same bytes, except in the format `Raw`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Display, EnumString)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
#[strum(parse_err_ty = Error, parse_err_fn = unknown_format)]
#[non_exhaustive]
pub enum Format {
    /// A CSV table with a row for each start of an index, each searched pair, or each estimate.
    Csv,
    /// JSON with the rows of an index, the rating of pairs with their coverage, or the estimates.
    Json,
    /// The same table as `Csv`, in Parquet. This needs the `polars` feature.
    Parquet,
    /// An opening book as EPD, with one start on each line.
    Epd,
    /// The validation's games and the play-outs, as PGN.
    Pgn,
    /// The engine's raw output for each search of an index, including its timings.
    Raw,
    /// The first moves of each start of an index, with their lines, as JSON.
    Moves,
    /// An opening book as PGN, with one game without moves for each start.
    PgnBook,
    /// Black's replies to each first move of an index, with their lines, as JSON.
    Replies,
}

fn unknown_format(_text: &str) -> Error {
    refusal!(
        WrongFormat,
        "give one of the formats csv, json, parquet, epd, pgn, pgn-book, raw, moves or replies"
    )
}

/// Writes indented JSON and a final newline.
pub(crate) fn write_json(json: &impl Serialize, out: &mut dyn Write) -> Result<()> {
    serde_json::to_writer_pretty(&mut *out, json).map_err(io::Error::from)?;
    Ok(writeln!(out)?)
}

/// Writes a JSON list one item at a time, for lists that are too long to hold in memory.
pub(crate) fn write_json_list(
    items: impl Iterator<Item: Serialize>,
    out: &mut dyn Write,
) -> Result<()> {
    serde_json::Serializer::pretty(&mut *out).collect_seq(items).map_err(io::Error::from)?;
    Ok(writeln!(out)?)
}

/// Writes rows as Parquet if that is the format, and otherwise as CSV.
pub(crate) fn write_rows<R: Row>(
    format: Format,
    rows: impl Iterator<Item = Result<R>>,
    out: &mut dyn Write,
) -> Result<()> {
    match format {
        #[cfg(feature = "polars")]
        Format::Parquet => mbi_dataset::write_parquet(R::COLUMNS, rows, out),
        #[cfg(not(feature = "polars"))]
        Format::Parquet => {
            Err(refusal!(WrongFormat, "Parquet needs the `polars` feature: turn it on, or use CSV"))
        }
        _ => mbi_dataset::write_csv(R::COLUMNS, rows, out),
    }
}

/// Writes a table to `file` atomically. A `.json` file gets `json`. Any other gets `rows`: as
/// Parquet for `.parquet`, and otherwise as CSV.
fn write_table_file<R: Row + Clone>(rows: &[R], json: &impl Serialize, file: &Path) -> Result<()> {
    let format = match check_extension(file, &["csv", "json", "parquet"])? {
        Some(extension) => extension.parse()?,
        None => Format::Csv,
    };
    write_output(file, |out| match format {
        Format::Json => write_json(json, out),
        _ => write_rows(format, rows.iter().cloned().map(Ok), out),
    })
}

/// The gzip level of the grid, which is the 960 × 960 table of all estimates. The level is low
/// because every report of pairs writes the grid, so speed matters.
const GRID_COMPRESSION: Compression = Compression::new(2);

impl Estimates {
    /// Writes all the estimates as gzipped CSV, with a row for each of White's back ranks and a
    /// column for each of Black's.
    ///
    /// # Errors
    ///
    /// Fails if writing to `out` fails.
    pub fn write_grid(&self, out: &mut dyn Write) -> Result<()> {
        let mut csv = b"white_sp".to_vec();
        for black in Sp::all() {
            write!(csv, ",{black}")?;
        }
        for (white, row) in self.all_centipawns().chunks(Sp::COUNT).enumerate() {
            write!(csv, "\n{white}")?;
            for cp in row {
                write!(csv, ",{cp}")?;
            }
        }

        let mut encoder = GzEncoder::new(out, GRID_COMPRESSION);
        encoder.write_all(&csv)?;
        encoder.write_all(b"\n")?;
        encoder.finish()?;
        Ok(())
    }

    /// Writes the [strengths of the back ranks](Estimates::ranks) to a file, atomically.
    ///
    /// The format is JSON for `.json`, Parquet for `.parquet`, and otherwise CSV.
    ///
    /// # Errors
    ///
    /// Fails if the file's extension names another format, or one that needs the `polars` feature.
    /// It also fails if the file cannot be written, or is an event file or a part of a run.
    pub fn write_ranks(&self, file: impl AsRef<Path>) -> Result<()> {
        let strengths = self.ranks();
        write_table_file(&strengths, &strengths, file.as_ref())
    }
}

impl Study {
    /// Writes the results of each start to a file, atomically.
    ///
    /// The format is JSON for `.json`, Parquet for `.parquet`, and otherwise CSV.
    ///
    /// # Errors
    ///
    /// Fails if the file's extension names another format, or one that needs the `polars` feature.
    /// It also fails if the file cannot be written, or is an event file or a part of a run.
    pub fn write_table(&self, file: impl AsRef<Path>) -> Result<()> {
        write_table_file(&self.positions, &self.positions, file.as_ref())
    }
}

impl Consensus {
    /// Writes the consensus of each start to a file, atomically. Only JSON also holds the sources.
    ///
    /// The format is JSON for `.json`, Parquet for `.parquet`, and otherwise CSV.
    ///
    /// # Errors
    ///
    /// Fails if the file's extension names another format, or one that needs the `polars` feature.
    /// It also fails if the file cannot be written, or is an event file or a part of a run.
    pub fn write_table(&self, file: impl AsRef<Path>) -> Result<()> {
        write_table_file(&self.positions, self, file.as_ref())
    }
}

impl Comparison {
    /// Writes the [rows](Comparison::rows) of the comparison to a file, atomically.
    ///
    /// The format is JSON for `.json`, Parquet for `.parquet`, and otherwise CSV.
    ///
    /// # Errors
    ///
    /// Fails if the file's extension names another format, or one that needs the `polars` feature.
    /// It also fails if the file cannot be written, or is an event file or a part of a run.
    pub fn write_table(&self, file: impl AsRef<Path>) -> Result<()> {
        let rows: Vec<ComparisonRow> = self.rows().iter().map(ComparisonRow::from).collect();
        write_table_file(&rows, &rows, file.as_ref())
    }
}

/// One row of a comparison's file: a [`Disagreement`] with its pair spelled out. The fields that
/// end in `_a` are from the first table, and those in `_b` from the second.
#[derive(Clone, Serialize)]
struct ComparisonRow {
    white_sp: Sp,
    black_sp: Sp,
    setup: String,
    value_a: f64,
    value_b: f64,
    rank_a: f64,
    rank_b: f64,
}

impl From<&Disagreement> for ComparisonRow {
    fn from(disagreement: &Disagreement) -> Self {
        let Disagreement { pair, value_a, value_b, rank_a, rank_b } = *disagreement;
        Self {
            white_sp: pair.white(),
            black_sp: pair.black(),
            setup: pair.setup(),
            value_a,
            value_b,
            rank_a,
            rank_b,
        }
    }
}

impl Row for ComparisonRow {
    const COLUMNS: &[Column<Self>] = &[
        ("white_sp", |row| cell(row, |row| &row.white_sp)),
        ("black_sp", |row| cell(row, |row| &row.black_sp)),
        ("setup", |row| cell(row, |row| &row.setup)),
        ("value_a", |row| cell(row, |row| &row.value_a)),
        ("value_b", |row| cell(row, |row| &row.value_b)),
        ("rank_a", |row| cell(row, |row| &row.rank_a)),
        ("rank_b", |row| cell(row, |row| &row.rank_b)),
    ];
}
