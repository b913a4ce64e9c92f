//! The simplest way to look one of the 960 starts up.

#[cfg(test)]
mod tests;

use std::{fmt, ops::RangeInclusive, str::FromStr};

use mbi_positions::{Facts, Pair, PositionError, Sp};
use mbi_records::{Budget, Reading};
use mbi_uci::{Move, Variation};

use crate::base::provenance::Provenance;
use crate::results::moves::summary::{self as moves, Advice};
use crate::results::summary::{StartSummary, Summary};
use crate::run::builtin::{BuiltinPart, DAMAGED};

/// One of the 960 starts, with what the built-in data says of it. It needs no engine and no file, and
/// since that data is complete, none of its methods can fail.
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
    /// The start with this number. An [`Sp`] parses from a number, a back rank or a FEN.
    pub fn of(sp: Sp) -> Self {
        Self(sp)
    }

    /// All 960, in order of number.
    pub fn all() -> impl Iterator<Item = Self> {
        Sp::all().map(Self)
    }

    /// Its number.
    pub fn sp(self) -> Sp {
        self.0
    }

    /// Its back rank, such as `RNBQKBNR`.
    pub fn setup(self) -> &'static str {
        self.0.setup()
    }

    /// Its FEN, with castling rights as the rooks' files.
    pub fn fen(self) -> String {
        self.0.fen()
    }

    /// Its undefended pawns and its castlings.
    pub fn facts(self) -> Facts {
        Pair::from(self.0).facts()
    }

    /// Its Morozov Balance Index, from 100 for the most balanced start to 0. It ranks the
    /// [value](Start::eval_cp) of one search.
    pub fn mbi(self) -> u8 {
        self.summary().mbi
    }

    /// Its value in centipawns from White's side, from one search of [`Start::nodes`].
    pub fn eval_cp(self) -> i32 {
        self.summary().eval_cp
    }

    /// The budget of the search behind its value and its MBI.
    pub fn nodes(self) -> Budget {
        BuiltinPart::Index.run().full_budget()
    }

    /// Its value at the method's full budget by this reading, if that search is built in already.
    pub fn full_budget_cp(self, reading: Reading) -> Option<i32> {
        match reading {
            Reading::Completed => self.summary().full_budget_completed_cp,
            _ => self.summary().full_budget_cp,
        }
    }

    /// Its consensus, from 100 for the fairest start to 0. That joins several searches, and predicts
    /// games better than the MBI does, so choose starts by it.
    pub fn consensus(self) -> u8 {
        self.summary().consensus
    }

    /// The range around its consensus that should hold the MBI of a deeper search four times in five.
    pub fn consensus_range(self) -> RangeInclusive<u8> {
        self.summary().consensus_low..=self.summary().consensus_high
    }

    /// The mean of the searches behind its consensus, in centipawns from White's side.
    pub fn consensus_cp(self) -> f64 {
        self.summary().consensus_cp
    }

    /// How fair it is, in plain words to quote.
    pub fn sentence(self) -> String {
        self.summary().consensus_row().sentence()
    }

    /// White's best first move.
    pub fn best_move(self) -> Move {
        self.good_moves().swap_remove(0)
    }

    /// The first moves that lose at most 15 centipawns against the best, the best first.
    pub fn good_moves(self) -> Vec<Move> {
        self.advice().good_moves
    }

    /// The first ten plies of the best move's line.
    pub fn best_line(self) -> Variation {
        self.advice().best_line
    }

    /// The engine, the budget and the limits of its value and its MBI. The values of
    /// [`Run::builtin`](crate::Run::builtin) have the [sources](crate::Values::sources) of all its numbers.
    pub fn provenance(self) -> Provenance {
        BuiltinPart::Index.run().provenance(self.nodes())
    }

    fn summary(self) -> &'static StartSummary {
        Summary::packed().get(self.0)
    }

    fn advice(self) -> Advice {
        moves::packed()[usize::from(self.0.number())].advice().expect(DAMAGED)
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

/// `SP 518 (RNBQKBNR)`.
impl fmt::Display for Start {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("SP {} ({})", self.0, self.setup()))
    }
}
