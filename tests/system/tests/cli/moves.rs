//! `moves`, which rates the moves of a position. See also `replies.rs` and `tree.rs`.

use chess960_balance::{Run, Sp};
use serde_json::Value;

use crate::support::{Scratch, Signal, assert_has, column, files_under};

/// Returns one field of each rated move, from the JSON of `moves`.
fn move_fields(analysis: &Value, name: &str) -> Vec<Value> {
    analysis["moves"].as_array().unwrap().iter().map(|rated| rated[name].clone()).collect()
}

#[test]
fn a_one_off_search_leaves_no_file_and_gives_what_a_run_stores() {
    let scratch = Scratch::with_stockfish();
    let moves = scratch.json_without_sources("mbi-eval moves 80 --nodes 20k");
    let start = scratch.json_without_sources("mbi-eval show 80 --nodes 20k --reading completed");
    // A stored search of a pair beats the estimate only if it is deeper than the screen, hence 30k.
    let pair = scratch.json_without_sources("mbi-asym show 518/534 --nodes 30k");
    assert_eq!(scratch.json_without_sources("mbi-asym moves 80/80 --nodes 20k"), moves);
    assert_eq!(scratch.entry_count(), 0);

    scratch.ok("mbi-eval run --nodes 20k --sp 80");
    assert_eq!(
        scratch.json_without_sources("mbi-eval show 80 --reading completed --dir mbi-run"),
        start
    );

    scratch.ok("mbi-eval moves --nodes 20k");
    assert_eq!(scratch.json_without_sources("mbi-eval moves 80 --dir mbi-run"), moves);

    scratch.ok("mbi-asym run --white 518 --black 534 --stages 30k:0 --doublings 0");
    assert_eq!(scratch.json_without_sources("mbi-asym show 518/534"), pair);

    let before = files_under(scratch.root());
    scratch.ok("mbi-eval moves 80 --nodes 5k --after g4");
    scratch.ok("mbi-eval show 81 --nodes 5k");
    assert!(files_under(scratch.root()) == before);
    assert_has(&scratch.ok("mbi-eval verify"), "All 2 match");
}

#[test]
fn values_are_for_white_and_losses_are_for_the_side_to_move() {
    let scratch = Scratch::with_stockfish();
    let analysis = scratch.json("mbi-eval moves 518 --after 1.e4~e5~2.Qh5 --nodes 30k --lines all");
    assert_eq!(analysis["to_move"], "black");
    assert_eq!(analysis["after"], "e2e4 e7e5 d1h5");
    assert_eq!(move_fields(&analysis, "uci").len(), 26);

    let best_cp = analysis["moves"][0]["eval_cp"].as_i64().unwrap();
    for rated in analysis["moves"].as_array().unwrap() {
        assert!(rated["pv"].as_str().unwrap().starts_with(rated["uci"].as_str().unwrap()));
        assert_eq!(rated["loss_cp"].as_i64(), rated["eval_cp"].as_i64().map(|cp| cp - best_cp));
        assert_eq!(rated["good"], rated["loss_cp"].as_i64().is_some_and(|loss| loss <= 15));
    }

    let worst = &analysis["moves"][25];
    assert_eq!(worst["san"], "Ke7");
    assert_eq!(worst["score"], "#1");

    let forced = scratch.json("mbi-eval moves 518 --after e4~f6~Qh5+ --nodes 5k");
    assert_eq!(move_fields(&forced, "san"), ["g6"]);
    assert_eq!(forced["may_be_more"], false);
}

#[test]
fn what_cannot_be_rated_is_refused_with_its_cause() {
    let scratch = Scratch::with_fake_engine();
    for (flags, expected) in [
        ("518 --nodes 5k --after e4~e4", "\"e4\" is not a legal move after 1. e4"),
        ("518 --nodes 5k --after d4~d5~Nf3~Nf6~Nd2", "can mean Nbd2 or Nfd2"),
        ("518 --nodes 5k --after f3~e5~g4~Qh4", "end the game by checkmate"),
        ("518 --nodes 5k --lines 0", "a count from 1, or all"),
        ("518 --nodes 5k --lines all", "MultiPV of at most 9"),
        ("518 --nodes 5k --engine-arg fault=no-multipv", "has no MultiPV option"),
        ("518 --nodes 5k --engine-arg fault=ignores-multipv", "asked to rate 5 moves"),
        ("518 --nodes 5k --engine-arg fault=answers-at-once --engine-arg nodes=5000", "go nodes"),
        (
            "518 --nodes 5k --engine-arg fault=only-bounds --engine-arg nodes=5000",
            "raise it\nhint: see --nodes",
        ),
        ("518 --after e4~e5", "takes seconds\nhint: give --nodes 1M"),
        ("--nodes 5k --engine-arg fault=no-multipv", "has no MultiPV option"),
        ("", "give --nodes 1M"),
    ] {
        scratch.refuses(&format!("mbi-eval moves {flags}"), expected);
    }

    assert!(!scratch.path("mbi-run").exists());

    scratch.ok("mbi-eval moves 518 --nodes 5k --lines 1 --engine-arg fault=no-multipv");
}

