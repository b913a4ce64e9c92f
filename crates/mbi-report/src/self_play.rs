//! The section on self-play.

use askama::Template;
use mbi_positions::Pair;
use mbi_records::Budget;
use mbi_stats::{Correlation, Slope, Tally, WhiteScore};

use crate::{
    chart::Chart,
    format::{self, correlation, count, figure, percent, range, signed},
    method::Tile,
    plots,
};

/// How well the starting values predicted White's score in self-play.
#[derive(Debug, Clone)]
pub struct SelfPlay {
    /// The budget of each move.
    pub move_nodes: Budget,
    /// A sentence on where the starting values come from.
    pub setting: String,
    /// The sample.
    pub starts: Vec<ScoredStart>,
    /// Whether it was taken only from the two ends of the ranking.
    pub is_of_the_ends: bool,
    /// Between value and score.
    pub correlation: Correlation,
    /// The rise in White's score for 100 centipawns.
    pub slope: Slope,
    /// How many games are played over all starts.
    pub games: u32,
    /// How many of those differ in their moves.
    pub distinct_games: u32,
    /// How many are planned but not played.
    pub missing_games: u32,
    /// The best-rated pairs that played beside the sample.
    pub top_rated: Vec<ScoredStart>,
    /// White's score over all of those.
    pub top_rated_score: Option<WhiteScore>,
}

/// The self-play games of one start.
#[derive(Debug, Clone, Copy)]
pub struct ScoredStart {
    /// The start.
    pub start: Pair,
    /// Its value.
    pub eval_cp: i32,
    /// The results.
    pub score: WhiteScore,
    /// How many of the games differ in their moves.
    pub distinct_games: u32,
}

#[derive(Template)]
#[template(path = "validation.html")]
pub(crate) struct SelfPlaySection<'a> {
    validation: &'a SelfPlay,
    tiles: Vec<Tile>,
    chart: Option<Chart>,
    /// Each table's title, with its rows.
    tables: Vec<(&'static str, Vec<ScoreRow>)>,
}

/// A start's link and name, with its other cells.
type ScoreRow = (String, String, Vec<String>);

impl<'a> SelfPlaySection<'a> {
    pub(crate) fn new(validation: &'a SelfPlay) -> Self {
        let SelfPlay { move_nodes, starts, correlation: fit, top_rated, .. } = validation;
        let [games, distinct, missing] =
            [validation.games, validation.distinct_games, validation.missing_games]
                .map(|games| games as usize);
        let scope = match validation.is_of_the_ends {
            true => "on the two ends of the ranking, which were all that was played",
            false => "on the order, not on any one start",
        };
        let verdict = match missing {
            0 => Tile::of_verdict(fit.verdict(), scope),
            _ => Tile::new(
                "Verdict",
                "none yet".into(),
                format!("games missing: {}", count(missing)),
            ),
        };
        let of_95 = |ends, style| format!("95% interval {}", range(ends, style));
        let interval = of_95(fit.ci_low.zip(fit.ci_high), correlation);
        let remark = format!("at {move_nodes} nodes a move, {} distinct", count(distinct));
        let mut tiles = vec![
            verdict,
            Tile::new("Spearman", figure(fit.spearman, correlation), interval),
            Tile::of_slope(validation.slope),
            Tile::new("Games", count(games), remark),
        ];
        let mut tables = vec![("The scores of each start", starts.iter().map(score_row).collect())];
        if let Some(top) = validation.top_rated_score {
            let (score, interval) =
                (figure(top.white_score, percent), of_95(top.tally.interval(), percent));
            tiles.push(Tile::new("White’s score from the top-rated", score, interval));
            tables.push((
                "The scores of the top-rated pairs",
                top_rated.iter().map(score_row).collect(),
            ));
        }
        Self { validation, tiles, chart: plots::self_play(starts), tables }
    }
}

fn score_row(&ScoredStart { start, eval_cp, score, distinct_games }: &ScoredStart) -> ScoreRow {
    let Tally { wins, draws, losses, .. } = score.tally;
    let mut cells = vec![signed(eval_cp.into()), count(score.games as usize)];
    cells.extend([wins, draws, losses, distinct_games].map(|games| games.to_string()));
    cells.extend([figure(score.white_score, percent), range(score.tally.interval(), percent)]);
    (format::link(start), start.label(), cells)
}
