//! No command writes over what it reads, and a refused command leaves nothing.

use std::{fs, io::Write};

use flate2::{Compression, write::GzEncoder};
use serde_json::Value;

use crate::support::{Scratch, Signal, assert_has, files_under, fixture, wait_until};

impl Scratch {
    #[track_caller]
    fn refuses_and_leaves_nothing(&self, line: &str, words: &str) {
        let state = || (files_under(&self.path("")), fs::read_dir(self.path("")).unwrap().count());
        let before = state();
        self.refuses(line, words);
        assert!(state() == before, "{line} left something behind");
    }

    fn set_read_only(&self, name: &str) {
        let mut permissions = fs::metadata(self.path(name)).unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(self.path(name), permissions).unwrap();
    }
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
        scratch.refuses_and_leaves_nothing(line, "refusing to overwrite");
    }
}

#[test]
fn a_table_is_not_written_under_the_ending_of_another_format() {
    let scratch = Scratch::with_inputs();
    for line in
        ["combine builtin -o c.epd", "games games.pgn -o c.PGN", "compare ten-starts.csv -o c.xlsx"]
    {
        scratch
            .refuses_and_leaves_nothing(&format!("mbi-eval {line}"), ".csv or .json or .parquet");
    }
}

#[test]
fn an_event_is_known_by_parsing_it() {
    let scratch = Scratch::with_inputs();
    let mut event: Value =
        serde_json::from_slice(&fs::read(fixture("event-1.json")).unwrap()).unwrap();
    event["a_long_field_that_sorts_first"] = "x".repeat(100_000).into();
    scratch.write("sorted.json", event.to_string());
    let mut packer = GzEncoder::new(Vec::new(), Compression::fast());
    packer.write_all(event.to_string().as_bytes()).unwrap();
    scratch.write("packed.json.gz", packer.finish().unwrap());
    let rounds = event["rounds"].as_array().unwrap().len();
    for file in ["sorted.json", "packed.json.gz"] {
        scratch.refuses_and_leaves_nothing(&format!("mbi-eval export -o {file}"), "the event file");
        assert_eq!(
            scratch.json(&format!("mbi-eval draw --exclude-file {file}"))["candidates"],
            960 - rounds
        );
    }
    scratch
        .refuses_and_leaves_nothing("mbi-eval event draw packed.json.gz --seed new", "unpack it");

    scratch
        .write("odd.pgn", format!("[Event \"event_format\"]\n{}", scratch.read("tag-twice.pgn")));
    assert_eq!(scratch.json("mbi-eval draw --exclude-file odd.pgn")["candidates"], 959);
}

#[test]
fn a_budget_can_be_withdrawn_and_its_results_stay() {
    let scratch = Scratch::fake();
    scratch.ok("mbi-eval run --nodes 2k --sp 0-3");
    let before = scratch.ok("mbi-eval export");
    for mistake in ["deepen", "moves"] {
        scratch.ok(&format!("mbi-eval {mistake} --nodes 5G --shard 1/2"));
        let records = scratch.record_count("mbi-run");
        scratch.ok("mbi-eval withdraw --nodes 5G");
        scratch.ok("mbi-eval run");
        assert_eq!(scratch.exits(0, "mbi-eval export --quiet"), (before.clone(), String::new()));
        assert_eq!(scratch.record_count("mbi-run"), records);
    }
    scratch.refuses("mbi-eval withdraw --nodes 2k", "must be unfinished");

    let running = scratch.spawn("mbi-eval deepen --nodes 5G --workers 1 --engine-arg fault=freezes --engine-arg nodes=5000000000");
    wait_until("it has begun", || scratch.read("spawned.log").contains("2 of 4 searches"));
    scratch.refuses("mbi-eval withdraw --nodes 5G", "another run is doing this work");
    running.end_with(Signal::Kill);
}

#[test]
fn a_refused_search_leaves_no_folder() {
    let real = Scratch::real();
    real.refuses_and_leaves_nothing(
        "mbi-asym hunt --want 1 --nodes 1k --draw-rate 99.9-100",
        "draw rate is only",
    );

    let scratch = Scratch::fake();
    let mut without_slurm = scratch.command("mbi-eval run --nodes 5k --slurm 2 --dir new/run");
    let output = without_slurm.env("PATH", scratch.path("")).output().unwrap();
    assert_has(&String::from_utf8_lossy(&output.stderr), "was not found");
    assert!(!scratch.path("new").exists());
}

