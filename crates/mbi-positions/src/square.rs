//! Colours and squares. They are our own types, so that no chess library appears in the public API.

use std::fmt;

use serde::{Serialize, Serializer};

/// White or Black.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Colour {
    /// The side that moves first.
    White,
    /// The other side.
    Black,
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::White => "White",
            Self::Black => "Black",
        })
    }
}

/// A square of the board, written as `a2`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    /// From 1 to 8.
    rank: u8,
    /// From 0 for the a-file.
    file: u8,
}

impl Square {
    /// Returns the square on `file` of this colour's back rank. Files count from 0.
    pub(crate) fn on_back_rank(colour: Colour, file: usize) -> Self {
        let rank = match colour {
            Colour::White => 1,
            Colour::Black => 8,
        };
        Self { rank, file: file as u8 }
    }

    /// Returns the square on which this colour's pawn of `file` starts. Files count from 0.
    pub(crate) fn on_pawn_rank(colour: Colour, file: usize) -> Self {
        let rank = match colour {
            Colour::White => 2,
            Colour::Black => 7,
        };
        Self { rank, file: file as u8 }
    }

    /// Returns the file, from `a` to `h`.
    pub fn file(self) -> char {
        char::from(b'a' + self.file)
    }

    /// Returns the rank, from 1 to 8.
    pub fn rank(self) -> u8 {
        self.rank
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}{}", self.file(), self.rank))
    }
}

impl Serialize for Square {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
