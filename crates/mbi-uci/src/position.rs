//! Positions to search, with the rules of chess needed to check an engine's moves.

mod typed_moves;

use shakmaty::{
    CastlingMode, Chess, Color, EnPassantMode, Move, Position as _, Square, fen::Fen, uci::UciMove,
};

use crate::Variation;

/// The index of the castling rights among the fields of a FEN.
const CASTLING_FIELD: usize = 2;
/// The number of a FEN's fields that EPD keeps.
const EPD_FIELDS: usize = 4;

/// Why a position or a move is not legal.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PositionError {
    /// The FEN is malformed or impossible.
    #[error("{0:?} is not a legal position: {1}")]
    Fen(String, String),
    /// A UCI move is illegal, or writes castling other than as king takes rook.
    #[error("{0:?} is not a legal move after `{1}` (castling is written king takes rook)")]
    Move(String, String),
    /// A word that the user typed is not a legal move. The second field has the moves before it.
    #[error("{0:?} is not a legal {which}: write moves as e4, Nf3, O-O or g1f3", which = which_move(.1))]
    IllegalTyped(String, String),
    /// A word that the user typed could mean any of these moves.
    #[error("{0:?} can mean {choices}: write one of those", choices = .1.join(" or "))]
    Ambiguous(String, Vec<String>),
    /// The user typed more than this many plies.
    #[error("give at most {0} moves")]
    TooManyMoves(usize),
}

fn which_move(after: &str) -> String {
    if after.is_empty() { "first move".into() } else { format!("move after {after}") }
}

/// A starting position and the moves played from it. The engine is sent all the moves, so that it
/// can detect repetitions.
///
/// ```
/// let position = mbi_uci::Position::from_fen("4k3/8/8/8/8/8/8/R5KR w HA - 0 1")?;
/// assert_eq!(position.variation("g1h1 e8e7 f1f7")?.to_string(), "1. O-O Ke7 2. Rf7+");
/// # Ok::<(), mbi_uci::PositionError>(())
/// ```
#[derive(Debug, Clone)]
pub struct Position {
    start: Chess,
    /// The moves played from `start` in UCI notation, separated by spaces.
    moves: String,
    /// The position after those moves.
    chess: Chess,
}

impl Position {
    /// Parses a FEN under Chess960 rules. Castling rights may be in X-FEN or Shredder-FEN notation.
    pub fn from_fen(fen: &str) -> Result<Self, PositionError> {
        let invalid = |reason: String| PositionError::Fen(fen.into(), reason);
        let chess: Chess = fen
            .parse::<Fen>()
            .map_err(|error| invalid(error.to_string()))?
            .into_position(CastlingMode::Chess960)
            .map_err(|error| invalid(error.to_string()))?;
        Ok(Self { start: chess.clone(), moves: String::new(), chess })
    }

    /// Plays a UCI move, with castling as king takes rook.
    pub fn play(&mut self, uci: &str) -> Result<(), PositionError> {
        let legal = self.legal_move(&self.chess, uci)?;
        self.chess.play_unchecked(legal);
        if !self.moves.is_empty() {
            self.moves.push(' ');
        }
        self.moves += uci;
        Ok(())
    }

    /// Parses a variation from this position as an engine writes it: UCI moves separated by spaces.
    pub fn variation(&self, uci_moves: &str) -> Result<Variation, PositionError> {
        let mut chess = self.chess.clone();
        let mut variation = Variation::starting_at(&chess);
        for uci in uci_moves.split_ascii_whitespace() {
            let legal = self.legal_move(&chess, uci)?;
            variation.play(&mut chess, legal);
        }
        Ok(variation)
    }

    /// Parses moves from this position as people type them: SAN or UCI, with or without move
    /// numbers, and with castling as `O-O` or `0-0`.
    pub fn read_moves(&self, typed: &str) -> Result<Variation, PositionError> {
        typed_moves::parse(&self.chess, typed)
    }

