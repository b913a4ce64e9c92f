//! The Morozov Balance Index of the 960 starts.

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
use crate::results::index::row::{IndexRow, RankedSearch};
use crate::results::moves::summary::{Advice, MovesSummary};
use crate::run::Run;

/// Starts searched at one budget, and ranked among themselves. A clone is cheap.
#[derive(Debug, Clone)]
pub struct Index {
    pub(crate) nodes: Option<Budget>,
    pub(crate) engine_info: EngineInfo,
    pub(crate) rank_by: RankBy,
    consensus: Option<Arc<Consensus>>,
    /// In order of number, as `searches` and `moves` are.
    rows: Arc<[IndexRow]>,
    pub(crate) searches: Arc<[SearchedStart]>,
    pub(crate) moves: Arc<[MovesSummary]>,
}

/// One start's result, before it is ranked.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct SearchedStart {
    pub(crate) sp: Sp,
    pub(crate) nodes: Option<Budget>,
    pub(crate) line: Option<Line>,
    /// Whether the node limit cut the line's iteration off. A table does not tell.
    pub(crate) cut_short: Option<bool>,
}

impl SearchedStart {
    pub(crate) fn value(&self) -> Option<i32> {
        self.line.as_ref()?.score.cp()
    }
}

fn summary_of(sp: Sp, moves: &[MovesSummary]) -> Option<&MovesSummary> {
    moves.binary_search_by_key(&sp, |summary| summary.sp).ok().map(|at| &moves[at])
}

impl Index {
    /// Ranks `searches`, which must be in order of number.
    pub(crate) fn new(
        searches: Arc<[SearchedStart]>,
        nodes: Option<Budget>,
        engine_info: EngineInfo,
        moves: Arc<[MovesSummary]>,
        rank_by: RankBy,
        consensus: Option<Arc<Consensus>>,
    ) -> Self {
        let values = Vec::from_iter(searches.iter().filter_map(SearchedStart::value));
        let mut placings = balance_index(&values, rank_by).into_iter();
        let rows = searches.iter().map(|search| {
            IndexRow::new(RankedSearch {
                sp: search.sp,
                nodes: search.nodes,
                cut_short: search.cut_short,
                rank_by,
                line: search.line.as_ref(),
                placing: search.value().and_then(|_| placings.next()),
                ranked: values.len(),
                engine_info: &engine_info,
                moves: summary_of(search.sp, &moves),
                agreed: consensus.as_ref().and_then(|all| all.get(search.sp)),
            })
        });
        let rows = rows.collect();
        Self { nodes, engine_info, rank_by, consensus, rows, searches, moves }
    }

    /// The same searches, ranked by another rule or beside another consensus.
    pub(crate) fn ranked(&self, rank_by: RankBy, consensus: Option<Arc<Consensus>>) -> Self {
        let Self { searches, nodes, engine_info, moves, .. } = self.clone();
        Self::new(searches, nodes, engine_info, moves, rank_by, consensus)
    }

    /// The same ranking with other moves beside it.
    pub(crate) fn with_moves(&self, moves: Arc<[MovesSummary]>) -> Self {
        let Self { searches, nodes, engine_info, rank_by, consensus, .. } = self.clone();
        Self::new(searches, nodes, engine_info, moves, rank_by, consensus)
    }

    pub(crate) fn has_moves(&self) -> bool {
        !self.moves.is_empty()
    }

    /// A start's good first moves and its best line, if its moves are rated.
    ///
    /// # Errors
    ///
    /// Fails if a record holds an illegal move.
    pub fn advice(&self, sp: Sp) -> Result<Option<Advice>> {
        summary_of(sp, &self.moves).map(MovesSummary::advice).transpose()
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
        match self.consensus().and_then(|all| all.get(row.sp)) {
            Some(agreed) => agreed.sentence(),
            None => sentence::of_search(row.sp.into(), &row.engine, row.nodes, row.eval_cp),
        }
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
    /// The starts that an index has searched at this budget, in order of number.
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
