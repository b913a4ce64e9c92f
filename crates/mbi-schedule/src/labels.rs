//! The words that the method puts on a result.

use std::fmt;

use serde::Serialize;

macro_rules! spelled_as {
    ($label:ty { $($variant:ident => $word:literal),+ }) => {
        impl $label {
            /// The word that tables use.
            pub fn as_str(self) -> &'static str {
                match self { $(Self::$variant => $word),+ }
            }
        }

        impl fmt::Display for $label {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(self.as_str())
            }
        }
    };
}

/// How far a value is from zero.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Band {
    /// Up to 10 centipawns.
    Even,
    /// Up to 30.
    Slight,
    /// Up to 70.
    Clear,
    /// More.
    Large,
}
spelled_as!(Band { Even => "even", Slight => "slight", Clear => "clear", Large => "large" });

impl Band {
    /// Each band but the last, with the greatest distance from zero that it holds.
    pub const LIMITS: [(Self, u32); 3] = [(Self::Even, 10), (Self::Slight, 30), (Self::Clear, 70)];

    /// The band of a value in centipawns.
    pub fn of(value: i32) -> Self {
        let holding = Self::LIMITS.into_iter().find(|(_, limit)| value.unsigned_abs() <= *limit);
        holding.map_or(Self::Large, |(band, _)| band)
    }
}

/// Who is better.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    /// Neither: the value is in [`Band::Even`].
    Even,
    /// White.
    White,
    /// Black.
    Black,
}
spelled_as!(Side { Even => "even", White => "white", Black => "black" });

impl Side {
    /// The side that a value from White's side favours.
    pub fn of(value: i32) -> Self {
        match Band::of(value) {
            Band::Even => Self::Even,
            _ if value > 0 => Self::White,
            _ => Self::Black,
        }
    }
}

/// How deep a result is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Confidence {
    /// From the first stage.
    Screened,
    /// From a stage between the first and the last.
    Probed,
    /// From the last stage or beyond.
    Verified,
}
spelled_as!(Confidence { Screened => "screened", Probed => "probed", Verified => "verified" });

impl Confidence {
    /// The confidence of a result at `stage`. The only stage of a ladder is its last.
    pub fn of(last_stage: usize, stage: usize) -> Self {
        match stage {
            _ if stage >= last_stage => Self::Verified,
            0 => Self::Screened,
            _ => Self::Probed,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn limits_belong_to_the_nearer_band() {
        let bands = [10, -11, 30, 31, -70, 71, i32::MIN].map(|value| Band::of(value).as_str());
        assert_eq!(bands, ["even", "slight", "slight", "clear", "clear", "large", "large"]);
        assert_eq!([-11, -10, 11].map(Side::of), [Side::Black, Side::Even, Side::White]);
        let confidence = [0, 1, 5, 9].map(|stage| Confidence::of(5, stage).as_str());
        assert_eq!(confidence, ["screened", "probed", "verified", "verified"]);
    }
}
