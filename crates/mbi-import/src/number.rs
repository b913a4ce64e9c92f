//! Values as people write them: `26`, `+0.26`, `0,26`, `26 cp`, `49.0%`, `#3`, `n/a`.

use std::{collections::BTreeSet, fmt::Display};

use crate::Unit;

const WORDS_FOR_NOTHING: [&str; 9] = ["", "-", "?", "na", "n/a", "#n/a", "nan", "null", "none"];

pub(crate) enum Entry {
    Number(Number),
    /// No value, or a mate.
    Nothing,
}

#[derive(Clone, Copy)]
pub(crate) struct Number {
    /// With a point or a comma read as the decimal mark.
    pub(crate) value: f64,
    /// The unit written beside it.
    pub(crate) unit: Option<Unit>,
    /// A share is a number to compare by, but no evaluation.
    pub(crate) is_percentage: bool,
    mark: Option<char>,
    /// As in `1,234`.
    could_be_thousands: bool,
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
pub(crate) fn write(number: impl Display) -> String {
    let text = number.to_string();
    let could_be_thousands = parse_number(&text).is_some_and(|number| number.could_be_thousands);
    if could_be_thousands { text + "0" } else { text }
}

pub(crate) fn is_fraction(cell: &str) -> bool {
    parse_number(cell).is_some_and(|number| number.value.fract() != 0.0)
}

fn parse_number(cell: &str) -> Option<Number> {
    // Spreadsheets keep a leading apostrophe where "+0.26" would otherwise be a formula.
    let cell = cell.strip_prefix('\'').unwrap_or(cell);
    let is_percentage = cell.ends_with('%');
    let cell = cell.strip_suffix('%').unwrap_or(cell);
    let digits = cell.trim_matches(|c: char| c.is_ascii_alphabetic());
    let unit = match cell.split_once(digits)? {
        ("", "") => None,
        (word, "") | ("", word) => Some(Unit::from_word(word)?),
        _ => return None,
    };
    let digits = digits.trim();
    let value = digits.replace(',', ".").parse().ok().filter(|value: &f64| value.is_finite())?;
    let unsigned = digits.trim_start_matches(['+', '-']);
    let could_be_thousands = unsigned.split_once(['.', ',']).is_some_and(|(before, after)| {
        matches!(before.as_bytes(), [b'1'..=b'9', ..] if before.len() <= 3)
            && after.len() == 3
            && after.bytes().all(|byte| byte.is_ascii_digit())
    });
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

/// The decimal marks that a column has shown beyond doubt.
pub(crate) struct DecimalMarks(BTreeSet<char>);

impl DecimalMarks {
    pub(crate) fn shown_by<'c>(cells: impl Iterator<Item = &'c str>) -> Self {
        let numbers = cells.filter(|cell| cell.contains(['.', ','])).filter_map(parse_number);
        Self(numbers.filter(|number| !number.could_be_thousands).filter_map(|n| n.mark).collect())
    }

    /// Whether the number's mark, if it has one, is surely a decimal mark.
    pub(crate) fn is_clear_in(&self, number: Number) -> bool {
        number.mark.is_none_or(|mark| self.0.contains(&mark))
    }
}
