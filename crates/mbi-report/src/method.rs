//! The parts that both kinds of report have on their page of data and method.

use std::collections::BTreeMap;

use askama::Template;
use mbi_positions::Pair;
use mbi_records::Game;

use crate::{
    ValidatedStart, Validation,
    chart::Chart,
    format::{self, correlation, count, figure, percent, range, signed},
    parts, plots,
};

/// The sections on games that the engine has played.
pub(crate) struct Evidence<'a> {
    pub(crate) validation: Option<ValidationSection<'a>>,
    pub(crate) playouts: Vec<PlayoutCard>,
}

impl<'a> Evidence<'a> {
    pub(crate) fn new(validation: Option<&'a Validation>, playouts: &[(Pair, Game)]) -> Self {
        Self {
            validation: validation.map(ValidationSection::new),
            playouts: playout_cards(playouts),
        }
    }
}

/// A headline figure.
#[derive(Template)]
#[template(path = "tile.html")]
pub(crate) struct Tile {
    label: &'static str,
    figure: String,
    remark: String,
}

impl Tile {
    pub(crate) fn new(label: &'static str, figure: String, remark: impl Into<String>) -> Self {
        Self { label, figure, remark: remark.into() }
    }

    pub(crate) fn of_slope(slope: Option<f64>, interval: Option<(f64, f64)>) -> Self {
        let points = |slope: f64| format!("{slope:+.1}");
        let remark = format!("points for 100 cp; 95% interval {}", range(interval, points));
        Self::new("Slope", figure(slope, points), remark)
    }
}

#[derive(Template)]
#[template(path = "validation.html")]
pub(crate) struct ValidationSection<'a> {
    validation: &'a Validation,
    tiles: Vec<Tile>,
    chart: Option<Chart>,
    /// Each table's title, with its rows.
    tables: Vec<(&'static str, Vec<ScoreRow>)>,
}

/// A start's link and name, with its other cells.
type ScoreRow = (String, String, Vec<String>);

impl<'a> ValidationSection<'a> {
    fn new(validation: &'a Validation) -> Self {
        let Validation {
            move_nodes, starts, spearman, interval, verdict, games, top_rated, ..
        } = validation;
        let played = games.map_or(starts.iter().map(|row| row.games).sum(), |games| games.played);
        let distinct = games.map(|games| format!(", {} distinct", count(games.distinct)));
        let verdict = match games.map_or(0, |games| games.missing) {
            0 => {
                let verdict = verdict.as_deref().unwrap_or(format::UNDEFINED);
                let scope = match validation.is_of_the_ends {
                    true => "on the two ends of the ranking, which were all that was played",
                    false => "on the order, not on any one start",
                };
                Tile::new("Verdict", verdict.into(), scope)
            }
            missing => Tile::new(
                "Verdict",
                "none yet".into(),
                format!("games missing: {}", count(missing)),
            ),
        };
        let of_95 = |ends, style| format!("95% interval {}", range(ends, style));
        let mut tiles = vec![
            verdict,
            Tile::new("Spearman", figure(*spearman, correlation), of_95(*interval, correlation)),
            Tile::of_slope(validation.slope, validation.slope_interval),
            Tile::new(
                "Games",
                count(played),
                format!("at {move_nodes} nodes a move{}", distinct.unwrap_or_default()),
            ),
        ];
        let mut tables = vec![("The scores of each start", starts.iter().map(score_row).collect())];
        if let Some(top) = top_rated {
            let label = "White’s score from the top-rated";
            tiles.push(Tile::new(
                label,
                figure(top.white_score, percent),
                of_95(top.interval, percent),
            ));
            tables.push((
                "The scores of the top-rated pairs",
                top.starts.iter().map(score_row).collect(),
            ));
        }
        Self { validation, tiles, chart: plots::validation(starts), tables }
    }
}

fn score_row(row: &ValidatedStart) -> ScoreRow {
    let mut cells = vec![signed(row.eval_cp.into()), count(row.games)];
    cells
        .extend((0..4).map(|at| figure(row.counts.map(|counts| counts[at].into()), format::plain)));
    cells.extend([figure(Some(row.white_score), percent), range(row.interval, percent)]);
    (format::link(row.start), row.start.label(), cells)
}

pub(crate) struct PlayoutCard {
    pub(crate) name: String,
    pub(crate) link: String,
    pub(crate) summary: String,
    pub(crate) chart: Chart,
}

fn playout_cards(playouts: &[(Pair, Game)]) -> Vec<PlayoutCard> {
    let mut seen = BTreeMap::<Pair, usize>::new();
    let cards = playouts.iter().map(|(start, game)| {
        let number = seen.entry(*start).or_default();
        *number += 1;
        PlayoutCard {
            name: start.label(),
            link: format!("{}&playout={number}", format::link(*start)),
            summary: format!("{} nodes a move; {}", game.spec.move_nodes(), parts::ending(game)),
            chart: plots::playout(game),
        }
    });
    cards.collect()
}
