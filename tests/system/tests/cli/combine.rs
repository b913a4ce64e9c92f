//! `combine`, which joins several sources of values into a consensus.

use chess960_balance::{BuiltinPart, Consensus, Table, index::RankBy};
use proptest::{
    prelude::*,
    sample::subsequence,
    test_runner::{Config, RngSeed},
};
use serde_json::{Value, json};

use crate::support::{Scratch, assert_has, column, parse_column, sha256_hex};

/// Returns the consensus value of each start, from the JSON of `combine`.
fn consensus_values(consensus: &Value) -> Vec<f64> {
    let rows = consensus["positions"].as_array().unwrap();
    rows.iter().map(|row| row["consensus_cp"].as_f64().unwrap()).collect()
}

/// Returns the weight of each source, from the JSON of `combine`.
fn weights(consensus: &Value) -> Vec<f64> {
    let sources = consensus["sources"].as_array().unwrap();
    sources.iter().map(|source| source["weight"].as_f64().unwrap()).collect()
}

#[test]
fn a_run_contributes_its_index_and_its_best_first_moves() {
    let scratch = Scratch::with_stockfish();
    scratch.ok("mbi-eval run --nodes 5k --sp 0-5");
    scratch.ok("mbi-eval moves --nodes 20k");
    let sources = scratch.json("mbi-eval combine builtin mbi-run")["sources"].to_string();
    assert_has(&sources, "20k nodes, the best first move");

    // A table of the same best moves must be recognised as a repeat of that source.
    let mut table = String::from("sp,eval_cp\n");
    for sp in 0..6 {
        let analysis = scratch.json(&format!("mbi-eval moves {sp} --dir mbi-run"));
        table += &format!("{sp},{}\n", analysis["moves"][0]["eval_cp"]);
    }
    scratch.write("best.csv", table);
    let notes = scratch.json("mbi-eval combine builtin mbi-run best.csv")["notes"].to_string();
    assert_has(&notes, "count once");
}

#[test]
fn the_order_of_the_sources_changes_no_consensus_and_no_range() {
    let scratch = Scratch::with_inputs();
    scratch.ok("mbi-eval export --at 1M -o 1M.csv");
    let read = |file: &str| Table::read(scratch.path(file), &Default::default()).unwrap();
    let files = ["quick-5k.csv", "quick-6k.csv", "1M.csv", "one-typo.csv", "ten-starts.csv"];
    let combine = |files: &[&str]| {
        let tables: Vec<_> = files.iter().map(|file| read(file)).collect();
        Consensus::of(&tables, RankBy::Distance).ok().map(|consensus| consensus.positions)
    };
    let config = Config {
        cases: 12,
        rng_seed: RngSeed::Fixed(960),
        failure_persistence: None,
        ..Config::default()
    };
    proptest!(config, |(mut picked in subsequence(files.to_vec(), 3..=5).prop_shuffle())| {
        let shuffled = combine(&picked);
        picked.sort_unstable();
        // Two complete tables may be too few for a consensus, but three are always enough.
        let complete_tables = picked.iter().filter(|file| **file != "ten-starts.csv").count();
        prop_assert!(shuffled.is_some() || complete_tables == 2);
        prop_assert!(shuffled == combine(&picked));
    });
}

#[test]
fn a_source_that_is_given_twice_in_any_form_counts_once() {
    let scratch = Scratch::with_fake_engine();
    scratch.ok("mbi-eval export -o all.json");
    scratch.ok("mbi-eval export --min-mbi 90 -o part.csv");
    let once = scratch.json("mbi-eval combine builtin");
    assert_eq!(weights(&once).len(), 4);
    assert_has(&once["sources"].to_string(), "Stockfish 17.1, replies in stages");

    for sources in ["builtin builtin", "builtin all.json", "part.csv builtin"] {
        let again = scratch.json(&format!("mbi-eval combine {sources}"));
        assert_eq!(weights(&again), weights(&once));
        assert!(again["positions"] == once["positions"]);
        assert_has(&again["notes"].to_string(), "count once");
    }

    scratch.refuses("mbi-eval combine all.json part.csv", "at least two different sources");
}

