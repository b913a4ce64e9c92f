//! Answers without an engine: the built-in data, draws and books.

use chess960_balance::{
    BuiltinPart, Start,
    engines::{Reading, Score},
};
use serde_json::Value;
use sha2::{Digest, Sha256};

use crate::support::{Scratch, assert_has, column, files_under, fixture};

fn without_an_engine() -> Scratch {
    Scratch::with_flags(&["--engine", "no-such-engine"])
}

fn sha256(text: &str) -> String {
    Sha256::digest(text).iter().map(|byte| format!("{byte:02x}")).collect()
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
fn a_draw_can_be_checked_with_sha256_alone() {
    let scratch = without_an_engine();
    let filters = "--min-mbi 50 --exclude 518,534";
    let mut names = column(&scratch.ok(&format!("mbi-eval export {filters}")), "sp");
    let hash = sha256(&(names.join("\n") + "\n"));
    assert_eq!(scratch.json(&format!("mbi-eval draw {filters}"))["list_hash"], hash.as_str());

    let draw = format!("mbi-eval draw {filters} --count 5 --seed Zürich~2027");
    let found = scratch.json(&format!("{draw} --expect-list {hash}"));
    names.sort_by_key(|name| sha256(&format!("Zürich 2027:{name}")));
    assert!(found["drawn"].as_array().unwrap().iter().map(|start| &start["name"]).eq(&names[..5]));
    assert_has(found["command"].as_str().unwrap(), "--seed 'Zürich 2027'");

    assert_eq!(scratch.exits(1, &format!("{draw} --expect-list 00")).0, "");
    scratch.refuses("mbi-eval draw --count 961 --seed x", "from a list of 960");
}

#[test]
fn a_draw_from_all_960_never_changes() {
    let found = without_an_engine().json("mbi-eval draw --count 3 --seed test");
    let names: Vec<_> =
        found["drawn"].as_array().unwrap().iter().map(|start| &start["name"]).collect();
    assert_eq!(names, ["90", "929", "339"]);
}

#[test]
fn filters_and_rankings_apply_to_books_and_tables_alike() {
    let scratch = without_an_engine();
    let csv = scratch.ok("mbi-eval export --min-edge 20 --max-edge 25");
    assert!(
        column(&csv, "eval_cp")
            .iter()
            .all(|cp| (20..=25).contains(&cp.parse::<i32>().unwrap().abs()))
    );
    let fens = column(&csv, "fen").into_iter().map(|fen| fen.replace(" 0 1", "\n"));
    assert_eq!(
        scratch.ok("mbi-eval export --min-edge 20 --max-edge 25 --format epd"),
        fens.collect::<String>()
    );

    let lowest =
        |csv: &str| column(csv, "eval_cp").iter().map(|cp| cp.parse::<i32>().unwrap()).min();
    let best_by_sign = scratch.ok("mbi-eval export --rank-by signed --min-mbi 100");
    assert_eq!(lowest(&best_by_sign), lowest(&scratch.ok("mbi-eval export")));
}

#[test]
fn a_draw_that_release_1_0_0_published_still_repeats() {
    let found = without_an_engine().json(
        "mbi-eval draw --count 3 --seed Club~open~2027 --builtin --min-mbi 50 --exclude 518,534 \
         --expect-list 1f2ab29d0b02f7cf5b7afb5ca69c7756812c7b2a75356f3b3ebde4754d00b6e7",
    );
    let drawn = found["drawn"].as_array().unwrap().iter();
    assert!(drawn.map(|start| &start["name"]).eq(["227", "592", "186"]), "{found}");
}

#[test]
fn with_no_run_the_pairs_are_the_built_in_even_ones() {
    let scratch = without_an_engine();
    let found = scratch.json("mbi-asym draw --count 3 --seed x");
    assert!(found["candidates"].as_u64() >= Some(32), "{found}");
    for start in found["drawn"].as_array().unwrap() {
        assert!(start["eval_cp"].as_i64().unwrap().abs() <= 10, "{start}");
        let shown = scratch.json(&format!("mbi-asym show {}", start["name"].as_str().unwrap()));
        assert_eq!(shown["searched"]["eval_cp"], start["eval_cp"]);
    }
    assert_eq!(scratch.ok("mbi-asym export --format epd").lines().count(), found["candidates"]);
    assert_eq!(
        scratch.json("mbi-asym event new e.json --rounds 3")["list_hash"],
        found["list_hash"]
    );
    scratch.ok("mbi-asym report");
    assert_has(&scratch.read("asym-report/index.html"), "Stockfish 17.1");
}

#[test]
fn the_built_in_pairs_have_a_rating_and_a_coverage_and_are_called_a_shortlist() {
    let scratch = without_an_engine();
    scratch.ok("mbi-asym report");
    let texts = [
        scratch.ok("mbi-asym status"),
        scratch.ok("mbi-asym rating"),
        scratch.read("asym-report/ranking.html"),
        scratch.read("asym-report/method.html"),
    ];
    texts.iter().for_each(|text| assert_has(text, "a shortlist"));
    assert_has(&texts[0], "White better");
    assert_has(&texts[3], "Each pair at its deepest stage");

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
    for row in searched.rows().iter().step_by(searched.rows().len().div_ceil(5)) {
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

    // A place among some of the starts would pass for the method's MBI.
    scratch.ok("mbi-eval report");
    let download = scratch.read("mbi-report/full-budget.csv");
    assert_eq!(download.lines().next(), Some("sp,setup,eval_cp,nodes,depth,pv"));
    assert_eq!(column(&download, "sp").len(), searched.rows().len());
}

#[test]
fn the_first_moves_are_built_in_and_name_their_own_engine() {
    let scratch = without_an_engine();
    let (moves, row) = (scratch.json("mbi-eval moves 0"), scratch.json("mbi-eval show 0"));
    assert!(moves["moves"].as_array().unwrap().len() >= 5);
    assert_eq!(
        (&row["best_move"], &row["moves_engine"]),
        (&moves["moves"][0]["uci"], &moves["engine"])
    );
    assert_has(moves["engine"].as_str().unwrap(), "Stockfish 19");
    assert_has(row["engine"].as_str().unwrap(), "Stockfish 17.1");
    assert_eq!(column(&scratch.ok("mbi-eval export"), "moves_nodes"), ["2000000"; 960]);
}

#[test]
fn the_validation_is_built_in_with_every_game() {
    let games = without_an_engine().ok("mbi-eval export --format pgn");
    assert_eq!(games.matches("[Event \"Self-play\"]").count(), 20 * 60);
}

#[test]
fn the_built_in_data_takes_less_than_eight_megabytes() {
    let data = files_under(&fixture("../crates/chess960-balance/data"));
    assert!(data.values().map(Vec::len).sum::<usize>() < 8_000_000);
}
