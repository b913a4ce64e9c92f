//! What a cell looks like. A look is no promise: a mistyped rank must look like a rank, so that it
//! is refused with its line and not passed over as a title.

use mbi_positions::{Pair, Sp};

use crate::number::{self, Entry};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Shape {
    Fen,
    /// `white/black`.
    Pair,
    Rank,
    /// A whole number that could be an SP number.
    Whole,
    /// Any other number.
    Number,
    /// Nothing, a mark for nothing such as `n/a`, or a mate.
    Blank,
    Text,
}

impl Shape {
    pub(crate) fn of(cell: &str) -> Self {
        let is_side = |side: &str| is_rank(side.trim()) || whole(side).is_some();
        if split_fen(cell).is_some_and(|(_, rest)| rest.is_empty()) {
            Self::Fen
        } else if cell.split_once('/').is_some_and(|(w, b)| is_side(w) && is_side(b)) {
            Self::Pair
        } else if is_rank(cell) {
            Self::Rank
        } else if whole(cell).is_some() {
            Self::Whole
        } else {
            match number::parse(cell) {
                Some(Entry::Number(_)) => Self::Number,
                Some(Entry::Nothing) => Self::Blank,
                None => Self::of_typed(cell),
            }
        }
    }

    /// The rarer ways to write a start, such as figurines or an address, as the programs read them.
    fn of_typed(cell: &str) -> Self {
        const LONGEST: usize = 300;
        let has_slash = cell.contains('/');
        match cell.len() {
            ..=LONGEST if has_slash && cell.parse::<Pair>().is_ok() => Self::Pair,
            ..=LONGEST if !has_slash && cell.parse::<Sp>().is_ok() => Self::Rank,
            _ => Self::Text,
        }
    }

    /// Whether it can be nothing but a start.
    pub(crate) fn is_start(self) -> bool {
        matches!(self, Self::Fen | Self::Pair | Self::Rank)
    }

    pub(crate) fn could_be_start(self) -> bool {
        self.is_start() || self == Self::Whole
    }

    pub(crate) fn is_number(self) -> bool {
        matches!(self, Self::Whole | Self::Number)
    }
}

/// Whether a cell or a word is written as a start is. 960 counts, as some tables number from 1.
pub(crate) fn may_name_a_start(text: &str) -> bool {
    match whole(text) {
        Some(number) => usize::from(number) <= Sp::COUNT,
        None => Shape::of(text).is_start(),
    }
}

/// Whether a cell holds only starts and the marks between them, as `12, 57, 203` does.
pub(crate) fn lists_starts(cell: &str) -> bool {
    let parts = cell.split([' ', ',', ';', '|', '&', '"']);
    let mut parts = parts.filter(|part| !part.is_empty() && *part != "and").peekable();
    // `0,26` is a value.
    let is_decimal = cell.ends_with(|c: char| c.is_ascii_digit()) && number::parse(cell).is_some();
    !is_decimal && parts.peek().is_some() && parts.all(may_name_a_start)
}

/// The words of free text, without the marks around them.
pub(crate) fn words(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|c: char| c.is_whitespace() || "#,;:|()[]\"".contains(c));
    words.map(|word| word.trim_end_matches('.')).filter(|word| !word.is_empty())
}

/// Whether a cell is a date as workbooks give it, such as `2026-05-12`.
pub(crate) fn is_date(cell: &str) -> bool {
    cell.split('-').map(str::len).eq([4, 2, 2])
        && cell.bytes().all(|byte| byte.is_ascii_digit() || byte == b'-')
}

fn is_rank(text: &str) -> bool {
    let pieces = text.bytes().filter(|byte| b"KQRBNkqrbn".contains(byte)).count();
    (7..=9).contains(&text.len()) && pieces >= 7 && text.bytes().all(|b| b.is_ascii_alphabetic())
}

/// Reads `518`, `SP 518`, `#518`, and the `518.0` and `5.18e+02` that data frames and NumPy write.
pub(crate) fn whole(cell: &str) -> Option<u16> {
    if let Ok(number) = cell.parse() {
        return Some(number).filter(|_| !cell.starts_with('+'));
    }
    let cell = cell.trim();
    let unlabelled = match cell.split_at_checked(2) {
        Some((label, rest)) if label.eq_ignore_ascii_case("sp") => rest.trim_start_matches('-'),
        _ => cell,
    };
    let digits = without_zero_decimals(unlabelled.trim_start_matches([' ', '#']));
    if digits.contains(['e', 'E']) {
        let number: f64 = digits.parse().ok()?;
        return Some(number as u16).filter(|whole| f64::from(*whole) == number);
    }
    digits.parse().ok().filter(|_| !digits.starts_with('+'))
}

/// Takes off one or two zero decimals. Three stay, since `1.000` may be a thousand.
pub(crate) fn without_zero_decimals(number: &str) -> &str {
    let decimals = [".0", ".00"];
    decimals.iter().find_map(|zeros| number.strip_suffix(zeros)).unwrap_or(number)
}

/// Splits a FEN, with as many of its fields as it has, from the text that follows.
pub(crate) fn split_fen(text: &str) -> Option<(&str, &str)> {
    let (board, mut rest) = split_field(text);
    if board.bytes().filter(|byte| *byte == b'/').count() != 7 {
        return None;
    }
    let is_turn = |field: &str| matches!(field, "w" | "b");
    let is_rights = |field: &str| {
        field
            .bytes()
            .all(|byte| matches!(byte.to_ascii_lowercase(), b'k' | b'q' | b'a'..=b'h' | b'-'))
    };
    let is_square = |field: &str| matches!(field.as_bytes(), b"-" | [b'a'..=b'h', b'3' | b'6']);
    for fits in [is_turn, is_rights, is_square] {
        match split_field(rest) {
            (field, after) if !field.is_empty() && fits(field) => rest = after,
            _ => break,
        }
    }
    // The counters come as two: a number alone is a value.
    let (halfmoves, after) = split_field(rest);
    let (fullmoves, after) = split_field(after);
    if halfmoves.parse::<u16>().is_ok() && fullmoves.parse::<u16>().is_ok() {
        rest = after;
    }
    Some(text.split_at(text.len() - rest.len()))
}

fn split_field(text: &str) -> (&str, &str) {
    let text = text.trim_start_matches(' ');
    let end = text.bytes().position(|byte| matches!(byte, b' ' | b'\t' | b',' | b';' | b'|'));
    text.split_at(end.unwrap_or(text.len()))
}
