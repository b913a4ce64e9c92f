//! The files that a report offers beside its pages.

use std::io::{BufWriter, Read, Seek, Write};

use mbi_records::{Score, counted};
use mbi_report::{Offer, Topic};
use serde::Serialize;
use tempfile::SpooledTempFile;

use crate::base::error::Result;
use crate::base::filter::Filter;
use crate::base::moves::Moves;
use crate::base::pgn_variant::PgnVariant;
use crate::base::provenance::Origin;
use crate::plan::kind::Kind;
use crate::publish::report::data::{
    write_builtin_searches, write_full_budget, write_history, write_replies, write_source,
};
use crate::publish::tables::{Format, write_json, write_rows};
use crate::results::estimates::Estimates;
use crate::results::validation::Validation;
use crate::results::values::Values;
use crate::run::builtin::BuiltinPart;

/// A larger download waits in a temporary file.
const MAX_BYTES_IN_MEMORY: usize = 8_000_000;

/// A file that a report offers.
pub(crate) struct Download<'a> {
    topic: Topic,
    label: String,
    remark: String,
    name: String,
    write: WriteFile<'a>,
}

type WriteFile<'a> = Box<dyn Fn(&mut dyn Write) -> Result<()> + 'a>;

/// A download that is written, and waits for the report's folder.
pub(crate) struct Spooled {
    pub(crate) offer: Offer,
    pub(crate) contents: SpooledTempFile,
}

impl<'a> Download<'a> {
    fn new(
        topic: Topic,
        label: impl Into<String>,
        name: impl Into<String>,
        write: impl Fn(&mut dyn Write) -> Result<()> + 'a,
    ) -> Self {
        let write = Box::new(write);
        Self { topic, label: label.into(), remark: String::new(), name: name.into(), write }
    }

    fn json(topic: Topic, label: &str, name: &str, contents: impl Serialize + 'a) -> Self {
        Self::new(topic, label, name, move |out| write_json(&contents, out))
    }

    /// The pages state each download's size, so the downloads are written before the pages are.
    pub(crate) fn spool(self) -> Result<Spooled> {
        let Self { topic, label, remark, name, write } = self;
        let mut out = BufWriter::new(SpooledTempFile::new(MAX_BYTES_IN_MEMORY));
        write(&mut out)?;
        let mut contents = out.into_inner().map_err(|failure| failure.into_error())?;
        let bytes = contents.stream_position()?;
        contents.rewind()?;
        let mut copy = None;
        if Offer::room_for_copy(&name).is_some_and(|room| bytes <= room as u64) {
            contents.read_to_end(copy.insert(Vec::new()))?;
            contents.rewind()?;
        }
        Ok(Spooled { offer: Offer { label, remark, topic, bytes, file: name, copy }, contents })
    }
}

