//! The options with which a user settles how a file is read.

mod parse;

use std::fmt;

/// Options that settle what a table leaves unclear. By default the reader works out each from the
/// file.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The value's column, by its header or its number from 1.
    pub column: Option<String>,
    /// The start's column, or White's and Black's joined by a comma.
    pub key: Option<String>,
    /// The unit of the values.
    pub unit: Option<Unit>,
    /// Whether the table numbers the starts from 0 or from 1.
    pub numbering: Option<Numbering>,
}

/// The kind of starts that a list is read as.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum StartKind {
    /// Starts of two equal back ranks.
    Positions,
    /// Any pairs of back ranks.
    Pairs,
}

/// The unit of a table's values. It parses from `cp` or `pawns`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Unit {
    /// Hundredths of a pawn, as in `26`.
    Centipawns,
    /// Pawns, as in `+0.26`.
    Pawns,
}

impl Unit {
    pub(crate) fn from_word(word: &str) -> Option<Self> {
        let is_any = |words: &[&str]| words.iter().any(|known| known.eq_ignore_ascii_case(word));
        if is_any(&["cp", "centipawn", "centipawns"]) {
            Some(Self::Centipawns)
        } else if is_any(&["pawn", "pawns"]) {
            Some(Self::Pawns)
        } else {
            None
        }
    }
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Centipawns => "cp",
            Self::Pawns => "pawns",
        })
    }
}

/// Where a table's SP numbers begin. It parses from `0` or `1`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Numbering {
    /// 0 to 959, the standard: the classical start is 518.
    FromZero,
    /// 1 to 960 in the same order: the classical start is 519.
    FromOne,
}

impl Numbering {
    /// Returns the number of the first start.
    pub(crate) fn first(self) -> u16 {
        match self {
            Self::FromZero => 0,
            Self::FromOne => 1,
        }
    }
}

impl fmt::Display for Numbering {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.first().fmt(f)
    }
}
