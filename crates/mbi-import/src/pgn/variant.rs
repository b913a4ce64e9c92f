//! The variant of chess that a `Variant` tag names.

/// A name that holds one of these words is another variant, even if that is played from a start of
/// Chess960.
#[rustfmt::skip]
const OTHER_VARIANTS: [&str; 16] = [
    "atomic", "antichess", "bughouse", "capablanca", "crazyhouse", "duck", "fog", "giveaway",
    "hill", "horde", "losers", "racingkings", "seirawan", "suicide", "threecheck", "3check",
];
/// Any other name that holds one of these words is Chess960.
const CHESS960: [&str; 7] = ["960", "9lx", "fischer", "frc", "freestyle", "wildfr", "wild22"];
const PLAIN_CHESS: [&str; 6] = ["", "standard", "chess", "normal", "classical", "fromposition"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Variant {
    Chess960,
    /// Chess by the usual rules, from whichever position the FEN gives.
    Plain,
    Other,
    /// Either another variant, or a name for Chess960 that we have not met.
    Unknown,
}

impl Variant {
    /// Classifies a variant by its name, which must be in lower case and have only letters and
    /// digits.
    pub(super) fn named(keyword: &str) -> Self {
        let contains_any = |words: &[&str]| words.iter().any(|word| keyword.contains(word));
        if contains_any(&OTHER_VARIANTS) {
            Self::Other
        } else if contains_any(&CHESS960) {
            Self::Chess960
        } else if PLAIN_CHESS.contains(&keyword) {
            Self::Plain
        } else {
            Self::Unknown
        }
    }
}
