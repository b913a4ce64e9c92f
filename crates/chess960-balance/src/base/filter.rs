//! Which starts an export or a draw takes.

mod bounds;

use std::collections::BTreeSet;

use mbi_positions::{Colour, Pair, Sides, Sp};
use mbi_records::{Budget, DrawRate, Nodes};

use crate::base::error::{Error, ErrorKind, Result, refusal};
use crate::base::setters::setters;

/// Which starts an export or a draw takes. A start must pass every bound that is set.
///
/// The books and draws of a hunt use only the pairs that it found. To choose among all that it
/// searched, set a bound on what it hunted for: the edge, or the draw rate.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Filter {
    min_mbi: Option<u8>,
    min_consensus: Option<u8>,
    max_consensus: Option<u8>,
    min_edge: Option<u32>,
    max_edge: Option<u32>,
    pub(crate) min_nodes: Option<Nodes>,
    favours: Option<Colour>,
    pub(crate) draw_rate: Option<DrawRate>,
    unlike_classical: Option<u8>,
    sides: Sides,
    excluded_ranks: BTreeSet<Sp>,
    excluded_pairs: BTreeSet<Pair>,
}

/// A searched start, as far as filters, books and draws need to know it.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Entry {
    pub(crate) start: Pair,
    pub(crate) nodes: Budget,
    pub(crate) eval_cp: Option<i32>,
    pub(crate) mbi: Option<u8>,
    pub(crate) consensus: Option<u8>,
    /// In 1,000 games.
    pub(crate) draws: Option<u16>,
}

impl Entry {
    pub(crate) fn new(start: Pair, nodes: Budget, eval_cp: Option<i32>) -> Self {
        Self { start, nodes, eval_cp, mbi: None, consensus: None, draws: None }
    }
}

impl Filter {
    /// Takes every start.
    pub fn new() -> Self {
        Self::default()
    }

    setters! {
        /// The lowest index. Pairs have none.
        min_mbi: u8,
        /// The lowest consensus. Only a run that [has one](crate::Run::consensus) takes this.
        min_consensus: u8,
        /// The highest consensus, for those who want lopsided starts.
        max_consensus: u8,
        /// The least distance from zero, in centipawns.
        min_edge: u32,
        /// The greatest distance from zero, in centipawns.
        max_edge: u32,
        /// The smallest budget. Unless it is set, books and draws of pairs take only verified ones:
        /// most pairs that look even at a small budget are not.
        min_nodes: Nodes,
        /// The side that is better, however slightly.
        favours: Colour,
        /// The range of the draw rate, by the engine's estimate.
        draw_rate: DrawRate,
        /// The fewest squares in which each side's back rank differs from RNBQKBNR.
        unlike_classical: u8,
    }

    /// Takes only the starts in which the side of this `colour` has one of these ranks.
    #[must_use]
    pub fn side(self, colour: Colour, ranks: impl IntoIterator<Item = Sp>) -> Self {
        Self { sides: self.sides.limit(colour, ranks), ..self }
    }

    /// Leaves out every start in which either side has one of these ranks.
    #[must_use]
    pub fn exclude_ranks(mut self, ranks: impl IntoIterator<Item = Sp>) -> Self {
        self.excluded_ranks.extend(ranks);
        self
    }

    /// Leaves out these pairs.
    #[must_use]
    pub fn exclude_pairs(mut self, pairs: impl IntoIterator<Item = Pair>) -> Self {
        self.excluded_pairs.extend(pairs);
        self
    }

    pub(crate) fn check_bounds(&self) -> Result<()> {
        if self.unlike_classical.is_some_and(|squares| squares > 8) {
            return Err(refusal::too_many_squares());
        }
        if self.min_consensus > Some(100) {
            return Err(refusal::consensus_above_100());
        }
        if let Some(max) =
            self.max_consensus.filter(|max| *max > 100 || self.min_consensus > Some(*max))
        {
            let least = self.min_consensus.unwrap_or(0);
            let message = format!("give a --max-consensus from {least} to 100, and not {max}");
            return Err(Error::Rejected(ErrorKind::IndexOutOfRange, message));
        }
        match (self.min_mbi, self.min_edge.zip(self.max_edge)) {
            (Some(101..), _) => Err(refusal::index_above_100()),
            (_, Some((min, max))) if min > max => Err(refusal::backward_edges()),
            _ => Ok(()),
        }
    }

    pub(crate) fn bounds_the_value(&self) -> bool {
        self.min_edge.is_some() || self.max_edge.is_some()
    }

    pub(crate) fn bounds_the_draws(&self) -> bool {
        self.draw_rate.is_some()
    }

    /// Refuses a bound on the draw rate if a run's first start with a value has none.
    pub(crate) fn refuse_unknown_draws(&self, first: Option<Entry>) -> Result<()> {
        match first {
            Some(Entry { draws: None, .. }) if self.bounds_the_draws() => {
                Err(refusal::no_draw_rates_to_filter())
            }
            _ => Ok(()),
        }
    }

    pub(crate) fn refuse_index_bounds(&self) -> Result<()> {
        match (self.min_mbi, self.min_consensus.or(self.max_consensus)) {
            (Some(_), _) => Err(refusal::index_of_pairs()),
            (_, Some(_)) => Err(refusal::consensus_of_pairs()),
            _ => Ok(()),
        }
    }

    /// Refuses a bound on what only a search of the pair itself can tell.
    pub(crate) fn refuse_bounds_on_searches(&self) -> Result<()> {
        let (kind, flag, lacking) = match (self.draw_rate, self.min_nodes) {
            (Some(_), _) => (ErrorKind::NoDrawRates, "--draw-rate", "draw rate"),
            (_, Some(_)) => (ErrorKind::BudgetNotInRun, "--min-nodes", "budget"),
            _ => return Ok(()),
        };
        let message = format!(
            "an estimate has no {lacking}: leave out {flag} and filter with --min-edge and --max-edge, \
             or leave out --estimates"
        );
        Err(Error::Rejected(kind, message))
    }

    pub(crate) fn refuse_consensus_bound(&self) -> Result<()> {
        self.min_consensus.or(self.max_consensus).map_or(Ok(()), |_| Err(refusal::no_consensus()))
    }
}
