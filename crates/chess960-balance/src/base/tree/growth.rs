//! The rule by which an opening tree grows. It knows nothing of engines: it names the positions to
//! search, and is given their moves.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, HashMap, HashSet},
};

use mbi_positions::Colour;
use mbi_records::Score;

use super::{Branch, TreePosition};
use crate::base::first_move::merit;
use crate::base::method::TREE_MOVE_CP;
use crate::base::moves::{Moves, RatedMove, judge};
use crate::base::opening::Opening;

/// `exp(-1 / 10)`: each centipawn that a move loses makes it less likely by this factor. Products of it
/// are the same on every machine, which `f64::exp` does not promise.
const CHANCE_PER_CP: f64 = 0.904_837_418_035_959_6;

/// The user's move is refuted if the searches below it put it this far behind the second best. Short
/// searches drift by less.
const REFUTED_CP: u32 = 50;

/// A position that waits for its search.
#[derive(Debug, Clone)]
pub(crate) struct Open {
    pub(crate) opening: Opening,
    /// How likely a game is to reach it by this line.
    chance: f64,
}

struct Searched {
    opening: Opening,
    depth: u32,
    /// The moves that stay.
    moves: Vec<Edge>,
    /// The user's second best move, which stands in if the best is refuted.
    fallback: Option<Edge>,
}

/// A move, with the EPD of the position that it leads to.
type Edge = (RatedMove, String);

pub(crate) struct Growth {
    side: Option<Colour>,
    /// The likeliest first, and among equals the one that was found first. The bits of positive
    /// numbers sort as the numbers do.
    open: BTreeMap<(Reverse<u64>, usize), Open>,
    found: usize,
    /// The EPD of each position that has been handed out for its search.
    taken: HashSet<String>,
    searched: Vec<Searched>,
}

impl Growth {
    pub(crate) fn new(root: Opening, side: Option<Colour>) -> Self {
        let mut growth = Self {
            side,
            open: BTreeMap::new(),
            found: 0,
            taken: HashSet::new(),
            searched: Vec::new(),
        };
        growth.add_open(Open { opening: root, chance: 1.0 });
        growth
    }

    fn add_open(&mut self, open: Open) {
        self.open.insert((Reverse(open.chance.to_bits()), self.found), open);
        self.found += 1;
    }

    /// Takes the likeliest open positions, up to `count`. No position is ever taken twice.
    pub(crate) fn take_likeliest(&mut self, count: usize) -> Vec<Open> {
        let mut wave = Vec::new();
        while wave.len() < count
            && let Some((_, open)) = self.open.pop_first()
        {
            if self.taken.insert(open.opening.position.epd()) {
                wave.push(open);
            }
        }
        wave
    }

    /// Keeps the good moves of a position that was taken, and opens the positions after them.
    pub(crate) fn add_search(&mut self, open: Open, found: Moves) {
        let mut kept = found.moves;
        let mut fallback = None;
        if self.side == Some(found.to_move) {
            fallback = kept.drain(1..).next().map(|second| {
                let epd = open.opening.playing(second.pv.beginning(1)).position.epd();
                (second, epd)
            });
        }
        kept.retain(|rated| rated.loss_cp.map_or(rated.good, |loss| loss <= TREE_MOVE_CP));
        let total: f64 = kept.iter().map(weight).sum();
        let mut moves = Vec::new();
        for rated in kept {
            let next = open.opening.playing(rated.pv.beginning(1));
            let chance = open.chance * weight(&rated) / total;
            moves.push((rated, next.position.epd()));
            if next.position.ending().is_none() {
                self.add_open(Open { opening: next, chance });
            }
        }
        self.searched.push(Searched { opening: open.opening, depth: found.depth, moves, fallback });
    }

    /// The searched positions with their values backed up, and the root's branches. Without a search
    /// there are none.
    pub(crate) fn finish(mut self) -> Option<(Vec<TreePosition>, Vec<Branch>)> {
        if self.searched.is_empty() {
            return None;
        }
        let places = self.searched.iter().enumerate();
        let places = places.map(|(place, one)| (one.opening.position.epd(), place)).collect();
        let mut backed_up = BackedUp { searched: &mut self.searched, places };
        backed_up.back_up_all();
        let branches = backed_up.branches(0, &mut HashSet::from([0]));
        let positions =
            self.searched.into_iter().map(|Searched { opening, depth, moves, .. }| TreePosition {
                after: opening.played().clone(),
                to_move: opening.to_move(),
                depth,
                moves: moves.into_iter().map(|(rated, _)| rated).collect(),
            });
        Some((positions.collect(), branches))
    }
}

fn weight(rated: &RatedMove) -> f64 {
    (0..rated.loss_cp.unwrap_or(0)).map(|_| CHANCE_PER_CP).product()
}

