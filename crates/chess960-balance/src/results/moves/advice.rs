//! First moves and replies come from different searches. This joins them so that advice has one voice.
//!
//! The search for first moves gives White's best moves and their order. The line after a first move
//! is that of its best reply. Any other first move takes the value of its best reply, but never
//! ranks above a move that the first search chose.

use std::cmp::Reverse;

use mbi_positions::{Colour, Sp};
use mbi_records::Score;

use super::ALL_PLIES;
use crate::base::error::Result;
use crate::base::moves::{Moves, RatedMove, judge};
use crate::base::opening::Opening;
use crate::plan::moves::Turn;
use crate::run::Run;

impl Run {
    /// A start's first moves, of which at least `wanted` are rated.
    pub(super) fn advise(&self, sp: Sp, wanted: Option<u32>) -> Result<Option<Moves>> {
        let (start, run) = (Opening::from(sp), self.run_with_moves()?);
        if let Some(found) = run.deepest(Turn::FirstMoves, &start, wanted, ALL_PLIES)? {
            return self.with_best_replies(found).map(Some);
        }
        let answers = self.replies_to_each_move(sp, ALL_PLIES)?;
        let searched = run.deepest(Turn::FirstMoves, &start, None, ALL_PLIES)?;
        let searched = searched.map(|found| self.with_best_replies(found)).transpose()?;
        with_rough_moves(searched, &start, &answers)
    }

    /// Black's replies to each first move of a start that has them, with lines cut to `plies`.
    pub(crate) fn replies_to_each_move(&self, sp: Sp, plies: usize) -> Result<Vec<Moves>> {
        let replies = self.run_with_replies(sp)?;
        let answer = |after: &Opening| replies.deepest(Turn::Replies, after, None, plies);
        Opening::from(sp)
            .after_each_move()
            .iter()
            .map(answer)
            .filter_map(Result::transpose)
            .collect()
    }

    /// Lets the line of each first move go on with its best reply, where that is stored.
    pub(super) fn with_best_replies(&self, mut found: Moves) -> Result<Moves> {
        let (start, replies) =
            (Opening::from(found.pair), self.run_with_replies(found.pair.white())?);
        for at in 0..found.moves.len() {
            let after = start.then(found.moves[at].first.uci())?;
            if let Some(answer) = replies.deepest(Turn::Replies, &after, None, ALL_PLIES)? {
                found.moves[at].pv = rated_by(&answer, &start)?.pv;
                found.credit(&answer);
            }
        }
        Ok(found)
    }
}

impl Moves {
    /// Records that a line comes from this analysis of replies.
    fn credit(&mut self, answer: &Self) {
        self.replies_engine = Some(answer.engine.clone());
        self.replies_nodes =
            Some(self.replies_nodes.map_or(answer.nodes, |own| own.min(answer.nodes)));
    }
}

/// The first move that `answer` replies to, with the value and the line of its best reply.
fn rated_by(answer: &Moves, start: &Opening) -> Result<RatedMove> {
    let best = &answer.moves[0];
    let pv = start.variation(&format!("{} {}", answer.after.uci(), best.pv.uci()))?;
    // A mate is counted in moves from the position that was searched, and White has made one since.
    let score = match best.score {
        Score::Mate(moves @ 1..) => Score::Mate(moves + 1),
        other => other,
    };
    Ok(RatedMove { first: pv.moves()[0].clone(), score, pv, rough: true, ..best.clone() })
}

/// Adds every first move that `searched` lacks, provided that `answers` has the replies to each legal one.
pub(crate) fn with_rough_moves(
    searched: Option<Moves>,
    start: &Opening,
    answers: &[Moves],
) -> Result<Option<Moves>> {
    let shallowest = answers.iter().min_by_key(|answer| (answer.nodes, answer.depth));
    let Some(shallowest) =
        shallowest.filter(|_| answers.len() == start.position.legal_move_count())
    else {
        return Ok(None);
    };
    let mut all = searched.unwrap_or_else(|| Moves {
        after: start.played().clone(),
        to_move: Colour::White,
        moves: Vec::new(),
        ..shallowest.clone()
    });
    all.credit(shallowest);

    let mut rough =
        answers.iter().map(|answer| rated_by(answer, start)).collect::<Result<Vec<_>>>()?;
    rough.retain(|one| all.moves.iter().all(|known| known.first != one.first));
    rough.sort_by_key(|one| Reverse(merit(one.score)));
    let ceiling = all.moves.last().map(|last| last.score);
    all.rough_count = rough.len();
    for mut one in rough {
        one.score = ceiling.filter(|top| merit(*top) < merit(one.score)).unwrap_or(one.score);
        let best = all.moves.first().map_or(one.score, |best| best.score);
        (one.loss_cp, one.good) = judge(one.score, best, Colour::White);
        one.eval_cp = one.score.cp();
        all.moves.push(one);
    }
    all.lines = all.moves.len() as u32;
    all.good_moves = all.moves.iter().filter(|one| one.good).count();
    all.may_be_more = false;
    Ok(Some(all))
}

/// Orders scores from the worst for White to the best.
fn merit(score: Score) -> (i8, i32) {
    match score {
        Score::Mate(moves @ 1..) => (1, -moves),
        Score::Mate(moves) => (-1, -moves),
        Score::Cp(value) => (0, value),
    }
}

#[cfg(test)]
mod tests {
    use super::{
        Score::{Cp, Mate},
        merit,
    };

    #[test]
    fn white_prefers_a_quick_mate_and_a_late_loss() {
        let scores = [Mate(-1), Mate(-5), Cp(-900), Cp(0), Cp(900), Mate(5), Mate(1)];
        assert!(scores.map(merit).is_sorted_by(|worse, better| worse < better));
    }
}
