//! How the values and the order of an index changed as its budget grew.

use std::iter;

use mbi_positions::Sp;
use mbi_records::{Budget, Convergence, Search};
use mbi_stats::{RankBy, balance_index, median, spearman};

use crate::base::error::Result;
use crate::results::values::Values;

/// The limit on the length of [`History::budgets`]. The largest budgets are kept.
const MAX_BUDGETS: usize = 12;

/// The value of each start of an index at smaller budgets.
pub(crate) struct History {
    /// Round budgets such as 1k, 2k, 5k and 10k, the smallest first.
    pub(crate) budgets: Vec<Budget>,
    pub(crate) starts: Vec<StartHistory>,
}

/// One start's values as the budget grew.
pub(crate) struct StartHistory {
    pub(crate) sp: Sp,
    /// The value at the index's own budget.
    pub(crate) final_cp: Option<i32>,
    /// The value at each of [`History::budgets`].
    pub(crate) earlier_cp: Vec<Option<i32>>,
}

impl Values {
    /// Returns how the values and their order changed as the budget grew through round numbers such
    /// as 1M, 2M and 5M, the smallest budget first. For a table the result is empty.
    ///
    /// This needs no new search, because the stored iterations show exactly what each smaller
    /// budget would give by the `completed` reading, which takes the last finished iteration.
    ///
    /// # Errors
    ///
    /// Fails for pairs, if no start has been searched, or if a record can no longer be read from
    /// the folder.
    pub fn convergence(&self) -> Result<Vec<Convergence>> {
        let history = self.history()?;
        self.check_not_empty()?;
        let steps = 0..history.budgets.len();
        Ok(steps.map(|step| history.compare_at(step, self.choices.rank_by)).collect())
    }

    /// Returns each start's value at the round budgets below the index's budget.
    pub(crate) fn history(&self) -> Result<History> {
        let index = self.index()?;
        let (Some(run), Some(nodes)) = (self.run(), index.nodes()) else {
            return Ok(History { budgets: Vec::new(), starts: Vec::new() });
        };

        let budgets = round_budgets_below(nodes);
        let mut starts = Vec::new();
        for row in index.rows() {
            let search = run.journal.search(row.sp.into(), nodes)?;
            let earlier_cp =
                budgets.iter().map(|budget| value_at(search.as_ref()?, *budget)).collect();
            starts.push(StartHistory { sp: row.sp, final_cp: row.eval_cp, earlier_cp });
        }
        Ok(History { budgets, starts })
    }
}

fn value_at(search: &Search, budget: Budget) -> Option<i32> {
    search.completed_at(budget)?.score.cp()
}

fn round_budgets_below(limit: Budget) -> Vec<Budget> {
    let budgets: Vec<Budget> =
        iter::successors(Some(Budget::MIN.get()), |decade| Some(decade * 10))
            .flat_map(|decade| [decade, 2 * decade, 5 * decade])
            .map_while(|nodes| Budget::new(nodes).ok().filter(|budget| *budget < limit))
            .collect();
    budgets[budgets.len().saturating_sub(MAX_BUDGETS)..].to_vec()
}

impl History {
    /// Compares the values at `self.budgets[step]` with the final values.
    fn compare_at(&self, step: usize, rank_by: RankBy) -> Convergence {
        let mut early_values = Vec::new();
        let mut final_values = Vec::new();
        let mut cp_changes = Vec::new();
        for start in &self.starts {
            if let (Some(early_cp), Some(final_cp)) = (start.earlier_cp[step], start.final_cp) {
                early_values.push(early_cp);
                final_values.push(final_cp);
                cp_changes.push(f64::from(early_cp.abs_diff(final_cp)));
            }
        }

        let early_placings = balance_index(&early_values, rank_by);
        let final_placings = balance_index(&final_values, rank_by);
        let mut ranks = Vec::new();
        let mut mbi_changes = Vec::new();
        for (early, last) in iter::zip(early_placings, final_placings) {
            ranks.push((early.rank, last.rank));
            if let (Some(early_mbi), Some(final_mbi)) = (early.mbi, last.mbi) {
                mbi_changes.push(f64::from(early_mbi.abs_diff(final_mbi)));
            }
        }

        Convergence {
            nodes: self.budgets[step],
            positions: early_values.len(),
            median_cp: median(&early_values.into_iter().map(f64::from).collect::<Vec<_>>()),
            median_change_cp: median(&cp_changes),
            median_change_mbi: median(&mbi_changes),
            spearman: spearman(&ranks),
        }
    }
}
