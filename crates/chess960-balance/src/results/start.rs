//! The simplest way to look up one of the 960 starts.

#[cfg(test)]
mod tests;

use std::{fmt, ops::RangeInclusive, str::FromStr};

use mbi_positions::{Facts, Pair, PositionError, Sp};
use mbi_records::{Budget, Reading};
use mbi_uci::{Move, Variation};

use crate::base::provenance::Provenance;
use crate::results::moves::summary::{Advice, builtin_move_summaries};
use crate::results::summary::{StartSummary, Summary};
use crate::run::builtin::{BuiltinPart, DAMAGED};

/// One of the 960 starts, with its figures from the built-in data.
///
/// A `Start` needs no engine and no file. The built-in data is complete, so no method can fail.
///
/// ```
/// use chess960_balance::Start;
///
/// let start = Start::of("RNBQKBNR".parse()?);
/// println!("{} has an MBI of {}. Play {}.", start.fen(), start.mbi(), start.best_move());
///
/// let fairer_half = Start::all().filter(|start| start.consensus() >= 50);
/// assert!((470..=490).contains(&fairer_half.count()));
/// # Ok::<(), chess960_balance::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Start(Sp);

impl Start {
    /// Returns the start with this number. An [`Sp`] parses from a number, a back rank or a FEN.
    pub fn of(sp: Sp) -> Self {
        Self(sp)
    }

    /// Returns all 960 starts, in order of SP number.
    pub fn all() -> impl Iterator<Item = Self> {
        Sp::all().map(Self)
    }

    /// Returns the start's number.
    pub fn sp(self) -> Sp {
        self.0
    }

    /// Returns the back rank, such as `RNBQKBNR`.
    pub fn setup(self) -> &'static str {
        self.0.setup()
    }

    /// Returns the FEN, with castling rights written as the rooks' files.
    pub fn fen(self) -> String {
        self.0.fen()
    }

    /// Returns the facts that need no engine: the undefended pawns, and how each side castles.
    pub fn facts(self) -> Facts {
        Pair::from(self.0).facts()
    }

    /// Returns the Morozov Balance Index, from 100 for the most balanced start to 0. It ranks the
    /// starts by the [value](Start::eval_cp) of a single search.
    pub fn mbi(self) -> u8 {
        self.summary().mbi
    }

    /// Returns the value in centipawns from White's side, from one search of [`Start::nodes`]
    /// nodes.
    pub fn eval_cp(self) -> i32 {
        self.summary().eval_cp
    }

    /// Returns the budget of the search behind the value and the MBI.
    pub fn nodes(self) -> Budget {
        BuiltinPart::Index.run().default_budget()
    }

    /// Returns the value at the published method's full budget by this reading, or `None` if the
    /// built-in data does not have that search.
    pub fn full_budget_cp(self, reading: Reading) -> Option<i32> {
        match reading {
            Reading::Completed => self.summary().full_budget_completed_cp,
            _ => self.summary().full_budget_cp,
        }
    }

    /// Returns the consensus, from 100 for the fairest start to 0.
    ///
    /// The consensus combines several searches and predicts games better than the MBI does, so it
    /// is the number to choose starts by.
    pub fn consensus(self) -> u8 {
        self.summary().consensus
    }

    /// Returns the range around the consensus that should hold the MBI of a deeper search four
    /// times in five.
    pub fn consensus_range(self) -> RangeInclusive<u8> {
        self.summary().consensus_low..=self.summary().consensus_high
    }

    /// Returns the weighted mean of the searches behind the consensus, in centipawns from White's
    /// side.
    pub fn consensus_cp(self) -> f64 {
        self.summary().consensus_cp
    }

    /// Describes in plain words how fair the start is.
    pub fn sentence(self) -> String {
        self.summary().consensus_row().sentence()
    }

    /// Returns White's best first move.
    pub fn best_move(self) -> Move {
        self.good_moves().swap_remove(0)
    }

    /// Returns the first moves that lose at most 15 centipawns against the best move, the best
    /// first.
    pub fn good_moves(self) -> Vec<Move> {
        self.advice().good_moves
    }

    /// Returns the first ten plies of the best move's line.
    pub fn best_line(self) -> Variation {
        self.advice().best_line
    }

    /// Returns the engine, the budget and the caveat of the value and the MBI. For the sources of
    /// the other figures, call [`Values::sources`](crate::Values::sources) on the values of
    /// [`Run::builtin`](crate::Run::builtin).
    pub fn provenance(self) -> Provenance {
        BuiltinPart::Index.run().provenance(self.nodes())
    }

    fn summary(self) -> &'static StartSummary {
        Summary::builtin().get(self.0)
    }

    fn advice(self) -> Advice {
        builtin_move_summaries()[usize::from(self.0.number())].advice().expect(DAMAGED)
    }
}

impl From<Sp> for Start {
    fn from(sp: Sp) -> Self {
        Self(sp)
    }
}

impl FromStr for Start {
    type Err = PositionError;

    fn from_str(text: &str) -> Result<Self, PositionError> {
        text.parse().map(Self)
    }
}

/// Formats the start as `SP 518 (RNBQKBNR)`.
impl fmt::Display for Start {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("SP {} ({})", self.0, self.setup()))
    }
}
