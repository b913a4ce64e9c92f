//! One folder holds one engine's results, whatever is done to its files.

use std::fs;

use serde_json::json;

use crate::support::{Running, Scratch, assert_has, column, wait_until};

const RUN: &str = "mbi-eval run --nodes 7k --sp 0-39";

fn sealed(body: &str) -> String {
    format!("{{\"crc32\":\"{:08x}\",\"record\":{body}}}\n", crc32fast::hash(body.as_bytes()))
}

fn journal_text(scratch: &Scratch, run: &str) -> String {
    scratch.journal_files(run).iter().map(|file| fs::read_to_string(file).unwrap()).collect()
}

/// A run that takes some seconds, once it has stored a few results.
fn slow_run(scratch: &Scratch) -> Running {
    let running = scratch.spawn(&format!("{RUN} --workers 1 --engine-arg search-ms=100"));
    wait_until("searches are stored", || scratch.record_count("mbi-run") > 2);
    running
}

#[test]
fn a_copied_file_of_another_engine_or_hash_is_named_refused_and_set_aside() {
    for other in ["--engine-arg salt=1", "--hash 64", "--option Style=1"] {
        let scratch = Scratch::fake();
        scratch.ok(&format!("{RUN} --shard 1/2"));
        scratch.ok(&format!("{RUN} --shard 2/2 --dir other {other}"));
        let own = scratch.ok("mbi-eval export");
        fs::write(scratch.path("mbi-run/journal/copy.jsonl"), journal_text(&scratch, "other"))
            .unwrap();
        for line in ["mbi-eval export", "mbi-eval run", "mbi-eval merge mbi-run --dir new"] {
            scratch.refuses(line, "copy.jsonl line 1 does not belong to this run");
        }
        assert_has(&scratch.ok("mbi-eval repair"), "set-aside/copy.jsonl");
        assert_eq!(scratch.ok("mbi-eval export"), own);

        let joined = journal_text(&scratch, "mbi-run") + &journal_text(&scratch, "other");
        fs::write(&scratch.journal_files("mbi-run")[0], joined).unwrap();
        scratch.refuses("mbi-eval export", "line 21 does not belong");
    }
}

#[test]
fn a_run_whose_folder_is_given_to_another_stops_and_leaves_nothing_there() {
    for other in ["--nodes 7k --engine-arg salt=1", "--nodes 8k"] {
        let scratch = Scratch::fake();
        scratch.ok(&format!("mbi-eval run --sp 100 --dir next {other}"));
        let mut old = slow_run(&scratch);
        fs::remove_dir_all(scratch.path("mbi-run")).unwrap();
        fs::rename(scratch.path("next"), scratch.path("mbi-run")).unwrap();
        assert_eq!(old.0.wait().unwrap().code(), Some(2));
        assert_has(&scratch.read("spawned.log"), "replaced while in use");
        assert_eq!(scratch.record_count("mbi-run"), 1);
    }
}

#[test]
fn a_run_whose_folder_is_deleted_stops_before_its_end() {
    let scratch = Scratch::fake();
    let mut running =
        scratch.spawn("mbi-eval run --nodes 7k --workers 1 --engine-arg search-ms=100");
    wait_until("a search is stored", || scratch.record_count("mbi-run") > 0);
    fs::remove_dir_all(scratch.path("mbi-run")).unwrap();
    assert_eq!(running.0.wait().unwrap().code(), Some(2));
    let log = scratch.read("spawned.log");
    assert!(log.contains("was deleted") && !log.contains("960 of 960"), "{log}");
    assert!(!scratch.path("mbi-run").exists());
}

#[test]
fn a_live_file_that_is_deleted_or_replaced_by_a_copy_loses_nothing() {
    for is_replaced in [true, false] {
        let scratch = Scratch::fake();
        let mut running = slow_run(&scratch);
        let live = &scratch.journal_files("mbi-run")[0];
        fs::copy(live, scratch.path("copy")).unwrap();
        if is_replaced { fs::rename(scratch.path("copy"), live) } else { fs::remove_file(live) }
            .unwrap();
        assert!(running.0.wait().unwrap().success(), "{}", scratch.read("spawned.log"));
        assert_eq!(column(&scratch.ok("mbi-eval export"), "sp").len(), 40);
    }
}

