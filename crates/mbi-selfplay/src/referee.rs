//! The laws of chess: which moves are legal, and when a game is over.

use mbi_records::{Ending, GameResult};
use mbi_uci::{Position, PositionError};
use shakmaty::{Chess, Color, Position as _};

use crate::notation;

const FIFTY_MOVES_IN_PLIES: u32 = 100;

/// Tracks the position of one game, and applies the laws of chess to it.
pub(crate) struct Referee {
    /// The start and all the moves, as the engine is sent them.
    position: Position,
    /// The current position.
    board: Chess,
    /// The earlier positions since the last capture or pawn move. No older position can recur.
    earlier: Vec<Chess>,
}

impl Referee {
    pub(crate) fn new(fen: &str) -> Result<Self, PositionError> {
        let position = Position::from_fen(fen)?;
        let board = notation::parse_fen(fen).expect("mbi-uci has checked the FEN");
        Ok(Self { position, board, earlier: Vec::new() })
    }

    pub(crate) fn position(&self) -> &Position {
        &self.position
    }

    pub(crate) fn board(&self) -> &Chess {
        &self.board
    }

    /// Plays a UCI move, with castling as king takes rook.
    pub(crate) fn play(&mut self, uci: &str) -> Result<(), PositionError> {
        self.position.play(uci)?;
        let legal =
            notation::parse_uci_move(&self.board, uci).expect("mbi-uci has checked the move");
        if legal.is_zeroing() {
            self.earlier.clear();
        } else {
            self.earlier.push(self.board.clone());
        }
        self.board.play_unchecked(legal);
        Ok(())
    }

    /// Returns how the game has ended, if it has. A draw that a player could claim is claimed at
    /// once.
    pub(crate) fn outcome(&self) -> Option<(GameResult, Ending)> {
        let draw = |ending| Some((GameResult::Draw, ending));
        let has_no_moves = self.board.legal_moves().is_empty();
        if has_no_moves && self.board.is_check() {
            Some((loss_for(self.board.turn()), Ending::Checkmate))
        } else if has_no_moves {
            draw(Ending::Stalemate)
        } else if self.board.is_insufficient_material() {
            draw(Ending::InsufficientMaterial)
        } else if self.is_threefold() {
            draw(Ending::Threefold)
        } else if self.board.halfmoves() >= FIFTY_MOVES_IN_PLIES {
            draw(Ending::FiftyMoves)
        } else {
            None
        }
    }

    /// Whether the current position has occurred twice before. shakmaty compares positions as FIDE
    /// does: by pieces, turn, castling rights and legal en passant captures.
    fn is_threefold(&self) -> bool {
        self.earlier.iter().filter(|&earlier| *earlier == self.board).count() >= 2
    }
}

fn loss_for(side: Color) -> GameResult {
    match side {
        Color::White => GameResult::BlackWins,
        Color::Black => GameResult::WhiteWins,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use {Ending::*, GameResult::*};

    const CLASSICAL: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w HAha - 0 1";

    /// Plays `moves`, of which only the last may end the game.
    fn after(fen: &str, moves: &str) -> Referee {
        let mut referee = Referee::new(fen).unwrap();
        for uci in moves.split_whitespace() {
            assert_eq!(referee.outcome(), None, "before {uci} in {moves}");
            referee.play(uci).unwrap();
        }
        referee
    }

    #[test]
    fn detects_each_ending() {
        let knights = "e2e4 g8f6 g1f3 f6g8 f3g1 g8f6 g1f3 f6g8 f3g1";
        for (fen, moves, outcome) in [
            (CLASSICAL, "f2f3 e7e5 g2g4 d8h4", (BlackWins, Checkmate)),
            ("7k/8/6K1/8/8/8/8/5Q2 w - - 0 1", "f1f7", (Draw, Stalemate)),
            ("7k/8/8/8/8/8/1r6/K1B5 w - - 0 1", "a1b2", (Draw, InsufficientMaterial)),
            ("7k/8/6K1/8/8/8/8/R7 w - - 99 80", "a1a2", (Draw, FiftyMoves)),
            // Mate beats the fifty-move rule.
            ("7k/8/6K1/8/8/8/8/R7 w - - 99 80", "a1a8", (WhiteWins, Checkmate)),
            // The start counts as the first occurrence.
            (CLASSICAL, &"g1f3 g8f6 f3g1 f6g8 ".repeat(2), (Draw, Threefold)),
            // So does the position after a double step, if no pawn can take en passant.
            (CLASSICAL, knights, (Draw, Threefold)),
        ] {
            assert_eq!(after(fen, moves).outcome(), Some(outcome), "{fen}: {moves}");
        }
    }

    #[test]
    fn a_position_with_different_rights_is_not_a_repetition() {
        let castling = ("4k3/8/8/8/8/8/8/R5KR w HA - 0 1", "a1a2 e8e7 a2a1 e7e8 ");
        let en_passant = ("4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 2", "e1e2 e8e7 e2e1 e7e8 ");
        for (fen, there_and_back) in [castling, en_passant] {
            assert_eq!(after(fen, &there_and_back.repeat(2)).outcome(), None, "{fen}");
        }
    }

    #[test]
    fn a_pawn_move_restarts_the_fifty_moves() {
        assert_eq!(after("7k/8/6K1/8/8/8/P7/8 w - - 99 80", "a2a3 h8g8").outcome(), None);
    }

    #[test]
    fn each_side_castles_with_its_own_rooks() {
        for (fen, moves, board) in [
            // The king stays put, then the rook does.
            ("4k3/8/8/8/8/8/8/R5KR w HA - 0 1", "g1h1", "4k3/8/8/8/8/8/8/R4RK1"),
            ("4k3/8/8/8/8/8/8/4KR2 w F - 0 1", "e1f1", "4k3/8/8/8/8/8/8/5RK1"),
            (
                "rkr5/pppppppp/8/8/8/8/PPPPPPPP/5RKR w KQkq - 0 1",
                "g1f1 b8c8",
                "r4rk1/pppppppp/8/8/8/8/PPPPPPPP/2KR3R",
            ),
        ] {
            assert_eq!(after(fen, moves).board().board().to_string(), board);
        }
    }

    #[test]
    fn refuses_illegal_moves_and_positions() {
        for uci in ["e1g1", "e1e3", "e8e7", "0000", "Q@e4", "O-O", ""] {
            assert!(after("4k3/8/8/8/8/8/8/4K2R w K - 0 1", "").play(uci).is_err(), "{uci}");
        }
        for fen in ["", "8/8/8/8/8/8/8/8 w - - 0 1", &format!("{CLASSICAL}\nquit")] {
            assert!(Referee::new(fen).is_err(), "{fen}");
        }
    }
}
