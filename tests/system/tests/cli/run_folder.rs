//! A run folder holds the results of one engine and one plan, whatever happens to its files.
//!
//! `repair.rs` tests damaged and foreign records.

use std::fs;

use serde_json::json;

use crate::support::{Background, Scratch, Signal, assert_has, column, expect_exit, wait_until};

const RUN: &str = "mbi-eval run --nodes 7k --sp 0-19";

/// A run that is long enough to be disturbed, if its engine is slowed down.
const LONG_RUN: &str = "mbi-eval run --nodes 7k --sp 0-39";

/// Returns a folder in which [`RUN`] has finished, and that run's export.
fn finished_run() -> (Scratch, String) {
    let scratch = Scratch::with_fake_engine();
    scratch.ok(RUN);
    let csv = scratch.ok("mbi-eval export");
    (scratch, csv)
}

/// Starts a run that takes some seconds, and returns once it has stored a few results.
fn spawn_slow_run(scratch: &Scratch) -> Background {
    let running = scratch.spawn(&format!("{LONG_RUN} --workers 1 --engine-arg search-ms=100"));
    wait_until("searches are stored", || scratch.record_count("mbi-run") > 2);
    running
}

#[test]
fn a_run_refuses_another_engine_option_budget_or_kind() {
    let (scratch, csv) = finished_run();
    let manifest = scratch.read("mbi-run/manifest.json");
    for (line, difference) in [
        ("mbi-eval run --nodes 8k", "its budget is 7k, not 8k"),
        ("mbi-eval run --hash 64", "is Hash=256, not Hash=64"),
        ("mbi-eval run --option style=3", "not Hash=256, Style=3"),
        ("mbi-eval run --engine-arg salt=1", "its engine is Fake (fingerprint"),
        ("mbi-asym run --dir mbi-run", "its kind is an index"),
        ("mbi-asym status --dir mbi-run", "mbi-eval"),
    ] {
        scratch.refuses(line, difference);
    }

    assert_eq!(scratch.read("mbi-run/manifest.json"), manifest);
    assert_eq!(scratch.ok("mbi-eval export"), csv);
}

#[test]
fn a_resumed_run_takes_its_plan_and_options_from_the_folder() {
    let scratch = Scratch::with_fake_engine();
    scratch.ok(&format!("{RUN} --hash 32 --option Style=2 --shard 1/2"));
    assert_has(
        &scratch.ok("mbi-eval run --engine-arg log=commands --workers 1"),
        "7k nodes, Hash=32, Style=2",
    );
    assert_eq!(scratch.read("commands").matches("go nodes 7000").count(), 10);
}

#[test]
fn a_run_is_not_continued_under_another_scheme() {
    let scratch = Scratch::with_fake_engine();
    scratch.ok("mbi-asym hunt --want 1 --nodes 5k");
    scratch.edit_manifest("asym-hunt", |manifest| manifest["schemes"]["hunt"] = json!(9));
    scratch.refuses("mbi-asym hunt", "its scheme of hunting is 9");
}

#[test]
fn a_manifest_with_two_fingerprints_is_refused() {
    let scratch = Scratch::with_fake_engine();
    scratch.ok(LONG_RUN);
    scratch.edit_manifest("mbi-run", |manifest| {
        let mut other = manifest["engines"][0].clone();
        other["name"] = json!("Another");
        other["fingerprint"] = json!("0123456789abcdef");
        manifest["engines"].as_array_mut().unwrap().push(other);
    });
    scratch.refuses("mbi-eval export", "different fingerprints");
}

#[test]
fn a_folder_that_is_not_a_readable_run_is_refused_and_left_alone() {
    let (scratch, _) = finished_run();
    fs::create_dir(scratch.path("photos")).unwrap();
    scratch.write("photos/cat.jpg", "");
    scratch.refuses(&format!("{RUN} --dir photos"), "not a run folder");
    assert_eq!(fs::read_dir(scratch.path("photos")).unwrap().count(), 1);

    let manifest = scratch.read("mbi-run/manifest.json");
    for (text, reason) in [
        (manifest.replace("\"format_version\": 3", "\"format_version\": 4"), "upgrade"),
        (manifest[..100].into(), "is damaged"),
        ("{\"name\": \"a web app\"}".into(), "not a run folder"),
    ] {
        scratch.write("mbi-run/manifest.json", &text);
        scratch.refuses(RUN, reason);
        scratch.refuses("mbi-eval show 0", reason);
        assert_eq!(scratch.read("mbi-run/manifest.json"), text);
    }
}

