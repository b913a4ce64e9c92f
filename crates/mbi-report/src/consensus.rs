use std::ops::RangeInclusive;

use serde::Serialize;

/// What several searches say of a start together.
#[derive(Debug, Clone, Serialize)]
pub struct Consensus {
    pub(crate) index: u8,
    pub(crate) range: String,
    #[serde(skip)]
    pub(crate) sentence: String,
    #[serde(skip)]
    pub(crate) order: f64,
}

impl Consensus {
    /// A consensus from 0 to 100, with its range and a sentence to quote.
    pub fn new(index: u8, range: RangeInclusive<u8>, sentence: String) -> Self {
        let range = format!("{}–{}", range.start(), range.end());
        Self { index, range, sentence, order: -f64::from(index) }
    }

    /// Sets the unrounded figure that the starts are ranked by, with the lowest first. Unless it is
    /// set, starts of one consensus stand in the order of their MBI.
    pub fn with_order(self, order: f64) -> Self {
        Self { order, ..self }
    }
}
