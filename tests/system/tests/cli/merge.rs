//! `merge`, which adds the records of other run folders to a run, and `--shard`, which splits a run.

use std::{collections::BTreeSet, fs, io, path::Path};

use chess960_balance::merge;
use proptest::{prelude::*, sample::Index, test_runner::RngSeed};

use crate::support::{Scratch, assert_has, files_under, fixture};

#[test]
fn shards_merged_in_any_order_equal_a_single_run() {
    let scratch = Scratch::with_stockfish();
    for (program, run) in [
        ("mbi-eval", "run --nodes 2k --sp 0-10"),
        ("mbi-asym", "run --stages 1k:90,2k:90 --sample 20 --keep 2 --doublings 1"),
    ] {
        let folder_of = |name: &str| format!("{program}-{name}");
        scratch.ok(&format!("{program} {run} --dir {}", folder_of("single")));
        for shard in ["1", "2", "3"] {
            scratch.ok(&format!("{program} {run} --shard {shard}/3 --dir {}", folder_of(shard)));
        }

        let merge = |target: &str, sources: &[&str]| {
            let sources: Vec<String> = sources.iter().map(|source| folder_of(source)).collect();
            scratch.ok(&format!(
                "{program} merge {} --dir {}",
                sources.join(" "),
                folder_of(target)
            ))
        };
        assert_has(&merge("a", &["3", "1"]), "Still missing");
        assert_has(&merge("a", &["2", "1", "a"]), "Nothing is missing");

        merge("b", &["1", "2", "3"]);
        for merged in ["a", "b"] {
            scratch.ok(&format!("{program} run --dir {}", folder_of(merged)));
            assert!(
                scratch.exports(program, &folder_of(merged))
                    == scratch.exports(program, &folder_of("single"))
            );
        }
    }
}

#[test]
fn shards_of_a_validation_merge_too() {
    let scratch = Scratch::with_fake_engine();
    let validate = "mbi-eval validate --games 2 --move-nodes 1k";
    scratch.ok("mbi-eval run --nodes 2k --sp 0-2");
    for shard in 1..=2 {
        scratch.ok(&format!("mbi-eval merge mbi-run --dir {shard}"));
        scratch.ok(&format!("{validate} --shard {shard}/2 --dir {shard}"));
    }

    assert_has(&scratch.ok("mbi-eval merge 2 --dir merged"), "3 games");
    assert_has(&scratch.ok("mbi-eval merge 1 --dir merged"), "Nothing is missing");

    scratch.ok(validate);
    assert!(scratch.exports("mbi-eval", "merged") == scratch.exports("mbi-eval", "mbi-run"));
}

#[test]
fn indexes_of_the_same_starts_join_their_budgets_with_no_search() {
    let scratch = Scratch::with_stockfish();
    scratch.ok("mbi-eval run --nodes 2k --sp 0-3 --dir deepened");
    scratch.ok("mbi-eval deepen --nodes 9k --dir deepened");
    scratch.ok("mbi-eval run --nodes 2k --sp 0-3 --dir shallow");
    scratch.ok("mbi-eval run --nodes 9k --sp 0-3 --dir deep");
    assert_has(&scratch.ok("mbi-eval merge deep --dir shallow"), "Nothing is missing");
    assert_eq!(scratch.manifest("shallow"), scratch.manifest("deepened"));
    assert!(scratch.exports("mbi-eval", "shallow") == scratch.exports("mbi-eval", "deepened"));
}

