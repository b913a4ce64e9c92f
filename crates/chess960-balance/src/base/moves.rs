//! An analysis as a player reads it.

use std::{fmt, num::NonZeroU8, str::FromStr};

use mbi_positions::{Colour, Pair};
use mbi_records::{Analysis, Budget, EngineIdentity, Score};
use mbi_uci::{Move, Variation};
use serde::{Deserialize, Serialize, Serializer};

use crate::base::error::{Error, Result, refusal};
use crate::base::hint::Setting;
use crate::base::method::GOOD_MOVE_CP;
use crate::base::opening::Opening;

/// The best moves of one position, from a search with several variations. For first moves whose
/// replies are stored, each value is the weighted mean of that search and those of the replies.
///
/// Such a search shares its nodes among the moves, so its values are not the method's.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Moves {
    /// The start.
    pub pair: Pair,
    /// The moves played from it.
    pub after: Variation,
    /// Whose moves these are.
    pub to_move: Colour,
    /// The engine's name.
    pub engine: String,
    /// The engine's search fingerprint.
    pub fingerprint: String,
    /// The budget.
    pub nodes: Budget,
    /// The depth of the search.
    pub depth: u32,
    /// How many moves were rated.
    pub lines: u32,
    /// How many of those are good.
    pub good_moves: usize,
    /// Whether there may be more, because all are good and some legal moves were not rated.
    pub may_be_more: bool,
    /// The moves, best first. There is at least one.
    pub moves: Vec<RatedMove>,
    /// The engine whose replies have a share in the values of these first moves, and give their lines.
    pub replies_engine: Option<String>,
    /// The budget of those replies, or the smallest if they differ.
    pub replies_nodes: Option<Budget>,
    /// How many of the `lines` are from a search of this very position.
    #[serde(skip)]
    pub(crate) own_lines: usize,
}

/// One move, and what follows from it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct RatedMove {
    /// The move. In JSON it is `uci` and `san`.
    #[serde(flatten, serialize_with = "in_both_notations")]
    pub first: Move,
    /// Its score from White's side.
    pub score: Score,
    /// The same in centipawns. A mate has none.
    pub eval_cp: Option<i32>,
    /// The centipawns that it gives away against the best move, for the side that plays it. There is
    /// no such number where either has a mate score.
    pub loss_cp: Option<u32>,
    /// Whether it loses at most 15 centipawns, or keeps a forced mate.
    pub good: bool,
    /// The engine's line, which begins with this move. After a first move it goes on with the best
    /// reply, where the replies are stored.
    pub pv: Variation,
    /// Whether only one search of its replies has rated it.
    pub rough: bool,
    /// The budget of the deepest search that has rated it.
    pub nodes: Budget,
    /// The squares of the undefended pawns that come under attack by it.
    pub attacks: Vec<String>,
    /// The best replies to a first move, where those are stored.
    #[serde(skip)]
    pub(crate) replies: Vec<Self>,
}

fn in_both_notations<S: Serializer>(played: &Move, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map([("uci", played.uci()), ("san", played.san())])
}

impl RatedMove {
    /// The move with which `pv` begins, with its score and that of the best move.
    pub(crate) fn new(
        before: &Opening,
        pv: Variation,
        [score, best]: [Score; 2],
        nodes: Budget,
    ) -> Result<Self> {
        let first =
            pv.moves().first().ok_or_else(|| Error::impossible("a line has no move"))?.clone();
        let (loss_cp, good) = judge(score, best, before.to_move());
        let (eval_cp, attacks) = (score.cp(), before.position.undefended_pawns_attacked_by(&first));
        Ok(Self {
            first,
            score,
            eval_cp,
            loss_cp,
            good,
            pv,
            rough: false,
            nodes,
            attacks,
            replies: Vec::new(),
        })
    }

    /// What it attacks, as in `attacks the undefended pawn on b7`, if it attacks any such pawn.
    pub fn threat(&self) -> Option<String> {
        let pawns = if self.attacks.len() > 1 { "pawns" } else { "pawn" };
        let squares = Some(self.attacks.join(" and ")).filter(|squares| !squares.is_empty())?;
        Some(format!("attacks the undefended {pawns} on {squares}"))
    }
}

impl Moves {
    /// Reads an analysis of `opening`, with its lines cut to `plies`. One whose budget was too small
    /// for a set of lines gives nothing.
    pub(crate) fn read(
        opening: &Opening,
        analysis: &Analysis,
        engine: &EngineIdentity,
        plies: usize,
    ) -> Result<Option<Self>> {
        let (Some(best), to_move) = (analysis.best.first(), opening.to_move()) else {
            return Ok(None);
        };
        let mut moves = Vec::new();
        for line in &analysis.best {
            let ucis = Vec::from_iter(line.pv.split_ascii_whitespace().take(plies));
            let pv = opening.variation(&ucis.join(" "))?;
            moves.push(RatedMove::new(opening, pv, [line.score, best.score], analysis.budget)?);
        }
        let good_moves = moves.iter().filter(|rated| rated.good).count();
        Ok(Some(Self {
            pair: opening.start(),
            after: opening.played().clone(),
            to_move,
            engine: engine.name.clone(),
            fingerprint: engine.fingerprint.clone(),
            nodes: analysis.budget,
            depth: best.depth,
            lines: analysis.lines,
            good_moves,
            may_be_more: good_moves == moves.len()
                && good_moves < opening.position.legal_move_count(),
            own_lines: moves.len(),
            moves,
            replies_engine: None,
            replies_nodes: None,
        }))
    }