pub(super) fn of<'a>(
    values: &'a Values,
    moves: &'a [Moves],
    variant: PgnVariant,
    validation: Option<&'a Validation>,
) -> Result<Vec<Download<'a>>> {
    let run = values.run();
    let index = values.ranking();
    // OpenBench takes a book for Chess960 by the FRC in its name.
    let of_finds = run.filter(|run| run.kind() == Kind::Hunt || run.is_shortlist());
    let [table, json, book] = match of_finds {
        _ if index.is_some() => ["index", "index", "FRC_starts"],
        Some(_) => ["encyclopedia", "rating", "DFRC_finds"],
        _ => ["encyclopedia", "rating", "DFRC_verified"],
    };
    let is_hunt = run.is_some_and(|run| run.kind() == Kind::Hunt);
    let export = |label: &str, name: String, format: Format| {
        let topic = match format {
            Format::Epd => Topic::Books,
            Format::Pgn => Topic::MovesAndGames,
            _ if is_hunt => Topic::Background,
            _ => Topic::Results,
        };
        Download::new(topic, label, name, move |out| {
            values.export(format, variant, &Filter::new(), out).map(drop)
        })
    };
    let (all, ranked) = match values.pairs() {
        // A hunt's one count is that of its finds.
        Ok(_) if is_hunt => (
            "Every pair that was searched in full, found or not".into(),
            "The same pairs by their distance from zero".into(),
        ),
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
    let consensus = values.consensus();
    if consensus.is_some() {
        downloads.push(Download::new(
            Topic::Books,
            "A book of the fairer half, as EPD",
            "fair_FRC.epd",
            move |out| {
                values.export(Format::Epd, variant, &Filter::new().min_consensus(50), out).map(drop)
            },
        ));
    }
    if let Some(deepest) = &values.full_budget {
        let label = "The starts that were searched at the method's full budget, as CSV";
        downloads.push(Download::new(Topic::Results, label, "full-budget.csv", |out| {
            write_full_budget(deepest, out)
        }));
    }
    if consensus.is_some_and(|all| all.provenance().origin == Origin::BuiltIn) {
        // The built-in consensus does not depend on how this report reads the index.
        for (number, source) in (1..).zip(BuiltinPart::Index.run().values()?.consensus_inputs()?) {
            let remark = source.name.clone();
            let download = Download::new(
                Topic::ConsensusSources,
                format!("Search {number}, as CSV"),
                format!("source-{number}.csv"),
                move |out| write_source(&source, out),
            );
            downloads.push(Download { remark, ..download });
        }
    }
    if run.is_some() && index.is_some() {
        let write = |out: &mut dyn Write| write_history(&values.history()?, out);
        downloads.push(Download::new(
            Topic::Background,
            "Values at smaller budgets, as CSV",
            "convergence.csv",
            write,
        ));
    }
    if !moves.is_empty() {
        let shown = Vec::from_iter(moves.iter().map(|found| found.cut_to(None)));
        downloads.push(Download::json(
            Topic::MovesAndGames,
            "First moves, as JSON",
            "moves.json",
            shown,
        ));
    }
    if moves.iter().any(|found| found.replies_engine.is_some()) {
        downloads.push(Download::new(
            Topic::MovesAndGames,
            "Every first move with its replies, as CSV",
            "replies.csv",
            |out| write_replies(moves, out),
        ));
    }
    if values.has_pairs() {
        downloads.push(Download::new(
            Topic::Background,
            "Every pair that has a built-in search, as CSV",
            "builtin-searches.csv",
            write_builtin_searches,
        ));
        downloads.extend(of_estimates(values.provenance().origin == Origin::BuiltIn));
    }
    // A consensus that was read from a file has no weights, and the index's table holds the rest.
    if let Some(all) = consensus.filter(|all| all.sources.len() > 1) {
        downloads.push(Download::json(
            Topic::Results,
            "The consensus, as JSON",
            "consensus.json",
            all,
        ));
    }
    if let Some(run) = of_finds {
        let finds = run.finds()?;
        let label = format!("The {}, as JSON", counted(finds.pairs.len(), "find"));
        downloads.push(Download::json(Topic::Results, &label, "finds.json", finds));
    }
    downloads.extend(validation.map(|all| {
        Download::json(Topic::MovesAndGames, "Self-play, as JSON", "validation.json", all)
    }));
    if let Some(study) = values.study.as_deref() {
        downloads.push(Download::json(
            Topic::MovesAndGames,
            "Real games by start, as JSON",
            "real-games.json",
            study,
        ));
    }
    if run.is_some_and(|run| !run.game_keys().is_empty()) {
        downloads.push(export("Games, as PGN", "games.pgn".into(), Format::Pgn));
    }
    Ok(downloads)
}

fn of_estimates(has_book: bool) -> Vec<Download<'static>> {
    let all = Estimates::fitted();
    let mut downloads = vec![
        Download::new(
            Topic::Background,
            "The estimates of all 921,600 pairs, as gzipped CSV",
            "estimates.csv.gz",
            |out| all.write_grid(out),
        ),
        Download::new(
            Topic::Background,
            "The 960 back ranks by strength, as CSV",
            "ranks.csv",
            |out| write_rows(Format::Csv, all.ranks().into_iter().map(Ok), out),
        ),
    ];
    let label = "A book of 5,000 pairs with an estimated edge of about a pawn, as EPD";
    downloads.extend(has_book.then(|| {
        Download::new(Topic::Books, label, "unbalanced_DFRC.epd", |out| {
            let about_a_pawn = all.draw_list(&Filter::new().min_edge(80).max_edge(120))?;
            about_a_pawn.handout(5000, "Book 1")?.write_epd(out)
        })
    }));
    downloads
}

/// What the book holds, unless it would be empty.
fn describe_book(values: &Values) -> Option<String> {
    let book = values.draw_list(&Filter::new()).ok()?;
    let values = || book.entries.iter().filter_map(|(_, entry)| entry.cp);
    let starts = counted(book.len(), "start");
    let (low, high) = (Score::Cp(values().min()?), Score::Cp(values().max()?));
    Some(format!("A book of {starts}, from {low} to {high} cp, as EPD"))
}
