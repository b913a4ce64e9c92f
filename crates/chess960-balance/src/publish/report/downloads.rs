//! The files that a report offers beside its pages.

use std::{
    io::{self, Cursor, Write},
    iter,
};

use mbi_records::Score;
use mbi_report::{About, count};

use crate::base::error::Result;
use crate::base::filter::Filter;
use crate::publish::tables::{Format, write_json};
use crate::results::index::Index;
use crate::results::rows::Rows;
use crate::results::validation::Validation;
use crate::run::Run;

/// A file that a report offers.
pub(crate) struct Download<'a> {
    pub(crate) label: String,
    pub(crate) name: String,
    pub(crate) write: WriteFile<'a>,
}

type WriteFile<'a> = Box<dyn Fn(&mut dyn Write) -> Result<()> + 'a>;

impl<'a> Download<'a> {
    fn new(
        label: impl Into<String>,
        name: impl Into<String>,
        write: impl Fn(&mut dyn Write) -> Result<()> + 'a,
    ) -> Self {
        Self { label: label.into(), name: name.into(), write: Box::new(write) }
    }

    /// Its contents, if the pages should carry a copy. One that is too large overflows the buffer,
    /// and any other failure comes again when the file is written.
    pub(crate) fn copy_for_the_page(&self) -> Option<Vec<u8>> {
        let room = About::wants_copy_of(&self.name, 0).then_some(About::MAX_COPY_BYTES)?;
        let mut buffer = Cursor::new(vec![0; room as usize].into_boxed_slice());
        (self.write)(&mut buffer).ok()?;
        Some(buffer.get_ref()[..buffer.position() as usize].into())
    }
}

impl Run {
    pub(crate) fn downloads<'a>(
        &'a self,
        rows: &'a Rows<'_>,
        validation: Option<&'a Validation>,
    ) -> Result<Vec<Download<'a>>> {
        // OpenBench takes a book for Chess960 by the FRC in its name.
        let [table, json, book] = match rows {
            Rows::Index(_) => ["index", "index", "FRC_starts"],
            Rows::Pairs(_) => ["encyclopedia", "rating", "DFRC_verified"],
            Rows::Hunt(..) => ["encyclopedia", "rating", "DFRC_finds"],
        };
        let export = |label: &str, stem: &str, format: Format| {
            let write = move |out: &mut dyn Write| self.export(format, &Filter::new(), out);
            Download::new(label, format!("{stem}.{format}"), write)
        };
        let mut downloads = Vec::new();
        if cfg!(feature = "polars") {
            downloads.push(export("Every start, as CSV", table, Format::Csv));
            downloads.push(export("Every start, as Parquet", table, Format::Parquet));
        }
        downloads.push(export("The ranking, as JSON", json, Format::Json));
        downloads.extend(self.describe_book()?.map(|label| export(&label, book, Format::Epd)));
        let has_moves = !self.first_moves_without_lines()?.is_empty();
        downloads.extend(has_moves.then(|| {
            let write = |out: &mut dyn Write| self.export(Format::Moves, &Filter::new(), out);
            Download::new("First moves, as JSON", "moves.json", write)
        }));
        match rows {
            Rows::Index(index) => downloads.extend(self.index_downloads(index)?),
            Rows::Pairs(_) => {}
            Rows::Hunt(..) => {
                let write = |out: &mut dyn Write| write_json(&self.finds()?, out);
                downloads.push(Download::new("The finds, as JSON", "finds.json", write));
            }
        }
        downloads.extend(validation.map(|found| {
            Download::new("Self-play, as JSON", "validation.json", |out| write_json(found, out))
        }));
        downloads.extend(self.study.as_deref().map(|study| {
            Download::new("Real games by start, as JSON", "real-games.json", |out| {
                write_json(study, out)
            })
        }));
        let has_games = self.game_keys().next().is_some();
        downloads.extend(has_games.then(|| export("Games, as PGN", "games", Format::Pgn)));
        Ok(downloads)
    }

    /// What the book holds, unless it would be empty.
    fn describe_book(&self) -> Result<Option<String>> {
        let book = self.candidates(&Filter::new())?;
        let values = || book.iter().filter_map(|entry| entry.eval_cp);
        let starts = if book.len() == 1 { "1 start".into() } else { count(book.len()) + " starts" };
        Ok(values().min().zip(values().max()).map(|(low, high)| {
            format!("A book of {starts}, from {} to {} cp, as EPD", Score::Cp(low), Score::Cp(high))
        }))
    }

    fn index_downloads<'a>(&self, index: &'a Index) -> Result<Vec<Download<'a>>> {
        let write = |out: &mut dyn Write| Ok(index.write_convergence_values(out)?);
        let mut downloads =
            vec![Download::new("Values at smaller budgets, as CSV", "convergence.csv", write)];
        // A consensus that was read from a file has no weights, and the index's table holds the rest.
        let with_weights = self.consensus()?.filter(|all| all.sources.len() > 1);
        downloads.extend(with_weights.map(|all| {
            Download::new("The consensus, as JSON", "consensus.json", move |out| {
                write_json(&*all, out)
            })
        }));
        Ok(downloads)
    }
}

impl Index {
    /// The values behind [`Index::convergence`] as CSV, with a column for each budget.
    fn write_convergence_values(&self, out: &mut dyn Write) -> io::Result<()> {
        let budgets = self.smaller_budgets();
        write!(out, "sp,eval_cp")?;
        budgets.iter().try_for_each(|nodes| write!(out, ",cp_at_{}", nodes.get()))?;
        for (row, search) in self.rows.iter().zip(&self.searches) {
            write!(out, "\n{}", row.sp)?;
            let earlier = budgets.iter().map(|nodes| search.completed_at(*nodes)?.score.cp());
            for value in iter::once(row.eval_cp).chain(earlier) {
                write!(out, ",{}", value.map(|cp| cp.to_string()).unwrap_or_default())?;
            }
        }
        writeln!(out)
    }
}
