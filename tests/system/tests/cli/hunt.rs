//! The hunt for pairs of each kind.

use serde_json::Value;

use crate::support::{Scratch, assert_has, column};

fn names(rows: &Value) -> Vec<String> {
    rows.as_array()
        .unwrap()
        .iter()
        .map(|row| format!("{}/{}", row["white_sp"], row["black_sp"]))
        .collect()
}

fn numbers(rows: &Value, field: &str) -> Vec<i64> {
    rows.as_array().unwrap().iter().map(|row| row[field].as_i64().unwrap()).collect()
}

#[test]
fn finds_are_what_a_plain_search_gives_for_any_number_of_workers() {
    let (scratch, hunt) =
        (Scratch::real(), "mbi-asym hunt --want 4 --nodes 15k --within 15 --seed 3");
    let finds = scratch.json(&format!("{hunt} --workers 1"));
    assert_eq!(scratch.json(&format!("{hunt} --workers 3 --dir three"))["pairs"], finds["pairs"]);
    assert!(scratch.exports("mbi-asym", "three") == scratch.exports("mbi-asym", "asym-hunt"));

    let pairs = finds["pairs"].as_array().unwrap();
    assert!(
        pairs
            .iter()
            .all(|row| row["eval_cp"].as_i64().unwrap().abs() <= 15 && row["nodes"] == 15_000)
    );
    let names: Vec<String> =
        pairs.iter().map(|row| format!("{}/{}", row["white_sp"], row["black_sp"])).collect();
    assert_has(&scratch.ok(&format!("mbi-asym verify --pair {}", names.join(","))), "All 4 match");
}

#[test]
fn a_hunt_goes_on_to_the_same_pairs_and_never_keeps_a_stopped_search_as_a_result() {
    let (scratch, hunt) = (Scratch::fake(), "mbi-asym hunt --nodes 100k");
    let direct = scratch.json(&format!("{hunt} --want 25 --dir direct --workers 1"));
    scratch.ok(&format!("{hunt} --want 5 --workers 4"));
    scratch.ok("mbi-asym hunt --want 25 --max-nodes 500k");
    scratch.damage("asym-hunt", "\"batch\"", 1);
    scratch.damage("asym-hunt", "stopped_search", 3);
    assert_eq!(scratch.json("mbi-asym hunt")["pairs"], direct["pairs"]);

    // The fake engine prints on after `stop`, as far as its whole budget.
    let status = scratch.json("mbi-asym status");
    assert_eq!(status["explored"], status["verified"]);
    assert!(status["explored"].as_u64().unwrap() < direct["tried"].as_u64().unwrap() / 2);
    scratch.refuses("mbi-asym hunt --within 5", "its bound is 10, not 5");
    scratch.refuses("mbi-asym deepen", "this needs a pair search");
}

#[test]
fn each_kind_of_goal_gives_plain_results_and_the_same_for_one_worker_or_two() {
    let scratch = Scratch::real();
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
        assert!(numbers(&finds, field).iter().all(|number| range.contains(number)), "{finds}");
        let verify = format!("mbi-asym verify --dir {folder} --pair {}", names(&finds).join(","));
        assert_has(&scratch.ok(&verify), "All 4 match");
    }
}

