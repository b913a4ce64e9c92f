//! The error of this crate's parsers.

/// The most characters of the input that the message repeats.
const MAX_EXCERPT_CHARS: usize = 100;

/// Text that is not a valid budget, shard or other such value. The message says what to give
/// instead.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{text:?} is not a {kind}: {fix}")]
pub struct ParseError {
    text: String,
    /// What was expected, as a noun that follows "a".
    kind: &'static str,
    fix: &'static str,
}

impl ParseError {
    pub(crate) fn new(text: &str, kind: &'static str, fix: &'static str) -> Self {
        Self { text: text.chars().take(MAX_EXCERPT_CHARS).collect(), kind, fix }
    }
}
