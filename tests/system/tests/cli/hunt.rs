//! `hunt`, which searches pairs until enough of them meet a goal. Such a pair is called a *find*.

use serde_json::Value;

use crate::support::{CommandOutput, Scratch, assert_has, column};

/// Returns the name of each row's pair, such as `518/534`.
fn pair_names(rows: &Value) -> Vec<String> {
    rows.as_array()
        .unwrap()
        .iter()
        .map(|row| format!("{}/{}", row["white_sp"], row["black_sp"]))
        .collect()
}

/// Returns one integer field of each row.
fn field_values(rows: &Value, field: &str) -> Vec<i64> {
    rows.as_array().unwrap().iter().map(|row| row[field].as_i64().unwrap()).collect()
}

#[test]
fn finds_are_what_a_plain_search_gives_for_any_number_of_workers() {
    let scratch = Scratch::with_stockfish();
    let hunt = "mbi-asym hunt --want 4 --nodes 15k --within 15 --seed 3";
    let finds = scratch.json(&format!("{hunt} --workers 1"));
    assert_eq!(scratch.json(&format!("{hunt} --workers 3 --dir three"))["pairs"], finds["pairs"]);
    assert!(scratch.exports("mbi-asym", "three") == scratch.exports("mbi-asym", "asym-hunt"));

    for row in finds["pairs"].as_array().unwrap() {
        assert!(row["eval_cp"].as_i64().unwrap().abs() <= 15);
        assert_eq!(row["nodes"], 15_000);
    }

    let verify = format!("mbi-asym verify --pair {}", pair_names(&finds["pairs"]).join(","));
    assert_has(&scratch.ok(&verify), "All 4 match");
}

#[test]
fn a_resumed_hunt_finds_the_same_pairs_and_never_keeps_a_stopped_search_as_a_result() {
    let scratch = Scratch::with_fake_engine();
    let hunt = "mbi-asym hunt --nodes 100k";
    let direct = scratch.json(&format!("{hunt} --want 25 --dir direct --workers 1"));
    scratch.ok(&format!("{hunt} --want 5 --workers 4"));
    scratch.ok("mbi-asym hunt --want 25 --max-nodes 500k");
    scratch.corrupt_records("asym-hunt", "\"batch\"", 1);
    scratch.corrupt_records("asym-hunt", "stopped_search", 3);
    assert_eq!(scratch.json("mbi-asym hunt")["pairs"], direct["pairs"]);

    // The fake engine ignores `stop` and prints its whole search, which must still not count.
    let status = scratch.json("mbi-asym status");
    assert_eq!(status["explored"], status["verified"]);
    assert!(status["explored"].as_u64().unwrap() < direct["tried"].as_u64().unwrap() / 2);
    scratch.refuses("mbi-asym hunt --within 5", "its bound is 10, not 5");
    scratch.refuses("mbi-asym deepen", "this needs a pair search");
}

#[test]
fn each_kind_of_goal_gives_verifiable_finds_for_one_worker_or_two() {
    let scratch = Scratch::with_stockfish();
    for (folder, goal, field, range) in [
        ("edge", "--target -60 --within 15", "eval_cp", -75..=-45),
        ("draws", "--draw-rate 40-60", "draw", 400..=600),
        ("side", "--white 518 --within 15", "white_sp", 518..=518),
    ] {
        let hunt = format!("mbi-asym hunt --want 4 --nodes 10k {goal}");
        let finds = scratch.json(&format!("{hunt} --workers 1 --dir {folder}"))["pairs"].take();
        scratch.ok(&format!("{hunt} --workers 2 --dir {folder}2"));
        assert!(
            scratch.exports("mbi-asym", folder)
                == scratch.exports("mbi-asym", &format!("{folder}2"))
        );
        assert!(field_values(&finds, field).iter().all(|number| range.contains(number)), "{finds}");

        let verify =
            format!("mbi-asym verify --dir {folder} --pair {}", pair_names(&finds).join(","));
        assert_has(&scratch.ok(&verify), "All 4 match");
    }
}

