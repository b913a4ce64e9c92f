//! The parts that both kinds of report have on their page of data and method.

use std::collections::BTreeMap;

use askama::Template;
use mbi_positions::Pair;
use mbi_records::Game;
use mbi_stats::{Slope, Verdict};

use crate::{
    About,
    chart::Chart,
    format::{self, figure, range},
    parts, plots,
    self_play::SelfPlaySection,
};

/// The sections on games that the engine has played.
pub(crate) struct Evidence<'a> {
    pub(crate) validation: Option<SelfPlaySection<'a>>,
    pub(crate) playouts: Vec<PlayoutCard>,
}

impl<'a> Evidence<'a> {
    pub(crate) fn new(about: &'a About) -> Self {
        let validation = about.self_play.as_ref().map(SelfPlaySection::new);
        Self { validation, playouts: playout_cards(&about.playouts) }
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

    pub(crate) fn of_slope(fit: Slope) -> Self {
        let points = |slope: f64| format!("{slope:+.1}");
        let interval = range(fit.slope_low.zip(fit.slope_high), points);
        Self::new(
            "Slope",
            figure(fit.slope, points),
            format!("points for 100 cp; 95% interval {interval}"),
        )
    }

    pub(crate) fn of_verdict(verdict: Option<Verdict>, scope: &str) -> Self {
        Self::new("Verdict", verdict.map_or("undefined".into(), |known| known.to_string()), scope)
    }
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
