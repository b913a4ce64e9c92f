//! The rule by which an opening tree grows: best first, by how likely a game is to reach a position.
//!
//! [`Growth`] knows nothing of engines. It names the positions to search next, and is given their moves.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, HashSet},
};

use mbi_positions::Colour;

use super::graph::{Edge, Graph, Node, ROOT};
use super::{Branch, TreePosition};
use crate::base::method::TREE_MOVE_CP;
use crate::base::moves::{Moves, RatedMove};
use crate::base::opening::Opening;

/// `exp(-1 / 10)`: each centipawn that a move loses makes it less likely by this factor. Products of
/// the factor are the same on every machine, which `f64::exp` does not promise.
const CHANCE_PER_CP: f64 = 0.904_837_418_035_959_6;

/// A position that has not been searched yet.
#[derive(Debug, Clone)]
pub(crate) struct Leaf {
    pub(crate) opening: Opening,
    /// How likely a game is to reach the position by this line.
    chance: f64,
}

/// A priority queue of leaves: the likeliest comes first, and among equals the one that was added first.
#[derive(Default)]
struct Frontier {
    /// The key holds the bits of the chance, since those of positive floats sort as the floats do.
    leaves: BTreeMap<(Reverse<u64>, usize), Leaf>,
    added: usize,
}

impl Frontier {
    fn push(&mut self, leaf: Leaf) {
        self.leaves.insert((Reverse(leaf.chance.to_bits()), self.added), leaf);
        self.added += 1;
    }

    /// Adds the position after a move, unless the game ends there. `chance` is that of `parent`.
    fn push_after(&mut self, parent: &Opening, chance: f64, edge: &Edge) {
        let opening = play(parent, &edge.rated);
        if opening.position.ending().is_none() {
            self.push(Leaf { opening, chance: chance * edge.probability });
        }
    }

    fn pop(&mut self) -> Option<Leaf> {
        self.leaves.pop_first().map(|(_, leaf)| leaf)
    }
}

/// An opening tree while it is being searched.
pub(crate) struct Growth {
    /// The side that the user plays.
    side: Option<Colour>,
    frontier: Frontier,
    /// The EPD of each position that has been handed out for its search.
    taken: HashSet<String>,
    graph: Graph,
}

impl Growth {
    pub(crate) fn new(root: Opening, side: Option<Colour>) -> Self {
        let mut frontier = Frontier::default();
        frontier.push(Leaf { opening: root, chance: 1.0 });
        Self { side, frontier, taken: HashSet::new(), graph: Graph::default() }
    }

    /// Takes the likeliest leaves, up to `count`. No position is ever taken twice.
    pub(crate) fn take_likeliest(&mut self, count: usize) -> Vec<Leaf> {
        // Only the user's moves can be refuted. Searches below a refuted move would be wasted.
        if self.side.is_some() && self.graph.back_up() {
            self.rebuild_frontier();
        }

        let mut wave = Vec::new();
        while wave.len() < count
            && let Some(leaf) = self.frontier.pop()
        {
            if self.taken.insert(leaf.opening.position.epd()) {
                wave.push(leaf);
            }
        }
        wave
    }

    /// Keeps the good moves that a leaf's search found, and makes the positions after them leaves.
    pub(crate) fn add_search(&mut self, leaf: Leaf, search: Moves) {
        let Leaf { opening, chance } = leaf;
        let edge = |rated: RatedMove, probability: f64| Edge {
            target: play(&opening, &rated).position.epd(),
            rated,
            probability,
        };

        let mut moves = search.moves;
        let mut alternative = None;
        if self.side == Some(search.to_move) {
            alternative = moves.get(1).map(|second_best| edge(second_best.clone(), 1.0));
            moves.truncate(1);
        }
        moves.retain(|rated| rated.loss_cp.map_or(rated.good, |loss| loss <= TREE_MOVE_CP));

        let total_weight: f64 = moves.iter().map(weight).sum();
        let mut edges = Vec::new();
        for rated in moves {
            let probability = weight(&rated) / total_weight;
            let edge = edge(rated, probability);
            self.frontier.push_after(&opening, chance, &edge);
            edges.push(edge);
        }
        self.graph.add(Node { opening, depth: search.depth, edges, alternative });
    }

