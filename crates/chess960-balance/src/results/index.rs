//! An *index*: the starts, ranked by one search each.
//!
//! A start's place in that ranking gives its Morozov Balance Index (MBI), which is a number from
//! 100 for the most balanced start to 0.

pub(crate) mod places;
pub(crate) mod row;

use std::sync::Arc;

use mbi_positions::Sp;
use mbi_records::{Budget, Line, Reading};
use mbi_stats::{RankBy, balance_index, median};

use crate::base::consensus::Consensus;
use crate::base::error::Result;
use crate::base::sentence;
use crate::plan::index::StoredIndex;
use crate::results::engine_info::EngineInfo;
use crate::results::index::row::{IndexRow, IndexRowInputs};
use crate::results::moves::summary::{Advice, MovesSummary};
use crate::run::Run;

/// Starts that were searched at one budget, ranked among themselves. A clone is cheap.
#[derive(Debug, Clone)]
pub struct Index {
    pub(crate) nodes: Option<Budget>,
    pub(crate) engine_info: EngineInfo,
    pub(crate) rank_by: RankBy,
    consensus: Option<Arc<Consensus>>,
    /// In order of SP number, as are `searches` and `moves`.
    rows: Arc<[IndexRow]>,
    pub(crate) searches: Arc<[SearchedStart]>,
    pub(crate) moves: Arc<[MovesSummary]>,
}

/// One start's result, before it is ranked.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct SearchedStart {
    pub(crate) sp: Sp,
    pub(crate) nodes: Option<Budget>,
    /// The engine's line that counts as the result by the run's reading, if the search gave one.
    pub(crate) line: Option<Line>,
    /// Whether the node limit cut the line's iteration short. A user's table does not say.
    pub(crate) cut_short: Option<bool>,
}

impl SearchedStart {
    pub(crate) fn value(&self) -> Option<i32> {
        self.line.as_ref()?.score.cp()
    }
}

/// Finds one start's summary in a list that is in order of SP number.
fn summary_of(sp: Sp, moves: &[MovesSummary]) -> Option<&MovesSummary> {
    let offset = moves.binary_search_by_key(&sp, |summary| summary.sp).ok()?;
    Some(&moves[offset])
}

impl Index {
    /// Ranks `searches`, which must be in order of SP number.
    pub(crate) fn new(
        searches: Arc<[SearchedStart]>,
        nodes: Option<Budget>,
        engine_info: EngineInfo,
        moves: Arc<[MovesSummary]>,
        rank_by: RankBy,
        consensus: Option<Arc<Consensus>>,
    ) -> Self {
        let values: Vec<i32> = searches.iter().filter_map(SearchedStart::value).collect();
        let mut placings = balance_index(&values, rank_by).into_iter();

        let mut rows = Vec::with_capacity(searches.len());
        for search in searches.iter() {
            // Only the searches that have a value were ranked.
            let placing = if search.value().is_some() { placings.next() } else { None };
            rows.push(IndexRow::new(IndexRowInputs {
                search,
                placing,
                ranked: values.len(),
                rank_by,
                engine_info: &engine_info,
                moves: summary_of(search.sp, &moves),
                consensus: consensus.as_ref().and_then(|consensus| consensus.get(search.sp)),
            }));
        }
        Self { nodes, engine_info, rank_by, consensus, rows: rows.into(), searches, moves }
    }

    /// Returns the same searches with another rule of ranking or another consensus.
    pub(crate) fn reranked(&self, rank_by: RankBy, consensus: Option<Arc<Consensus>>) -> Self {
        let Self { searches, nodes, engine_info, moves, .. } = self.clone();
        Self::new(searches, nodes, engine_info, moves, rank_by, consensus)
    }

    /// Returns the same ranking with other moves.
    pub(crate) fn with_moves(&self, moves: Arc<[MovesSummary]>) -> Self {
        let Self { searches, nodes, engine_info, rank_by, consensus, .. } = self.clone();
        Self::new(searches, nodes, engine_info, moves, rank_by, consensus)
    }

    pub(crate) fn has_moves(&self) -> bool {
        !self.moves.is_empty()
    }

    /// Returns a start's good first moves and its best line, or `None` if its moves are not rated.
    ///
    /// # Errors
    ///
    /// Fails if a record holds an illegal move.
    pub fn advice(&self, sp: Sp) -> Result<Option<Advice>> {
        summary_of(sp, &self.moves).map(MovesSummary::advice).transpose()
    }

    /// Returns the budget of the searches, or `None` for a user's table whose rows have no budget
    /// or different budgets.
    pub fn nodes(&self) -> Option<Budget> {
        self.nodes
    }

    /// Returns the consensus that is attached to the index, if any.
    pub fn consensus(&self) -> Option<&Consensus> {
        self.consensus.as_deref()
    }

    /// Describes a start in plain words. The sentence reports the start's consensus if it has one,
    /// and otherwise its search in this index.
    pub fn sentence(&self, row: &IndexRow) -> String {
        match self.consensus().and_then(|consensus| consensus.get(row.sp)) {
            Some(consensus) => consensus.sentence(),
            None => sentence::of_search(row.sp.into(), &row.engine, row.nodes, row.eval_cp),
        }
    }

    /// Returns the rule that ranks the starts.
    pub fn rank_by(&self) -> RankBy {
        self.rank_by
    }

    /// Returns every searched start in order of SP number, including any without a value.
    pub fn rows(&self) -> &[IndexRow] {
        &self.rows
    }

    /// Returns the row of a start, or `None` if the start has not been searched.
    pub fn get(&self, sp: Sp) -> Option<&IndexRow> {
        let offset = self.rows.binary_search_by_key(&sp, |row| row.sp).ok()?;
        Some(&self.rows[offset])
    }

    /// Returns the starts that have a value, the most balanced first, or with [`RankBy::Signed`]
    /// the lowest value first. Ties are in order of SP number.
    pub fn ranking(&self) -> Vec<&IndexRow> {
        let mut ranked: Vec<_> =
            self.rows.iter().filter_map(|row| Some((row.rank?, row))).collect();
        ranked.sort_by(|(left, _), (right, _)| left.total_cmp(right));
        ranked.into_iter().map(|(_, row)| row).collect()
    }

    /// Returns the lowest and the highest value in centipawns, or `None` if no start has a value.
    pub fn range(&self) -> Option<(i32, i32)> {
        Some((self.values().min()?, self.values().max()?))
    }

    /// Returns the median value in centipawns, or `None` if no start has a value.
    pub fn median(&self) -> Option<f64> {
        median(&self.values().map(f64::from).collect::<Vec<_>>())
    }

    fn values(&self) -> impl Iterator<Item = i32> {
        self.rows.iter().filter_map(|row| row.eval_cp)
    }
}

impl Run {
    /// Returns the starts that an index has searched at this budget, in order of SP number.
    pub(crate) fn searches_at(&self, nodes: Budget) -> Result<Vec<SearchedStart>> {
        let mut searches = Vec::new();
        for sp in self.plan::<StoredIndex>()?.starts() {
            let Some(search) = self.journal.search(sp.into(), nodes)? else { continue };
            searches.push(SearchedStart {
                sp,
                nodes: Some(nodes),
                line: search.line(self.reading()).cloned(),
                cut_short: Some(self.reading() == Reading::Published && search.is_cut_short()),
            });
        }
        Ok(searches)
    }
}
