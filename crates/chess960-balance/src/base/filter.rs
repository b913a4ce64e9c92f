//! Which starts an export or a draw takes.

pub(crate) mod bounds;

use std::collections::BTreeSet;

use mbi_positions::{Colour, Pair, Sides, Sp};
use mbi_records::{DrawRate, Nodes};

use crate::base::error::{Result, refusal, refuse};
use crate::base::goal::Goal;
use crate::base::hint::Setting;

/// Which starts an export or a draw takes. A start must pass every bound that is set.
///
/// Books and draws of searched pairs take only the even ones, unless a bound is set on the edge, the
/// better side or the draw rate. Those of a hunt take its finds, unless a bound is set on what it
/// hunted for.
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
    /// What a book or a draw asks of a pair when no bound says otherwise.
    pub(crate) goal: Option<Goal>,
}

impl Filter {
    /// Takes every start.
    pub fn new() -> Self {
        Self::default()
    }

    /// The lowest index. Pairs have none.
    #[must_use]
    pub fn min_mbi(mut self, min_mbi: impl Into<Option<u8>>) -> Self {
        self.min_mbi = min_mbi.into();
        self
    }

    /// The lowest consensus. Only values that [have one](crate::Values::consensus) take this.
    #[must_use]
    pub fn min_consensus(mut self, min_consensus: impl Into<Option<u8>>) -> Self {
        self.min_consensus = min_consensus.into();
        self
    }

    /// The highest consensus, for those who want lopsided starts.
    #[must_use]
    pub fn max_consensus(mut self, max_consensus: impl Into<Option<u8>>) -> Self {
        self.max_consensus = max_consensus.into();
        self
    }

    /// The least distance from zero, in centipawns.
    #[must_use]
    pub fn min_edge(mut self, min_edge: impl Into<Option<u32>>) -> Self {
        self.min_edge = min_edge.into();
        self
    }

    /// The greatest distance from zero, in centipawns.
    #[must_use]
    pub fn max_edge(mut self, max_edge: impl Into<Option<u32>>) -> Self {
        self.max_edge = max_edge.into();
        self
    }

    /// The smallest budget. Unless it is set, books and draws of pairs take only verified ones:
    /// most pairs that look even at a small budget are not.
    #[must_use]
    pub fn min_nodes(mut self, min_nodes: impl Into<Option<Nodes>>) -> Self {
        self.min_nodes = min_nodes.into();
        self
    }

    /// The side that is better, however slightly.
    #[must_use]
    pub fn favours(mut self, favours: impl Into<Option<Colour>>) -> Self {
        self.favours = favours.into();
        self
    }

    /// The range of the draw rate, by the engine's estimate.
    #[must_use]
    pub fn draw_rate(mut self, draw_rate: impl Into<Option<DrawRate>>) -> Self {
        self.draw_rate = draw_rate.into();
        self
    }

    /// The fewest squares in which each side's back rank differs from RNBQKBNR.
    #[must_use]
    pub fn unlike_classical(mut self, unlike_classical: impl Into<Option<u8>>) -> Self {
        self.unlike_classical = unlike_classical.into();
        self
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

    /// Leaves out the starts of a list. An entry that is a lone number or back rank leaves out every pair
    /// that has it, as in [`Filter::exclude_ranks`].
    #[cfg(feature = "import")]
    #[must_use]
    pub fn exclude_list(self, list: &mbi_import::StartList) -> Self {
        self.exclude_ranks(list.lone_ranks.iter().copied())
            .exclude_pairs(list.starts.iter().copied())
    }

    pub(crate) fn check_bounds(&self) -> Result<()> {
        if self.unlike_classical.is_some_and(|squares| squares > 8) {
            refuse!(
                InvalidSetting,
                [Setting::UnlikeClassical],
                "a back rank has only 8 squares, so no more can differ"
            );
        }
        if self.min_consensus > Some(100) {
            refuse!(
                InvalidSetting,
                [Setting::MinConsensus],
                "the consensus runs from 0 to 100: lower its bound"
            );
        }
        if let Some(max) =
            self.max_consensus.filter(|max| *max > 100 || self.min_consensus > Some(*max))
        {
            let least = self.min_consensus.unwrap_or(0);
            refuse!(
                InvalidSetting,
                [Setting::MaxConsensus],
                "the highest consensus must be from {least} to 100, and not {max}"
            );
        }
        match (self.min_mbi, self.min_edge.zip(self.max_edge)) {
            (Some(101..), _) => Err(refusal!(
                InvalidSetting,
                [Setting::MinMbi],
                "the MBI runs from 0 to 100: lower its bound"
            )),
            (_, Some((min, max))) if min > max => Err(refusal!(
                InvalidSetting,
                [Setting::MinEdge, Setting::MaxEdge],
                "the least edge is above the greatest: swap them"
            )),
            _ => Ok(()),
        }
    }

    pub(crate) fn needs_draw_rates(&self) -> bool {
        self.draw_rate.is_some() || matches!(self.goal, Some(Goal::Draws(_)))
    }

    /// The same filter without the bounds that need a draw rate.
    pub(crate) fn without_draw_rates(&self) -> Self {
        let goal = self.goal.filter(|goal| !matches!(goal, Goal::Draws(_)));
        Self { draw_rate: None, goal, ..self.clone() }
    }
}
