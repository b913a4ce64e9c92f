//! Every game of a PGN file is counted once, or skipped under a cause that the result names.

use std::{collections::BTreeMap, sync::LazyLock};

use chess960_balance::{Pair, Run, Sp, StudyPlan, games::SkipCause, starts::Castling};
use proptest::{prelude::*, test_runner::RngSeed};
use serde_json::{Value, json};

use crate::support::{Scratch, assert_has, column, fixture};

/// The games that count, and the skipped ones by cause.
fn counts(found: &Value) -> Value {
    json!([found["games"], found["skipped_by_cause"]])
}

fn counts_of(arguments: &str) -> Value {
    counts(&Scratch::with_inputs().json(&format!("mbi-eval games {arguments}")))
}

#[test]
fn a_game_from_book_moves_counts_only_if_asked_for() {
    assert_eq!(counts_of("book-moves.pgn"), json!([1, { "book_moves": 1 }]));
    assert_eq!(counts_of("book-moves.pgn --with-book-moves"), json!([2, {}]));
}

#[test]
fn forfeits_are_skipped_as_unplayed() {
    assert_eq!(counts_of("forfeits.pgn"), json!([1, { "unplayed": 3 }]));
}

#[test]
fn a_tag_that_comes_twice_does_not_part_a_game_from_its_start() {
    let found = Scratch::with_inputs().json("mbi-eval games tag-twice.pgn");
    assert_eq!(counts(&found), json!([1, {}]));
    assert_eq!([&found["positions"][0]["sp"], &found["positions"][0]["wins"]], [80, 1]);
}

#[test]
fn a_fen_that_comes_twice_makes_no_second_game() {
    assert_eq!(counts_of("fen-twice.pgn"), json!([3, {}]));
}

#[test]
fn the_classical_fen_is_classical_chess_unless_the_variant_says_otherwise() {
    assert_eq!(counts_of("classical-fen.pgn"), json!([1, { "classical": 2 }]));
}

#[test]
fn a_game_that_an_earlier_file_had_counts_once() {
    let scratch = Scratch::with_inputs();
    let annotated =
        scratch.read("fen-twice.pgn").replace("1. d4 d5", "1.d4! {Solid.} (1. e4)\n1... d5");
    scratch.write(
        "season.pgn",
        annotated.replace("Test open", "Season")
            + &scratch.read("tag-twice.pgn").replace("g4", "g4 g5"),
    );
    let found = scratch.json("mbi-eval games fen-twice.pgn season.pgn");
    assert_eq!(counts(&found), json!([4, { "repeated": 3 }]));
}

#[test]
fn a_file_without_a_game_that_counts_gets_a_note_beside_one_that_has_games() {
    let scratch = Scratch::with_inputs();
    let (_, note) = scratch.exits(0, "mbi-eval games games.pgn classical-only.pgn");
    assert_has(&note, "No game of classical-only.pgn counts");
    scratch.refuses("mbi-eval games ten-starts.csv classical-only.pgn", "none of these files");
}

#[test]
fn no_game_and_no_member_of_an_archive_vanishes() {
    // The third member holds the same game as the second.
    assert_eq!(counts_of("mixed.zip"), json!([2, { "repeated": 1 }]));
    assert_eq!(counts_of("unclosed.pgn"), json!([6, { "broken": 1, "unplayed": 1 }]));
    assert_eq!(counts_of("one-line.pgn"), json!([2, {}]));
}

#[test]
fn a_draw_in_latin_1_is_a_draw() {
    assert_eq!(counts_of("latin1-draw.pgn"), json!([3, {}]));
}

#[test]
fn equal_results_give_no_verdict() {
    let scratch = Scratch::with_inputs();
    let found = scratch.json("mbi-eval games book-as-draws.pgn");
    assert_eq!([&found["verdict"], &found["slope_low"]], [&json!("undefined"), &Value::Null]);
    assert_has(&scratch.ok("mbi-eval games book-as-draws.pgn"), "All games have the same result");
}

/// The lines of brackets would take hours if their time grew with the square of their length.
#[test]
fn a_large_file_with_cr_line_ends_or_lines_of_brackets_reads() {
    let scratch = Scratch::with_inputs();
    let game = scratch
        .read("tag-twice.pgn")
        .replace("1. g4", &format!("1. g4 {{{}}}", "x".repeat(99_999)));
    scratch.write("cr.pgn", game.replace('\n', "\r").repeat(170));
    assert_eq!(counts(&scratch.json("mbi-eval games cr.pgn")), json!([170, {}]));
    for junk in ["[a \"{}", "[{}", "{[a \"b\"]"] {
        scratch.write("junk.pgn", format!("{game}1. e4 {}\n", junk.repeat(100_000)));
        assert_eq!(scratch.json("mbi-eval games junk.pgn")["games"], 1);
    }
}

#[test]
fn games_test_a_consensus_and_come_from_standard_input() {
    let scratch = Scratch::with_inputs();
    scratch.ok("mbi-eval combine builtin -o c.csv");
    let pgn = scratch.read("tag-twice.pgn");
    let found = scratch.json_from_pipe("mbi-eval games - --consensus c.csv", pgn.as_bytes());
    let consensus: f64 = column(&scratch.read("c.csv"), "consensus_cp")[80].parse().unwrap();
    assert_eq!(found["positions"][0]["eval_cp"], consensus.round() as i64);
    assert_ne!(found["positions"], scratch.json("mbi-eval games tag-twice.pgn")["positions"]);
}

/// A small run, because only the counts matter here.
static RUN: LazyLock<Run> = LazyLock::new(|| Run::open(fixture("format-2/index")).unwrap());
const RESULTS: [&str; 3] = ["1-0", "1/2-1/2", "0-1"];

