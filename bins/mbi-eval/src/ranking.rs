//! `ranking`: lists the starts in order, by their consensus or their MBI.
//!
//! The MBI (Morozov Balance Index) ranks the starts by one search each, and the consensus by an
//! average of several. By default both run from 100 for the fairest start down to 0, and place 1 is
//! the fairest. An [`Index`] is the table of the starts with these numbers.

use std::io::{self, Write};

use chess960_balance::{
    Error, Index, Sp, Values,
    index::{IndexRow, Measure, PlacedStart, RankBy},
    runs::Provenance,
};
use clap::Args;
use mbi_cli::{
    App, Exit,
    flags::ValuesArgs,
    text::{
        Align::{Left, Right},
        TextTable, centipawns, or_blank, or_dash, paragraph, write_labelled,
    },
};
use serde::Serialize;

use crate::Cli;

// With this many starts at the two ends, the answer fits a terminal of 24 lines.
const DEFAULT_TOP: usize = 10;
const DEFAULT_BOTTOM: usize = 3;

#[derive(Args)]
#[command(after_help = "Without --top or --bottom, both ends of the ranking are shown, and \
        --json lists all starts.")]
pub(crate) struct RankingArgs {
    /// List this many of the fairest starts
    #[arg(long, value_name = "N")]
    top: Option<usize>,
    /// List this many of the least fair starts
    #[arg(long, value_name = "N")]
    bottom: Option<usize>,
    /// The number that orders the starts [default: the consensus if there is one, else the MBI]
    #[arg(long, value_name = "consensus|mbi")]
    by: Option<Measure>,
    #[command(flatten)]
    values: ValuesArgs<Cli>,
}

/// One start in the output of `--json`.
#[derive(Serialize)]
struct JsonRow<'a> {
    place: usize,
    /// Whether another start has the same place.
    shared: bool,
    by: String,
    #[serde(flatten)]
    row: &'a IndexRow,
    source: &'a str,
    consensus_source: Option<&'a str>,
}

/// The parts of a ranking that are shown. No start is in both.
struct Ends<'a> {
    top: &'a [PlacedStart<'a>],
    bottom: &'a [PlacedStart<'a>],
    /// How many starts the whole ranking has.
    ranked: usize,
}

impl<'a> Ends<'a> {
    fn of(ranking: &'a [PlacedStart<'a>], top_count: usize, bottom_count: usize) -> Self {
        let (top, rest) = ranking.split_at(top_count.min(ranking.len()));
        let bottom = &rest[rest.len().saturating_sub(bottom_count)..];
        Self { top, bottom, ranked: ranking.len() }
    }

    /// Returns whether both ends are shown, with starts left out between them.
    fn has_gap(&self) -> bool {
        let is_whole = self.top.len() + self.bottom.len() == self.ranked;
        !is_whole && !self.top.is_empty() && !self.bottom.is_empty()
    }
}

impl RankingArgs {
    pub(crate) fn run(&self, app: &mut App) -> Result<Exit, Error> {
        let values = self.values.open(app)?;
        app.warn_if_subset(&values);
        let index = values.index()?;
        let measure = self.by.unwrap_or(index.leading_measure());
        let ranking = index.places(measure)?;
        let ends = match (self.top, self.bottom) {
            (None, None) if app.prints_json() => Ends::of(&ranking, ranking.len(), 0),
            (None, None) => Ends::of(&ranking, DEFAULT_TOP, DEFAULT_BOTTOM),
            (top, bottom) => Ends::of(&ranking, top.unwrap_or(0), bottom.unwrap_or(0)),
        };

        let source = values.provenance().to_string();
        let consensus_source = consensus_source(&values).map(Provenance::to_string);
        let shown = ends.top.iter().chain(ends.bottom);
        let rows: Vec<JsonRow<'_>> = shown
            .map(|entry| JsonRow {
                place: entry.place,
                shared: entry.is_shared,
                by: measure.to_string(),
                row: entry.row,
                source: &source,
                consensus_source: consensus_source.as_deref(),
            })
            .collect();

        app.print(&rows, |out| {
            writeln!(out, "{}\n", paragraph(&title(&index, measure, ranking.len())))?;
            writeln!(out, "{}", ranking_table(&ends, index.consensus().is_some()))?;
            write_sources(out, &values)?;
            Ok(())
        })
    }
}

fn consensus_source(values: &Values) -> Option<&Provenance> {
    values.consensus().map(|consensus| consensus.provenance())
}

fn title(index: &Index, measure: Measure, ranked: usize) -> String {
    let starts = match ranked {
        Sp::COUNT => format!("All {ranked} starts"),
        1 => "One start".into(),
        _ => format!("{ranked} starts"),
    };
    let first = match index.rank_by_of(measure) {
        RankBy::Distance => "the fairest",
        _ => "the best for Black",
    };
    let name = if measure == Measure::Consensus { "consensus" } else { "MBI" };
    format!("{starts} by {name}, {first} first. Neighbours are nearly tied.")
}

fn ranking_table(ends: &Ends<'_>, has_consensus: bool) -> TextTable<7> {
    // The table leaves out a column that has neither a header nor values.
    let mut table = TextTable::new([
        ("place", Right),
        ("SP", Right),
        ("back rank", Left),
        (if has_consensus { "consensus" } else { "" }, Right),
        (if has_consensus { "range" } else { "" }, Right),
        ("MBI", Right),
        ("cp", Right),
    ]);
    for entry in ends.top {
        add_start(&mut table, entry);
    }
    if ends.has_gap() {
        table.add_row([&"...", &"", &"", &"", &"", &"", &""]);
    }
    for entry in ends.bottom {
        add_start(&mut table, entry);
    }
    table
}

fn add_start(table: &mut TextTable<7>, entry: &PlacedStart<'_>) {
    let PlacedStart { place, is_shared, row, .. } = entry;
    let place = if *is_shared { format!("={place}") } else { place.to_string() };
    let range = match (row.consensus_low, row.consensus_high) {
        (Some(low), Some(high)) => format!("{low}-{high}"),
        _ => String::new(),
    };
    table.add_row([
        &place,
        &row.sp,
        &row.setup,
        &or_blank(row.consensus),
        &range,
        &or_dash(row.mbi),
        &centipawns(row.eval_cp),
    ]);
}

fn write_sources(out: &mut dyn Write, values: &Values) -> io::Result<()> {
    if let Some(source) = consensus_source(values) {
        write_labelled(out, "Consensus", &source.to_string())?;
    }
    write_labelled(out, "MBI and cp", &values.provenance().to_string())?;
    writeln!(out, "{}", paragraph(&values.provenance().limits))
}
