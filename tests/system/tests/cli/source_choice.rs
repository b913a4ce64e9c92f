//! Which source a command reads when a user has runs of their own beside the built-in data.
//!
//! A *trial* is a run that is shallower than the built-in data, or that lacks some starts.

use std::fs;

use chess960_balance::{ErrorKind, Sources, runs::Source};

use crate::support::{Scratch, assert_has, assert_starts_with, column};

/// The commands that choose starts for play, and so must not rely on a trial without being told to.
const CHOOSING_COMMANDS: [&str; 4] =
    ["draw --seed x", "event new e.json --rounds 2", "export --format epd", "export --max-edge 9"];

#[test]
fn a_trial_replaces_the_built_in_data_only_when_it_is_named() {
    let scratch = Scratch::with_fake_engine();
    let without_a_run = Scratch::with_fake_engine();
    scratch.ok("mbi-eval run --nodes 1k");
    scratch.ok("mbi-asym run --sample 300 --stages 2k:50,5k:40,20k:35 --doublings 0");
    for (program, run) in [("mbi-eval", "mbi-run"), ("mbi-asym", "asym-run")] {
        for command in CHOOSING_COMMANDS {
            let refusal = scratch.exits(2, &format!("{program} {command}")).stderr;
            assert_has(&refusal, "--builtin");
            assert_has(&refusal, &format!("--dir {run}"));
        }

        assert!(!scratch.path("e.json").exists());

        let draw = format!("{program} draw --seed x --max-edge 9");
        assert_eq!(scratch.json(&format!("{draw} --builtin")), without_a_run.json(&draw));

        let from_trial = scratch.json(&format!("{draw} --dir {run}"));
        assert_has(from_trial["source"].as_str().unwrap(), "Fake");
        assert_eq!(column(&scratch.ok(&format!("{program} export")), "engine")[0], "Fake");
    }

    let mut shown = scratch.json("mbi-eval show 226");
    assert_eq!(shown["own_run"].take()["engine"], "Fake");
    assert_eq!(shown, without_a_run.json("mbi-eval show 226"));
    assert_eq!(scratch.json("mbi-eval show 226 --dir mbi-run")["engine"], "Fake");
    assert_eq!(scratch.json("mbi-eval show 226 --at 1k")["engine"], "Fake");
}

#[test]
fn a_complete_index_as_deep_as_the_built_in_one_is_read_by_default() {
    let scratch = Scratch::with_fake_engine();
    scratch.ok("mbi-eval run --nodes 400M --sp 0-958");
    scratch.refuses("mbi-eval draw", "--dir mbi-run");

    scratch.ok("mbi-eval run --sp 959");
    assert_has(scratch.json("mbi-eval draw")["source"].as_str().unwrap(), "Fake");
    assert_eq!(scratch.json("mbi-eval show 0")["engine"], "Fake");
}

#[test]
fn show_takes_the_deepest_search_of_a_pair() {
    let scratch = Scratch::with_fake_engine();
    let pair = scratch.json("mbi-asym draw --seed x")["drawn"][0]["name"].take();
    let show = format!("mbi-asym show {}", pair.as_str().unwrap());
    let builtin = scratch.json(&show);
    scratch.write("list.txt", pair.as_str().unwrap());
    scratch.ok("mbi-asym run --pairs list.txt --stages 30k:999 --doublings 0");
    assert_eq!(scratch.json(&show)["searched"], builtin["searched"]);
    assert_eq!(scratch.json(&format!("{show} --dir asym-run"))["searched"]["nodes"], 30_000);
}

#[test]
fn a_user_s_moves_are_read_only_if_their_run_is_named_or_deeper() {
    let scratch = Scratch::with_fake_engine();
    let questions = ["moves 3", "moves 3 --after b4", "moves 3 -o -"];
    let answers =
        |flags: &str| questions.map(|line| scratch.ok(&format!("mbi-eval {line} {flags}")));
    let builtin = answers("");
    let advice = scratch.json("mbi-eval show 3")["best_move"].clone();
    scratch.ok("mbi-eval moves --replies --stages 1k,2k,4k --sp 3");
    assert_eq!(answers(""), builtin);
    assert_eq!(scratch.json("mbi-eval show 3")["best_move"], advice);

    for (from_trial, from_builtin) in answers("--dir mbi-run").iter().zip(&builtin) {
        assert_ne!(from_trial, from_builtin);
    }

    fs::remove_dir_all(scratch.path("mbi-run")).unwrap();
    scratch.ok("mbi-eval moves --nodes 9M --sp 3");
    let deeper = scratch.json("mbi-eval moves 3");
    assert_starts_with(deeper["source"].as_str().unwrap(), "mbi-run: ");

    let shown = scratch.json("mbi-eval show 3");
    assert_eq!(shown["best_move"], deeper["moves"][0]["uci"]);
    assert_starts_with(shown["sources"]["moves"].as_str().unwrap(), "mbi-run: ");
    assert_starts_with(shown["sources"]["values"].as_str().unwrap(), "built-in data: ");
    assert_eq!(scratch.ok("mbi-eval moves 3 --after b4"), builtin[1]);
}

#[test]
fn the_estimates_are_refused_as_a_source_of_the_960_starts() {
    let refusal = Sources::of_starts("no run").named(Source::Estimates).values().unwrap_err();
    assert_eq!(refusal.kind(), ErrorKind::MissingData);
}
