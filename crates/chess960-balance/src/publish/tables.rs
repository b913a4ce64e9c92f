//! Writing rows as CSV, Parquet or JSON.

use std::{io::Write, path::Path};

use flate2::{Compression, write::GzEncoder};
use mbi_dataset::Column;
use mbi_positions::Sp;
use serde::{Serialize, Serializer};
use strum::{Display, EnumString};

use crate::base::consensus::Consensus;
use crate::base::error::{Error, Result, refusal};
use crate::base::row::{Row, cell};
use crate::base::study::Study;
use crate::publish::overwrite::{ending_among, write_output};
use crate::results::comparison::{Comparison, Disagreement};
use crate::results::estimates::Estimates;

/// What an export writes. But for `Raw`, the same run gives the same bytes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Display, EnumString)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
#[strum(parse_err_ty = Error, parse_err_fn = unknown_format)]
#[non_exhaustive]
pub enum Format {
    /// The index, the encyclopedia or the estimates.
    Csv,
    /// The index, or the pairs' rating with their coverage.
    Json,
    /// As `Csv`. It needs the `polars` feature.
    Parquet,
    /// An opening book, one start a line.
    Epd,
    /// The validation's games and the play-outs.
    Pgn,
    /// The engine's own lines for each search of an index, timings included.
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

pub(crate) fn write_json(json: &impl Serialize, out: &mut dyn Write) -> Result<()> {
    serde_json::to_writer_pretty(&mut *out, json).map_err(std::io::Error::from)?;
    Ok(writeln!(out)?)
}

/// Writes a JSON list an item at a time, for lists that are too long to hold in memory.
pub(crate) fn write_json_list(
    items: impl Iterator<Item: Serialize>,
    out: &mut dyn Write,
) -> Result<()> {
    serde_json::Serializer::pretty(&mut *out).collect_seq(items).map_err(std::io::Error::from)?;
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

/// Writes `json` if the file is named so, and otherwise `rows`: as Parquet by that name, else as CSV.
pub(crate) fn save_rows<R: Row + Clone>(
    rows: &[R],
    json: &impl Serialize,
    file: &Path,
) -> Result<()> {
    let ending = ending_among(file, &["csv", "json", "parquet"])?;
    write_output(file, |out| match ending.map_or(Ok(Format::Csv), |ending| ending.parse())? {
        Format::Json => write_json(json, out),
        format => write_rows(format, rows.iter().cloned().map(Ok), out),
    })
}

impl Estimates {
    /// Writes all estimates as gzipped CSV, with a row for each of White's ranks and a column for
    /// each of Black's.
    ///
    /// # Errors
    ///
    /// Fails if writing does.
    pub fn write_grid(&self, out: &mut dyn Write) -> Result<()> {
        let mut text = Vec::from(b"white_sp");
        Sp::all().try_for_each(|black| write!(text, ",{black}"))?;
        for (white, row) in self.all_centipawns().chunks(Sp::COUNT).enumerate() {
            write!(text, "\n{white}")?;
            row.iter().try_for_each(|cp| write!(text, ",{cp}"))?;
        }
        let mut packed = GzEncoder::new(out, Compression::new(2));
        packed.write_all(&text).and_then(|()| packed.write_all(b"\n"))?;
        Ok(packed.finish().map(drop)?)
    }

    /// Writes the [ranks](Estimates::ranks), as [`Study::write_table`] writes its table.
    ///
    /// # Errors
    ///
    /// Fails as that does.
    pub fn write_ranks(&self, file: impl AsRef<Path>) -> Result<()> {
        let ranks = self.ranks();
        save_rows(&ranks, &ranks, file.as_ref())
    }
}

impl Study {
    /// Writes the table by start, whole or not at all: as JSON or Parquet if the file is named so,
    /// and otherwise as CSV.
    ///
    /// # Errors
    ///
    /// Fails if the file cannot be written, or is an event file or a part of a run, if its
    /// ending names another format, or if its format needs the `polars` feature.
    pub fn write_table(&self, file: impl AsRef<Path>) -> Result<()> {
        save_rows(&self.positions, &self.positions, file.as_ref())
    }
}

/// A line of a comparison's file.
#[derive(Clone, Serialize)]
#[non_exhaustive]
struct Compared {
    /// White's rank.
    pub white_sp: Sp,
    /// Black's rank.
    pub black_sp: Sp,
    /// Their pieces.
    pub setup: String,
    /// The value in the first table.
    pub value_a: f64,
    /// The value in the second.
    pub value_b: f64,
    /// The rank in the first.
    pub rank_a: f64,
    /// The rank in the second.
    pub rank_b: f64,
}

impl Compared {
    pub(crate) fn new(figures: Disagreement) -> Self {
        let Disagreement { pair, value_a, value_b, rank_a, rank_b } = figures;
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

impl Row for Compared {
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

impl Comparison {
    /// Writes the [rows](Comparison::rows), whole or not at all: as JSON or Parquet if the file is named so, and
    /// otherwise as CSV.
    ///
    /// # Errors
    ///
    /// Fails if the file cannot be written, or is an event file or a part of a run, if its
    /// ending names another format, or if its format needs the `polars` feature.
    pub fn write_table(&self, file: impl AsRef<Path>) -> Result<()> {
        let rows = Vec::from_iter(self.rows().iter().copied().map(Compared::new));
        save_rows(&rows, &rows, file.as_ref())
    }
}

impl Consensus {
    /// Writes it, whole or not at all: as JSON or Parquet if the file is named so, and otherwise as
    /// CSV. Only JSON holds the sources.
    ///
    /// # Errors
    ///
    /// Fails if the file cannot be written, or is an event file or a part of a run, if its
    /// ending names another format, or if its format needs the `polars` feature.
    pub fn write_table(&self, file: impl AsRef<Path>) -> Result<()> {
        save_rows(&self.positions, self, file.as_ref())
    }
}
