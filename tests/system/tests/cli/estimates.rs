//! The answer for any pair, and choosing among all pairs by their estimates.

use chess960_balance::Estimates;
use serde_json::Value;

use crate::support::{Scratch, assert_has, column, fixture};

fn number(row: &Value, field: &str) -> f64 {
    row[field].as_f64().unwrap()
}

#[test]
fn equal_ranks_have_the_verdict_of_their_start() {
    let scratch = Scratch::with_flags(&[]);
    let shown = scratch.json("mbi-asym show 81/81");
    let start = scratch.json("mbi-eval show 81");
    assert_eq!(shown["sentence"], start["sentence"]);
    let deepest = start["full_budget_cp"].as_i64().or(start["eval_cp"].as_i64());
    assert_eq!(shown["searched"]["eval_cp"].as_i64(), deepest);
}

#[test]
fn any_pair_has_an_estimate_with_a_range_and_its_reasons() {
    let scratch = Scratch::with_flags(&[]);
    let shown = scratch.json("mbi-asym show 123/777");
    let [low, cp, high] =
        ["low", "cp", "high"].map(|end| number(&shown, &format!("estimate_{end}")));
    assert!(shown["searched"].is_null() && low < cp && cp < high);
    let text = scratch.ok("mbi-asym show 123/777");
    assert!(text.starts_with("A quick estimate gives"), "{text}");
    assert_has(&text, &format!("{cp:+} cp for White (range {low:+} to {high:+})"));

    let ranks = scratch.json("mbi-asym ranks");
    for (sp, field) in [(123, "white_strength"), (777, "black_strength")] {
        let rank = ranks.as_array().unwrap().iter().find(|rank| rank["sp"] == sp).unwrap();
        assert_eq!(shown[field], rank["strength_cp"]);
        assert_has(&text, &format!("place {} of 960 by strength", rank["place"]));
    }
}

#[test]
fn a_blunder_of_the_very_short_search_does_not_become_an_estimate() {
    let shown = Scratch::with_flags(&[]).json("mbi-asym show 566/14");
    assert_eq!(shown["screen_cp"], 799);
    // Stockfish 17.1 gives +74 at 1M nodes.
    assert!((number(&shown, "estimate_low")..=number(&shown, "estimate_high")).contains(&74.0));
}

#[test]
fn the_ranks_are_listed_from_the_strongest_down() {
    let scratch = Scratch::with_flags(&[]);
    let ranks = scratch.json("mbi-asym ranks -o ranks.json");
    assert_eq!(serde_json::from_str::<Value>(&scratch.read("ranks.json")).unwrap(), ranks);
    let strengths = ranks.as_array().unwrap().iter().map(|rank| number(rank, "strength_cp"));
    let strengths = Vec::from_iter(strengths);
    assert!(strengths.len() == 960 && strengths.iter().rev().is_sorted());
    assert!((strengths.iter().sum::<f64>() / 960.0).abs() < 0.05, "the average rank is worth 0");

    scratch.ok("mbi-asym ranks -o ranks.csv");
    let first = format!("sp,setup,strength_cp,place\n{},", ranks[0]["sp"]);
    assert!(scratch.read("ranks.csv").starts_with(&first));
}

#[test]
fn exports_draws_and_events_choose_among_the_same_estimates() {
    let scratch = Scratch::with_flags(&[]);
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
    assert!(drawn["eval_cp"].is_null() && drawn["estimate_cp"] == row["estimate_cp"]);
    assert_has(draw["command"].as_str().unwrap(), "--estimates");

    let event = scratch.json(&format!("mbi-asym event new e.json --rounds 1 {choice}"));
    assert_eq!(event["list_hash"], draw["list_hash"]);
    assert_eq!(scratch.json("mbi-asym event draw e.json --seed x")["rounds"][0]["fen"], row["fen"]);
}