#[test]
fn a_limit_under_which_no_search_can_start_is_refused() {
    let scratch = Scratch::fake();
    for command in ["hunt --want 1 --nodes 10k", "run --stages 10k:50 --sample 5"] {
        let line = format!("mbi-asym {command} --max-nodes 5k");
        scratch.refuses_and_leaves_nothing(
            &line,
            "within a limit of 5k: raise that\nhint: see --max-nodes",
        );
    }
    let second_stage = "mbi-asym run --stages 1k:999,10k:999 --sample 1 --max-nodes 5k";
    scratch.ok(second_stage);
    scratch.refuses(second_stage, "the next search takes 10k nodes");
}

#[test]
fn each_program_means_its_own_built_in_data() {
    let scratch = Scratch::fake();
    scratch.ok("mbi-asym export -o pairs.csv");
    let pairs = scratch.read("pairs.csv").lines().count() - 1;
    assert_eq!(scratch.json("mbi-asym compare builtin pairs.csv")["n"], pairs);
}

#[test]
fn a_draw_from_another_list_prints_json_too() {
    let (text, _) = Scratch::fake().exits(1, "mbi-eval draw --seed x --expect-list 00 --json");
    let json: Value = serde_json::from_str(&text).unwrap();
    assert!(json["matches"] == false && json["drawn"].is_null() && json["candidates"] == 960);
}

#[test]
fn a_column_can_be_named_for_one_file_alone() {
    let scratch = Scratch::with_inputs();
    scratch.write("games.csv", "sp,games,white_score\n0,9,0.5\n1,8,0.6\n2,7,0.7\n");
    let compare = "mbi-eval compare ten-starts.csv games.csv --column";
    scratch.refuses(&format!("{compare} white_score"), "ten-starts.csv: ");
    let found = scratch.json(&format!("{compare} games.csv=games"));
    assert_has(found["a"].as_str().unwrap(), "ten-starts.csv, column eval_cp");
    assert_has(found["b"].as_str().unwrap(), "games.csv, column games");
}

#[test]
fn a_read_only_file_stays_as_it_is() {
    let scratch = Scratch::with_inputs();
    scratch.ok("mbi-eval event new open.json --rounds 2");
    for (file, line) in [
        ("open.json", "event draw open.json --seed x"),
        ("ten-starts.csv", "export -o ten-starts.csv"),
    ] {
        scratch.set_read_only(file);
        scratch.refuses_and_leaves_nothing(&format!("mbi-eval {line}"), "is read-only");
    }
}

#[test]
fn the_next_write_clears_what_a_killed_one_left() {
    let scratch = Scratch::fake();
    let partial_files = || {
        let names = fs::read_dir(scratch.path("")).unwrap().map(|file| file.unwrap().file_name());
        names.filter(|name| name.to_string_lossy().starts_with(".partial-")).count()
    };
    // The kill has to land while the file is written, which takes far longer than a look does.
    wait_until("a kill has left a partial file", || {
        let mut running = scratch.spawn("mbi-eval export -o games.pgn");
        wait_until("it writes", || partial_files() > 0 || running.0.try_wait().unwrap().is_some());
        drop(running);
        partial_files() > 0
    });
    scratch.ok("mbi-eval export --format pgn-book -o games.pgn");
    assert_eq!(partial_files(), 0);
}

#[test]
fn a_damaged_record_is_no_longer_reported_once_it_is_searched_again() {
    let scratch = Scratch::fake();
    scratch.ok("mbi-eval run --nodes 5k --sp 0-3");
    scratch.damage("mbi-run", "search", 1);
    assert_has(&scratch.exits(0, "mbi-eval export").1, "damaged record");
    scratch.ok("mbi-eval run");
    assert_eq!(scratch.exits(0, "mbi-eval export").1, "");
    assert_has(&scratch.ok("mbi-eval repair"), "nothing needs repair");
}

#[test]
fn a_folder_with_only_replies_has_no_table_to_export() {
    let scratch = Scratch::fake();
    scratch.ok("mbi-eval moves --replies --nodes 2k --sp 3");
    for format in ["csv", "json"] {
        scratch.refuses(&format!("mbi-eval export --format {format}"), "replies only");
    }
}
