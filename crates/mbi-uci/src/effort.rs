//! Whether an engine used the nodes that it was given. An early answer looks like any other, but is
//! not the result at its budget.

use mbi_records::{Budget, Iteration, Line, Score};

use crate::{EngineError, Position, searcher::Searcher, transcript::Transcript};

/// An engine that has come this deep may simply have nothing left to search.
const EXHAUSTED_DEPTH: u32 = 60;
/// How many times its budget a check may take, at worst, to finish one more iteration.
const CHECK_BUDGETS: u64 = 100;
/// A move for which an engine reports less than one part in this many is far too early.
const FAR_TOO_EARLY: u64 = 20;
/// From this score on, Stockfish may leave out its last line because it sees a mate coming.
const DECIDED_CP: u32 = 300;
/// Fewer short moves than this, or a minority of a game's, may be chance.
const SHORT_MOVES_ALLOWED: u32 = 2;

/// Judges the searches of one engine.
#[derive(Debug, Default)]
pub(crate) struct Effort {
    /// Whether its last line always shows that it reached the node limit, as Stockfish's does. Other
    /// engines report only finished iterations, and spend the unfinished one unseen.
    reports_limit: bool,
    moves: u32,
    short_moves: u32,
}

impl Effort {
    pub(crate) fn new(reports_limit: bool) -> Self {
        Self { reports_limit, ..Self::default() }
    }

    /// Judges a fresh search. Where it reported suspiciously few nodes, it is repeated with more,
    /// as far as one further iteration: that one must not have fitted into the budget.
    pub(crate) fn check_search(
        &self,
        searcher: &mut Searcher,
        position: &Position,
        budget: Budget,
        transcript: &Transcript,
    ) -> Result<(), EngineError> {
        let reported = transcript.most_nodes;
        let expected = if self.reports_limit { budget.get() } else { budget.get() / 5 };
        if reported >= expected || may_end_early(position, transcript) {
            return Ok(());
        }
        let larger = Budget::new(budget.get() * CHECK_BUDGETS).unwrap_or(Budget::MAX);
        searcher.new_game()?;
        let is_further = |iteration: &Iteration| iteration.nodes > reported;
        let iterations = searcher.go(position, larger, is_further)?.stopped_after;
        match iterations.as_deref().and_then(<[_]>::last) {
            Some(further) if further.nodes >= budget.get() => Ok(()),
            _ => Err(EngineError::IgnoresNodeLimit { budget: budget.get(), reported }),
        }
    }

    pub(crate) fn new_game(&mut self) {
        *self = Self::new(self.reports_limit);
    }

    /// Judges a move of a game. Repeating it would change the game, so one short move is a fault
    /// only where it is beyond doubt, and otherwise it takes most of a game's moves.
    pub(crate) fn check_move(
        &mut self,
        position: &Position,
        budget: Budget,
        transcript: &Transcript,
    ) -> Result<(), EngineError> {
        if may_end_early(position, transcript) {
            return Ok(());
        }
        let (budget, reported) = (budget.get(), transcript.most_nodes);
        let is_far_too_early = reported < budget / FAR_TOO_EARLY;
        let is_short = if self.reports_limit { reported < budget } else { is_far_too_early };
        self.moves += 1;
        self.short_moves += u32::from(is_short);

        let cp = transcript.exact_lines().next_back().and_then(|line| line.score.cp());
        let is_decided = cp.is_some_and(|cp| cp.unsigned_abs() >= DECIDED_CP);
        let is_beyond_doubt = self.reports_limit && is_far_too_early && !is_decided;
        let is_a_habit =
            self.short_moves > SHORT_MOVES_ALLOWED && 2 * self.short_moves > self.moves;
        if is_beyond_doubt || is_a_habit {
            return Err(EngineError::IgnoresNodeLimit { budget, reported });
        }
        Ok(())
    }
}

/// Whether the move is forced, or the engine has found a mate or run out of depth.
fn may_end_early(position: &Position, transcript: &Transcript) -> bool {
    let is_final =
        |line: &Line| matches!(line.score, Score::Mate(_)) || line.depth >= EXHAUSTED_DEPTH;
    position.legal_move_count() <= 1 || transcript.latest_best_line().is_some_and(is_final)
}

#[cfg(test)]
mod tests {
    use super::*;

    const OPEN: &str = "4k3/8/8/8/8/8/8/R5KR w HA - 0 1";
    const FORCED: &str = "k7/8/8/8/8/8/1r6/K7 w - - 0 1";

    /// How many of these last lines pass, as the moves of one game at 10,000 nodes.
    fn passing(reports_limit: bool, fen: &str, lines: &[&str]) -> usize {
        let (mut effort, position) = (Effort::new(reports_limit), Position::from_fen(fen).unwrap());
        let passes = |line: &&&str| {
            let mut transcript = Transcript::new(true);
            transcript.push(format!("info depth {line}"));
            effort.check_move(&position, Budget::of(10_000), &transcript).is_ok()
        };
        lines.iter().take_while(passes).count()
    }

    #[test]
    fn forced_moves_mates_and_exhausted_endings_may_end_early() {
        assert_eq!(passing(true, FORCED, &["1 score cp 0 nodes 1"; 9]), 9);
        assert_eq!(passing(true, OPEN, &["5 score mate 2 nodes 30"; 9]), 9);
        assert_eq!(passing(true, OPEN, &["245 score cp 0 nodes 400"; 9]), 9);
    }

    #[test]
    fn a_rare_short_move_passes_and_a_habit_does_not() {
        let [full, half, tiny] =
            ["9 score cp 9 nodes 10001", "8 score cp 9 nodes 5000", "2 score cp 9 nodes 30"];
        assert_eq!(passing(true, OPEN, &[full, tiny]), 1);
        assert_eq!(passing(true, OPEN, &[half; 9]), 2);
        assert_eq!(passing(true, OPEN, &[full, "4 score cp -700 nodes 30", full]), 3);
        assert_eq!(passing(false, OPEN, &[half, tiny, half, half, tiny, half, tiny]), 7);
        assert_eq!(passing(false, OPEN, &[tiny; 9]), 2);
    }
}
