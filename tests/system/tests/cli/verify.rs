//! `verify`, which searches again and compares with a run, a table or the built-in data.

use std::fs;

use serde_json::{Value, json};

use crate::support::{Scratch, assert_has};

#[test]
fn up_to_checks_the_beginning_of_a_deeper_search() {
    let scratch = Scratch::with_stockfish();
    scratch.ok("mbi-eval run --nodes 120k --sp 0,80,518");
    for budget in [1_000, 7_777, 50_000] {
        let report = scratch.json(&format!("mbi-eval verify --up-to {budget}"));
        assert_eq!(report["matches"], true, "{report}");

        let checks = report["checks"].as_array().unwrap();
        assert_eq!(checks.len(), 3);

        for check in checks {
            assert_eq!(check["nodes"], budget);
            assert_eq!(check["stored_nodes"], 120_000);
            assert!(check["found_cp"].is_i64());
            assert_eq!(check["found_cp"], check["expected_cp"]);
        }
    }

    let text = scratch.ok("mbi-eval verify --up-to 5k --sp 518");
    assert_has(&text, "5k of 120k");
    assert_has(&text, "The final values of the deeper searches were not checked");

    let whole = scratch.json("mbi-eval verify --up-to 1M --sp 518");
    assert_eq!(whole["checks"][0]["nodes"], 120_000);
    assert_eq!(whole["checks"][0]["stored_nodes"], Value::Null);
}

#[test]
fn a_search_is_stopped_at_the_first_iteration_that_differs() {
    let scratch = Scratch::with_stockfish();
    scratch.ok("mbi-eval run --nodes 60k --sp 518");
    let other_engine = Scratch::with_fake_engine();
    other_engine.copy_in(&scratch.path("mbi-run"), "mbi-run");
    for flags in ["", "--up-to 30k"] {
        let text = other_engine.exits(1, &format!("mbi-eval verify {flags}")).stdout;
        assert_has(&text, "DIFFERS at depth 1, where it was stopped");
    }
}

#[test]
fn results_without_iterations_cannot_be_checked_in_part() {
    let scratch = Scratch::with_fake_engine();
    scratch.ok("mbi-eval run --nodes 9k --sp 0-1");
    scratch.ok("mbi-eval moves --nodes 9k");
    let report = scratch.json("mbi-eval verify --up-to 2k");
    assert_eq!(report["checks"].as_array().unwrap().len(), 2);
    assert_eq!(report["skipped"], 2);

    scratch.ok("mbi-eval export -o table.csv");
    scratch.refuses("mbi-eval verify --against table.csv --up-to 2k", "leave out --up-to");
}

#[test]
fn a_difference_comes_with_its_likely_cause() {
    let scratch = Scratch::with_fake_engine();
    scratch.ok("mbi-eval run --nodes 7k --sp 0-4");
    let report = scratch.exits(1, "mbi-eval verify --engine-arg salt=1 --hash 32").stdout;
    assert_has(&report, "its engine is Fake");
    assert_has(&report, "Hash=256, not Hash=32");

    let report = scratch
        .exits(1, "mbi-eval verify --engine-arg fault=miscounts --engine-arg nodes=7000")
        .stdout;
    assert_has(&report, "suspect the data or the machine");

    scratch.ok("mbi-eval export -o table.csv");
    scratch.ok("mbi-eval verify --against table.csv --sp 3");
    assert_has(
        &scratch.exits(1, "mbi-eval verify --against table.csv --nodes 1M --sample 5").stdout,
        "budget is 7k, not 1M",
    );
}

#[test]
fn options_on_the_command_line_are_added_to_those_of_the_run() {
    let scratch = Scratch::with_flags(&["--hash", "16", "--option", "move overhead=20"]);
    scratch.ok("mbi-eval run --nodes 2k --sp 0-2 --option Ponder=true");
    assert_eq!(scratch.json("mbi-eval verify")["differences"], json!([]));
}

#[test]
fn an_export_is_verified_at_each_row_s_budget() {
    let scratch = Scratch::with_stockfish();
    scratch.ok("mbi-asym run --stages 1k:90,3k:90 --sample 12 --keep 2 --doublings 1");
    for file in ["pairs.csv", "pairs.json", "pairs.parquet"] {
        scratch.ok(&format!("mbi-asym export -o {file}"));
        let elsewhere = Scratch::new();
        fs::copy(scratch.path(file), elsewhere.path(file)).unwrap();
        let report = elsewhere.json(&format!("mbi-asym verify --against {file} --sample 12"));
        assert_eq!(report["matches"], true, "{report}");
        assert_eq!(report["differences"], json!([]), "{report}");
    }
}

#[test]
fn an_export_is_verified_with_the_engine_options_that_it_states() {
    let scratch = Scratch::with_fake_engine();
    scratch.ok("mbi-eval run --nodes 2k --sp 0-2 --hash 1 --option Style=3");
    scratch.ok("mbi-eval export -o index.csv");
    scratch.ok("mbi-eval verify --against index.csv --workers 1 --engine-arg log=commands");
    assert_has(&scratch.read("commands"), "name Hash value 1\n");
    assert_has(&scratch.read("commands"), "name Style value 3\n");

    scratch.write("bare.csv", "sp,eval_cp,nodes,engine\n0,999,2000,Fake\n");
    assert_has(
        &scratch.exits(1, "mbi-eval verify --against bare.csv").stdout,
        "does not state its engine options",
    );
}

#[test]
fn a_table_is_verified_at_its_own_budget_or_asks_for_one() {
    let scratch = Scratch::with_stockfish();
    scratch.ok("mbi-eval run --nodes 5k --sp 0,80,518");
    let table = scratch.ok("mbi-eval export");
    scratch.write("budget.csv", table.replacen(",nodes,", ",budget_nodes,", 1));
    scratch.write("none.csv", table.replacen(",nodes,", ",effort,", 1));
    assert_has(&scratch.ok("mbi-eval verify --against budget.csv"), "All 3 match");
    scratch.refuses("mbi-eval verify --against none.csv", "--nodes");
}

#[test]
fn only_the_engine_of_a_built_in_search_may_check_it() {
    let scratch = Scratch::with_fake_engine();
    for (command, expected) in [
        ("mbi-eval verify --sp 518", "only Stockfish 17.1 can check the built-in part index"),
        ("mbi-eval verify --part second-index", "only Stockfish 15.1 can check"),
        ("mbi-eval verify --part full-budget --up-to 2M", "the built-in part full-budget"),
        ("mbi-eval verify --part moves --sp 0", "only Stockfish 19"),
        ("mbi-asym verify", "the built-in part pairs"),
        ("mbi-asym verify --pair 123/777", "the built-in part screen"),
        ("mbi-asym verify --part screen", "the built-in part screen"),
    ] {
        scratch.refuses(command, expected);
    }

    scratch.refuses("mbi-eval verify --part pairs", "possible values: index");
    scratch.refuses("mbi-eval verify --part nothing", "second-index");
}
