use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::ParseError;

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
    /// The fewest draws in 1,000 games.
    pub fn low(self) -> u16 {
        self.low
    }

    /// The most draws in 1,000 games.
    pub fn high(self) -> u16 {
        self.high
    }

    /// Whether this many draws in 1,000 games lie in the range.
    pub fn contains(self, draws: u16) -> bool {
        (self.low..=self.high).contains(&draws)
    }
}

impl FromStr for DrawRate {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let invalid = |fix| ParseError::new(text, "range of draw rates", fix);
        let per_cent = |end: &str| {
            let number = end.trim().trim_end_matches('%').trim().replace(',', ".").parse::<f64>();
            number.ok().filter(|number| (0.0..=100.0).contains(number))
        };
        let ends =
            text.split_once(['-', '–']).and_then(|(low, high)| per_cent(low).zip(per_cent(high)));
        let (low, high) =
            ends.ok_or(invalid("give LO-HI in per cent from 0 to 100, such as 48-52"))?;
        if low > high {
            return Err(invalid("put the lower number first"));
        }
        // `0.4-0.6` is far more likely meant as shares than as per cent.
        if high < 1.0 && high > 0.0 && !text.contains('%') {
            return Err(invalid("give per cent, such as 48-52, or add % if these are"));
        }
        let [low, high] = [low, high].map(|end| (end * 10.0).round() as u16);
        Ok(Self { low, high })
    }
}

impl fmt::Display for DrawRate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [low, high] = [self.low, self.high].map(|end| f64::from(end) / 10.0);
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
    fn reads_what_it_writes_and_what_people_type() {
        for (typed, written) in [
            ("48-52", "48-52%"),
            ("48 % – 52,5 %", "48-52.5%"),
            ("0-0.5%", "0-0.5%"),
            ("0-100", "0-100%"),
        ] {
            let rate: DrawRate = typed.parse().unwrap();
            assert_eq!((rate.to_string().as_str(), written.parse()), (written, Ok(rate)));
        }
        for wrong in ["", "50", "52-48", "0.48-0.52", "480-520", "-5-10", "nan-50"] {
            assert!(wrong.parse::<DrawRate>().is_err(), "{wrong}");
        }
    }
}