/// Each trap as a game's tags after `Event`, its moves, and why it is skipped. `@` stands for the
/// FEN tag of its start, and `=` for its result.
#[rustfmt::skip]
const TRAPS: &[(&str, &str, Option<SkipCause>)] = &[
    ("[Result \"=\"]\n[Variant \"Chess960\"]\n@", "1. a3 a6 =", None),
    ("@\n[Variant \"fischerandom\"]\n[Result \"=\"]", "", None),
    ("[Result \"=\"]\n\n[Variant \"chess 960\"]\n\n@", "1. a3 { [%clk 0:01] } a6 =", None),
    ("[Variant \"Chess960\"]\n[Result \"=\"]\n[Date \"a\"]\n[Date \"b\"]\n[Result \"=\"]\n@", "", None),
    ("[Result \"=\"]\n[Variant \"Chess960\"]\n@\n[ECO \"?\"]\n@", "1. a3 a6 =", None),
    ("[White \"M\u{fc}ller, \"Al\" {x\"]\n[Variant \"Chess960\"]\n@", "1. a3 a6 =", None),
    ("[Result \"=\"]\n[Variant \"Chess960\"]\n@", "1. a3 {as in\n[Event \"x\"]\n[Result \"*\"]\n} a6 =", None),
    ("[Result \"=\"]\n[Variant \"Chess960\"]\n@", "1. a3 :-} a6 =", None),
    ("[Result \"=\"]\n[Variant \"Chess960\"]\n@", "1. a3 =", Some(SkipCause::Unplayed)),
    ("[Result \"=\"]\n[Variant \"Chess960\"]\n@", "=", Some(SkipCause::Unplayed)),
    ("[Result \"=\"]\n[Variant \"Chess960\"]\n@", "1. a3 {+0.2/20} a6 {book} =", None),
    ("[Result \"=\"]\n[Variant \"Chess960\"]\n@\n[Termination \"abandoned\"]", "1. a3 a6 2. b3 =", None),
    ("[Result \"=\"]\n[Variant \"Chess960\"]\n@", "{Options} 1. a3 {book, mb +0,} =", Some(SkipCause::BookMoves)),
    ("[Result \"=\"]\n[Variant \"Chess960\"]\n@\n[Termination \"Unplayed\"]", "=", Some(SkipCause::Unplayed)),
    ("[Result \"+/-\"]\n[Variant \"Chess960\"]\n@", "", Some(SkipCause::Unplayed)),
    ("[Result \"=\"]\n[Variant \"Chess960\"]\n@", "1. a3 { never closed =", Some(SkipCause::Broken)),
    ("[Result \"=\"]\n[Variant \"Chess960\"]\n[SetUp \"1\"]", "1. a3 =", Some(SkipCause::Broken)),
    ("[Result \"won\"]\n[Variant \"Chess960\"]\n@", "", Some(SkipCause::Broken)),
    ("[Result \"1-0\"]\n[Variant \"Chess960\"]\n@", "1. a3 0-1", Some(SkipCause::Broken)),
    ("[Result \"=\"]\n@\n[FEN \"8/8/8/8/8/8/8/K6k w - - 0 1\"]", "1. a3 =", Some(SkipCause::Broken)),
    ("[Result \"*\"]\n[Variant \"Chess960\"]\n@", "1. a3 *", Some(SkipCause::Unfinished)),
    ("[Result \"=\"]\n[Variant \"Atomic\"]\n@", "1. a3 =", Some(SkipCause::OtherVariant)),
    ("[Result \"=\"]", "1. e4 e5 =", Some(SkipCause::Classical)),
    ("[Result \"=\"]\n[FEN \"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1\"]", "=", Some(SkipCause::Classical)),
    ("[Result \"=\"]\n[FEN \"8/8/8/8/8/8/8/K6k w - - 0 1\"]", "=", Some(SkipCause::OtherPosition)),
];

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 150,
        rng_seed: RngSeed::Fixed(960),
        ..Default::default()
    })]

    #[test]
    fn each_game_is_counted_for_its_own_start_or_skipped_by_its_cause(
        games in prop::collection::vec((0..TRAPS.len(), 0..960_u16, 0..3_usize, any::<bool>()), 0..40),
        between in prop::sample::select(&["\n\n", "\n", "\n\u{feff}"][..]),
        line_end in prop::sample::select(&["\n", "\r\n", "\r", " "][..]),
    ) {
        let (mut text, mut counted, mut skipped) = (String::new(), BTreeMap::new(), BTreeMap::new());
        for (trap, sp, result, by_files) in games.into_iter().chain([(0, 518, 0, true)]) {
            let ((tags, moves, cause), sp) = (TRAPS[trap], Sp::new(sp)?);
            let fen = chess960_balance::Pair::from(sp).fen_with(if by_files { Castling::Files } else { Castling::Sides });
            let game = format!("[Event \"e\"]\n{tags}\n\n{moves}{between}");
            text += &game.replace('=', RESULTS[result]).replace('@', &format!("[FEN \"{fen}\"]"));
            match cause {
                None => counted.entry(Pair::from(sp)).or_insert([0; 3])[result] += 1,
                Some(cause) => *skipped.entry(cause).or_default() += 1,
            }
        }
        let file = tempfile::NamedTempFile::new()?;
        std::fs::write(&file, text.replace('\n', line_end))?;
        let study = StudyPlan::new().read(&RUN, &[file.path().into()], |_| {})?;
        let found = study.positions.iter().map(|own| (own.pair, [own.wins, own.draws, own.losses]));
        prop_assert_eq!((BTreeMap::from_iter(found), study.skipped_by_cause), (counted, skipped));
    }
}
