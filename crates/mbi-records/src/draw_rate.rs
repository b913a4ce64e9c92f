//! A range of draw rates, by which a user selects positions. A *draw rate* is the engine's own
//! estimate of how often a position is drawn.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::ParseError;

/// Engines report draws per thousand games, and people write them per hundred.
const PER_MILLE_IN_PER_CENT: f64 = 10.0;

/// A range of draw rates, both ends included. It is written in per cent, as `48-52`.
///
/// ```
/// let rate: mbi_records::DrawRate = "47.5-52%".parse()?;
/// assert_eq!((rate.low(), rate.high()), (475, 520));
/// # Ok::<(), mbi_records::ParseError>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct DrawRate {
    low: u16,
    high: u16,
}

impl DrawRate {
    /// Returns the lower end of the range, in draws per 1,000 games.
    pub fn low(self) -> u16 {
        self.low
    }

    /// Returns the upper end of the range, in draws per 1,000 games.
    pub fn high(self) -> u16 {
        self.high
    }

    /// Whether a rate of `draws` per 1,000 games lies in the range.
    pub fn contains(self, draws: u16) -> bool {
        (self.low..=self.high).contains(&draws)
    }
}

impl FromStr for DrawRate {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let invalid = |fix| ParseError::new(text, "range of draw rates", fix);
        let Some((low, high)) = parse_percent_range(text) else {
            return Err(invalid("give LO-HI in per cent from 0 to 100, such as 48-52"));
        };
        if low > high {
            return Err(invalid("put the lower number first"));
        }
        // Refuse `0.4-0.6` without a `%` sign: it is far more likely to mean 40-60% than 0.4-0.6%.
        if high < 1.0 && high > 0.0 && !text.contains('%') {
            return Err(invalid("give per cent, such as 48-52, or add % if you mean less than 1%"));
        }
        Ok(Self { low: to_per_mille(low), high: to_per_mille(high) })
    }
}

fn parse_percent_range(text: &str) -> Option<(f64, f64)> {
    let (low, high) = text.split_once(['-', '–'])?;
    Some((parse_percent(low)?, parse_percent(high)?))
}

/// Parses a number from 0 to 100, which may have a decimal comma and a `%` sign.
fn parse_percent(text: &str) -> Option<f64> {
    let percent = text.trim().trim_end_matches('%').trim().replace(',', ".").parse().ok()?;
    (0.0..=100.0).contains(&percent).then_some(percent)
}

fn to_per_mille(percent: f64) -> u16 {
    (percent * PER_MILLE_IN_PER_CENT).round() as u16
}

impl fmt::Display for DrawRate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let low = f64::from(self.low) / PER_MILLE_IN_PER_CENT;
        let high = f64::from(self.high) / PER_MILLE_IN_PER_CENT;
        f.pad(&format!("{low}-{high}%"))
    }
}

impl TryFrom<String> for DrawRate {
    type Error = ParseError;

    fn try_from(text: String) -> Result<Self, ParseError> {
        text.parse()
    }
}

impl From<DrawRate> for String {
    fn from(rate: DrawRate) -> Self {
        rate.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn typed_ranges_parse_and_round_trip() {
        for (typed, written) in [
            ("48-52", "48-52%"),
            ("48 % – 52,5 %", "48-52.5%"),
            ("0-0.5%", "0-0.5%"),
            ("0-100", "0-100%"),
        ] {
            let rate: DrawRate = typed.parse().unwrap();
            assert_eq!(rate.to_string(), written);
            assert_eq!(written.parse(), Ok(rate));
        }
    }

    #[test]
    fn malformed_or_ambiguous_ranges_are_refused() {
        for wrong in ["", "50", "52-48", "0.48-0.52", "480-520", "-5-10", "nan-50"] {
            assert!(wrong.parse::<DrawRate>().is_err(), "{wrong}");
        }
    }
}
