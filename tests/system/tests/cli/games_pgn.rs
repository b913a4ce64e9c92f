//! How `games` reads PGN: each game is counted once, or skipped for a cause that the result names.

use std::{collections::BTreeMap, fs, sync::LazyLock};

use chess960_balance::{Pair, Run, Sp, StudyPlan, games::SkipCause, starts::Castling};
use proptest::{prelude::*, test_runner::RngSeed};
use serde_json::{Value, json};

use crate::support::{Scratch, assert_has, fixture};

/// Returns `[games that count, skipped games by cause]`, from the JSON of `games`.
fn counts(study: &Value) -> Value {
    json!([study["games"], study["skipped_by_cause"]])
}

/// Runs `games` on the input fixtures, and returns its [`counts`].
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
fn a_comment_among_the_tags_does_not_separate_a_game_from_its_start() {
    let scratch = Scratch::with_inputs();
    let study = scratch.json("mbi-eval games comment-in-tags.pgn");
    assert_eq!(study["games"], 1);
    assert_eq!(study["skipped"], 0);
    assert_eq!(study["positions"][0]["sp"], 80);
    assert_has(&scratch.ok("mbi-eval games comment-in-tags.pgn"), "1 from 1 start\n");
}

#[test]
fn an_engine_list_s_games_and_every_name_of_the_variant_count() {
    let scratch = Scratch::with_inputs();
    assert_eq!(scratch.json("mbi-eval games engine-list-518.pgn")["games"], 4);
    assert_eq!(scratch.json("mbi-eval games variant-names.pgn")["games"], 14);
}

#[test]
fn unplayed_games_are_recognised_wherever_they_come_in_the_file() {
    let scratch = Scratch::with_inputs();
    let study = scratch.json("mbi-eval games unplayed-label.pgn");
    assert_eq!(study["games"], 2);
    assert_eq!(study["skipped_by_cause"], json!({ "unplayed": 3 }));

    let text = scratch.read("unplayed-label.pgn");
    let mut games: Vec<String> =
        text.split("[Event").skip(1).map(|game| format!("[Event{game}")).collect();
    games.rotate_left(1);
    scratch.write("rotated.pgn", games.concat());
    assert_eq!(scratch.json("mbi-eval games rotated.pgn"), study);

    // In a file of tags alone, a lack of moves does not mean that a game was not played.
    let tags: String = text.split_inclusive('\n').filter(|line| line.starts_with('[')).collect();
    scratch.write("tags.pgn", tags);
    assert_eq!(scratch.json("mbi-eval games tags.pgn")["games"], 3);
}

