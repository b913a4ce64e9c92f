//! Node counts and search budgets, with their short notation such as `400M`.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::ParseError;

/// The suffixes of a node count, largest first, each with its power of ten.
const UNITS: [(char, u32); 4] = [('T', 12), ('G', 9), ('M', 6), ('k', 3)];

/// The significant figures that [`Nodes::rounded`] keeps.
const ROUNDED_FIGURES: u32 = 3;

/// A count of nodes as people write it: `400M`, `1.5k`, `400_000_000`, `400,000,000` or `4e8`.
///
/// A count is never rounded when printed. It gets a suffix only if three decimals express it
/// exactly, so 62,500 prints as `62.5k` and 1,000,194 as `1000194`.
///
/// ```
/// use mbi_records::Nodes;
///
/// assert_eq!("4e8".parse::<Nodes>()?.get(), 400_000_000);
/// assert_eq!(Nodes::new(62_500).to_string(), "62.5k");
/// # Ok::<(), mbi_records::ParseError>(())
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Nodes(u64);

impl Nodes {
    /// Wraps a count of nodes.
    pub const fn new(count: u64) -> Self {
        Self(count)
    }

    /// Returns the count.
    pub const fn get(self) -> u64 {
        self.0
    }

    /// Rounds to three significant figures, as in `12.3M`, for totals that people only glance at.
    pub fn rounded(self) -> Self {
        let digits = self.0.checked_ilog10().unwrap_or(0) + 1;
        let step = 10_u64.pow(digits.saturating_sub(ROUNDED_FIGURES));
        Self(self.0.saturating_add(step / 2) / step * step)
    }
}

impl FromStr for Nodes {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        parse_count(text.trim()).map(Self).ok_or_else(|| {
            ParseError::new(text, "node count", "give a whole number such as 400M, 100k or 4e8")
        })
    }
}

/// Parses a count with integer arithmetic only, because a float would round large counts.
fn parse_count(text: &str) -> Option<u64> {
    let (mantissa, exponent) = split_exponent(text)?;
    // Refuse a point without a suffix or exponent: "400.000" is more likely a continental 400,000
    // than 400.
    if exponent == 0 && mantissa.contains('.') {
        return None;
    }

    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    // A comma must be followed by three digits. "1,5M" has a decimal comma, and must not be read as
    // 15M.
    if whole.split(',').skip(1).any(|group| group.len() != 3) {
        return None;
    }

    let decimals = fraction.trim_end_matches('0');
    let digits = whole.replace([',', '_'], "") + decimals;
    if !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }

    // With more decimals than the exponent, the count would not be a whole number.
    let trailing_zeros = exponent.checked_sub(u32::try_from(decimals.len()).ok()?)?;
    digits.parse::<u64>().ok()?.checked_mul(10_u64.checked_pow(trailing_zeros)?)
}

/// Splits `1.5M` or `1.5e6` into the mantissa `1.5` and the exponent 6.
fn split_exponent(text: &str) -> Option<(&str, u32)> {
    for (suffix, exponent) in UNITS {
        if let Some(mantissa) = text.strip_suffix(|last: char| last.eq_ignore_ascii_case(&suffix)) {
            return Some((mantissa, exponent));
        }
    }
    match text.split_once(['e', 'E']) {
        Some((mantissa, exponent)) => Some((mantissa, exponent.parse().ok()?)),
        None => Some((text, 0)),
    }
}

impl fmt::Display for Nodes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match format_with_suffix(self.0) {
            Some(text) => f.pad(&text),
            None => self.0.fmt(f),
        }
    }
}

/// Formats `count` in the largest unit that it reaches, if three decimals express it exactly.
fn format_with_suffix(count: u64) -> Option<String> {
    let (suffix, exponent) =
        UNITS.into_iter().find(|(_, exponent)| count >= 10_u64.pow(*exponent))?;
    let unit = 10_u64.pow(exponent);
    let thousandth = unit / 1000;
    if !count.is_multiple_of(thousandth) {
        return None;
    }

    let mantissa = format!("{}.{:03}", count / unit, count % unit / thousandth);
    Some(format!("{}{suffix}", mantissa.trim_end_matches('0').trim_end_matches('.')))
}

/// The number of nodes that one search may use, at least 1,000. It parses and prints like
/// [`Nodes`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "u64", into = "u64")]
pub struct Budget(u64);

impl Budget {
    /// The smallest budget. With fewer nodes, an engine may not finish a single iteration.
    pub const MIN: Self = Self(1_000);
    /// The largest budget. A search of this size would run for decades, and the number is still
    /// exact in programs that read JSON numbers as floats.
    pub const MAX: Self = Self(1_000_000_000_000_000);

    /// Creates a budget of `nodes`, from [`Budget::MIN`] to [`Budget::MAX`].
    ///
    /// # Errors
    ///
    /// Fails for a number outside that range.
    pub fn new(nodes: u64) -> Result<Self, ParseError> {
        if (Self::MIN.0..=Self::MAX.0).contains(&nodes) {
            Ok(Self(nodes))
        } else {
            Err(ParseError::new(&nodes.to_string(), "budget", "give from 1,000 to 1e15 nodes"))
        }
    }

    /// Creates a budget in a constant.
    ///
    /// # Panics
    ///
    /// If `nodes` is out of range, which in a constant is a compile error.
    pub const fn of(nodes: u64) -> Self {
        assert!(Self::MIN.0 <= nodes && nodes <= Self::MAX.0, "the budget is out of range");
        Self(nodes)
    }

    /// Returns the number of nodes.
    pub const fn get(self) -> u64 {
        self.0
    }

    /// Returns twice this budget, or `None` if that exceeds [`Budget::MAX`].
    pub fn doubled(self) -> Option<Self> {
        Self::new(self.0 * 2).ok()
    }
}

impl FromStr for Budget {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Self::new(text.parse::<Nodes>()?.0)
    }
}

impl fmt::Display for Budget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Nodes(self.0).fmt(f)
    }
}

impl TryFrom<u64> for Budget {
    type Error = ParseError;

    fn try_from(nodes: u64) -> Result<Self, ParseError> {
        Self::new(nodes)
    }
}

impl From<Budget> for u64 {
    fn from(budget: Budget) -> Self {
        budget.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parses_each_notation() {
        for text in ["400M", "400m", "400_000_000", "400,000,000", "4e8", "0.4G", "400000k"] {
            assert_eq!(text.parse(), Ok(Nodes(400_000_000)), "{text}");
        }
    }

    #[test]
    fn refuses_ambiguous_and_out_of_range_counts() {
        for text in
            ["", "M", "1,5M", "400.000", "1.0005k", "-5", "+5", "1e30", "1e-3", "9e99999", "é"]
        {
            assert!(text.parse::<Nodes>().is_err(), "{text}");
        }
        assert!("999".parse::<Budget>().is_err());
        assert_eq!(Budget::MAX.doubled(), None);
    }

    #[test]
    fn printed_counts_round_trip() {
        for count in [0, 999, 1_000, 1_001, 62_500, 100_000, 1_000_194, 1_024_000_000, u64::MAX] {
            assert_eq!(Nodes(count).to_string().parse(), Ok(Nodes(count)));
        }
        assert_eq!(Nodes(100_000).to_string(), "100k");
        assert_eq!(Nodes(12_345_678).rounded().to_string(), "12.3M");
    }
}
