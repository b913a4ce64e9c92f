//! What an output may replace.

use std::fs;

use crate::support::{Scratch, files_under};

#[test]
fn no_output_lands_on_a_part_of_any_run() {
    let scratch = Scratch::fake();
    scratch.ok("mbi-eval run --nodes 2k --sp 0-2");
    scratch.ok("mbi-asym hunt --want 1 --nodes 2k");
    let before = files_under(&scratch.path(""));
    let live = scratch.journal_files("mbi-run")[0].display().to_string();
    for target in [
        "mbi-run/manifest.json",
        &live,
        "asym-hunt/journal/../manifest.json",
        "asym-hunt/journal/new.jsonl",
    ] {
        scratch.refuses(&format!("mbi-eval export -o {target}"), "write over a part of the run");
    }
    scratch.refuses("mbi-eval report --force -o asym-hunt/journal", "a part of the run");
    assert!(files_under(&scratch.path("")) == before);

    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(&live, scratch.path("link.csv")).unwrap();
        scratch.refuses("mbi-eval export -o link.csv", "a part of the run");
    }
    for harmless in ["manifest.json", "mbi-run/index.csv", "mbi-run/index.csv"] {
        scratch.ok(&format!("mbi-eval export -o {harmless}"));
    }
}

#[test]
fn a_report_replaces_only_an_earlier_report_and_takes_its_stale_downloads_away() {
    let scratch = Scratch::fake();
    scratch.ok("mbi-eval run --nodes 2k --sp 0-2");
    scratch.ok("mbi-asym hunt --want 1 --nodes 2k");
    for own in ["index.html", "events.html", "index.csv"] {
        fs::create_dir(scratch.path(own)).unwrap();
        fs::write(scratch.path(own).join(own), "mine").unwrap();
        scratch.refuses(&format!("mbi-eval report -o {own}"), "--force");
        assert_eq!(files_under(&scratch.path(own)).into_values().collect::<Vec<_>>(), [b"mine"]);
        scratch.ok(&format!("mbi-eval report -o {own} --force"));
    }

    scratch.ok("mbi-eval report -o site");
    fs::write(scratch.path("site/notes.txt"), "mine").unwrap();
    scratch.refuses("mbi-asym report -o site", "holds a report of starts");
    scratch.ok("mbi-asym report -o site --force");
    assert!(!scratch.path("site/index.csv").exists() && scratch.path("site/finds.json").exists());
    assert_eq!(scratch.read("site/notes.txt"), "mine");

    for page in ["index.html", "method.html"] {
        fs::write(scratch.path("site").join(page), "mine").unwrap();
        scratch.refuses("mbi-asym report -o site", "--force");
        scratch.ok("mbi-asym report -o site --force");
    }
}

#[test]
fn a_report_removes_and_replaces_only_the_bytes_that_it_wrote() {
    let scratch = Scratch::fake();
    scratch.ok("mbi-eval run --nodes 2k --sp 0-2");
    scratch.ok("mbi-eval report --builtin -o site");
    scratch.write("site/games.pgn", "mine");
    scratch.ok("mbi-eval report -o site");
    assert_eq!(scratch.read("site/games.pgn"), "mine");

    scratch.write("site/index.csv", "mine");
    scratch.refuses("mbi-eval report -o site", "index.csv");
    assert_eq!(scratch.read("site/index.csv"), "mine");
}

#[cfg(unix)]
#[test]
fn a_file_that_is_written_over_keeps_its_mode() {
    use std::os::unix::fs::PermissionsExt;

    let scratch = Scratch::with_flags(&[]);
    fs::write(scratch.path("private.csv"), "").unwrap();
    fs::set_permissions(scratch.path("private.csv"), fs::Permissions::from_mode(0o600)).unwrap();
    scratch.ok("mbi-eval export -o private.csv");
    assert_eq!(
        fs::metadata(scratch.path("private.csv")).unwrap().permissions().mode() & 0o777,
        0o600
    );
}