#[test]
fn runs_that_do_not_belong_together_leave_the_target_unchanged() {
    let scratch = Scratch::with_fake_engine();
    let run = "mbi-eval run --sp 0-5";
    scratch.ok("mbi-eval run --sp 0-2 --nodes 7k");
    let manifest = scratch.read("mbi-run/manifest.json");
    for (folder, flags, reason) in [
        ("budget", "--nodes 8k", "its budget"),
        ("engine", "--nodes 7k --engine-arg salt=1", "its engine"),
        ("faulty", "--nodes 7k --engine-arg fault=miscounts --engine-arg nodes=7000", "disagree"),
    ] {
        scratch.ok(&format!("{run} --dir {folder} {flags}"));
        scratch.refuses(&format!("mbi-eval merge {folder}"), reason);
        scratch.refuses(&format!("mbi-eval merge mbi-run {folder} --dir new"), reason);
    }

    assert_eq!(scratch.read("mbi-run/manifest.json"), manifest);
    assert_eq!(scratch.record_count("mbi-run"), 3);
    assert!(!scratch.path("new").exists());
}

#[test]
fn binaries_that_search_alike_may_mix_and_are_all_recorded() {
    let scratch = Scratch::with_fake_engine();
    scratch.ok("mbi-eval run --nodes 7k --sp 0 --dir a --engine-arg name=Native");
    scratch.ok("mbi-eval run --nodes 7k --sp 1 --dir b --engine-arg name=Portable");
    scratch.ok("mbi-eval merge a b --dir ab");
    scratch.ok("mbi-eval merge b a --dir ba");
    assert_eq!(scratch.read("ab/manifest.json"), scratch.read("ba/manifest.json"));
    assert_has(&scratch.read("ab/manifest.json"), "Native");
    assert_has(&scratch.read("ab/manifest.json"), "Portable");
}

const FOLDER_COUNT: usize = 4;

/// Returns the lines of a run folder's journal.
fn records_in(folder: &Path) -> Vec<String> {
    let journal = folder.join("journal");
    if !journal.exists() {
        return Vec::new();
    }
    let bytes = files_under(&journal).into_values().flatten().collect();
    String::from_utf8(bytes).unwrap().split_inclusive('\n').map(String::from).collect()
}

/// Writes a run folder that has the manifest of the run `original`, and only these records.
fn write_partial_run(folder: &Path, original: &Path, records: &[String]) -> io::Result<()> {
    fs::create_dir_all(folder.join("journal"))?;
    fs::copy(original.join("manifest.json"), folder.join("manifest.json"))?;
    fs::write(folder.join("journal/own.jsonl"), records.concat())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 24,
        rng_seed: RngSeed::Fixed(960),
        ..Default::default()
    })]

    /// `holders[record][folder]` says whether a folder begins with a copy of a record.
    #[test]
    fn merging_in_any_order_gives_the_union_of_the_records(
        kind in prop::sample::select(&["pairs", "hunt", "index"][..]),
        holders in prop::collection::vec(any::<[bool; FOLDER_COUNT]>(), 60),
        order in Just((0..FOLDER_COUNT).collect::<Vec<_>>()).prop_shuffle(),
        targets in any::<[Index; FOLDER_COUNT - 1]>(),
    ) {
        let scratch = Scratch::new();
        let original = fixture(&format!("format-2/{kind}"));
        let records = records_in(&original);

        let mut folders = Vec::new();
        let mut union = BTreeSet::new();
        for number in order {
            let held: Vec<String> = records
                .iter()
                .zip(&holders)
                .filter(|(_, is_held_by)| is_held_by[number])
                .map(|(record, _)| record.clone())
                .collect();
            let folder = scratch.path(&number.to_string());
            write_partial_run(&folder, &original, &held)?;
            folders.push(folder);
            union.extend(held);
        }

        // Each folder goes into a random later one, so the merges form a random tree.
        for (index, target) in targets.iter().enumerate() {
            merge(target.get(&folders[index + 1..]), &folders[index..=index])?;
        }

        let (last, others) = folders.split_last().unwrap();
        let fresh = scratch.path("fresh");
        prop_assert_eq!(merge(last, others)?.added, 0);
        prop_assert_eq!(merge(&fresh, &folders)?.added, union.len());

        for merged in [last, &fresh] {
            let mut records = records_in(merged);
            records.sort();
            prop_assert!(records.iter().eq(&union));
        }
    }
}
