//! The files that a report offers beside its pages.

use std::{
    io::{self, Cursor, Write},
    iter,
};

use mbi_records::Score;
use mbi_report::{Offer, counted};
use serde::Serialize;

use crate::base::error::Result;
use crate::base::filter::Filter;
use crate::base::moves::Moves;
use crate::base::pgn_variant::PgnVariant;
use crate::plan::kind::Kind;
use crate::publish::report::data::{write_replies, write_source};
use crate::publish::tables::{Format, write_json, write_rows};
use crate::results::estimates::Estimates;
use crate::results::index::Index;
use crate::results::validation::Validation;
use crate::results::values::Values;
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

    fn json(label: &str, name: &str, contents: impl Serialize + 'a) -> Self {
        Self::new(label, name, move |out| write_json(&contents, out))
    }

    /// One that is too large for a copy overflows the buffer. Any other failure comes again when
    /// the file is written.
    pub(crate) fn for_the_page(&self) -> Offer {
        let copy = Offer::room_for_copy(&self.name).and_then(|room| {
            let mut buffer = Cursor::new(vec![0; room].into_boxed_slice());
            (self.write)(&mut buffer).ok()?;
            Some(buffer.get_ref()[..buffer.position() as usize].into())
        });
        Offer { label: self.label.clone(), file: self.name.clone(), copy }
    }
}

pub(super) fn of<'a>(
    values: &'a Values,
    moves: &'a [Moves],
    variant: PgnVariant,
    validation: Option<&'a Validation>,
) -> Result<Vec<Download<'a>>> {
    let (run, index) = (values.run(), values.index().ok());
    // OpenBench takes a book for Chess960 by the FRC in its name.
    let of_finds = run.filter(|run| run.kind() == Kind::Hunt || run.is_builtin_pairs());
    let [table, json, book] = match of_finds {
        _ if index.is_some() => ["index", "index", "FRC_starts"],
        Some(_) => ["encyclopedia", "rating", "DFRC_finds"],
        _ => ["encyclopedia", "rating", "DFRC_verified"],
    };
    let export = |label: &str, name: String, format: Format| {
        Download::new(label, name, move |out| {
            values.export(format, variant, &Filter::new(), out).map(drop)
        })
    };
    let (all, ranked) = match values.pairs() {
        Ok(pairs) => (
            format!("The {}", counted(pairs.standings.len(), "searched pair")),
            format!("The rating of {}", counted(pairs.rated().len(), "pair")),
        ),
        Err(_) => {
            (format!("The {}", counted(values.entries().count(), "start")), "The ranking".into())
        }
    };
    let mut downloads =
        vec![export(&format!("{all}, as CSV"), format!("{table}.csv"), Format::Csv)];
    if cfg!(feature = "polars") {
        downloads.push(export(
            &format!("{all}, as Parquet"),
            format!("{table}.parquet"),
            Format::Parquet,
        ));
    }
    downloads.push(export(&format!("{ranked}, as JSON"), format!("{json}.json"), Format::Json));
    downloads.extend(
        describe_book(values).map(|label| export(&label, format!("{book}.epd"), Format::Epd)),
    );
    if let Some((run, index)) = run.zip(index) {
        if run.is_builtin_index() {
            downloads.push(Download::new(
                "A book of the fairer half, as EPD",
                "fair_FRC.epd",
                move |out| {
                    values
                        .export(Format::Epd, variant, &Filter::new().min_consensus(50), out)
                        .map(drop)
                },
            ));
        }
        if let Some(deepest) = run.full_budget_beside()? {
            let label = "The starts that were searched at the method's full budget, as CSV";
            downloads.push(Download::new(label, "full-budget.csv", move |out| {
                write_rows(Format::Csv, deepest.rows.iter().cloned().map(Ok), out)
            }));
        }
        let sources = (run.is_builtin_index() && run.consensus.is_none()).then(|| run.sources());
        for (number, source) in (1..).zip(sources.transpose()?.unwrap_or_default()) {
            let label = format!("Source {number} of the consensus ({}), as CSV", source.source());
            downloads.push(Download::new(label, format!("source-{number}.csv"), move |out| {
                write_source(&source, out)
            }));
        }
        let write = |out: &mut dyn Write| Ok(index.write_convergence_values(out)?);
        downloads.push(Download::new(
            "Values at smaller budgets, as CSV",
            "convergence.csv",
            write,
        ));
    }
    if !moves.is_empty() {
        let shown = Vec::from_iter(moves.iter().map(|found| found.cut_to(None)));
        downloads.push(Download::json("First moves, as JSON", "moves.json", shown));
    }
    if moves.iter().any(|found| found.replies_engine.is_some()) {
        downloads.push(Download::new(
            "Every first move with its replies, as CSV",
            "replies.csv",
            |out| write_replies(moves, out),
        ));
    }
    if values.has_pairs() {
        downloads.extend(of_estimates(values.provenance().data_version.is_some())?);
    }
    // A consensus that was read from a file has no weights, and the index's table holds the rest.
    if let Some(all) = index.and_then(|index| index.consensus()).filter(|all| all.sources.len() > 1)
    {
        downloads.push(Download::json("The consensus, as JSON", "consensus.json", all));
    }
    if let Some(run) = of_finds {
        downloads.push(Download::json("The finds, as JSON", "finds.json", run.finds()?));
    }
    downloads
        .extend(validation.map(|all| Download::json("Self-play, as JSON", "validation.json", all)));
    if let Some(study) = values.study.as_deref() {
        downloads.push(Download::json("Real games by start, as JSON", "real-games.json", study));
    }
    if run.map(Run::game_keys).transpose()?.is_some_and(|games| !games.is_empty()) {
        downloads.push(export("Games, as PGN", "games.pgn".into(), Format::Pgn));
    }
    Ok(downloads)
}

