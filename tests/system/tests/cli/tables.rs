//! Tables in: `compare`, `--positions` and `--pairs`.

use std::fs;

use crate::support::{Scratch, assert_has, column};

#[test]
fn every_export_reads_back() {
    let scratch = Scratch::fake();
    scratch.ok("mbi-eval run --nodes 7k --sp 0-29");
    scratch.ok("mbi-asym run --stages 1k:0 --sample 30 --doublings 0");
    for program in ["mbi-eval", "mbi-asym"] {
        for format in ["csv", "json", "parquet"] {
            scratch.ok(&format!("{program} export -o {program}.{format}"));
            let found = scratch.json(&format!("{program} compare {program}.{format}"));
            assert!(found["n"] == 30 && found["spearman"] == 1.0, "{program} {format}: {found}");
            scratch.ok(&format!("{program} verify --against {program}.{format}"));
        }
    }
    scratch.ok("mbi-asym export -o DFRC.epd --dir asym-run --min-edge 0");
    scratch.ok("mbi-asym run --stages 1k:0 --pairs DFRC.epd --doublings 0 --dir again");
    assert_eq!(scratch.ok("mbi-asym export --dir again"), scratch.read("mbi-asym.csv"));
}

#[test]
fn compare_needs_no_unit_and_names_the_largest_disagreement() {
    let scratch = Scratch::fake();
    fs::write(scratch.path("a.csv"), "sp,cp\n0,10\n1,20\n2,30\n3,40\n9,0\n").unwrap();
    fs::write(
        scratch.path("b.csv"),
        "Club table\r\nSP;Eval\r\n0;+0,90\r\n1;0,2\r\n2;0,3\r\n3;0,4\r\n",
    )
    .unwrap();
    let found = scratch.json("mbi-eval compare a.csv b.csv");
    assert!(
        found["n"] == 4 && (found["spearman"].as_f64().unwrap() + 0.2).abs() < 1e-12,
        "{found}"
    );
    assert!(found["ci_low"].is_null() && found["disagreements"][0]["pair"] == "0/0");
    assert_has(&scratch.ok("mbi-eval compare builtin a.csv"), "Starts in both  5");
}

#[test]
fn a_list_of_positions_is_read_or_refused_by_line() {
    let scratch = Scratch::fake();
    fs::write(scratch.path("good.txt"), "\u{feff}Position\r\nrnbqkbnr\r\n\r\nBBQNNRKR\r\n")
        .unwrap();
    scratch.ok("mbi-eval run --nodes 7k --positions good.txt");
    assert_eq!(column(&scratch.ok("mbi-eval export"), "sp"), ["0", "518"]);

    fs::write(scratch.path("bad.txt"), "518/534\n1/2\n518/999\n").unwrap();
    scratch.refuses("mbi-asym run --pairs bad.txt", "line 3");
}
