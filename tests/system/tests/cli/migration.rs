//! Run folders that one release wrote open in every later release, and migrate on the first write.

use std::{fs, thread, time::Instant};

use chess960_balance::Run;
use serde_json::Value;

use crate::support::{
    CommandOutput, Scratch, assert_csv_extends, assert_has, assert_json_extends, files_under,
    fixture, wait_until,
};

/// A kind of run, of which `fixtures/format-1` and `fixtures/format-2` each have a folder.
struct RunKind {
    program: &'static str,
    kind: &'static str,
    /// The formats in which the run's exports are stored beside its folder.
    formats: &'static [&'static str],
}

const KINDS: [RunKind; 3] = [
    RunKind { program: "mbi-eval", kind: "index", formats: &["csv", "pgn"] },
    RunKind { program: "mbi-asym", kind: "pairs", formats: &["csv", "pgn"] },
    RunKind { program: "mbi-asym", kind: "hunt", formats: &["csv"] },
];

/// Checks that `folder` gives the exports that are stored with the fixture of this version and kind.
#[track_caller]
fn assert_exports_match_fixture(scratch: &Scratch, version: u32, kind: &str, folder: &str) {
    let RunKind { program, formats, .. } =
        KINDS.into_iter().find(|known| known.kind == kind).unwrap();
    for format in formats {
        let CommandOutput { stdout: export, stderr: notes } =
            scratch.exits(0, &format!("{program} export --format {format} --dir {folder} --quiet"));
        assert_eq!(notes, "");

        let expected = fixture(&format!("format-{version}/{kind}.{format}"));
        assert_csv_extends(&export, &fs::read_to_string(expected).unwrap());
    }
}

#[test]
fn folders_of_every_format_give_the_exports_that_they_always_gave() {
    for version in [1, 2] {
        let scratch = Scratch::new();
        for RunKind { program, kind, .. } in KINDS {
            let original = fixture(&format!("format-{version}/{kind}"));
            scratch.copy_in(&original, kind);
            assert_eq!(scratch.manifest(kind)["format_version"], version);
            assert_exports_match_fixture(&scratch, version, kind, kind);
            scratch.ok(&format!("{program} report --dir {kind} -o {kind}-report"));

            let merge = scratch.ok(&format!("{program} merge {kind} --dir merged-{kind}"));
            assert_has(&merge, "Nothing is missing");
            assert_exports_match_fixture(&scratch, version, kind, &format!("merged-{kind}"));
            assert!(
                files_under(&scratch.path(kind)) == files_under(&original),
                "reading changed the folder"
            );
        }
    }
}

#[test]
fn plans_that_came_with_format_2_give_the_exports_that_they_always_gave() {
    let scratch = Scratch::new();
    for (program, kind, format) in
        [("mbi-eval", "moves", "moves"), ("mbi-asym", "goal", "csv"), ("mbi-asym", "sides", "csv")]
    {
        scratch.copy_in(&fixture(&format!("format-2/{kind}")), kind);
        assert_has(
            &scratch.ok(&format!("{program} merge {kind} --dir {kind}2")),
            "Nothing is missing",
        );

        let expected = fs::read_to_string(fixture(&format!("format-2/{kind}.{format}"))).unwrap();
        let export = scratch.ok(&format!("{program} export --format {format} --dir {kind}2"));
        if format == "csv" {
            assert_csv_extends(&export, &expected);
        } else {
            assert_json_extends(&export.parse().unwrap(), &expected.parse().unwrap(), kind);
        }
    }
}

#[test]
fn every_run_and_event_in_the_fixtures_opens_with_nothing_missing() {
    let scratch = Scratch::new();
    let files = files_under(&fixture(""));
    for manifest in files.keys().filter(|path| path.ends_with("manifest.json")) {
        let folder = fixture("").join(manifest.parent().unwrap());
        let run = Run::open(&folder).unwrap();
        assert_eq!(run.damage_note(), None);
        assert_eq!(run.missing().unwrap(), Default::default(), "{}", folder.display());
    }

    let events = files.iter().filter(|(path, _)| path.to_string_lossy().starts_with("event-"));
    for (_, event) in events {
        scratch.write("event.json", event);
        let stored: Value = serde_json::from_slice(event).unwrap();
        let checked = scratch.json("mbi-eval event check event.json");
        let count = |json: &Value, field: &str| json[field].as_array().unwrap().len();
        assert_eq!(count(&checked, "rounds") + count(&checked, "voided"), count(&stored, "rounds"));
    }
}

