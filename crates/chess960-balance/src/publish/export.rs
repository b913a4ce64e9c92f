//! Writing values as a table or a book, and a run's games, moves and raw lines.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use mbi_dataset::{Key, Record};
use mbi_positions::Pair;
use mbi_records::{Budget, Reading};
use mbi_selfplay::Pgn;
use mbi_stats::RankBy;
use serde::{Serialize, Serializer, ser::SerializeSeq};

use crate::base::entry::Entry;
use crate::base::error::{Error, Result, refuse};
use crate::base::filter::Filter;
use crate::base::hint::{Action, Setting};
use crate::base::moves::Moves;
use crate::base::opening::san;
use crate::base::pgn_variant::PgnVariant;
use crate::base::provenance::Provenance;
use crate::publish::book::write_book;
use crate::publish::overwrite::{ending_among, refuse_inputs, write_output};
use crate::publish::tables::{Format, write_json, write_json_list, write_rows};
use crate::results::engine_info::EngineInfo;
use crate::results::index::Index;
use crate::results::index::row::IndexRow;
use crate::results::moves::MoveStore;
use crate::results::pairs::row::PairRow;
use crate::results::pairs::status::PairStatus;
use crate::results::values::{Rows, Values};
use crate::run::Run;

#[derive(Serialize)]
struct IndexJson<'a> {
    engine: &'a str,
    fingerprint: &'a str,
    reading: Option<Reading>,
    nodes: Option<Budget>,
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
    /// Short for [`Values::export`] on this run's values.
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
    /// Fails as that does.
    pub fn export(&self, format: Format, filter: &Filter, out: &mut dyn Write) -> Result<()> {
        self.values()?.export(format, PgnVariant::default(), filter, out).map(drop)
    }
}

impl Values {
    /// Writes the starts that pass `filter`, and says where they come from. Ranks and coverage stay
    /// those of all the values. Only PGN has a use for `variant`.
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
        self.check_ranked()?;
        let is_of_values =
            matches!(format, Format::Csv | Format::Json | Format::Parquet | Format::Raw);
        if is_of_values && self.entries().next().is_none() {
            refuse!(MissingData, "there is no result to export yet in {}", self.provenance());
        }
        match format {
            Format::Epd | Format::PgnBook => {
                let list = self.draw_list(filter)?;
                return write_book(&list, format, variant, out).map(|()| list.provenance().clone());
            }
            Format::Csv | Format::Parquet => {
                self.write_table(format, self.some_passing(filter)?, out)
            }
            Format::Json => self.write_ranking(&self.some_passing(filter)?, out),
            Format::Raw => write_raw(self.run_for("raw lines")?, &self.some_passing(filter)?, out),
            Format::Pgn => {
                write_games(self.run_for("games")?, self.taken_by(filter)?, variant, out)
            }
            Format::Moves | Format::Replies => {
                let store = MoveStore::of(self.run_for("moves")?);
                write_moves(&store, self.taken_by(filter)?, format, out)?;
                return Ok(store.provenance());
            }
        }?;
        Ok(self.provenance().clone())
    }

    /// As [`Values::export`], to a file that is written whole or not at all.
    ///
    /// # Errors
    ///
    /// Fails as [`Values::export`] does, or if the file's name promises another format, or if it
    /// cannot be written, or is an event file or a part of a run.
    pub fn export_to(
        &self,
        format: Format,
        variant: PgnVariant,
        filter: &Filter,
        file: impl AsRef<Path>,
    ) -> Result<Provenance> {
        let name = format.to_string();
        let endings: &[&str] = match format {
            Format::Moves | Format::Replies => &["json", &name],
            Format::PgnBook => &["pgn"],
            _ => &[&name],
        };
        refuse_inputs(file.as_ref(), &self.input_files())?;
        ending_among(file.as_ref(), endings)?;
        write_output(file.as_ref(), |out| self.export(format, variant, filter, out))
    }

    /// The user's files that these values were read from, which no output may replace.
    pub(crate) fn input_files(&self) -> Vec<PathBuf> {
        let sources = self.sources();
        let tables = sources.iter().filter_map(|(_, source)| Some(source.file()?.path.clone()));
        tables.chain(self.study.iter().flat_map(|study| study.files.clone())).collect()
    }

    fn write_table(&self, format: Format, taken: Vec<Entry>, out: &mut dyn Write) -> Result<()> {
        match &self.rows {
            Rows::Starts(index) => write_rows(format, rows_of(index, &taken).cloned().map(Ok), out),
            Rows::Pairs(pairs) => write_rows(format, pairs.rows_of(taken.into_iter()), out),
            Rows::List { .. } | Rows::Unranked(_) => Err(self.lacks("values")),
            Rows::Estimates(all) => {
                write_rows(format, taken.iter().map(|entry| Ok(all.get(entry.start))), out)
            }
        }
    }

    fn write_ranking(&self, taken: &[Entry], out: &mut dyn Write) -> Result<()> {
        match &self.rows {
            Rows::Starts(index) => {
                let (
                    EngineInfo { engine, fingerprint, reading, .. },
                    &Index { nodes, rank_by, .. },
                ) = (&index.engine_info, index);
                let in_words = |row| {
                    Ok(StartJson {
                        row,
                        san: san(row.sp.into(), &row.pv)?,
                        sentence: index.sentence(row),
                    })
                };
                let positions = rows_of(index, taken).map(in_words).collect::<Result<_>>()?;
                write_json(
                    &IndexJson {
                        engine,
                        fingerprint,
                        reading: *reading,
                        nodes,
                        rank_by,
                        positions,
                    },
                    out,
                )
            }
            Rows::Pairs(pairs) => {
                let rated = pairs.rated().into_iter().filter_map(|one| find(one.item, taken));
                let rating = pairs.rows_of(rated).collect::<Result<_>>()?;
                write_json(&PairsJson { status: pairs.status(), rating }, out)
            }
            Rows::List { .. } | Rows::Unranked(_) => Err(self.lacks("values")),
            Rows::Estimates(all) => {
                write_json_list(taken.iter().map(|one| all.get(one.start)), out)
            }
        }
    }

    /// Tells which starts pass `filter`, among them any that have games or moves but no search.
    fn taken_by(&self, filter: &Filter) -> Result<impl Fn(Pair) -> bool> {
        let (all, passing) = (Vec::from_iter(self.entries()), self.passing(filter)?);
        Ok(move |start| match find(start, &all) {
            Some(_) => find(start, &passing).is_some(),
            None => filter.takes(Entry::new(start, None, None)),
        })
    }
}

