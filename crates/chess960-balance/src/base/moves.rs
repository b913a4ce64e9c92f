//! The rated moves of a position: a MultiPV search in the form that a player reads.

use std::{fmt, num::NonZeroU8, str::FromStr};

use mbi_positions::{Colour, Pair};
use mbi_records::{Analysis, Budget, EngineIdentity, Score};
use mbi_uci::{Move, Variation};
use serde::{Deserialize, Serialize, Serializer};

use crate::base::error::{Error, Result, refuse};
use crate::base::hint::Setting;
use crate::base::method::GOOD_MOVE_CP;
use crate::base::opening::Opening;

/// The best moves of one position, from a MultiPV search.
///
/// For first moves whose replies are stored, each value is the weighted mean of that search and of
/// the searches of the replies. A MultiPV search divides its nodes among the moves, so its values
/// are not those of the published method.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Moves {
    /// The start.
    pub pair: Pair,
    /// The moves that lead from the start to this position.
    pub after: Variation,
    /// The side to move.
    pub to_move: Colour,
    /// The engine's name.
    pub engine: String,
    /// The engine's search fingerprint.
    pub fingerprint: String,
    /// The budget of the search.
    pub nodes: Budget,
    /// The depth of the search.
    pub depth: u32,
    /// The number of moves that were rated.
    pub lines: u32,
    /// The number of rated moves that are [good](RatedMove::good).
    pub good_moves: usize,
    /// Whether there may be more good moves, because all rated moves are good and some legal moves
    /// were not rated.
    pub may_be_more: bool,
    /// The moves, best first. There is at least one.
    pub moves: Vec<RatedMove>,
    /// The engine that searched the replies, if replies contribute to these first moves' values and
    /// lines.
    pub replies_engine: Option<String>,
    /// The budget of the searches of replies, or the smallest budget if they differ.
    pub replies_nodes: Option<Budget>,
    /// How many of the rated moves a search of this position itself rated. The others were rated
    /// only through their replies.
    #[serde(skip)]
    pub(crate) direct_lines: usize,
}

/// One move with its score and its line.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct RatedMove {
    /// The move. In JSON it is `uci` and `san`.
    #[serde(flatten, serialize_with = "serialize_uci_and_san")]
    pub first: Move,
    /// The move's score from White's side.
    pub score: Score,
    /// The score in centipawns, or `None` for a mate.
    pub eval_cp: Option<i32>,
    /// The centipawns that the move loses against the best move, for the side that plays it. It is
    /// `None` if either move has a mate score.
    pub loss_cp: Option<u32>,
    /// Whether the move loses at most 15 centipawns, or keeps a forced mate.
    pub good: bool,
    /// The engine's line, which begins with this move. If the replies to a first move are stored,
    /// the line continues with the best reply.
    pub pv: Variation,
    /// Whether the move's value rests on a single search of its replies.
    pub rough: bool,
    /// The budget of the deepest search that has rated the move.
    pub nodes: Budget,
    /// The squares of the undefended pawns that the move attacks.
    pub attacks: Vec<String>,
    /// The best replies to a first move, if they are stored.
    #[serde(skip)]
    pub(crate) replies: Vec<Self>,
}

fn serialize_uci_and_san<S: Serializer>(played: &Move, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map([("uci", played.uci()), ("san", played.san())])
}

impl RatedMove {
    /// Rates the first move of `pv`, which is a line from the position `before`. `score` is the
    /// move's score, and `best` is the score of the best move in that position.
    pub(crate) fn new(
        before: &Opening,
        pv: Variation,
        [score, best]: [Score; 2],
        nodes: Budget,
    ) -> Result<Self> {
        let Some(first) = pv.moves().first().cloned() else {
            return Err(Error::impossible("a line has no move"));
        };
        let (loss_cp, good) = assess_move(score, best, before.to_move());
        let attacks = before.position.undefended_pawns_attacked_by(&first);
        Ok(Self {
            first,
            score,
            eval_cp: score.cp(),
            loss_cp,
            good,
            pv,
            rough: false,
            nodes,
            attacks,
            replies: Vec::new(),
        })
    }

    /// Describes the move's threat, as in `attacks the undefended pawn on b7`. Returns `None` if
    /// the move attacks no undefended pawn.
    pub fn threat(&self) -> Option<String> {
        let pawns = match self.attacks.len() {
            0 => return None,
            1 => "pawn",
            _ => "pawns",
        };
        let squares = self.attacks.join(" and ");
        Some(format!("attacks the undefended {pawns} on {squares}"))
    }
}

