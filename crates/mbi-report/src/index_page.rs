//! The index as its template and script see it.

use std::collections::BTreeMap;

use askama::Template;
use mbi_positions::Sp;
use serde::Serialize;

use crate::{
    Consensus, Convergence, Figure, IndexReport, ReportError, Start,
    assets::Assets,
    chart::{Chart, extent},
    figure::columns,
    format::{self, UNDEFINED, correlation, count, figure, plain, range, signed},
    frame::{Frame, Tile},
    plots, viewer,
};

#[derive(Template)]
#[template(path = "index.html")]
pub(crate) struct IndexPage<'a> {
    report: &'a IndexReport,
    frame: Frame<'a>,
    /// By rank, then by number, with the unranked last.
    rows: Vec<&'a Start>,
    columns: Vec<&'a Figure>,
    has_moves: bool,
    has_consensus: bool,
    ranked: usize,
    index_label: String,
    tiles: Vec<Tile>,
    distribution: Option<Chart>,
    convergence: Vec<Chart>,
}

#[derive(Serialize)]
struct PageData<'a> {
    nodes: String,
    ranked: usize,
    label: &'a str,
    starts: BTreeMap<Sp, Standing<'a>>,
}

#[derive(Serialize)]
struct Standing<'a> {
    rank: Option<f64>,
    mbi: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    consensus: Option<&'a Consensus>,
}

impl<'a> IndexPage<'a> {
    pub(crate) fn new(report: &'a IndexReport) -> Result<Self, ReportError> {
        let mut rows: Vec<_> = report.starts.iter().collect();
        let rank = |start: &Start| start.rank.unwrap_or(f64::INFINITY);
        rows.sort_by(|a, b| rank(a).total_cmp(&rank(b)).then(a.sp.cmp(&b.sp)));
        let ranked = rows.iter().filter(|start| start.rank.is_some()).count();
        let index_label = match ranked {
            0 | Sp::COUNT => "MBI".to_owned(),
            _ => format!("MBI of {ranked}"),
        };

        let nodes = report.budget.to_string();
        let page = PageData { nodes, ranked, label: &index_label, starts: standings(&rows)? };
        let lines = rows
            .iter()
            .filter_map(|start| Some((start.sp.into(), start.line.as_ref()?, &start.figures)));
        let moves = rows.iter().filter_map(|start| Some((start.sp.into(), start.moves.as_ref()?)));
        let data = viewer::data(&report.about, lines, moves, &report.playouts, page)?;
        let validation = report.validation.as_ref();

        let mut values: Vec<_> = rows.iter().filter_map(|row| row.value()).map(f64::from).collect();
        values.sort_by(f64::total_cmp);
        let classical = rows.iter().find(|row| row.sp == Sp::CLASSICAL).and_then(|row| row.value());
        Ok(Self {
            report,
            frame: Frame::new(
                &report.about,
                Assets::of_index(),
                data,
                validation,
                &report.playouts,
            ),
            columns: columns(rows.iter().map(|row| &row.figures)),
            has_moves: rows.iter().any(|row| row.moves.is_some()),
            has_consensus: rows.iter().any(|row| row.consensus.is_some()),
            rows,
            ranked,
            index_label,
            tiles: tiles(&values, classical),
            distribution: plots::distribution(&values, classical),
            convergence: plots::convergence(&report.convergence),
        })
    }
}

fn standings<'a>(rows: &[&'a Start]) -> Result<BTreeMap<Sp, Standing<'a>>, ReportError> {
    let mut standings = BTreeMap::new();
    for &&Start { sp, rank, mbi, ref consensus, .. } in rows {
        if standings.insert(sp, Standing { rank, mbi, consensus: consensus.as_ref() }).is_some() {
            return Err(ReportError::Duplicate(sp.into()));
        }
    }
    Ok(standings)
}

fn tiles(sorted: &[f64], classical: Option<i32>) -> Vec<Tile> {
    let median = (!sorted.is_empty())
        .then(|| f64::midpoint(sorted[(sorted.len() - 1) / 2], sorted[sorted.len() / 2]));
    vec![
        Tile::new("Starts with a value", count(sorted.len()), format!("of {}", Sp::COUNT)),
        Tile::new("Median value", figure(median, signed), "centipawns for White"),
        Tile::new("Range", range(extent(sorted.iter().copied()), signed), "centipawns"),
        Tile::new(
            "Classical start",
            figure(classical.map(f64::from), signed),
            "centipawns, SP 518",
        ),
    ]
}

impl Start {
    fn link(&self) -> String {
        format::link(self.sp.into())
    }

    /// What the index's column sorts by: the place, which tells apart starts of one rounded index.
    fn mbi_order(&self) -> String {
        figure(self.mbi.and(self.rank).map(|place| -place), plain)
    }

    fn rank_text(&self) -> String {
        figure(self.rank, plain)
    }
}

impl Convergence {
    fn cells(&self) -> [String; 4] {
        [
            figure(self.spearman, correlation),
            figure(self.value_change, plain),
            figure(self.index_change, plain),
            figure(self.median_value, signed),
        ]
    }
}