#[test]
fn the_first_write_migrates_a_folder_of_format_1_and_a_refusal_does_not() {
    let scratch = Scratch::with_fake_engine();
    for RunKind { program, kind, .. } in KINDS {
        let original = fixture(&format!("format-1/{kind}"));
        scratch.copy_in(&original, kind);
        scratch.refuses(&format!("{program} validate --dir {kind}"), "its engine is");
        assert!(files_under(&scratch.path(kind)) == files_under(&original));

        scratch.copy_in(&original, &format!("other-{kind}"));
        scratch.ok(&format!("{program} merge other-{kind} --dir {kind}"));
        assert_eq!(scratch.manifest(kind)["format_version"], 3);
        assert_exports_match_fixture(&scratch, 1, kind, kind);
    }

    assert_eq!(scratch.manifest("index")["validation"]["nodes"], 2000);
}

#[test]
fn a_journal_file_of_format_1_is_refused_in_a_folder_of_a_later_format() {
    let scratch = Scratch::new();
    scratch.copy_in(&fixture("format-1/index"), "old");
    scratch.ok("mbi-eval merge old --dir new");
    scratch.copy_in(&scratch.path("old/journal"), "new/journal");
    scratch.refuses("mbi-eval export --dir new", "does not say which engine it is from");
}

#[test]
fn a_folder_is_not_migrated_while_an_earlier_release_writes_there() {
    let scratch = Scratch::new();
    scratch.copy_in(&fixture("format-1/index"), "original");
    scratch.copy_in(&fixture("format-1/index"), "mbi-run");
    // This is the lock that 1.0.0 holds while it searches.
    fs::create_dir(scratch.path("mbi-run/locks")).unwrap();
    let lock = fs::File::create(scratch.path("mbi-run/locks/index-1-of-2")).unwrap();
    lock.lock().unwrap();
    scratch.refuses("mbi-eval merge original", "an earlier release is at work");
    assert_eq!(scratch.manifest("mbi-run")["format_version"], 1);

    drop(lock);
    scratch.ok("mbi-eval merge original");
    assert_eq!(scratch.manifest("mbi-run")["format_version"], 3);
}

#[test]
fn a_kill_at_any_moment_of_a_migration_loses_nothing() {
    const MOMENTS: u32 = 20;
    let scratch = Scratch::new();
    scratch.copy_in(&fixture("format-1/pairs"), "original");

    // Returns as soon as the first file is migrated, which adds `origin` to its records.
    let start_migration = |folder: &str| {
        scratch.copy_in(&scratch.path("original"), folder);
        let running = scratch.spawn(&format!("mbi-asym merge original --dir {folder}"));
        let first_file = &scratch.journal_files(folder)[0];
        while !fs::read_to_string(first_file).unwrap().contains("origin") {
            thread::yield_now();
        }
        (running, Instant::now())
    };

    // One migration is timed, so that the kills can be spread over its duration.
    let (_running, began) = start_migration("timed");
    wait_until("the folder has migrated", || scratch.manifest("timed")["format_version"] == 3);
    let duration = began.elapsed();

    for moment in 0..MOMENTS {
        let folder = format!("killed{moment}");
        let (running, _) = start_migration(&folder);
        thread::sleep(duration * moment / MOMENTS);
        drop(running);
        assert_exports_match_fixture(&scratch, 1, "pairs", &folder);

        scratch.ok(&format!("mbi-asym merge original --dir {folder}"));
        assert_exports_match_fixture(&scratch, 1, "pairs", &folder);
        assert_eq!(scratch.record_count(&folder), scratch.record_count("original"));
    }
}

#[test]
fn a_migration_that_stopped_between_two_files_is_resumed() {
    let scratch = Scratch::new();
    for folder in ["original", "done", "cut"] {
        scratch.copy_in(&fixture("format-1/pairs"), folder);
    }

    scratch.ok("mbi-asym merge original --dir done");
    fs::copy(&scratch.journal_files("done")[0], &scratch.journal_files("cut")[0]).unwrap();
    assert_exports_match_fixture(&scratch, 1, "pairs", "cut");

    scratch.ok("mbi-asym merge original --dir cut");
    assert!(
        files_under(&scratch.path("cut/journal")) == files_under(&scratch.path("done/journal"))
    );
}
