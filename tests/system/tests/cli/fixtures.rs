//! Run folders that a release wrote open, whole, in every later one.

use std::fs;

use crate::support::{Scratch, assert_extends, assert_has, assert_holds, files_under, fixture};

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
        assert_eq!(scratch.manifest(kind)["format_version"], 2);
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
