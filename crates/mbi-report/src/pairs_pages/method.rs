//! The Method page of a report of pairs.

use askama::Template;
use mbi_schedule::{Band, StageCoverage};

use crate::{
    about::About,
    chart::svg_length,
    evidence::Evidence,
    format::{UNDEFINED, figure, format_count, percent},
    pairs::{Hunt, PairsReport},
    tile::Tile,
};

/// The page with the progress of the search, the downloads and a description of the published
/// method.
#[derive(Template)]
#[template(path = "pairs-method.html")]
pub(super) struct MethodPage<'a> {
    report: &'a PairsReport<'a>,
    about: &'a About,
    evidence: Evidence<'a>,
    tiles: Vec<Tile>,
    /// The stages (the search's steps of ever larger budgets) that have a known budget or hold some
    /// pairs.
    stages: Vec<StageCoverage>,
    funnel: Vec<FunnelRow>,
}

/// One centred bar of the funnel, which shows how many pairs reached each stage.
struct FunnelRow {
    stage: StageCoverage,
    /// The number of pairs at this stage or a deeper one.
    reached: usize,
    /// The bar's left edge as an SVG length, such as `12.5%`. `width` has the same form.
    left: String,
    width: String,
}

impl<'a> MethodPage<'a> {
    pub(super) fn new(report: &'a PairsReport<'a>) -> Self {
        let mut stages = report.coverage.stages.to_vec();
        stages.retain(|stage| stage.nodes.is_some() || stage.pairs > 0);
        let tiles = match &report.hunt {
            Some(hunt) => hunt_tiles(report, hunt),
            None => staged_search_tiles(report),
        };
        Self {
            report,
            about: report.about,
            evidence: Evidence::new(report.about),
            tiles,
            funnel: funnel(&stages),
            stages,
        }
    }
}

/// Returns the headline figures of a hunt, which is a search for a number of pairs that meet a
/// goal.
fn hunt_tiles(report: &PairsReport<'_>, hunt: &Hunt) -> Vec<Tile> {
    let wanted = format!("of {} wanted", format_count(hunt.want));
    let given_up = format!("{} given up early", format_count(hunt.given_up.len()));
    let depth = format!("to the full {} nodes", report.verified_nodes);
    vec![
        Tile::new("Found", format_count(report.rating_total), wanted),
        Tile::new("Pairs tried", format_count(hunt.tried), given_up),
        Tile::new("Searched", format_count(report.coverage.explored), depth),
    ]
}

fn staged_search_tiles(report: &PairsReport<'_>) -> Vec<Tile> {
    let coverage = &report.coverage;
    let origin = if report.planned < report.space {
        format!("a random sample from {}", format_count(report.space))
    } else {
        "one back rank for each side".into()
    };
    let explored_share = figure(Some(coverage.explored as f64 / report.planned as f64), percent);
    let verified_even: usize = coverage
        .stages
        .iter()
        .filter(|stage| stage.nodes >= Some(report.verified_nodes))
        .map(|stage| stage.even)
        .sum();
    let depth = format!(
        "{} nodes or more; {} of them even",
        report.verified_nodes,
        format_count(verified_even)
    );
    vec![
        Tile::new("Pairs to search", format_count(report.planned), origin),
        Tile::new("Explored", format_count(coverage.explored), format!("{explored_share} of them")),
        Tile::new("Waiting", format_count(coverage.in_pipeline), "for a deeper search"),
        Tile::new("Searched at full depth", format_count(coverage.verified), depth),
    ]
}

fn funnel(stages: &[StageCoverage]) -> Vec<FunnelRow> {
    // The widths are logarithmic, because on a linear scale the deep stages would be too thin to
    // see.
    let log_scale = |pairs: usize| (pairs as f64).ln_1p();
    let mut reached: usize = stages.iter().map(|stage| stage.pairs).sum();
    let full_width = log_scale(reached.max(1));

    let mut rows = Vec::new();
    for &stage in stages {
        let fraction = log_scale(reached) / full_width;
        let left = svg_length((1.0 - fraction) / 2.0);
        rows.push(FunnelRow { stage, reached, left, width: svg_length(fraction) });
        reached -= stage.pairs;
    }
    rows
}

fn budget_cell(stage: &StageCoverage) -> String {
    stage.nodes.map_or(UNDEFINED.into(), |nodes| nodes.to_string())
}

/// Returns the cells that follow the budget in a row of the table of coverage.
fn stage_cells(stage: &StageCoverage) -> [String; 4] {
    [
        format_count(stage.pairs),
        format_count(stage.even),
        format_count(stage.white_better),
        format_count(stage.black_better),
    ]
}
