//! The estimates for all pairs: in `mbi-asym show` and `ranks`, and as a source with `--estimates`.

use std::fs;

use chess960_balance::Estimates;
use serde_json::{Value, json};

use crate::support::{Scratch, assert_has, column, fixture, parse_column, single_line};

fn number(row: &Value, field: &str) -> f64 {
    row[field].as_f64().unwrap()
}

#[test]
fn any_pair_has_an_estimate_with_a_range_and_its_reasons() {
    let scratch = Scratch::new();
    let shown = scratch.json("mbi-asym show 123/777");
    let low = number(&shown, "estimate_low");
    let cp = number(&shown, "estimate_cp");
    let high = number(&shown, "estimate_high");
    assert!(shown["searched"].is_null());
    assert!(low < cp);
    assert!(cp < high);

    let text = scratch.ok("mbi-asym show 123/777");
    assert!(text.starts_with("A quick estimate gives"), "{text}");
    assert_has(&text, &format!("{cp:+} cp for White (range {low:+} to {high:+})"));

    let back_ranks = scratch.json("mbi-asym ranks");
    for (sp, field) in [(123, "white_strength"), (777, "black_strength")] {
        let row = back_ranks.as_array().unwrap().iter().find(|row| row["sp"] == sp).unwrap();
        assert_eq!(shown[field], row["strength_cp"]);
        assert_has(&text, &format!("(place {} of 960)", row["place"]));
    }
}

#[test]
fn a_pair_of_equal_back_ranks_has_the_verdict_of_that_start() {
    let scratch = Scratch::new();
    let shown = scratch.json("mbi-asym show 81/81");
    let start = scratch.json("mbi-eval show 81");
    assert_eq!(shown["sentence"], start["sentence"]);

    let deepest = start["full_budget_cp"].as_i64().or(start["eval_cp"].as_i64());
    assert_eq!(shown["searched"]["eval_cp"].as_i64(), deepest);
}

#[test]
fn a_pair_s_reasons_name_its_own_pieces() {
    let scratch = Scratch::new();
    let line = "mbi-asym show RKRNNQBB/RNBNKBRQ --details";
    let text = single_line(&scratch.ok(line));
    assert_has(&text, "White's king stands well on the b-file");
    assert_has(
        &text,
        "Black's king stands badly on the e-file, and so does the queen in the corner.",
    );

    let reasons = scratch.json(line)["reasons"].take();
    assert_eq!(reasons[0]["colour"], "white");
    assert_eq!(reasons[0]["piece"], "king");
    assert_eq!(reasons[0]["file"], "b");
    assert!((30.0..50.0).contains(&number(&reasons[0], "cp")));
    assert_eq!(scratch.json("mbi-asym show 80/80")["reasons"], json!([]));
}

#[test]
fn a_blunder_of_the_screen_does_not_become_an_estimate() {
    let shown = Scratch::new().json("mbi-asym show 566/14");
    assert_eq!(shown["screen_cp"], 799);

    // Stockfish 17.1 gives +74 at 1M nodes.
    assert!((number(&shown, "estimate_low")..=number(&shown, "estimate_high")).contains(&74.0));
}

#[test]
fn the_back_ranks_are_listed_from_the_strongest_down() {
    let scratch = Scratch::new();
    let back_ranks = scratch.json("mbi-asym ranks -o ranks.json");
    assert_eq!(serde_json::from_str::<Value>(&scratch.read("ranks.json")).unwrap(), back_ranks);

    let strengths: Vec<f64> =
        back_ranks.as_array().unwrap().iter().map(|row| number(row, "strength_cp")).collect();
    assert_eq!(strengths.len(), 960);
    assert!(strengths.iter().rev().is_sorted());
    assert!(mean(&strengths).abs() < 0.05, "the average back rank is worth 0");

    scratch.ok("mbi-asym ranks -o ranks.csv");
    let beginning = format!("sp,setup,strength_cp,place\n{},", back_ranks[0]["sp"]);
    assert!(scratch.read("ranks.csv").starts_with(&beginning));
}

#[test]
fn exports_draws_and_events_choose_among_the_same_estimates() {
    let scratch = Scratch::new();
    let choice = "--estimates --white 500-518 --favours black --min-edge 20 --max-edge 60";
    let exported = scratch.ok(&format!("mbi-asym export --format json {choice}"));
    let rows: Vec<Value> = serde_json::from_str(&exported).unwrap();
    for row in &rows {
        let value = row["searched_cp"].as_f64().unwrap_or(number(row, "estimate_cp"));
        assert!((-60.0..=-20.0).contains(&value), "{row}");
        assert!((500.0..=518.0).contains(&number(row, "white_sp")), "{row}");
    }

    let draw = scratch.json(&format!("mbi-asym draw {choice} --seed x"));
    assert_eq!(draw["candidates"], rows.len());

    let drawn = &draw["drawn"][0];
    let row = rows.iter().find(|row| row["fen"] == drawn["fen"]).unwrap();
    assert!(drawn["eval_cp"].is_null());
    assert_eq!(drawn["estimate_cp"], row["estimate_cp"]);
    assert_has(draw["command"].as_str().unwrap(), "--estimates");

    let event = scratch.json(&format!("mbi-asym event new e.json --rounds 1 {choice}"));
    assert_eq!(event["list_hash"], draw["list_hash"]);
    assert_eq!(scratch.json("mbi-asym event draw e.json --seed x")["rounds"][0]["fen"], row["fen"]);
}

