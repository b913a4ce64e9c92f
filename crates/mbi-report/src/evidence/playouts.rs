//! The Method page's section on play-outs, in which the engine plays a single game against itself.

use std::collections::BTreeMap;

use mbi_positions::Pair;
use mbi_records::Game;

use crate::{chart::Chart, format, plots};

/// The plot of one play-out, with a link that replays it on the board.
pub(crate) struct PlayoutCard {
    pub(crate) name: String,
    pub(crate) link: String,
    pub(crate) summary: String,
    pub(crate) chart: Chart,
}

/// Returns a card for each play-out. The links number the play-outs of each start from 1.
pub(super) fn cards(playouts: &[(Pair, Game)]) -> Vec<PlayoutCard> {
    let mut counts = BTreeMap::<Pair, usize>::new();
    let mut cards = Vec::new();
    for (start, game) in playouts {
        let number = counts.entry(*start).or_default();
        *number += 1;
        cards.push(PlayoutCard {
            name: start.label(),
            link: format!("{}&playout={number}", format::link(*start)),
            summary: format!("{} nodes a move; {}", game.spec.move_nodes(), format::ending(game)),
            chart: plots::playout(game),
        });
    }
    cards
}
