//! `mbi-asym run`, which searches pairs in stages and then doubles the budget of the best.

use crate::support::{Scratch, Signal, assert_has, column, parse_column};

const STAGED_RUN: &str = "mbi-asym run --stages 1k:60,3k:40,9k:35 --keep 4";

#[test]
fn workers_and_kills_do_not_change_a_byte() {
    let scratch = Scratch::with_stockfish();
    let run = "mbi-asym run --stages 3k:90,9k:70,20k:70 --sample 60 --keep 4 --doublings 2";
    assert_eq!(scratch.json(&format!("{run} --dir whole --workers 1"))["explored"], 60);

    for _ in 0..3 {
        scratch.interrupt_after(
            &format!("{run} --dir killed --workers 2"),
            "killed",
            12,
            Signal::Kill,
        );
    }

    scratch.ok("mbi-asym run --dir killed --workers 3");
    assert!(scratch.exports("mbi-asym", "killed") == scratch.exports("mbi-asym", "whole"));
    assert_has(&scratch.ok("mbi-asym verify --dir killed --sample 4"), "All 4 match");
}

#[test]
fn the_tables_follow_the_method() {
    let scratch = Scratch::with_fake_engine();
    scratch.ok(&format!("{STAGED_RUN} --sample 200 --doublings 2"));
    let csv = scratch.ok("mbi-asym export");
    let columns = "white_sp,black_sp,white_setup,black_setup,mirror_twin,stage,nodes,eval_cp,depth,side,band,confidence,pv,fen,engine,fingerprint,reading";
    assert!(csv.starts_with(columns), "{csv}");

    // A pair stays in a stage only if its edge is outside that stage's window.
    for (stage, cp) in column(&csv, "stage").iter().zip(parse_column::<i32>(&csv, "eval_cp")) {
        match stage.as_str() {
            "S0" => assert!(cp.abs() > 60, "{stage} {cp}"),
            "S1" => assert!(cp.abs() > 40, "{stage} {cp}"),
            _ => {}
        }
    }

    let export = scratch.json("mbi-asym export");
    let coverage = export["coverage"].as_array().unwrap();
    let pairs_that_reached = |stage: usize| {
        coverage[stage..].iter().map(|row| row["pairs"].as_u64().unwrap()).sum::<u64>()
    };
    assert_eq!(export["explored"], 200);
    assert_eq!(export["space"], 460_800);
    assert_eq!(export["in_pipeline"], 0);
    assert_eq!(pairs_that_reached(0), 200);
    assert_eq!(Some(pairs_that_reached(2)), export["verified"].as_u64());
    assert!((4..=8).contains(&pairs_that_reached(3)));

    let best = &export["rating"][0];
    assert_eq!(best, &scratch.json("mbi-asym rating --top 1")["rating"][0]);
    assert!(csv.lines().next().unwrap().split(',').all(|name| best.get(name).is_some()));

    let shown =
        scratch.ok(&format!("mbi-asym show {}/{} --details", best["white_sp"], best["black_sp"]));
    for expected in ["screened", "probed", "verified", "not explored"] {
        assert_has(&shown, expected);
    }
}

#[test]
fn a_run_s_sample_can_grow_but_its_other_settings_are_fixed() {
    let scratch = Scratch::with_fake_engine();
    scratch.ok(&format!("{STAGED_RUN} --sample 30 --doublings 0"));
    scratch.ok("mbi-asym run --sample 60");
    scratch.ok(&format!("{STAGED_RUN} --sample 60 --doublings 0 --dir direct"));
    assert_eq!(scratch.ok("mbi-asym export"), scratch.ok("mbi-asym export --dir direct"));
    assert_eq!(scratch.record_count("asym-run"), scratch.record_count("direct"));

    for (change, difference) in [
        ("--stages 1k:60", "its ladder"),
        ("--seed 1", "its seed"),
        ("--reading completed", "its reading"),
        ("--sample 10", "can only grow"),
        ("--space full", "--sample all"),
    ] {
        scratch.refuses(&format!("mbi-asym run {change}"), difference);
    }

    scratch.refuses("mbi-asym export --reading completed", "leave out --reading");

    for (space, size) in [("half", 460_800), ("full", 921_600)] {
        let grown =
            scratch.json(&format!("mbi-asym run --space {space} --sample all --max-nodes 0"));
        assert_eq!(grown["explored"], 60);
        assert_eq!(grown["planned"], size);
    }
}

