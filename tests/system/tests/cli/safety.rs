//! Nothing lost, nothing mixed.

use std::{fs, process::Stdio};

use crate::support::{Scratch, Signal, assert_has, expect_exit, wait_until};

const RUN: &str = "mbi-eval run --nodes 7k --sp 0-19";

fn finished_run() -> (Scratch, String) {
    let scratch = Scratch::fake();
    scratch.ok(RUN);
    let csv = scratch.ok("mbi-eval export");
    (scratch, csv)
}

#[test]
fn a_run_keeps_to_its_engine_options_and_budget() {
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
    assert_eq!(
        (scratch.read("mbi-run/manifest.json"), scratch.ok("mbi-eval export")),
        (manifest, csv)
    );
}

#[test]
fn a_resumed_run_takes_its_plan_and_options_from_the_folder() {
    let scratch = Scratch::fake();
    scratch.ok(&format!("{RUN} --hash 32 --option Style=2 --shard 1/2"));
    assert_has(
        &scratch.ok("mbi-eval run --engine-arg log=commands --workers 1"),
        "7k nodes, Hash=32, Style=2",
    );
    assert_eq!(scratch.read("commands").matches("go nodes 7000").count(), 10);
}

#[test]
fn other_folders_are_left_alone() {
    let (scratch, _) = finished_run();
    fs::create_dir(scratch.path("photos")).unwrap();
    fs::write(scratch.path("photos/cat.jpg"), "").unwrap();
    scratch.refuses(&format!("{RUN} --dir photos"), "not a run folder");
    assert_eq!(fs::read_dir(scratch.path("photos")).unwrap().count(), 1);

    let manifest = scratch.read("mbi-run/manifest.json");
    for (text, reason) in [
        (manifest.replace("\"format_version\": 3", "\"format_version\": 4"), "upgrade"),
        (manifest[..100].into(), "is damaged"),
        ("{\"name\": \"a web app\"}".into(), "not a run folder"),
    ] {
        fs::write(scratch.path("mbi-run/manifest.json"), &text).unwrap();
        scratch.refuses(RUN, reason);
        scratch.refuses("mbi-eval show 0", reason);
        assert_eq!(scratch.read("mbi-run/manifest.json"), text);
    }
}

#[test]
fn one_writer_at_a_time_but_any_number_of_readers() {
    let scratch = Scratch::fake();
    let first = scratch.spawn("mbi-eval run --nodes 7k --workers 1 --engine-arg search-ms=200");
    wait_until("a search is stored", || scratch.record_count("mbi-run") > 0);
    scratch.refuses("mbi-eval run", "another run is doing this work");
    scratch.refuses("mbi-eval run --shard 1/2", "another run is doing this work");
    assert_has(&scratch.ok("mbi-eval show 0"), "BBQNNRKR");
    first.end_with(Signal::Kill);
    assert_eq!(scratch.json("mbi-eval run")["ranked"], 960);
}

#[test]
fn a_damaged_record_is_reported_and_searched_again_and_a_torn_one_is_dropped() {
    let (scratch, csv) = finished_run();
    scratch.damage("mbi-run", "\"3/3\"", 1);
    let file = &scratch.journal_files("mbi-run")[0];
    let bytes = fs::read(file).unwrap();
    fs::write(file, &bytes[..bytes.len() - 20]).unwrap();

    let (partial, warning) = scratch.exits(0, "mbi-eval export");
    assert_eq!(partial.lines().count(), 1 + 18);
    assert_has(&warning, "damaged record");
    assert!(!warning.contains("more"), "{warning}");
    scratch.ok(RUN);
    assert_eq!(scratch.ok("mbi-eval export"), csv);
}

#[cfg(unix)]
#[test]
fn running_out_of_space_stops_cleanly() {
    let (scratch, csv) = finished_run();
    let cramped = |line: &str| {
        let output = scratch
            .command_under(&["sh", "-c", "ulimit -f 8; exec \"$@\"", "sh"], line)
            .output()
            .unwrap();
        expect_exit(2, line, &output).1
    };
    assert_has(&cramped(&format!("{RUN} --dir small")), "make room");
    assert!((1..20).contains(&scratch.record_count("small")));
    scratch.ok(&format!("{RUN} --dir small"));
    assert_eq!(scratch.ok("mbi-eval export --dir small"), csv);

    fs::write(scratch.path("old.json"), "old").unwrap();
    assert_has(&cramped("mbi-eval export -o old.json"), "cannot write");
    assert_eq!(scratch.read("old.json"), "old");
}

#[test]
fn a_closed_pipe_is_success() {
    let scratch = Scratch::fake();
    for line in ["mbi-eval positions", "mbi-eval export", "mbi-eval export --json", "mbi-eval man"]
    {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = scratch.command(line).stdout(writer).stderr(Stdio::piped()).output().unwrap();
        assert_eq!(expect_exit(0, line, &output).1, "");
    }
}

#[test]
fn an_engine_s_name_stays_text() {
    let scratch = Scratch::fake();
    scratch.ok(&format!("{RUN} --engine-arg name==1+1"));
    assert_has(&scratch.ok("mbi-eval export"), ",'=1+1,");

    let name = "--engine-arg name=<script>alert(1)</script>\"]";
    scratch.ok(&format!("{RUN} --dir script {name}"));
    scratch.ok(&format!("mbi-eval playout 0 --plies 2 --dir script {name}"));
    scratch.ok("mbi-eval report --dir script");
    for page in ["index", "ranking", "events", "method"] {
        assert!(!scratch.read(&format!("script/report/{page}.html")).contains("<script>alert"));
    }
    assert_has(
        &scratch.read("script/report/games.pgn"),
        "[White \"<script>alert(1)</script>\\\"]\"]",
    );
}

#[test]
fn bad_arguments_name_the_fix() {
    let scratch = Scratch::fake();
    for (line, fix) in [
        ("mbi-eval run --nodes 999", "from 1,000"),
        ("mbi-eval run --nodes lots", "such as 400M"),
        ("mbi-eval run --sp 960", "0 to 959"),
        ("mbi-eval run --workers 0", "at least 1"),
        ("mbi-eval run --workers 99999999", "at most"),
        ("mbi-eval run --shard 0/2", "from 1 to N"),
        ("mbi-eval show RNBQKNBR", "opposite colours"),
        ("mbi-eval show 0 --dir nowhere", "holds no run"),
        ("mbi-eval export --min-mbi 101", "0 to 100"),
        ("mbi-eval export --format raw", "raw lines"),
        ("mbi-asym run --stages 100k:50,50k:40", "must rise"),
        ("mbi-asym run --stages 100k:-5", "window"),
        ("mbi-asym run --sample 0", "at least one pair"),
        ("mbi-asym show 518/960", "0 to 959"),
        ("mbi-asym show 518", "WHITE/BLACK"),
        ("mbi-asym hunt", "--want"),
        ("mbi-asym status --dir nowhere", "holds no run"),
    ] {
        scratch.refuses(line, fix);
    }
    assert_eq!(fs::read_dir(scratch.path("")).unwrap().count(), 0);
}
