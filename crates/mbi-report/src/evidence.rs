//! The sections of the Method page that test the engine's evaluations against games: real games,
//! self-play and play-outs. Both kinds of report have them.

mod playouts;
mod real_games;
mod self_play;

use self::{playouts::PlayoutCard, real_games::RealGamesSection, self_play::SelfPlaySection};
use crate::about::About;

/// The sections on games. Each is missing or empty if the report has no games of its kind.
pub(crate) struct Evidence<'a> {
    pub(crate) real_games: Option<RealGamesSection<'a>>,
    pub(crate) self_play: Option<SelfPlaySection<'a>>,
    pub(crate) playouts: Vec<PlayoutCard>,
}

impl<'a> Evidence<'a> {
    pub(crate) fn new(about: &'a About) -> Self {
        Self {
            real_games: about.real_games.as_ref().map(RealGamesSection::new),
            self_play: about.self_play.as_ref().map(SelfPlaySection::new),
            playouts: playouts::cards(&about.playouts),
        }
    }
}
