use std::{fmt, io::Write, path::Path, str::FromStr};

use mbi_positions::{Castling, Pair};
use mbi_records::Budget;
use serde::Serialize;

use crate::{
    Error, ErrorKind, Filter, Result, Run, filter::Entry, overwrite::write_output, row::Row,
    workflow::Rows,
};

/// What an export writes. But for `Raw`, the same run gives the same bytes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// The index or the encyclopedia. It needs the `polars` feature.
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
}

const FORMATS: [(Format, &str); 7] = [
    (Format::Csv, "csv"),
    (Format::Json, "json"),
    (Format::Parquet, "parquet"),
    (Format::Epd, "epd"),
    (Format::Pgn, "pgn"),
    (Format::Raw, "raw"),
    (Format::Moves, "moves"),
];

impl FromStr for Format {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let known = FORMATS.iter().find(|(_, name)| name.eq_ignore_ascii_case(text));
        known.map(|(format, _)| *format).ok_or_else(|| {
            let names = FORMATS.map(|(_, name)| name).join(", ");
            ErrorKind::UnknownFormat.refusal(format!(" {names}"))
        })
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(FORMATS.iter().find(|(format, _)| format == self).map_or("", |(_, name)| name))
    }
}

pub(crate) fn write_json(json: &impl Serialize, out: &mut dyn Write) -> Result<()> {
    serde_json::to_writer_pretty(&mut *out, json).map_err(std::io::Error::from)?;
    Ok(writeln!(out)?)
}

/// Writes `json` if the file is named so, and otherwise `rows`: as Parquet by that name, else as CSV.
#[cfg_attr(not(feature = "polars"), allow(unused_variables, reason = "only JSON is left"))]
pub(crate) fn save_rows<R: Row + Clone>(
    rows: &[R],
    json: &impl Serialize,
    file: &Path,
) -> Result<()> {
    let format = file.extension().and_then(|ending| ending.to_str()?.parse().ok());
    write_output(file, |out| match format {
        Some(Format::Json) => write_json(json, out),
        #[cfg(feature = "polars")]
        format => {
            use mbi_dataset::TableFormat::{Csv, Parquet};
            let format = if format == Some(Format::Parquet) { Parquet } else { Csv };
            mbi_dataset::write_table(format, R::COLUMNS, rows.iter().cloned().map(Ok), out)
        }
        #[cfg(not(feature = "polars"))]
        _ => Err(ErrorKind::NeedsPolars.refusal(" for this table: turn it on, or use json")),
    })
}

#[cfg(feature = "polars")]
fn write_table(
    rows: &dyn Rows,
    format: Format,
    filter: &Filter,
    out: &mut dyn Write,
) -> Result<()> {
    use mbi_dataset::TableFormat;

    let format = if format == Format::Csv { TableFormat::Csv } else { TableFormat::Parquet };
    rows.write_table(format, filter, out)
}

#[cfg(not(feature = "polars"))]
fn write_table(_: &dyn Rows, format: Format, _: &Filter, _: &mut dyn Write) -> Result<()> {
    Err(ErrorKind::NeedsPolars.refusal(format!(" for {format}: turn it on, or use json")))
}

impl Run {
    /// Writes the starts that pass `filter`. Ranks and coverage stay those of the whole run.
    ///
    /// ```
    /// use chess960_balance::{Filter, Format, Run};
    ///
    /// let mut book = Vec::new();
    /// Run::builtin()?.export(Format::Epd, &Filter::new().min_mbi(90), &mut book)?;
    /// assert!(book.ends_with(b" -\n"));
    /// # Ok::<(), chess960_balance::Error>(())
    /// ```
    pub fn export(&self, format: Format, filter: &Filter, out: &mut dyn Write) -> Result<()> {
        let rows = self.rows_for(filter)?;
        match format {
            Format::Csv | Format::Parquet => write_table(&*rows, format, filter, out),
            Format::Json => rows.write_json(filter, out),
            Format::Epd => self.write_book(filter, out),
            Format::Pgn => self.write_games(&rows.entries(filter)?, filter, out),
            Format::Raw => rows.write_raw(filter, out),
            Format::Moves => self.write_first_moves(&rows.entries(filter)?, filter, out),
        }
    }

    /// As [`Run::export`], to a file that is written whole or not at all. It never replaces a
    /// part of a run folder.
    pub fn export_to(&self, format: Format, filter: &Filter, file: impl AsRef<Path>) -> Result<()> {
        write_output(file.as_ref(), |out| self.export(format, filter, out))
    }

    fn write_book(&self, filter: &Filter, out: &mut dyn Write) -> Result<()> {
        let candidates = self.candidates(filter)?;
        if candidates.is_empty() {
            return Err(ErrorKind::EmptyBook
                .refusal(": loosen the filters, or for unverified pairs lower --min-nodes"));
        }
        for Entry { start, .. } in candidates {
            // EPD is a FEN without its move counters.
            writeln!(out, "{}", start.fen(Castling::Files).trim_end_matches(" 0 1"))?;
        }
        Ok(())
    }

    fn write_first_moves(
        &self,
        entries: &[Entry],
        filter: &Filter,
        out: &mut dyn Write,
    ) -> Result<()> {
        let mut first_moves = self.first_moves()?;
        if first_moves.is_empty() {
            return Err(
                ErrorKind::NoMoves.refusal(": search them with `mbi-eval moves --nodes 1M`")
            );
        }
        first_moves.retain(|found| filter.takes(entry_of(found.pair, entries)));
        write_json(&first_moves, out)
    }

    fn write_games(&self, entries: &[Entry], filter: &Filter, out: &mut dyn Write) -> Result<()> {
        if self.game_keys().next().is_none() {
            return Err(ErrorKind::NoGames.refusal(": run `validate` or `playout` first"));
        }
        for (start, spec) in self.game_keys() {
            if filter.takes(entry_of(start, entries))
                && let Some(game) = self.journal.game(start, spec)?
            {
                self.write_game(start, &game, out)?;
            }
        }
        Ok(())
    }
}

/// A start's entry among those in order. One that has not been searched has no value.
fn entry_of(start: Pair, entries: &[Entry]) -> Entry {
    let unsearched = Entry::new(start, Budget::MIN, None);
    entries.binary_search_by_key(&start, |entry| entry.start).map_or(unsearched, |at| entries[at])
}
