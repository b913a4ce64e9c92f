//! The built-in data, which answers questions without an engine and without a run.

use chess960_balance::{
    BuiltinPart, Start,
    engines::{Reading, Score},
};
use serde_json::Value;

use crate::support::{Scratch, assert_has, column, files_under, workspace_path};

/// Creates a folder in which any attempt to start an engine fails.
fn without_an_engine() -> Scratch {
    Scratch::with_flags(&["--engine", "no-such-engine"])
}

#[test]
fn reading_commands_fall_back_on_the_built_in_data_and_call_it_a_preview() {
    let scratch = without_an_engine();
    scratch.ok("mbi-eval report");
    let texts = [
        scratch.ok("mbi-eval show 518 --details"),
        scratch.ok("mbi-eval draw --seed x"),
        scratch.read("mbi-report/index.html"),
    ];
    for text in texts {
        assert_has(&text, "Stockfish 17.1");
        assert_has(&text, "preview");
    }

    assert_eq!(column(&scratch.ok("mbi-eval export"), "sp").len(), 960);
}

#[test]
fn without_a_run_the_commands_of_mbi_asym_use_the_built_in_even_pairs() {
    let scratch = without_an_engine();
    let draw = scratch.json("mbi-asym draw --count 3 --seed x");
    assert!(draw["candidates"].as_u64() >= Some(32), "{draw}");

    for start in draw["drawn"].as_array().unwrap() {
        assert!(start["eval_cp"].as_i64().unwrap().abs() <= 10, "{start}");

        let shown = scratch.json(&format!("mbi-asym show {}", start["name"].as_str().unwrap()));
        assert_eq!(shown["searched"]["eval_cp"], start["eval_cp"]);
    }

    assert_eq!(scratch.ok("mbi-asym export --format epd").lines().count(), draw["candidates"]);
    assert_eq!(
        scratch.json("mbi-asym event new e.json --rounds 3")["list_hash"],
        draw["list_hash"]
    );

    scratch.ok("mbi-asym report");
    assert_has(&scratch.read("asym-report/index.html"), "Stockfish 17.1");
}

#[test]
fn the_built_in_pairs_have_a_rating_and_a_coverage_and_are_called_a_shortlist() {
    let scratch = without_an_engine();
    scratch.ok("mbi-asym report");
    let status_text = scratch.ok("mbi-asym status");
    let rating_text = scratch.ok("mbi-asym rating");
    let ranking_page = scratch.read("asym-report/ranking.html");
    let method_page = scratch.read("asym-report/method.html");
    for text in [&status_text, &rating_text, &ranking_page, &method_page] {
        assert_has(text, "a shortlist");
    }

    assert_has(&status_text, "White better");
    assert_has(&method_page, "Each pair at its deepest stage");

    let status = scratch.json("mbi-asym status");
    let is_verified = |stage: &&Value| stage["nodes"].as_u64() >= status["verified_nodes"].as_u64();
    let stages = status["coverage"].as_array().unwrap().iter().filter(is_verified);
    let even: u64 = stages.map(|stage| stage["even"].as_u64().unwrap()).sum();
    assert_eq!(scratch.json("mbi-asym draw")["candidates"], even);

    let finds: Value = serde_json::from_str(&scratch.read("asym-report/finds.json")).unwrap();
    assert_eq!(finds["pairs"], scratch.json(&format!("mbi-asym rating --top {even}"))["rating"]);
}

#[test]
fn a_start_that_was_searched_at_the_full_budget_shows_that_value() {
    let scratch = without_an_engine();
    let searched = BuiltinPart::FullBudget.open().unwrap().index().unwrap();

    // Five starts, spread evenly, are enough to check the commands.
    let step = searched.rows().len().div_ceil(5);
    for row in searched.rows().iter().step_by(step) {
        let sp = row.sp;
        let cp = row.eval_cp.unwrap();
        assert_eq!(scratch.json(&format!("mbi-eval show {sp}"))["full_budget_cp"], cp);
        assert_eq!(scratch.json(&format!("mbi-asym show {sp}/{sp}"))["searched"]["eval_cp"], cp);

        let text = scratch.ok(&format!("mbi-eval show {sp}"));
        let (verdict, _) = text.split_once("\n\n").unwrap();
        assert_has(verdict, &format!("400M nodes, one built-in search gives {} cp", Score::Cp(cp)));
    }

    for start in Start::all() {
        let cp = searched.get(start.sp()).and_then(|row| row.eval_cp);
        assert_eq!(start.full_budget_cp(Reading::Published), cp, "{start}");
    }

    // The download has no MBI, since a place among only some starts would be mistaken for one.
    scratch.ok("mbi-eval report");
    let download = scratch.read("mbi-report/full-budget.csv");
    assert_eq!(download.lines().next(), Some("sp,setup,eval_cp,nodes,depth,pv"));
    assert_eq!(column(&download, "sp").len(), searched.rows().len());
}

#[test]
fn the_first_moves_are_built_in_and_name_their_own_engine() {
    let scratch = without_an_engine();
    let moves = scratch.json("mbi-eval moves 0");
    let shown = scratch.json("mbi-eval show 0");
    assert!(moves["moves"].as_array().unwrap().len() >= 5);
    assert_eq!(shown["best_move"], moves["moves"][0]["uci"]);
    assert_eq!(shown["moves_engine"], moves["engine"]);
    assert_has(moves["engine"].as_str().unwrap(), "Stockfish 19");
    assert_has(shown["engine"].as_str().unwrap(), "Stockfish 17.1");
    assert_eq!(column(&scratch.ok("mbi-eval export"), "moves_nodes"), ["2000000"; 960]);
}

#[test]
fn the_validation_is_built_in_with_every_game() {
    let games = without_an_engine().ok("mbi-eval export --format pgn");
    assert_eq!(games.matches("[Event \"Self-play\"]").count(), 20 * 60);
}

#[test]
fn the_built_in_validation_is_shown_without_an_engine() {
    let scratch = Scratch::with_flags(&["--engine", "absent"]);
    let validation = scratch.json("mbi-eval validate --builtin");
    assert_eq!(validation["missing_games"], 0);
    assert!(validation["spearman"].is_f64());
    assert!(validation["games"].as_u64() > Some(1000));
    assert_has(&scratch.ok("mbi-eval validate --builtin"), "built-in data: ");
}

#[test]
fn the_built_in_data_takes_less_than_eight_megabytes() {
    let data = files_under(&workspace_path("crates/chess960-balance/data"));
    assert!(data.values().map(Vec::len).sum::<usize>() < 8_000_000);
}
