//! Formatting counts for messages.

use std::borrow::Borrow;

/// Formats a count with commas between its thousands, as in `921,600`.
pub fn format_count(number: impl Borrow<usize>) -> String {
    let mut text = number.borrow().to_string();
    let mut ungrouped_digits = text.len();
    while ungrouped_digits > 3 {
        ungrouped_digits -= 3;
        text.insert(ungrouped_digits, ',');
    }
    text
}

/// Formats a count with its noun, as in `1 game` or `1,200 games`. The plural only adds an `s`.
pub fn pluralize(number: usize, noun: &str) -> String {
    let plural_ending = if number == 1 { "" } else { "s" };
    format!("{} {noun}{plural_ending}", format_count(number))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn groups_thousands() {
        let grouped = [0, 999, 1_000, 921_600, 1_234_567].map(format_count);
        assert_eq!(grouped, ["0", "999", "1,000", "921,600", "1,234,567"]);
    }
}
