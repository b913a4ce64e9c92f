use std::ops::RangeInclusive;

use serde::Serialize;

/// What several searches say of a start together.
#[derive(Debug, Clone, Serialize)]
pub struct Consensus {
    pub(crate) index: u8,
    pub(crate) range: String,
    sentence: String,
}

impl Consensus {
    /// A consensus from 0 to 100, with its range and a sentence to quote.
    pub fn new(index: u8, range: RangeInclusive<u8>, sentence: String) -> Self {
        Self { index, range: format!("{}–{}", range.start(), range.end()), sentence }
    }
}
