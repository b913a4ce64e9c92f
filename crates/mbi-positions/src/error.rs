//! The error for input that does not name a starting position.

/// The most characters of the input that an error message repeats.
const MAX_EXCERPT_CHARS: usize = 100;

/// Why a number or a text does not name a starting position.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PositionError {
    /// A number outside 0 to 959.
    #[error("there is no SP {0}: starts are numbered 0 to 959")]
    OutOfRange(String),
    /// Eight letters that break a rule of Chess960.
    #[error("{0:?} is not a Chess960 back rank: {1}")]
    InvalidRank(String, &'static str),
    /// A FEN of something other than a starting position.
    #[error("{0:?} is not the FEN of a starting position: {1}")]
    InvalidFen(String, &'static str),
    /// A pair of different back ranks, where both sides must have the same one.
    #[error("this is the pair {0}, whose two back ranks differ: give one SP number")]
    Asymmetric(String),
    /// Text in none of the notations of a position.
    #[error("{0:?} is not a position: give an SP number (518), a back rank (RNBQKBNR) or a FEN")]
    NotAPosition(String),
    /// Text in none of the notations of a pair.
    #[error("{0:?} is not a pair: give WHITE/BLACK as numbers (518/534) or back ranks, or a FEN")]
    NotAPair(String),
    /// A range such as `9-0`.
    #[error("the range {0} runs backwards: put the lower number first")]
    BackwardRange(String),
    /// A name other than `half` or `full` for a [`Space`](crate::Space).
    #[error("{0:?} is not a space of pairs: give half or full")]
    NotASpace(String),
    /// A pattern that no back rank fits.
    #[error("no back rank fits {0:?}: give up to eight of K, Q, R, B, N and ?, such as R??????R")]
    NoMatch(String),
}

/// Returns the beginning of `text`, so that a huge input does not become a huge message.
pub(crate) fn excerpt(text: &str) -> String {
    text.chars().take(MAX_EXCERPT_CHARS).collect()
}
