//! The plots of the Method page. Each function chooses the axes and the marks of a [`Chart`]. A
//! *value* is the engine's evaluation of a start in centipawns, and White's *score* is White's
//! share of the points, from 0 to 1. Most functions return no chart if there is nothing to plot.

use std::collections::BTreeMap;

use mbi_records::{Budget, Convergence, Game, Score, pluralize};
use mbi_stats::Fifth;

use crate::{
    chart::{Axis, Bar, Chart, Dot, Point, Segment, Tick, extent, round_step},
    format::{correlation, percent, plain, range, signed, value_range},
    games::ScoredStart,
};

/// The number of bars that a histogram aims to stay within.
const MAX_BARS: f64 = 64.0;
const VALUE_TITLE: &str = "Value in centipawns, from White’s side";

/// Plots how many starts have each value, and marks the value of the classical start.
pub(crate) fn distribution(values: &[f64], classical_cp: Option<i32>) -> Option<Chart> {
    let (min, max) = extent(values.iter().copied())?;
    let bin_width = round_step(((max - min) / MAX_BARS).max(1.0));
    let mut bins = BTreeMap::<i64, f64>::new();
    for value in values {
        *bins.entry((value / bin_width).floor() as i64).or_default() += 1.0;
    }
    let bars: Vec<_> = bins
        .into_iter()
        .map(|(bin, height)| histogram_bar(bin as f64 * bin_width, bin_width, height))
        .collect();

    let bar_edges = bars.iter().flat_map(|bar| [bar.from, bar.to]);
    let heights = bars.iter().map(|bar| bar.height);
    let mut chart = Chart::new(
        Axis::linear(VALUE_TITLE, bar_edges.chain([0.0]), 1.0, signed),
        Axis::linear("Starts", heights.chain([0.0]), 1.0, plain),
    );
    chart.bars = bars;
    if let Some(cp) = classical_cp {
        let label = format!("Classical {}", Score::Cp(cp));
        chart.markers.push(Tick { value: cp.into(), label });
    }
    Some(chart)
}

/// Returns the bar for the centipawn values from `first` to `first + width - 1`.
fn histogram_bar(first: f64, width: f64, height: f64) -> Bar {
    let values =
        if width > 1.0 { range(Some((first, first + width - 1.0)), signed) } else { signed(first) };
    // The bar reaches half a centipawn past its first and its last value, so that it is centred.
    Bar { from: first - 0.5, to: first + width - 0.5, height, label: format!("{values}: {height}") }
}

/// Plots how the order of the starts and their MBIs approach the final ones as the budget grows.
pub(crate) fn convergence(rows: &[Convergence]) -> Vec<Chart> {
    let order = by_budget(rows, "Spearman with the final order", |row| row.spearman, correlation);
    let mbi = by_budget(rows, "Median change of the MBI", |row| row.median_change_mbi, plain);
    order.into_iter().chain(mbi).collect()
}

/// Plots one `statistic` of the convergence against the budget.
fn by_budget(
    rows: &[Convergence],
    title: &'static str,
    statistic: fn(&Convergence) -> Option<f64>,
    style: fn(f64) -> String,
) -> Option<Chart> {
    let log_nodes = |budget: Budget| (budget.get() as f64).log10();
    let mut ticks = Vec::new();
    let mut points = Vec::new();
    let mut dots = Vec::new();
    for row in rows {
        let x = log_nodes(row.nodes);
        let point = statistic(row).filter(|y| y.is_finite()).map(|y| Point { x, y });
        ticks.push(Tick { value: x, label: row.nodes.to_string() });
        points.push(point);
        if let Some(at) = point {
            dots.push(Dot { at, label: format!("{}: {}", row.nodes, style(at.y)) });
        }
    }

    let (min, max) = extent(dots.iter().map(|dot| dot.at.y))?;
    let mut chart = Chart::new(
        Axis::with_ticks("Nodes, on a logarithmic scale", ticks),
        Axis::linear(title, [min, max, 0.0, 1.0], 0.1, plain),
    );
    chart.add_curve(&points);
    chart.dots = dots;
    Some(chart)
}