impl Moves {
    /// Converts an analysis of `opening`, cutting each line to `plies`. Returns `None` if the
    /// budget was too small to complete a set of lines.
    pub(crate) fn read(
        opening: &Opening,
        analysis: &Analysis,
        engine: &EngineIdentity,
        plies: usize,
    ) -> Result<Option<Self>> {
        let Some(best) = analysis.best.first() else { return Ok(None) };

        let mut moves = Vec::new();
        for line in &analysis.best {
            let uci_moves: Vec<&str> = line.pv.split_ascii_whitespace().take(plies).collect();
            let pv = opening.variation(&uci_moves.join(" "))?;
            moves.push(RatedMove::new(opening, pv, [line.score, best.score], analysis.budget)?);
        }

        let good_moves = moves.iter().filter(|rated| rated.good).count();
        Ok(Some(Self {
            pair: opening.start(),
            after: opening.played().clone(),
            to_move: opening.to_move(),
            engine: engine.name.clone(),
            fingerprint: engine.fingerprint.clone(),
            nodes: analysis.budget,
            depth: best.depth,
            lines: analysis.lines,
            good_moves,
            may_be_more: good_moves == moves.len()
                && good_moves < opening.position.legal_move_count(),
            direct_lines: moves.len(),
            moves,
            replies_engine: None,
            replies_nodes: None,
        }))
    }

    /// Returns the number of good moves as text, such as `2` or `5 or more`.
    pub fn good_count(&self) -> String {
        if self.may_be_more {
            format!("{} or more", self.good_moves)
        } else {
            self.good_moves.to_string()
        }
    }

    /// Returns the engine's name, or both names if another engine searched the replies.
    pub fn engines(&self) -> String {
        name_engines(&self.engine, self.replies_engine.as_deref())
    }

    /// Describes the searches behind the values in whole sentences: engine, budget and depth.
    pub fn source(&self) -> String {
        let Self { engine, nodes, depth, .. } = self;
        let rated = self.direct_lines;
        let moves = if rated == 1 { "move" } else { "moves" };
        let direct =
            format!("{engine} rated {rated} {moves} with {nodes} nodes, to depth {depth}.");

        let (Some(engine), Some(nodes)) = (&self.replies_engine, self.replies_nodes) else {
            return direct;
        };
        let replies = format!(
            "{engine} searched the replies to each first move with at least {nodes} nodes."
        );
        if rated == 0 {
            return replies;
        }
        format!("{direct} {replies} A move's value is the weighted mean of its searches.")
    }
}

/// Names the engine of the first moves, and also the engine of the replies if that is different.
pub(crate) fn name_engines(first_moves_engine: &str, replies_engine: Option<&str>) -> String {
    match replies_engine {
        Some(other) if other != first_moves_engine => format!("{first_moves_engine} and {other}"),
        _ => first_moves_engine.into(),
    }
}

/// Returns the centipawns that a move loses against the best move, and whether the move is good.
///
/// Both scores are from White's side. If either is a mate, there is no loss in centipawns, and the
/// move is good if it leads to a mate by `mover`, or scores the same as the best move.
pub(crate) fn assess_move(score: Score, best: Score, mover: Colour) -> (Option<u32>, bool) {
    let sign: i64 = if mover == Colour::White { 1 } else { -1 };
    match (score, best) {
        (Score::Cp(cp), Score::Cp(best_cp)) => {
            let difference = sign * (i64::from(best_cp) - i64::from(cp));
            let loss = difference.clamp(0, u32::MAX.into()) as u32;
            (Some(loss), loss <= GOOD_MOVE_CP)
        }
        (Score::Mate(moves), _) if sign * i64::from(moves) > 0 => (None, true),
        _ => (None, score == best),
    }
}

/// The number of moves to rate, which UCI calls MultiPV. It parses from a positive number or `all`,
/// and the default is 5.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Lines(NonZeroU8);

impl Lines {
    /// Every legal move. No position has more than 218.
    pub const ALL: Self = Self(NonZeroU8::MAX);

    /// The default number of replies to rate after each first move.
    pub(crate) const REPLIES: Self = Self(NonZeroU8::new(3).unwrap());

    /// Asks for the best `count` moves. In a position with fewer legal moves, all are rated.
    ///
    /// # Errors
    ///
    /// Fails if `count` is zero.
    pub fn best(count: usize) -> Result<Self> {
        let Some(count) = NonZeroU8::new(count.try_into().unwrap_or(u8::MAX)) else {
            refuse!(
                InvalidSetting,
                [Setting::Lines],
                "the number of moves to rate must be a count from 1, or all"
            );
        };
        Ok(Self(count))
    }

    /// Returns the number of moves to rate in this position, capped at the number of its legal
    /// moves.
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
            // Text that is not a number gets the same error as zero.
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
        assess_move,
    };

    #[test]
    fn a_loss_is_measured_for_the_side_that_moves() {
        assert_eq!(assess_move(Cp(15), Cp(30), White), (Some(15), true));
        assert_eq!(assess_move(Cp(14), Cp(30), White), (Some(16), false));
        assert_eq!(assess_move(Cp(46), Cp(30), Black), (Some(16), false));
        assert_eq!(assess_move(Cp(-5), Cp(-20), Black), (Some(15), true));
    }

    #[test]
    fn a_mate_has_no_loss_in_centipawns() {
        assert_eq!(assess_move(Mate(-4), Mate(-1), Black), (None, true));
        assert_eq!(assess_move(Cp(-900), Mate(-1), Black), (None, false));
        assert_eq!(assess_move(Mate(-1), Cp(0), White), (None, false));
        assert_eq!(assess_move(Mate(-3), Mate(-3), White), (None, true));
        assert_eq!(assess_move(Mate(-1), Mate(-3), White), (None, false));
    }
}
