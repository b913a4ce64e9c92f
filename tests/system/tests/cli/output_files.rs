//! `-o`: which files an output may replace, and which names it may have.

use std::{fs, path::Path};

use crate::support::{Scratch, files_under, fixture, wait_until};

fn set_read_only(path: &Path) {
    let mut permissions = fs::metadata(path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(path, permissions).unwrap();
}

#[test]
fn no_command_writes_over_a_file_that_it_reads() {
    let scratch = Scratch::with_inputs();
    scratch.ok("mbi-eval combine builtin -o c.csv");
    fs::hard_link(scratch.path("ten-starts.csv"), scratch.path("link.csv")).unwrap();
    for line in [
        "mbi-eval games games.pgn -o games.pgn",
        "mbi-asym games tag-twice.pgn games.pgn -o ./games.pgn",
        "mbi-eval compare builtin ten-starts.csv -o link.csv",
        "mbi-eval combine builtin ten-starts.csv -o ten-starts.csv",
        "mbi-eval export --exclude-file ten-starts.csv -o ten-starts.csv",
        "mbi-eval export --consensus c.csv -o c.csv",
        "mbi-asym draw --seed x --exclude-file games.pgn -o games.pgn",
        "mbi-eval report --games games.pgn --force -o .",
    ] {
        scratch.refuses_and_changes_nothing(line, "refusing to overwrite");
    }
}

#[test]
fn no_command_writes_over_a_part_of_any_run() {
    let scratch = Scratch::with_fake_engine();
    scratch.ok("mbi-eval run --nodes 2k --sp 0-2");
    scratch.ok("mbi-asym hunt --want 1 --nodes 2k");
    let before = files_under(scratch.root());
    let journal_file = scratch.journal_files("mbi-run")[0].display().to_string();
    for target in [
        "mbi-run/manifest.json",
        &journal_file,
        "asym-hunt/journal/../manifest.json",
        "asym-hunt/journal/new.jsonl",
    ] {
        scratch.refuses(&format!("mbi-eval export -o {target}"), "write over a part of the run");
    }

    scratch.refuses("mbi-eval report --force -o asym-hunt/journal", "a part of the run");
    assert!(files_under(scratch.root()) == before);

    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(&journal_file, scratch.path("link.csv")).unwrap();
        scratch.refuses("mbi-eval export -o link.csv", "a part of the run");
    }
    for harmless in ["manifest.json", "mbi-run/index.csv", "mbi-run/index.csv"] {
        scratch.ok(&format!("mbi-eval export -o {harmless}"));
    }
}

#[test]
fn a_read_only_file_stays_as_it_is() {
    let scratch = Scratch::with_inputs();
    scratch.ok("mbi-eval event new open.json --rounds 2");
    for (file, line) in [
        ("open.json", "event draw open.json --seed x"),
        ("ten-starts.csv", "export -o ten-starts.csv"),
    ] {
        set_read_only(&scratch.path(file));
        scratch.refuses_and_changes_nothing(&format!("mbi-eval {line}"), "is read-only");
    }
}

#[cfg(unix)]
#[test]
fn a_file_that_is_written_over_keeps_its_mode() {
    use std::os::unix::fs::PermissionsExt;

    let scratch = Scratch::new();
    scratch.write("private.csv", "");
    fs::set_permissions(scratch.path("private.csv"), fs::Permissions::from_mode(0o600)).unwrap();
    scratch.ok("mbi-eval export -o private.csv");
    assert_eq!(
        fs::metadata(scratch.path("private.csv")).unwrap().permissions().mode() & 0o777,
        0o600
    );
}

#[test]
fn a_table_is_not_written_under_the_extension_of_another_format() {
    let scratch = Scratch::with_inputs();
    for line in
        ["combine builtin -o c.epd", "games games.pgn -o c.PGN", "compare ten-starts.csv -o c.xlsx"]
    {
        scratch
            .refuses_and_changes_nothing(&format!("mbi-eval {line}"), ".csv or .json or .parquet");
    }
}

#[test]
fn an_output_is_refused_if_its_extension_does_not_fit_its_contents() {
    let scratch = Scratch::with_inputs();
    for command in [
        "mbi-eval export -o used-starts.xlsx",
        "mbi-eval export --format csv -o used-starts.xlsx",
        "mbi-eval export -o x.csv.gz",
        "mbi-asym export -o x.tsv",
        "mbi-eval export -o x.html",
        "mbi-eval export --format replies -o x.pgn",
        "mbi-eval combine builtin -o x.parqet",
        "mbi-asym ranks -o x.ods",
        "mbi-eval draw --seed x -o x.csv",
        "mbi-eval event new x.xlsx --rounds 1",
    ] {
        scratch.refuses(command, "cannot be written as");
    }

    assert!(
        fs::read(scratch.path("used-starts.xlsx")).unwrap()
            == fs::read(fixture("inputs/used-starts.xlsx")).unwrap()
    );
}

#[test]
fn an_export_that_would_be_ambiguous_or_empty_writes_no_file() {
    let scratch = Scratch::with_inputs();
    let refusal = scratch.exits(2, "mbi-eval export --min-consensus 50 -o x.pgn").stderr;
    assert!(refusal.contains("--format pgn-book"), "{refusal}");
    assert!(refusal.contains("--format pgn "), "{refusal}");
    scratch.refuses("mbi-eval export --white 284 --format pgn -o x.pgn", "no games to export");
    scratch.refuses("mbi-eval export --min-edge 500 -o x.csv", "leaves no start");
    assert!(!scratch.path("x.pgn").exists());
    assert!(!scratch.path("x.csv").exists());
}

#[test]
fn the_next_write_removes_the_partial_file_of_a_killed_one() {
    let scratch = Scratch::with_fake_engine();
    let partial_files = || {
        let names = fs::read_dir(scratch.root()).unwrap().map(|file| file.unwrap().file_name());
        names.filter(|name| name.to_string_lossy().starts_with(".partial-")).count()
    };

    // The kill must land while the file is being written, so this tries until one does.
    wait_until("a kill has left a partial file", || {
        let mut running = scratch.spawn("mbi-eval export -o games.pgn");
        wait_until("the export is writing", || partial_files() > 0 || running.has_exited());
        drop(running);
        partial_files() > 0
    });
    scratch.ok("mbi-eval export --format pgn-book -o games.pgn");
    assert_eq!(partial_files(), 0);
}