#[test]
fn a_shortlist_by_estimate_can_be_searched() {
    let scratch = Scratch::real();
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
fn what_estimates_cannot_answer_is_refused() {
    let scratch = Scratch::with_flags(&[]);
    for (flags, cause) in [
        ("--draw-rate 48-52", "an estimate has no draw rate"),
        ("--min-nodes 1M", "an estimate has no budget"),
        ("--dir asym-run", "give either --dir or --estimates"),
        ("--format pgn", "only a run has games"),
    ] {
        scratch.refuses(&format!("mbi-asym export --estimates {flags}"), cause);
    }
}

#[test]
fn a_side_s_ranks_filter_a_draw_and_its_book_has_the_drawn_starts() {
    let scratch = Scratch::with_flags(&[]);
    let draw = "mbi-asym draw --white 0-479 --black 480-959 --count 5 --seed x";
    let found = scratch.json(&format!("{draw} -o book.epd"));
    let book = scratch.read("book.epd");
    assert_eq!(book.lines().count(), 5);
    for (start, line) in found["drawn"].as_array().unwrap().iter().zip(book.lines()) {
        let (white, black) = start["name"].as_str().unwrap().split_once('/').unwrap();
        assert!(white.parse::<u16>().unwrap() < 480 && black.parse::<u16>().unwrap() >= 480);
        assert_eq!(format!("{line} 0 1"), start["fen"].as_str().unwrap());
    }
}

#[test]
fn estimates_follow_deeper_searches_that_they_were_not_fitted_to() {
    let (estimates, table) =
        (Estimates::builtin().unwrap(), std::fs::read_to_string(fixture("pairs-1M.csv")).unwrap());
    let [white, black, deeper] =
        ["white_sp", "black_sp", "eval_cp"].map(|name| column(&table, name));
    let pairs =
        white.iter().zip(&black).map(|(white, black)| format!("{white}/{black}").parse().unwrap());
    let tested = Vec::from_iter(
        pairs
            .map(|pair| estimates.get(pair))
            .zip(deeper.iter().map(|cp| cp.parse::<i32>().unwrap())),
    );
    let held = tested
        .iter()
        .filter(|(own, cp)| (own.estimate_low..=own.estimate_high).contains(cp))
        .count();
    let centred = |values: Vec<f64>| {
        let mean = values.iter().sum::<f64>() / values.len() as f64;
        Vec::from_iter(values.iter().map(|value| value - mean))
    };
    let (a, b) =
        tested.iter().map(|(own, cp)| (f64::from(own.estimate_cp), f64::from(*cp))).unzip();
    let (a, b) = (centred(a), centred(b));
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let (pearson, first) = (dot(&a, &b) / (dot(&a, &a) * dot(&b, &b)).sqrt(), &tested[0].0);
    println!(
        "Pearson {pearson:.3}; {held} of 1,200 in ranges {} wide",
        first.estimate_high - first.estimate_low
    );
    assert!(pearson >= 0.92 && (900..=1020).contains(&held));
}

#[test]
fn filters_and_draws_go_by_a_deeper_search_where_there_is_one() {
    let scratch = Scratch::with_flags(&[]);
    let (one, shown) =
        ("--estimates --white 797 --black 797", scratch.json("mbi-asym show 797/797"));
    let drawn = &scratch.json(&format!("mbi-asym draw {one} --seed x"))["drawn"][0];
    assert!(drawn["eval_cp"] == shown["searched"]["eval_cp"] && drawn["estimate_cp"].is_null());
    let edge = number(drawn, "eval_cp");
    let row =
        &scratch.json(&format!("mbi-asym export {one} --min-edge {edge} --max-edge {edge}"))[0];
    assert_eq!(row["searched_cp"], drawn["eval_cp"]);

    scratch.ok("mbi-asym event new e.json --estimates --white 797 --black 796-798 --rounds 3");
    for seed in 0..3 {
        let round =
            &scratch.json(&format!("mbi-asym event draw e.json --seed {seed}"))["rounds"][seed];
        assert_eq!(round["estimate_cp"].is_null(), round["start"] == "797/797");
    }
}

#[test]
fn a_pair_s_reasons_name_its_own_pieces() {
    let scratch = Scratch::with_flags(&[]);
    let line = "mbi-asym show RKRNNQBB/RNBNKBRQ --details";
    let text = scratch.ok(line).split_whitespace().collect::<Vec<_>>().join(" ");
    assert_has(&text, "White's king on b");
    assert_has(&text, "Black's king on e and queen in the corner are poor places.");
    let reasons = scratch.json(line)["reasons"].take();
    assert_eq!(
        [&reasons[0]["colour"], &reasons[0]["piece"], &reasons[0]["file"]],
        ["white", "king", "b"]
    );
    assert!((30.0..50.0).contains(&number(&reasons[0], "cp")));
    assert_eq!(scratch.json("mbi-asym show 80/80")["reasons"], serde_json::json!([]));
}
