//! Parsing an [`Sp`] or a [`Pair`] from text.
//!
//! The two parsers belong together, since a pair is written as two back ranks, and an `Sp` may be
//! written as a symmetric pair.

use std::str::FromStr;

use crate::{Pair, PositionError, Sp, error::excerpt, fen, typed};

impl Sp {
    /// Parses a number or a back rank, but not a FEN.
    pub(crate) fn parse_number_or_setup(text: &str) -> Result<Self, PositionError> {
        let text = text.trim();
        if let Some(digits) = typed::sp_digits(text) {
            let number = digits.parse().map_err(|_| PositionError::OutOfRange(excerpt(digits)))?;
            Self::new(number)
        } else if let Some(letters) = typed::piece_letters(text) {
            Self::from_setup(&letters)
        } else {
            Err(PositionError::NotAPosition(excerpt(text)))
        }
    }
}

impl FromStr for Sp {
    type Err = PositionError;

    fn from_str(text: &str) -> Result<Self, PositionError> {
        let text = &*typed::extract_position(text);
        if !text.contains('/') {
            return Self::parse_number_or_setup(text);
        }

        let pair = if fen::looks_like_fen(text) {
            fen::parse(text)?
        } else {
            text.parse::<Pair>().map_err(|_| PositionError::NotAPosition(excerpt(text)))?
        };
        pair.symmetric().ok_or_else(|| PositionError::Asymmetric(pair.to_string()))
    }
}

impl Pair {
    /// Parses the name of a start in the list of candidates from which starts are drawn by lot.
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

impl TryFrom<String> for Pair {
    type Error = PositionError;

    fn try_from(text: String) -> Result<Self, PositionError> {
        text.parse()
    }
}
