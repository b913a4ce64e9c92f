//! Ending a game early when its scores have been decisive, or level, for long enough.
//!
//! Any change to these rules needs a new [`SEEDING_SCHEME`](crate::SEEDING_SCHEME).

use mbi_records::{Ending, GameResult, Score};

// A game is won once one side has led by at least `WIN_CP` for `WIN_PLIES` plies in a row.
const WIN_CP: u32 = 800;
const WIN_PLIES: usize = 8;

// A game is drawn once the score has been within `DRAW_CP` of zero for `DRAW_PLIES` plies in a row.
const DRAW_CP: u32 = 10;
const DRAW_PLIES: usize = 16;
/// A level opening is not a dead draw, so no game is drawn by adjudication until both sides have
/// made 40 moves.
const DRAW_FROM_PLY: usize = 80;

/// Returns the result that the scores of the latest moves justify, if any. A move without a score
/// breaks a streak.
pub(crate) fn adjudicate(moves: &[(String, Option<Score>)]) -> Option<(GameResult, Ending)> {
    let has_streak = |plies: usize, result: GameResult| {
        let mut latest = moves.iter().rev().take(plies);
        moves.len() >= plies
            && latest.all(|(_, score)| score.and_then(predicted_result) == Some(result))
    };

    if has_streak(WIN_PLIES, GameResult::WhiteWins) {
        Some((GameResult::WhiteWins, Ending::AdjudicatedWin))
    } else if has_streak(WIN_PLIES, GameResult::BlackWins) {
        Some((GameResult::BlackWins, Ending::AdjudicatedWin))
    } else if moves.len() >= DRAW_FROM_PLY && has_streak(DRAW_PLIES, GameResult::Draw) {
        Some((GameResult::Draw, Ending::AdjudicatedDraw))
    } else {
        None
    }
}

/// Returns the result that a single score points to, if it is clear.
fn predicted_result(score: Score) -> Option<GameResult> {
    let win_for = |lead: i32| if lead > 0 { GameResult::WhiteWins } else { GameResult::BlackWins };
    match score {
        Score::Cp(cp) if cp.unsigned_abs() <= DRAW_CP => Some(GameResult::Draw),
        Score::Cp(cp) if cp.unsigned_abs() >= WIN_CP => Some(win_for(cp)),
        Score::Cp(_) | Score::Mate(0) => None,
        Score::Mate(moves) => Some(win_for(moves)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use {Ending::*, GameResult::*, Score::*};

    /// Adjudicates a game whose scores are these streaks, each given as its length and its score.
    fn after(streaks: &[(usize, Option<Score>)]) -> Option<(GameResult, Ending)> {
        let mut moves = Vec::new();
        for &(plies, score) in streaks {
            moves.extend(vec![(String::new(), score); plies]);
        }
        adjudicate(&moves)
    }

    #[test]
    fn a_win_takes_eight_plies_of_a_clear_lead() {
        for (sign, winner) in [(1, WhiteWins), (-1, BlackWins)] {
            let lead = Some(Cp(800 * sign));
            let win = Some((winner, AdjudicatedWin));
            assert_eq!(after(&[(8, lead)]), win);
            assert_eq!(after(&[(5, lead), (3, Some(Mate(9 * sign)))]), win);
            assert_eq!(after(&[(7, lead)]), None);
            for doubt in [None, Some(Cp(799 * sign)), Some(Cp(-800 * sign)), Some(Mate(0))] {
                assert_eq!(after(&[(7, lead), (1, doubt), (7, lead)]), None, "{doubt:?}");
            }
        }
    }

    #[test]
    fn a_draw_takes_sixteen_level_plies_and_forty_moves() {
        let level = Some(Cp(-10));
        let unclear = Some(Cp(11));
        assert_eq!(after(&[(64, unclear), (16, level)]), Some((Draw, AdjudicatedDraw)));
        assert_eq!(after(&[(65, unclear), (15, level)]), None);
        assert_eq!(after(&[(79, level)]), None);
        assert_eq!(after(&[(200, None)]), None);
    }
}
