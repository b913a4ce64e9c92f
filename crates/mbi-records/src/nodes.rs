use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::ParseError;

const UNITS: [(char, u32); 4] = [('T', 12), ('G', 9), ('M', 6), ('k', 3)];

/// A count of nodes as people write it: `400M`, `1.5k`, `400_000_000`, `400,000,000` or `4e8`.
///
/// It prints exactly, in the shortest of those forms.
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
    /// This many nodes.
    pub const fn new(count: u64) -> Self {
        Self(count)
    }

    /// The count.
    pub const fn get(self) -> u64 {
        self.0
    }

    /// The count to three figures, such as `12.3M`, for totals that people only glance at.
    pub fn rounded(self) -> Self {
        let step = 10_u64.pow(self.0.checked_ilog10().unwrap_or(0).saturating_sub(2));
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

/// Works in integers throughout: a float would round large counts.
fn parse_count(text: &str) -> Option<u64> {
    let unit = UNITS.iter().find_map(|(unit, power)| {
        Some((text.strip_suffix(|last: char| last.eq_ignore_ascii_case(unit))?, *power))
    });
    let (number, power) = match (unit, text.split_once(['e', 'E'])) {
        (Some(scaled), _) => scaled,
        (None, Some((number, power))) => (number, power.parse().ok()?),
        (None, None) => (text, 0),
    };
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    // Unscaled, "400.000" is more likely a continental 400,000 than 400.
    if power == 0 && number.contains('.') {
        return None;
    }
    // "1,5M" has a decimal comma, and must not read as 15M.
    if whole.split(',').skip(1).any(|group| group.len() != 3) {
        return None;
    }
    let fraction = fraction.trim_end_matches('0');
    let digits = whole.replace([',', '_'], "") + fraction;
    if !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let zeros = power.checked_sub(u32::try_from(fraction.len()).ok()?)?;
    digits.parse::<u64>().ok()?.checked_mul(10_u64.checked_pow(zeros)?)
}

impl fmt::Display for Nodes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let unit = UNITS.iter().map(|(unit, power)| (unit, 10_u64.pow(*power)));
        match unit.into_iter().find(|(_, size)| self.0 >= *size) {
            Some((unit, size)) if self.0.is_multiple_of(size / 1000) => {
                let number = format!("{}.{:03}", self.0 / size, self.0 % size / (size / 1000));
                f.pad(&format!("{}{unit}", number.trim_end_matches('0').trim_end_matches('.')))
            }
            _ => self.0.fmt(f),
        }
    }
}

/// The nodes that one search may use: at least 1,000. It reads and prints as [`Nodes`] does.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "u64", into = "u64")]
pub struct Budget(u64);

impl Budget {
    /// Below this, an engine may not finish one iteration.
    pub const MIN: Self = Self(1_000);
    /// Decades of one core, and still exact in readers that hold JSON numbers as floats.
    pub const MAX: Self = Self(1_000_000_000_000_000);

    /// A budget of `nodes`, between [`Budget::MIN`] and [`Budget::MAX`].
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

    /// A budget known when compiling, for constants.
    ///
    /// # Panics
    ///
    /// If `nodes` is out of range, which in a constant is a compile error.
    pub const fn of(nodes: u64) -> Self {
        assert!(Self::MIN.0 <= nodes && nodes <= Self::MAX.0, "the budget is out of range");
        Self(nodes)
    }

    /// The count of nodes.
    pub const fn get(self) -> u64 {
        self.0
    }

    /// Twice this budget, unless that is past [`Budget::MAX`].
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
    fn reads_each_notation() {
        for text in ["400M", "400m", "400_000_000", "400,000,000", "4e8", "0.4G", "400000k"] {
            assert_eq!(text.parse(), Ok(Nodes(400_000_000)), "{text}");
        }
    }

    #[test]
    fn refuses_what_is_unclear_or_too_large() {
        for text in
            ["", "M", "1,5M", "400.000", "1.0005k", "-5", "+5", "1e30", "1e-3", "9e99999", "é"]
        {
            assert!(text.parse::<Nodes>().is_err(), "{text}");
        }
        assert!("999".parse::<Budget>().is_err());
        assert_eq!(Budget::MAX.doubled(), None);
    }

    #[test]
    fn prints_exactly() {
        for count in [0, 999, 1_000, 1_001, 62_500, 100_000, 1_000_194, 1_024_000_000, u64::MAX] {
            assert_eq!(Nodes(count).to_string().parse(), Ok(Nodes(count)));
        }
        assert_eq!(Nodes(100_000).to_string(), "100k");
        assert_eq!(Nodes(12_345_678).rounded().to_string(), "12.3M");
    }
}
