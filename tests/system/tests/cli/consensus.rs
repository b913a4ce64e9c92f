//! `combine`, and the consensus beside the index.

use std::fs;

use chess960_balance::{BuiltinPart, Consensus, Table, index::RankBy};
use proptest::{
    prelude::*,
    sample::subsequence,
    test_runner::{Config, RngSeed},
};
use serde_json::Value;
use sha2::{Digest, Sha256};

use crate::support::{Scratch, assert_has, column};

const FIELDS: [&str; 4] = ["consensus_cp", "consensus", "consensus_low", "consensus_high"];

fn numbers(csv: &str, name: &str) -> Vec<f64> {
    column(csv, name).iter().map(|cell| cell.parse().unwrap()).collect()
}

fn weights(consensus: &Value) -> Vec<f64> {
    let sources = consensus["sources"].as_array().unwrap();
    sources.iter().map(|source| source["weight"].as_f64().unwrap()).collect()
}

/// A scratch folder with two tables of five starts, of which the second is in pawns.
fn with_two_tables() -> Scratch {
    let scratch = Scratch::fake();
    fs::write(scratch.path("a.csv"), "sp,cp\n0,10\n1,20\n2,40\n3,30\n4,55\n").unwrap();
    fs::write(scratch.path("b.csv"), "sp;eval\n0;0,2\n1;0,4\n2;0,6\n3;0,8\n5;0,1\n").unwrap();
    scratch
}

#[test]
fn half_a_table_changes_nothing_and_gives_no_consensus_of_its_own() {
    let scratch = Scratch::fake();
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
    scratch.refuses("mbi-eval draw --consensus part.csv", "no places among all 960");
}

#[test]
fn the_order_of_the_sources_changes_no_consensus_and_no_range() {
    let scratch = Scratch::with_inputs();
    scratch.ok("mbi-eval export --at 1M -o 1M.csv");
    let read = |file: &str| Table::read(scratch.path(file), &Default::default()).unwrap();
    let files = ["quick-5k.csv", "quick-6k.csv", "1M.csv", "one-typo.csv", "ten-starts.csv"];
    let combine = |files: &[&str]| {
        let tables = Vec::from_iter(files.iter().map(|file| read(file)));
        Consensus::of(&tables, RankBy::Distance).ok().map(|all| all.positions)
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
        let whole = picked.iter().filter(|file| **file != "ten-starts.csv").count();
        prop_assert!((shuffled.is_some() || whole == 2) && shuffled == combine(&picked));
    });
}

#[test]
fn ranges_from_two_searches_of_one_engine_hold_a_search_four_times_deeper() {
    let scratch = Scratch::with_inputs();
    scratch.refuses("mbi-eval combine old-engine-2500.csv old-engine-3k.csv", "nearly anywhere");
    scratch.ok("mbi-eval combine quick-5k.csv quick-6k.csv -o both.csv");
    let deeper = numbers(&scratch.read("quick-24k.csv"), "mbi");
    let [low, high] =
        ["consensus_low", "consensus_high"].map(|end| numbers(&scratch.read("both.csv"), end));
    let held = (0..960).filter(|sp| (low[*sp]..=high[*sp]).contains(&deeper[*sp])).count();
    println!("The ranges hold {held} of 960.");
    assert!((720..=864).contains(&held), "{held}");
}

#[test]
fn a_source_counts_once_however_it_is_given_again() {
    let scratch = Scratch::fake();
    scratch.ok("mbi-eval export -o all.json");
    scratch.ok("mbi-eval export --min-mbi 90 -o part.csv");
    let once = scratch.json("mbi-eval combine builtin");
    assert_eq!(weights(&once).len(), 4);
    assert_has(&once["sources"].to_string(), "Stockfish 17.1, replies in stages");
    for sources in ["builtin builtin", "builtin all.json", "part.csv builtin"] {
        let again = scratch.json(&format!("mbi-eval combine {sources}"));
        assert!(weights(&again) == weights(&once) && again["positions"] == once["positions"]);
        assert_has(&again["notes"].to_string(), "count once");
    }
    scratch.refuses("mbi-eval combine all.json part.csv", "at least two different sources");
}

