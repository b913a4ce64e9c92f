//! The seeded opening, which makes the games of one start differ.
//!
//! The engine is deterministic, so for the first few moves the seed picks at random among the moves
//! that are nearly as good as the best. Any change to these rules needs a new
//! [`SEEDING_SCHEME`](crate::SEEDING_SCHEME).

use mbi_records::{Line, Score};
use mbi_stats::SeededRng;
use shakmaty::{Chess, Color};

use crate::notation;

/// The number of variations that the engine is asked for during the opening.
pub(crate) const OPENING_MULTI_PV: u32 = 4;
/// The most that one choice may lose against the best move. It also bounds the net loss, which is
/// the sum of one side's losses minus the sum of the other's, so that the opening keeps the start's
/// evaluation.
const MARGIN_CP: i64 = 20;
/// The opening goes on until the chance of choosing exactly the moves played is at most one in this
/// many. A fixed number of plies would not do, because the first few moves of a sharp start are
/// forced.
const TARGET_ODDS: u64 = 10_000;
/// The opening ends after this many plies, even if nearly every move was forced.
const MAX_PLIES: u32 = 60;

/// The state of one game's seeded opening.
pub(crate) struct SeededOpening {
    rng: SeededRng,
    plies: u32,
    /// The product of the numbers of candidates at each choice so far. The moves played had a
    /// chance of one in this many.
    odds: u64,
    /// How far the choices have moved the score in total, from White's point of view.
    drift_cp: i64,
}

/// A move that is good enough to be chosen.
struct Candidate<'a> {
    uci: &'a str,
    score: Score,
    /// The move's score minus the best move's, from White's point of view.
    shift_cp: i64,
}

impl SeededOpening {
    /// Starts the opening of game `number` from `start`.
    pub(crate) fn new(start: &Chess, seed: u64, number: u32) -> Self {
        let purpose = format!("self-play {}", notation::canonical_fen(start));
        let rng = SeededRng::new(&purpose, &[seed, number.into()]);
        Self { rng, plies: 0, odds: 1, drift_cp: 0 }
    }

    /// Whether the opening has ended. It ends only after a whole move, so that both sides have
    /// chosen equally often.
    pub(crate) fn is_over(&self) -> bool {
        self.plies.is_multiple_of(2) && (self.odds >= TARGET_ODDS || self.plies >= MAX_PLIES)
    }

    /// Picks the next move of `side`, with its score, from the engine's MultiPV lines, which are
    /// best first.
    ///
    /// Returns `None` if the best line is missing or has a mate score, or if no line gives a
    /// candidate. The engine's own move should then be played.
    pub(crate) fn choose(&mut self, side: Color, lines: &[Line]) -> Option<(String, Score)> {
        self.plies += 1;
        let best_cp = lines.first()?.score.cp()?;
        let candidates: Vec<Candidate> =
            lines.iter().filter_map(|line| self.candidate(side, line, best_cp)).collect();
        if candidates.is_empty() {
            return None;
        }

        let count = candidates.len() as u64;
        let chosen = &candidates[self.rng.below(count) as usize];
        self.odds = self.odds.saturating_mul(count);
        self.drift_cp += chosen.shift_cp;
        Some((chosen.uci.to_owned(), chosen.score))
    }

    /// Returns the first move of `line`, if playing it stays within [`MARGIN_CP`].
    fn candidate<'a>(&self, side: Color, line: &'a Line, best_cp: i32) -> Option<Candidate<'a>> {
        let shift_cp = i64::from(line.score.cp()?) - i64::from(best_cp);
        let loss_for_side = |white_cp: i64| if side.is_white() { -white_cp } else { white_cp };
        let loss = loss_for_side(shift_cp);
        let total_loss = loss_for_side(self.drift_cp + shift_cp);
        if !(0..=MARGIN_CP).contains(&loss) || total_loss > MARGIN_CP {
            return None;
        }

        let uci = line.pv.split_whitespace().next()?;
        Some(Candidate { uci, score: line.score, shift_cp })
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    /// Lines whose moves are named `0`, `1`, and so on.
    fn lines(scores: impl IntoIterator<Item = Score>) -> Vec<Line> {
        let line = |(index, score)| {
            let mut line = Line::new(5, score, 900);
            line.pv = format!("{index} reply");
            line
        };
        scores.into_iter().enumerate().map(line).collect()
    }

    /// Plays the opening of game `number`, in which the moves at each ply lose `losses(ply)`
    /// centipawns. Returns the moves, and how far they moved the score toward the `first` side.
    fn run(first: Color, number: u32, losses: fn(usize) -> &'static [i32]) -> (String, i32) {
        let mut opening = SeededOpening::new(&Chess::new(), 20260825, number);
        let mut moves = String::new();
        let mut side = first;
        let mut cp = 0;
        while !opening.is_over() {
            let score = |&loss: &i32| Score::Cp(cp + side.fold_wb(-loss, loss));
            let lines = lines(losses(moves.len()).iter().map(score));
            let (uci, score) = opening.choose(side, &lines).unwrap();
            moves += &uci;
            side = !side;
            cp = score.cp().unwrap();
        }
        (moves, first.fold_wb(cp, -cp))
    }

    /// The expected moves come from a separate implementation of the random number generator. If
    /// they change, so must `SEEDING_SCHEME`.
    #[test]
    fn a_known_seed_gives_known_choices() {
        assert_eq!(run(Color::White, 1, |_| &[0; 4]).0, "13133312");
    }

    #[test]
    fn the_choices_keep_the_evaluation_and_treat_both_colours_alike() {
        for number in 1..=200 {
            let white = run(Color::White, number, |_| &[0, 9, 20, 21]);
            let black = run(Color::Black, number, |_| &[0, 9, 20, 21]);
            assert_eq!(white, black);
            let (moves, drift) = white;
            assert!(!moves.contains('3') && moves.len().is_multiple_of(2), "{moves}");
            assert!(drift.abs() <= 20, "{moves} moved the score by {drift}");
        }
    }

    #[test]
    fn games_differ_even_if_the_first_moves_are_forced() {
        let sharp = |ply| if ply < 12 { &[0, 150][..] } else { &[0, 5, 150] };
        let games: BTreeSet<_> = (1..=50).map(|number| run(Color::White, number, sharp)).collect();
        assert!(games.len() >= 48, "{} distinct games", games.len());
    }

    #[test]
    fn the_opening_ends_even_if_every_move_is_forced() {
        assert_eq!(run(Color::White, 1, |_| &[0]).0, "0".repeat(60));
    }

    #[test]
    fn a_mate_is_neither_passed_over_nor_walked_into() {
        for number in 1..=20 {
            let mut opening = SeededOpening::new(&Chess::new(), 1, number);
            assert_eq!(opening.choose(Color::White, &[]), None);
            assert_eq!(opening.choose(Color::White, &lines([Score::Mate(3), Score::Cp(3)])), None);
            let choice = opening.choose(Color::White, &lines([Score::Cp(0), Score::Mate(-1)]));
            assert_eq!(choice, Some(("0".into(), Score::Cp(0))));
        }
    }
}
