//! Damaged and foreign records in a run's journal, and `repair`, which sets them aside.

use std::fs;

use crate::support::{CommandOutput, Scratch, assert_has};

const RUN: &str = "mbi-eval run --nodes 7k --sp 0-39";

/// Returns the journal line for a record's JSON, with a correct checksum.
fn with_checksum(body: &str) -> String {
    format!("{{\"crc32\":\"{:08x}\",\"record\":{body}}}\n", crc32fast::hash(body.as_bytes()))
}

#[test]
fn a_damaged_record_is_reported_and_searched_again_and_a_torn_one_is_dropped() {
    let scratch = Scratch::with_fake_engine();
    let run = "mbi-eval run --nodes 7k --sp 0-19";
    scratch.ok(run);
    let csv = scratch.ok("mbi-eval export");

    // One record is corrupted, and the last one is cut short as a crash would leave it.
    scratch.corrupt_records("mbi-run", "\"3/3\"", 1);
    let file = &scratch.journal_files("mbi-run")[0];
    let bytes = fs::read(file).unwrap();
    fs::write(file, &bytes[..bytes.len() - 20]).unwrap();

    let CommandOutput { stdout: partial, stderr: warning } = scratch.exits(0, "mbi-eval export");
    assert_eq!(partial.lines().count(), 1 + 18);
    assert_has(&warning, "damaged record");
    assert!(!warning.contains("more"), "{warning}");

    scratch.ok(run);
    assert_eq!(scratch.ok("mbi-eval export"), csv);
}

#[test]
fn a_damaged_record_is_no_longer_reported_once_it_is_searched_again() {
    let scratch = Scratch::with_fake_engine();
    scratch.ok("mbi-eval run --nodes 5k --sp 0-3");
    scratch.corrupt_records("mbi-run", "search", 1);
    assert_has(&scratch.exits(0, "mbi-eval export").stderr, "damaged record");

    scratch.ok("mbi-eval run");
    assert_eq!(scratch.exits(0, "mbi-eval export").stderr, "");
    assert_has(&scratch.ok("mbi-eval repair"), "nothing needs repair");
}

#[test]
fn an_unreadable_record_with_a_good_checksum_counts_as_damage() {
    for (field, misspelled) in [("\"pair\"", "\"pear\""), ("\"search\"", "\"oracle\"")] {
        let scratch = Scratch::with_fake_engine();
        scratch.ok("mbi-eval run --nodes 7k --sp 0-1");
        let expected = scratch.ok("mbi-eval export");
        let journal = scratch.journal_text("mbi-run");
        let (first, rest) = journal.split_once('\n').unwrap();
        let (_, after_key) = first.split_once("\"record\":").unwrap();
        let body = after_key.strip_suffix('}').unwrap();
        let journal = with_checksum(&body.replacen(field, misspelled, 1)) + rest;
        fs::write(&scratch.journal_files("mbi-run")[0], journal).unwrap();

        assert_has(&scratch.exits(0, "mbi-eval export").stderr, "damaged");
        assert_has(&scratch.ok("mbi-eval repair"), "damaged record");

        scratch.ok("mbi-eval run");
        assert_eq!(scratch.ok("mbi-eval export"), expected);
    }
}

#[test]
fn a_journal_file_from_another_engine_or_option_is_refused_and_set_aside() {
    for flags in ["--engine-arg salt=1", "--hash 64", "--option Style=1"] {
        let scratch = Scratch::with_fake_engine();
        scratch.ok(&format!("{RUN} --shard 1/2"));
        scratch.ok(&format!("{RUN} --shard 2/2 --dir other {flags}"));
        let expected = scratch.ok("mbi-eval export");
        scratch.write("mbi-run/journal/copy.jsonl", scratch.journal_text("other"));
        for line in ["mbi-eval export", "mbi-eval run", "mbi-eval merge mbi-run --dir new"] {
            scratch.refuses(line, "copy.jsonl line 1 does not belong to this run");
        }

        assert_has(&scratch.ok("mbi-eval repair"), "set-aside/copy.jsonl");
        assert_eq!(scratch.ok("mbi-eval export"), expected);

        let joined = scratch.journal_text("mbi-run") + &scratch.journal_text("other");
        fs::write(&scratch.journal_files("mbi-run")[0], joined).unwrap();
        scratch.refuses("mbi-eval export", "line 21 does not belong");
    }
}

#[test]
fn repair_finds_which_of_two_records_is_wrong_whichever_comes_first() {
    for name in ["0.jsonl", "z.jsonl"] {
        let scratch = Scratch::with_fake_engine();
        scratch.ok(RUN);
        let expected = scratch.ok("mbi-eval export");
        scratch.ok(&format!(
            "{RUN} --dir faulty --engine-arg fault=miscounts --engine-arg nodes=7000"
        ));
        scratch.write(&format!("mbi-run/journal/{name}"), scratch.journal_text("faulty"));
        scratch.refuses("mbi-eval export", "see `mbi-eval repair`");
        scratch.refuses("mbi-eval repair --engine-arg salt=1", "its engine is");
        assert_has(&scratch.ok("mbi-eval repair"), &format!("set-aside/{name}"));
        assert_eq!(scratch.ok("mbi-eval export"), expected);
        assert_has(&scratch.ok("mbi-eval repair"), "nothing needs repair");
    }
}

#[test]
fn the_advice_for_a_lost_manifest_recovers_the_results() {
    let scratch = Scratch::with_fake_engine();
    scratch.ok(&format!("{RUN} --hash 32"));
    let expected = scratch.ok("mbi-eval export");
    fs::remove_file(scratch.path("mbi-run/manifest.json")).unwrap();
    let advice = scratch.exits(2, "mbi-eval export").stderr;
    assert_has(&advice, "and Hash=32");
    assert_has(&advice, "start the same run in a new folder");

    for (folder, hash) in [("right", 32), ("wrong", 64)] {
        scratch.ok(&format!("{RUN} --hash {hash} --dir {folder} --shard 40/40"));
        scratch.copy_in(&scratch.path("mbi-run/journal"), &format!("{folder}/journal"));
    }

    assert_eq!(scratch.ok("mbi-eval export --dir right"), expected);
    scratch.refuses("mbi-eval export --dir wrong", "does not belong");
}