    /// Replaces the frontier with the leaves that can still be reached from the root.
    fn rebuild_frontier(&mut self) {
        self.frontier = Frontier::default();
        let mut chances: Vec<Option<f64>> = vec![None; self.graph.nodes().len()];
        chances[ROOT] = Some(1.0);

        for index in self.graph.indices_by_ply() {
            let Some(chance) = chances[index] else { continue };
            let node = &self.graph.nodes()[index];
            for edge in &node.edges {
                match self.graph.child(index, edge) {
                    Some(child) => {
                        let by_other_lines = chances[child].unwrap_or(0.0);
                        chances[child] = Some(by_other_lines.max(chance * edge.probability));
                    }
                    None => self.frontier.push_after(&node.opening, chance, edge),
                }
            }
        }
    }

    /// Returns the searched positions with their values backed up, and the root's branches. Returns
    /// `None` if not even the root was searched.
    pub(crate) fn finish(mut self) -> Option<(Vec<TreePosition>, Vec<Branch>)> {
        if self.graph.nodes().is_empty() {
            return None;
        }
        self.graph.back_up();
        let branches = self.graph.branches();
        Some((self.graph.into_positions(), branches))
    }
}

fn play(opening: &Opening, rated: &RatedMove) -> Opening {
    opening.followed_by(rated.pv.beginning(1))
}

/// Returns `exp(-loss / 10)`, to which a move's probability is proportional.
fn weight(rated: &RatedMove) -> f64 {
    (0..rated.loss_cp.unwrap_or(0)).map(|_| CHANCE_PER_CP).product()
}

#[cfg(test)]
mod tests {
    use mbi_positions::Sp;
    use mbi_records::{Budget, Score};

    use super::*;

    /// Gives the next leaf these moves, with their values, and returns the line to it.
    fn search(growth: &mut Growth, moves: &[(&str, i32)]) -> String {
        let leaf = growth.take_likeliest(1).pop().unwrap();
        let opening = leaf.opening.clone();
        let nodes = Budget::of(1_000);
        let rate = |(uci, cp): &(&str, i32)| {
            let scores = [Score::Cp(*cp), Score::Cp(moves[0].1)];
            RatedMove::new(&opening, opening.variation(uci).unwrap(), scores, nodes).unwrap()
        };
        let result = Moves {
            pair: opening.start(),
            after: opening.played().clone(),
            to_move: opening.to_move(),
            engine: String::new(),
            fingerprint: String::new(),
            nodes,
            depth: 1,
            lines: 4,
            good_moves: 0,
            may_be_more: false,
            moves: moves.iter().map(rate).collect(),
            replies_engine: None,
            replies_nodes: None,
            direct_lines: 4,
        };
        growth.add_search(leaf, result);
        opening.played().to_string()
    }

    fn classical(side: Option<Colour>) -> Growth {
        Growth::new(Sp::CLASSICAL.into(), side)
    }

    fn values(position: &TreePosition) -> Vec<(&str, i32)> {
        position.moves.iter().map(|rated| (rated.first.san(), rated.eval_cp.unwrap())).collect()
    }

    #[test]
    fn the_factor_is_that_of_the_rule() {
        assert!((CHANCE_PER_CP - (-0.1_f64).exp()).abs() < 1e-15);
    }

