//! The PGN of games whose moves are given, so that no engine is needed.

use mbi_records::{Ending, Game, GameResult, Score};
use mbi_selfplay::{Pgn, PgnError};

use crate::{PAIR, playout, seeded};

/// Returns a play-out of `moves`, in which the first moves have `scores`.
fn playout_of(moves: &str, scores: &[Score]) -> Game {
    let scored = |(ply, uci): (usize, &str)| (uci.to_owned(), scores.get(ply).copied());
    let moves: Vec<_> = moves.split_whitespace().enumerate().map(scored).collect();
    Game::new(playout(moves.len() as u32), moves, GameResult::Unfinished, Ending::PlyLimit)
}

fn movetext(fen: &str, game: &Game) -> String {
    Pgn::new(fen, game).render().unwrap().split("\n\n").nth(1).unwrap().to_owned()
}

#[test]
fn a_game_has_the_tags_needed_to_replay_it() {
    let scores = [26, -7, 0, 1_234].map(Score::Cp);
    let moves =
        playout_of("d1e3 d7d6 e1f3 e8d7 c2c4 e7e6 c1c2 d8e7 g1f1 g8f6 h2h3 f8g6", &scores).moves;
    let game = Game::new(seeded(3, true), moves, GameResult::WhiteWins, Ending::AdjudicatedWin);
    let pgn = Pgn::new(PAIR, &game).tag("SP", 1).tag("White", "Stockfish").tag("SP", "0/959");
    let expected = r#"[Event "Self-play"]
[Site "?"]
[Date "????.??.??"]
[Round "3"]
[White "Stockfish"]
[Black "?"]
[Result "1-0"]
[Variant "Chess960"]
[SetUp "1"]
[FEN "rkrbbnnq/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w KQkq - 0 1"]
[Termination "adjudication"]
[Ending "adjudicated win"]
[MoveNodes "1000"]
[Seed "20260825"]
[GameNumber "3"]
[SeedingScheme "1"]
[Adjudication "on"]
[SP "0/959"]

1. Ne3 { [%eval 0.26] } 1... d6 { [%eval -0.07] } 2. Nf3 { [%eval 0.00] }
2... Bd7 { [%eval 12.34] } 3. c4 e6 4. Qc2 Be7 5. O-O-O Nf6 6. h3 Ng6 1-0

"#;
    assert_eq!(pgn.render().unwrap(), expected);
}

#[test]
fn a_playout_is_unterminated() {
    let pgn = Pgn::new(PAIR, &playout_of("", &[])).render().unwrap();
    assert!(pgn.contains("[Termination \"unterminated\"]\n"), "{pgn}");
    assert!(pgn.ends_with("[PlyLimit \"0\"]\n\n*\n\n"), "{pgn}");
}

#[test]
fn mates_count_from_the_position_after_the_move() {
    let white_mates = playout_of("f6g6 h8g8 a1a8", &[2, 1, 1].map(Score::Mate));
    assert_eq!(
        movetext("7k/8/5K2/8/8/8/8/R7 w - - 0 60", &white_mates),
        "60. Kg6 { [%eval #1] } 60... Kg8 { [%eval #1] } 61. Ra8# *"
    );
    let black_mates = playout_of("f3g3 h1g1 a8a1", &[-2, -1, -1].map(Score::Mate));
    assert_eq!(
        movetext("r7/8/8/8/8/5k2/8/7K b - - 0 60", &black_mates),
        "60... Kg3 { [%eval #-1] } 61. Kg1 { [%eval #-1] } 61... Ra1# *"
    );
}

#[test]
fn a_tags_value_stays_inside_its_quotes() {
    let game = playout_of("", &[]);
    let pgn = Pgn::new(PAIR, &game).tag("White", "a\\\"]\r\n[b\0\u{85}\u{2028}é").render().unwrap();
    assert_eq!(pgn.lines().nth(4), Some(r#"[White "a\\\"]  [b   é"]"#));
}

#[test]
fn a_long_value_continues_in_tags_whose_names_are_letters() {
    let pgn =
        Pgn::new(PAIR, &playout_of("", &[])).tag("Note", "x".repeat(255 * 28)).render().unwrap();
    let suffixes: Vec<&str> =
        pgn.lines().filter_map(|tag| tag.strip_prefix("[Note")?.split(' ').next()).collect();
    assert_eq!(suffixes[..3], ["", "B", "C"]);
    assert_eq!(suffixes[25..], ["Z", "BA", "BB"]);
}

#[test]
fn illegal_moves_fens_and_tag_names_are_refused() {
    let game = playout_of("e2e4 e2e4", &[]);
    let illegal = PgnError::IllegalMove { ply: 2, uci: "e2e4".into() };
    assert_eq!(Pgn::new(PAIR, &game).render(), Err(illegal));
    assert_eq!(Pgn::new("518", &game).render(), Err(PgnError::InvalidFen("518".into())));
    for name in ["", "Two words", "1st", "Seed2", "A\"]", "É"] {
        let result = Pgn::new(PAIR, &playout_of("", &[])).tag(name, 1).render();
        assert_eq!(result, Err(PgnError::InvalidTagName(name.into())));
    }
}
