//! Moves and variations that are known to be legal, in both UCI and standard algebraic notation
//! (SAN).

use std::fmt;

use serde::{Serialize, Serializer};
use shakmaty::{CastlingMode, Chess, Position as _, san::SanPlus};

/// A legal move. It prints in standard algebraic notation, and is written as UCI in JSON and
/// tables.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Move {
    uci: String,
    san: String,
}

impl Move {
    /// Returns the move as engines write it, such as `g1f3`. Castling is written as king takes
    /// rook.
    pub fn uci(&self) -> &str {
        &self.uci
    }

    /// Returns the move as players write it, such as `Nf3` or `O-O`.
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

/// A sequence of legal moves. It prints as `1. e4 c5 2. Nf3`, and is written as UCI in JSON.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Variation {
    /// The number of plies played before the first move, which sets the move numbers.
    earlier_plies: usize,
    moves: Vec<Move>,
}

impl Variation {
    /// Creates an empty variation that starts at this position.
    pub(crate) fn starting_at(chess: &Chess) -> Self {
        let whole_moves = chess.fullmoves().get() as usize - 1;
        let white_has_moved = chess.turn().is_black();
        Self { earlier_plies: 2 * whole_moves + usize::from(white_has_moved), moves: Vec::new() }
    }

    /// Plays a legal move on `chess`, and appends it to this variation.
    pub(crate) fn play(&mut self, chess: &mut Chess, legal: shakmaty::Move) {
        let uci = legal.to_uci(CastlingMode::Chess960).to_string();
        let san = SanPlus::from_move_and_play_unchecked(chess, legal).to_string();
        self.moves.push(Move { uci, san });
    }

    /// Returns the moves, in order.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Returns the first `plies` moves, or the whole variation if it is shorter.
    #[must_use]
    pub fn beginning(&self, plies: usize) -> Self {
        Self { moves: self.moves.iter().take(plies).cloned().collect(), ..*self }
    }

    /// Returns the moves that follow the first `plies`.
    #[must_use]
    pub fn after(&self, plies: usize) -> Self {
        let moves = self.moves.iter().skip(plies).cloned().collect();
        Self { earlier_plies: self.earlier_plies + plies, moves }
    }

    /// Returns this variation followed by `more`, which must begin where this one ends.
    #[must_use]
    pub fn followed_by(&self, more: &Self) -> Self {
        Self { moves: [&self.moves[..], &more.moves].concat(), ..*self }
    }

    /// Returns the moves in UCI notation, separated by spaces.
    pub fn uci(&self) -> String {
        self.moves.iter().map(Move::uci).collect::<Vec<_>>().join(" ")
    }
}

impl fmt::Display for Variation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut numbered_moves = Vec::with_capacity(self.moves.len());
        for (index, played) in self.moves.iter().enumerate() {
            let ply = self.earlier_plies + index;
            let move_number = ply / 2 + 1;
            let is_white = ply.is_multiple_of(2);
            numbered_moves.push(if is_white {
                format!("{move_number}. {played}")
            } else if index == 0 {
                format!("{move_number}... {played}")
            } else {
                played.to_string()
            });
        }
        f.pad(&numbered_moves.join(" "))
    }
}

impl Serialize for Variation {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.uci())
    }
}