/// The searched positions, each of which can be found by its EPD.
struct BackedUp<'a> {
    searched: &'a mut [Searched],
    places: HashMap<String, usize>,
}

impl BackedUp<'_> {
    fn plies(&self, place: usize) -> usize {
        self.searched[place].opening.played().moves().len()
    }

    /// The search that goes on from a move of the position at `place`. It must lie one ply deeper, so
    /// that a repetition makes no circle and every line keeps its move numbers.
    fn next(&self, place: usize, epd: &str) -> Option<usize> {
        self.places.get(epd).copied().filter(|next| self.plies(*next) == self.plies(place) + 1)
    }

    fn back_up_all(&mut self) {
        let mut deepest_first = Vec::from_iter(0..self.searched.len());
        deepest_first.sort_by_key(|place| Reverse(self.plies(*place)));
        for place in deepest_first {
            self.back_up(place);
        }
    }

    /// Gives each move the value and the line of its best reply, and rates the moves anew by that.
    fn back_up(&mut self, place: usize) {
        let mover = self.searched[place].opening.to_move();
        let mut moves = std::mem::take(&mut self.searched[place].moves);
        let mut fallback = self.searched[place].fallback.take();
        for (rated, epd) in moves.iter_mut().chain(&mut fallback) {
            if let Some(next) = self.next(place, epd) {
                let (best_reply, _) = &self.searched[next].moves[0];
                rated.score = before_move(best_reply.score, mover);
                rated.eval_cp = rated.score.cp();
                rated.pv = rated.pv.beginning(1).followed_by(&best_reply.pv);
            }
        }
        if let Some(second) = fallback
            && is_refuted(moves[0].0.score, second.0.score, mover)
        {
            moves = vec![second];
        }
        match mover {
            Colour::White => moves.sort_by_key(|(rated, _)| Reverse(merit(rated.score))),
            Colour::Black => moves.sort_by_key(|(rated, _)| merit(rated.score)),
        }
        let best = moves[0].0.score;
        for (rated, _) in &mut moves {
            (rated.loss_cp, rated.good) = judge(rated.score, best, mover);
        }
        self.searched[place].moves = moves;
    }

    /// The moves of a position with all that follows them. A position is gone on from only once.
    fn branches(&self, place: usize, visited: &mut HashSet<usize>) -> Vec<Branch> {
        let mut branches = Vec::new();
        for (rated, epd) in &self.searched[place].moves {
            let replies = match self.next(place, epd) {
                Some(next) if visited.insert(next) => self.branches(next, visited),
                _ => Vec::new(),
            };
            let transposes = replies.is_empty() && self.places.contains_key(epd);
            branches.push(Branch { rated: rated.clone(), transposes, replies });
        }
        branches
    }
}

fn is_refuted(score: Score, second_best: Score, mover: Colour) -> bool {
    match (judge(score, second_best, mover), mover) {
        ((Some(loss), _), _) => loss > REFUTED_CP,
        (_, Colour::White) => merit(score) < merit(second_best),
        (_, Colour::Black) => merit(score) > merit(second_best),
    }
}

/// A position's score as it counts one ply earlier. A mate by the side that moved takes a move more.
fn before_move(score: Score, mover: Colour) -> Score {
    match (score, mover) {
        (Score::Mate(moves), Colour::White) if moves > 0 => Score::Mate(moves + 1),
        (Score::Mate(moves), Colour::Black) if moves < 0 => Score::Mate(moves - 1),
        _ => score,
    }
}

#[cfg(test)]
mod tests {
    use mbi_positions::Sp;
    use mbi_records::Budget;

    use super::*;

    /// Gives the next open position these moves, with their values, and returns the line to it.
    fn search(growth: &mut Growth, moves: &[(&str, i32)]) -> String {
        let open = growth.take_likeliest(1).pop().unwrap();
        let opening = open.opening.clone();
        let nodes = Budget::of(1_000);
        let rate = |(uci, cp): &(&str, i32)| {
            let scores = [Score::Cp(*cp), Score::Cp(moves[0].1)];
            RatedMove::new(&opening, opening.variation(uci).unwrap(), scores, nodes).unwrap()
        };
        let found = Moves {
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
            own_lines: 4,
        };
        growth.add_search(open, found);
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
        let second_moves = Vec::from_iter(branches.iter().map(|one| &one.replies[0].replies[0]));
        assert!(!second_moves[0].transposes && second_moves[1].transposes);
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

    #[test]
    fn a_mate_is_one_move_further_only_for_the_side_that_gives_it() {
        let scores = [Score::Mate(2), Score::Mate(-2)];
        let earlier = |mover| scores.map(|score| before_move(score, mover));
        assert_eq!(earlier(Colour::White), [Score::Mate(3), Score::Mate(-2)]);
        assert_eq!(earlier(Colour::Black), [Score::Mate(2), Score::Mate(-3)]);
    }
}
