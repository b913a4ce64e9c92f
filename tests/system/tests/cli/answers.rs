//! No answer looks better than it is, and nothing is ignored or guessed without a word.

use std::fs;

use crate::support::{Scratch, assert_has, column, expect_exit};

#[test]
fn a_hunt_s_draws_and_books_take_its_finds_unless_a_bound_on_the_value_says_otherwise() {
    let scratch = Scratch::fake();
    let finds = scratch.json("mbi-asym hunt --want 5 --nodes 20k");
    let searched = column(&scratch.ok("mbi-asym export"), "eval_cp").len();
    assert!(searched > 5, "the hunt needs rejects");
    let draw = scratch.json("mbi-asym draw --count 5 --seed x --exclude 0/0 --dir asym-hunt");
    assert_eq!(draw["candidates"], 5);
    for start in draw["drawn"].as_array().unwrap() {
        assert!(finds["pairs"].as_array().unwrap().iter().any(|find| find["fen"] == start["fen"]));
    }
    let book = "mbi-asym export --format epd --dir asym-hunt";
    assert_eq!(scratch.ok(book).lines().count(), 5);
    assert_eq!(scratch.ok(&format!("{book} --max-edge 999")).lines().count(), searched);
}

#[test]
fn a_published_draw_repeats_after_the_index_was_deepened() {
    let scratch = Scratch::fake();
    let draw = "mbi-eval draw --count 3 --seed x --min-mbi 50 --dir mbi-run";
    scratch.ok("mbi-eval run --nodes 2k --sp 0-99");
    let before = scratch.json(draw);
    scratch.ok("mbi-eval deepen --nodes 9k");
    assert_ne!(scratch.json(draw)["list_hash"], before["list_hash"]);
    let repeat = format!("{draw} --expect-list {}", before["list_hash"].as_str().unwrap());
    assert_eq!(scratch.json(&repeat)["drawn"], before["drawn"]);
    scratch.exits(1, &format!("{repeat} --at 9k"));
}

#[test]
fn a_failed_check_exits_1_however_little_of_it_is_read() {
    let scratch = Scratch::fake();
    scratch.ok("mbi-eval run --nodes 2k");
    scratch.ok("mbi-eval validate --sample 1 --games 1 --move-nodes 1k");
    let sp = scratch.json("mbi-eval validate")["positions"][0]["sp"].clone();
    for check in [
        "verify --sample 960".into(),
        "verify --sample 960 --json".into(),
        format!("replay --game 1 --json --sp {sp}"),
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let line = format!("mbi-eval {check} --engine-arg salt=1");
        expect_exit(1, &line, &scratch.command(&line).stdout(writer).output().unwrap());
    }
}

#[test]
fn an_export_is_verified_at_each_row_s_budget_and_with_its_options() {
    let scratch = Scratch::real();
    scratch.ok("mbi-asym run --stages 1k:90,3k:90 --sample 12 --keep 2 --doublings 1");
    for file in ["pairs.csv", "pairs.json", "pairs.parquet"] {
        scratch.ok(&format!("mbi-asym export -o {file}"));
        let plain = Scratch::with_flags(&[]);
        fs::copy(scratch.path(file), plain.path(file)).unwrap();
        let found = plain.json(&format!("mbi-asym verify --against {file} --sample 12"));
        assert!(
            found["matches"] == true && found["differences"] == serde_json::json!([]),
            "{found}"
        );
    }

    let scratch = Scratch::fake();
    scratch.ok("mbi-eval run --nodes 2k --sp 0-2 --hash 1 --option Style=3");
    scratch.ok("mbi-eval export -o index.csv");
    scratch.ok("mbi-eval verify --against index.csv --workers 1 --engine-arg log=commands");
    assert_has(&scratch.read("commands"), "name Hash value 1\n");
    assert_has(&scratch.read("commands"), "name Style value 3\n");
    fs::write(scratch.path("bare.csv"), "sp,eval_cp,nodes,engine\n0,999,2000,Fake\n").unwrap();
    assert_has(
        &scratch.exits(1, "mbi-eval verify --against bare.csv").0,
        "does not state its engine options",
    );
}

