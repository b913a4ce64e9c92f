//! `ranking`: the starts in order.

use std::io::{self, Write};

use chess960_balance::{
    Index, Sp, Values,
    index::{IndexRow, Measure, PlacedStart, RankBy},
    runs::Provenance,
};
use clap::Args;
use mbi_cli::{
    App, Exit, Failure,
    flags::ValuesArgs,
    text::{
        Align::{Left, Right},
        TextTable, centipawns, or_dash, paragraph, write_labelled,
    },
};
use serde::Serialize;

use crate::Cli;

/// With these two ends, the answer fits a terminal of 24 lines.
const DEFAULT_TOP: usize = 10;
const DEFAULT_BOTTOM: usize = 3;

#[derive(Args)]
#[command(
    after_help = "Without --top and --bottom, the text has both ends and the JSON all starts."
)]
pub(crate) struct RankingArgs {
    /// List this many of the fairest starts
    #[arg(long, value_name = "N")]
    top: Option<usize>,
    /// List this many of the least fair starts
    #[arg(long, value_name = "N")]
    bottom: Option<usize>,
    /// The number that orders the starts [default: consensus, where there is one]
    #[arg(long, value_name = "consensus|mbi")]
    by: Option<Measure>,
    #[command(flatten)]
    values: ValuesArgs<Cli>,
}

#[derive(Serialize)]
struct JsonRow<'a> {
    place: usize,
    shared: bool,
    by: String,
    #[serde(flatten)]
    row: &'a IndexRow,
    source: &'a str,
    consensus_source: Option<&'a str>,
}

/// The beginning and the end of a ranking. No start is in both.
struct Ends<'a> {
    top: &'a [PlacedStart<'a>],
    bottom: &'a [PlacedStart<'a>],
    ranked: usize,
}

impl<'a> Ends<'a> {
    fn of(all: &'a [PlacedStart<'a>], top: usize, bottom: usize) -> Self {
        let (top, rest) = all.split_at(top.min(all.len()));
        Self { top, bottom: &rest[rest.len().saturating_sub(bottom)..], ranked: all.len() }
    }

    fn has_gap(&self) -> bool {
        let is_whole = self.top.len() + self.bottom.len() == self.ranked;
        !is_whole && !self.top.is_empty() && !self.bottom.is_empty()
    }
}

impl RankingArgs {
    pub(crate) fn run(&self, app: &mut App) -> Result<Exit, Failure> {
        let values = self.values.open(app)?;
        app.warn_of_subset(&values);
        let index = values.index()?;
        let measure = self.by.unwrap_or(index.leading_measure());
        let all = index.places(measure)?;
        let ends = match (self.top, self.bottom) {
            (None, None) if app.prints_json() => Ends::of(&all, all.len(), 0),
            (None, None) => Ends::of(&all, DEFAULT_TOP, DEFAULT_BOTTOM),
            (top, bottom) => Ends::of(&all, top.unwrap_or(0), bottom.unwrap_or(0)),
        };

        let source = values.provenance().to_string();
        let consensus_source = consensus_source(&values).map(Provenance::to_string);
        let rows = ends.top.iter().chain(ends.bottom).map(|placed| JsonRow {
            place: placed.place,
            shared: placed.is_shared,
            by: measure.to_string(),
            row: placed.row,
            source: &source,
            consensus_source: consensus_source.as_deref(),
        });
        app.print(&Vec::from_iter(rows), |out| {
            writeln!(out, "{}\n", paragraph(&title(&index, measure, all.len())))?;
            writeln!(out, "{}", listing(&ends, index.consensus().is_some()))?;
            Ok(write_sources(&values, out)?)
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
    format!("{starts} by their {name}, {first} first. Close places nearly tie.")
}

fn listing(ends: &Ends<'_>, has_consensus: bool) -> TextTable<7> {
    let header = |name| if has_consensus { name } else { "" };
    let mut listing = TextTable::new([
        ("place", Right),
        ("SP", Right),
        ("back rank", Left),
        (header("consensus"), Right),
        (header("range"), Right),
        ("MBI", Right),
        ("cp", Right),
    ]);
    for placed in ends.top {
        add_row(&mut listing, placed);
    }
    if ends.has_gap() {
        listing.row([&"...", &"", &"", &"", &"", &"", &""]);
    }
    for placed in ends.bottom {
        add_row(&mut listing, placed);
    }
    listing
}

fn add_row(listing: &mut TextTable<7>, placed: &PlacedStart<'_>) {
    let PlacedStart { place, is_shared, row, .. } = placed;
    let place = format!("{}{place}", if *is_shared { "=" } else { "" });
    let consensus = row.consensus.map(|consensus| consensus.to_string()).unwrap_or_default();
    let range = row.consensus_low.zip(row.consensus_high);
    let range = range.map(|(low, high)| format!("{low}-{high}")).unwrap_or_default();
    let value = centipawns(row.eval_cp);
    listing.row([&place, &row.sp, &row.setup, &consensus, &range, &or_dash(row.mbi), &value]);
}

fn write_sources(values: &Values, out: &mut dyn Write) -> io::Result<()> {
    if let Some(source) = consensus_source(values) {
        write_labelled(out, "Consensus", &source.to_string())?;
    }
    write_labelled(out, "MBI and cp", &values.provenance().to_string())?;
    writeln!(out, "{}", paragraph(&values.provenance().limits))
}