#[test]
fn a_refused_search_leaves_no_folder() {
    let with_stockfish = Scratch::with_stockfish();
    with_stockfish.refuses_and_changes_nothing(
        "mbi-asym hunt --want 1 --nodes 1k --draw-rate 99.9-100",
        "draw rate is only",
    );

    let scratch = Scratch::with_fake_engine();
    let mut without_slurm = scratch.command("mbi-eval run --nodes 5k --slurm 2 --dir new/run");
    let output = without_slurm.env("PATH", scratch.root()).output().unwrap();
    assert_has(&String::from_utf8_lossy(&output.stderr), "was not found");
    assert!(!scratch.path("new").exists());
}

#[test]
fn a_live_run_locks_out_other_writers_but_not_readers() {
    let scratch = Scratch::with_fake_engine();
    let first = scratch.spawn("mbi-eval run --nodes 7k --workers 1 --engine-arg search-ms=200");
    wait_until("a search is stored", || scratch.record_count("mbi-run") > 0);
    scratch.refuses("mbi-eval run", "another run is doing this work");
    scratch.refuses("mbi-eval run --shard 1/2", "another run is doing this work");
    assert_has(&scratch.ok("mbi-eval show 0"), "BBQNNRKR");

    first.end_with(Signal::Kill);
    assert_eq!(scratch.json("mbi-eval run")["ranked"], 960);
}

#[test]
fn a_run_whose_folder_is_replaced_stops_and_writes_nothing_into_the_new_one() {
    for flags in ["--nodes 7k --engine-arg salt=1", "--nodes 8k"] {
        let scratch = Scratch::with_fake_engine();
        scratch.ok(&format!("mbi-eval run --sp 100 --dir next {flags}"));
        let mut running = spawn_slow_run(&scratch);
        fs::remove_dir_all(scratch.path("mbi-run")).unwrap();
        fs::rename(scratch.path("next"), scratch.path("mbi-run")).unwrap();
        assert_eq!(running.wait().code(), Some(2));
        assert_has(&scratch.spawned_log(), "replaced while in use");
        assert_eq!(scratch.record_count("mbi-run"), 1);
    }
}

#[test]
fn a_run_whose_folder_is_deleted_stops_before_its_end() {
    let scratch = Scratch::with_fake_engine();
    let mut running =
        scratch.spawn("mbi-eval run --nodes 7k --workers 1 --engine-arg search-ms=100");
    wait_until("a search is stored", || scratch.record_count("mbi-run") > 0);
    fs::remove_dir_all(scratch.path("mbi-run")).unwrap();
    assert_eq!(running.wait().code(), Some(2));

    let log = scratch.spawned_log();
    assert!(log.contains("was deleted"), "{log}");
    assert!(!log.contains("960 of 960"), "{log}");
    assert!(!scratch.path("mbi-run").exists());
}

#[test]
fn deleting_or_replacing_the_open_journal_file_loses_nothing() {
    for is_replaced in [true, false] {
        let scratch = Scratch::with_fake_engine();
        let mut running = spawn_slow_run(&scratch);
        let open_file = &scratch.journal_files("mbi-run")[0];
        fs::copy(open_file, scratch.path("copy")).unwrap();
        if is_replaced {
            fs::rename(scratch.path("copy"), open_file).unwrap();
        } else {
            fs::remove_file(open_file).unwrap();
        }
        assert!(running.wait().success(), "{}", scratch.spawned_log());
        assert_eq!(column(&scratch.ok("mbi-eval export"), "sp").len(), 40);
    }
}

#[cfg(unix)]
#[test]
fn running_out_of_space_stops_cleanly() {
    let (scratch, csv) = finished_run();
    let error_under_size_limit = |line: &str| {
        let output = scratch
            .wrapped_command(&["sh", "-c", "ulimit -f 8; exec \"$@\"", "sh"], line)
            .output()
            .unwrap();
        expect_exit(2, line, &output).stderr
    };
    assert_has(&error_under_size_limit(&format!("{RUN} --dir small")), "make room");
    assert!((1..20).contains(&scratch.record_count("small")));

    scratch.ok(&format!("{RUN} --dir small"));
    assert_eq!(scratch.ok("mbi-eval export --dir small"), csv);

    scratch.write("old.json", "old");
    assert_has(&error_under_size_limit("mbi-eval export -o old.json"), "cannot write");
    assert_eq!(scratch.read("old.json"), "old");
}
