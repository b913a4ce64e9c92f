//! What a `FEN` tag sets up.

use mbi_positions::Pair;

/// The six middle ranks of every start.
const PAWNS_AT_HOME: &str = "/pppppppp/8/8/8/8/PPPPPPPP/";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Setup {
    Start {
        pair: Pair,
        /// Whether its castling rights name the rooks' files, as only those of Chess960 do.
        names_files: bool,
    },
    /// The pieces of a start, without all its castling rights.
    NoCastling(Pair),
    /// A position in which something has moved.
    UnderWay,
    /// No position, or one that looks like a start with a slip in it.
    Unreadable,
}

impl Setup {
    pub(super) fn of(fen: &str) -> Self {
        let mut fields = fen.split_ascii_whitespace();
        let board = fields.next().unwrap_or_default();
        let turn = fields.next();
        let rights = fields.next().unwrap_or("-");
        // The move counters change nothing of a start.
        if let (Some("w"), Ok(pair)) = (turn, format!("{board} w {rights}").parse()) {
            return Self::Start {
                pair,
                names_files: !rights.chars().all(|right| "KQkq".contains(right)),
            };
        }
        let squares = |rank: &str| rank.chars().map(|c| c.to_digit(10).unwrap_or(1)).sum::<u32>();
        let is_a_board = board.split('/').map(squares).eq([8; 8]);
        if turn == Some("w")
            && let Ok(pair) = format!("{board} w").parse()
        {
            Self::NoCastling(pair)
        } else if is_a_board && !board.contains(PAWNS_AT_HOME) {
            Self::UnderWay
        } else {
            Self::Unreadable
        }
    }

    /// Whether both say the same, in whichever notation.
    pub(super) fn agrees_with(self, other: Self) -> bool {
        match (self, other) {
            (Self::Start { pair, .. }, Self::Start { pair: other, .. }) => pair == other,
            _ => self == other,
        }
    }
}
