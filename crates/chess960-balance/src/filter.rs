use std::collections::BTreeSet;

use mbi_positions::{Colour, Pair, Sp};
use mbi_records::{Budget, DrawRate, Nodes};

use crate::{ErrorKind, Result, Run, setters::setters, workflow::Rows};

/// Which starts an export or a draw takes. A start must pass every bound that is set.
///
/// Books and draws of a hunt take only its finds, unless a bound is set on the figure that it
/// hunted by, which then takes the place of the hunt's own.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Filter {
    min_mbi: Option<u8>,
    min_consensus: Option<u8>,
    min_edge: Option<u32>,
    max_edge: Option<u32>,
    min_nodes: Option<Nodes>,
    favours: Option<Colour>,
    draw_rate: Option<DrawRate>,
    unlike_classical: Option<u8>,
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
        /// The lowest consensus. Only a run that [has one](Run::consensus) takes this.
        min_consensus: u8,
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

    fn check_bounds(&self) -> Result<()> {
        if self.unlike_classical.is_some_and(|squares| squares > 8) {
            return Err(ErrorKind::TooManySquares.refusal(": lower --unlike-classical"));
        }
        if self.min_consensus > Some(100) {
            return Err(ErrorKind::IndexOutOfRange
                .refusal(", as the consensus does: lower --min-consensus"));
        }
        match (self.min_mbi, self.min_edge.zip(self.max_edge)) {
            (Some(101..), _) => Err(ErrorKind::IndexOutOfRange.refusal(": lower --min-mbi")),
            (_, Some((min, max))) if min > max => {
                Err(ErrorKind::BackwardEdges.refusal(": swap them"))
            }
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
                Err(ErrorKind::NoDrawRates.refusal(": filter by --min-edge and --max-edge"))
            }
            _ => Ok(()),
        }
    }

    pub(crate) fn refuse_index_bounds(&self) -> Result<()> {
        match (self.min_mbi, self.min_consensus) {
            (Some(_), _) => {
                Err(ErrorKind::PairsHaveNoIndex.refusal(": filter them with --max-edge"))
            }
            (_, Some(_)) => {
                Err(ErrorKind::PairsHaveNoConsensus.refusal(": filter pairs with --max-edge"))
            }
            _ => Ok(()),
        }
    }

    pub(crate) fn refuse_consensus_bound(&self) -> Result<()> {
        let way_out = ": give --consensus with a file from `mbi-eval combine`, or use --builtin";
        self.min_consensus.map_or(Ok(()), |_| Err(ErrorKind::NoConsensus.refusal(way_out)))
    }

    pub(crate) fn takes(&self, entry: Entry) -> bool {
        let edge = entry.eval_cp.map(i32::unsigned_abs);
        let ranks = [entry.start.white(), entry.start.black()];
        self.min_mbi.is_none_or(|min| entry.mbi.is_some_and(|mbi| mbi >= min))
            && self.min_consensus.is_none_or(|min| entry.consensus.is_some_and(|own| own >= min))
            && self.min_edge.is_none_or(|min| edge.is_some_and(|edge| edge >= min))
            && self.max_edge.is_none_or(|max| edge.is_some_and(|edge| edge <= max))
            && self.min_nodes.is_none_or(|min| entry.nodes.get() >= min.get())
            && self.favours.is_none_or(|colour| {
                entry
                    .eval_cp
                    .is_some_and(|cp| if colour == Colour::White { cp > 0 } else { cp < 0 })
            })
            && self
                .draw_rate
                .is_none_or(|rate| entry.draws.is_some_and(|draws| rate.contains(draws)))
            && self
                .unlike_classical
                .is_none_or(|min| ranks.iter().all(|sp| unlike_classical(*sp) >= min))
            && !ranks.iter().any(|sp| self.excluded_ranks.contains(sp))
            && !self.excluded_pairs.contains(&entry.start)
    }
}

fn unlike_classical(sp: Sp) -> u8 {
    sp.setup()
        .bytes()
        .zip(Sp::CLASSICAL.setup().bytes())
        .map(|(own, usual)| u8::from(own != usual))
        .sum()
}

impl Run {
    /// The run's rows, if `filter` makes sense for them.
    pub(crate) fn rows_for(&self, filter: &Filter) -> Result<Box<dyn Rows + '_>> {
        let rows = self.rows()?;
        rows.check(filter).and_then(|()| filter.check_bounds())?;
        Ok(rows)
    }

    /// What a book or a draw may hold: of a hunt its finds, and of any other run its verified starts.
    pub(crate) fn candidates(&self, filter: &Filter) -> Result<Vec<Entry>> {
        let mut entries = self.with_a_value(filter)?;
        entries.retain(|entry| self.workflow().is_sought(*entry, filter));
        Ok(entries)
    }

    /// The starts that have a value and pass the filter, verified ones only unless it says otherwise.
    pub(crate) fn with_a_value(&self, filter: &Filter) -> Result<Vec<Entry>> {
        let min_nodes = filter.min_nodes.unwrap_or(Nodes::new(self.full_budget().get()));
        let filter = filter.clone().min_nodes(min_nodes);
        let mut entries = self.rows_for(&filter)?.entries(&filter)?;
        entries.retain(|entry| entry.eval_cp.is_some() && filter.takes(*entry));
        Ok(entries)
    }
}
