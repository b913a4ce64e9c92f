//! Lines of moves as changes to squares, so that the page's script needs no rules of chess.
//!
//! A line is its plies with spaces between them. A ply is its SAN, the squares that it changes with
//! what then stands on each, and its score if it has one: `e4,e2.e4P,+31`. `lines.js` reads them.

use std::fmt::Write;

use mbi_positions::Pair;
use mbi_records::Score;
use shakmaty::{CastlingMode, Chess, Piece, Position, fen::Fen, san::SanPlus, uci::UciMove};

/// A variation or a play-out cannot be played from its start.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("ply {ply} of a line from {start} is {uci:?}, which is no legal move there")]
pub struct IllegalMove {
    start: Pair,
    ply: usize,
    uci: String,
}

/// A game in progress.
#[derive(Clone)]
pub(crate) struct Board {
    start: Pair,
    plies: usize,
    position: Chess,
}

impl Board {
    pub(crate) fn new(start: Pair) -> Self {
        let fen: Fen = start.fen().parse().expect("a start has a valid FEN");
        let position = fen.into_position(CastlingMode::Chess960).expect("a start is legal");
        Self { start, plies: 0, position }
    }

    /// Plays UCI moves that have spaces between them, and gives their line.
    pub(crate) fn play_line(&mut self, ucis: &str) -> Result<String, IllegalMove> {
        self.play(ucis.split_ascii_whitespace().map(|uci| (uci, None)))
    }

    /// Plays UCI moves, each with its score if it has one, and gives their line.
    pub(crate) fn play<'a>(
        &mut self,
        moves: impl IntoIterator<Item = (&'a str, Option<Score>)>,
    ) -> Result<String, IllegalMove> {
        let mut line = String::new();
        for (uci, score) in moves {
            self.plies += 1;
            let (start, ply) = (self.start, self.plies);
            let legal =
                uci.parse::<UciMove>().ok().and_then(|uci| uci.to_move(&self.position).ok());
            let legal = legal.ok_or_else(|| IllegalMove { start, ply, uci: uci.into() })?;
            let before = self.position.board().clone();
            let san = SanPlus::from_move_and_play_unchecked(&mut self.position, legal);
            let now = self.position.board();
            // Only castling can change a square without changing whose piece stands on it.
            let changed = (before.white() ^ now.white())
                | (before.black() ^ now.black())
                | (before.kings() ^ now.kings());
            _ = write!(line, "{}{san},", if line.is_empty() { "" } else { " " });
            for square in changed {
                let piece = now.piece_at(square).map_or('.', Piece::char);
                line.extend([square.file().char(), square.rank().char(), piece]);
            }
            line.extend(score.map(|score| format!(",{score}")));
        }
        Ok(line)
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
            // The king stays put.
            ("BQNNRBKR/518", "e2e3 e7e6 f1e2 d7d6 g1h1", "O-O,f1Rh1."),
            // King and rook swap, on Black's own rook file.
            ("518/BQNNRKRB", "e2e4 f8g8", "O-O,f8rg8k"),
        ] {
            assert_eq!(last_step(start, line), expected);
        }
    }
}
