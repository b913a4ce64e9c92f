//! `verify`: which search it repeats, and how far.

use serde_json::{Value, json};

use crate::support::{Scratch, assert_has};

#[test]
fn a_search_at_a_small_budget_is_the_beginning_of_one_at_a_large_budget() {
    let scratch = Scratch::real();
    scratch.ok("mbi-eval run --nodes 120k --sp 0,80,518");
    for budget in [1_000, 7_777, 50_000] {
        let found = scratch.json(&format!("mbi-eval verify --up-to {budget}"));
        assert_eq!(found["matches"], true, "{found}");
        let checks = found["checks"].as_array().unwrap();
        assert_eq!(checks.len(), 3);
        for check in checks {
            assert_eq!([&check["nodes"], &check["stored_nodes"]], [budget, 120_000]);
            assert!(check["found_cp"].is_i64() && check["found_cp"] == check["expected_cp"]);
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
    let scratch = Scratch::real();
    scratch.ok("mbi-eval run --nodes 60k --sp 518");
    let other_engine = Scratch::fake();
    other_engine.copy_in(&scratch.path("mbi-run"), "mbi-run");
    for flags in ["", "--up-to 30k"] {
        let (text, _) = other_engine.exits(1, &format!("mbi-eval verify {flags}"));
        assert_has(&text, "DIFFERS at depth 1, where it was stopped");
    }
}

#[test]
fn results_without_iterations_cannot_be_checked_in_part() {
    let scratch = Scratch::fake();
    scratch.ok("mbi-eval run --nodes 9k --sp 0-1");
    scratch.ok("mbi-eval moves --nodes 9k");
    let found = scratch.json("mbi-eval verify --up-to 2k");
    assert_eq!((found["checks"].as_array().unwrap().len(), &found["skipped"]), (2, &json!(2)));
    scratch.ok("mbi-eval export -o table.csv");
    scratch.refuses("mbi-eval verify --against table.csv --up-to 2k", "leave out --up-to");
}

#[test]
fn only_the_engine_of_a_built_in_search_may_check_it() {
    let scratch = Scratch::fake();
    for (command, part) in [
        ("mbi-eval verify --sp 518", "only Stockfish 17.1 can check the built-in part index"),
        ("mbi-eval verify --part second-index", "only Stockfish 15.1 can check"),
        ("mbi-eval verify --part full-budget --up-to 2M", "the built-in part full-budget"),
        ("mbi-eval verify --part moves --sp 0", "only Stockfish 19"),
        ("mbi-asym verify", "the built-in part pairs"),
        ("mbi-asym verify --pair 123/777", "the built-in part screen"),
        ("mbi-asym verify --part screen", "the built-in part screen"),
    ] {
        scratch.refuses(command, part);
    }
    scratch.refuses("mbi-eval verify --part pairs", "possible values: index");
    scratch.refuses("mbi-eval verify --part nothing", "second-index");
}
