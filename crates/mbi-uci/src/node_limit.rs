//! Checks that an engine really used the nodes that it was given.
//!
//! An engine that answers early prints output like any other, but its score is not the result at
//! the requested budget. A search or move is *short* if the engine reported suspiciously few nodes
//! for it.

use mbi_records::{Budget, Line, Score};

use crate::{EngineError, Position, connection::Connection, transcript::Transcript};

/// An engine that has reached this depth may simply have nothing left to search.
const EXHAUSTED_DEPTH: u32 = 60;
/// For an engine that reports only finished iterations, a search is short below the budget divided
/// by this.
const SHORT_SEARCH_DIVISOR: u64 = 5;
/// A short search is repeated with this many times its budget, which is ample for one more
/// iteration.
const RECHECK_BUDGET_FACTOR: u64 = 100;
/// A move was played far too early if the engine reported less than the budget divided by this.
const FAR_TOO_EARLY_DIVISOR: u64 = 20;
/// From this score on, for either side, a single short move is not a fault. Stockfish may then
/// leave out its last `info` line because it sees a mate coming.
const DECIDED_CP: u32 = 300;
/// Up to this many short moves in a game may be chance, however few moves the game has had.
const SHORT_MOVES_ALLOWED: u32 = 2;

/// Checks the searches of one engine, and counts the short moves of its current game.
#[derive(Debug, Default)]
pub(crate) struct NodeLimitCheck {
    /// Whether the engine's last `info` line always shows that it reached the node limit, as
    /// Stockfish's does. Other engines report only finished iterations, so the nodes of the
    /// unfinished one go unseen.
    reports_limit: bool,
    moves: u32,
    short_moves: u32,
}

impl NodeLimitCheck {
    pub(crate) fn new(reports_limit: bool) -> Self {
        Self { reports_limit, ..Self::default() }
    }

    /// Checks a fresh search. A short search is repeated with a larger budget until it finishes one
    /// more iteration, and passes only if that iteration would not have fitted into `budget`.
    pub(crate) fn check_search(
        &self,
        connection: &mut Connection,
        position: &Position,
        budget: Budget,
        transcript: &Transcript,
    ) -> Result<(), EngineError> {
        let budget = budget.get();
        let reported = transcript.max_nodes;
        let expected = if self.reports_limit { budget } else { budget / SHORT_SEARCH_DIVISOR };
        if reported >= expected || may_end_early(position, transcript) {
            return Ok(());
        }

        let larger_budget = Budget::new(budget * RECHECK_BUDGET_FACTOR).unwrap_or(Budget::MAX);
        connection.new_game()?;
        let recheck =
            connection.go_until(position, larger_budget, |iteration| iteration.nodes > reported)?;
        match recheck.stopped_after.as_deref() {
            Some([.., next_iteration]) if next_iteration.nodes >= budget => Ok(()),
            _ => Err(EngineError::IgnoresNodeLimit { budget, reported }),
        }
    }

    /// Forgets the moves of the previous game.
    pub(crate) fn new_game(&mut self) {
        *self = Self::new(self.reports_limit);
    }

    /// Checks a move of a game, whose search cannot be repeated without changing the game.
    ///
    /// A single short move is a fault only if it is beyond doubt. Otherwise it is a fault once most
    /// of the game's moves have been short.
    pub(crate) fn check_move(
        &mut self,
        position: &Position,
        budget: Budget,
        transcript: &Transcript,
    ) -> Result<(), EngineError> {
        if may_end_early(position, transcript) {
            return Ok(());
        }

        let budget = budget.get();
        let reported = transcript.max_nodes;
        let is_far_too_early = reported < budget / FAR_TOO_EARLY_DIVISOR;
        let is_short = if self.reports_limit { reported < budget } else { is_far_too_early };
        self.moves += 1;
        if is_short {
            self.short_moves += 1;
        }

        let cp = transcript.exact_lines().next_back().and_then(|line| line.score.cp());
        let is_decided = cp.is_some_and(|cp| cp.unsigned_abs() >= DECIDED_CP);
        let is_beyond_doubt = self.reports_limit && is_far_too_early && !is_decided;
        let is_habitual =
            self.short_moves > SHORT_MOVES_ALLOWED && 2 * self.short_moves > self.moves;
        if is_beyond_doubt || is_habitual {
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

    /// Checks the moves of one game at 10,000 nodes, where each of `last_lines` is the engine's
    /// last line for one move, without the leading `info depth`. Returns how many moves pass before
    /// the first fault.
    fn moves_passed(reports_limit: bool, fen: &str, last_lines: &[&str]) -> usize {
        let mut check = NodeLimitCheck::new(reports_limit);
        let position = Position::from_fen(fen).unwrap();
        for (passed, line) in last_lines.iter().enumerate() {
            let mut transcript = Transcript::new(true);
            transcript.push(format!("info depth {line}"));
            if check.check_move(&position, Budget::of(10_000), &transcript).is_err() {
                return passed;
            }
        }
        last_lines.len()
    }

    #[test]
    fn forced_moves_mates_and_exhausted_endings_may_end_early() {
        assert_eq!(moves_passed(true, FORCED, &["1 score cp 0 nodes 1"; 9]), 9);
        assert_eq!(moves_passed(true, OPEN, &["5 score mate 2 nodes 30"; 9]), 9);
        assert_eq!(moves_passed(true, OPEN, &["245 score cp 0 nodes 400"; 9]), 9);
    }

    #[test]
    fn a_short_move_is_a_fault_only_if_it_is_beyond_doubt_or_habitual() {
        let full = "9 score cp 9 nodes 10001";
        let half = "8 score cp 9 nodes 5000";
        let tiny = "2 score cp 9 nodes 30";
        assert_eq!(moves_passed(true, OPEN, &[full, tiny]), 1);
        assert_eq!(moves_passed(true, OPEN, &[half; 9]), 2);
        assert_eq!(moves_passed(true, OPEN, &[full, "4 score cp -700 nodes 30", full]), 3);
        assert_eq!(moves_passed(false, OPEN, &[half, tiny, half, half, tiny, half, tiny]), 7);
        assert_eq!(moves_passed(false, OPEN, &[tiny; 9]), 2);
    }
}
