//! The Method page's section on real games.

use askama::Template;
use mbi_stats::Fifth;

use crate::{
    chart::Chart,
    format::{figure, format_count, percent, range, value_range},
    games::RealGames,
    plots,
    tile::Tile,
};

/// The verdict on real games, with a plot and a table of each fifth of the ranking.
#[derive(Template)]
#[template(path = "real-games.html")]
pub(crate) struct RealGamesSection<'a> {
    games: &'a RealGames,
    tiles: [Tile; 3],
    chart: Option<Chart>,
}

impl<'a> RealGamesSection<'a> {
    pub(super) fn new(games: &'a RealGames) -> Self {
        let without_value = format_count(games.without_value as usize);
        let remark = format!("{without_value} from starts without a value");
        let tiles = [
            Tile::verdict(games.slope.verdict(), "on the values as a whole, not on any one start"),
            Tile::slope(games.slope),
            Tile::new("Games", format_count(games.games as usize), remark),
        ];
        Self { games, tiles, chart: plots::real_games(&games.fifths) }
    }
}

/// Returns the table's row for one fifth of the ranking, in the order of the columns.
fn fifth_cells(fifth: &Fifth) -> [String; 4] {
    [
        value_range(fifth.min_cp, fifth.max_cp),
        format_count(fifth.score.games as usize),
        figure(fifth.score.white_score, percent),
        range(fifth.score.tally.interval(), percent),
    ]
}
