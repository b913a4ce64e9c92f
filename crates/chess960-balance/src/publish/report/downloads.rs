//! The downloads of a report: which files it offers beside its pages, and under which labels.

use std::io::{BufWriter, Read, Seek, Write};

use mbi_records::{Score, pluralize};
use mbi_report::{DownloadInfo, Topic};
use serde::Serialize;
use tempfile::SpooledTempFile;

use crate::base::error::Result;
use crate::base::filter::Filter;
use crate::base::moves::Moves;
use crate::base::pgn_variant::PgnVariant;
use crate::base::provenance::Origin;
use crate::plan::kind::Kind;
use crate::publish::report::csv_tables::{
    write_builtin_searches, write_full_budget, write_history, write_replies, write_source,
};
use crate::publish::tables::{Format, write_json, write_rows};
use crate::results::estimates::Estimates;
use crate::results::validation::Validation;
use crate::results::values::Values;
use crate::run::Run;
use crate::run::builtin::BuiltinPart;

/// A larger download is spooled to a temporary file.
const MAX_BYTES_IN_MEMORY: usize = 8_000_000;

/// A file that a report offers, before its contents are written.
pub(super) struct Download<'a> {
    topic: Topic,
    label: String,
    /// A further line under the label, which may be empty.
    remark: String,
    file_name: String,
    write: WriteContents<'a>,
}

type WriteContents<'a> = Box<dyn Fn(&mut dyn Write) -> Result<()> + 'a>;

/// A download whose contents wait in temporary storage until the report's folder is ready.
pub(super) struct SpooledDownload {
    /// What the pages say about the download.
    pub(super) info: DownloadInfo,
    pub(super) contents: SpooledTempFile,
}

impl<'a> Download<'a> {
    fn new(
        topic: Topic,
        label: impl Into<String>,
        file_name: impl Into<String>,
        write: impl Fn(&mut dyn Write) -> Result<()> + 'a,
    ) -> Self {
        Self {
            topic,
            label: label.into(),
            remark: String::new(),
            file_name: file_name.into(),
            write: Box::new(write),
        }
    }

    /// Writes the contents to temporary storage. The pages state each download's size, so this must
    /// happen before they are rendered.
    pub(super) fn spool(self) -> Result<SpooledDownload> {
        let Self { topic, label, remark, file_name, write } = self;
        let mut out = BufWriter::new(SpooledTempFile::new(MAX_BYTES_IN_MEMORY));
        write(&mut out)?;
        let mut contents = out.into_inner().map_err(|error| error.into_error())?;
        let bytes = contents.stream_position()?;
        contents.rewind()?;

        // The pages embed a copy of some small downloads.
        let mut copy = None;
        if DownloadInfo::max_copy_bytes(&file_name)
            .is_some_and(|max_bytes| bytes <= max_bytes as u64)
        {
            let mut buffer = Vec::new();
            contents.read_to_end(&mut buffer)?;
            contents.rewind()?;
            copy = Some(buffer);
        }

        let info = DownloadInfo { label, remark, topic, bytes, file: file_name, copy };
        Ok(SpooledDownload { info, contents })
    }
}

/// Returns the downloads of a report on `values`, in the order in which the pages list them.
pub(super) fn list<'a>(
    values: &'a Values,
    moves: &'a [Moves],
    variant: PgnVariant,
    validation: Option<&'a Validation>,
) -> Result<Vec<Download<'a>>> {
    let mut list = DownloadList { values, variant, downloads: Vec::new() };
    list.add_tables();
    list.add_books();
    list.add_full_budget();
    list.add_consensus_sources()?;
    list.add_convergence();
    list.add_moves(moves);
    list.add_builtin_pairs();
    list.add_consensus();
    list.add_finds()?;
    list.add_games(validation);
    Ok(list.downloads)
}

/// The downloads collected so far. Each `add_` method adds nothing if the values lack its data.
struct DownloadList<'a> {
    values: &'a Values,
    variant: PgnVariant,
    downloads: Vec<Download<'a>>,
}

impl<'a> DownloadList<'a> {
    fn add(
        &mut self,
        topic: Topic,
        label: &str,
        file_name: &str,
        write: impl Fn(&mut dyn Write) -> Result<()> + 'a,
    ) {
        self.downloads.push(Download::new(topic, label, file_name, write));
    }

