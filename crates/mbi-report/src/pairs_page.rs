//! The pair search as its template and script see it.

use askama::Template;
use mbi_positions::Pair;
use mbi_records::Budget;
use serde::Serialize;

use crate::{
    Bands, ExploredPair, Figure, PairsReport, RatedPair, ReportError, Stage,
    assets::Assets,
    chart::percentage,
    figure::columns,
    format::{self, count, figure, percent},
    frame::{Frame, Tile},
    grid::{self, PairGrid},
    viewer,
};

#[derive(Template)]
#[template(path = "pairs.html")]
pub(crate) struct PairsPage<'a> {
    report: &'a PairsReport,
    frame: Frame<'a>,
    tiles: Vec<Tile>,
    funnel: Vec<FunnelRow<'a>>,
    rating: Vec<RatingRow<'a>>,
    columns: Vec<&'a Figure>,
}

struct FunnelRow<'a> {
    stage: &'a Stage,
    /// The pairs at this stage or a deeper one.
    reached: usize,
    left: String,
    width: String,
}

struct RatingRow<'a> {
    rated: &'a RatedPair,
    nodes: Budget,
    link: String,
    order: usize,
}

#[derive(Serialize)]
struct PageData<'a> {
    grid: String,
    stages: Vec<StageData<'a>>,
    bands: &'a Bands,
    rating: Vec<Pair>,
    is_hunt: bool,
}

#[derive(Serialize)]
struct StageData<'a> {
    number: usize,
    nodes: String,
    confidence: &'a str,
}

impl<'a> PairsPage<'a> {
    pub(crate) fn new(report: &'a PairsReport) -> Result<Self, ReportError> {
        let grid = PairGrid::new(&report.stages, &report.explored)?;
        let rating = report.rating.iter().map(|rated| RatingRow::new(rated, &grid));
        let rating = rating.collect::<Result<_, _>>()?;

        let stages = report.stages.iter().map(|Stage { number, nodes, confidence, .. }| {
            StageData { number: *number, nodes: nodes.to_string(), confidence }
        });
        let page = PageData {
            grid: grid.pack(),
            stages: stages.collect(),
            bands: &report.bands,
            rating: report.rating.iter().map(|rated| rated.pair).collect(),
            is_hunt: report.hunt.is_some(),
        };
        let lines = report.rating.iter().map(|rated| (rated.pair, &rated.line, &rated.figures));
        let data = viewer::data(&report.about, lines, [], &report.playouts, page)?;
        let validation = report.validation.as_ref();
        Ok(Self {
            report,
            frame: Frame::new(
                &report.about,
                Assets::of_pairs(),
                data,
                validation,
                &report.playouts,
            ),
            tiles: tiles(report),
            funnel: funnel(&report.stages),
            rating,
            columns: columns(report.rating.iter().map(|rated| &rated.figures)),
        })
    }
}

impl<'a> RatingRow<'a> {
    fn new(rated: &'a RatedPair, grid: &PairGrid) -> Result<Self, ReportError> {
        let pair = rated.pair;
        let stage = grid.confirm(&ExploredPair::new(pair, rated.stage, rated.line.score.cp()))?;
        Ok(Self { rated, nodes: stage.nodes, link: format::link(pair), order: grid::cell(pair) })
    }
}

impl Stage {
    fn cells(&self) -> [String; 4] {
        [self.pairs, self.even, self.white_better, self.black_better].map(count)
    }
}

fn tiles(report: &PairsReport) -> Vec<Tile> {
    let (progress, space) = (&report.progress, report.space);
    if let Some(hunt) = &report.hunt {
        let to_the_end = format!("to the full {} nodes", report.verified_nodes);
        return vec![
            Tile::new(
                "Found",
                count(report.rating_total),
                format!("of {} wanted", count(hunt.want)),
            ),
            Tile::new("Pairs tried", count(hunt.tried), "most were given up early"),
            Tile::new("Searched", count(progress.explored), to_the_end),
        ];
    }
    let planned = report.sample.unwrap_or(space);
    let origin = match planned < space {
        true => format!("a random sample from {}", count(space)),
        false => "one back rank for each side".into(),
    };
    let share = figure(Some(progress.explored as f64 / planned as f64), percent);
    let even = report.stages.iter().filter(|stage| stage.nodes >= report.verified_nodes);
    let even: usize = even.map(|stage| stage.even).sum();
    let depth = format!("{} nodes or more; {} of them even", report.verified_nodes, count(even));
    vec![
        Tile::new("Pairs to search", count(planned), origin),
        Tile::new("Explored", count(progress.explored), format!("{share} of them")),
        Tile::new("Waiting", count(progress.in_pipeline), "for a deeper search"),
        Tile::new("Searched at full depth", count(progress.verified), depth),
    ]
}

fn funnel(stages: &[Stage]) -> Vec<FunnelRow<'_>> {
    let reached = |place: usize| stages[place..].iter().map(|stage| stage.pairs).sum::<usize>();
    // On a linear scale, the deep stages would be too thin to see.
    let scale = |pairs: usize| (pairs as f64).ln_1p();
    let rows = stages.iter().enumerate().map(|(place, stage)| {
        let share = scale(reached(place)) / scale(reached(0).max(1));
        let (left, width) = (percentage((1.0 - share) / 2.0), percentage(share));
        FunnelRow { stage, reached: reached(place), left, width }
    });
    rows.collect()
}