#[test]
fn a_run_that_is_limited_by_white_or_black_can_only_grow() {
    let scratch = Scratch::with_fake_engine();
    let run = "mbi-asym run --stages 1k:0 --doublings 0";
    assert_eq!(scratch.json(&format!("{run} --black 518 --sample 20"))["explored"], 20);
    assert_eq!(scratch.json("mbi-asym run --sample all")["explored"], 960);
    assert_eq!(column(&scratch.ok("mbi-asym export"), "black_sp"), ["518"; 960]);
    assert_eq!(scratch.json("mbi-asym run --black 518,534")["explored"], 1920);
    scratch.refuses("mbi-asym run --white 0", "would leave some out");
    scratch
        .refuses(&format!("{run} --white 0 --space half --dir new"), "leave out --pairs, --space");
}

#[test]
fn limits_stop_a_run_cleanly_and_deepen_works_before_the_stages_end() {
    let scratch = Scratch::with_fake_engine();
    let status = scratch.json(&format!(
        "{STAGED_RUN} --sample 5000 --max-nodes 300k --engine-arg log=commands --workers 1"
    ));
    let commands = scratch.read("commands");
    let budgets =
        commands.lines().filter_map(|line| line.strip_prefix("go nodes ")?.parse::<u64>().ok());
    // The probe's searches do not count. The rest come within one search, of 9k, of the limit.
    let probe_searches = 6;
    let nodes_spent: u64 = budgets.skip(probe_searches).sum();
    assert!((291_001..=300_000).contains(&nodes_spent));
    assert!(status["verified"].as_u64() > Some(4));
    assert!(status["explored"].as_u64() < Some(200));

    let deepened = scratch.json("mbi-asym deepen --keep 2 --doublings 1");
    assert_eq!(deepened["coverage"][3]["pairs"], 2);
    assert_eq!(deepened["explored"], status["explored"]);
    assert_has(
        &scratch.exits(0, "mbi-asym run --max-time 1s --engine-arg search-ms=50").stderr,
        "stopped at the limit",
    );
}

#[test]
fn endless_doublings_end_before_a_budget_overflows() {
    let scratch = Scratch::with_fake_engine();
    let status = scratch.json("mbi-asym run --stages 1e14:999 --sample 2");
    assert_eq!(status["coverage"][3]["nodes"], 800_000_000_000_000_u64);
}

#[test]
fn damaged_searches_and_doublings_are_redone_with_the_same_results() {
    let scratch = Scratch::with_fake_engine();
    scratch.ok(&format!("{STAGED_RUN} --sample 100 --doublings 3"));
    let expected = scratch.exports("mbi-asym", "asym-run");
    scratch.corrupt_records("asym-run", "\"doubling\"", 2);
    scratch.corrupt_records("asym-run", "\"nodes\":3000,", 10);
    scratch.corrupt_records("asym-run", "\"nodes\":18000,", 2);
    scratch.ok("mbi-asym run");
    assert!(scratch.exports("mbi-asym", "asym-run") == expected);
}

#[test]
fn listed_pairs_are_taken_as_given_and_books_take_verified_ones() {
    let scratch = Scratch::with_fake_engine();
    scratch.write("list.txt", "518/534\n534/518\nBBQNNRKR/959\n");
    scratch.ok("mbi-asym run --pairs list.txt --stages 1k:0,2k:0");
    assert_eq!(column(&scratch.ok("mbi-asym export"), "white_sp"), ["0", "518", "534"]);
    assert!(scratch.json("mbi-asym show 518/534")["twin"]["eval_cp"].is_i64());

    scratch.refuses("mbi-asym export --dir asym-run --format epd", "--min-nodes");
    scratch.refuses("mbi-asym draw --dir asym-run --seed x", "--min-nodes");

    let book = scratch.ok(
        "mbi-asym export --dir asym-run --format epd --min-nodes 1k --min-edge 0 --exclude 534",
    );
    assert_eq!(book, "rkrnnqbb/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w HFca -\n");
}