#[test]
fn half_a_table_changes_nothing_and_gives_no_consensus_of_its_own() {
    let scratch = Scratch::with_fake_engine();
    scratch.ok("mbi-eval export --at 1M --min-mbi 50 -o half.csv");
    scratch.ok("mbi-eval export -o index.csv");
    let alone = scratch.json("mbi-eval combine builtin");
    for sources in ["half.csv builtin", "builtin half.csv"] {
        let joined = scratch.json(&format!("mbi-eval combine {sources}"));
        assert!(joined["positions"] == alone["positions"], "{sources}");
        assert_has(&joined["notes"].to_string(), "has only some of the 960");
    }

    scratch.refuses("mbi-eval combine index.csv half.csv", "has only some of the 960");

    scratch.ok("mbi-eval export --min-mbi 50 -o part.csv");
    scratch.refuses("mbi-eval draw --consensus part.csv", "may not be places among all 960");
}

#[test]
fn ranges_from_two_searches_of_one_engine_hold_a_search_four_times_deeper() {
    let scratch = Scratch::with_inputs();
    scratch.refuses("mbi-eval combine old-engine-2500.csv old-engine-3k.csv", "nearly anywhere");

    scratch.ok("mbi-eval combine quick-5k.csv quick-6k.csv -o both.csv");

    let deeper_mbi: Vec<f64> = parse_column(&scratch.read("quick-24k.csv"), "mbi");
    let low: Vec<f64> = parse_column(&scratch.read("both.csv"), "consensus_low");
    let high: Vec<f64> = parse_column(&scratch.read("both.csv"), "consensus_high");
    let held = (0..960).filter(|&sp| (low[sp]..=high[sp]).contains(&deeper_mbi[sp])).count();
    println!("The ranges hold {held} of 960.");
    // A range should hold four times in five. This allows 75 to 90%.
    assert!((720..=864).contains(&held), "{held}");
}

#[test]
fn one_mistyped_cell_is_named_and_moves_no_other_start() {
    let scratch = Scratch::with_inputs();
    scratch.write("right.csv", scratch.read("one-typo.csv").replace("100,3500", "100,35"));
    for order in ["{} builtin", "builtin {}"] {
        let combine =
            |file| scratch.json(&format!("mbi-eval combine {}", order.replace("{}", file)));
        let without_typo = combine("right.csv");
        let with_typo = combine("one-typo.csv");
        assert_has(&with_typo["notes"].to_string(), "has 3500 for SP 100");

        let moved_starts = consensus_values(&without_typo)
            .into_iter()
            .zip(consensus_values(&with_typo))
            .filter(|(before, after)| (before - after).abs() > 0.5)
            .count();
        assert!(moved_starts <= 1, "{order}");
    }
}

#[test]
fn changing_one_built_in_value_moves_no_other_start_by_more_than_two_centipawns() {
    let index_values = |part: BuiltinPart| -> Vec<Option<f64>> {
        let index = part.open().unwrap().index().unwrap();
        index.rows().iter().map(|row| row.eval_cp.map(f64::from)).collect()
    };
    let summary = include_str!("../../../../crates/chess960-balance/data/summary/moves.csv");
    let summary_values = |name| parse_column(summary, name).into_iter().map(Some).collect();
    let sources = [
        index_values(BuiltinPart::Index),
        summary_values("own_cp"),
        index_values(BuiltinPart::SecondIndex),
        summary_values("replies_cp"),
    ];
    let consensus_of = |sources: &[_]| -> Vec<f64> {
        let starts = mbi_stats::combine(sources, &[], RankBy::Distance).unwrap().starts;
        starts.into_iter().map(|start| start.map_or(f64::MAX, |start| start.value)).collect()
    };

    let before = consensus_of(&sources);
    let mut largest_shift = 0.0_f64;
    for source in 0..sources.len() {
        // These are the starts at the two ends, and the one on which the sources disagree most.
        for changed_sp in [879, 776, 44, 357] {
            for value in (-60..180).step_by(4).chain([-3500, 3500]) {
                let mut changed = sources.clone();
                changed[source][changed_sp] = Some(value.into());
                let after = consensus_of(&changed);
                for sp in (0..960).filter(|sp| *sp != changed_sp) {
                    largest_shift = largest_shift.max((after[sp] - before[sp]).abs());
                }
            }
        }
    }

    println!("Another start moved by at most {largest_shift:.1} centipawns.");
    assert!(largest_shift <= 2.0, "{largest_shift}");
}

