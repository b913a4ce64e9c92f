//! `mbi-eval ranking`, which lists the starts in order.

use serde_json::Value;

use crate::support::{Scratch, assert_has};

/// Runs `ranking` with these flags, and returns the rows of its JSON.
fn rows(scratch: &Scratch, flags: &str) -> Vec<Value> {
    scratch.json(&format!("mbi-eval ranking {flags}")).as_array().unwrap().clone()
}

/// Checks that the rows are sorted by `sort_key`, and that rows with equal keys share their place.
#[track_caller]
fn assert_placed_by(rows: &[Value], sort_key: impl Fn(&Value) -> f64) {
    let keys: Vec<_> = rows.iter().map(sort_key).collect();
    assert!(keys.is_sorted());

    for (row, key) in rows.iter().zip(&keys) {
        assert_eq!(row["place"], 1 + keys.iter().filter(|other| *other < key).count());
        assert_eq!(row["shared"], keys.iter().filter(|other| *other == key).count() > 1);
    }
}

#[test]
fn the_starts_are_in_order_of_the_measure() {
    let scratch = Scratch::with_inputs();
    let number = |row: &Value, field: &str| row[field].as_f64().unwrap();
    let by_default = rows(&scratch, "");
    assert_eq!(by_default.len(), 960);
    assert_eq!(by_default[0]["by"], "consensus");
    assert_placed_by(&by_default, |row| number(row, "consensus_cp").abs());
    assert_placed_by(&rows(&scratch, "--by mbi"), |row| number(row, "eval_cp").abs());

    let signed = rows(&scratch, "--table quick-24k.csv --rank-by signed");
    assert_eq!(signed[0]["by"], "mbi");
    assert_placed_by(&signed, |row| number(row, "eval_cp"));

    let text = scratch.ok("mbi-eval ranking --table quick-24k.csv --rank-by signed");
    assert_has(&text, "the best for Black first");
    scratch.refuses("mbi-eval ranking --table quick-24k.csv --by consensus", "--consensus");
}

#[test]
fn top_and_bottom_never_list_a_start_twice() {
    let scratch = Scratch::with_inputs();
    let all = rows(&scratch, "");
    assert_eq!(rows(&scratch, "--top 3"), all[..3]);
    assert_eq!(rows(&scratch, "--bottom 2"), all[958..]);
    assert_eq!(rows(&scratch, "--top 1 --bottom 1"), [all[0].clone(), all[959].clone()]);
    assert_eq!(rows(&scratch, "--top 900 --bottom 900"), all);
    assert_eq!(rows(&scratch, "--table ten-starts.csv --top 99").len(), 10);
}

#[test]
fn the_plain_answer_fits_80_by_24() {
    let text = Scratch::new().ok("mbi-eval ranking");
    assert!(text.lines().count() < 24, "{text}");
    assert!(text.lines().all(|line| line.len() <= 80), "{text}");
    assert_has(&text, "All 960 starts by consensus, the fairest first.");
}
