//! Values as people write them: `26`, `+0.26`, `0,26`, `26 cp`, `49.0%`, `#3`, `n/a`.

use std::fmt::Display;

use crate::Unit;

const WORDS_FOR_NOTHING: [&str; 9] = ["", "-", "?", "na", "n/a", "#n/a", "nan", "null", "none"];

pub(crate) enum Entry {
    Number(Number),
    /// No value, or a mate.
    Nothing,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Number {
    /// With a point or a comma read as the decimal mark.
    pub(crate) value: f64,
    /// The unit written beside it.
    pub(crate) unit: Option<Unit>,
    /// A share is a number to compare by, but no evaluation.
    pub(crate) is_percentage: bool,
    /// The point or comma in it.
    pub(crate) mark: Option<char>,
    /// As in `1,234`.
    pub(crate) could_be_thousands: bool,
}

pub(crate) fn parse(cell: &str) -> Option<Entry> {
    if let Some(number) = parse_number(cell) {
        return Some(Entry::Number(number));
    }
    let is_nothing = WORDS_FOR_NOTHING.iter().any(|word| word.eq_ignore_ascii_case(cell));
    (is_nothing || is_mate(cell)).then_some(Entry::Nothing)
}

/// The cell for a number that a typed format holds. A fourth decimal keeps 1.234 from looking
/// like a thousand.
pub(crate) fn write<T: Display>(number: T) -> String {
    let text = number.to_string();
    if could_be_thousands(&text) { text + "0" } else { text }
}

fn could_be_thousands(digits: &str) -> bool {
    match digits.trim_start_matches(['+', '-']).as_bytes() {
        [b'1'..=b'9', before @ .., b'.' | b',', b'0'..=b'9', b'0'..=b'9', b'0'..=b'9'] => {
            before.len() <= 2
        }
        _ => false,
    }
}

pub(crate) fn parse_number(cell: &str) -> Option<Number> {
    // Large tables hold whole centipawns, which need none of the steps below.
    if let Ok(whole) = cell.parse::<i32>() {
        return Some(Number { value: whole.into(), ..Number::default() });
    }
    // Spreadsheets keep a leading apostrophe where "+0.26" would otherwise be a formula.
    let cell = cell.strip_prefix('\'').unwrap_or(cell);
    let is_percentage = cell.ends_with('%');
    let cell = cell.strip_suffix('%').unwrap_or(cell);
    let unprefixed = cell.trim_start_matches(|c: char| c.is_ascii_alphabetic());
    let digits = unprefixed.trim_end_matches(|c: char| c.is_ascii_alphabetic());
    let unit = match (&cell[..cell.len() - unprefixed.len()], &unprefixed[digits.len()..]) {
        ("", "") => None,
        (word, "") | ("", word) => Some(Unit::from_word(word)?),
        _ => return None,
    };
    let digits = digits.trim();
    let value = digits.replace(',', ".").parse().ok().filter(|value: &f64| value.is_finite())?;
    let could_be_thousands = could_be_thousands(digits);
    let mark = digits.chars().find(|c| matches!(c, '.' | ','));
    // Adding zero turns -0 into 0, which would otherwise sort below it.
    Some(Number { value: value + 0.0, unit, is_percentage, mark, could_be_thousands })
}

/// `#3`, `#-3`, `-M3` or `mate 3`.
fn is_mate(cell: &str) -> bool {
    let cell = cell.trim_start_matches(['+', '-']).to_ascii_lowercase();
    let moves = ["#", "mate in", "mate", "m"].iter().find_map(|mark| cell.strip_prefix(mark));
    moves.is_some_and(|moves| moves.trim().parse::<i16>().is_ok())
}
