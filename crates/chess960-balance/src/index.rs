//! The Morozov Balance Index of the 960 starts.

mod convergence;
mod output;
mod plan;
mod row;
mod workflow;

use std::collections::BTreeSet;

pub use convergence::Convergence;
use mbi_positions::Sp;
use mbi_records::{Budget, Reading, Search};
use mbi_stats::{RankBy, balance_index, median};
pub use plan::IndexPlan;
pub use row::IndexRow;
use row::{RankedSearch, Setting};
pub(crate) use workflow::StoredIndex;

use crate::{Compute, Consensus, Moves, Result, Run, work::search_all};

/// Starts searched at one budget, and ranked among themselves.
#[derive(Debug, Clone)]
pub struct Index {
    nodes: Budget,
    reading: Reading,
    rank_by: RankBy,
    /// In order of number, as `searches` is.
    rows: Vec<IndexRow>,
    searches: Vec<Search>,
}

impl Index {
    /// Searches and ranks some starts, storing nothing. For work that should outlive the program,
    /// see [`IndexPlan`].
    pub fn evaluate(
        starts: impl IntoIterator<Item = Sp>,
        nodes: Budget,
        compute: &Compute,
    ) -> Result<Self> {
        let starts: BTreeSet<Sp> = starts.into_iter().collect();
        let mut pool = compute.start_pool(None)?;
        compute.note_other_engine(pool.identity());
        let searches =
            search_all(&mut pool, starts.iter().map(|sp| ((*sp).into(), nodes)), compute)?;
        let searches = searches.into_iter().map(|(pair, search)| (pair.white(), search));
        let (reading, rank_by) = Default::default();
        let setting =
            Setting { engine: pool.identity(), options: pool.options(), reading, rank_by };
        Ok(Self::rank(searches.collect(), nodes, setting, &[], None))
    }

    fn rank(
        searches: Vec<(Sp, Search)>,
        nodes: Budget,
        setting: Setting<'_>,
        first_moves: &[Moves],
        consensus: Option<&Consensus>,
    ) -> Self {
        let Setting { reading, rank_by, .. } = setting;
        let values: Vec<i32> = searches.iter().filter_map(|(_, s)| s.value(reading)).collect();
        let mut placings = balance_index(&values, rank_by).into_iter();
        let row = |(sp, search): &(Sp, Search)| {
            let placing = search.value(reading).and_then(|_| placings.next());
            let (line, ranked) = (search.line(reading), values.len());
            let (moves, agreed) =
                (moves_of(*sp, first_moves), consensus.and_then(|all| all.get(*sp)));
            IndexRow::new(RankedSearch {
                sp: *sp,
                search,
                line,
                placing,
                ranked,
                setting,
                moves,
                agreed,
            })
        };
        let rows = searches.iter().map(row).collect();
        let searches = searches.into_iter().map(|(_, search)| search).collect();
        Self { nodes, reading, rank_by, rows, searches }
    }

    /// The budget of each search.
    pub fn nodes(&self) -> Budget {
        self.nodes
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
    /// Ranks the starts that an index run has searched so far, at one budget: see [`Run::at`].
    pub fn index(&self) -> Result<Index> {
        let plan: &StoredIndex = self.plan()?;
        let (nodes, mut searches) = (self.full_budget(), Vec::new());
        for &sp in &plan.positions {
            searches.extend(self.journal.search(sp.into(), nodes)?.map(|search| (sp, search)));
        }
        let setting = Setting {
            engine: self.engine(),
            options: self.options(),
            reading: self.reading(),
            rank_by: self.rank_by,
        };
        Ok(Index::rank(
            searches,
            nodes,
            setting,
            &self.first_moves_to(1)?,
            self.consensus()?.as_deref(),
        ))
    }
}

/// One start's, among first moves in order of number.
fn moves_of(sp: Sp, first_moves: &[Moves]) -> Option<&Moves> {
    first_moves.binary_search_by_key(&sp.into(), |found| found.pair).ok().map(|at| &first_moves[at])
}