    /// The number of good moves in words: `2`, or `5 or more`.
    pub fn good_count(&self) -> String {
        format!("{}{}", self.good_moves, if self.may_be_more { " or more" } else { "" })
    }

    /// The name of the engine, or those of both if the replies are by another.
    pub fn engines(&self) -> String {
        name_engines(&self.engine, self.replies_engine.as_deref())
    }

    /// Where the values come from, in whole sentences: engine, budget and depth.
    pub fn source(&self) -> String {
        let Self { engine, nodes, depth, own_lines, .. } = self;
        let moves = if *own_lines == 1 { "move" } else { "moves" };
        let own =
            format!("{engine} rated {own_lines} {moves} with {nodes} nodes, to depth {depth}.");
        let Some((engine, nodes)) = self.replies_engine.as_ref().zip(self.replies_nodes) else {
            return own;
        };
        let replies = format!(
            "{engine} searched the replies to each first move with at least {nodes} nodes."
        );
        match own_lines {
            0 => replies,
            _ => format!("{own} {replies} A move's value is the weighted mean of its searches."),
        }
    }
}

/// The engine of the first moves, or both if the replies are by another.
pub(crate) fn name_engines(of_first_moves: &str, of_replies: Option<&str>) -> String {
    match of_replies.filter(|other| *other != of_first_moves) {
        Some(other) => format!("{of_first_moves} and {other}"),
        None => of_first_moves.into(),
    }
}

/// What a move loses against the best, and whether it is good.
pub(crate) fn judge(score: Score, best: Score, mover: Colour) -> (Option<u32>, bool) {
    let sign: i64 = if mover == Colour::White { 1 } else { -1 };
    match (score, best) {
        (Score::Cp(own), Score::Cp(best)) => {
            let loss = (sign * (i64::from(best) - i64::from(own))).clamp(0, u32::MAX.into()) as u32;
            (Some(loss), loss <= GOOD_MOVE_CP)
        }
        (Score::Mate(moves), _) if sign * i64::from(moves) > 0 => (None, true),
        _ => (None, score == best),
    }
}

/// How many moves to rate: a number from 1, or `all`. The default is 5.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Lines(NonZeroU8);

impl Lines {
    /// Every legal move. No position has more than 218.
    pub const ALL: Self = Self(NonZeroU8::MAX);

    /// How many replies to each first move are rated, unless another number is asked for.
    pub(crate) const REPLIES: Self = Self(NonZeroU8::new(3).unwrap());

    /// The best `count` moves, or all where there are no more.
    ///
    /// # Errors
    ///
    /// Fails if `count` is zero.
    pub fn best(count: usize) -> Result<Self> {
        let count = NonZeroU8::new(count.try_into().unwrap_or(u8::MAX));
        count.map(Self).ok_or_else(|| {
            refusal!(
                InvalidSetting,
                [Setting::Lines],
                "the number of moves to rate must be a count from 1, or all"
            )
        })
    }

    /// How many that is in this position.
    pub(crate) fn count_in(self, opening: &Opening) -> u32 {
        u32::from(self.0.get()).min(opening.position.legal_move_count() as u32)
    }
}

impl Default for Lines {
    fn default() -> Self {
        Self(const { NonZeroU8::new(5).unwrap() })
    }
}

impl FromStr for Lines {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if text.eq_ignore_ascii_case("all") {
            Ok(Self::ALL)
        } else {
            Self::best(text.parse().unwrap_or(0))
        }
    }
}

impl fmt::Display for Lines {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::ALL { f.pad("all") } else { self.0.fmt(f) }
    }
}

#[cfg(test)]
mod tests {
    use super::{
        Colour::{Black, White},
        Score::{Cp, Mate},
        judge,
    };

    #[test]
    fn a_loss_is_for_the_side_that_moves() {
        assert_eq!(judge(Cp(15), Cp(30), White), (Some(15), true));
        assert_eq!(judge(Cp(14), Cp(30), White), (Some(16), false));
        assert_eq!(judge(Cp(46), Cp(30), Black), (Some(16), false));
        assert_eq!(judge(Cp(-5), Cp(-20), Black), (Some(15), true));
    }

    #[test]
    fn a_mate_is_no_number_of_centipawns() {
        assert_eq!(judge(Mate(-4), Mate(-1), Black), (None, true));
        assert_eq!(judge(Cp(-900), Mate(-1), Black), (None, false));
        assert_eq!(judge(Mate(-1), Cp(0), White), (None, false));
        assert_eq!(judge(Mate(-3), Mate(-3), White), (None, true));
        assert_eq!(judge(Mate(-1), Mate(-3), White), (None, false));
    }
}
