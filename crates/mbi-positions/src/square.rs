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
    rank: u8,
    file: u8,
}

impl Square {
    /// The square of a colour's back rank, with files counted from 0.
    pub(crate) fn of_piece(colour: Colour, file: usize) -> Self {
        Self { rank: if colour == Colour::White { 1 } else { 8 }, file: file as u8 }
    }

    pub(crate) fn of_pawn(colour: Colour, file: usize) -> Self {
        Self { rank: if colour == Colour::White { 2 } else { 7 }, file: file as u8 }
    }

    /// Its file, from `a` to `h`.
    pub fn file(self) -> char {
        char::from(b'a' + self.file)
    }

    /// Its rank, from 1 to 8.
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
