//! The section on real games.

use std::collections::BTreeMap;

use askama::Template;
use mbi_positions::Pair;

use crate::{
    chart::Chart,
    format::{count, figure, percent, range, signed},
    method::Tile,
    plots,
};

/// How well the values predicted White's score in games that people or engines played.
#[derive(Debug, Clone)]
pub struct RealGames {
    games: u64,
    without_value: u64,
    verdict: String,
    conclusion: String,
    slope: Option<f64>,
    interval: Option<(f64, f64)>,
    origin: String,
    fifths: Vec<GamesGroup>,
    /// White's wins, draws and losses.
    pub(crate) starts: BTreeMap<Pair, [u32; 3]>,
}

/// The games from one part of the ranking.
#[derive(Debug, Clone, Copy)]
pub struct GamesGroup {
    values: (i32, i32),
    pub(crate) mean_cp: Option<f64>,
    games: u32,
    pub(crate) white_score: Option<f64>,
    pub(crate) interval: Option<(f64, f64)>,
}

impl GamesGroup {
    /// Starts within this range of `values`, and White's score there from 0 to 1 with its interval.
    pub fn new(
        values: (i32, i32),
        mean_cp: Option<f64>,
        games: u32,
        white_score: Option<f64>,
        interval: Option<(f64, f64)>,
    ) -> Self {
        Self { values, mean_cp, games, white_score, interval }
    }

    pub(crate) fn cells(&self) -> [String; 4] {
        let values = Some((self.values.0.into(), self.values.1.into()));
        [
            range(values, signed),
            count(self.games as usize),
            figure(self.white_score, percent),
            range(self.interval, percent),
        ]
    }
}

#[derive(Template)]
#[template(path = "real-games.html")]
pub(crate) struct RealGamesSection<'a> {
    games: &'a RealGames,
    tiles: [Tile; 3],
    chart: Option<Chart>,
}

impl RealGames {
    /// So many `games`, of which some are from starts `without_value`, with the verdict as a word and
    /// in sentences.
    pub fn new(
        games: u64,
        without_value: u64,
        verdict: impl Into<String>,
        conclusion: impl Into<String>,
    ) -> Self {
        let (verdict, conclusion) = (verdict.into(), conclusion.into());
        let (slope, interval, origin, fifths, starts) = Default::default();
        Self { games, without_value, verdict, conclusion, slope, interval, origin, fifths, starts }
    }

    /// Sets the rise in White's score for 100 centipawns, and its 95% interval.
    pub fn with_slope(self, slope: Option<f64>, interval: Option<(f64, f64)>) -> Self {
        Self { slope, interval, ..self }
    }

    /// Sets a sentence on whose games they are.
    pub fn with_origin(self, origin: impl Into<String>) -> Self {
        Self { origin: origin.into(), ..self }
    }

    /// Adds the fifths of the ranking.
    pub fn with_fifths(mut self, fifths: impl IntoIterator<Item = GamesGroup>) -> Self {
        self.fifths.extend(fifths);
        self
    }

    /// Adds each start's wins, draws and losses for White, to show beside its board.
    pub fn with_starts(mut self, starts: impl IntoIterator<Item = (Pair, [u32; 3])>) -> Self {
        self.starts.extend(starts);
        self
    }

    pub(crate) fn section(&self) -> RealGamesSection<'_> {
        let unfitted =
            format!("{} from starts without a value", count(self.without_value as usize));
        let tiles = [
            Tile::new("Verdict", self.verdict.clone(), "on the values, not on any one start"),
            Tile::of_slope(self.slope, self.interval),
            Tile::new("Games", count(self.games as usize), unfitted),
        ];
        RealGamesSection { games: self, tiles, chart: plots::real_games(&self.fifths) }
    }
}
