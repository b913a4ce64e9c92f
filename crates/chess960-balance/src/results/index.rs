//! The Morozov Balance Index of the 960 starts.

pub(crate) mod convergence;
pub(crate) mod row;

use std::sync::Arc;

use mbi_positions::Sp;
use mbi_records::{Budget, Line, Reading, Search};
use mbi_stats::{RankBy, balance_index, median};
use rayon::prelude::*;

use crate::base::consensus::Consensus;
use crate::base::error::Result;
use crate::base::sentence;
use crate::plan::index::StoredIndex;
use crate::results::index::row::{IndexRow, RankedSearch};
use crate::results::maker::Maker;
use crate::run::Run;
use crate::run::builtin::BuiltinPart;

/// Starts searched at one budget, and ranked among themselves.
#[derive(Debug, Clone)]
pub struct Index {
    pub(crate) nodes: Option<Budget>,
    pub(crate) maker: Maker,
    pub(crate) rank_by: RankBy,
    pub(crate) consensus: Option<Arc<Consensus>>,
    /// In order of number, as `found` is.
    pub(crate) rows: Vec<IndexRow>,
    pub(crate) found: Vec<Found>,
}

/// One start's result, before it is ranked.
#[derive(Debug, Clone)]
pub(crate) struct Found {
    pub(crate) sp: Sp,
    pub(crate) nodes: Option<Budget>,
    pub(crate) line: Option<Line>,
    /// A table has only the line.
    pub(crate) search: Option<Search>,
}

impl Index {
    /// Ranks what was `found`, which must be in order of number. `beside` has the moves and the
    /// rule of the ranking.
    pub(crate) fn new(
        found: Vec<Found>,
        nodes: Option<Budget>,
        maker: Maker,
        beside: &Run,
        consensus: Option<Arc<Consensus>>,
    ) -> Result<Self> {
        let (first_moves, rank_by) = (beside.moves_summaries()?, beside.rank_by);
        let value = |one: &Found| one.line.as_ref()?.score.cp();
        let values = Vec::from_iter(found.iter().filter_map(value));
        let mut placings = balance_index(&values, rank_by).into_iter();
        let placings =
            Vec::from_iter(found.iter().map(|one| value(one).and_then(|_| placings.next())));
        let row = |(&Found { sp, nodes, ref line, ref search }, placing): (&Found, _)| {
            let is_published = maker.reading == Some(Reading::Published);
            IndexRow::new(RankedSearch {
                sp,
                nodes,
                cut_short: search.as_ref().map(|search| is_published && search.is_cut_short()),
                rank_by,
                line: line.as_ref(),
                placing,
                ranked: values.len(),
                maker: &maker,
                moves: first_moves
                    .binary_search_by_key(&sp, |own| own.sp)
                    .ok()
                    .map(|at| &first_moves[at]),
                agreed: consensus.as_ref().and_then(|all| all.get(sp)),
            })
        };
        let rows = found.par_iter().zip(placings).map(row).collect();
        Ok(Self { nodes, maker, rank_by, consensus, rows, found })
    }

    /// The budget of each search, unless they are from a table that states no one budget.
    pub fn nodes(&self) -> Option<Budget> {
        self.nodes
    }

    /// The consensus that stands beside the index, if any does.
    pub fn consensus(&self) -> Option<&Consensus> {
        self.consensus.as_deref()
    }

    /// The words to quote on a start. They are those of its consensus if it has one, and otherwise
    /// they say what its own search found.
    pub fn sentence(&self, row: &IndexRow) -> String {
        sentence_on(row, self.consensus())
    }

    /// What the ranks go by.
    pub fn rank_by(&self) -> RankBy {
        self.rank_by
    }

    /// Every searched start in order of number, including any without a value.
    pub fn rows(&self) -> &[IndexRow] {
        &self.rows
    }

    /// One start, if it has been searched.
    pub fn get(&self, sp: Sp) -> Option<&IndexRow> {
        self.rows.binary_search_by_key(&sp, |row| row.sp).ok().map(|at| &self.rows[at])
    }

    /// The starts that have a value, the most balanced first. Ties go by number.
    pub fn ranking(&self) -> Vec<&IndexRow> {
        let mut ranked: Vec<_> =
            self.rows.iter().filter_map(|row| Some((row.rank?, row))).collect();
        ranked.sort_by(|left, right| left.0.total_cmp(&right.0));
        ranked.into_iter().map(|(_, row)| row).collect()
    }

    /// The lowest and the highest value in centipawns.
    pub fn range(&self) -> Option<(i32, i32)> {
        self.values().min().zip(self.values().max())
    }

    /// The median value in centipawns.
    pub fn median(&self) -> Option<f64> {
        median(&self.values().map(f64::from).collect::<Vec<_>>())
    }

    fn values(&self) -> impl Iterator<Item = i32> {
        self.rows.iter().filter_map(|row| row.eval_cp)
    }
}

impl Run {
    /// The searches at the method's full budget, which the pages of the built-in index show too.
    pub(crate) fn full_budget_beside(&self) -> Result<Option<Index>> {
        let read = || BuiltinPart::FullBudget.open()?.with_reading(self.reading())?.index();
        self.is_builtin_index().then(read).transpose()
    }

    /// Ranks the starts that an index run has searched so far, at one budget: see [`Run::at`].
    ///
    /// # Errors
    ///
    /// Fails for a run of pairs, or if a record can no longer be read from the folder.
    pub fn index(&self) -> Result<Index> {
        let plan: &StoredIndex = self.plan()?;
        let nodes = self.full_budget();
        let read = |sp: Sp| {
            let search = self.journal.search(sp.into(), nodes).transpose()?;
            Some(search.map(|search| Found {
                sp,
                nodes: Some(nodes),
                line: search.line(self.reading()).cloned(),
                search: Some(search),
            }))
        };
        let (consensus, found) = rayon::join(
            || self.consensus(),
            || plan.starts().filter_map(read).collect::<Result<_, _>>(),
        );
        Index::new(found?, Some(nodes), self.into(), self, consensus?)
    }

    /// Short for [`Index::sentence`] on this run's index.
    ///
    /// # Errors
    ///
    /// Fails as [`Run::consensus`] does.
    pub fn sentence(&self, row: &IndexRow) -> Result<String> {
        Ok(sentence_on(row, self.consensus()?.as_deref()))
    }
}

fn sentence_on(row: &IndexRow, consensus: Option<&Consensus>) -> String {
    let IndexRow { sp, nodes, engine, eval_cp, .. } = row;
    let agreed = consensus.and_then(|all| Some(all.get(*sp)?.sentence()));
    agreed.unwrap_or_else(|| sentence::of_search((*sp).into(), engine, *nodes, *eval_cp))
}
