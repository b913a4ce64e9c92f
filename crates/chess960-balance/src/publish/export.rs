//! Writing a run's results as a table, a book or games.

use std::{io::Write, path::Path};

use mbi_dataset::{Key, Record};
use mbi_positions::{Castling, Pair};
use mbi_records::{Budget, EngineIdentity, Game, Reading};
use mbi_selfplay::Pgn;
use mbi_stats::RankBy;
use serde::Serialize;

use crate::base::error::{Error, ErrorKind, Result, refusal};
use crate::base::filter::{Entry, Filter};
use crate::base::opening::san;
use crate::publish::book::write_book;
use crate::publish::overwrite::write_output;
use crate::publish::tables::{Format, write_json, write_rows};
use crate::results::index::Index;
use crate::results::index::row::IndexRow;
use crate::results::pairs::row::PairRow;
use crate::results::pairs::status::PairStatus;
use crate::results::rows::Rows;
use crate::run::Run;

#[derive(Serialize)]
struct IndexJson<'a> {
    engine: &'a str,
    fingerprint: &'a str,
    reading: Reading,
    nodes: Budget,
    rank_by: RankBy,
    positions: Vec<StartJson<'a>>,
}

/// A row, with the words that only JSON has room for.
#[derive(Serialize)]
struct StartJson<'a> {
    #[serde(flatten)]
    row: &'a IndexRow,
    san: String,
    sentence: String,
}

#[derive(Serialize)]
struct PairsJson {
    #[serde(flatten)]
    status: PairStatus,
    rating: Vec<PairRow>,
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
    ///
    /// # Errors
    ///
    /// Fails if the filter does not suit the run, if the run has nothing to write in this format,
    /// if the format needs the `polars` feature, or if writing fails.
    pub fn export(&self, format: Format, filter: &Filter, out: &mut dyn Write) -> Result<()> {
        let rows = self.rows_for(filter)?;
        match format {
            Format::Csv | Format::Parquet => match &rows {
                Rows::Index(index) => {
                    write_rows(format, passing(index, filter).cloned().map(Ok), out)
                }
                Rows::Pairs(pairs) | Rows::Hunt(pairs, _) => {
                    let taken = pairs.passing(pairs.standings.clone(), filter)?;
                    write_rows(format, pairs.rows_of(&taken), out)
                }
            },
            Format::Json => self.write_ranking(&rows, filter, out),
            Format::Epd | Format::PgnBook => self.write_book(format, filter, out),
            Format::Pgn => self.write_games(&rows.entries(filter)?, filter, out),
            Format::Raw => self.write_raw(&rows, filter, out),
            Format::Moves | Format::Replies => {
                self.write_moves(format, &rows.entries(filter)?, filter, out)
            }
        }
    }

    /// As [`Run::export`], to a file that is written whole or not at all. It never replaces a
    /// part of a run folder.
    ///
    /// # Errors
    ///
    /// Fails as [`Run::export`] does, or if the file cannot be written, or is an event file or a
    /// part of a run.
    pub fn export_to(&self, format: Format, filter: &Filter, file: impl AsRef<Path>) -> Result<()> {
        write_output(file.as_ref(), |out| self.export(format, filter, out))
    }

    fn write_ranking(&self, rows: &Rows<'_>, filter: &Filter, out: &mut dyn Write) -> Result<()> {
        match rows {
            Rows::Index(index) => {
                let EngineIdentity { name: engine, fingerprint, .. } = self.engine();
                let Index { reading, nodes, rank_by, .. } = *index;
                let in_words = |row| {
                    let sentence = self.sentence(row)?;
                    Ok(StartJson { row, san: san(row.sp.into(), &row.pv)?, sentence })
                };
                let positions = passing(index, filter).map(in_words).collect::<Result<_>>()?;
                write_json(
                    &IndexJson { engine, fingerprint, reading, nodes, rank_by, positions },
                    out,
                )
            }
            Rows::Pairs(pairs) | Rows::Hunt(pairs, _) => {
                let rated = pairs.passing(pairs.rated(), filter)?;
                let rating = pairs.rows_of(&rated).collect::<Result<_>>()?;
                write_json(&PairsJson { status: pairs.status(), rating }, out)
            }
        }
    }

    fn write_raw(&self, rows: &Rows<'_>, filter: &Filter, out: &mut dyn Write) -> Result<()> {
        let (Rows::Index(index), Some(_)) = (rows, self.folder()) else {
            return Err(refusal::no_raw_lines());
        };
        writeln!(out, "# {}, {}", self.engine().name, self.options())?;
        for IndexRow { sp, fen, nodes, .. } in passing(index, filter) {
            if let Some(Record::Search { raw, .. }) =
                self.journal.get(Key::Search((*sp).into(), *nodes))?
            {
                writeln!(out, "\n# SP {sp}\nposition fen {fen}\ngo nodes {}", nodes.get())?;
                raw.iter().try_for_each(|line| writeln!(out, "{line}"))?;
            }
        }
        Ok(())
    }

    fn write_game(&self, start: Pair, game: &Game, out: &mut dyn Write) -> Result<()> {
        let engine = self.engine();
        let pgn = Pgn::new(&start.fen(Castling::Files), game)
            .tag("Variant", self.pgn_variant)
            .tag("White", &engine.name)
            .tag("Black", &engine.name)
            .tag(self.number_of(start).map_or("Pair", |_| "SP"), self.name_of(start))
            .tag("Fingerprint", &engine.fingerprint)
            .tag("EngineOptions", self.options());
        Ok(out.write_all(pgn.render().map_err(Error::impossible)?.as_bytes())?)
    }

    fn write_book(&self, format: Format, filter: &Filter, out: &mut dyn Write) -> Result<()> {
        let candidates = self.candidates(filter)?;
        if candidates.is_empty() {
            return Err(refusal::empty_book(self.why_no_candidates(filter)?));
        }
        let named = candidates.iter().map(|entry| (entry.start, self.name_of(entry.start)));
        write_book(format, self.pgn_variant, named, out)
    }

    fn write_moves(
        &self,
        format: Format,
        entries: &[Entry],
        filter: &Filter,
        out: &mut dyn Write,
    ) -> Result<()> {
        let mut rated =
            if format == Format::Replies { self.replies() } else { self.first_moves() }?;
        match format {
            _ if !rated.is_empty() => {}
            Format::Replies => return Err(Error::Rejected(
                ErrorKind::NoMoves,
                "this run has no replies: add them with `mbi-eval moves --replies --nodes 400k`"
                    .into(),
            )),
            _ => return Err(refusal::no_first_moves()),
        }
        rated.retain(|found| filter.takes(entry_of(found.pair, entries)));
        write_json(&rated, out)
    }

    fn write_games(&self, entries: &[Entry], filter: &Filter, out: &mut dyn Write) -> Result<()> {
        if self.game_keys().next().is_none() {
            return Err(refusal::no_games());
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

fn passing<'a>(index: &'a Index, filter: &Filter) -> impl Iterator<Item = &'a IndexRow> {
    index.rows.iter().filter(|row| filter.takes(Entry::from(*row)))
}
