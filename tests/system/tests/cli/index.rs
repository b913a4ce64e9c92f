//! `mbi-eval` with a real Stockfish, whose values depend on its version and are not pinned.

use crate::support::{Scratch, Signal, assert_has, column};

#[test]
fn workers_and_kills_do_not_change_a_byte() {
    let (scratch, run) = (Scratch::real(), "mbi-eval run --nodes 15k --sp 0-59");
    scratch.ok(&format!("{run} --dir one --workers 1"));
    scratch.ok(&format!("{run} --dir two --workers 2"));
    for signal in [Signal::Kill, Signal::Interrupt, Signal::Kill] {
        scratch.break_off(&format!("{run} --dir killed --workers 2"), "killed", 3, signal);
    }
    scratch.ok(&format!("{run} --dir killed"));

    let expected = scratch.exports("mbi-eval", "one");
    assert!(
        scratch.exports("mbi-eval", "two") == expected
            && scratch.exports("mbi-eval", "killed") == expected
    );
    assert_eq!(scratch.record_count("killed"), 60);
}

#[test]
fn a_run_is_ranked_shown_exported_and_verified() {
    let scratch = Scratch::real();
    assert_has(&scratch.ok("mbi-eval run --nodes 8k --sp 0-9,518"), "each MBI compares only those");

    let csv = scratch.ok("mbi-eval export");
    let columns = "sp,setup,fen,eval_cp,rank,mbi,nodes,depth,line_nodes,cut_short,win,draw,loss,pv,engine,fingerprint,reading";
    assert!(csv.starts_with(columns), "{csv}");
    let numbers =
        |name| column(&csv, name).iter().map(|cell| cell.parse().unwrap()).collect::<Vec<f64>>();
    let edges: Vec<f64> = numbers("eval_cp").iter().map(|cp| cp.abs()).collect();
    for ((edge, rank), mbi) in edges.iter().zip(numbers("rank")).zip(numbers("mbi")) {
        let [below, up_to] =
            [*edge - 1.0, *edge].map(|limit| edges.iter().filter(|e| **e <= limit).count());
        assert_eq!(rank, (below + 1 + up_to) as f64 / 2.0);
        assert_eq!(mbi, (10.0 * (11.0 - rank)).round());
    }

    let shown = scratch.json("mbi-eval show rnbqkbnr --dir mbi-run");
    assert_eq!(shown["eval_cp"].as_f64(), numbers("eval_cp").pop());
    assert_has(&scratch.ok("mbi-eval show 518"), "1  R N B Q K B N R");
    assert_has(&scratch.ok("mbi-eval export --format raw"), "go nodes 8000\ninfo ");
    scratch.refuses("mbi-eval show 10 --dir mbi-run", "not searched");
    assert_has(&scratch.ok("mbi-eval verify --sp 0,518"), "All 2 match");
}

#[test]
fn convergence_rests_on_smaller_budgets_being_exact() {
    let scratch = Scratch::real();
    scratch.ok("mbi-eval run --nodes 16k --sp 0-6");
    let small = scratch.json("mbi-eval run --nodes 5k --sp 0-6 --dir small --reading completed");
    let convergence = scratch.json("mbi-eval convergence");
    let at_5k =
        convergence["budgets"].as_array().unwrap().iter().find(|row| row["nodes"] == 5000).unwrap();
    assert_eq!(at_5k["median_cp"], small["median_cp"]);
}

#[test]
fn verify_says_what_else_differs() {
    let scratch = Scratch::fake();
    scratch.ok("mbi-eval run --nodes 7k --sp 0-4");
    let (report, _) = scratch.exits(1, "mbi-eval verify --engine-arg salt=1 --hash 32");
    assert_has(&report, "its engine is Fake");
    assert_has(&report, "Hash=256, not Hash=32");
    let (report, _) =
        scratch.exits(1, "mbi-eval verify --engine-arg fault=miscounts --engine-arg nodes=7000");
    assert_has(&report, "suspect the data or the machine");

    scratch.ok("mbi-eval export -o table.csv");
    scratch.ok("mbi-eval verify --against table.csv --sp 3");
    assert_has(
        &scratch.exits(1, "mbi-eval verify --against table.csv --nodes 1M --sample 5").0,
        "budget is 7k, not 1M",
    );
}

#[test]
fn one_start_alone_has_no_index() {
    let scratch = Scratch::fake();
    scratch.ok("mbi-eval run --nodes 7k --sp 518");
    assert!(scratch.json("mbi-eval show 518 --dir mbi-run")["mbi"].is_null());
}

#[test]
fn the_engine_and_the_positions_are_described() {
    let scratch = Scratch::real();
    assert_has(scratch.json("mbi-eval engine")["name"].as_str().unwrap(), "Stockfish");
    assert_has(&Scratch::fake().ok("mbi-eval engine"), "its numbers will differ");
    assert_has(&scratch.ok("mbi-eval positions --count"), "4 x 4 x 20 x 3 = 960");
    assert!(
        scratch.ok("mbi-eval positions").lines().nth(518).unwrap().starts_with("518\tRNBQKBNR")
    );
}
