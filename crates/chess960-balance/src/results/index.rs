//! The Morozov Balance Index of the 960 starts.

pub(crate) mod convergence;
pub(crate) mod row;

use mbi_positions::Sp;
use mbi_records::{Budget, Reading, Search};
use mbi_stats::{RankBy, balance_index, median};

use crate::base::error::Result;
use crate::base::sentence;
use crate::plan::index::StoredIndex;
use crate::results::index::row::{IndexRow, RankedSearch};
use crate::run::Run;

/// Starts searched at one budget, and ranked among themselves.
#[derive(Debug, Clone)]
pub struct Index {
    pub(crate) nodes: Budget,
    pub(crate) reading: Reading,
    pub(crate) rank_by: RankBy,
    /// In order of number, as `searches` is.
    pub(crate) rows: Vec<IndexRow>,
    pub(crate) searches: Vec<Search>,
}

impl Index {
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
    ///
    /// # Errors
    ///
    /// Fails for a run of pairs, or if a record can no longer be read from the folder.
    pub fn index(&self) -> Result<Index> {
        let plan: &StoredIndex = self.plan()?;
        let (nodes, mut searches) = (self.full_budget(), Vec::new());
        for &sp in &plan.positions {
            searches.extend(self.journal.search(sp.into(), nodes)?.map(|search| (sp, search)));
        }
        let (run, reading, rank_by) = (self, self.reading(), self.rank_by);
        let (first_moves, consensus) = (self.moves_summaries()?, self.consensus()?);
        let values =
            Vec::from_iter(searches.iter().filter_map(|(_, search)| search.value(reading)));
        let mut placings = balance_index(&values, rank_by).into_iter();
        let row = |&(sp, ref search): &(Sp, Search)| {
            let placing = search.value(reading).and_then(|_| placings.next());
            let (line, ranked) = (search.line(reading), values.len());
            let moves =
                first_moves.binary_search_by_key(&sp, |own| own.sp).ok().map(|at| &first_moves[at]);
            let agreed = consensus.as_ref().and_then(|all| all.get(sp));
            IndexRow::new(RankedSearch { sp, search, line, placing, ranked, run, moves, agreed })
        };
        let rows = searches.iter().map(row).collect();
        let searches = searches.into_iter().map(|(_, search)| search).collect();
        Ok(Index { nodes, reading, rank_by, rows, searches })
    }

    /// One sentence to quote on a start of the index. It is that of the start's consensus if it
    /// has one, and otherwise it says what this run's own search found.
    ///
    /// # Errors
    ///
    /// Fails as [`Run::consensus`] does.
    pub fn sentence(&self, row: &IndexRow) -> Result<String> {
        let IndexRow { sp, nodes, engine, eval_cp, .. } = row;
        let agreed = self.consensus()?.and_then(|all| Some(all.get(*sp)?.sentence()));
        Ok(agreed.unwrap_or_else(|| sentence::of_search((*sp).into(), engine, *nodes, *eval_cp)))
    }
}
