//! The loop that plays one game.

use mbi_records::{Ending, Game, GameResult, GameSpec, Score};
use mbi_uci::{Engine, EngineError};
use shakmaty::Position as _;

use crate::{
    adjudication::adjudicate,
    opening::{OPENING_MULTI_PV, SeededOpening},
    referee::Referee,
};

/// Lets `engine` play both sides of one game from `fen`.
///
/// The engine is reset first, so nothing that it did before has any effect on the game.
///
/// # Errors
///
/// Fails if `fen` is not a legal position, if the game is seeded and the engine has no `MultiPV`,
/// or if the engine fails or is stopped. An engine's failure is never recorded as a loss or any
/// other result.
pub fn play(engine: &mut Engine, fen: &str, spec: GameSpec) -> Result<Game, EngineError> {
    let mut referee = Referee::new(fen)?;
    let mut opening = match spec {
        GameSpec::Seeded { seed, number, .. } => {
            Some(SeededOpening::new(referee.board(), seed, number))
        }
        _ => None,
    };
    let mut moves = Vec::new();
    engine.new_game()?;

    loop {
        if opening.as_ref().is_some_and(SeededOpening::is_over) {
            opening = None;
        }

        // Never adjudicate during the seeded opening: a game that ended there could be identical to
        // other games.
        let early_outcome = if opening.is_some() { None } else { early_end(spec, &moves) };
        if let Some((result, ending)) = referee.outcome().or(early_outcome) {
            return Ok(Game::new(spec, moves, result, ending));
        }

        let multi_pv = if opening.is_some() { OPENING_MULTI_PV } else { 1 };
        let search = engine.search_move(referee.position(), spec.move_nodes(), multi_pv)?;
        let side = referee.board().turn();
        let choice = opening.as_mut().and_then(|opening| opening.choose(side, &search.candidates));
        let (uci, score) = match choice {
            Some((uci, score)) => (uci, Some(score)),
            None => (search.best_move, search.score),
        };
        referee.play(&uci)?;
        moves.push((uci, score));
    }
}

/// Returns the result if `spec` ends the game here, by adjudication or by its ply limit.
fn early_end(spec: GameSpec, moves: &[(String, Option<Score>)]) -> Option<(GameResult, Ending)> {
    match spec {
        GameSpec::Seeded { adjudicate: true, .. } => adjudicate(moves),
        GameSpec::Playout { plies, .. } if moves.len() >= plies as usize => {
            Some((GameResult::Unfinished, Ending::PlyLimit))
        }
        _ => None,
    }
}
