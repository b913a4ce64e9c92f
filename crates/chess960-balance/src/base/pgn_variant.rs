//! How PGN names the game.

use crate::base::error::refusal;
use crate::base::keywords::keywords;

/// How the `Variant` tag of PGN names Chess960.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PgnVariant {
    /// `Chess960`, which most programs read.
    #[default]
    Chess960,
    /// `fischerandom`, the only name that cutechess takes.
    Fischerandom,
}

keywords! {
    PgnVariant, || refusal!(InvalidText, "give chess960 or fischerandom"), Chess960 = "Chess960", Fischerandom = "fischerandom"
}
