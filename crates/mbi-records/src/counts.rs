//! Counts as text.

use std::borrow::Borrow;

/// A count with its thousands grouped: `921,600`.
pub fn count(count: impl Borrow<usize>) -> String {
    let mut digits = count.borrow().to_string();
    for comma in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(comma, ',');
    }
    digits
}

/// `1 game`, or `1,200 games`.
pub fn counted(number: usize, noun: &str) -> String {
    format!("{} {noun}{}", count(number), if number == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn groups_thousands() {
        let grouped = [0, 999, 1_000, 921_600, 1_234_567].map(count);
        assert_eq!(grouped, ["0", "999", "1,000", "921,600", "1,234,567"]);
    }
}
