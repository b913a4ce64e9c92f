//! A start as a candidate for a draw, and as a drawn round.

use mbi_positions::Pair;
use serde::Serialize;

/// A start that may be drawn, with any figures that its sheet can show. The figures never affect a
/// draw.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Candidate {
    /// The start's name, as it is hashed: `518`, or `518/534`.
    pub name: String,
    /// The start.
    pub pair: Pair,
    /// The start's value in centipawns.
    pub eval_cp: Option<i32>,
    /// The start's Morozov Balance Index.
    pub mbi: Option<u8>,
    /// The start's consensus, from 0 to 100.
    pub consensus: Option<u8>,
    /// The start's estimate in centipawns, if it has an estimate instead of a value.
    pub estimate_cp: Option<i32>,
}

impl Candidate {
    /// Creates a candidate without figures.
    pub fn new(name: String, pair: Pair) -> Self {
        Self { name, pair, eval_cp: None, mbi: None, consensus: None, estimate_cp: None }
    }
}

/// One drawn round.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Round {
    /// The round's number, from 1.
    pub round: usize,
    /// The seed that drew the round.
    pub seed: String,
    /// The start's name, as it is hashed: `518`, or `518/534`.
    pub start: String,
    /// The start.
    pub pair: Pair,
    /// The back rank, such as `RNBQKBNR`, or `WHITE/BLACK` if the two back ranks differ.
    pub setup: String,
    /// The start's FEN.
    pub fen: String,
    /// The start's value in centipawns.
    pub eval_cp: Option<i32>,
    /// The start's Morozov Balance Index, in a draw from an index.
    pub mbi: Option<u8>,
    /// The start's consensus, in a draw from values that have one.
    pub consensus: Option<u8>,
    /// The start's estimate in centipawns, in a draw from estimates.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub estimate_cp: Option<i32>,
}

impl Round {
    /// Creates the round for which `seed` has drawn this candidate.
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
