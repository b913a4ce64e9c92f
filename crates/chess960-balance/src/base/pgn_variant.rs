//! The value of the `Variant` tag in PGN output.

use strum::{Display, EnumString};

use crate::base::error::{Error, refusal};

/// The name that PGN's `Variant` tag uses for Chess960.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Display, EnumString)]
#[strum(ascii_case_insensitive)]
#[strum(parse_err_ty = Error, parse_err_fn = unknown_pgn_variant)]
#[non_exhaustive]
pub enum PgnVariant {
    /// `Chess960`, which most programs read.
    #[default]
    Chess960,
    /// `fischerandom`, the only name that cutechess accepts.
    #[strum(serialize = "fischerandom")]
    Fischerandom,
}

fn unknown_pgn_variant(_text: &str) -> Error {
    refusal!(InvalidText, "give chess960 or fischerandom")
}
