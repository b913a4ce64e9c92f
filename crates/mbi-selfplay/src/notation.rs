//! Conversions between FEN or UCI text and shakmaty's types, always under Chess960 castling rules.

use shakmaty::{CastlingMode, Chess, EnPassantMode, Move, fen::Fen, uci::UciMove};

pub(crate) fn parse_fen(fen: &str) -> Option<Chess> {
    fen.parse::<Fen>().ok()?.into_position(CastlingMode::Chess960).ok()
}

/// Returns the X-FEN of a position, which is the same however its castling rights were written.
pub(crate) fn canonical_fen(position: &Chess) -> String {
    Fen::from_position(position, EnPassantMode::Legal).to_string()
}

pub(crate) fn parse_uci_move(position: &Chess, uci: &str) -> Option<Move> {
    uci.parse::<UciMove>().ok()?.to_move(position).ok()
}
