//! Games played by a real Stockfish. Its version varies, so no test depends on exact moves or
//! scores.

use std::collections::HashSet;

use mbi_records::{Ending, EngineOptions, GameResult};
use mbi_selfplay::{Pgn, play};
use mbi_uci::{Engine, EngineConfig, Stop};

use crate::{PAIR, playout, seeded};

fn stockfish(stop: &Stop) -> Engine {
    let mut options = EngineOptions::default();
    options.hash_mb = 16;
    let config = EngineConfig::find(None).expect("run `apt-get install stockfish`");
    Engine::start(&config.with_options(options), stop).unwrap()
}

#[test]
fn a_game_depends_on_neither_the_engines_past_nor_the_fens_notation() {
    let first = play(&mut stockfish(&Stop::new()), PAIR, seeded(1, true)).unwrap();
    let mut used = stockfish(&Stop::new());
    play(&mut used, PAIR, playout(6)).unwrap();
    assert_eq!(play(&mut used, &PAIR.replace("HFca", "KQkq"), seeded(1, true)).unwrap(), first);
}

#[test]
fn games_with_different_numbers_differ() {
    let mut engine = stockfish(&Stop::new());
    let games = [1, 2, 3, 4].map(|number| play(&mut engine, PAIR, seeded(number, true)).unwrap());
    assert_eq!(games.iter().map(|game| &game.moves).collect::<HashSet<_>>().len(), games.len());
    for game in &games {
        assert_ne!(game.result, GameResult::Unfinished);
        assert!(Pgn::new(PAIR, game).render().unwrap().lines().all(|line| line.len() < 80));
    }
}

#[test]
fn adjudication_only_cuts_a_game_short() {
    let black_has_all_the_pieces = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/4K3 w ha - 0 1";
    let mut engine = stockfish(&Stop::new());
    let adjudicated = play(&mut engine, black_has_all_the_pieces, seeded(1, true)).unwrap();
    let whole = play(&mut engine, black_has_all_the_pieces, seeded(1, false)).unwrap();
    assert_eq!(
        (adjudicated.result, adjudicated.ending),
        (GameResult::BlackWins, Ending::AdjudicatedWin)
    );
    assert_eq!((whole.result, whole.ending), (GameResult::BlackWins, Ending::Checkmate));
    assert!(whole.moves.starts_with(&adjudicated.moves));
}

#[test]
fn a_playout_stops_at_its_ply_limit() {
    let mut engine = stockfish(&Stop::new());
    for plies in [0, 7] {
        let line = play(&mut engine, PAIR, playout(plies)).unwrap();
        assert_eq!((line.result, line.ending), (GameResult::Unfinished, Ending::PlyLimit));
        assert_eq!(line.moves.len(), plies as usize);
        assert!(line.moves.iter().all(|(_, score)| score.is_some()));
    }
}

#[test]
fn mate_and_stalemate_override_the_seed_and_the_ply_limit() {
    let mut engine = stockfish(&Stop::new());
    for spec in [playout(1), seeded(1, true)] {
        let game = play(&mut engine, "7k/8/6K1/8/8/8/8/R7 w - - 99 80", spec).unwrap();
        assert_eq!((game.result, game.ending), (GameResult::WhiteWins, Ending::Checkmate));
        let over = play(&mut engine, "7k/5Q2/6K1/8/8/8/8/8 b - - 0 1", spec).unwrap();
        assert_eq!((over.moves.len(), over.ending), (0, Ending::Stalemate));
    }
}

#[test]
fn a_bad_fen_or_a_stop_is_an_error_and_not_a_result() {
    let stop = Stop::new();
    let mut engine = stockfish(&stop);
    let error = play(&mut engine, "518", seeded(1, true)).unwrap_err();
    assert!(error.to_string().contains("not a legal position"), "{error}");
    stop.request();
    assert!(play(&mut engine, PAIR, seeded(1, true)).is_err());
}
