//! Writing estimates as a table or a book, and the ranks' strengths as a table.

use std::{io::Write, path::Path};

use mbi_import::ReadOptions;
use mbi_positions::Pair;

use crate::base::error::{Error, ErrorKind, Result, refusal};
use crate::base::filter::Filter;
use crate::base::pgn_variant::PgnVariant;
use crate::publish::book::write_book;
use crate::publish::overwrite::write_output;
use crate::publish::tables::{Format, save_rows, write_json_list, write_rows};
use crate::publish::tournament::starts_of_event;
use crate::results::estimates::Estimates;
use crate::results::table::read_pairs;

impl Estimates {
    /// Writes the pairs whose estimates pass `filter`, as a table or a book. Only a book in PGN has a
    /// use for `variant`.
    ///
    /// # Errors
    ///
    /// Fails as [`Estimates::passing`] does, if the format is one for a run's searches or games or
    /// needs the `polars` feature, if a book would be empty, or if writing fails.
    pub fn export(
        &self,
        format: Format,
        variant: PgnVariant,
        filter: &Filter,
        out: &mut dyn Write,
    ) -> Result<()> {
        match format {
            Format::Csv | Format::Parquet => write_rows(format, self.passing(filter)?.map(Ok), out),
            Format::Json => write_json_list(self.passing(filter)?, out),
            Format::Epd | Format::PgnBook => {
                if let Some(reason) = self.empty_filter_note(filter)? {
                    return Err(refusal::empty_book(reason));
                }
                let named = self
                    .entries_passing(filter)?
                    .map(|entry| (entry.start, entry.start.to_string()));
                write_book(format, variant, named, out)
            }
            Format::Pgn | Format::Raw | Format::Moves | Format::Replies => Err(Error::Rejected(
                ErrorKind::UnknownFormat,
                format!(
                    "estimates cannot be written as {format}: give --format csv, json, parquet, epd or pgn-book"
                ),
            )),
        }
    }

    /// As [`Estimates::export`], to a file that is written whole or not at all.
    ///
    /// # Errors
    ///
    /// Fails as [`Estimates::export`] does, or if the file cannot be written, or is an event file or a
    /// part of a run.
    pub fn export_to(
        &self,
        format: Format,
        variant: PgnVariant,
        filter: &Filter,
        file: impl AsRef<Path>,
    ) -> Result<()> {
        write_output(file.as_ref(), |out| self.export(format, variant, filter, out))
    }

    /// Writes the [ranks](Estimates::ranks), whole or not at all: as JSON or Parquet if the file is
    /// named so, and otherwise as CSV. Only JSON does without the `polars` feature.
    ///
    /// # Errors
    ///
    /// Fails if the file cannot be written, or is an event file or a part of a run, if its ending
    /// names another format, or if its format needs the `polars` feature.
    pub fn write_ranks(&self, file: impl AsRef<Path>) -> Result<()> {
        let ranks = self.ranks();
        save_rows(&ranks, &ranks, file.as_ref())
    }

    /// The pairs that a file names, as [`Run::starts_named_in`](crate::Run::starts_named_in) reads them.
    ///
    /// # Errors
    ///
    /// Fails if the file cannot be read, can be read in two ways, or has a row that names no pair.
    pub fn starts_named_in(
        &self,
        file: impl AsRef<Path>,
        options: &ReadOptions,
    ) -> Result<Vec<Pair>> {
        starts_of_event(file.as_ref()).unwrap_or_else(|| read_pairs(file, options))
    }
}

#[cfg(test)]
mod tests {
    use mbi_positions::{Colour, Sp};

    use super::*;
    use crate::results::estimates::tests::MADE_UP;

    #[test]
    fn tables_books_and_sheets_hold_the_same_pairs_and_call_them_estimates() {
        let filter = Filter::new().side(Colour::Black, [Sp::CLASSICAL]).min_edge(95);
        let written = |format| {
            let mut bytes = Vec::new();
            MADE_UP.export(format, PgnVariant::default(), &filter, &mut bytes)?;
            Ok::<_, Error>(String::from_utf8(bytes).unwrap())
        };
        let rows: Vec<serde_json::Value> =
            serde_json::from_str(&written(Format::Json).unwrap()).unwrap();
        assert!(
            rows.len() == 8
                && rows.iter().all(|row| row["estimate_cp"] == 95 && row.get("eval_cp").is_none())
        );
        let lines = rows.iter().map(|row| row["fen"].as_str().unwrap().replace(" 0 1", "\n"));
        assert_eq!(written(Format::Epd).unwrap(), String::from_iter(lines));
        assert_eq!(written(Format::Pgn).unwrap_err().kind(), ErrorKind::UnknownFormat);

        let mut sheet = Vec::new();
        let handout = MADE_UP.draw_list(&filter).unwrap().handout(1, "x").unwrap();
        handout.with_values(true).write_sheets(&mut sheet).unwrap();
        assert!(
            String::from_utf8(sheet).unwrap().contains("An estimate of +95 centipawns for White")
        );
    }
}