fn find(start: Pair, in_order: &[Entry]) -> Option<Entry> {
    in_order.binary_search_by_key(&start, |entry| entry.start).ok().map(|at| in_order[at])
}

fn rows_of<'a>(index: &'a Index, taken: &[Entry]) -> impl Iterator<Item = &'a IndexRow> {
    taken.iter().filter_map(|entry| index.get(entry.start.white()))
}

fn write_raw(run: &Run, taken: &[Entry], out: &mut dyn Write) -> Result<()> {
    if run.has_pairs() || run.folder().is_none() {
        refuse!(MissingData, "only an index run of your own keeps the engine's raw lines");
    }
    writeln!(out, "# {}, {}", run.engine().name, run.options())?;
    for (start, nodes) in taken.iter().filter_map(|entry| Some((entry.start, entry.nodes?))) {
        if let Some(Record::Search { raw, .. }) = run.journal.get(Key::Search(start, nodes))? {
            let (sp, fen, nodes) = (start.white(), start.fen(), nodes.get());
            writeln!(out, "\n# SP {sp}\nposition fen {fen}\ngo nodes {nodes}")?;
            raw.iter().try_for_each(|line| writeln!(out, "{line}"))?;
        }
    }
    Ok(())
}

fn write_moves(
    store: &MoveStore,
    takes: impl Fn(Pair) -> bool,
    format: Format,
    out: &mut dyn Write,
) -> Result<()> {
    if format == Format::Replies {
        write_batches(store.replies_by_batch(), takes, ("replies", Action::RateReplies), out)
    } else {
        write_batches(
            [store.first_moves()].into_iter(),
            takes,
            ("first moves", Action::RateMoves),
            out,
        )
    }
}

/// Writes rated moves as one JSON list. If there are none, it names `what` is missing and its `search`.
fn write_batches(
    batches: impl Iterator<Item = Result<Vec<Moves>>>,
    takes: impl Fn(Pair) -> bool,
    (what, search): (&str, Action),
    out: &mut dyn Write,
) -> Result<()> {
    let mut serializer = serde_json::Serializer::pretty(&mut *out);
    let mut taken = batches
        .map(|batch| Ok(Vec::from_iter(batch?.into_iter().filter(|found| takes(found.pair)))))
        .filter(|batch: &Result<Vec<_>>| !batch.as_ref().is_ok_and(Vec::is_empty))
        .peekable();
    if taken.peek().is_none() {
        refuse!(MissingData, [search], "this run has no {what} to export: search them first");
    }
    let mut list = serializer.serialize_seq(None).map_err(io::Error::from)?;
    for batch in taken {
        for found in batch? {
            list.serialize_element(&found).map_err(io::Error::from)?;
        }
    }
    list.end().map_err(io::Error::from)?;
    Ok(writeln!(out)?)
}

fn write_games(
    run: &Run,
    takes: impl Fn(Pair) -> bool,
    variant: PgnVariant,
    out: &mut dyn Write,
) -> Result<()> {
    let engine = run.engine();
    let mut keys = run.game_keys();
    keys.retain(|(start, _)| takes(*start));
    if keys.is_empty() {
        refuse!(
            MissingData,
            [Action::Validate, Action::PlayOut, Setting::Format.to(Format::PgnBook)],
            "this run has no games to export from these starts: play some first, or write the starts \
             as a book"
        );
    }
    for (start, spec) in keys {
        let Some(game) = run.games().game(start, spec)? else { continue };
        let pgn = Pgn::new(&start.fen(), &game)
            .tag("Variant", variant)
            .tag("White", &engine.name)
            .tag("Black", &engine.name)
            .tag(run.number_of(start).map_or("Pair", |_| "SP"), run.name_of(start))
            .tag("Fingerprint", &engine.fingerprint)
            .tag("EngineOptions", run.options());
        out.write_all(pgn.render().map_err(Error::impossible)?.as_bytes())?;
    }
    Ok(())
}
