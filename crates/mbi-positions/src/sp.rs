use std::{fmt, str::FromStr, sync::LazyLock};

use serde::{Deserialize, Serialize};

use crate::{Pair, PositionError, error::excerpt, fen, rank, typed};

/// One of the 960 back ranks, by its Scharnagl number, and the start where both sides have it.
///
/// It parses from a number (`518`, `SP 518`, `#518`), a rank in either case or in figurines, or a
/// FEN, also in quotes, in a PGN's tag or in the address of an analysis board.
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
    /// How many starts there are.
    pub const COUNT: usize = 960;
    /// SP 518, the start of classical chess.
    pub const CLASSICAL: Self = Self(518);

    /// The start with this number, from 0 to 959.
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

    /// The start with this back rank, written from the a-file in either case.
    ///
    /// # Errors
    ///
    /// Fails unless the rank has the eight pieces, with the bishops on opposite colours and the
    /// king between the rooks.
    pub fn from_setup(setup: &str) -> Result<Self, PositionError> {
        rank::number(setup)
            .map(Self)
            .map_err(|reason| PositionError::InvalidRank(excerpt(setup), reason))
    }

    /// All 960, in order of number.
    pub fn all() -> impl ExactSizeIterator<Item = Self> + DoubleEndedIterator + Clone {
        (0..Self::COUNT as u16).map(Self)
    }

    /// The Scharnagl number.
    pub fn number(self) -> u16 {
        self.0
    }

    /// The back rank in upper case, from the a-file to the h-file.
    pub fn setup(self) -> &'static str {
        rank::setup(self.0)
    }

    /// The rank reversed. That is another position, because castling always ends on c/d or g/f.
    pub fn mirror(self) -> Self {
        static MIRRORS: LazyLock<Vec<Sp>> = LazyLock::new(|| {
            let reversed = |sp: Sp| sp.setup().chars().rev().collect::<String>();
            Sp::all()
                .map(|sp| Sp::from_setup(&reversed(sp)).expect("reversing keeps both rules"))
                .collect()
        });
        MIRRORS[usize::from(self.0)]
    }

    /// The [FEN](Pair::fen) of the start where both sides have this rank.
    pub fn fen(self) -> String {
        Pair::from(self).fen()
    }

    /// Reads a number or a rank, but no FEN.
    pub(crate) fn parse_side(text: &str) -> Result<Self, PositionError> {
        let text = text.trim();
        if let Some(digits) = typed::digits(text) {
            Self::new(digits.parse().map_err(|_| PositionError::OutOfRange(excerpt(digits)))?)
        } else if let Some(letters) = typed::letters(text) {
            Self::from_setup(&letters)
        } else {
            Err(PositionError::NotAPosition(excerpt(text)))
        }
    }
}

impl FromStr for Sp {
    type Err = PositionError;

    fn from_str(text: &str) -> Result<Self, PositionError> {
        let text = &*typed::unwrapped(text);
        if !text.contains('/') {
            return Self::parse_side(text);
        }
        let pair = if fen::looks_like_one(text) {
            fen::parse(text)?
        } else {
            text.parse::<Pair>().map_err(|_| PositionError::NotAPosition(excerpt(text)))?
        };
        pair.symmetric().ok_or_else(|| PositionError::Asymmetric(pair.to_string()))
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