#[test]
fn books_draws_rating_and_status_speak_of_the_hunt_s_own_goal() {
    let scratch = Scratch::fake();
    let finds =
        scratch.json("mbi-asym hunt --want 30 --nodes 50k --draw-rate 58-62")["pairs"].take();
    let values = numbers(&finds, "eval_cp");
    assert!(values.iter().any(|cp| *cp < 0) && values.iter().any(|cp| *cp > 0));
    assert!(numbers(&finds, "draw").is_sorted_by_key(|draws| (draws - 600).abs()));
    assert_eq!(scratch.json("mbi-asym rating --top 99")["rating"], finds);
    assert_eq!(scratch.json("mbi-asym status")["goal"], "with 58-62% draws");
    assert_has(&scratch.ok("mbi-asym draw --dir asym-hunt"), "pairs with 58-62% draws");

    let book = |flags: &str| {
        scratch.ok(&format!("mbi-asym export --dir asym-hunt --format epd {flags}")).lines().count()
    };
    assert_eq!(book(""), 30);
    assert_eq!(book("--favours black"), values.iter().filter(|cp| **cp < 0).count());
    assert_eq!(book("--max-edge 70"), values.iter().filter(|cp| cp.abs() <= 70).count());
    assert!(book("--draw-rate 50-70") > 30);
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
fn where_the_pairs_run_out_every_one_that_fits_is_found() {
    let (scratch, sides) = (Scratch::real(), "--white 518,80 --black 0-29");
    scratch.ok(&format!("mbi-asym run {sides} --stages 20k:0 --doublings 0 --dir plain"));
    let fitting = scratch.json("mbi-asym export --max-edge 20 --dir plain")["rating"].take();
    let hunt = format!("mbi-asym hunt {sides} --nodes 20k --within 20");
    scratch.ok(&format!("{hunt} --want 1 --workers 1"));
    let (text, notes) = scratch.exits(0, &format!("{hunt} --want 50"));
    assert_has(
        &text,
        &format!("all 60 are searched, and only these {} fit", names(&fitting).len()),
    );
    assert!(!notes.contains("unfinished"), "{notes}");

    let (stored, again) = (scratch.record_count("asym-hunt"), scratch.json(&hunt));
    assert_eq!((names(&again["pairs"]), &again["tried"]), (names(&fitting), &60.into()));
    assert_eq!(scratch.record_count("asym-hunt"), stored);
    scratch.damage("asym-hunt", "stopped_search", 3);
    assert_eq!(scratch.json(&hunt)["pairs"], again["pairs"]);
}

#[test]
fn a_search_by_sides_can_only_grow() {
    let (scratch, run) = (Scratch::fake(), "mbi-asym run --stages 1k:0 --doublings 0");
    assert_eq!(scratch.json(&format!("{run} --black 518 --sample 20"))["explored"], 20);
    assert_eq!(scratch.json("mbi-asym run --sample all")["explored"], 960);
    assert_eq!(column(&scratch.ok("mbi-asym export"), "black_sp"), ["518"; 960]);
    assert_eq!(scratch.json("mbi-asym run --black 518,534")["explored"], 1920);
    scratch.refuses("mbi-asym run --white 0", "would leave some out");
    scratch
        .refuses(&format!("{run} --white 0 --space half --dir new"), "leave out --pairs, --space");
}

#[test]
fn filters_by_side_and_draw_rate_take_what_the_columns_say() {
    let scratch = Scratch::fake();
    scratch.ok("mbi-asym run --sample 100 --stages 2k:0 --doublings 0");
    let all = scratch.ok("mbi-asym export");
    let [values, draws] = ["eval_cp", "draw"]
        .map(|name| column(&all, name).into_iter().map(|cell| cell.parse::<i32>().unwrap()));
    let expected =
        values.zip(draws).filter(|(cp, draws)| *cp < 0 && (600..=800).contains(draws)).count();
    assert!(expected > 2);
    let flags = "--favours Black --draw-rate 60-80 --dir asym-run";
    assert_eq!(column(&scratch.ok(&format!("mbi-asym export {flags}")), "draw").len(), expected);
    let draw = scratch.json(&format!("mbi-asym draw {flags}"));
    assert_eq!(draw["candidates"], expected);
    assert_has(draw["command"].as_str().unwrap(), "--favours black --draw-rate");
}

#[test]
fn goals_that_cannot_be_met_are_refused() {
    let (scratch, hunt) = (Scratch::fake(), "mbi-asym hunt --want 3 --nodes 5k");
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

#[test]
fn days_of_work_are_announced_before_the_first_search() {
    let hunt = "mbi-asym hunt --want 10000 --nodes 100M --max-nodes 0";
    let (_, notes) = Scratch::real().exits(0, hunt);
    assert_has(&notes, " days. ");
    assert_has(&notes, "an hour");
    assert_has(&notes, "0 of 10,000 pairs within 10 cp of even, perhaps ");
}
