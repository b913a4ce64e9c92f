//! A start before and after it is drawn.

use mbi_positions::Pair;
use serde::Serialize;

/// A start that may be drawn, with any figures that its sheet can show. No draw looks at the figures.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Candidate {
    /// Its name, as it is hashed: `518`, or `518/534`.
    pub name: String,
    /// The start.
    pub pair: Pair,
    /// Its value in centipawns.
    pub eval_cp: Option<i32>,
    /// Its Morozov Balance Index.
    pub mbi: Option<u8>,
    /// Its consensus.
    pub consensus: Option<u8>,
    /// Its estimate in centipawns, if it has that in the place of a value.
    pub estimate_cp: Option<i32>,
}

impl Candidate {
    /// A candidate without figures.
    pub fn new(name: String, pair: Pair) -> Self {
        Self { name, pair, eval_cp: None, mbi: None, consensus: None, estimate_cp: None }
    }
}

/// One drawn round.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Round {
    /// Its number, from 1.
    pub round: usize,
    /// The seed that drew it.
    pub seed: String,
    /// Its start's name, as it is hashed: `518`, or `518/534`.
    pub start: String,
    /// The start.
    pub pair: Pair,
    /// Its back rank, or for two different ones `WHITE/BLACK`.
    pub setup: String,
    /// Its FEN.
    pub fen: String,
    /// Its value in centipawns.
    pub eval_cp: Option<i32>,
    /// Its Morozov Balance Index, in a draw from an index.
    pub mbi: Option<u8>,
    /// Its consensus, where its values have one.
    pub consensus: Option<u8>,
    /// Its estimate in centipawns, in a draw from estimates.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub estimate_cp: Option<i32>,
}

impl Round {
    /// The round for which `seed` has drawn this candidate.
    pub fn new(round: usize, seed: &str, drawn: Candidate) -> Self {
        let Candidate { name, pair, eval_cp, mbi, consensus, estimate_cp } = drawn;
        Self {
            round,
            seed: seed.into(),
            start: name,
            pair,
            setup: pair.setup(),
            fen: pair.fen(),
            eval_cp,
            mbi,
            consensus,
            estimate_cp,
        }
    }
}