/// White's score at one value, with the confidence interval of that score.
struct ScoreDot {
    dot: Dot,
    interval: Option<(f64, f64)>,
}

/// Plots White's score in self-play against the value of each start.
pub(crate) fn self_play(starts: &[ScoredStart]) -> Option<Chart> {
    scores_by_value(starts.iter().filter_map(|scored| {
        let at = Point { x: f64::from(scored.eval_cp), y: scored.score.white_score? };
        let label = format!("{}: {}, scored {}", scored.start.label(), signed(at.x), percent(at.y));
        Some(ScoreDot { dot: Dot { at, label }, interval: scored.score.tally.interval() })
    }))
}

/// Plots White's score in real games against the mean value of each fifth of the ranking.
pub(crate) fn real_games(fifths: &[Fifth]) -> Option<Chart> {
    scores_by_value(fifths.iter().filter_map(|fifth| {
        let at = Point { x: fifth.mean_cp?, y: fifth.score.white_score? };
        let values = value_range(fifth.min_cp, fifth.max_cp);
        let games = pluralize(fifth.score.games as usize, "game");
        let label = format!("{values}: scored {} in {games}", percent(at.y));
        Some(ScoreDot { dot: Dot { at, label }, interval: fifth.score.tally.interval() })
    }))
}

/// Plots scores against values, with a whisker for each interval. The y-axis always includes 50%.
fn scores_by_value(scores: impl Iterator<Item = ScoreDot>) -> Option<Chart> {
    let mut dots = Vec::new();
    let mut whiskers = Vec::new();
    for ScoreDot { dot, interval } in scores {
        if let Some((low, high)) = interval {
            let x = dot.at.x;
            whiskers.push(Segment { from: Point { x, y: low }, to: Point { x, y: high } });
        }
        dots.push(dot);
    }

    let (min, max) = extent(dots.iter().map(|dot| dot.at.x))?;
    let whisker_ends = whiskers.iter().flat_map(|whisker| [whisker.from.y, whisker.to.y]);
    let y_values = dots.iter().map(|dot| dot.at.y).chain(whisker_ends).chain([0.5]);
    let mut chart = Chart::new(
        Axis::linear(VALUE_TITLE, [min, max], 1.0, signed),
        Axis::linear("White’s score", y_values, 0.05, percent),
    );
    chart.dots = dots;
    chart.whiskers = whiskers;
    Some(chart)
}

/// Plots the evaluation after each ply of a play-out. Mate scores do not fit the scale, so they
/// leave gaps.
pub(crate) fn playout(game: &Game) -> Chart {
    let move_number = |ply: usize| 1.0 + ply as f64 / 2.0;
    let mut points = Vec::new();
    for (ply, (_, score)) in game.moves.iter().enumerate() {
        let cp = score.and_then(|score| score.cp());
        points.push(cp.map(|cp| Point { x: move_number(ply), y: cp.into() }));
    }

    let last_move = move_number(points.len().saturating_sub(1));
    let values = points.iter().flatten().map(|point| point.y);
    let mut chart = Chart::new(
        Axis::linear("Move", [1.0, last_move], 1.0, plain),
        Axis::linear("Centipawns, from White’s side", values.chain([0.0]), 10.0, signed),
    );
    chart.add_curve(&points);
    chart
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_value_falls_in_the_bar_that_names_it() {
        let chart = distribution(&[-1.0, 0.0, 1.0, 2.0, 100.0], None).unwrap();
        let labels: Vec<_> = chart.bars.iter().map(|bar| bar.label.as_str()).collect();
        assert_eq!(labels, ["-2 to -1: 1", "0 to +1: 2", "+2 to +3: 1", "+100 to +101: 1"]);
    }
}
