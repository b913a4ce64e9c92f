//! Which game a `Variant` tag names.

/// A name that holds one of these is another game, even if it is played from a start of Chess960.
#[rustfmt::skip]
const OTHER_GAMES: [&str; 16] = [
    "atomic", "antichess", "bughouse", "capablanca", "crazyhouse", "duck", "fog", "giveaway", "hill",
    "horde", "losers", "racingkings", "seirawan", "suicide", "threecheck", "3check",
];
const CHESS960: [&str; 7] = ["960", "9lx", "fischer", "frc", "freestyle", "wildfr", "wild22"];
const PLAIN_CHESS: [&str; 6] = ["", "standard", "chess", "normal", "classical", "fromposition"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Variant {
    Chess960,
    /// Chess by the usual rules, from whichever position the FEN gives.
    Plain,
    Other,
    /// It may be another game, or a name of Chess960 that we have not met.
    Unknown,
}

impl Variant {
    /// `keyword` is the name in lower case, without spaces or signs.
    pub(super) fn named(keyword: &str) -> Self {
        let holds = |words: &[&str]| words.iter().any(|word| keyword.contains(word));
        if holds(&OTHER_GAMES) {
            Self::Other
        } else if holds(&CHESS960) {
            Self::Chess960
        } else if PLAIN_CHESS.contains(&keyword) {
            Self::Plain
        } else {
            Self::Unknown
        }
    }
}
