//! Values as people write them: `26`, `+0.26`, `0,26`, `26 cp`, `49.0%`, `#3`, `n/a`.

use std::fmt::Display;

use crate::Unit;

const MISSING_VALUE_WORDS: [&str; 9] = ["", "-", "?", "na", "n/a", "#n/a", "nan", "null", "none"];

/// What a cell in a column of values holds.
pub(crate) enum ValueCell {
    Number(Number),
    /// No value, or a mate score.
    Missing,
}

/// A number, with what its cell shows of its unit and its notation.
#[derive(Clone, Copy, Default)]
pub(crate) struct Number {
    /// The value, with a point or a comma read as the decimal mark.
    pub(crate) value: f64,
    /// The unit that is written beside the number.
    pub(crate) unit: Option<Unit>,
    /// Whether the number ends in `%`. Starts can be compared by a percentage, but it is no
    /// evaluation.
    pub(crate) is_percentage: bool,
    /// The point or comma in the number.
    pub(crate) mark: Option<char>,
    /// Whether that mark could also separate thousands, as in `1,234`.
    pub(crate) could_be_thousands: bool,
}

/// Parses a cell of values, or returns `None` if it holds any other text.
pub(crate) fn parse(cell: &str) -> Option<ValueCell> {
    if let Some(number) = parse_number(cell) {
        return Some(ValueCell::Number(number));
    }
    let is_missing = MISSING_VALUE_WORDS.iter().any(|word| word.eq_ignore_ascii_case(cell));
    (is_missing || is_mate(cell)).then_some(ValueCell::Missing)
}

/// Writes a number from a typed format, such as JSON, as a cell. 1.234 is written as `1.2340`, so
/// that its point is not later taken for a separator of thousands.
pub(crate) fn to_cell<T: Display>(number: T) -> String {
    let text = number.to_string();
    if could_be_thousands(&text) { text + "0" } else { text }
}

fn could_be_thousands(digits: &str) -> bool {
    match digits.trim_start_matches(['+', '-']).as_bytes() {
        [b'1'..=b'9', more_digits @ .., b'.' | b',', b'0'..=b'9', b'0'..=b'9', b'0'..=b'9'] => {
            more_digits.len() <= 2
        }
        _ => false,
    }
}

pub(crate) fn parse_number(cell: &str) -> Option<Number> {
    // Large tables hold whole centipawns, which need none of the steps below.
    if let Ok(integer) = cell.parse::<i32>() {
        return Some(Number { value: integer.into(), ..Number::default() });
    }
    // Spreadsheets keep a leading apostrophe where "+0.26" would otherwise be a formula.
    let cell = cell.strip_prefix('\'').unwrap_or(cell);
    let is_percentage = cell.ends_with('%');
    let cell = cell.strip_suffix('%').unwrap_or(cell);
    let (digits, unit) = split_unit(cell)?;

    let value = digits.replace(',', ".").parse().ok().filter(|value: &f64| value.is_finite())?;
    let could_be_thousands = could_be_thousands(digits);
    let mark = digits.chars().find(|c| matches!(c, '.' | ','));
    // Adding zero turns -0 into 0, which would otherwise sort below it.
    Some(Number { value: value + 0.0, unit, is_percentage, mark, could_be_thousands })
}

/// Splits a cell into its digits and the unit before or after them. Any other word gives `None`.
fn split_unit(cell: &str) -> Option<(&str, Option<Unit>)> {
    let without_prefix = cell.trim_start_matches(|c: char| c.is_ascii_alphabetic());
    let digits = without_prefix.trim_end_matches(|c: char| c.is_ascii_alphabetic());
    let prefix = &cell[..cell.len() - without_prefix.len()];
    let suffix = &without_prefix[digits.len()..];
    let unit = match (prefix, suffix) {
        ("", "") => None,
        (word, "") | ("", word) => Some(Unit::from_word(word)?),
        _ => return None,
    };
    Some((digits.trim(), unit))
}

/// Returns whether a cell is a mate score: `#3`, `#-3`, `-M3` or `mate 3`.
fn is_mate(cell: &str) -> bool {
    let cell = cell.trim_start_matches(['+', '-']).to_ascii_lowercase();
    let moves = ["#", "mate in", "mate", "m"].iter().find_map(|mark| cell.strip_prefix(mark));
    moves.is_some_and(|moves| moves.trim().parse::<i16>().is_ok())
}