fn of_estimates(has_book: bool) -> Result<Vec<Download<'static>>> {
    let all = Estimates::builtin()?;
    let mut downloads = vec![
        Download::new(
            "The estimates of all 921,600 pairs, as gzipped CSV",
            "estimates.csv.gz",
            |out| all.write_grid(out),
        ),
        Download::new("The 960 back ranks by strength, as CSV", "ranks.csv", |out| {
            write_rows(Format::Csv, all.ranks().into_iter().map(Ok), out)
        }),
    ];
    let label = "A book of 5,000 pairs with an estimated edge of about a pawn, as EPD";
    downloads.extend(has_book.then(|| {
        Download::new(label, "unbalanced_DFRC.epd", |out| {
            let about_a_pawn = all.draw_list(&Filter::new().min_edge(80).max_edge(120))?;
            about_a_pawn.handout(5000, "Book 1")?.write_epd(out)
        })
    }));
    Ok(downloads)
}

/// What the book holds, unless it would be empty.
fn describe_book(values: &Values) -> Option<String> {
    let book = values.draw_list(&Filter::new()).ok()?;
    let values = || book.entries.iter().filter_map(|(_, entry)| entry.cp);
    let starts = counted(book.len(), "start");
    let (low, high) = (Score::Cp(values().min()?), Score::Cp(values().max()?));
    Some(format!("A book of {starts}, from {low} to {high} cp, as EPD"))
}

impl Index {
    /// The values behind [`Index::convergence`] as CSV, with a column for each budget.
    fn write_convergence_values(&self, out: &mut dyn Write) -> io::Result<()> {
        let budgets = self.smaller_budgets();
        write!(out, "sp,eval_cp")?;
        budgets.iter().try_for_each(|nodes| write!(out, ",cp_at_{}", nodes.get()))?;
        for (row, found) in self.rows.iter().zip(&self.found) {
            write!(out, "\n{}", row.sp)?;
            let earlier = budgets.iter().map(|nodes| found.value_at(*nodes));
            for value in iter::once(row.eval_cp).chain(earlier) {
                write!(out, ",{}", value.map(|cp| cp.to_string()).unwrap_or_default())?;
            }
        }
        writeln!(out)
    }
}