#[test]
fn a_folder_with_only_moves_has_no_ranking_until_its_starts_are_searched() {
    let scratch = Scratch::with_fake_engine();
    let commands = ["ranking", "convergence", "export", "report"]
        .map(|name| format!("mbi-eval {name} --dir only"));
    scratch.ok("mbi-eval moves --nodes 2k --sp 0-2 --dir only");
    for command in &commands {
        scratch.refuses(command, "hint: see `mbi-eval run`");
    }

    scratch.ok("mbi-eval run --nodes 2k --dir only");
    for command in &commands {
        scratch.ok(command);
    }
}

#[test]
fn a_folder_s_moves_are_the_same_however_the_work_was_split() {
    let scratch = Scratch::with_fake_engine();
    let exports = |folder: &str| {
        (
            scratch.exports("mbi-eval", folder),
            scratch.ok(&format!("mbi-eval export --format moves --dir {folder}")),
        )
    };
    scratch.ok("mbi-eval run --nodes 2k --sp 0-39 --dir whole");
    scratch.ok("mbi-eval moves --nodes 5k --lines 3 --dir whole");

    let work = "mbi-eval moves --nodes 5k --lines 3 --sp 0-39";
    scratch.interrupt_after(
        &format!("{work} --engine-arg search-ms=40"),
        "mbi-run",
        3,
        Signal::Kill,
    );
    assert_has(&scratch.exits(2, "mbi-eval export").stderr, "It has the first moves of");

    scratch.ok("mbi-eval moves");
    scratch.ok("mbi-eval run --nodes 2k");
    assert!(exports("mbi-run") == exports("whole"));
    assert_eq!(scratch.record_count("mbi-run"), 80);

    for shard in 1..=2 {
        scratch.ok(&format!("{work} --shard {shard}/2 --dir {shard}"));
    }

    scratch.ok("mbi-eval run --nodes 2k --sp 0-39 --dir joined");
    assert_has(&scratch.ok("mbi-eval merge 1 --dir joined"), "20 searches for moves");

    scratch.ok("mbi-eval merge 2 --dir joined");
    assert!(exports("joined") == exports("whole"));

    let miscounts = "--engine-arg fault=miscounts --engine-arg nodes=5000";
    assert_has(&scratch.exits(1, &format!("mbi-eval verify {miscounts}")).stdout, "3 of 6 differ");
    assert_has(&scratch.ok("mbi-eval verify --dir 1"), "All 3 match");
}

#[test]
fn a_table_never_mixes_searches_and_a_look_up_takes_the_deepest() {
    let scratch = Scratch::with_fake_engine();
    scratch.ok("mbi-eval run --nodes 2k --sp 0-3");
    assert_eq!(column(&scratch.ok("mbi-eval export"), "good_moves"), [""; 4]);

    scratch.ok("mbi-eval moves --nodes 5k --lines 7");
    scratch.ok("mbi-eval moves --nodes 9k --shard 1/4");
    let table = scratch.ok("mbi-eval export");
    assert_eq!(column(&table, "moves_nodes"), ["5000"; 4]);
    assert_eq!(scratch.json("mbi-eval moves 0 --dir mbi-run")["nodes"], 9000);

    let wide = scratch.json("mbi-eval moves 0 --lines 6 --dir mbi-run");
    assert_eq!(wide["nodes"].as_u64(), Some(5000));
    assert_eq!(move_fields(&wide, "uci").len(), 6);
    assert_eq!(column(&table, "best_move")[0], wide["moves"][0]["uci"]);
    assert_eq!(column(&table, "good_moves")[0], wide["good_moves"].to_string());
    scratch
        .refuses("mbi-eval moves 0 --lines 8 --dir mbi-run", "no stored analysis rates more than");

    scratch.ok("mbi-eval moves");
    assert_eq!(column(&scratch.ok("mbi-eval export"), "moves_lines"), ["5"; 4]);
}

#[test]
fn a_move_that_attacks_an_undefended_pawn_says_so_in_text_and_in_pgn() {
    let scratch = Scratch::new();
    assert!(!scratch.ok("mbi-eval moves 518 --lines all").contains("Threats"));

    let run = Run::builtin().unwrap();
    let (sp, attacking_move) = Sp::all()
        .take(100)
        .find_map(|sp| {
            let analysis = run.moves(&sp.into(), None).unwrap().unwrap();
            let rated =
                analysis.moves.iter().find(|rated| rated.good && !rated.attacks.is_empty())?;
            Some((sp, rated.clone()))
        })
        .unwrap();
    let threat = format!("attacks the undefended pawn on {}", attacking_move.attacks[0]);
    assert_has(
        &scratch.ok(&format!("mbi-eval moves {sp}")),
        &format!("{} {threat}", attacking_move.first),
    );
    assert_has(&scratch.ok(&format!("mbi-eval moves {sp} -o -")), &threat);
}

#[test]
fn the_moves_are_written_as_pgn_to_a_file_or_to_stdout() {
    let scratch = Scratch::new();
    scratch.ok("mbi-eval moves 80 -o prep.pgn");
    assert_eq!(scratch.read("prep.pgn"), scratch.ok("mbi-eval moves 80 -o -"));
    scratch.refuses("mbi-eval moves 80 -o prep.csv", "cannot be written as");
}
