//! `compare`, which tells how well the orders of two sources agree.

use crate::support::{Scratch, assert_has, column, parse_column};

#[test]
fn compare_needs_no_unit_and_names_the_largest_disagreement() {
    let scratch = Scratch::with_fake_engine();
    scratch.write("a.csv", "sp,cp\n0,10\n1,20\n2,30\n3,40\n9,0\n");
    scratch.write("b.csv", "Club table\r\nSP;Eval\r\n0;+0,90\r\n1;0,2\r\n2;0,3\r\n3;0,4\r\n");
    let comparison = scratch.json("mbi-eval compare a.csv b.csv");
    assert_eq!(comparison["n"], 4, "{comparison}");
    assert!((comparison["spearman"].as_f64().unwrap() + 0.2).abs() < 1e-12, "{comparison}");
    assert!(comparison["ci_low"].is_null());
    assert_eq!(comparison["disagreements"][0]["pair"], "0/0");
    assert_has(&scratch.ok("mbi-eval compare builtin a.csv"), "Starts in both  5");
}

#[test]
fn the_output_table_has_every_start_that_both_sources_have() {
    let scratch = Scratch::with_fake_engine();
    scratch.write("a.csv", "sp,cp\n0,10\n1,20\n2,40\n3,30\n4,55\n");
    scratch.write("b.csv", "sp;eval\n0;0,2\n1;0,4\n2;0,6\n3;0,8\n5;0,1\n");
    scratch.ok("mbi-eval compare a.csv b.csv -o rows.csv");
    let rows = scratch.read("rows.csv");
    assert_eq!(column(&rows, "white_sp"), ["0", "1", "2", "3"]);
    assert_eq!(parse_column::<f64>(&rows, "value_b"), [0.2, 0.4, 0.6, 0.8]);
    assert_eq!(parse_column::<f64>(&rows, "rank_a"), [1.0, 2.0, 4.0, 3.0]);
}

#[test]
fn builtin_means_the_pairs_in_mbi_asym() {
    let scratch = Scratch::with_fake_engine();
    scratch.ok("mbi-asym export -o pairs.csv");
    let pairs = scratch.read("pairs.csv").lines().count() - 1;
    assert_eq!(scratch.json("mbi-asym compare builtin pairs.csv")["n"], pairs);
}

#[test]
fn the_estimates_are_compared_as_estimates() {
    let scratch = Scratch::new();
    let by_word = scratch.json("mbi-asym compare builtin estimates");
    assert_eq!(by_word, scratch.json("mbi-asym compare builtin --estimates"));
    assert_eq!(by_word["n"], 200);

    // A draw prefers a built-in search to an estimate. Doing so here would give a correlation of 1.
    assert!(by_word["spearman"].as_f64().unwrap() < 0.9);
}

#[test]
fn a_column_can_be_named_for_one_file_alone() {
    let scratch = Scratch::with_inputs();
    scratch.write("games.csv", "sp,games,white_score\n0,9,0.5\n1,8,0.6\n2,7,0.7\n");
    let compare = "mbi-eval compare ten-starts.csv games.csv --column";
    scratch.refuses(&format!("{compare} white_score"), "ten-starts.csv: ");

    let comparison = scratch.json(&format!("{compare} games.csv=games"));
    assert_has(comparison["a"].as_str().unwrap(), "ten-starts.csv, column eval_cp");
    assert_has(comparison["b"].as_str().unwrap(), "games.csv, column games");
}
