//! The 960 starting positions (SP), by their Scharnagl numbers.

use std::{fmt, sync::LazyLock};

use serde::{Deserialize, Serialize};

use crate::{PositionError, back_rank, error::excerpt};

/// A starting position (SP): one of the 960 back ranks, identified by its Scharnagl number. It also
/// stands for the start in which both sides have that back rank.
///
/// An `Sp` parses from a number (`518`, `SP 518`, `#518`), from a back rank in letters or
/// figurines, and from a FEN. The text may stand in quotes, in a PGN tag or in the URL of an
/// analysis board.
///
/// ```
/// use mbi_positions::Sp;
///
/// assert_eq!("SP 0".parse::<Sp>()?.setup(), "BBQNNRKR");
/// assert!(Sp::new(960).is_err());
/// # Ok::<(), mbi_positions::PositionError>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "u16", into = "u16")]
pub struct Sp(u16);

impl Sp {
    /// The number of starts, 960.
    pub const COUNT: usize = back_rank::COUNT;
    /// SP 518, the start of classical chess.
    pub const CLASSICAL: Self = Self(518);

    /// Returns the start with this number, from 0 to 959.
    ///
    /// # Errors
    ///
    /// Fails for a number from 960 up.
    pub fn new(number: u16) -> Result<Self, PositionError> {
        if usize::from(number) < Self::COUNT {
            Ok(Self(number))
        } else {
            Err(PositionError::OutOfRange(number.to_string()))
        }
    }

    /// Returns the start with this back rank, written from the a-file in upper or lower case.
    ///
    /// # Errors
    ///
    /// Fails unless the back rank has the eight pieces, with the bishops on opposite colours and
    /// the king between the rooks.
    pub fn from_setup(setup: &str) -> Result<Self, PositionError> {
        back_rank::number(setup)
            .map(Self)
            .map_err(|reason| PositionError::InvalidRank(excerpt(setup), reason))
    }

    /// Returns all 960 starts, in order of number.
    pub fn all() -> impl ExactSizeIterator<Item = Self> + DoubleEndedIterator + Clone {
        (0..Self::COUNT as u16).map(Self)
    }

    /// Returns the Scharnagl number.
    pub fn number(self) -> u16 {
        self.0
    }

    /// Returns the back rank in upper case, from the a-file to the h-file.
    pub fn setup(self) -> &'static str {
        back_rank::setup(self.0)
    }

    /// Returns the start with the reversed back rank.
    ///
    /// The mirror is a different position, because castling always ends on the c- and d-files or on
    /// the g- and f-files.
    pub fn mirror(self) -> Self {
        static MIRRORS: LazyLock<Vec<Sp>> =
            LazyLock::new(|| Sp::all().map(Sp::compute_mirror).collect());
        MIRRORS[usize::from(self.0)]
    }

    fn compute_mirror(self) -> Self {
        let reversed: String = self.setup().chars().rev().collect();
        Self::from_setup(&reversed).expect("the reverse of a valid back rank is valid")
    }
}

impl fmt::Display for Sp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl TryFrom<u16> for Sp {
    type Error = PositionError;

    fn try_from(number: u16) -> Result<Self, PositionError> {
        Self::new(number)
    }
}

impl From<Sp> for u16 {
    fn from(sp: Sp) -> Self {
        sp.0
    }
}