#[test]
fn a_tag_that_comes_twice_does_not_separate_a_game_from_its_start() {
    let study = Scratch::with_inputs().json("mbi-eval games tag-twice.pgn");
    assert_eq!(counts(&study), json!([1, {}]));
    assert_eq!(study["positions"][0]["sp"], 80);
    assert_eq!(study["positions"][0]["wins"], 1);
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
    let new_game = scratch.read("tag-twice.pgn").replace("g4", "g4 g5");
    scratch.write("season.pgn", annotated.replace("Test open", "Season") + &new_game);
    let study = scratch.json("mbi-eval games fen-twice.pgn season.pgn");
    assert_eq!(counts(&study), json!([4, { "repeated": 3 }]));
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

/// The lines of brackets would take hours to read if the parser's time were quadratic.
#[test]
fn a_large_file_with_cr_line_ends_or_long_lines_of_brackets_is_read() {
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

/// The source of the values. A small run will do, because only the counts matter here.
static RUN: LazyLock<Run> = LazyLock::new(|| Run::open(fixture("format-2/index")).unwrap());

/// A win, a draw and a loss for White.
const RESULTS: [&str; 3] = ["1-0", "1/2-1/2", "0-1"];

/// A template for an awkward game. `@` stands for the FEN tag of its start, and `=` for its result.
#[derive(Debug)]
struct Trap {
    /// The tags that follow `Event`.
    tags: &'static str,
    moves: &'static str,
    /// Why the game must be skipped, or `None` if it must count.
    skip_cause: Option<SkipCause>,
}

const TRAPS: &[Trap] = &[
    Trap {
        tags: "[Result \"=\"]\n[Variant \"Chess960\"]\n@",
        moves: "1. a3 a6 =",
        skip_cause: None,
    },
    Trap { tags: "@\n[Variant \"fischerandom\"]\n[Result \"=\"]", moves: "", skip_cause: None },
    Trap {
        tags: "[Result \"=\"]\n\n[Variant \"chess 960\"]\n\n@",
        moves: "1. a3 { [%clk 0:01] } a6 =",
        skip_cause: None,
    },
    Trap {
        tags: "[Variant \"Chess960\"]\n[Result \"=\"]\n[Date \"a\"]\n[Date \"b\"]\n[Result \"=\"]\n@",
        moves: "",
        skip_cause: None,
    },
    Trap {
        tags: "[Result \"=\"]\n[Variant \"Chess960\"]\n@\n[ECO \"?\"]\n@",
        moves: "1. a3 a6 =",
        skip_cause: None,
    },
    Trap {
        tags: "[White \"M\u{fc}ller, \"Al\" {x\"]\n[Variant \"Chess960\"]\n@",
        moves: "1. a3 a6 =",
        skip_cause: None,
    },
    Trap {
        tags: "[Result \"=\"]\n[Variant \"Chess960\"]\n@",
        moves: "1. a3 {as in\n[Event \"x\"]\n[Result \"*\"]\n} a6 =",
        skip_cause: None,
    },
    Trap {
        tags: "[Result \"=\"]\n[Variant \"Chess960\"]\n@",
        moves: "1. a3 :-} a6 =",
        skip_cause: None,
    },
    Trap {
        tags: "[Result \"=\"]\n[Variant \"Chess960\"]\n@",
        moves: "1. a3 =",
        skip_cause: Some(SkipCause::Unplayed),
    },
    Trap {
        tags: "[Result \"=\"]\n[Variant \"Chess960\"]\n@",
        moves: "=",
        skip_cause: Some(SkipCause::Unplayed),
    },
    Trap {
        tags: "[Result \"=\"]\n[Variant \"Chess960\"]\n@",
        moves: "1. a3 {+0.2/20} a6 {book} =",
        skip_cause: None,
    },
    Trap {
        tags: "[Result \"=\"]\n[Variant \"Chess960\"]\n@\n[Termination \"abandoned\"]",
        moves: "1. a3 a6 2. b3 =",
        skip_cause: None,
    },
    Trap {
        tags: "[Result \"=\"]\n[Variant \"Chess960\"]\n@",
        moves: "{Options} 1. a3 {book, mb +0,} =",
        skip_cause: Some(SkipCause::BookMoves),
    },
    Trap {
        tags: "[Result \"=\"]\n[Variant \"Chess960\"]\n@\n[Termination \"Unplayed\"]",
        moves: "=",
        skip_cause: Some(SkipCause::Unplayed),
    },
    Trap {
        tags: "[Result \"+/-\"]\n[Variant \"Chess960\"]\n@",
        moves: "",
        skip_cause: Some(SkipCause::Unplayed),
    },
    Trap {
        tags: "[Result \"=\"]\n[Variant \"Chess960\"]\n@",
        moves: "1. a3 { never closed =",
        skip_cause: Some(SkipCause::Broken),
    },
    Trap {
        tags: "[Result \"=\"]\n[Variant \"Chess960\"]\n[SetUp \"1\"]",
        moves: "1. a3 =",
        skip_cause: Some(SkipCause::Broken),
    },
    Trap {
        tags: "[Result \"won\"]\n[Variant \"Chess960\"]\n@",
        moves: "",
        skip_cause: Some(SkipCause::Broken),
    },
    Trap {
        tags: "[Result \"1-0\"]\n[Variant \"Chess960\"]\n@",
        moves: "1. a3 0-1",
        skip_cause: Some(SkipCause::Broken),
    },
    Trap {
        tags: "[Result \"=\"]\n@\n[FEN \"8/8/8/8/8/8/8/K6k w - - 0 1\"]",
        moves: "1. a3 =",
        skip_cause: Some(SkipCause::Broken),
    },
    Trap {
        tags: "[Result \"*\"]\n[Variant \"Chess960\"]\n@",
        moves: "1. a3 *",
        skip_cause: Some(SkipCause::Unfinished),
    },
    Trap {
        tags: "[Result \"=\"]\n[Variant \"Atomic\"]\n@",
        moves: "1. a3 =",
        skip_cause: Some(SkipCause::OtherVariant),
    },
    Trap { tags: "[Result \"=\"]", moves: "1. e4 e5 =", skip_cause: Some(SkipCause::Classical) },
    Trap {
        tags: "[Result \"=\"]\n[FEN \"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1\"]",
        moves: "=",
        skip_cause: Some(SkipCause::Classical),
    },
    Trap {
        tags: "[Result \"=\"]\n[FEN \"8/8/8/8/8/8/8/K6k w - - 0 1\"]",
        moves: "=",
        skip_cause: Some(SkipCause::OtherPosition),
    },
];

/// One of the [`TRAPS`], with its placeholders filled in.
#[derive(Debug)]
struct Game {
    trap: &'static Trap,
    sp: Sp,
    /// An index into [`RESULTS`].
    result: usize,
    /// How the FEN writes the castling rights.
    castling: Castling,
}

impl Game {
    fn to_pgn(&self) -> String {
        let Trap { tags, moves, .. } = self.trap;
        let fen = Pair::from(self.sp).fen_with(self.castling);
        format!("[Event \"e\"]\n{tags}\n\n{moves}")
            .replace('=', RESULTS[self.result])
            .replace('@', &format!("[FEN \"{fen}\"]"))
    }
}

fn any_game() -> impl Strategy<Value = Game> {
    (0..TRAPS.len(), 0..960_u16, 0..RESULTS.len(), any::<bool>()).prop_map(
        |(trap, sp, result, names_files)| Game {
            trap: &TRAPS[trap],
            sp: Sp::new(sp).unwrap(),
            result,
            castling: if names_files { Castling::Files } else { Castling::Sides },
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 150,
        rng_seed: RngSeed::Fixed(960),
        ..Default::default()
    })]

    #[test]
    fn each_game_is_counted_for_its_own_start_or_skipped_by_its_cause(
        mut games in prop::collection::vec(any_game(), 0..40),
        separator in prop::sample::select(&["\n\n", "\n", "\n\u{feff}"][..]),
        line_end in prop::sample::select(&["\n", "\r\n", "\r", " "][..]),
    ) {
        // A file in which no game counts would be refused.
        let trap = &TRAPS[0];
        games.push(Game { trap, sp: Sp::CLASSICAL, result: 0, castling: Castling::Files });

        let mut text = String::new();
        let mut expected_results = BTreeMap::new();
        let mut expected_skips = BTreeMap::new();
        for game in games {
            text += &game.to_pgn();
            text += separator;
            if let Some(cause) = game.trap.skip_cause {
                *expected_skips.entry(cause).or_default() += 1;
            } else {
                expected_results.entry(Pair::from(game.sp)).or_insert([0; 3])[game.result] += 1;
            }
        }

        let file = tempfile::NamedTempFile::new()?;
        fs::write(&file, text.replace('\n', line_end))?;

        let study = StudyPlan::new().read(&RUN, &[file.path().into()], |_| {})?;
        let results: BTreeMap<_, _> = study
            .positions
            .iter()
            .map(|start| (start.pair, [start.wins, start.draws, start.losses]))
            .collect();
        prop_assert_eq!(results, expected_results);
        prop_assert_eq!(study.skipped_by_cause, expected_skips);
    }
}
