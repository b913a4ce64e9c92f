//! The commands in which the engine plays itself: `validate`, `replay` and `playout`.

use crate::support::{Scratch, Signal, assert_has, parse_column};

#[test]
fn games_are_the_same_for_any_workers_after_a_kill_and_when_extended() {
    let scratch = Scratch::with_stockfish();
    let validate = "mbi-eval validate --sample 3 --move-nodes 1k";
    scratch.ok("mbi-eval run --nodes 2k --sp 0-9 --dir whole");
    scratch.ok("mbi-eval merge whole --dir broken");
    let whole = scratch.json(&format!("{validate} --games 3 --dir whole --workers 1"));
    assert_eq!(whole["games"], 9);
    assert_eq!(whole["distinct_games"], 9);
    assert_eq!(whole["missing_games"], 0);
    assert!(whole["ci_low"].is_null());
    assert_eq!(whole["verdict"], "undefined");

    let ranking = scratch.json("mbi-eval run --dir whole");
    assert_eq!(whole["positions"][0]["sp"], ranking["most_balanced"][0]["sp"]);
    assert_eq!(whole["positions"][2]["sp"], ranking["least_balanced"][0]["sp"]);

    let two_games = format!("{validate} --games 2 --dir broken --workers 2");
    scratch.interrupt_after(&two_games, "broken", 1, Signal::Kill);
    assert_eq!(scratch.json("mbi-eval validate --games 3 --dir broken"), whole);
    assert!(scratch.exports("mbi-eval", "broken") == scratch.exports("mbi-eval", "whole"));
    assert_eq!(
        scratch.ok("mbi-eval export --dir broken --format pgn").matches("[Event ").count(),
        9
    );

    let replay = format!("mbi-eval replay --dir broken --sp {}", whole["positions"][1]["sp"]);
    assert_has(&scratch.ok(&format!("{replay} --game 3")), "replays move for move");
    scratch.refuses(&format!("{replay} --game 4"), "games 1 to 3");
}

#[test]
fn a_crash_costs_no_game_and_another_engine_does_not_replay_it() {
    let scratch = Scratch::with_fake_engine();
    let validate = "mbi-eval validate --games 1 --move-nodes 1100";
    scratch.ok("mbi-eval run --nodes 2k --sp 0-1");
    scratch.ok("mbi-eval merge mbi-run --dir crashed");
    scratch.ok(validate);
    let crash = "--engine-arg fault=exits --engine-arg nodes=1100 --engine-arg once=seen";
    assert_has(
        &scratch.exits(0, &format!("{validate} --dir crashed {crash}")).stderr,
        "starting a job over",
    );
    assert!(scratch.exports("mbi-eval", "crashed") == scratch.exports("mbi-eval", "mbi-run"));

    let report = scratch.exits(1, "mbi-eval replay --sp 0 --game 1 --engine-arg salt=1").stdout;
    assert_has(&report, "DIFFERS at ply 1");
    assert_has(&report, "its engine is");
    scratch.refuses("mbi-eval validate --engine-arg salt=1", "its engine is");
}

#[test]
fn a_validation_keeps_its_settings_until_it_is_replaced() {
    let scratch = Scratch::with_fake_engine();
    scratch.ok("mbi-eval run --nodes 2k --sp 0-3 --shard 1/2");
    scratch.refuses("mbi-eval validate", "lacks 2 searches");

    scratch.ok("mbi-eval run");
    let partial = scratch.json("mbi-eval validate --games 1 --move-nodes 1k --shard 1/2");
    assert_eq!(partial["missing_games"], 2);
    assert!(partial["spearman"].is_null());

    scratch.refuses("mbi-eval validate --seed 1", "--replace");
    scratch.refuses("mbi-eval validate --resamples 0", "resamples");

    scratch.ok("mbi-eval validate --replace --seed 1 --sample 2 --games 1 --move-nodes 1k");
    let pgn = scratch.ok("mbi-eval export --format pgn");
    assert_eq!(pgn.matches("[Event ").count(), 2);
    assert_eq!(pgn.matches("[Seed \"1\"]").count(), 2);
}

#[test]
fn pairs_are_sampled_across_all_values_beside_the_top_rated() {
    let scratch = Scratch::with_stockfish();
    scratch.ok("mbi-asym run --stages 1k:60,2k:60 --sample 30 --doublings 0");
    let validation = scratch.json("mbi-asym validate --sample 3 --top 1 --games 1 --move-nodes 1k");
    let values: Vec<i64> = parse_column(&scratch.ok("mbi-asym export"), "eval_cp");
    assert_eq!(validation["positions"][0]["eval_cp"].as_i64(), values.iter().min().copied());
    assert_eq!(validation["positions"][2]["eval_cp"].as_i64(), values.iter().max().copied());
    assert_eq!(validation["top_rated_score"]["games"], 1);

    scratch.ok(&format!(
        "mbi-asym replay --game 1 --pair {}",
        validation["top_rated"][0]["pair"].as_str().unwrap()
    ));
}

#[test]
fn a_playout_needs_no_run_and_is_stored_where_there_is_one() {
    let scratch = Scratch::with_stockfish();
    let playout = "mbi-eval playout 518 --move-nodes 1k --plies 5";
    let played = scratch.json(playout);
    assert_eq!(played["moves"].as_array().unwrap().len(), 5);
    assert!(!scratch.path("mbi-run").exists());

    scratch.ok("mbi-eval run --nodes 1k --sp 518");
    assert_eq!(scratch.json(playout), played);
    assert_has(&scratch.ok("mbi-eval export --format pgn"), "[Event \"Play-out\"]");
}
