//! What a `FEN` tag sets up.

use mbi_positions::Pair;

/// The six middle ranks in the FEN of every start.
const PAWNS_AT_HOME: &str = "/pppppppp/8/8/8/8/PPPPPPPP/";

/// The kind of position that a `FEN` tag holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Setup {
    Start {
        pair: Pair,
        /// Whether the castling rights name the rooks' files, as only those of Chess960 do.
        has_file_castling: bool,
    },
    /// The pieces of a start, without all its castling rights.
    NoCastling(Pair),
    /// A position in which something has moved.
    Midgame,
    /// No position at all, or what looks like a mistyped start.
    Unreadable,
}

impl Setup {
    pub(super) fn of(fen: &str) -> Self {
        let mut fields = fen.split_ascii_whitespace();
        let board = fields.next().unwrap_or_default();
        let turn = fields.next();
        let castling = fields.next().unwrap_or("-");
        // The move counters change nothing of a start.
        if turn == Some("w") {
            if let Ok(pair) = format!("{board} w {castling}").parse() {
                let has_file_castling = !castling.chars().all(|right| "KQkq".contains(right));
                return Self::Start { pair, has_file_castling };
            }
            if let Ok(pair) = format!("{board} w").parse() {
                return Self::NoCastling(pair);
            }
        }

        if has_64_squares(board) && !board.contains(PAWNS_AT_HOME) {
            Self::Midgame
        } else {
            Self::Unreadable
        }
    }

    /// Returns whether two FENs describe the same setup, in whichever notation of castling rights.
    pub(super) fn agrees_with(self, other: Self) -> bool {
        match (self, other) {
            (Self::Start { pair, .. }, Self::Start { pair: other, .. }) => pair == other,
            _ => self == other,
        }
    }
}

/// Returns whether the board field of a FEN has eight ranks of eight squares.
fn has_64_squares(board: &str) -> bool {
    let squares = |rank: &str| rank.chars().map(|c| c.to_digit(10).unwrap_or(1)).sum::<u32>();
    board.split('/').map(squares).eq([8; 8])
}
