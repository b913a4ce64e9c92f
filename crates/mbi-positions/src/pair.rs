//! Starts in which White and Black each have a back rank of their own.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::{Castling, PositionError, Sp, error::excerpt, fen, typed};

/// A Double Fischer Random start: one back rank for White and one for Black.
///
/// A pair prints as `white/black`. It parses from that form, with numbers or back ranks, and from a
/// FEN. Pairs are ordered by White's number, then by Black's.
///
/// ```
/// use mbi_positions::Pair;
///
/// let pair: Pair = "RNBQKBNR/534".parse()?;
/// assert_eq!(pair.twin().to_string(), "534/518");
/// # Ok::<(), mbi_positions::PositionError>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
#[doc(alias = "DFRC")]
pub struct Pair {
    white: Sp,
    black: Sp,
}

impl Pair {
    /// Creates the pair with these back ranks.
    pub fn new(white: Sp, black: Sp) -> Self {
        Self { white, black }
    }

    /// Returns White's back rank.
    pub fn white(self) -> Sp {
        self.white
    }

    /// Returns Black's back rank.
    pub fn black(self) -> Sp {
        self.black
    }

    /// Returns the back rank of both sides, if they have the same one.
    pub fn symmetric(self) -> Option<Sp> {
        (self.white == self.black).then_some(self.white)
    }

    /// Returns the shortest name of this start: `518` if it is symmetric, and otherwise `518/534`.
    pub fn name(self) -> String {
        match self.symmetric() {
            Some(sp) => sp.to_string(),
            None => self.to_string(),
        }
    }

    /// Returns the name of this start for use in a sentence: `SP 518`, or `518/534`.
    pub fn label(self) -> String {
        match self.symmetric() {
            Some(sp) => format!("SP {sp}"),
            None => self.to_string(),
        }
    }

    /// Returns the pieces: `RNBQKBNR` for a symmetric start, and otherwise `RNBQKBNR/RNBKQBNR`.
    pub fn setup(self) -> String {
        match self.symmetric() {
            Some(sp) => sp.setup().to_owned(),
            None => format!("{}/{}", self.white.setup(), self.black.setup()),
        }
    }

    /// Parses the name of a start in a draw's list of candidates.
    ///
    /// Such lists are hashed, so only the exact forms `518` and `518/534` are accepted. To parse
    /// what people type, use [`str::parse`].
    pub fn from_name(name: &str) -> Option<Self> {
        let pair = match name.parse::<Sp>() {
            Ok(sp) => Self::from(sp),
            Err(_) => name.parse().ok()?,
        };
        let is_exact = pair.name() == name || pair.to_string() == name;
        is_exact.then_some(pair)
    }

    /// Returns the mirror twin, which has both back ranks reversed. The twin is a different
    /// position, with a value of its own.
    pub fn twin(self) -> Self {
        Self::new(self.white.mirror(), self.black.mirror())
    }

    /// Returns the FEN of this start, with castling rights written as the rooks' files.
    pub fn fen(self) -> String {
        self.fen_with(Castling::Files)
    }

    /// Returns the FEN of this start, with castling rights in the given notation.
    pub fn fen_with(self, castling: Castling) -> String {
        fen::write(self, castling)
    }
}

impl From<Sp> for Pair {
    fn from(sp: Sp) -> Self {
        Self::new(sp, sp)
    }
}

impl FromStr for Pair {
    type Err = PositionError;

    fn from_str(text: &str) -> Result<Self, PositionError> {
        let text = &*typed::extract_position(text);
        if fen::looks_like_fen(text) {
            return fen::parse(text);
        }

        let not_a_pair = || PositionError::NotAPair(excerpt(text));
        let parse_side = |side| match Sp::parse_number_or_setup(side) {
            Err(PositionError::NotAPosition(_)) => Err(not_a_pair()),
            result => result,
        };
        let (white, black) = text.split_once('/').ok_or_else(not_a_pair)?;
        Ok(Self::new(parse_side(white)?, parse_side(black)?))
    }
}

impl fmt::Display for Pair {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}/{}", self.white, self.black))
    }
}

impl TryFrom<String> for Pair {
    type Error = PositionError;

    fn try_from(text: String) -> Result<Self, PositionError> {
        text.parse()
    }
}

impl From<Pair> for String {
    fn from(pair: Pair) -> Self {
        format!("{}/{}", pair.white, pair.black)
    }
}