    #[test]
    fn the_likeliest_position_is_next_and_values_are_backed_up() {
        let mut growth = classical(None);
        search(&mut growth, &[("e2e4", 30), ("d2d4", 20), ("c2c4", 10), ("a2a3", 9)]);
        // The chances are 0.67, 0.24 and 0.09, so two equal replies to 1. e4 come before 1. d4.
        assert_eq!(search(&mut growth, &[("e7e5", 5), ("c7c5", 5)]), "1. e4");
        assert_eq!(search(&mut growth, &[("g1f3", 12)]), "1. e4 e5");
        assert_eq!(search(&mut growth, &[("g1f3", 8)]), "1. e4 c5");

        let (positions, branches) = growth.finish().unwrap();
        assert_eq!(values(&positions[1]), [("c5", 8), ("e5", 12)]);
        assert_eq!(values(&positions[0]), [("d4", 20), ("c4", 10), ("e4", 8)]);
        let e4 = &branches[2].rated;
        assert_eq!((e4.loss_cp, e4.pv.to_string().as_str()), (Some(12), "1. e4 c5 2. Nf3"));
    }

    #[test]
    fn the_user_s_side_keeps_only_its_best_move() {
        let mut growth = classical(Some(Colour::Black));
        search(&mut growth, &[("e2e4", 30), ("d2d4", 29)]);
        search(&mut growth, &[("e7e5", 30), ("c7c5", 30)]);
        assert_eq!(search(&mut growth, &[("g1f3", 30)]), "1. e4 e5");
        let (positions, _) = growth.finish().unwrap();
        assert_eq!((positions[0].moves.len(), positions[1].moves.len()), (2, 1));
    }

    #[test]
    fn the_user_is_not_advised_a_move_that_the_tree_has_refuted() {
        for (value_after_g4, advice) in [(-45, ("g4", -45)), (-200, ("h4", 5))] {
            let mut growth = classical(Some(Colour::White));
            search(&mut growth, &[("g2g4", 30), ("h2h4", 5)]);
            assert_eq!(search(&mut growth, &[("d7d5", value_after_g4)]), "1. g4");
            let (positions, branches) = growth.finish().unwrap();
            assert_eq!(values(&positions[0]), [advice]);
            assert_eq!(branches[0].rated.first.san(), advice.0);
        }
    }

    #[test]
    fn the_searches_leave_a_refuted_move_and_return_if_the_alternative_is_worse() {
        let mut growth = classical(Some(Colour::White));
        search(&mut growth, &[("g2g4", 30), ("h2h4", 5)]);
        assert_eq!(search(&mut growth, &[("d7d5", -100)]), "1. g4");
        assert_eq!(search(&mut growth, &[("e7e5", -20)]), "1. h4");
        assert_eq!(search(&mut growth, &[("a2a3", -300)]), "1. h4 e5");
        assert_eq!(search(&mut growth, &[("h2h3", -90)]), "1. g4 d5");

        let (positions, _) = growth.finish().unwrap();
        assert_eq!(values(&positions[0]), [("g4", -90)]);
    }

    #[test]
    fn a_transposition_is_searched_once_and_gives_its_value_to_both_lines() {
        let mut growth = classical(None);
        search(&mut growth, &[("g1f3", 20), ("b1c3", 20)]);
        search(&mut growth, &[("d7d5", 20)]);
        search(&mut growth, &[("d7d5", 20)]);
        search(&mut growth, &[("b1c3", 20)]);
        search(&mut growth, &[("g1f3", 20)]);
        assert_eq!(search(&mut growth, &[("d5d4", -15)]), "1. Nf3 d5 2. Nc3");
        assert_eq!(growth.take_likeliest(9).len(), 1);

        let (positions, branches) = growth.finish().unwrap();
        assert_eq!(values(&positions[0]), [("Nf3", -15), ("Nc3", -15)]);
        assert!(!branches[0].replies[0].replies[0].transposes);
        assert!(branches[1].replies[0].replies[0].transposes);
    }

    #[test]
    fn a_repetition_ends_its_line() {
        let mut growth = classical(None);
        for uci in ["g1f3", "g8f6", "f3g1", "f6g8"] {
            search(&mut growth, &[(uci, 0)]);
        }
        assert!(growth.take_likeliest(1).is_empty());
        assert_eq!(growth.finish().unwrap().0[0].moves[0].pv.moves().len(), 4);
    }
}
