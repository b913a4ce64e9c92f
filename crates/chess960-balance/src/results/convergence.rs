//! How an index moved as its budget grew.

use std::iter;

use mbi_positions::Sp;
use mbi_records::{Budget, Convergence, Search};
use mbi_stats::{RankBy, balance_index, median, spearman};

use crate::base::error::Result;
use crate::results::values::Values;

const MOST_BUDGETS: usize = 12;

/// The value of each start of an index at smaller budgets.
pub(crate) struct History {
    /// In steps of 1, 2 and 5, the smallest first.
    pub(crate) budgets: Vec<Budget>,
    pub(crate) starts: Vec<StartHistory>,
}

pub(crate) struct StartHistory {
    pub(crate) sp: Sp,
    pub(crate) final_cp: Option<i32>,
    /// One value for each of the smaller budgets.
    pub(crate) earlier_cp: Vec<Option<i32>>,
}

impl Values {
    /// How values and order moved as the budget grew in steps of 1, 2, 5, the smallest budget first.
    /// A table has no such history.
    ///
    /// It needs no new search: the stored iterations hold the exact `completed` result of every
    /// smaller budget.
    ///
    /// # Errors
    ///
    /// Fails for pairs, or if a record can no longer be read from the folder.
    pub fn convergence(&self) -> Result<Vec<Convergence>> {
        let history = self.history()?;
        let steps = 0..history.budgets.len();
        Ok(steps.map(|step| history.compare_at(step, self.choices.rank_by)).collect())
    }

    pub(crate) fn history(&self) -> Result<History> {
        let index = self.index()?;
        let Some((run, nodes)) = self.run().zip(index.nodes()) else {
            return Ok(History { budgets: Vec::new(), starts: Vec::new() });
        };
        let budgets = round_budgets_below(nodes);
        let mut starts = Vec::new();
        for row in index.rows() {
            let search = run.journal.search(row.sp.into(), nodes)?;
            let earlier_cp = budgets.iter().map(|budget| value_at(search.as_ref()?, *budget));
            let earlier_cp = earlier_cp.collect();
            starts.push(StartHistory { sp: row.sp, final_cp: row.eval_cp, earlier_cp });
        }
        Ok(History { budgets, starts })
    }
}

fn value_at(search: &Search, budget: Budget) -> Option<i32> {
    search.completed_at(budget)?.score.cp()
}

fn round_budgets_below(limit: Budget) -> Vec<Budget> {
    let round = iter::successors(Some(Budget::MIN.get()), |decade| Some(decade * 10))
        .flat_map(|decade| [decade, 2 * decade, 5 * decade])
        .map_while(|nodes| Budget::new(nodes).ok().filter(|budget| *budget < limit));
    let budgets: Vec<Budget> = round.collect();
    budgets[budgets.len().saturating_sub(MOST_BUDGETS)..].into()
}

impl History {
    fn compare_at(&self, step: usize, rank_by: RankBy) -> Convergence {
        let (early, last): (Vec<i32>, Vec<i32>) =
            self.starts.iter().filter_map(|one| one.earlier_cp[step].zip(one.final_cp)).unzip();
        let placings = iter::zip(balance_index(&early, rank_by), balance_index(&last, rank_by));
        let ranks: Vec<(f64, f64)> = placings.clone().map(|(a, b)| (a.rank, b.rank)).collect();
        let mbi_changes = placings.filter_map(|(a, b)| Some(f64::from(a.mbi?.abs_diff(b.mbi?))));
        let cp_changes = iter::zip(&early, &last).map(|(a, b)| f64::from(a.abs_diff(*b)));
        Convergence {
            nodes: self.budgets[step],
            positions: early.len(),
            median_cp: median(&early.iter().copied().map(f64::from).collect::<Vec<_>>()),
            median_change_cp: median(&cp_changes.collect::<Vec<_>>()),
            median_change_mbi: median(&mbi_changes.collect::<Vec<_>>()),
            spearman: spearman(&ranks),
        }
    }
}
