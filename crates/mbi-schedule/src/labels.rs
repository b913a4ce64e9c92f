//! The labels of a pair's result: its band, its side and its confidence. Morozov's published method
//! names these labels, and the bands above `even` and the levels of confidence are our definitions.

use serde::Serialize;
use strum::{Display, IntoStaticStr};

/// How far a value is from zero.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Display, IntoStaticStr,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Band {
    /// Up to 10 centipawns.
    Even,
    /// From 11 to 30 centipawns.
    Slight,
    /// From 31 to 70 centipawns.
    Clear,
    /// More than 70 centipawns.
    Large,
}

impl Band {
    /// Every band but the last, each with the greatest distance from zero that belongs to it.
    pub const LIMITS: [(Self, u32); 3] = [(Self::Even, 10), (Self::Slight, 30), (Self::Clear, 70)];

    /// Returns the band of a value in centipawns.
    pub fn of(value: i32) -> Self {
        for (band, limit) in Self::LIMITS {
            if value.unsigned_abs() <= limit {
                return band;
            }
        }
        Self::Large
    }

    /// Returns the name of this band in tables, such as `slight`.
    pub fn as_str(self) -> &'static str {
        self.into()
    }
}

/// Which side a value favours.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Display, IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Side {
    /// Neither side: the value is in [`Band::Even`].
    Even,
    /// White is better.
    White,
    /// Black is better.
    Black,
}

impl Side {
    /// Returns the side that a value favours. The value is in centipawns for White.
    pub fn of(value: i32) -> Self {
        if Band::of(value) == Band::Even {
            Self::Even
        } else if value > 0 {
            Self::White
        } else {
            Self::Black
        }
    }

    /// Returns the name of this side in tables, such as `white`.
    pub fn as_str(self) -> &'static str {
        self.into()
    }
}

/// How deeply a pair has been searched, by the stage of the [`Ladder`](crate::Ladder) that its
/// result comes from.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Display, IntoStaticStr,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Confidence {
    /// From the first stage.
    Screened,
    /// From a stage between the first and the last.
    Probed,
    /// From the last stage or beyond.
    Verified,
}

impl Confidence {
    /// Returns the confidence of a result at `stage`. On a ladder of one stage, all are verified.
    pub fn of(last_stage: usize, stage: usize) -> Self {
        if stage >= last_stage {
            Self::Verified
        } else if stage == 0 {
            Self::Screened
        } else {
            Self::Probed
        }
    }

    /// Returns the name of this confidence in tables, such as `verified`.
    pub fn as_str(self) -> &'static str {
        self.into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_limit_belongs_to_the_band_nearer_zero() {
        let bands = [10, -11, 30, 31, -70, 71, i32::MIN].map(|value| Band::of(value).as_str());
        assert_eq!(bands, ["even", "slight", "slight", "clear", "clear", "large", "large"]);
        assert_eq!([-11, -10, 11].map(Side::of), [Side::Black, Side::Even, Side::White]);
    }

    #[test]
    fn labels_print_in_lower_case_and_can_be_padded() {
        let line = format!("{:<7}|{:>6}|{}", Band::Slight, Side::White, Confidence::Probed);
        assert_eq!(line, "slight | white|probed");
    }

    #[test]
    fn confidence_follows_the_stage() {
        let confidence = [0, 1, 5, 9].map(|stage| Confidence::of(5, stage).as_str());
        assert_eq!(confidence, ["screened", "probed", "verified", "verified"]);
    }
}
