//! The *shape* of a cell: whether it looks like a start, a number or text.
//!
//! A shape does not promise that the cell is valid. A mistyped back rank must still look like a
//! back rank, so that it is refused with its line, and is not skipped as a title.

use mbi_positions::{Pair, Sp};

use crate::number::{self, ValueCell};

/// No notation of a start is longer than this, so a longer cell is not worth parsing.
const MAX_START_BYTES: usize = 300;

/// What a cell looks like.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Shape {
    Fen,
    /// Two back ranks or numbers, as `white/black`.
    Pair,
    /// A back rank, such as `RNBQKBNR`.
    BackRank,
    /// A whole number that could be an SP number.
    StartNumber,
    /// Any other number.
    Number,
    /// An empty cell, a word for a missing value such as `n/a`, or a mate score.
    Blank,
    Text,
}

impl Shape {
    pub(crate) fn of(cell: &str) -> Self {
        if split_fen(cell).is_some_and(|(_, rest)| rest.is_empty()) {
            Self::Fen
        } else if looks_like_pair(cell) {
            Self::Pair
        } else if looks_like_back_rank(cell) {
            Self::BackRank
        } else if parse_start_number(cell).is_some() {
            Self::StartNumber
        } else {
            match number::parse(cell) {
                Some(ValueCell::Number(_)) => Self::Number,
                Some(ValueCell::Missing) => Self::Blank,
                None => Self::of_rare_notation(cell),
            }
        }
    }

    /// Recognises the rarer notations of a start that the programs accept, such as figurines or a
    /// URL.
    fn of_rare_notation(cell: &str) -> Self {
        if cell.len() > MAX_START_BYTES {
            return Self::Text;
        }
        let has_slash = cell.contains('/');
        if has_slash && cell.parse::<Pair>().is_ok() {
            Self::Pair
        } else if !has_slash && cell.parse::<Sp>().is_ok() {
            Self::BackRank
        } else {
            Self::Text
        }
    }

    /// Returns whether a cell of this shape can only be a start.
    pub(crate) fn is_start(self) -> bool {
        matches!(self, Self::Fen | Self::Pair | Self::BackRank)
    }

    /// Returns whether a cell of this shape is a start, or a number that could name one.
    pub(crate) fn could_be_start(self) -> bool {
        self.is_start() || self == Self::StartNumber
    }

    pub(crate) fn is_number(self) -> bool {
        matches!(self, Self::StartNumber | Self::Number)
    }
}

/// Returns whether a cell or a word is written like a start. 960 counts, since some tables number
/// the starts from 1.
pub(crate) fn may_name_a_start(text: &str) -> bool {
    match parse_start_number(text) {
        Some(number) => usize::from(number) <= Sp::COUNT,
        None => Shape::of(text).is_start(),
    }
}

/// Returns whether a cell holds only starts and separators, as `12, 57, 203` does.
pub(crate) fn lists_starts(cell: &str) -> bool {
    // `0,26` is a value, and not the starts 0 and 26.
    let is_number = cell.ends_with(|c: char| c.is_ascii_digit()) && number::parse(cell).is_some();
    let mut parts = cell
        .split([' ', ',', ';', '|', '&', '"'])
        .filter(|part| !part.is_empty() && *part != "and")
        .peekable();
    !is_number && parts.peek().is_some() && parts.all(may_name_a_start)
}

/// Splits free text into words, without the punctuation around them.
pub(crate) fn words(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|c: char| c.is_whitespace() || "#,;:|()[]\"".contains(c));
    words.map(|word| word.trim_end_matches('.')).filter(|word| !word.is_empty())
}

/// Returns whether a cell is a date as workbooks give it, such as `2026-05-12`.
pub(crate) fn is_date(cell: &str) -> bool {
    cell.split('-').map(str::len).eq([4, 2, 2])
        && cell.bytes().all(|byte| byte.is_ascii_digit() || byte == b'-')
}

/// Returns whether a text is a back rank, or differs from one only by a letter or two.
fn looks_like_back_rank(text: &str) -> bool {
    let pieces = text.bytes().filter(|byte| b"KQRBNkqrbn".contains(byte)).count();
    (7..=9).contains(&text.len()) && pieces >= 7 && text.bytes().all(|b| b.is_ascii_alphabetic())
}

fn looks_like_pair(cell: &str) -> bool {
    let is_side =
        |side: &str| looks_like_back_rank(side.trim()) || parse_start_number(side).is_some();
    cell.split_once('/').is_some_and(|(white, black)| is_side(white) && is_side(black))
}

/// Parses `518`, `SP 518`, `#518`, and the `518.0` and `5.18e+02` that data frames and NumPy write.
/// The number is not checked against the range of starts.
pub(crate) fn parse_start_number(cell: &str) -> Option<u16> {
    if let Some(number) = parse_unsigned(cell) {
        return Some(number);
    }

    let cell = cell.trim();
    let unlabelled = match cell.split_at_checked(2) {
        Some((label, rest)) if label.eq_ignore_ascii_case("sp") => rest.trim_start_matches('-'),
        _ => cell,
    };
    let digits = without_zero_decimals(unlabelled.trim_start_matches([' ', '#']));
    if digits.contains(['e', 'E']) {
        let float: f64 = digits.parse().ok()?;
        let number = float as u16;
        return (f64::from(number) == float).then_some(number);
    }
    parse_unsigned(digits)
}

/// Parses plain digits. A plus sign marks an evaluation, so it is refused.
fn parse_unsigned(digits: &str) -> Option<u16> {
    if digits.starts_with('+') { None } else { digits.parse().ok() }
}

/// Removes one or two zero decimals. Three are kept, since `1.000` may be a thousand.
pub(crate) fn without_zero_decimals(number: &str) -> &str {
    number.strip_suffix(".0").or(number.strip_suffix(".00")).unwrap_or(number)
}

/// Splits a FEN, with as many of its fields as it has, from the text that follows.
pub(crate) fn split_fen(text: &str) -> Option<(&str, &str)> {
    let (board, mut rest) = split_field(text);
    if board.bytes().filter(|byte| *byte == b'/').count() != 7 {
        return None;
    }
    let is_turn = |field: &str| matches!(field, "w" | "b");
    let is_castling = |field: &str| {
        field
            .bytes()
            .all(|byte| matches!(byte.to_ascii_lowercase(), b'k' | b'q' | b'a'..=b'h' | b'-'))
    };
    let is_en_passant = |field: &str| matches!(field.as_bytes(), b"-" | [b'a'..=b'h', b'3' | b'6']);
    for is_next_field in [is_turn, is_castling, is_en_passant] {
        match split_field(rest) {
            (field, after) if !field.is_empty() && is_next_field(field) => rest = after,
            _ => break,
        }
    }

    // The move counters count only together, because a single number is a value.
    let (halfmoves, after) = split_field(rest);
    let (fullmoves, after) = split_field(after);
    if halfmoves.parse::<u16>().is_ok() && fullmoves.parse::<u16>().is_ok() {
        rest = after;
    }
    Some(text.split_at(text.len() - rest.len()))
}

/// Splits the next field of a FEN from the rest, which begins with the separator.
fn split_field(text: &str) -> (&str, &str) {
    let text = text.trim_start_matches(' ');
    let end = text.bytes().position(|byte| matches!(byte, b' ' | b'\t' | b',' | b';' | b'|'));
    text.split_at(end.unwrap_or(text.len()))
}
