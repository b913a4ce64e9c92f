use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::{Castling, PositionError, Sp, error::excerpt, fen, typed};

/// A Double Fischer Random start: one back rank for White and one for Black.
///
/// It is written `white/black`, and parses from that, with numbers or ranks, or from a FEN. Pairs
/// order by White's number, then Black's.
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
    /// The pair with these ranks.
    pub fn new(white: Sp, black: Sp) -> Self {
        Self { white, black }
    }

    /// White's rank.
    pub fn white(self) -> Sp {
        self.white
    }

    /// Black's rank.
    pub fn black(self) -> Sp {
        self.black
    }

    /// The rank of both sides, if they have the same.
    pub fn symmetric(self) -> Option<Sp> {
        (self.white == self.black).then_some(self.white)
    }

    /// The start's shortest name: `518` where both sides have one rank, and otherwise `518/534`.
    pub fn name(self) -> String {
        self.symmetric().map_or_else(|| self.to_string(), |sp| sp.to_string())
    }

    /// The start's name in a sentence: `SP 518`, or `518/534`.
    pub fn label(self) -> String {
        self.symmetric().map_or_else(|| self.to_string(), |sp| format!("SP {sp}"))
    }

    /// The pieces: `RNBQKBNR` where both sides have one rank, and otherwise `RNBQKBNR/RNBKQBNR`.
    pub fn setup(self) -> String {
        let both = || format!("{}/{}", self.white.setup(), self.black.setup());
        self.symmetric().map_or_else(both, |sp| sp.setup().into())
    }

    /// The start that `name` stands for in a list of candidates. Such lists are hashed, so only the
    /// exact forms `518` and `518/534` count. To read what people type, use [`str::parse`].
    pub fn from_name(name: &str) -> Option<Self> {
        let start = name.parse::<Sp>().map(Self::from).or_else(|_| name.parse()).ok()?;
        (start.name() == name || start.to_string() == name).then_some(start)
    }

    /// The pair with both ranks reversed. It is another position, with a value of its own.
    pub fn twin(self) -> Self {
        Self::new(self.white.mirror(), self.black.mirror())
    }

    /// The FEN of this start, with castling rights as the rooks' files.
    pub fn fen(self) -> String {
        self.fen_with(Castling::Files)
    }

    /// The FEN of this start, with castling rights in this notation.
    pub fn fen_with(self, castling: Castling) -> String {
        fen::write(self, castling)
    }
}

impl From<Sp> for Pair {
    fn from(sp: Sp) -> Self {
        Self::new(sp, sp)
    }
}

impl FromStr for Pair {
    type Err = PositionError;

    fn from_str(text: &str) -> Result<Self, PositionError> {
        let text = &*typed::unwrapped(text);
        if fen::looks_like_one(text) {
            return fen::parse(text);
        }
        let not_a_pair = || PositionError::NotAPair(excerpt(text));
        let side = |side| match Sp::parse_side(side) {
            Err(PositionError::NotAPosition(_)) => Err(not_a_pair()),
            other => other,
        };
        let (white, black) = text.split_once('/').ok_or_else(not_a_pair)?;
        Ok(Self::new(side(white)?, side(black)?))
    }
}

impl fmt::Display for Pair {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}/{}", self.white, self.black))
    }
}

impl TryFrom<String> for Pair {
    type Error = PositionError;

    fn try_from(text: String) -> Result<Self, PositionError> {
        text.parse()
    }
}

impl From<Pair> for String {
    fn from(pair: Pair) -> Self {
        format!("{}/{}", pair.white, pair.black)
    }
}

/// The pairs that a search covers.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Space {
    /// One pair of each mirror couple: 460,800, with every rank appearing for both colours.
    #[default]
    Half,
    /// All 921,600 ordered pairs.
    Full,
}

impl Space {
    /// How many pairs it holds.
    pub fn size(self) -> usize {
        match self {
            Self::Half => Sp::COUNT * Sp::COUNT / 2,
            Self::Full => Sp::COUNT * Sp::COUNT,
        }
    }

    /// Whether it holds `pair`.
    pub fn contains(self, pair: Pair) -> bool {
        // Taking the lower of two twins would leave out 480 of White's ranks.
        let white_is_lower = pair.white < pair.white.mirror();
        let black_couple_is_even = pair.black.min(pair.black.mirror()).number().is_multiple_of(2);
        self == Self::Full || white_is_lower == black_couple_is_even
    }

    /// Its pairs in order, White's rank changing slowest.
    pub fn pairs(self) -> impl Iterator<Item = Pair> {
        Sp::all()
            .flat_map(|white| Sp::all().map(move |black| Pair::new(white, black)))
            .filter(move |pair| self.contains(*pair))
    }
}

impl FromStr for Space {
    type Err = PositionError;

    fn from_str(text: &str) -> Result<Self, PositionError> {
        match text.to_ascii_lowercase().as_str() {
            "half" => Ok(Self::Half),
            "full" => Ok(Self::Full),
            _ => Err(PositionError::NotASpace(excerpt(text))),
        }
    }
}

impl fmt::Display for Space {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Half => "half",
            Self::Full => "full",
        })
    }
}