    /// Returns why the game is over, if it is: `checkmate`, `stalemate` or `a dead position`.
    pub fn ending(&self) -> Option<&'static str> {
        if self.chess.is_checkmate() {
            Some("checkmate")
        } else if self.chess.is_stalemate() {
            Some("stalemate")
        } else if self.chess.is_insufficient_material() {
            Some("a dead position")
        } else {
            None
        }
    }

    /// Checks that a variation of UCI moves is legal from this position.
    pub(crate) fn check_legal(&self, variation: &str) -> Result<(), PositionError> {
        let mut chess = self.chess.clone();
        for uci in variation.split_ascii_whitespace() {
            let illegal = |_| PositionError::Move(variation.into(), self.command());
            chess.play_unchecked(self.legal_move(&chess, uci).map_err(illegal)?);
        }
        Ok(())
    }

    /// Returns the UCI `position` command that sets up this position.
    pub(crate) fn command(&self) -> String {
        // The FEN is written afresh, so that no other part of a user's FEN can reach the engine.
        let fen = shredder_fen(&self.start);
        if self.moves.is_empty() {
            format!("position fen {fen}")
        } else {
            format!("position fen {fen} moves {}", self.moves)
        }
    }

    /// Returns the position as EPD, which is its FEN without the move counters, with castling
    /// rights as the rooks' files. Transpositions give the same text.
    pub fn epd(&self) -> String {
        let fen = shredder_fen(&self.chess);
        fen.split(' ').take(EPD_FIELDS).collect::<Vec<_>>().join(" ")
    }

    /// Whether it is White's turn.
    pub fn white_to_move(&self) -> bool {
        self.chess.turn().is_white()
    }

    /// Returns the number of legal moves.
    pub fn legal_move_count(&self) -> usize {
        self.chess.legal_moves().len()
    }

    /// Returns the legal moves in UCI notation, in alphabetical order.
    pub fn legal_moves(&self) -> Vec<String> {
        let to_uci = |legal: &Move| legal.to_uci(CastlingMode::Chess960).to_string();
        let mut moves: Vec<String> = self.chess.legal_moves().iter().map(to_uci).collect();
        moves.sort_unstable();
        moves
    }

    /// Returns the squares of the opponent's undefended pawns that `played` newly attacks, whether
    /// with the moved piece or by opening a line.
    pub fn undefended_pawns_attacked_by(&self, played: &crate::Move) -> Vec<String> {
        let before = &self.chess;
        let Ok(legal) = self.legal_move(before, played.uci()) else {
            return Vec::new();
        };
        let mut after = before.clone();
        after.play_unchecked(legal);

        let mover = before.turn();
        let opponent = mover.other();
        after
            .board()
            .by_piece(opponent.pawn())
            .into_iter()
            .filter(|&pawn| attacks(&after, mover, pawn) && !attacks(before, mover, pawn))
            .filter(|&pawn| !attacks(&after, opponent, pawn))
            .map(|pawn| pawn.to_string())
            .collect()
    }

    /// Parses a move in `chess`, which is this position or a later one of a variation.
    fn legal_move(&self, chess: &Chess, uci: &str) -> Result<Move, PositionError> {
        parse_chess960_move(chess, uci)
            .ok_or_else(|| PositionError::Move(uci.into(), self.command()))
    }
}

fn parse_chess960_move(chess: &Chess, uci: &str) -> Option<Move> {
    let written: UciMove = uci.parse().ok()?;
    let legal = written.to_move(chess).ok()?;
    // The move must be written in Chess960 notation. shakmaty also accepts `e1g1` for castling,
    // which Stockfish would silently drop.
    (legal.to_uci(CastlingMode::Chess960) == written).then_some(legal)
}

/// Whether any piece of `side` attacks, or defends, `square`.
fn attacks(chess: &Chess, side: Color, square: Square) -> bool {
    chess.board().attacks_to(square, side, chess.board().occupied()).any()
}

/// Returns the FEN with castling rights as the rooks' files. shakmaty writes them as `KQkq`, which
/// not every engine understands in Chess960.
fn shredder_fen(chess: &Chess) -> String {
    let mut rights = String::new();
    for side in [Color::White, Color::Black] {
        let rooks = chess.castles().castling_rights() & chess.board().by_color(side);
        // Kingside comes first.
        for rook in rooks.into_iter().rev() {
            let file = rook.file().char();
            rights.push(if side.is_white() { file.to_ascii_uppercase() } else { file });
        }
    }

    let fen = Fen::from_position(chess, EnPassantMode::Legal).to_string();
    let mut fields: Vec<&str> = fen.split(' ').collect();
    if !rights.is_empty() {
        fields[CASTLING_FIELD] = &rights;
    }
    fields.join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_engine_is_sent_the_rook_files_of_both_sides() {
        let board = "rkrbbnnq/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR";
        let position = Position::from_fen(&format!("{board} w KQkq - 0 1")).unwrap();
        assert_eq!(position.command(), format!("position fen {board} w HFca - 0 1"));
    }

    #[test]
    fn castling_is_king_takes_rook_even_from_the_classical_squares() {
        let mut position = Position::from_fen("4k3/8/8/8/8/8/8/4K2R w K - 0 1").unwrap();
        assert!(position.play("e1g1").is_err());
        position.play("e1h1").unwrap();
        position.play("e8e7").unwrap();
        assert!(position.command().ends_with(" w H - 0 1 moves e1h1 e8e7"));
    }

    #[test]
    fn the_rook_may_stay_put() {
        let position = Position::from_fen("4k3/8/8/8/8/8/8/4KR2 w F - 0 1").unwrap();
        assert_eq!(position.variation("e1f1").unwrap().to_string(), "1. O-O");
    }
}
