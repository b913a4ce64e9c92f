//! Encodes lines (sequences of moves) as changes to squares, so that the page's script needs no
//! rules of chess.
//!
//! Each ply becomes a *step*, and spaces separate the steps of a line. A step has up to three
//! fields, with commas between them: the move in SAN, each changed square followed by the piece
//! that now stands there (`.` for none), and the move's score if it has one. So 1. e4 with a score
//! of +31 is `e4,e2.e4P,+31`. `lines.js` decodes the steps.

use std::fmt::Write;

use mbi_positions::Pair;
use mbi_records::Score;
use shakmaty::{CastlingMode, Chess, Move, Piece, Position, fen::Fen, san::SanPlus, uci::UciMove};

/// The error for a variation or a play-out that holds an illegal move.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("ply {ply} of a line from {start} is {uci:?}, which is not a legal move there")]
pub struct IllegalMove {
    start: Pair,
    ply: usize,
    uci: String,
}

/// A game in progress.
#[derive(Clone)]
pub(crate) struct Board {
    start: Pair,
    /// The number of plies played so far.
    plies: usize,
    position: Chess,
}

impl Board {
    pub(crate) fn new(start: Pair) -> Self {
        let fen: Fen = start.fen().parse().expect("a start has a valid FEN");
        let position = fen.into_position(CastlingMode::Chess960).expect("a start is legal");
        Self { start, plies: 0, position }
    }

    /// Plays a line of UCI moves that are separated by spaces, and returns its steps.
    pub(crate) fn play_line(&mut self, ucis: &str) -> Result<String, IllegalMove> {
        self.play(ucis.split_ascii_whitespace().map(|uci| (uci, None)))
    }

    /// Plays UCI moves, each with its score if it has one, and returns their steps.
    pub(crate) fn play<'a>(
        &mut self,
        moves: impl IntoIterator<Item = (&'a str, Option<Score>)>,
    ) -> Result<String, IllegalMove> {
        let mut steps = String::new();
        for (uci, score) in moves {
            if !steps.is_empty() {
                steps.push(' ');
            }
            self.play_move(uci, &mut steps)?;
            if let Some(score) = score {
                // Writing to a `String` cannot fail.
                _ = write!(steps, ",{score}");
            }
        }
        Ok(steps)
    }

    /// Plays one move, and appends its SAN and its changed squares to `steps`.
    fn play_move(&mut self, uci: &str, steps: &mut String) -> Result<(), IllegalMove> {
        self.plies += 1;
        let Some(legal_move) = self.parse_move(uci) else {
            return Err(IllegalMove { start: self.start, ply: self.plies, uci: uci.into() });
        };

        let before = self.position.board().clone();
        let san = SanPlus::from_move_and_play_unchecked(&mut self.position, legal_move);
        let after = self.position.board();
        // When king and rook swap squares in castling, only the kings' bitboard shows the change.
        let changed = (before.white() ^ after.white())
            | (before.black() ^ after.black())
            | (before.kings() ^ after.kings());

        _ = write!(steps, "{san},");
        for square in changed {
            let piece = after.piece_at(square).map_or('.', Piece::char);
            steps.extend([square.file().char(), square.rank().char(), piece]);
        }
        Ok(())
    }

    /// Returns the move that `uci` names, if it is legal in the current position.
    fn parse_move(&self, uci: &str) -> Option<Move> {
        uci.parse::<UciMove>().ok()?.to_move(&self.position).ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn last_step(start: &str, line: &str) -> String {
        let steps = Board::new(start.parse().unwrap()).play_line(line).unwrap();
        steps.rsplit(' ').next().unwrap().into()
    }

    #[test]
    fn special_moves_change_the_right_squares() {
        for (start, line, expected) in [
            ("518/518", "e2e4 a7a6 e4e5 d7d5 e5d6", "exd6,d5.e5.d6P"),
            ("518/518", "a2a4 b7b5 a4b5 h7h6 b5b6 h6h5 b6c7 h5h4 c7b8n", "cxb8=N,c7.b8N"),
            ("518/518", "f2f3 e7e5 g2g4 d8h4", "Qh4#,h4qd8."),
            // The king castles without leaving its square.
            ("BQNNRBKR/518", "e2e3 e7e6 f1e2 d7d6 g1h1", "O-O,f1Rh1."),
            // Black's king and rook swap squares, and Black's back rank differs from White's.
            ("518/BQNNRKRB", "e2e4 f8g8", "O-O,f8rg8k"),
        ] {
            assert_eq!(last_step(start, line), expected);
        }
    }
}
