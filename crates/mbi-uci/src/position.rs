use shakmaty::{CastlingMode, Chess, Move, Position as _, fen::Fen, uci::UciMove};

use crate::{Variation, typed_moves};

/// Why a position or a move is not legal.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PositionError {
    /// The FEN is malformed or impossible.
    #[error("{0:?} is no legal position: {1}")]
    Fen(String, String),
    /// A move cannot be played, or is not written as Chess960 needs.
    #[error("{0:?} is no legal move after `{1}` (castling is written king takes rook)")]
    Move(String, String),
    /// A typed word is no legal move after these.
    #[error("{0:?} is no legal {place}: write moves as e4, Nf3, O-O or g1f3", place = which_move(.1))]
    IllegalTyped(String, String),
    /// A typed word fits each of these moves.
    #[error("{0:?} can mean {choices}: write one of those", choices = .1.join(" or "))]
    Ambiguous(String, Vec<String>),
    /// More plies were typed than this.
    #[error("give at most {0} moves")]
    TooManyMoves(usize),
}

fn which_move(after: &str) -> String {
    if after.is_empty() { "first move".into() } else { format!("move after {after}") }
}

/// A start and the moves played from it. Engines get the whole list, so that they see repetitions.
///
/// ```
/// let position = mbi_uci::Position::from_fen("4k3/8/8/8/8/8/8/R5KR w HA - 0 1")?;
/// assert_eq!(position.variation("g1h1 e8e7 f1f7")?.to_string(), "1. O-O Ke7 2. Rf7+");
/// # Ok::<(), mbi_uci::PositionError>(())
/// ```
#[derive(Debug, Clone)]
pub struct Position {
    chess: Chess,
    command: String,
    has_moves: bool,
}

impl Position {
    /// The position of a FEN under Chess960 rules, with castling rights in either notation.
    pub fn from_fen(fen: &str) -> Result<Self, PositionError> {
        let invalid = |reason: &dyn ToString| PositionError::Fen(fen.into(), reason.to_string());
        let parsed: Fen = fen.parse().map_err(|error| invalid(&error))?;
        let chess: Chess =
            parsed.into_position(CastlingMode::Chess960).map_err(|error| invalid(&error))?;
        // Written anew, so that nothing but a FEN reaches the engine.
        let command = format!("position fen {}", fen_with_rook_files(&chess));
        Ok(Self { chess, command, has_moves: false })
    }

    /// Plays a UCI move, with castling as king takes rook.
    pub fn play(&mut self, uci: &str) -> Result<(), PositionError> {
        let legal = self.legal_move(&self.chess, uci)?;
        self.chess.play_unchecked(legal);
        self.command += if self.has_moves { " " } else { " moves " };
        self.command += uci;
        self.has_moves = true;
        Ok(())
    }

    /// UCI moves from here, between spaces, as an engine writes them.
    pub fn variation(&self, ucis: &str) -> Result<Variation, PositionError> {
        let (mut chess, mut variation) = (self.chess.clone(), Variation::starting_at(&self.chess));
        for uci in ucis.split_ascii_whitespace() {
            let legal = self.legal_move(&chess, uci)?;
            variation.play(&mut chess, legal);
        }
        Ok(variation)
    }

    /// Moves from here as people type them: SAN or UCI, with or without move numbers, and castling
    /// as `O-O` or `0-0`.
    pub fn read_moves(&self, typed: &str) -> Result<Variation, PositionError> {
        typed_moves::read(&self.chess, typed)
    }

    /// Why no game goes on from here, if none does: `checkmate`, `stalemate` or `a dead position`.
    pub fn ending(&self) -> Option<&'static str> {
        let endings = [
            (self.chess.is_checkmate(), "checkmate"),
            (self.chess.is_stalemate(), "stalemate"),
            (self.chess.is_insufficient_material(), "a dead position"),
        ];
        endings.into_iter().find_map(|(holds, ending)| holds.then_some(ending))
    }

    pub(crate) fn check(&self, variation: &str) -> Result<(), PositionError> {
        let mut chess = self.chess.clone();
        for uci in variation.split_ascii_whitespace() {
            let illegal = |_| PositionError::Move(variation.into(), self.command.clone());
            chess.play_unchecked(self.legal_move(&chess, uci).map_err(illegal)?);
        }
        Ok(())
    }

    pub(crate) fn command(&self) -> &str {
        &self.command
    }

    /// The position as EPD, which is its FEN without the move counters. Castling rights are the rooks'
    /// files. Lines that transpose give the same text.
    pub fn epd(&self) -> String {
        let fen = fen_with_rook_files(&self.chess);
        Vec::from_iter(fen.split(' ').take(4)).join(" ")
    }

    /// Whether it is White's turn.
    pub fn white_to_move(&self) -> bool {
        self.chess.turn().is_white()
    }

    /// How many moves can be played.
    pub fn legal_move_count(&self) -> usize {
        self.chess.legal_moves().len()
    }

    /// Every move that can be played, in UCI notation and in alphabetical order.
    pub fn legal_moves(&self) -> Vec<String> {
        let in_uci = |legal: &Move| legal.to_uci(CastlingMode::Chess960).to_string();
        let mut moves = Vec::from_iter(self.chess.legal_moves().iter().map(in_uci));
        moves.sort_unstable();
        moves
    }

    /// The squares of the other side's pawns that are undefended after a move, and that only this
    /// move brings under attack, be it by opening a line.
    pub fn undefended_pawns_attacked_by(&self, played: &crate::Move) -> Vec<String> {
        let (mut after, mover) = (self.chess.clone(), self.chess.turn());
        let Ok(legal) = self.legal_move(&after, played.uci()) else { return Vec::new() };
        after.play_unchecked(legal);
        let reaches = |chess: &Chess, side, square| {
            chess.board().attacks_to(square, side, chess.board().occupied()).any()
        };
        let pawns = after.board().by_piece((!mover).pawn()).into_iter().filter(|pawn| {
            reaches(&after, mover, *pawn)
                && !reaches(&after, !mover, *pawn)
                && !reaches(&self.chess, mover, *pawn)
        });
        pawns.map(|square| square.to_string()).collect()
    }

    fn legal_move(&self, chess: &Chess, uci: &str) -> Result<Move, PositionError> {
        let legal = uci.parse::<UciMove>().ok().and_then(|written| {
            // shakmaty also takes `e1g1` for castling, which Stockfish would silently drop.
            let legal = written.to_move(chess).ok()?;
            (legal.to_uci(CastlingMode::Chess960) == written).then_some(legal)
        });
        legal.ok_or_else(|| PositionError::Move(uci.into(), self.command.clone()))
    }
}

/// shakmaty writes castling rights only as `KQkq`, which not every engine reads for Chess960.
fn fen_with_rook_files(chess: &Chess) -> String {
    let rooks = chess.castles().castling_rights();
    let files = |side, case: fn(&char) -> char| {
        let own = rooks & chess.board().by_color(side);
        own.into_iter().rev().map(move |rook| case(&rook.file().char()))
    };
    let rights: String = files(shakmaty::Color::White, char::to_ascii_uppercase)
        .chain(files(shakmaty::Color::Black, char::to_ascii_lowercase))
        .collect();
    let fen = Fen::from_position(chess, shakmaty::EnPassantMode::Legal).to_string();
    let mut fields: Vec<&str> = fen.split(' ').collect();
    if !rights.is_empty() {
        fields[2] = &rights;
    }
    fields.join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn engines_get_each_side_s_own_rook_files() {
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
