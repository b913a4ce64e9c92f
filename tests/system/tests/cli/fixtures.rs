//! Run folders that a release wrote open, whole, in every later one.

use std::{fs, thread, time::Instant};

use crate::support::{
    Scratch, assert_extends, assert_has, assert_holds, files_under, fixture, wait_until,
};

const KINDS: [(&str, &str, &[&str]); 3] = [
    ("mbi-eval", "index", &["csv", "pgn"]),
    ("mbi-asym", "pairs", &["csv", "pgn"]),
    ("mbi-asym", "hunt", &["csv"]),
];

#[track_caller]
fn assert_exports_as_ever(scratch: &Scratch, version: u32, kind: &str, folder: &str) {
    let (program, _, formats) = KINDS.into_iter().find(|known| known.1 == kind).unwrap();
    for format in formats {
        let (export, notes) =
            scratch.exits(0, &format!("{program} export --format {format} --dir {folder} --quiet"));
        assert_eq!(notes, "");
        let expected = fs::read_to_string(fixture(&format!("format-{version}/{kind}.{format}")));
        assert_extends(&export, &expected.unwrap());
    }
}

#[test]
fn folders_of_every_format_give_the_exports_that_they_always_gave() {
    for version in [1, 2] {
        let scratch = Scratch::with_flags(&[]);
        for (program, kind, _) in KINDS {
            let original = fixture(&format!("format-{version}/{kind}"));
            scratch.copy_in(&original, kind);
            assert_eq!(scratch.manifest(kind)["format_version"], version);
            assert_exports_as_ever(&scratch, version, kind, kind);
            scratch.ok(&format!("{program} report --dir {kind} -o {kind}-report"));

            let merge = scratch.ok(&format!("{program} merge {kind} --dir merged-{kind}"));
            assert_has(&merge, "Nothing is missing");
            assert_exports_as_ever(&scratch, version, kind, &format!("merged-{kind}"));
            assert!(files_under(&scratch.path(kind)) == files_under(&original), "reading wrote");
        }
    }
}

#[test]
fn plans_that_came_with_format_2_give_the_exports_that_they_always_gave() {
    let scratch = Scratch::with_flags(&[]);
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
            assert_extends(&export, &expected);
        } else {
            assert_holds(&export.parse().unwrap(), &expected.parse().unwrap(), kind);
        }
    }
}

#[test]
fn the_first_write_migrates_a_folder_of_format_1_and_a_refusal_does_not() {
    let scratch = Scratch::fake();
    for (program, kind, _) in KINDS {
        let original = fixture(&format!("format-1/{kind}"));
        scratch.copy_in(&original, kind);
        scratch.refuses(&format!("{program} validate --dir {kind}"), "its engine is");
        assert!(files_under(&scratch.path(kind)) == files_under(&original));

        scratch.copy_in(&original, &format!("other-{kind}"));
        scratch.ok(&format!("{program} merge other-{kind} --dir {kind}"));
        assert_eq!(scratch.manifest(kind)["format_version"], 3);
        assert_exports_as_ever(&scratch, 1, kind, kind);
    }
    assert_eq!(scratch.manifest("index")["validation"]["nodes"], 2000);
}

#[test]
fn a_file_of_format_1_gets_into_a_later_folder_only_with_its_manifest() {
    let scratch = Scratch::with_flags(&[]);
    scratch.copy_in(&fixture("format-1/index"), "old");
    scratch.ok("mbi-eval merge old --dir new");
    scratch.copy_in(&scratch.path("old/journal"), "new/journal");
    scratch.refuses("mbi-eval export --dir new", "does not say which engine it is from");
}

#[test]
fn every_fixture_opens_whole() {
    let scratch = Scratch::with_flags(&[]);
    let files = files_under(&fixture(""));
    let folders = files.keys().filter(|path| path.ends_with("manifest.json"));
    for folder in folders.map(|manifest| fixture("").join(manifest.parent().unwrap())) {
        let run = chess960_balance::Run::open(&folder).unwrap();
        assert_eq!(run.damage_note(), None);
        assert_eq!(run.missing().unwrap(), Default::default(), "{}", folder.display());
    }
    let events = files.iter().filter(|(path, _)| path.to_string_lossy().starts_with("event-"));
    for (_, event) in events {
        scratch.write("event.json", event);
        let stored: serde_json::Value = serde_json::from_slice(event).unwrap();
        let found = scratch.json("mbi-eval event check event.json");
        let draws = |json: &serde_json::Value, field: &str| json[field].as_array().unwrap().len();
        assert_eq!(draws(&found, "rounds") + draws(&found, "voided"), draws(&stored, "rounds"));
    }
}

#[test]
fn a_folder_is_not_migrated_while_an_earlier_release_writes_there() {
    let scratch = Scratch::with_flags(&[]);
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
    let scratch = Scratch::with_flags(&[]);
    scratch.copy_in(&fixture("format-1/pairs"), "original");
    let start_migration = |folder: &str| {
        scratch.copy_in(&scratch.path("original"), folder);
        let running = scratch.spawn(&format!("mbi-asym merge original --dir {folder}"));
        let first = &scratch.journal_files(folder)[0];
        while !fs::read_to_string(first).unwrap().contains("origin") {
            thread::yield_now();
        }
        (running, Instant::now())
    };
    let (_running, began) = start_migration("timed");
    wait_until("it has migrated", || scratch.manifest("timed")["format_version"] == 3);
    let length = began.elapsed();

    for moment in 0..MOMENTS {
        let folder = format!("killed{moment}");
        let (running, _) = start_migration(&folder);
        thread::sleep(length * moment / MOMENTS);
        drop(running);
        assert_exports_as_ever(&scratch, 1, "pairs", &folder);
        scratch.ok(&format!("mbi-asym merge original --dir {folder}"));
        assert_exports_as_ever(&scratch, 1, "pairs", &folder);
        assert_eq!(scratch.record_count(&folder), scratch.record_count("original"));
    }
}

#[test]
fn a_migration_that_stopped_between_two_files_goes_on() {
    let scratch = Scratch::with_flags(&[]);
    for folder in ["original", "done", "cut"] {
        scratch.copy_in(&fixture("format-1/pairs"), folder);
    }
    scratch.ok("mbi-asym merge original --dir done");
    fs::copy(&scratch.journal_files("done")[0], &scratch.journal_files("cut")[0]).unwrap();
    assert_exports_as_ever(&scratch, 1, "pairs", "cut");
    scratch.ok("mbi-asym merge original --dir cut");
    assert!(
        files_under(&scratch.path("cut/journal")) == files_under(&scratch.path("done/journal"))
    );
}
