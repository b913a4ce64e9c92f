//! When to give up on a search: once its score leaves a corridor that narrows with nodes.

use mbi_records::{Budget, Iteration};

use super::Aim;

/// Earlier scores say too little, and cost next to nothing to wait out.
const FIRST_LOOK: u64 = 4_000;
/// The centipawns beyond the bound that even the deepest iteration may stray, and still return.
const MARGIN: u64 = 10;
/// Divided by the root of the nodes, the further centipawns that a shallow iteration may stray.
/// Its error depends on its own nodes and hardly on the budget, so this is no share of the budget.
const SPREAD: u64 = 2_500;

/// The scores at which a search is still worth its nodes.
///
/// Pairs are plentiful, so it is narrow: it gives up on many that would have ended on target.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Corridor {
    first_look: u64,
    aim: Aim,
}

impl Corridor {
    /// The corridor for searches that should end within `aim`.
    pub fn new(budget: Budget, aim: Aim) -> Self {
        Self { first_look: FIRST_LOOK.min(budget.get() / 4), aim }
    }

    /// Whether the search should stop after this finished iteration. A mate score always leaves.
    pub fn is_left_by(&self, iteration: &Iteration) -> bool {
        iteration.score.cp().is_none_or(|cp| {
            iteration.nodes >= self.first_look
                && self.aim.distance(cp.into()) as u64
                    > u64::from(self.aim.within()) + MARGIN + SPREAD / iteration.nodes.isqrt()
        })
    }
}

#[cfg(test)]
mod tests {
    use mbi_records::Score;

    use super::*;

    const MILLION: Budget = Budget::of(1_000_000);

    fn leaves(corridor: Corridor, cp: i32, nodes: u64) -> bool {
        corridor.is_left_by(&(1, Score::Cp(cp), nodes).into())
    }

    #[test]
    fn narrows_with_nodes_on_both_sides() {
        let corridor = Corridor::new(MILLION, Aim::at(0, 10));
        for (nodes, widest) in [(4_000, 59), (10_000, 45), (100_000, 27), (999_999, 22)] {
            for sign in [1, -1] {
                assert!(!leaves(corridor, sign * widest, nodes), "{nodes}");
                assert!(leaves(corridor, sign * (widest + 1), nodes), "{nodes}");
            }
        }
    }

    #[test]
    fn waits_out_the_first_iterations_for_less_of_a_small_budget() {
        assert!(!leaves(Corridor::new(MILLION, Aim::at(0, 10)), 900, 3_999));
        assert!(!leaves(Corridor::new(Budget::MIN, Aim::at(0, 10)), i32::MIN, 0));
        assert!(leaves(Corridor::new(Budget::MIN, Aim::at(0, 10)), i32::MIN, 250));
    }

    #[test]
    fn a_score_within_the_bound_never_leaves() {
        for budget in [Budget::MIN, MILLION, Budget::MAX] {
            for (within, cp) in [(0, 0), (10, -10), (300, 300), (u32::MAX, i32::MIN)] {
                for nodes in [0, 1, budget.get() / 2, budget.get(), u64::MAX] {
                    assert!(!leaves(Corridor::new(budget, Aim::at(0, within)), cp, nodes));
                }
            }
        }
    }

    #[test]
    fn a_mate_leaves_at_once() {
        let corridor = Corridor::new(MILLION, Aim::at(0, u32::MAX));
        assert!(corridor.is_left_by(&(1, Score::Mate(-3), 20).into()));
    }
}
