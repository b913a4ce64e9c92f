//! An opening tree as a player reads it.

mod graph;
pub(crate) mod growth;

use mbi_positions::{Colour, Pair};
use mbi_records::{Budget, Score};
use mbi_uci::Variation;
use serde::Serialize;

use crate::base::moves::RatedMove;

/// The positions that a game is most likely to reach, each with its best moves. See
/// [`TreePlan`](crate::moves::TreePlan).
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Tree {
    /// The start.
    pub pair: Pair,
    /// The moves from the start to the tree's root.
    pub after: Variation,
    /// The side that the user plays, if one was named. The tree has one move for that side in each position.
    pub side: Option<Colour>,
    /// The engine's name.
    pub engine: String,
    /// The engine's search fingerprint.
    pub fingerprint: String,
    /// The budget of each search.
    pub nodes: Budget,
    /// Why the tree stopped growing.
    pub ending: TreeEnding,
    /// The searched positions, in the order in which they were chosen. The first is the root.
    ///
    /// They include the positions below a move of the user that was refuted, which no line reaches.
    #[serde(rename = "tree")]
    pub positions: Vec<TreePosition>,
    /// The root's moves, each with all that follows it.
    #[serde(skip)]
    pub(crate) branches: Vec<Branch>,
}

/// Why a [`Tree`] stopped growing.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum TreeEnding {
    /// The tree has had all its searches, or no position is left to search.
    Finished,
    /// The limit of time or nodes came first.
    LimitReached,
    /// A stop was requested.
    Interrupted,
}

/// One searched position of a [`Tree`].
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct TreePosition {
    /// The likeliest line to the position from the start.
    pub after: Variation,
    /// The side to move.
    pub to_move: Colour,
    /// The depth of the position's search.
    pub depth: u32,
    /// The moves that the tree keeps, best first. Their values are backed up from the searches below.
    pub moves: Vec<RatedMove>,
}

/// One move of a tree, with the moves that follow it.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Branch {
    pub(crate) rated: RatedMove,
    /// Whether the move leads to a position that an earlier line of the tree continues.
    pub(crate) transposes: bool,
    pub(crate) replies: Vec<Branch>,
}

/// One line of a [`Tree`], from its root to a leaf.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct TreeLine {
    /// The moves from the tree's root.
    pub moves: Variation,
    /// How many of these plies the previous line has too.
    pub shared_plies: usize,
    /// The value at the end of the line, from White's side.
    pub score: Score,
    /// Whether the line ends because an earlier line continues from the same position.
    pub transposes: bool,
}

impl Tree {
    /// Returns every line of the tree, depth first, so the main line comes first.
    pub fn lines(&self) -> Vec<TreeLine> {
        let mut lines = Vec::new();
        add_lines(&self.branches, &Variation::default(), 0, &mut lines);
        lines
    }

    /// Says in a sentence where the values come from.
    pub fn source(&self) -> String {
        let Self { engine, nodes, positions, .. } = self;
        match positions.len() {
            1 => format!("{engine} searched one position with {nodes} nodes."),
            count => format!("{engine} searched {count} positions with {nodes} nodes each."),
        }
    }
}

/// Adds the lines that follow `path`. The first of them shares `shared_plies` with the previous line.
fn add_lines(
    branches: &[Branch],
    path: &Variation,
    shared_plies: usize,
    lines: &mut Vec<TreeLine>,
) {
    for (index, Branch { rated, transposes, replies }) in branches.iter().enumerate() {
        let shared_plies = if index == 0 { shared_plies } else { path.moves().len() };
        let played = rated.pv.beginning(1);
        let moves = if path.moves().is_empty() { played } else { path.followed_by(&played) };
        if replies.is_empty() {
            lines.push(TreeLine {
                moves,
                shared_plies,
                score: rated.score,
                transposes: *transposes,
            });
        } else {
            add_lines(replies, &moves, shared_plies, lines);
        }
    }
}