#[test]
fn a_source_that_is_derived_shifted_or_unrelated_is_named_and_changes_nothing() {
    let scratch = Scratch::with_inputs();
    let alone = scratch.json("mbi-eval combine builtin -o own.csv");
    let values = column(&scratch.ok("mbi-eval export --at 1M"), "eval_cp");
    let setups = column(&scratch.ok("mbi-eval export"), "setup");

    let mut shifted = String::from("sp,eval_cp\n");
    // The column of back ranks rules out a different numbering as the cause of the disorder.
    let mut shuffled = String::from("sp,eval_cp,setup\n");
    for (sp, setup) in setups.iter().enumerate() {
        shifted += &format!("{sp},{}\n", values[(sp + 1) % 960]);
        shuffled += &format!("{sp},{},{setup}\n", values[(sp * sp * sp / 7 + sp * 331) % 960]);
    }
    scratch.write("shifted.csv", shifted);
    scratch.write("shuffled.csv", shuffled);

    for (file, expected) in [
        ("own.csv", "a copy or a mean"),
        ("shifted.csv", "moved by a row"),
        ("shuffled.csv", "agrees with no other"),
    ] {
        for sources in [format!("builtin {file}"), format!("{file} builtin")] {
            let joined = scratch.json(&format!("mbi-eval combine {sources}"));
            let note = joined["notes"][0].as_str().unwrap_or_default();
            assert!(note.starts_with(file), "{sources}: {note}");
            assert!(note.contains(expected), "{sources}: {note}");
            assert!(joined["positions"] == alone["positions"], "{sources}");
        }
    }

    scratch.ok("mbi-eval export -o index.csv");
    scratch.refuses("mbi-eval combine index.csv shifted.csv", "moved by a row");
}

#[test]
fn sources_that_would_give_a_wrong_consensus_are_refused() {
    let scratch = Scratch::with_fake_engine();
    scratch.write("a.csv", "sp,cp\n0,10\n1,20\n2,40\n3,30\n4,55\n");
    scratch.write("b.csv", "sp;eval\n0;0,2\n1;0,4\n2;0,6\n3;0,8\n5;0,1\n");
    scratch.ok("mbi-eval export -o index.csv");
    scratch.ok("mbi-asym run --sample 5 --stages 1k:50 --doublings 0");
    scratch.ok("mbi-asym export -o pairs.csv");
    for (file, flags) in [("score.csv", ""), ("score-1M.csv", "--at 1M")] {
        let values: Vec<f64> =
            parse_column(&scratch.ok(&format!("mbi-eval export {flags}")), "eval_cp");
        let mut table = String::from("sp,score\n");
        for (sp, cp) in values.iter().enumerate() {
            table += &format!("{sp},{:.1}\n", 50.0 + cp / 5.0);
        }
        scratch.write(file, table);
    }

    for (sources, cause) in [
        ("builtin index.csv --column mbi", "runs against the others: index.csv"),
        ("a.csv b.csv", "only some of the 960"),
        ("score.csv score-1M.csv", "--unit"),
        ("builtin asym-run", "only the 960 starts"),
        ("builtin pairs.csv", "only the 960 starts"),
        ("builtin nothing.csv", "nothing.csv"),
    ] {
        scratch.refuses(&format!("mbi-eval combine {sources} -o out.csv"), cause);
    }

    assert!(!scratch.path("out.csv").exists());
}

/// Published draws depend on the built-in consensus, so a change needs a step in `docs/upgrading.md`.
#[test]
fn the_built_in_consensus_does_not_change_unnoticed() {
    let scratch = Scratch::with_fake_engine();
    assert_eq!(scratch.json("mbi-eval combine builtin -o c.csv")["notes"], json!([]));

    let mut first_six_columns = String::new();
    for row in scratch.read("c.csv").lines().skip(1) {
        let cells: Vec<&str> = row.split(',').take(6).collect();
        first_six_columns += &(cells.join(",") + "\n");
    }

    assert_eq!(
        sha256_hex(first_six_columns),
        "b145340685607aba46d28aed0e274fea43542a976c7e4907285b95df2408cd89"
    );
}
