//! What each plot shows.

use std::collections::BTreeMap;

use mbi_records::{Budget, Convergence, Game, Score};
use mbi_stats::Fifth;

use crate::{
    ScoredStart,
    chart::{Axis, Bar, Chart, Dot, extent, round_step},
    format::{self, correlation, percent, plain, signed},
    real_games::fifth_cells,
};

const MOST_BARS: f64 = 64.0;
const VALUE_TITLE: &str = "Value in centipawns, from White’s side";

/// How many starts have each value, with a rule at the classical start's.
pub(crate) fn distribution(values: &[f64], classical: Option<i32>) -> Option<Chart> {
    let (least, most) = extent(values.iter().copied())?;
    let width = round_step(((most - least) / MOST_BARS).max(1.0));
    let mut bins = BTreeMap::<i64, f64>::new();
    for value in values {
        *bins.entry((value / width).floor() as i64).or_default() += 1.0;
    }
    let bars = bins.into_iter().map(|(bin, height)| {
        let first = bin as f64 * width;
        let held = if width > 1.0 {
            format::range(Some((first, first + width - 1.0)), signed)
        } else {
            signed(first)
        };
        // Values are whole numbers, so a bar reaches half a centipawn past those that it holds.
        Bar {
            from: first - 0.5,
            to: first + width - 0.5,
            height,
            label: format!("{held}: {height}"),
        }
    });
    let bars: Vec<_> = bars.collect();
    let edges = bars.iter().flat_map(|bar| [bar.from, bar.to]);
    let mut chart = Chart::new(
        Axis::linear(VALUE_TITLE, edges.chain([0.0]), 1.0, signed),
        Axis::linear("Starts", bars.iter().map(|bar| bar.height).chain([0.0]), 1.0, plain),
    );
    chart.bars = bars;
    chart.markers.extend(classical.map(|cp| (cp.into(), format!("Classical {}", Score::Cp(cp)))));
    Some(chart)
}

/// How the order and the index approach the final ones as the budget grows.
pub(crate) fn convergence(rows: &[Convergence]) -> Vec<Chart> {
    let order = by_budget(rows, "Spearman with the final order", |row| row.spearman, correlation);
    let index = by_budget(rows, "Median change of the MBI", |row| row.median_change_mbi, plain);
    order.into_iter().chain(index).collect()
}

fn by_budget(
    rows: &[Convergence],
    title: &'static str,
    figure: fn(&Convergence) -> Option<f64>,
    style: fn(f64) -> String,
) -> Option<Chart> {
    let place = |budget: Budget| (budget.get() as f64).log10();
    let point =
        |row: &Convergence| Some((place(row.nodes), figure(row).filter(|y| y.is_finite())?));
    let dot = |row: &Convergence| {
        point(row).map(|at| Dot { at, label: format!("{}: {}", row.nodes, style(at.1)) })
    };
    let dots: Vec<_> = rows.iter().filter_map(dot).collect();
    let (least, most) = extent(dots.iter().map(|dot| dot.at.1))?;
    let budgets = rows.iter().map(|row| (place(row.nodes), row.nodes.to_string())).collect();
    let mut chart = Chart::new(
        Axis::through("Nodes, on a logarithmic scale", budgets),
        Axis::linear(title, [least, most, 0.0, 1.0], 0.1, plain),
    );
    chart.join(&rows.iter().map(point).collect::<Vec<_>>());
    chart.dots = dots;
    Some(chart)
}

/// White's score in self-play against the starting value.
pub(crate) fn self_play(starts: &[ScoredStart]) -> Option<Chart> {
    scores(starts.iter().filter_map(|row| {
        let (x, y) = (f64::from(row.eval_cp), row.score.white_score?);
        let label = format!("{}: {}, scored {}", row.start.label(), signed(x), percent(y));
        Some((Dot { at: (x, y), label }, row.score.tally.interval()))
    }))
}

/// White's score in each part of the ranking against its mean value.
pub(crate) fn real_games(groups: &[Fifth]) -> Option<Chart> {
    scores(groups.iter().filter_map(|group| {
        let [values, _, score, _] = fifth_cells(group);
        let games = mbi_records::counted(group.score.games as usize, "game");
        let label = format!("{values}: scored {score} in {games}");
        Some((
            Dot { at: group.mean_cp.zip(group.score.white_score)?, label },
            group.score.tally.interval(),
        ))
    }))
}

/// Scores against values, each with its interval.
fn scores(points: impl Iterator<Item = (Dot, Option<(f64, f64)>)>) -> Option<Chart> {
    let (mut dots, mut whiskers) = (Vec::new(), Vec::new());
    for (dot, interval) in points {
        whiskers.extend(interval.map(|(low, high)| ((dot.at.0, low), (dot.at.0, high))));
        dots.push(dot);
    }
    let (least, most) = extent(dots.iter().map(|dot| dot.at.0))?;
    let ends = whiskers.iter().flat_map(|(low, high)| [low.1, high.1]);
    let scores = dots.iter().map(|dot| dot.at.1).chain(ends).chain([0.5]);
    let mut chart = Chart::new(
        Axis::linear(VALUE_TITLE, [least, most], 1.0, signed),
        Axis::linear("White’s score", scores, 0.05, percent),
    );
    (chart.dots, chart.whiskers) = (dots, whiskers);
    Some(chart)
}

/// The evaluation after each ply. Mate scores have no place on the scale, and leave gaps.
pub(crate) fn playout(game: &Game) -> Chart {
    let move_number = |ply: usize| 1.0 + ply as f64 / 2.0;
    let points = game.moves.iter().enumerate();
    let points: Vec<_> = points
        .map(|(ply, (_, score))| Some((move_number(ply), f64::from((*score)?.cp()?))))
        .collect();
    let values = points.iter().flatten().map(|point| point.1);
    let mut chart = Chart::new(
        Axis::linear("Move", [1.0, move_number(points.len().saturating_sub(1))], 1.0, plain),
        Axis::linear("Centipawns, from White’s side", values.chain([0.0]), 10.0, signed),
    );
    chart.join(&points);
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
