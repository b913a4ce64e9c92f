//! The searched positions of an opening tree, and the minimax that backs their values up.
//!
//! Lines can transpose, so the positions form a graph, in which a position is found by its EPD.

use std::{
    cmp::Reverse,
    collections::{HashMap, HashSet},
    mem,
};

use mbi_positions::Colour;
use mbi_records::Score;

use super::{Branch, TreePosition};
use crate::base::first_move::score_sort_key;
use crate::base::moves::{RatedMove, assess_move};
use crate::base::opening::Opening;

/// The user's move is refuted if the searches below it put it this far behind the alternative. Short
/// searches drift by less.
const REFUTED_CP: u32 = 50;

/// The index of the root, which is always searched first.
pub(super) const ROOT: usize = 0;

/// A searched position.
pub(super) struct Node {
    pub(super) opening: Opening,
    pub(super) depth: u32,
    /// The moves that the tree keeps. There is at least one.
    pub(super) edges: Vec<Edge>,
    /// Where the user is to move, the move that takes the place of the kept one if that is refuted.
    pub(super) alternative: Option<Edge>,
}

impl Node {
    fn ply(&self) -> usize {
        self.opening.played().moves().len()
    }
}

/// A move from a searched position.
pub(super) struct Edge {
    pub(super) rated: RatedMove,
    /// The EPD of the position after the move.
    pub(super) target: String,
    /// How likely the move is to be played in its position.
    pub(super) probability: f64,
}

/// The searched positions, in the order of their searches.
#[derive(Default)]
pub(super) struct Graph {
    nodes: Vec<Node>,
    index_by_epd: HashMap<String, usize>,
}

impl Graph {
    pub(super) fn add(&mut self, node: Node) {
        self.index_by_epd.insert(node.opening.position.epd(), self.nodes.len());
        self.nodes.push(node);
    }

    pub(super) fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    /// Returns the indices of all nodes, each before those that lie more plies from the root.
    pub(super) fn indices_by_ply(&self) -> Vec<usize> {
        let mut indices: Vec<usize> = (0..self.nodes.len()).collect();
        indices.sort_by_key(|&index| self.nodes[index].ply());
        indices
    }

    /// Returns the node that an edge of `parent` leads to, if that position has been searched.
    ///
    /// A child must lie exactly one ply deeper, so that a repetition makes no cycle and every line
    /// keeps its move numbers.
    pub(super) fn child(&self, parent: usize, edge: &Edge) -> Option<usize> {
        let child = *self.index_by_epd.get(&edge.target)?;
        (self.nodes[child].ply() == self.nodes[parent].ply() + 1).then_some(child)
    }

    /// Backs the values up from the leaves to the root. Returns whether a refuted move was replaced.
    pub(super) fn back_up(&mut self) -> bool {
        let mut replaced = false;
        for index in self.indices_by_ply().into_iter().rev() {
            self.take_values_from_children(index);
            let node = &mut self.nodes[index];
            replaced |= replace_refuted_move(node);
            sort_and_judge_moves(node);
        }
        replaced
    }

    /// Gives each move of a node the value and the line of its best reply.
    fn take_values_from_children(&mut self, index: usize) {
        let mover = self.nodes[index].opening.to_move();
        let mut edges = mem::take(&mut self.nodes[index].edges);
        let mut alternative = self.nodes[index].alternative.take();

        for edge in edges.iter_mut().chain(&mut alternative) {
            if let Some(child) = self.child(index, edge) {
                let best_reply = &self.nodes[child].edges[0].rated;
                let rated = &mut edge.rated;
                rated.score = before_move(best_reply.score, mover);
                rated.eval_cp = rated.score.cp();
                rated.pv = rated.pv.beginning(1).followed_by(&best_reply.pv);
            }
        }

        self.nodes[index].edges = edges;
        self.nodes[index].alternative = alternative;
    }

    /// Returns the root's moves with all that follows them.
    pub(super) fn branches(&self) -> Vec<Branch> {
        self.branches_from(ROOT, &mut HashSet::from([ROOT]))
    }

    /// Only the first line that reaches a position goes on from there. Later ones end as transpositions.
    fn branches_from(&self, index: usize, visited: &mut HashSet<usize>) -> Vec<Branch> {
        let mut branches = Vec::new();
        for edge in &self.nodes[index].edges {
            let replies = match self.child(index, edge) {
                Some(child) if visited.insert(child) => self.branches_from(child, visited),
                _ => Vec::new(),
            };
            let transposes = replies.is_empty() && self.index_by_epd.contains_key(&edge.target);
            branches.push(Branch { rated: edge.rated.clone(), transposes, replies });
        }
        branches
    }

    pub(super) fn into_positions(self) -> Vec<TreePosition> {
        self.nodes
            .into_iter()
            .map(|node| TreePosition {
                after: node.opening.played().clone(),
                to_move: node.opening.to_move(),
                depth: node.depth,
                moves: node.edges.into_iter().map(|edge| edge.rated).collect(),
            })
            .collect()
    }
}

/// Swaps the user's move with its alternative if it is refuted, and returns whether it was.
fn replace_refuted_move(node: &mut Node) -> bool {
    let Some(alternative) = &mut node.alternative else { return false };
    let kept = &mut node.edges[0];
    let refuted = is_refuted(kept.rated.score, alternative.rated.score, node.opening.to_move());
    if refuted {
        mem::swap(kept, alternative);
    }
    refuted
}

fn is_refuted(score: Score, alternative: Score, mover: Colour) -> bool {
    let (loss_cp, _) = assess_move(score, alternative, mover);
    // With a mate on either side there is no loss in centipawns, and any loss refutes.
    match (loss_cp, mover) {
        (Some(loss_cp), _) => loss_cp > REFUTED_CP,
        (None, Colour::White) => score_sort_key(score) < score_sort_key(alternative),
        (None, Colour::Black) => score_sort_key(score) > score_sort_key(alternative),
    }
}

/// Puts the best move first, and works out what each move loses against it.
fn sort_and_judge_moves(node: &mut Node) {
    let mover = node.opening.to_move();
    match mover {
        Colour::White => node.edges.sort_by_key(|edge| Reverse(score_sort_key(edge.rated.score))),
        Colour::Black => node.edges.sort_by_key(|edge| score_sort_key(edge.rated.score)),
    }
    let best = node.edges[0].rated.score;
    for Edge { rated, .. } in &mut node.edges {
        (rated.loss_cp, rated.good) = assess_move(rated.score, best, mover);
    }
}

/// Returns a position's score as it counts one ply earlier, when `mover` was to move. A mate by
/// `mover` is then one move further away.
fn before_move(score: Score, mover: Colour) -> Score {
    match (score, mover) {
        (Score::Mate(moves), Colour::White) if moves > 0 => Score::Mate(moves + 1),
        (Score::Mate(moves), Colour::Black) if moves < 0 => Score::Mate(moves - 1),
        _ => score,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mate_is_one_move_further_only_for_the_side_that_gives_it() {
        assert_eq!(before_move(Score::Mate(2), Colour::White), Score::Mate(3));
        assert_eq!(before_move(Score::Mate(-2), Colour::White), Score::Mate(-2));
        assert_eq!(before_move(Score::Mate(2), Colour::Black), Score::Mate(2));
        assert_eq!(before_move(Score::Mate(-2), Colour::Black), Score::Mate(-3));
    }
}
