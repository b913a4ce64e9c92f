//! What a player can know about a start without an engine: its undefended pawns, and how to castle.

use std::fmt;

use serde::Serialize;

use crate::{
    Colour, Pair, Sp, Square,
    back_rank::{CastlingFiles, FILES},
};

// The files on which castling ends, wherever the king and the rook start.
const C_FILE: usize = 2;
const D_FILE: usize = 3;
const F_FILE: usize = 5;
const G_FILE: usize = 6;

/// The facts about a start that need no engine.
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

/// One of the four castling moves of a start. It prints as instructions for playing the move.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Castle {
    /// The side that castles.
    pub colour: Colour,
    /// Whether this is kingside or queenside castling.
    pub side: CastlingSide,
    /// Where the king starts.
    pub king_from: Square,
    /// Where the king ends.
    pub king_to: Square,
    /// Where the rook starts.
    pub rook_from: Square,
    /// Where the rook ends.
    pub rook_to: Square,
    /// Which of the two pieces move.
    pub method: CastlingMethod,
    /// The squares that must be empty, apart from those on which the king and the rook start.
    pub clear: Vec<Square>,
    /// Whether castling is legal on the first move, which it is when no square needs clearing.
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

/// How castling is carried out on the board. FIDE's guidelines name these four methods.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum CastlingMethod {
    /// King and rook both move.
    Double,
    /// King and rook exchange squares.
    Swap,
    /// Only the king moves.
    King,
    /// Only the rook moves.
    Rook,
}

impl Pair {
    /// Returns the undefended pawns and the castling moves of this start.
    pub fn facts(self) -> Facts {
        let undefended = undefended_pawns(Colour::White, self.white())
            .chain(undefended_pawns(Colour::Black, self.black()))
            .collect();
        let castling = [
            Castle::new(Colour::White, self.white(), CastlingSide::Kingside),
            Castle::new(Colour::White, self.white(), CastlingSide::Queenside),
            Castle::new(Colour::Black, self.black(), CastlingSide::Kingside),
            Castle::new(Colour::Black, self.black(), CastlingSide::Queenside),
        ];
        Facts { undefended, castling }
    }
}

fn undefended_pawns(colour: Colour, sp: Sp) -> impl Iterator<Item = Square> {
    (0..FILES)
        .filter(move |file| !is_pawn_defended(sp, *file))
        .map(move |file| Square::on_pawn_rank(colour, file))
}

/// Whether a piece of this back rank attacks the square of the pawn on `pawn_file`.
fn is_pawn_defended(sp: Sp, pawn_file: usize) -> bool {
    sp.setup().bytes().enumerate().any(|(file, piece)| {
        let files_apart = file.abs_diff(pawn_file);
        match piece {
            b'K' | b'Q' => files_apart <= 1,
            b'R' => files_apart == 0,
            b'B' => files_apart == 1,
            b'N' => files_apart == 2,
            _ => false,
        }
    })
}

impl Castle {
    fn new(colour: Colour, sp: Sp, side: CastlingSide) -> Self {
        let files = CastlingFiles::of(sp.setup());
        let (king, rook) = match side {
            CastlingSide::Kingside => (
                FileMove { from: files.king, to: G_FILE },
                FileMove { from: files.kingside_rook, to: F_FILE },
            ),
            CastlingSide::Queenside => (
                FileMove { from: files.king, to: C_FILE },
                FileMove { from: files.queenside_rook, to: D_FILE },
            ),
        };

        let method = if king.from == king.to {
            CastlingMethod::Rook
        } else if rook.from == rook.to {
            CastlingMethod::King
        } else if king.to == rook.from && rook.to == king.from {
            CastlingMethod::Swap
        } else {
            CastlingMethod::Double
        };

        let square = |file| Square::on_back_rank(colour, file);
        let clear: Vec<Square> = (0..FILES)
            .filter(|&file| king.covers(file) || rook.covers(file))
            .filter(|&file| file != king.from && file != rook.from)
            .map(square)
            .collect();

        Self {
            colour,
            side,
            king_from: square(king.from),
            king_to: square(king.to),
            rook_from: square(rook.from),
            rook_to: square(rook.to),
            method,
            first_move: clear.is_empty(),
            clear,
        }
    }
}

/// The move of a piece along its back rank, from one file to another.
struct FileMove {
    from: usize,
    to: usize,
}

impl FileMove {
    /// Whether the piece starts on, crosses or ends on `file`.
    fn covers(&self, file: usize) -> bool {
        (self.from.min(self.to)..=self.from.max(self.to)).contains(&file)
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
        let squares: Vec<String> = self.clear.iter().map(Square::to_string).collect();
        write!(f, " First clear {}.", squares.join(", "))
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
    fn each_side_has_its_own_undefended_pawns() {
        assert_eq!(facts("518/518").undefended, []);

        let undefended = facts("BBNNRKRQ/NNRKRBBQ").undefended;
        let squares: Vec<String> = undefended.iter().map(Square::to_string).collect();
        assert_eq!(squares, ["d2", "a7", "b7"]);
    }

    #[test]
    fn each_way_to_castle_has_its_sentence() {
        for (pair, index, sentence) in [
            ("518/518", 1, "King e1 to c1, rook a1 to d1. First clear b1, c1, d1."),
            ("518/BQNNRKRB", 2, "King f8 and rook g8 change places. Possible on the first move."),
            ("0/518", 0, "Rook h1 to f1; the king stays on g1. First clear f1."),
            ("RBQNKRBN/518", 0, "King e1 to g1; the rook stays on f1. First clear g1."),
        ] {
            assert_eq!(facts(pair).castling[index].to_string(), sentence);
        }
    }
}