#[test]
fn filters_and_draws_prefer_a_built_in_search_to_an_estimate() {
    let scratch = Scratch::new();
    let single_pair = "--estimates --white 797 --black 797";
    let shown = scratch.json("mbi-asym show 797/797");
    let drawn = &scratch.json(&format!("mbi-asym draw {single_pair} --seed x"))["drawn"][0];
    assert_eq!(drawn["eval_cp"], shown["searched"]["eval_cp"]);
    assert!(drawn["estimate_cp"].is_null());

    let edge = number(drawn, "eval_cp");
    let row = &scratch
        .json(&format!("mbi-asym export {single_pair} --min-edge {edge} --max-edge {edge}"))[0];
    assert_eq!(row["searched_cp"], drawn["eval_cp"]);

    scratch.ok("mbi-asym event new e.json --estimates --white 797 --black 796-798 --rounds 3");
    for seed in 0..3 {
        let round =
            &scratch.json(&format!("mbi-asym event draw e.json --seed {seed}"))["rounds"][seed];
        assert_eq!(round["estimate_cp"].is_null(), round["start"] == "797/797");
    }
}

#[test]
fn a_draw_from_all_estimates_says_that_it_takes_uneven_pairs() {
    let scratch = Scratch::new();
    let source =
        |filter| scratch.json(&format!("mbi-asym draw --estimates {filter}"))["source"].to_string();
    assert_has(&source("--white 0"), "even and uneven pairs alike");
    assert!(!source("--white 0 --max-edge 10").contains("uneven"));
}

#[test]
fn a_shortlist_by_estimate_can_be_searched() {
    let scratch = Scratch::with_stockfish();
    let draw = "mbi-asym draw --estimates --white 518 --max-edge 10 --count 3 --seed x";
    let shortlist = scratch.json(&format!("{draw} -o shortlist.epd"));
    scratch.ok("mbi-asym run --pairs shortlist.epd --stages 25k:10 --doublings 0");
    for start in shortlist["drawn"].as_array().unwrap() {
        let shown = scratch.json(&format!("mbi-asym show {}", start["name"].as_str().unwrap()));
        assert_eq!(shown["searched"]["nodes"], 25_000);
        assert_eq!(shown["estimate_cp"], start["estimate_cp"]);
    }
}

#[test]
fn flags_that_make_no_sense_for_estimates_are_refused() {
    let scratch = Scratch::new();
    for (flags, cause) in [
        ("--draw-rate 48-52", "an estimate has no draw rate"),
        ("--min-nodes 1M", "an estimate has no budget"),
        ("--dir asym-run", "give either --dir or --estimates"),
        ("--format pgn", "only a run has games"),
    ] {
        scratch.refuses(&format!("mbi-asym export --estimates {flags}"), cause);
    }
}

/// `docs/figures.md` quotes what this test prints.
#[test]
fn estimates_follow_deeper_searches_that_they_were_not_fitted_to() {
    let estimates = Estimates::builtin().unwrap();
    let table = fs::read_to_string(fixture("pairs-1M.csv")).unwrap();
    let searched: Vec<f64> = parse_column(&table, "eval_cp");
    let predictions: Vec<_> = column(&table, "white_sp")
        .iter()
        .zip(column(&table, "black_sp"))
        .map(|(white, black)| estimates.get(format!("{white}/{black}").parse().unwrap()))
        .collect();

    let mut estimated = Vec::new();
    let mut held = 0;
    for (prediction, cp) in predictions.iter().zip(&searched) {
        estimated.push(f64::from(prediction.estimate_cp));
        let range = f64::from(prediction.estimate_low)..=f64::from(prediction.estimate_high);
        if range.contains(cp) {
            held += 1;
        }
    }

    let pearson = correlation(&estimated, &searched);
    let width = predictions[0].estimate_high - predictions[0].estimate_low;
    println!("Pearson {pearson:.3}; {held} of 1,200 in ranges {width} wide");
    assert!(pearson >= 0.92);

    // A range should hold four times in five. This allows 75 to 85%.
    assert!((900..=1020).contains(&held));
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

/// Returns Pearson's correlation, computed without the library that is under test.
fn correlation(xs: &[f64], ys: &[f64]) -> f64 {
    let sum_of_products = |xs: &[f64], ys: &[f64]| -> f64 {
        let x_mean = mean(xs);
        let y_mean = mean(ys);
        xs.iter().zip(ys).map(|(x, y)| (x - x_mean) * (y - y_mean)).sum()
    };
    sum_of_products(xs, ys) / (sum_of_products(xs, xs) * sum_of_products(ys, ys)).sqrt()
}
