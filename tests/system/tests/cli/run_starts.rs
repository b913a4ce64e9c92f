//! `mbi-eval run`, which searches the starts and ranks them in an index.
//!
//! The values depend on the version of Stockfish, so no test pins them.

use crate::support::{Scratch, Signal, assert_has, parse_column};

#[test]
fn a_run_is_ranked_shown_exported_and_verified() {
    let scratch = Scratch::with_stockfish();
    assert_has(&scratch.ok("mbi-eval run --nodes 8k --sp 0-9,518"), "each MBI compares only those");

    let csv = scratch.ok("mbi-eval export");
    let columns = "sp,setup,fen,eval_cp,rank,mbi,nodes,depth,line_nodes,cut_short,win,draw,loss,pv,engine,fingerprint,reading";
    assert!(csv.starts_with(columns), "{csv}");

    let values: Vec<f64> = parse_column(&csv, "eval_cp");
    let places: Vec<f64> = parse_column(&csv, "rank");
    let mbis: Vec<f64> = parse_column(&csv, "mbi");
    for row in 0..values.len() {
        // Starts with equal edges share the mean of their places.
        let edge = values[row].abs();
        let first_place = 1 + values.iter().filter(|cp| cp.abs() < edge).count();
        let last_place = values.iter().filter(|cp| cp.abs() <= edge).count();
        assert_eq!(places[row], (first_place + last_place) as f64 / 2.0);

        // The MBI falls evenly from 100 in the first place to 0 in the eleventh.
        assert_eq!(mbis[row], (10.0 * (11.0 - places[row])).round());
    }

    let shown = scratch.json("mbi-eval show rnbqkbnr --dir mbi-run");
    assert_eq!(shown["eval_cp"].as_f64(), values.last().copied());
    assert_has(&scratch.ok("mbi-eval show 518"), "1  R N B Q K B N R");
    assert_has(&scratch.ok("mbi-eval export --format raw"), "go nodes 8000\ninfo ");
    scratch.refuses("mbi-eval show 10 --dir mbi-run", "not searched");
    assert_has(&scratch.ok("mbi-eval verify --sp 0,518"), "All 2 match");
}

#[test]
fn workers_and_kills_do_not_change_a_byte() {
    let scratch = Scratch::with_stockfish();
    let run = "mbi-eval run --nodes 15k --sp 0-59";
    scratch.ok(&format!("{run} --dir one --workers 1"));
    scratch.ok(&format!("{run} --dir two --workers 2"));
    for signal in [Signal::Kill, Signal::Interrupt, Signal::Kill] {
        scratch.interrupt_after(&format!("{run} --dir killed --workers 2"), "killed", 3, signal);
    }

    scratch.ok(&format!("{run} --dir killed"));

    let expected = scratch.exports("mbi-eval", "one");
    assert!(scratch.exports("mbi-eval", "two") == expected);
    assert!(scratch.exports("mbi-eval", "killed") == expected);
    assert_eq!(scratch.record_count("killed"), 60);
}

#[test]
fn a_single_start_has_no_mbi() {
    let scratch = Scratch::with_fake_engine();
    scratch.ok("mbi-eval run --nodes 7k --sp 518");
    assert!(scratch.json("mbi-eval show 518 --dir mbi-run")["mbi"].is_null());
}

#[test]
fn convergence_at_a_smaller_budget_equals_a_run_at_that_budget() {
    let scratch = Scratch::with_stockfish();
    scratch.ok("mbi-eval run --nodes 16k --sp 0-6");
    let small = scratch.json("mbi-eval run --nodes 5k --sp 0-6 --dir small --reading completed");
    let convergence = scratch.json("mbi-eval convergence");
    let at_5k =
        convergence["budgets"].as_array().unwrap().iter().find(|row| row["nodes"] == 5000).unwrap();
    assert_eq!(at_5k["median_cp"], small["median_cp"]);
}
