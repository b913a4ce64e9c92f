//! The filter that selects starts for an export, a book or a draw.
//!
//! A *bound* is one condition of a filter. This file sets and validates the bounds, and
//! `filter/bounds.rs` applies them.

pub(crate) mod bounds;

use std::collections::BTreeSet;

use mbi_positions::{Colour, Pair, Sides, Sp};
use mbi_records::{DrawRate, Nodes};

use crate::base::error::{Result, refuse};
use crate::base::goal::Goal;
use crate::base::hint::Setting;

/// The top of the scale of the MBI and of the consensus.
const TOP_OF_SCALE: u8 = 100;
const BACK_RANK_SQUARES: u8 = 8;

/// Selects the starts for an export, a book or a draw. A start must pass every bound that is set.
///
/// Books and draws of searched pairs take only even pairs, unless a bound is set on the edge (the
/// value's distance from zero), the better side or the draw rate. Books and draws from a
/// [hunt](crate::HuntPlan) take only the pairs that meet the hunt's goal, unless a bound is set on
/// the figure that the hunt aimed at.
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
    excluded_back_ranks: BTreeSet<Sp>,
    excluded_pairs: BTreeSet<Pair>,
    /// The goal that a book or a draw applies to pairs when no other bound replaces it.
    pub(crate) goal: Option<Goal>,
}

impl Filter {
    /// Creates a filter that takes every start.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes only starts with at least this Morozov Balance Index (MBI), which is 100 for the most
    /// balanced start and 0 for the least. Pairs have no MBI.
    #[must_use]
    pub fn min_mbi(mut self, min_mbi: impl Into<Option<u8>>) -> Self {
        self.min_mbi = min_mbi.into();
        self
    }

    /// Takes only starts with at least this consensus. The values must
    /// [have a consensus](crate::Values::consensus).
    #[must_use]
    pub fn min_consensus(mut self, min_consensus: impl Into<Option<u8>>) -> Self {
        self.min_consensus = min_consensus.into();
        self
    }

    /// Takes only starts with at most this consensus, which selects lopsided starts.
    #[must_use]
    pub fn max_consensus(mut self, max_consensus: impl Into<Option<u8>>) -> Self {
        self.max_consensus = max_consensus.into();
        self
    }

    /// Takes only starts whose value is at least this many centipawns from zero.
    #[must_use]
    pub fn min_edge(mut self, min_edge: impl Into<Option<u32>>) -> Self {
        self.min_edge = min_edge.into();
        self
    }

    /// Takes only starts whose value is at most this many centipawns from zero.
    #[must_use]
    pub fn max_edge(mut self, max_edge: impl Into<Option<u32>>) -> Self {
        self.max_edge = max_edge.into();
        self
    }

    /// Takes only starts that were searched with at least this budget.
    ///
    /// Unless this is set, books and draws take only verified pairs, which have had a search's last
    /// stage, because most pairs that look even at a small budget are not.
    #[must_use]
    pub fn min_nodes(mut self, min_nodes: impl Into<Option<Nodes>>) -> Self {
        self.min_nodes = min_nodes.into();
        self
    }

    /// Takes only starts in which this side is better, however slightly.
    #[must_use]
    pub fn favours(mut self, favours: impl Into<Option<Colour>>) -> Self {
        self.favours = favours.into();
        self
    }

    /// Takes only starts whose draw rate, as the engine estimates it, is in this range.
    #[must_use]
    pub fn draw_rate(mut self, draw_rate: impl Into<Option<DrawRate>>) -> Self {
        self.draw_rate = draw_rate.into();
        self
    }

    /// Takes only starts in which each back rank differs from RNBQKBNR in at least this many
    /// squares.
    #[must_use]
    pub fn unlike_classical(mut self, unlike_classical: impl Into<Option<u8>>) -> Self {
        self.unlike_classical = unlike_classical.into();
        self
    }

    /// Takes only starts in which `colour` has one of these back ranks.
    #[must_use]
    pub fn side(self, colour: Colour, back_ranks: impl IntoIterator<Item = Sp>) -> Self {
        Self { sides: self.sides.limit(colour, back_ranks), ..self }
    }

    /// Leaves out every start in which either side has one of these back ranks.
    #[must_use]
    pub fn exclude_ranks(mut self, back_ranks: impl IntoIterator<Item = Sp>) -> Self {
        self.excluded_back_ranks.extend(back_ranks);
        self
    }

    /// Leaves out these pairs.
    #[must_use]
    pub fn exclude_pairs(mut self, pairs: impl IntoIterator<Item = Pair>) -> Self {
        self.excluded_pairs.extend(pairs);
        self
    }

    /// Leaves out the starts of a list. An entry that is a single number or back rank leaves out
    /// every pair with that back rank, as in [`Filter::exclude_ranks`].
    #[cfg(feature = "import")]
    #[must_use]
    pub fn exclude_list(self, list: &mbi_import::StartList) -> Self {
        self.exclude_ranks(list.lone_ranks.iter().copied())
            .exclude_pairs(list.starts.iter().copied())
    }

    /// Fails if a bound is out of range or contradicts another.
    pub(crate) fn check_bounds(&self) -> Result<()> {
        if self.unlike_classical.is_some_and(|squares| squares > BACK_RANK_SQUARES) {
            refuse!(
                InvalidSetting,
                [Setting::UnlikeClassical],
                "a back rank has only 8 squares, so no more can differ"
            );
        }
        if self.min_consensus.is_some_and(|min| min > TOP_OF_SCALE) {
            refuse!(
                InvalidSetting,
                [Setting::MinConsensus],
                "the consensus runs from 0 to 100: lower its bound"
            );
        }
        let least = self.min_consensus.unwrap_or(0);
        if let Some(max) = self.max_consensus
            && !(least..=TOP_OF_SCALE).contains(&max)
        {
            refuse!(
                InvalidSetting,
                [Setting::MaxConsensus],
                "the highest consensus must be from {least} to 100, and not {max}"
            );
        }
        if self.min_mbi.is_some_and(|min| min > TOP_OF_SCALE) {
            refuse!(
                InvalidSetting,
                [Setting::MinMbi],
                "the MBI runs from 0 to 100: lower its bound"
            );
        }
        if let (Some(min), Some(max)) = (self.min_edge, self.max_edge)
            && min > max
        {
            refuse!(
                InvalidSetting,
                [Setting::MinEdge, Setting::MaxEdge],
                "the least edge is above the greatest: swap them"
            );
        }
        Ok(())
    }

    /// Returns whether applying the filter requires each entry's draw rate.
    pub(crate) fn needs_draw_rates(&self) -> bool {
        self.draw_rate.is_some() || matches!(self.goal, Some(Goal::Draws(_)))
    }

    /// Returns a copy of the filter without the bounds that need a draw rate.
    pub(crate) fn without_draw_rates(&self) -> Self {
        let goal = self.goal.filter(|goal| !matches!(goal, Goal::Draws(_)));
        Self { draw_rate: None, goal, ..self.clone() }
    }
}
