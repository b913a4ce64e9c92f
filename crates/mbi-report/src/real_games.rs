//! The section on real games.

use std::collections::BTreeMap;

use askama::Template;
use mbi_positions::Pair;
use mbi_stats::{Fifth, Slope};

use crate::{
    chart::Chart,
    format::{count, figure, percent, range, signed},
    method::Tile,
    plots,
};

/// How well the values predicted White's score in games that people or engines played.
#[derive(Debug, Clone)]
pub struct RealGames {
    /// How many games count.
    pub games: u64,
    /// How many of those are from starts without a value.
    pub without_value: u64,
    /// The rise in White's score for 100 centipawns.
    pub slope: Slope,
    /// A sentence on whose games they are.
    pub origin: String,
    /// What the verdict means, in sentences.
    pub conclusion: String,
    /// The fifths of the ranking.
    pub fifths: Vec<Fifth>,
    /// White's wins, draws and losses from each start, to show beside its board.
    pub results: BTreeMap<Pair, [u32; 3]>,
}

pub(crate) fn fifth_cells(&Fifth { min_cp, max_cp, score, .. }: &Fifth) -> [String; 4] {
    [
        range(Some((min_cp.into(), max_cp.into())), signed),
        count(score.games as usize),
        figure(score.white_score, percent),
        range(score.tally.interval(), percent),
    ]
}

#[derive(Template)]
#[template(path = "real-games.html")]
pub(crate) struct RealGamesSection<'a> {
    games: &'a RealGames,
    tiles: [Tile; 3],
    chart: Option<Chart>,
}

impl RealGames {
    pub(crate) fn section(&self) -> RealGamesSection<'_> {
        let unfitted =
            format!("{} from starts without a value", count(self.without_value as usize));
        let tiles = [
            Tile::of_verdict(self.slope.verdict(), "on the values, not on any one start"),
            Tile::of_slope(self.slope),
            Tile::new("Games", count(self.games as usize), unfitted),
        ];
        RealGamesSection { games: self, tiles, chart: plots::real_games(&self.fifths) }
    }
}
