//! Real games against the values, and what makes self-play able to reach a verdict.

use std::fs;

use serde_json::{Value, json};

use crate::support::{Scratch, assert_has, column, fixture};

/// Each start's name with White's wins, draws and losses.
fn results(found: &Value, name: &str) -> Value {
    let starts = found["positions"].as_array().unwrap().iter();
    starts
        .map(|start| json!([start[name], start["wins"], start["draws"], start["losses"]]))
        .collect()
}

fn with_games() -> Scratch {
    let scratch = Scratch::with_flags(&[]);
    fs::copy(fixture("games.pgn"), scratch.path("games.pgn")).unwrap();
    scratch
}

#[test]
fn each_kind_of_game_is_counted_or_skipped_by_cause() {
    let scratch = with_games();
    let found = scratch.json("mbi-eval games games.pgn -o starts.csv");
    assert_eq!(scratch.json("mbi-eval games games.pgn ./games.pgn")["games"], found["games"]);
    assert_eq!(
        results(&found, "sp"),
        json!([[0, 1, 1, 1], [80, 2, 0, 1], [518, 0, 1, 0], [959, 1, 0, 0]])
    );
    assert_eq!(
        [&found["games"], &found["skipped"], &found["verdict"]],
        [&json!(8), &json!(6), &json!("undefined")]
    );
    let causes = json!({ "classical": 1, "other_variant": 1, "no_castling": 1, "other_position": 1, "pair": 1, "unfinished": 1 });
    assert_eq!(found["skipped_by_cause"], causes);
    assert_eq!(column(&scratch.read("starts.csv"), "wins"), ["1", "2", "0", "1"]);

    let found = scratch.json("mbi-asym games games.pgn");
    assert_eq!([&found["games"], &found["without_value"]], [9, 1]);
    assert_eq!(results(&found, "pair")[3], json!(["518/534", 0, 0, 1]));
}

#[test]
fn a_file_with_no_usable_game_says_what_it_holds() {
    let scratch = with_games();
    fs::write(scratch.path("classical.pgn"), "[Result \"1-0\"]\n1. e4 1-0\n".repeat(3)).unwrap();
    fs::write(scratch.path("table.csv"), "sp,cp\n518,20\n").unwrap();
    scratch.refuses(
        "mbi-eval games classical.pgn",
        "classical.pgn to count: it holds only games of classical chess (3)",
    );
    scratch.refuses("mbi-eval games table.csv", "it holds no PGN tags");
    scratch.refuses("mbi-eval games games.pgn --min-elo 2000", "rated too low (8)");
    scratch.refuses("mbi-eval games nowhere.pgn", "cannot read it");
}

#[test]
fn a_rise_that_only_ratings_cause_gets_no_verdict() {
    let scratch = Scratch::with_flags(&[]);
    let table = scratch.ok("mbi-eval export");
    let (mut rated, mut bare) = (String::new(), String::new());
    for (fen, value) in column(&table, "fen").iter().zip(column(&table, "eval_cp")) {
        // The stronger player wins three games in four, and has White more often where the value is high.
        let as_white = if value.parse::<i32>().unwrap() > 35 { 2 } else { 1 };
        for game in 0..12 {
            let (white, black) = if game / 4 < as_white { (2200, 2000) } else { (2000, 2200) };
            let result = if (game % 4 > 0) == (white > black) { "1-0" } else { "0-1" };
            let tags = format!("[FEN \"{fen}\"]\n[Result \"{result}\"]\n");
            rated += &format!("{tags}[WhiteElo \"{white}\"]\n[BlackElo \"{black}\"]\n");
            bare += &tags;
        }
    }
    fs::write(scratch.path("rated.pgn"), rated)
        .and(fs::write(scratch.path("bare.pgn"), bare))
        .unwrap();
    let found = scratch.json("mbi-eval games bare.pgn");
    assert_eq!((&found["verdict"], &found["games_needed"]), (&json!("validated"), &Value::Null));
    let [first, last] = [0, 4].map(|part| &found["fifths"][part]);
    assert_eq!([&first["games"], &first["wins"], &last["wins"]], [192 * 12, 192 * 5, 192 * 7]);
    let found = scratch.json("mbi-eval games rated.pgn --min-elo 2000");
    assert!(found["slope"].as_f64().unwrap().abs() < 1e-9, "{}", found["slope"]);
    assert_eq!(found["verdict"], "inconclusive");
}

#[test]
fn exported_self_play_gives_the_counts_and_the_slope_of_its_validation() {
    let scratch = Scratch::real();
    scratch.ok("mbi-eval run --nodes 2k --sp 0-29");
    let plan = "mbi-eval validate --spread ends --sample 10 --games 2 --move-nodes 1k";
    let (_, notes) = scratch.exits(0, plan);
    assert_has(&notes, "playing 20 games takes about 2.54M nodes");
    assert_has(&notes, "its chance of a verdict is about 5%, if 100 cp are worth 10 points");

    let validation = scratch.json("mbi-eval validate");
    let table = scratch.ok("mbi-eval export");
    let mut edges =
        Vec::from_iter(column(&table, "eval_cp").iter().map(|cp| cp.parse::<i64>().unwrap().abs()));
    edges.sort();
    let sampled = validation["positions"]
        .as_array()
        .unwrap()
        .iter()
        .map(|start| start["eval_cp"].as_i64().unwrap().abs());
    assert_eq!(Vec::from_iter(sampled), [&edges[..5], &edges[25..]].concat());
    scratch.refuses("mbi-eval validate --spread ranks", "spread is ends, not ranks");

    scratch.ok("mbi-eval export -o games.pgn");
    let found = scratch.json("mbi-eval games games.pgn");
    let mut expected = results(&validation, "sp").as_array().unwrap().clone();
    expected.sort_by_key(|start| start[0].as_u64());
    assert_eq!(results(&found, "sp"), json!(expected));
    for field in ["slope", "slope_low", "slope_high"] {
        let [own, other] = [&found, &validation].map(|json| json[field].as_f64().unwrap());
        assert_eq!(own.to_bits(), other.to_bits(), "{field}");
    }
}
