//! How an index moved as its budget grew.

use std::iter;

use mbi_records::{Budget, Convergence};
use mbi_stats::{balance_index, median, spearman};

use crate::results::index::{Found, Index};

const MOST_BUDGETS: usize = 12;

impl Found {
    /// The value that its search had at a smaller budget.
    pub(crate) fn value_at(&self, nodes: Budget) -> Option<i32> {
        self.search.as_ref()?.completed_at(nodes)?.score.cp()
    }
}

impl Index {
    /// How values and order moved as the budget grew in steps of 1, 2, 5, the smallest budget first.
    ///
    /// It needs no new search: the stored iterations hold the exact `completed` result of every
    /// smaller budget.
    pub fn convergence(&self) -> Vec<Convergence> {
        self.smaller_budgets().into_iter().map(|budget| self.compare_at(budget)).collect()
    }

    pub(crate) fn smaller_budgets(&self) -> Vec<Budget> {
        let searched = self.nodes.filter(|_| self.maker.reading.is_some());
        let round = iter::successors(Some(Budget::MIN.get()), |decade| Some(decade * 10))
            .flat_map(|decade| [decade, 2 * decade, 5 * decade])
            .map_while(|nodes| Budget::new(nodes).ok().filter(|budget| Some(*budget) < searched));
        let budgets: Vec<Budget> = round.collect();
        budgets[budgets.len().saturating_sub(MOST_BUDGETS)..].into()
    }

    fn compare_at(&self, nodes: Budget) -> Convergence {
        let (early, last): (Vec<i32>, Vec<i32>) = self
            .found
            .iter()
            .filter_map(|one| one.value_at(nodes).zip(one.line.as_ref()?.score.cp()))
            .unzip();
        let placings =
            iter::zip(balance_index(&early, self.rank_by), balance_index(&last, self.rank_by));
        let ranks: Vec<(f64, f64)> = placings.clone().map(|(a, b)| (a.rank, b.rank)).collect();
        let mbi_changes = placings.filter_map(|(a, b)| Some(f64::from(a.mbi?.abs_diff(b.mbi?))));
        let cp_changes = iter::zip(&early, &last).map(|(a, b)| f64::from(a.abs_diff(*b)));
        Convergence {
            nodes,
            positions: early.len(),
            median_cp: median(&early.iter().copied().map(f64::from).collect::<Vec<_>>()),
            median_change_cp: median(&cp_changes.collect::<Vec<_>>()),
            median_change_mbi: median(&mbi_changes.collect::<Vec<_>>()),
            spearman: spearman(&ranks),
        }
    }
}
