//! What a player can know of a start without an engine: its loose pawns, and how to castle.

use std::fmt;

use serde::Serialize;

use crate::{Colour, Pair, Sp, Square, rank};

/// The facts of a start. They need no engine.
///
/// ```
/// use mbi_positions::{CastlingMethod, Pair};
///
/// let facts = "BQNNRKRB/518".parse::<Pair>()?.facts();
/// assert_eq!(facts.castling[0].method, CastlingMethod::Swap);
/// assert!(facts.castling[0].first_move);
/// # Ok::<(), mbi_positions::PositionError>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Facts {
    /// The pawns that no piece of their own side defends, White's first.
    pub undefended: Vec<Square>,
    /// White's O-O and O-O-O, and then Black's.
    pub castling: [Castle; 4],
}

/// One of a start's four castlings. It prints as a sentence on how to play it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Castle {
    /// Who castles.
    pub colour: Colour,
    /// With which rook.
    pub side: CastlingSide,
    /// Where the king starts.
    pub king_from: Square,
    /// Where it ends.
    pub king_to: Square,
    /// Where the rook starts.
    pub rook_from: Square,
    /// Where it ends.
    pub rook_to: Square,
    /// Which of the two moves.
    pub method: CastlingMethod,
    /// The squares, other than those two pieces' own, that must be empty.
    pub clear: Vec<Square>,
    /// Whether it can be played on the first move, which is when there is nothing to clear.
    pub first_move: bool,
}

/// The side of the king on which a rook stands. It prints as `O-O` or `O-O-O`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum CastlingSide {
    /// Toward the h-file. King and rook end on g and f.
    Kingside,
    /// Toward the a-file. King and rook end on c and d.
    Queenside,
}

/// How a castling is played on the board, as FIDE's guidelines tell them apart.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum CastlingMethod {
    /// King and rook both move.
    Double,
    /// They change places.
    Swap,
    /// Only the king moves.
    King,
    /// Only the rook moves.
    Rook,
}

impl Pair {
    /// Its undefended pawns and its castlings.
    pub fn facts(self) -> Facts {
        let sides = [(Colour::White, self.white()), (Colour::Black, self.black())];
        let undefended = sides.into_iter().flat_map(|(colour, sp)| {
            let files = (0..8).filter(move |file| !is_defended(sp, *file));
            files.map(move |file| Square::of_pawn(colour, file))
        });
        let castling = std::array::from_fn(|place| {
            let (colour, sp) = sides[place / 2];
            Castle::new(colour, sp, [CastlingSide::Kingside, CastlingSide::Queenside][place % 2])
        });
        Facts { undefended: undefended.collect(), castling }
    }
}

fn is_defended(sp: Sp, pawn_file: usize) -> bool {
    sp.setup().bytes().enumerate().any(|(file, piece)| {
        matches!(
            (piece, file.abs_diff(pawn_file)),
            (b'K' | b'Q' | b'R', 0) | (b'K' | b'Q' | b'B', 1) | (b'N', 2)
        )
    })
}

impl Castle {
    fn new(colour: Colour, sp: Sp, side: CastlingSide) -> Self {
        let (king_from, _) = rank::outer_places(sp.setup().bytes(), b'K');
        let rooks = rank::outer_places(sp.setup().bytes(), b'R');
        let (king_to, rook_from, rook_to) = match side {
            CastlingSide::Kingside => (6, rooks.1, 5),
            CastlingSide::Queenside => (2, rooks.0, 3),
        };
        let method = match (king_from, rook_from) {
            (king, _) if king == king_to => CastlingMethod::Rook,
            (_, rook) if rook == rook_to => CastlingMethod::King,
            both if both == (rook_to, king_to) => CastlingMethod::Swap,
            _ => CastlingMethod::Double,
        };
        let path = |from: usize, to: usize| from.min(to)..=from.max(to);
        let must_be_empty = |file: &usize| {
            (path(king_from, king_to).contains(file) || path(rook_from, rook_to).contains(file))
                && ![king_from, rook_from].contains(file)
        };
        let square = |file| Square::of_piece(colour, file);
        let clear: Vec<Square> = (0..8).filter(must_be_empty).map(square).collect();
        let [king_from, king_to, rook_from, rook_to] =
            [king_from, king_to, rook_from, rook_to].map(square);
        let first_move = clear.is_empty();
        Self { colour, side, king_from, king_to, rook_from, rook_to, method, clear, first_move }
    }
}

impl fmt::Display for Castle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { king_from, king_to, rook_from, rook_to, .. } = self;
        match self.method {
            CastlingMethod::Double => {
                write!(f, "King {king_from} to {king_to}, rook {rook_from} to {rook_to}.")
            }
            CastlingMethod::Swap => {
                write!(f, "King {king_from} and rook {rook_from} change places.")
            }
            CastlingMethod::King => {
                write!(f, "King {king_from} to {king_to}; the rook stays on {rook_to}.")
            }
            CastlingMethod::Rook => {
                write!(f, "Rook {rook_from} to {rook_to}; the king stays on {king_to}.")
            }
        }?;
        if self.first_move {
            return f.write_str(" Possible on the first move.");
        }
        write!(
            f,
            " First clear {}.",
            Vec::from_iter(self.clear.iter().map(Square::to_string)).join(", ")
        )
    }
}

impl fmt::Display for CastlingSide {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Kingside => "O-O",
            Self::Queenside => "O-O-O",
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn facts(pair: &str) -> Facts {
        pair.parse::<Pair>().unwrap().facts()
    }

    #[test]
    fn each_side_has_its_own_loose_pawns() {
        assert_eq!(facts("518/518").undefended, []);
        let loose = facts("BBNNRKRQ/NNRKRBBQ").undefended;
        assert_eq!(Vec::from_iter(loose.iter().map(Square::to_string)), ["d2", "a7", "b7"]);
    }

    #[test]
    fn each_way_to_castle_has_its_sentence() {
        for (pair, place, sentence) in [
            ("518/518", 1, "King e1 to c1, rook a1 to d1. First clear b1, c1, d1."),
            ("518/BQNNRKRB", 2, "King f8 and rook g8 change places. Possible on the first move."),
            ("0/518", 0, "Rook h1 to f1; the king stays on g1. First clear f1."),
            ("RBQNKRBN/518", 0, "King e1 to g1; the rook stays on f1. First clear g1."),
        ] {
            assert_eq!(facts(pair).castling[place].to_string(), sentence);
        }
    }
}