    fn add_json(&mut self, topic: Topic, label: &str, file_name: &str, json: impl Serialize + 'a) {
        self.add(topic, label, file_name, move |out| write_json(&json, out));
    }

    /// Adds an export of the values, with the default filter.
    fn add_export(&mut self, topic: Topic, label: &str, file_name: &str, format: Format) {
        let Self { values, variant, .. } = *self;
        self.add(topic, label, file_name, move |out| {
            values.export(format, variant, &Filter::new(), out).map(drop)
        });
    }

    fn is_index(&self) -> bool {
        self.values.as_index().is_some()
    }

    /// Returns the run behind the values, if its main result is a list of *finds*: pairs that meet
    /// a goal, such as being even. That holds for a hunt, which searches for a given number of
    /// finds, and for the built-in shortlist of likely even pairs.
    fn run_with_finds(&self) -> Option<&'a Run> {
        self.values.run().filter(|run| run.kind() == Kind::Hunt || run.is_shortlist())
    }

    /// Adds the table of all values, and their ranking.
    fn add_tables(&mut self) {
        let is_hunt = self.values.run().is_some_and(|run| run.kind() == Kind::Hunt);
        let (table_label, ranking_label) = match self.values.pairs() {
            // A hunt's labels give no count of pairs, so that the only count on its pages is that
            // of its finds.
            Ok(_) if is_hunt => (
                "Every pair that was searched in full, found or not".into(),
                "The same pairs by their distance from zero".into(),
            ),
            Ok(pairs) => (
                format!("The {}", pluralize(pairs.standings.len(), "searched pair")),
                format!("The rating of {}", pluralize(pairs.rated().len(), "pair")),
            ),
            Err(_) => (
                format!("The {}", pluralize(self.values.entries().count(), "start")),
                "The ranking".into(),
            ),
        };
        let topic = if is_hunt { Topic::Background } else { Topic::Results };
        let table_stem = if self.is_index() { "index" } else { "encyclopedia" };
        let ranking_file = if self.is_index() { "index.json" } else { "rating.json" };

        let label = format!("{table_label}, as CSV");
        self.add_export(topic, &label, &format!("{table_stem}.csv"), Format::Csv);
        if cfg!(feature = "polars") {
            let label = format!("{table_label}, as Parquet");
            self.add_export(topic, &label, &format!("{table_stem}.parquet"), Format::Parquet);
        }
        self.add_export(topic, &format!("{ranking_label}, as JSON"), ranking_file, Format::Json);
    }

    /// Adds the opening books. Each name has `FRC` in it, which tells OpenBench that it is for
    /// Chess960.
    fn add_books(&mut self) {
        let Self { values, variant, .. } = *self;
        if let Some(label) = describe_book(values) {
            let file_name = if self.is_index() {
                "FRC_starts.epd"
            } else if self.run_with_finds().is_some() {
                "DFRC_finds.epd"
            } else {
                "DFRC_verified.epd"
            };
            self.add_export(Topic::Books, &label, file_name, Format::Epd);
        }
        if values.consensus().is_some() {
            let label = "A book of the fairer half, as EPD";
            self.add(Topic::Books, label, "fair_FRC.epd", move |out| {
                values.export(Format::Epd, variant, &Filter::new().min_consensus(50), out).map(drop)
            });
        }
    }

    fn add_full_budget(&mut self) {
        if let Some(run) = &self.values.full_budget_run {
            let label = "The starts that were searched at the method's full budget, as CSV";
            self.add(Topic::Results, label, "full-budget.csv", |out| write_full_budget(run, out));
        }
    }

    /// Adds the searches behind the consensus, if it is the built-in one.
    fn add_consensus_sources(&mut self) -> Result<()> {
        let consensus = self.values.consensus();
        if !consensus.is_some_and(|consensus| consensus.provenance().origin == Origin::BuiltIn) {
            return Ok(());
        }

        // Load the built-in index afresh, since its consensus does not depend on the budget or the
        // reading of this report.
        let sources = BuiltinPart::Index.run().values()?.consensus_inputs()?;
        for (number, source) in (1..).zip(sources) {
            let remark = source.name.clone();
            let download = Download::new(
                Topic::ConsensusSources,
                format!("Search {number}, as CSV"),
                format!("source-{number}.csv"),
                move |out| write_source(&source, out),
            );
            self.downloads.push(Download { remark, ..download });
        }
        Ok(())
    }

    fn add_convergence(&mut self) {
        let values = self.values;
        if values.run().is_some() && self.is_index() {
            let label = "Values at smaller budgets, as CSV";
            self.add(Topic::Background, label, "convergence.csv", |out| {
                write_history(&values.history()?, out)
            });
        }
    }

    fn add_moves(&mut self, moves: &'a [Moves]) {
        if !moves.is_empty() {
            let shown: Vec<Moves> = moves.iter().map(|start| start.truncated(None)).collect();
            self.add_json(Topic::MovesAndGames, "First moves, as JSON", "moves.json", shown);
        }
        if moves.iter().any(|start| start.replies_engine.is_some()) {
            let label = "Every first move with its replies, as CSV";
            self.add(Topic::MovesAndGames, label, "replies.csv", |out| write_replies(moves, out));
        }
    }

    /// Adds the built-in data that every report of pairs shows beside its own values.
    fn add_builtin_pairs(&mut self) {
        if !self.values.has_pairs() {
            return;
        }
        let label = "Every pair that has a built-in search, as CSV";
        self.add(Topic::Background, label, "builtin-searches.csv", write_builtin_searches);

        let estimates = Estimates::fitted();
        let label = "The estimates of all 921,600 pairs, as gzipped CSV";
        self.add(Topic::Background, label, "estimates.csv.gz", |out| estimates.write_grid(out));

        let label = "The 960 back ranks by strength, as CSV";
        self.add(Topic::Background, label, "ranks.csv", |out| {
            write_rows(Format::Csv, estimates.ranks().into_iter().map(Ok), out)
        });

        if self.values.provenance().origin == Origin::BuiltIn {
            let label = "A book of 5,000 pairs with an estimated edge of about a pawn, as EPD";
            self.add(Topic::Books, label, "unbalanced_DFRC.epd", |out| {
                let about_a_pawn = Filter::new().min_edge(80).max_edge(120);
                estimates.draw_list(&about_a_pawn)?.handout(5000, "Book 1")?.write_epd(out)
            });
        }
    }

    fn add_consensus(&mut self) {
        // Skip a consensus that was read from a file. It has one source and no weights, so the
        // index's table already holds all of it.
        if let Some(consensus) = self.values.consensus()
            && consensus.sources.len() > 1
        {
            self.add_json(Topic::Results, "The consensus, as JSON", "consensus.json", consensus);
        }
    }

    fn add_finds(&mut self) -> Result<()> {
        if let Some(run) = self.run_with_finds() {
            let finds = run.finds()?;
            let label = format!("The {}, as JSON", pluralize(finds.pairs.len(), "find"));
            self.add_json(Topic::Results, &label, "finds.json", finds);
        }
        Ok(())
    }

    fn add_games(&mut self, validation: Option<&'a Validation>) {
        let topic = Topic::MovesAndGames;
        if let Some(validation) = validation {
            self.add_json(topic, "Self-play, as JSON", "validation.json", validation);
        }
        if let Some(study) = self.values.study.as_deref() {
            self.add_json(topic, "Real games by start, as JSON", "real-games.json", study);
        }
        if self.values.run().is_some_and(|run| !run.game_keys().is_empty()) {
            self.add_export(topic, "Games, as PGN", "games.pgn", Format::Pgn);
        }
    }
}

/// Returns the label of the default book, or `None` if that book would be empty.
fn describe_book(values: &Values) -> Option<String> {
    let book = values.draw_list(&Filter::new()).ok()?;
    let centipawns = || book.entries.iter().filter_map(|(_, entry)| entry.cp);
    let lowest = Score::Cp(centipawns().min()?);
    let highest = Score::Cp(centipawns().max()?);
    let starts = pluralize(book.len(), "start");
    Some(format!("A book of {starts}, from {lowest} to {highest} cp, as EPD"))
}
