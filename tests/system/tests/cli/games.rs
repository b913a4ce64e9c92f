//! `games`, which tests the values on real games. `games_pgn.rs` tests which games count.

use std::fs;

use serde_json::{Value, json};

use crate::support::{Scratch, assert_has, column, fixture, parse_column};

/// Returns `[name, wins, draws, losses]` for each start, from White's side.
fn results_by_start(study: &Value, name_field: &str) -> Value {
    let starts = study["positions"].as_array().unwrap().iter();
    starts
        .map(|start| json!([start[name_field], start["wins"], start["draws"], start["losses"]]))
        .collect()
}

/// Creates a folder with a copy of `fixtures/games.pgn`.
fn with_games() -> Scratch {
    let scratch = Scratch::new();
    fs::copy(fixture("games.pgn"), scratch.path("games.pgn")).unwrap();
    scratch
}

#[test]
fn each_kind_of_game_is_counted_or_skipped_by_cause() {
    let scratch = with_games();
    let study = scratch.json("mbi-eval games games.pgn -o starts.csv");
    assert_eq!(scratch.json("mbi-eval games games.pgn ./games.pgn")["games"], study["games"]);
    assert_eq!(
        results_by_start(&study, "sp"),
        json!([[0, 1, 1, 1], [80, 2, 0, 1], [518, 0, 1, 0], [959, 1, 0, 0]])
    );
    assert_eq!(study["games"], 8);
    assert_eq!(study["skipped"], 6);
    assert_eq!(study["verdict"], "undefined");

    let causes = json!({
        "classical": 1,
        "other_variant": 1,
        "no_castling": 1,
        "other_position": 1,
        "pair": 1,
        "unfinished": 1,
    });
    assert_eq!(study["skipped_by_cause"], causes);
    assert_eq!(column(&scratch.read("starts.csv"), "wins"), ["1", "2", "0", "1"]);

    let study = scratch.json("mbi-asym games games.pgn");
    assert_eq!(study["games"], 9);
    assert_eq!(study["without_value"], 1);
    assert_eq!(results_by_start(&study, "pair")[3], json!(["518/534", 0, 0, 1]));
}

#[test]
fn a_file_with_no_usable_game_says_what_it_holds() {
    let scratch = with_games();
    scratch.write("classical.pgn", "[Result \"1-0\"]\n1. e4 1-0\n".repeat(3));
    scratch.write("table.csv", "sp,cp\n518,20\n");
    scratch.refuses(
        "mbi-eval games classical.pgn",
        "classical.pgn to count: it holds only games of classical chess (3)",
    );
    scratch.refuses("mbi-eval games table.csv", "it holds no PGN tags");
    scratch.refuses("mbi-eval games games.pgn --min-elo 2000", "rated too low (8)");
    scratch.refuses("mbi-eval games nowhere.pgn", "cannot read it");
}

#[test]
fn a_file_with_no_usable_game_gets_only_a_note_if_another_file_has_games() {
    let scratch = Scratch::with_inputs();
    let note = scratch.exits(0, "mbi-eval games games.pgn classical-only.pgn").stderr;
    assert_has(&note, "No game of classical-only.pgn counts");
    scratch.refuses("mbi-eval games ten-starts.csv classical-only.pgn", "none of these files");
}

#[test]
fn equal_results_give_no_verdict() {
    let scratch = Scratch::with_inputs();
    let study = scratch.json("mbi-eval games book-as-draws.pgn");
    assert_eq!(study["verdict"], "undefined");
    assert_eq!(study["slope_low"], Value::Null);
    assert_has(&scratch.ok("mbi-eval games book-as-draws.pgn"), "All games have the same result");
}

