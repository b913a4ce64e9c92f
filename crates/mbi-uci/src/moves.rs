//! Moves as values: legal where they were made, and known in both notations.

use std::fmt;

use serde::{Serialize, Serializer};
use shakmaty::{CastlingMode, Chess, Position as _, san::SanPlus};

/// A legal move. It prints in standard algebraic notation, and is UCI in JSON and tables.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Move {
    uci: String,
    san: String,
}

impl Move {
    /// The move as engines write it, such as `g1f3`. Castling is king takes rook.
    pub fn uci(&self) -> &str {
        &self.uci
    }

    /// The move as players write it, such as `Nf3` or `O-O`.
    pub fn san(&self) -> &str {
        &self.san
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.san)
    }
}

impl Serialize for Move {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.uci)
    }
}

/// Legal moves, one after the other. It prints as `1. e4 c5 2. Nf3`, and is UCI in JSON.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Variation {
    /// How many plies the game had before the first of these.
    earlier_plies: usize,
    moves: Vec<Move>,
}

impl Variation {
    /// No moves yet, from this position.
    pub(crate) fn starting_at(chess: &Chess) -> Self {
        let whole_moves = chess.fullmoves().get() as usize - 1;
        Self { earlier_plies: 2 * whole_moves + chess.turn().fold_wb(0, 1), moves: Vec::new() }
    }

    /// Plays a legal move on `chess`, and adds it.
    pub(crate) fn play(&mut self, chess: &mut Chess, legal: shakmaty::Move) {
        let uci = legal.to_uci(CastlingMode::Chess960).to_string();
        let san = SanPlus::from_move_and_play_unchecked(chess, legal).to_string();
        self.moves.push(Move { uci, san });
    }

    /// The moves, in order.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Its first `plies` moves, or all if it has no more.
    #[must_use]
    pub fn beginning(&self, plies: usize) -> Self {
        Self { moves: self.moves.iter().take(plies).cloned().collect(), ..*self }
    }

    /// The moves that follow its first `plies`.
    #[must_use]
    pub fn after(&self, plies: usize) -> Self {
        let moves = self.moves.iter().skip(plies).cloned().collect();
        Self { earlier_plies: self.earlier_plies + plies, moves }
    }

    /// These moves, and then `more`, which must begin where these end.
    #[must_use]
    pub fn followed_by(&self, more: &Self) -> Self {
        Self { moves: [&self.moves[..], &more.moves].concat(), ..*self }
    }

    /// The moves as engines write them, between spaces.
    pub fn uci(&self) -> String {
        Vec::from_iter(self.moves.iter().map(Move::uci)).join(" ")
    }
}

impl fmt::Display for Variation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words = (self.earlier_plies..).zip(&self.moves).map(|(ply, played)| {
            let number = ply / 2 + 1;
            match ply % 2 {
                0 => format!("{number}. {played}"),
                _ if ply == self.earlier_plies => format!("{number}... {played}"),
                _ => played.to_string(),
            }
        });
        f.pad(&Vec::from_iter(words).join(" "))
    }
}

impl Serialize for Variation {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.uci())
    }
}
