//! The Method page of a report of starts.

use askama::Template;
use mbi_positions::Sp;
use mbi_records::Convergence;
use mbi_stats::median;

use super::ranking::RankingPage;
use crate::{
    about::About,
    chart::{Chart, extent},
    evidence::Evidence,
    format::{UNDEFINED, correlation, figure, format_count, plain, range, signed},
    index::{IndexReport, Start},
    plots,
};

/// The page that compares the published figures with the report's. It also has the plots, the
/// downloads and a description of the published method.
#[derive(Template)]
#[template(path = "starts-method.html")]
pub(super) struct MethodPage<'a> {
    report: &'a IndexReport<'a>,
    about: &'a About,
    ranking: &'a RankingPage<'a>,
    evidence: Evidence<'a>,
    comparison: [ComparisonRow; 5],
    distribution: Option<Chart>,
    convergence: Vec<Chart>,
}

/// One headline figure, as it was published for 400M nodes and as this report has it.
struct ComparisonRow {
    label: &'static str,
    published: &'static str,
    /// The figure in this report.
    here: String,
}

impl<'a> MethodPage<'a> {
    pub(super) fn new(ranking: &'a RankingPage<'a>) -> Self {
        let report = ranking.report;
        let starts = &ranking.rows;
        let values: Vec<_> = starts.iter().filter_map(|start| start.cp()).map(f64::from).collect();
        let classical = starts.iter().find(|start| start.sp == Sp::CLASSICAL);
        let classical_cp = classical.and_then(|start| start.cp());
        Self {
            report,
            about: report.about,
            ranking,
            evidence: Evidence::new(report.about),
            comparison: compare_with_published(&values, classical_cp),
            distribution: plots::distribution(&values, classical_cp),
            convergence: plots::convergence(&report.convergence),
        }
    }
}

fn compare_with_published(values: &[f64], classical_cp: Option<i32>) -> [ComparisonRow; 5] {
    let row = |label, published, here| ComparisonRow { label, published, here };
    let below_zero = values.iter().filter(|value| **value < 0.0).count();
    [
        row("Starts with a value", "960", format_count(values.len())),
        row("Median value", "+26", figure(median(values), signed)),
        row("Range", "-7 to +83", range(extent(values.iter().copied()), signed)),
        row("Starts below zero", "4", format_count(below_zero)),
        row("Classical start", UNDEFINED, figure(classical_cp.map(f64::from), signed)),
    ]
}

/// Returns the cells that follow the budget in a row of the table of convergence.
fn convergence_cells(row: &Convergence) -> [String; 4] {
    [
        figure(row.spearman, correlation),
        figure(row.median_change_cp, plain),
        figure(row.median_change_mbi, plain),
        figure(row.median_cp, signed),
    ]
}

impl Start {
    /// Returns the start's value in centipawns, or `None` if it has no search result or a mate
    /// score.
    fn cp(&self) -> Option<i32> {
        self.line.as_ref()?.score.cp()
    }
}