#[test]
fn a_run_gives_its_index_and_its_best_first_moves() {
    let scratch = Scratch::real();
    scratch.ok("mbi-eval run --nodes 5k --sp 0-5");
    scratch.ok("mbi-eval moves --nodes 20k");
    let sources = scratch.json("mbi-eval combine builtin mbi-run")["sources"].to_string();
    assert_has(&sources, "20k nodes, the best first move");

    let best = (0..6).map(|sp| (sp, scratch.json(&format!("mbi-eval moves {sp} --dir mbi-run"))));
    let rows = best.map(|(sp, found)| format!("{sp},{}\n", found["moves"][0]["eval_cp"]));
    scratch.write("best.csv", format!("sp,eval_cp\n{}", String::from_iter(rows)));
    let notes = scratch.json("mbi-eval combine builtin mbi-run best.csv")["notes"].to_string();
    assert_has(&notes, "count once");
}

#[test]
fn sources_that_would_give_a_wrong_consensus_are_refused() {
    let scratch = with_two_tables();
    scratch.ok("mbi-eval export -o index.csv");
    scratch.ok("mbi-asym run --sample 5 --stages 1k:50 --doublings 0");
    scratch.ok("mbi-asym export -o pairs.csv");
    for (file, flags) in [("score.csv", ""), ("score-1M.csv", "--at 1M")] {
        let values = numbers(&scratch.ok(&format!("mbi-eval export {flags}")), "eval_cp");
        let rows = (0..).zip(values).map(|(sp, cp)| format!("{sp},{:.1}\n", 50.0 + cp / 5.0));
        scratch.write(file, format!("sp,score\n{}", String::from_iter(rows)));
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

#[test]
fn the_built_in_consensus_stands_beside_the_index_and_filters_it() {
    let scratch = Scratch::fake();
    scratch.ok("mbi-eval combine builtin -o consensus.csv");
    let (combined, index) = (scratch.read("consensus.csv"), scratch.ok("mbi-eval export --at 1M"));
    let shown = scratch.json("mbi-eval show 518");
    for field in FIELDS {
        assert_eq!(numbers(&index, field), numbers(&combined, field));
        assert_eq!(shown[field].as_f64(), Some(numbers(&index, field)[518]));
    }
    let (text, low) = (scratch.ok("mbi-eval show 518"), &shown["consensus_low"]);
    assert_has(&text, &format!("Consensus {} of 100 (range {low}-", shown["consensus"]));
    assert_has(&text.replace('\n', " "), shown["sentence"].as_str().unwrap());

    let passing = numbers(&index, "consensus").iter().filter(|own| **own >= 70.0).count();
    assert_eq!(scratch.json("mbi-eval draw --min-consensus 70")["candidates"], passing);
    assert_eq!(
        scratch.json("mbi-eval event new e.json --rounds 1 --min-consensus 70")["candidates"],
        passing
    );
    assert_eq!(
        scratch.ok("mbi-eval export --format epd --min-consensus 70").lines().count(),
        passing
    );
    scratch.refuses("mbi-eval draw --min-consensus 101", "see --min-consensus");
}

#[test]
fn a_run_of_one_s_own_takes_the_filter_only_with_a_file_from_combine() {
    let scratch = Scratch::with_inputs();
    scratch.ok("mbi-eval run --nodes 5k --sp 0-9");
    scratch.ok("mbi-eval combine quick-5k.csv quick-6k.csv -o c.csv");
    let places = numbers(&scratch.read("c.csv"), "consensus");
    assert!(scratch.json("mbi-eval show 0 --dir mbi-run")["consensus"].is_null());
    scratch.refuses("mbi-eval draw --dir mbi-run --min-consensus 50", "see --consensus");
    for file in ["c.csv", "c.json", "c.parquet"] {
        scratch.ok(&format!("mbi-eval combine quick-5k.csv quick-6k.csv -o {file}"));
        let draw = scratch
            .json(&format!("mbi-eval draw --dir mbi-run --min-consensus 50 --consensus {file}"));
        assert_eq!(draw["candidates"], places[..10].iter().filter(|own| **own >= 50.0).count());
        assert_has(draw["command"].as_str().unwrap(), &format!("--consensus {file}"));
        assert_eq!(
            scratch.json(&format!("mbi-eval show 1 --consensus {file}"))["consensus"].as_f64(),
            Some(places[1])
        );
    }
    scratch.refuses("mbi-eval show 0 --consensus quick-5k.csv", "see `mbi-eval combine -o FILE`");
    for row in ["0,10,50,60,70", "0,10,50,40,101", "0,10,50.5,40,60", "0,10,,40,60"] {
        let table = format!("sp,{}\n1,10,50,40,60\n{row}\n", FIELDS.join(","));
        fs::write(scratch.path("edited.csv"), table).unwrap();
        scratch.refuses("mbi-eval show 0 --consensus edited.csv", "SP 0 needs");
    }
}

#[test]
fn compare_writes_every_start_that_both_have() {
    let scratch = with_two_tables();
    scratch.ok("mbi-eval compare a.csv b.csv -o rows.csv");
    let rows = scratch.read("rows.csv");
    assert_eq!(column(&rows, "white_sp"), ["0", "1", "2", "3"]);
    assert_eq!(numbers(&rows, "value_b"), [0.2, 0.4, 0.6, 0.8]);
    assert_eq!(numbers(&rows, "rank_a"), [1.0, 2.0, 4.0, 3.0]);
}

/// Draws are published from it, so a change needs a step in `docs/upgrading.md`.
#[test]
fn the_built_in_consensus_does_not_change_unnoticed() {
    let scratch = Scratch::fake();
    assert_eq!(
        scratch.json("mbi-eval combine builtin -o c.csv")["notes"],
        Value::Array(Vec::new())
    );
    let table = scratch.read("c.csv");
    let rows =
        table.lines().skip(1).map(|row| Vec::from_iter(row.split(',').take(6)).join(",") + "\n");
    let digest = Sha256::digest(String::from_iter(rows));
    assert_eq!(
        String::from_iter(digest.iter().map(|byte| format!("{byte:02x}"))),
        "b145340685607aba46d28aed0e274fea43542a976c7e4907285b95df2408cd89"
    );
}

#[test]
fn no_value_in_one_cell_of_the_built_in_sources_moves_another_start_by_more_than_two() {
    let index = |part: BuiltinPart| {
        let index = part.open().unwrap().index().unwrap();
        Vec::from_iter(index.rows().iter().map(|row| row.eval_cp.map(f64::from)))
    };
    let summary = include_str!("../../../../crates/chess960-balance/data/summary/moves.csv");
    let [moves, replies] = ["own_cp", "replies_cp"]
        .map(|name| Vec::from_iter(numbers(summary, name).into_iter().map(Some)));
    let sources = [index(BuiltinPart::Index), moves, index(BuiltinPart::SecondIndex), replies];
    let values = |sources: &[_]| {
        let starts = mbi_stats::combine(sources, &[], RankBy::Distance).unwrap().starts;
        Vec::from_iter(starts.into_iter().map(|start| start.map_or(f64::MAX, |own| own.value)))
    };
    let (before, mut largest) = (values(&sources), 0.0);
    // These are the starts at the two ends, and the one on which the sources disagree most.
    for (source, start) in
        (0..sources.len()).flat_map(|source| [879, 776, 44, 357].map(|start| (source, start)))
    {
        for value in (-60..180).step_by(4).chain([-3500, 3500]) {
            let mut changed = sources.clone();
            changed[source][start] = Some(value.into());
            let after = values(&changed);
            let others = (0..960).filter(|other| *other != start);
            largest = others.map(|at| (after[at] - before[at]).abs()).fold(largest, f64::max);
        }
    }
    println!("Another start moved by at most {largest:.1} centipawns.");
    assert!(largest <= 2.0, "{largest}");
}

#[test]
fn each_start_s_sentence_names_it_and_is_the_same_wherever_it_stands() {
    let scratch = Scratch::with_flags(&[]);
    let exported = scratch.json("mbi-eval export");
    let rows = exported["positions"].as_array().unwrap();
    let mut claims = std::collections::BTreeSet::new();
    for row in rows {
        let sentence = row["sentence"].as_str().unwrap();
        let name = format!("SP {} ({})", row["sp"], row["setup"].as_str().unwrap());
        let (_, claim) = sentence.split_once(&name).unwrap();
        assert!(!claim.contains("fairest") && !claim.contains("least fair"), "{sentence}");
        claims.insert(claim);
    }
    assert!(claims.len() > 25, "{claims:?}");
    let shown = scratch.json("mbi-eval show 776");
    assert_eq!((&shown["sentence"], &shown["san"]), (&rows[776]["sentence"], &rows[776]["san"]));
}

#[test]
fn an_upper_bound_on_the_consensus_picks_lopsided_starts() {
    let scratch = Scratch::with_flags(&[]);
    let consensus =
        |filter: &str| column(&scratch.ok(&format!("mbi-eval export {filter}")), "consensus");
    let mut low = consensus("");
    low.retain(|own| own.parse::<u8>().unwrap() <= 10);
    assert!(!low.is_empty() && consensus("--max-consensus 10") == low);
    let drawn = scratch.json("mbi-eval draw --max-consensus 10 --seed x");
    assert_eq!(drawn["candidates"], low.len());
    assert_eq!(scratch.json(drawn["command"].as_str().unwrap())["drawn"], drawn["drawn"]);
}
