use serde::Serialize;

/// A start that the page may draw. In the page's data it is a list, as `candidates.js` reads it.
#[derive(Debug, Clone, Serialize)]
pub struct Candidate(
    String,
    i32,
    Option<u8>,
    Option<u16>,
    u8,
    #[serde(skip_serializing_if = "Option::is_none")] Option<u8>,
);

impl Candidate {
    /// The start that lists call `name`, with its value, its index and its draws in 1,000 games.
    ///
    /// `is_sought` says whether it takes part by default, once a filter bounds the value, and once
    /// one bounds the draw rate.
    pub fn new(
        name: String,
        eval_cp: i32,
        mbi: Option<u8>,
        draws: Option<u16>,
        is_sought: [bool; 3],
    ) -> Self {
        let bits = is_sought.into_iter().zip([1, 2, 4]).map(|(is_set, bit)| u8::from(is_set) * bit);
        Self(name, eval_cp, mbi, draws, bits.sum(), None)
    }

    /// Sets its consensus.
    pub fn with_consensus(mut self, consensus: Option<u8>) -> Self {
        self.5 = consensus;
        self
    }
}