#[test]
fn options_that_are_given_go_on_top_of_the_run_s() {
    let scratch = Scratch::with_flags(&["--hash", "16", "--option", "move overhead=20"]);
    scratch.ok("mbi-eval run --nodes 2k --sp 0-2 --option Ponder=true");
    assert_eq!(scratch.json("mbi-eval verify")["differences"], serde_json::json!([]));
}

#[test]
fn picking_from_a_part_of_the_960_warns_and_names_the_built_in_data() {
    let scratch = Scratch::fake();
    let assert_warns = |words: &str| {
        for line in ["draw --min-mbi 50 --seed x", "export --format epd", "show 0"] {
            let (_, warning) = scratch.exits(0, &format!("mbi-eval {line} --quiet --dir mbi-run"));
            assert_has(&warning, words);
            assert_has(&warning, "--builtin");
        }
        scratch.refuses("mbi-eval show 518 --dir mbi-run", "--builtin");
    };
    scratch.ok("mbi-eval run --nodes 2k --sp 0-1");
    assert_warns("Only 2 of 960 starts are searched");
    scratch.ok("mbi-eval run --sp 0-959 --shard 1/48");
    assert_warns("It has 21 of 960 searches");
    assert_has(&scratch.exits(0, "mbi-eval export").1, "This run is unfinished");
    assert_eq!(scratch.exits(0, "mbi-eval draw --builtin --quiet").1, "");
}

#[test]
fn the_limits_are_short_and_say_only_what_is_known_of_the_run() {
    let scratch = Scratch::fake();
    scratch.ok("mbi-eval run --nodes 1M --sp 0-1");
    for (flags, roughness) in [
        ("--dir mbi-run", "400M nodes will change values"),
        ("--builtin --at 1M", "changes an MBI by about 15 points"),
        ("--builtin", "changes an MBI by about 12 points"),
    ] {
        let shown = scratch.ok(&format!("mbi-eval show 0 {flags}"));
        let limits = shown.rsplit("\n\n").next().unwrap();
        assert!(limits.lines().count() <= 2, "{limits}");
        assert_has(limits, roughness);
    }
}

#[test]
fn whatever_is_ignored_or_guessed_gets_a_note() {
    let scratch = Scratch::fake();
    scratch.ok("mbi-eval run --nodes 2k --sp 0-1");
    scratch.ok("mbi-eval validate --games 2 --move-nodes 1k");
    scratch.ok("mbi-asym hunt --want 1 --nodes 2k");
    scratch.ok("mbi-asym run --stages 1k:0 --sample 2 --doublings 0");
    for (line, note) in [
        ("mbi-eval validate --games 1", "keeps its 2 games"),
        ("mbi-eval validate --sample 60", "only 2 starts"),
        ("mbi-asym status", "--dir asym-hunt"),
        ("mbi-asym show 1/2", "--dir asym-hunt"),
    ] {
        let notes = scratch.exits(0, line).1;
        assert_eq!(notes.matches(note).count(), 1, "{line}: {notes}");
    }
    assert!(!scratch.exits(0, "mbi-asym show 1/2 --nodes 2k").1.contains("asym-run"));
    fs::write(scratch.path("one.csv"), "sp,cp\n0,10\n").unwrap();
    assert_has(&scratch.ok("mbi-eval compare one.csv"), "nothing to compare");
}

#[test]
fn a_position_is_read_as_people_type_it() {
    let scratch = Scratch::with_flags(&[]);
    let fen = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
    let address = format!("https://lichess.org/analysis/chess960/{}", fen.replace(' ', "_"));
    for typed in
        ["R N B Q K B N R", "♖♘♗♕♔♗♘♖", "SP-518", fen, &format!("[FEN~\"{fen}\"]"), &address]
    {
        assert_eq!(scratch.json(&format!("mbi-eval show {typed}"))["sp"], 518, "{typed}");
    }
    assert_eq!(scratch.json("mbi-eval draw --exclude SP-518,♗♗♕♘♘♖♔♖")["candidates"], 958);
}