#[test]
fn a_slope_that_only_the_players_ratings_cause_is_inconclusive() {
    let scratch = Scratch::new();
    let table = scratch.ok("mbi-eval export");
    let mut rated = String::new();
    let mut unrated = String::new();
    for (fen, cp) in column(&table, "fen").iter().zip(parse_column::<i32>(&table, "eval_cp")) {
        // The stronger player wins three games in four, and has White more often at a high value.
        let games_as_white = if cp > 35 { 8 } else { 4 };
        for game in 0..12 {
            let stronger_has_white = game < games_as_white;
            let stronger_wins = game % 4 > 0;
            let (white, black) = if stronger_has_white { (2200, 2000) } else { (2000, 2200) };
            let result = if stronger_wins == stronger_has_white { "1-0" } else { "0-1" };
            let tags = format!("[FEN \"{fen}\"]\n[Result \"{result}\"]\n");
            rated += &format!("{tags}[WhiteElo \"{white}\"]\n[BlackElo \"{black}\"]\n");
            unrated += &tags;
        }
    }

    scratch.write("rated.pgn", rated);
    scratch.write("bare.pgn", unrated);

    // Without the ratings, the values seem to predict the results.
    let study = scratch.json("mbi-eval games bare.pgn");
    assert_eq!(study["verdict"], "validated");
    assert_eq!(study["games_needed"], Value::Null);

    let first = &study["fifths"][0];
    let last = &study["fifths"][4];
    assert_eq!(first["games"], 192 * 12);
    assert_eq!(first["wins"], 192 * 5);
    assert_eq!(last["wins"], 192 * 7);

    let study = scratch.json("mbi-eval games rated.pgn --min-elo 2000");
    assert!(study["slope"].as_f64().unwrap().abs() < 1e-9, "{}", study["slope"]);
    assert_eq!(study["verdict"], "inconclusive");
}

#[test]
fn the_number_of_games_needed_depends_on_whether_people_or_engines_played() {
    let scratch = Scratch::with_inputs();
    let engines = scratch.read("engine-list-518.pgn");
    scratch.write("people.pgn", engines.replace("Elo \"3", "Elo \"1"));
    scratch.write("unknown.pgn", engines.replace("Elo \"", "Age \""));
    let needed = |file| scratch.json(&format!("mbi-eval games {file}"))["games_needed"].as_u64();
    assert!(needed("people.pgn").unwrap() > 400 * needed("engine-list-518.pgn").unwrap());
    assert_eq!(needed("unknown.pgn"), None);
}

#[test]
fn games_can_come_from_stdin_and_test_a_consensus() {
    let scratch = Scratch::with_inputs();
    scratch.ok("mbi-eval combine builtin -o c.csv");
    let pgn = scratch.read("tag-twice.pgn");
    let study = scratch.json_from_pipe("mbi-eval games - --consensus c.csv", pgn.as_bytes());
    let consensus: f64 = column(&scratch.read("c.csv"), "consensus_cp")[80].parse().unwrap();
    assert_eq!(study["positions"][0]["eval_cp"], consensus.round() as i64);
    assert_ne!(study["positions"], scratch.json("mbi-eval games tag-twice.pgn")["positions"]);
}

#[test]
fn exported_self_play_gives_the_counts_and_the_slope_of_its_validation() {
    let scratch = Scratch::with_stockfish();
    scratch.ok("mbi-eval run --nodes 2k --sp 0-29");
    let plan = "mbi-eval validate --spread ends --sample 10 --games 2 --move-nodes 1k";
    let notes = scratch.exits(0, plan).stderr;
    assert_has(&notes, "playing 20 games takes about 2.54M nodes");
    assert_has(&notes, "its chance of a verdict is about 5%, if 100 cp are worth 10 points");

    let validation = scratch.json("mbi-eval validate");
    let table = scratch.ok("mbi-eval export");
    let mut edges: Vec<i64> = parse_column(&table, "eval_cp").into_iter().map(i64::abs).collect();
    edges.sort();
    let sampled_edges: Vec<i64> = validation["positions"]
        .as_array()
        .unwrap()
        .iter()
        .map(|start| start["eval_cp"].as_i64().unwrap().abs())
        .collect();
    assert_eq!(sampled_edges, [&edges[..5], &edges[25..]].concat());
    scratch.refuses("mbi-eval validate --spread ranks", "spread is ends, not ranks");

    scratch.ok("mbi-eval export -o games.pgn");
    let study = scratch.json("mbi-eval games games.pgn");
    let mut expected = results_by_start(&validation, "sp").as_array().unwrap().clone();
    expected.sort_by_key(|start| start[0].as_u64());
    assert_eq!(results_by_start(&study, "sp"), json!(expected));

    for field in ["slope", "slope_low", "slope_high"] {
        let bits = |json: &Value| json[field].as_f64().unwrap().to_bits();
        assert_eq!(bits(&study), bits(&validation), "{field}");
    }
}
