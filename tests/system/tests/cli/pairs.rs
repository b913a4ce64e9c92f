//! The staged search.

use std::fs;

use crate::support::{Scratch, Signal, assert_has, column};

const LADDER: &str = "mbi-asym run --stages 1k:60,3k:40,9k:35 --keep 4";

#[test]
fn workers_and_kills_do_not_change_a_byte() {
    let scratch = Scratch::real();
    let run = "mbi-asym run --stages 3k:90,9k:70,20k:70 --sample 60 --keep 4 --doublings 2";
    assert_eq!(scratch.json(&format!("{run} --dir whole --workers 1"))["explored"], 60);
    for _ in 0..3 {
        scratch.break_off(&format!("{run} --dir killed --workers 2"), "killed", 12, Signal::Kill);
    }
    scratch.ok("mbi-asym run --dir killed --workers 3");
    assert!(scratch.exports("mbi-asym", "killed") == scratch.exports("mbi-asym", "whole"));
    assert_has(&scratch.ok("mbi-asym verify --dir killed --sample 4"), "All 4 match");
}

#[test]
fn the_tables_follow_the_method() {
    let scratch = Scratch::fake();
    scratch.ok(&format!("{LADDER} --sample 200 --doublings 2"));
    let csv = scratch.ok("mbi-asym export");
    let columns = "white_sp,black_sp,white_setup,black_setup,mirror_twin,stage,nodes,eval_cp,depth,side,band,confidence,pv,fen,engine,fingerprint,reading";
    assert!(csv.starts_with(columns), "{csv}");
    for (stage, cp) in column(&csv, "stage").iter().zip(column(&csv, "eval_cp")) {
        let edge = cp.parse::<i32>().unwrap().abs();
        assert!((stage != "S0" || edge > 60) && (stage != "S1" || edge > 40), "{stage} {cp}");
    }

    let json = scratch.json("mbi-asym export");
    let coverage = json["coverage"].as_array().unwrap();
    let pairs_from = |stage: usize| {
        coverage[stage..].iter().map(|row| row["pairs"].as_u64().unwrap()).sum::<u64>()
    };
    assert_eq!([&json["explored"], &json["space"], &json["in_pipeline"]], [200, 460_800, 0]);
    assert_eq!((pairs_from(0), Some(pairs_from(2))), (200, json["verified"].as_u64()));
    assert!((4..=8).contains(&pairs_from(3)));

    let best = &json["rating"][0];
    assert_eq!(best, &scratch.json("mbi-asym rating --top 1")["rating"][0]);
    assert!(csv.lines().next().unwrap().split(',').all(|name| best.get(name).is_some()));
    let shown =
        scratch.ok(&format!("mbi-asym show {}/{} --details", best["white_sp"], best["black_sp"]));
    for words in ["screened", "probed", "verified", "not explored"] {
        assert_has(&shown, words);
    }
}

#[test]
fn a_run_grows_but_does_not_otherwise_change() {
    let scratch = Scratch::fake();
    scratch.ok(&format!("{LADDER} --sample 30 --doublings 0"));
    scratch.ok("mbi-asym run --sample 60");
    scratch.ok(&format!("{LADDER} --sample 60 --doublings 0 --dir direct"));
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
        assert_eq!([&grown["explored"], &grown["planned"]], [60, size]);
    }
}

#[test]
fn limits_stop_a_run_cleanly_and_deepen_does_not_wait() {
    let scratch = Scratch::fake();
    let status = scratch.json(&format!(
        "{LADDER} --sample 5000 --max-nodes 300k --engine-arg log=commands --workers 1"
    ));
    let commands = scratch.read("commands");
    let budgets =
        commands.lines().filter_map(|line| line.strip_prefix("go nodes ")?.parse::<u64>().ok());
    let probe_searches = 6;
    assert!((291_001..=300_000).contains(&budgets.skip(probe_searches).sum::<u64>()));
    assert!(status["verified"].as_u64() > Some(4) && status["explored"].as_u64() < Some(200));

    let deepened = scratch.json("mbi-asym deepen --keep 2 --doublings 1");
    assert_eq!(
        (&deepened["coverage"][3]["pairs"], &deepened["explored"]),
        (&2.into(), &status["explored"])
    );
    assert_has(
        &scratch.exits(0, "mbi-asym run --max-time 1s --engine-arg search-ms=50").1,
        "stopped at the limit",
    );
}

#[test]
fn endless_doublings_end_before_a_budget_overflows() {
    let scratch = Scratch::fake();
    let status = scratch.json("mbi-asym run --stages 1e14:999 --sample 2");
    assert_eq!(status["coverage"][3]["nodes"], 800_000_000_000_000_u64);
}

#[test]
fn damaged_searches_and_doublings_are_redone_alike() {
    let scratch = Scratch::fake();
    scratch.ok(&format!("{LADDER} --sample 100 --doublings 3"));
    let expected = scratch.exports("mbi-asym", "asym-run");
    scratch.damage("asym-run", "\"doubling\"", 2);
    scratch.damage("asym-run", "\"nodes\":3000,", 10);
    scratch.damage("asym-run", "\"nodes\":18000,", 2);
    scratch.ok("mbi-asym run");
    assert!(scratch.exports("mbi-asym", "asym-run") == expected);
}

#[test]
fn listed_pairs_are_taken_as_given_and_books_take_verified_ones() {
    let scratch = Scratch::fake();
    fs::write(scratch.path("list.txt"), "518/534\n534/518\nBBQNNRKR/959\n").unwrap();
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
