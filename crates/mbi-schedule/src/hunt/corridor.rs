//! When to abandon a search: as soon as its score leaves a corridor around the [`Aim`], which is
//! the range of wanted values. The corridor narrows as the search goes on.

use mbi_records::{Budget, Iteration};

use super::Aim;

/// No score in centipawns stops a search before this many nodes, or before a quarter of its budget
/// if that is less. Earlier scores say too little, and waiting for later ones costs next to
/// nothing.
const WARM_UP_NODES: u64 = 4_000;
/// The corridor is always at least this much wider than the aim on each side, because a score so
/// near the aim has a fair chance to return to it.
const MARGIN_CP: u64 = 10;
/// Divided by the square root of an iteration's nodes, this gives the extra centipawns allowed for
/// its noise. The noise depends on the iteration's own nodes and hardly on the budget.
const NOISE_SCALE: u64 = 2_500;

/// The range of scores within which a search is worth continuing.
///
/// Pairs are plentiful, so the corridor is narrow: it abandons many searches that would have ended
/// within the aim.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Corridor {
    warm_up_nodes: u64,
    aim: Aim,
}

impl Corridor {
    /// Creates the corridor for searches of this budget that should end within `aim`.
    pub fn new(budget: Budget, aim: Aim) -> Self {
        Self { warm_up_nodes: WARM_UP_NODES.min(budget.get() / 4), aim }
    }

    /// Whether this finished iteration is outside the corridor, so that its search should stop. A
    /// mate score always is.
    pub fn excludes(&self, iteration: &Iteration) -> bool {
        let Some(cp) = iteration.score.cp() else {
            return true;
        };
        if iteration.nodes < self.warm_up_nodes {
            return false;
        }

        let noise_cp = NOISE_SCALE / iteration.nodes.isqrt();
        let half_width = u64::from(self.aim.within()) + MARGIN_CP + noise_cp;
        self.aim.distance(cp.into()) as u64 > half_width
    }
}

#[cfg(test)]
mod tests {
    use mbi_records::Score;

    use super::*;

    const MILLION: Budget = Budget::of(1_000_000);

    fn leaves(corridor: Corridor, cp: i32, nodes: u64) -> bool {
        corridor.excludes(&(1, Score::Cp(cp), nodes).into())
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
    fn the_warm_up_is_shorter_for_a_small_budget() {
        assert!(!leaves(Corridor::new(MILLION, Aim::at(0, 10)), 900, 3_999));
        assert!(!leaves(Corridor::new(Budget::MIN, Aim::at(0, 10)), i32::MIN, 0));
        assert!(leaves(Corridor::new(Budget::MIN, Aim::at(0, 10)), i32::MIN, 250));
    }

    #[test]
    fn a_score_within_the_aim_never_leaves() {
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
        assert!(corridor.excludes(&(1, Score::Mate(-3), 20).into()));
    }
}