#[test]
fn repair_finds_which_of_two_records_is_wrong_whichever_comes_first() {
    for name in ["0.jsonl", "z.jsonl"] {
        let scratch = Scratch::fake();
        scratch.ok(RUN);
        let expected = scratch.ok("mbi-eval export");
        scratch.ok(&format!(
            "{RUN} --dir faulty --engine-arg fault=miscounts --engine-arg nodes=7000"
        ));
        fs::write(scratch.path("mbi-run/journal").join(name), journal_text(&scratch, "faulty"))
            .unwrap();
        scratch.refuses("mbi-eval export", "see `mbi-eval repair`");
        scratch.refuses("mbi-eval repair --engine-arg salt=1", "its engine is");
        assert_has(&scratch.ok("mbi-eval repair"), &format!("set-aside/{name}"));
        assert_eq!(scratch.ok("mbi-eval export"), expected);
        assert_has(&scratch.ok("mbi-eval repair"), "nothing needs repair");
    }
}

#[test]
fn a_spoiled_record_with_a_good_checksum_is_damage_and_is_searched_again() {
    for (field, spoiled) in [("\"pair\"", "\"pear\""), ("\"search\"", "\"oracle\"")] {
        let scratch = Scratch::fake();
        scratch.ok("mbi-eval run --nodes 7k --sp 0-1");
        let expected = scratch.ok("mbi-eval export");
        let journal = journal_text(&scratch, "mbi-run");
        let (first, rest) = journal.split_once('\n').unwrap();
        let body = first.split_once("\"record\":").unwrap().1.strip_suffix('}').unwrap();
        let journal = sealed(&body.replacen(field, spoiled, 1)) + rest;
        fs::write(&scratch.journal_files("mbi-run")[0], journal).unwrap();

        assert_has(&scratch.exits(0, "mbi-eval export").1, "damaged");
        assert_has(&scratch.ok("mbi-eval repair"), "damaged record");
        scratch.ok("mbi-eval run");
        assert_eq!(scratch.ok("mbi-eval export"), expected);
    }
}

#[test]
fn a_run_is_not_continued_under_another_scheme() {
    let scratch = Scratch::fake();
    scratch.ok("mbi-asym hunt --want 1 --nodes 5k");
    scratch.edit_manifest("asym-hunt", |manifest| manifest["schemes"]["hunt"] = json!(9));
    scratch.refuses("mbi-asym hunt", "its scheme of hunting is 9");
}

#[test]
fn a_manifest_with_two_fingerprints_is_refused() {
    let scratch = Scratch::fake();
    scratch.ok(RUN);
    scratch.edit_manifest("mbi-run", |manifest| {
        let mut other = manifest["engines"][0].clone();
        (other["name"], other["fingerprint"]) = (json!("Another"), json!("0123456789abcdef"));
        manifest["engines"].as_array_mut().unwrap().push(other);
    });
    scratch.refuses("mbi-eval export", "different fingerprints");
}

#[test]
fn the_advice_for_a_lost_manifest_recovers_the_results() {
    let scratch = Scratch::fake();
    scratch.ok(&format!("{RUN} --hash 32"));
    let expected = scratch.ok("mbi-eval export");
    fs::remove_file(scratch.path("mbi-run/manifest.json")).unwrap();
    let (_, advice) = scratch.exits(2, "mbi-eval export");
    assert_has(&advice, "and Hash=32");
    assert_has(&advice, "start the same run in a new folder");

    for (folder, hash) in [("right", 32), ("wrong", 64)] {
        scratch.ok(&format!("{RUN} --hash {hash} --dir {folder} --shard 40/40"));
        scratch.copy_in(&scratch.path("mbi-run/journal"), &format!("{folder}/journal"));
    }
    assert_eq!(scratch.ok("mbi-eval export --dir right"), expected);
    scratch.refuses("mbi-eval export --dir wrong", "does not belong");
}