#[test]
fn books_draws_rating_and_status_use_the_hunt_s_own_goal() {
    let scratch = Scratch::with_fake_engine();
    let finds =
        scratch.json("mbi-asym hunt --want 30 --nodes 50k --draw-rate 58-62")["pairs"].take();
    let values = field_values(&finds, "eval_cp");
    assert!(values.iter().any(|cp| *cp < 0));
    assert!(values.iter().any(|cp| *cp > 0));
    assert!(field_values(&finds, "draw").is_sorted_by_key(|draws| (draws - 600).abs()));
    assert_eq!(scratch.json("mbi-asym rating --top 99")["rating"], finds);
    assert_eq!(scratch.json("mbi-asym status")["goal"], "with 58-62% draws");
    assert_has(&scratch.ok("mbi-asym draw --dir asym-hunt"), "pairs with 58-62% draws");

    let book_size = |flags: &str| {
        scratch.ok(&format!("mbi-asym export --dir asym-hunt --format epd {flags}")).lines().count()
    };
    assert_eq!(book_size(""), 30);
    assert_eq!(book_size("--favours black"), values.iter().filter(|cp| **cp < 0).count());
    assert_eq!(book_size("--max-edge 70"), values.iter().filter(|cp| cp.abs() <= 70).count());
    assert!(book_size("--draw-rate 50-70") > 30);
    scratch.refuses(
        "mbi-asym hunt --target 70",
        "its goal is pairs with 58-62% draws, not pairs within 10 cp of +70",
    );
    scratch.refuses(
        "mbi-asym hunt --black 0",
        "is any White and any Black, not any White and Black 0",
    );
}

#[test]
fn draws_and_books_take_only_the_finds_unless_a_filter_sets_an_edge() {
    let scratch = Scratch::with_fake_engine();
    let finds = scratch.json("mbi-asym hunt --want 5 --nodes 20k");
    let searched = column(&scratch.ok("mbi-asym export"), "eval_cp").len();
    assert!(searched > 5, "the test needs pairs that are not finds");

    let draw = scratch.json("mbi-asym draw --count 5 --seed x --exclude 0/0 --dir asym-hunt");
    assert_eq!(draw["candidates"], 5);

    for start in draw["drawn"].as_array().unwrap() {
        assert!(finds["pairs"].as_array().unwrap().iter().any(|find| find["fen"] == start["fen"]));
    }

    let book = "mbi-asym export --format epd --dir asym-hunt";
    assert_eq!(scratch.ok(book).lines().count(), 5);
    assert_eq!(scratch.ok(&format!("{book} --max-edge 999")).lines().count(), searched);
}

#[test]
fn a_hunt_that_runs_out_of_pairs_has_found_every_pair_that_fits() {
    let scratch = Scratch::with_stockfish();
    let sides = "--white 518,80 --black 0-29";
    scratch.ok(&format!("mbi-asym run {sides} --stages 20k:0 --doublings 0 --dir plain"));
    let fitting = scratch.json("mbi-asym export --max-edge 20 --dir plain")["rating"].take();
    let hunt = format!("mbi-asym hunt {sides} --nodes 20k --within 20");
    scratch.ok(&format!("{hunt} --want 1 --workers 1"));
    let CommandOutput { stdout: text, stderr: notes } =
        scratch.exits(0, &format!("{hunt} --want 50"));
    assert_has(
        &text,
        &format!("all 60 are searched, and only these {} fit", pair_names(&fitting).len()),
    );
    assert!(!notes.contains("unfinished"), "{notes}");

    let stored = scratch.record_count("asym-hunt");
    let again = scratch.json(&hunt);
    assert_eq!(pair_names(&again["pairs"]), pair_names(&fitting));
    assert_eq!(again["tried"], 60);
    assert_eq!(scratch.record_count("asym-hunt"), stored);

    scratch.corrupt_records("asym-hunt", "stopped_search", 3);
    assert_eq!(scratch.json(&hunt)["pairs"], again["pairs"]);
}

#[test]
fn goals_that_cannot_be_met_are_refused() {
    let scratch = Scratch::with_fake_engine();
    let hunt = "mbi-asym hunt --want 3 --nodes 5k";
    let no_wdl = "--engine-arg fault=no-wdl";
    scratch.refuses(&format!("{hunt} --draw-rate 48-52 {no_wdl}"), "no win, draw and loss");
    scratch.refuses(&format!("{hunt} --draw-rate 48-52 --within 5"), "has either a draw rate");
    scratch.refuses(&format!("{hunt} --draw-rate 0.48-0.52"), "give per cent");

    for target in ["900", "-300", "-200 --white 518", "-2147483648"] {
        scratch.refuses(&format!("{hunt} --target {target}"), "no pair comes near");
    }

    assert!(!scratch.path("asym-hunt").exists());
    scratch.refuses(&format!("{hunt} --draw-rate 98-100 --dir high"), "draw rate is only 9");

    scratch.ok(&format!("{hunt} {no_wdl}"));
    scratch.refuses("mbi-asym draw --draw-rate 48-52 --dir asym-hunt", "no win, draw and loss");
}
