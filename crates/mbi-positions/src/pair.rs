//! Starts in which White and Black each have a back rank of their own.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Sp;

/// A Double Fischer Random start: one back rank for White and one for Black.
///
/// A pair prints as `white/black`. It parses from that form, with numbers or back ranks, and from a
/// FEN. Pairs are ordered by White's number, then by Black's.
///
/// ```
/// use mbi_positions::Pair;
///
/// let pair: Pair = "RNBQKBNR/534".parse()?;
/// assert_eq!(pair.twin().to_string(), "534/518");
/// # Ok::<(), mbi_positions::PositionError>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
#[doc(alias = "DFRC")]
pub struct Pair {
    white: Sp,
    black: Sp,
}

impl Pair {
    /// Creates the pair with these back ranks.
    pub fn new(white: Sp, black: Sp) -> Self {
        Self { white, black }
    }

    /// Returns White's back rank.
    pub fn white(self) -> Sp {
        self.white
    }

    /// Returns Black's back rank.
    pub fn black(self) -> Sp {
        self.black
    }

    /// Returns the back rank of both sides, if they have the same one.
    pub fn symmetric(self) -> Option<Sp> {
        (self.white == self.black).then_some(self.white)
    }

    /// Returns the shortest name of this start: `518` if it is symmetric, and otherwise `518/534`.
    pub fn name(self) -> String {
        match self.symmetric() {
            Some(sp) => sp.to_string(),
            None => self.to_string(),
        }
    }

    /// Returns the name of this start for use in a sentence: `SP 518`, or `518/534`.
    pub fn label(self) -> String {
        match self.symmetric() {
            Some(sp) => format!("SP {sp}"),
            None => self.to_string(),
        }
    }

    /// Returns the pieces: `RNBQKBNR` for a symmetric start, and otherwise `RNBQKBNR/RNBKQBNR`.
    pub fn setup(self) -> String {
        match self.symmetric() {
            Some(sp) => sp.setup().to_owned(),
            None => format!("{}/{}", self.white.setup(), self.black.setup()),
        }
    }

    /// Returns the mirror twin, which has both back ranks reversed. The twin is a different
    /// position, with an evaluation of its own.
    pub fn twin(self) -> Self {
        Self::new(self.white.mirror(), self.black.mirror())
    }
}

impl From<Sp> for Pair {
    fn from(sp: Sp) -> Self {
        Self::new(sp, sp)
    }
}

impl fmt::Display for Pair {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}/{}", self.white, self.black))
    }
}

impl From<Pair> for String {
    fn from(pair: Pair) -> Self {
        format!("{}/{}", pair.white, pair.black)
    }
}
