/// Why a number or a text names no starting position.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PositionError {
    /// A number outside 0 to 959.
    #[error("there is no SP {0}: starts are numbered 0 to 959")]
    OutOfRange(String),
    /// Eight letters that break a rule of Chess960.
    #[error("{0:?} is no Chess960 back rank: {1}")]
    InvalidRank(String, &'static str),
    /// A FEN of something other than a starting position.
    #[error("{0:?} is not the FEN of a starting position: {1}")]
    InvalidFen(String, &'static str),
    /// Two different ranks where both sides must have the same.
    #[error("this is the pair {0}, whose two ranks differ: give one SP number")]
    Asymmetric(String),
    /// Text in none of the notations of a position.
    #[error("{0:?} is no position: give an SP number (518), a back rank (RNBQKBNR) or a FEN")]
    NotAPosition(String),
    /// Text in none of the notations of a pair.
    #[error("{0:?} is no pair: give WHITE/BLACK as numbers (518/534) or back ranks, or a FEN")]
    NotAPair(String),
    /// A range such as `9-0`.
    #[error("the range {0} runs backwards: put the lower number first")]
    BackwardRange(String),
    /// A name other than `half` or `full`.
    #[error("{0:?} is no space: give half or full")]
    NotASpace(String),
    /// A pattern that no back rank fits.
    #[error("no back rank fits {0:?}: give up to eight of K, Q, R, B, N and ?, such as R??????R")]
    NoMatch(String),
}

/// The start of `text`, so that a huge input does not become a huge message.
pub(crate) fn excerpt(text: &str) -> String {
    text.chars().take(100).collect()
}
