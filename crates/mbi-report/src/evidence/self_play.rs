//! The Method page's section on self-play.

use askama::Template;
use mbi_stats::{Correlation, WhiteScore};

use crate::{
    chart::Chart,
    format::{self, correlation, figure, format_count, percent, range, signed},
    games::{ScoredStart, SelfPlay},
    plots,
    tile::Tile,
};

/// The verdict on self-play, with a plot and tables of White's score from each start.
#[derive(Template)]
#[template(path = "self-play.html")]
pub(crate) struct SelfPlaySection<'a> {
    self_play: &'a SelfPlay,
    tiles: Vec<Tile>,
    chart: Option<Chart>,
    tables: Vec<ScoreTable>,
}

/// A table that is collapsed at first, with one row for each start.
struct ScoreTable {
    title: &'static str,
    rows: Vec<ScoreRow>,
}

/// The results from one start.
struct ScoreRow {
    name: String,
    link: String,
    /// The cells after the start's name, in the order of the columns.
    cells: [String; 8],
}

impl<'a> SelfPlaySection<'a> {
    pub(super) fn new(self_play: &'a SelfPlay) -> Self {
        let mut tiles = vec![
            verdict_tile(self_play),
            spearman_tile(&self_play.correlation),
            Tile::slope(self_play.slope),
            games_tile(self_play),
        ];
        let mut tables = vec![ScoreTable::new("The scores of each start", &self_play.starts)];

        if let Some(score) = self_play.top_rated_score {
            tiles.push(top_rated_tile(score));
            tables.push(ScoreTable::new("The scores of the top-rated pairs", &self_play.top_rated));
        }
        Self { self_play, tiles, chart: plots::self_play(&self_play.starts), tables }
    }
}

/// Returns the verdict, which is withheld until every planned game has been played.
fn verdict_tile(self_play: &SelfPlay) -> Tile {
    if self_play.missing_games > 0 {
        let remark = format!("games missing: {}", format_count(self_play.missing_games as usize));
        return Tile::new("Verdict", "none yet".into(), remark);
    }
    let scope = if self_play.samples_only_extremes {
        "on the two ends of the ranking, as no other starts were played"
    } else {
        "on the order of the starts, not on any one start"
    };
    Tile::verdict(self_play.correlation.verdict(), scope)
}

fn spearman_tile(fit: &Correlation) -> Tile {
    let interval = range(fit.ci_low.zip(fit.ci_high), correlation);
    Tile::new("Spearman", figure(fit.spearman, correlation), format!("95% interval {interval}"))
}

fn games_tile(self_play: &SelfPlay) -> Tile {
    let distinct = format_count(self_play.distinct_games as usize);
    let remark = format!("at {} nodes a move, {distinct} distinct", self_play.move_nodes);
    Tile::new("Games", format_count(self_play.games as usize), remark)
}

fn top_rated_tile(score: WhiteScore) -> Tile {
    let remark = format!("95% interval {}", range(score.tally.interval(), percent));
    Tile::new("White’s score in the top-rated pairs", figure(score.white_score, percent), remark)
}

impl ScoreTable {
    fn new(title: &'static str, starts: &[ScoredStart]) -> Self {
        Self { title, rows: starts.iter().map(ScoreRow::new).collect() }
    }
}

impl ScoreRow {
    fn new(scored: &ScoredStart) -> Self {
        let tally = scored.score.tally;
        let cells = [
            signed(scored.eval_cp.into()),
            format_count(scored.score.games as usize),
            tally.wins.to_string(),
            tally.draws.to_string(),
            tally.losses.to_string(),
            scored.distinct_games.to_string(),
            figure(scored.score.white_score, percent),
            range(tally.interval(), percent),
        ];
        Self { name: scored.start.label(), link: format::link(scored.start), cells }
    }
}
