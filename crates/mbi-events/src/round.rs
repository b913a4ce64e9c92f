//! A start as a candidate for a draw, and as a drawn round.

use mbi_positions::Pair;
use serde::Serialize;

/// A start that may be drawn, with the *figures* that the players are shown, such as its
/// evaluation. The figures never affect a draw.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Candidate {
    /// The start's name, as it is hashed: `518`, or `518/534`.
    pub name: String,
    /// The start.
    pub pair: Pair,
    /// The start's value in centipawns.
    pub eval_cp: Option<i32>,
    /// The start's Morozov Balance Index, from 0 to 100 (the most balanced).
    pub mbi: Option<u8>,
    /// The start's consensus, which is the same kind of index from several searches together.
    pub consensus: Option<u8>,
    /// A prediction of the start's value in centipawns, if the start has that instead of a searched
    /// value.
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
    /// The start's Morozov Balance Index, from 0 to 100 (the most balanced), if the candidates have
    /// one.
    pub mbi: Option<u8>,
    /// The start's consensus, which is the same kind of index from several searches together, if
    /// the candidates have one.
    pub consensus: Option<u8>,
    /// A prediction of the start's value in centipawns, if the candidates have estimates instead of
    /// searched values.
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
