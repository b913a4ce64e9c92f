//! Writing and parsing the FEN of a starting position.

use crate::{Pair, PositionError, Sp, back_rank::CastlingFiles, error::excerpt};

/// Ranks 7 to 2 of every start.
const MIDDLE_RANKS: &str = "pppppppp/8/8/8/8/PPPPPPPP";

/// All four castling rights in X-FEN.
const RIGHTS_BY_SIDE: &str = "KQkq";

/// What may separate the fields of a FEN. The URLs of analysis boards write spaces as underscores.
const FIELD_SEPARATORS: [char; 5] = [' ', '\t', '_', '\r', '\n'];

/// How a FEN writes castling rights.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Castling {
    /// By the rooks' files, as in `HAha` (Shredder-FEN). Engines are sent this form.
    #[default]
    Files,
    /// By side, as `KQkq` (X-FEN).
    Sides,
}

impl Sp {
    /// Returns the [FEN](Pair::fen) of the start in which both sides have this back rank.
    pub fn fen(self) -> String {
        Pair::from(self).fen()
    }
}

impl Pair {
    /// Returns the FEN of this start, with castling rights written as the rooks' files.
    pub fn fen(self) -> String {
        self.fen_with(Castling::Files)
    }

    /// Returns the FEN of this start, with castling rights in the given notation.
    pub fn fen_with(self, castling: Castling) -> String {
        let rights = match castling {
            Castling::Files => rights_by_file(self).into_iter().map(char::from).collect(),
            Castling::Sides => String::from(RIGHTS_BY_SIDE),
        };
        let white = self.white().setup();
        let black = self.black().setup().to_ascii_lowercase();
        // Unlike `format!`, this allocates once, which counts in a table with a FEN in each row.
        [&black, "/", MIDDLE_RANKS, "/", white, " w ", &rights, " - 0 1"].concat()
    }
}

/// Returns the four castling rights as the letters of the rooks' files, in the order of `KQkq`.
fn rights_by_file(pair: Pair) -> [u8; 4] {
    let white = CastlingFiles::of(pair.white().setup());
    let black = CastlingFiles::of(pair.black().setup());
    [
        b'A' + white.kingside_rook as u8,
        b'A' + white.queenside_rook as u8,
        b'a' + black.kingside_rook as u8,
        b'a' + black.queenside_rook as u8,
    ]
}

/// Whether `text` has two slashes or more, which tells a FEN from a pair such as `518/534`.
pub(crate) fn looks_like_fen(text: &str) -> bool {
    text.matches('/').nth(1).is_some()
}

/// Parses a whole FEN or its leading fields. A field that is left out has its value at the start of
/// a game, so a bare board has all four castling rights.
pub(crate) fn parse(text: &str) -> Result<Pair, PositionError> {
    let invalid = |reason| PositionError::InvalidFen(excerpt(text), reason);
    let mut fields = text.split(FIELD_SEPARATORS).filter(|field| !field.is_empty());

    let Some((black, white)) = fields.next().and_then(split_back_ranks) else {
        return Err(invalid("the pawns must stand at home, with four empty ranks between"));
    };
    if black.bytes().any(|byte| byte.is_ascii_uppercase())
        || white.bytes().any(|byte| byte.is_ascii_lowercase())
    {
        return Err(invalid(
            "Black's back rank must come first, in lower case, and White's last, in upper case",
        ));
    }
    let pair = Pair::new(Sp::from_setup(white)?, Sp::from_setup(black)?);

    if fields.next().is_some_and(|turn| turn != "w") {
        return Err(invalid("White must be to move"));
    }
    if fields.next().is_some_and(|rights| !grants_all_rights(rights.as_bytes(), pair)) {
        return Err(invalid("it needs all four castling rights, as KQkq or as the rooks' files"));
    }
    if fields.next().is_some_and(|en_passant| en_passant != "-") {
        return Err(invalid("there can be no en passant square"));
    }

    let halfmove_clock = fields.next().unwrap_or("0");
    let move_number = fields.next().unwrap_or("1");
    if halfmove_clock != "0" || !matches!(move_number, "0" | "1") || fields.next().is_some() {
        return Err(invalid("it must end with the move counters 0 1"));
    }
    Ok(pair)
}

/// Returns Black's and White's back rank, provided that the ranks between are those of a start.
fn split_back_ranks(board: &str) -> Option<(&str, &str)> {
    let (black, rest) = board.split_once('/')?;
    let white = rest.strip_prefix(MIDDLE_RANKS)?.strip_prefix('/')?;
    Some((black, white))
}

/// Whether `rights` are the four castling rights of `pair`, in any order and in either notation.
fn grants_all_rights(rights: &[u8], pair: Pair) -> bool {
    rights.len() == RIGHTS_BY_SIDE.len()
        && rights_by_file(pair)
            .into_iter()
            .zip(RIGHTS_BY_SIDE.bytes())
            .all(|(by_file, by_side)| rights.contains(&by_file) || rights.contains(&by_side))
}
