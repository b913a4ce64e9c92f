//! An engine's fault is refused, retried or reported. It is never a result.

use std::fs;

use crate::support::{Scratch, Signal, assert_has, column, wait_until};

const RUN: &str = "mbi-eval run --nodes 7k --sp 0-2 --workers 1";

#[test]
fn an_unfit_engine_is_refused_before_anything_is_written() {
    let scratch = Scratch::fake();
    for (fault, reason) in [
        ("no-chess960", "no UCI_Chess960"),
        ("runs-on", "does not keep to `go nodes`"),
        ("answers-at-once", "does not keep to `go nodes`"),
        ("remembers", "two results for one search"),
        ("drops-moves", "misplays Chess960"),
        ("illegal-variation", "misplays Chess960"),
        ("only-bounds", "no line with depth, score and nodes"),
        ("no-move", "gave no move"),
        ("endless-line", "bytes in one line"),
        ("freezes --engine-timeout 1s", "gave no"),
        ("exits", "out of cheese"),
        ("complains", "ERROR: the network is missing"),
        ("absurd-score", "makes no sense"),
        ("absurd-wdl", "makes no sense"),
        ("no-number", "makes no sense"),
    ] {
        scratch.refuses(&format!("{RUN} --engine-arg fault={fault}"), reason);
        assert!(!scratch.path("mbi-run").exists(), "{fault}");
    }
    scratch.assert_nothing_runs();
}

#[test]
fn bad_options_and_a_missing_engine_are_refused() {
    let scratch = Scratch::fake();
    scratch.refuses(&format!("{RUN} --option Contempt=1"), "it has: Threads, Hash");
    scratch.refuses(&format!("{RUN} --option Threads=2"), "--workers");
    scratch.refuses(&format!("{RUN} --hash 99999"), "from 0 to 1024");
    Scratch::with_flags(&[])
        .refuses(&format!("{RUN} --engine no-such-engine"), "no command on PATH");
}

#[test]
fn a_passing_fault_changes_no_result() {
    let scratch = Scratch::fake();
    scratch.ok(RUN);
    let expected = scratch.ok("mbi-eval export");
    for fault in [
        "exits",
        "freezes",
        "runs-on",
        "answers-early",
        "illegal-variation",
        "no-move",
        "absurd-score",
        "absurd-wdl",
        "no-number",
    ] {
        let switches = format!(
            "--engine-arg fault={fault} --engine-arg nodes=7000 --engine-arg once={fault}.seen"
        );
        let (_, notes) =
            scratch.exits(0, &format!("{RUN} --dir {fault} {switches} --engine-timeout 2s"));
        assert_has(&notes, "starting a job over");
        assert_eq!(scratch.ok(&format!("mbi-eval export --dir {fault}")), expected, "{fault}");
    }
    scratch.assert_nothing_runs();
}

#[test]
fn a_lasting_fault_stops_the_run_with_the_engine_s_last_words() {
    let scratch = Scratch::fake();
    let (_, message) =
        scratch.exits(2, &format!("{RUN} --engine-arg fault=exits --engine-arg nodes=7000"));
    assert_has(&message, "gave up after 5 tries");
    assert_has(&message, "out of cheese");
    assert!(message.len() < 10_000);
    assert_eq!(scratch.record_count("mbi-run"), 0);
}

#[test]
fn slow_loading_long_silence_and_much_stderr_are_no_faults() {
    let scratch = Scratch::fake();
    for (folder, switches) in [
        ("loads", "--engine-arg load-ms=1500"),
        ("floods", "--engine-arg fault=floods-stderr"),
        // Silent for longer than the timeout, but not for longer than its budget explains.
        (
            "silent",
            "--engine-arg fault=falls-silent --engine-arg nodes=1000000 --engine-arg search-ms=20 --engine-timeout 1s",
        ),
    ] {
        let (_, notes) =
            scratch.exits(0, &format!("mbi-eval run --nodes 1M --sp 0 --dir {folder} {switches}"));
        assert!(!notes.contains("starting a job over"), "{notes}");
    }
}

#[test]
fn a_mate_or_no_reading_is_an_empty_value_that_does_not_advance() {
    let scratch = Scratch::fake();
    for fault in ["mates", "only-bounds"] {
        let switches = format!("--engine-arg fault={fault} --engine-arg nodes=7000");
        assert_has(&scratch.ok(&format!("{RUN} --dir {fault} {switches}")), "no reading: SP 0-2");
        let csv = scratch.ok(&format!("mbi-eval export --dir {fault}"));
        assert_eq!([column(&csv, "eval_cp"), column(&csv, "mbi")], [["", "", ""]; 2]);

        let status = scratch.json(&format!(
            "mbi-asym run --dir {fault}2 --sample 5 --stages 7k:999,8k:999 {switches}"
        ));
        assert_eq!([&status["explored"], &status["verified"], &status["in_pipeline"]], [5, 0, 0]);
    }
}

#[test]
fn each_search_starts_afresh_with_the_method_s_options() {
    let scratch = Scratch::fake();
    scratch.ok("mbi-eval run --nodes 7k --sp 0,518 --workers 1 --engine-arg log=commands");
    let commands = scratch.read("commands");
    for option in ["Threads value 1", "Hash value 256", "UCI_Chess960 value true"] {
        assert_has(&commands, &format!("setoption name {option}\n"));
    }
    let search = |board: &str, rights| {
        let fen =
            format!("{}/pppppppp/8/8/8/8/PPPPPPPP/{board} w {rights} - 0 1", board.to_lowercase());
        format!("ucinewgame\nisready\nposition fen {fen}\ngo nodes 7000\n")
    };
    assert!(
        commands.ends_with(&(search("BBQNNRKR", "HFhf") + &search("RNBQKBNR", "HAha") + "quit\n")),
        "{commands}"
    );
}

#[test]
fn even_an_engine_that_ignores_its_input_ends_with_the_program() {
    let scratch = Scratch::fake();
    for (signal, code) in
        [(Signal::Interrupt, Some(130)), (Signal::Term, Some(130)), (Signal::Kill, None)]
    {
        let marker = format!("{signal:?}");
        let switches = format!(
            "--engine-arg fault=freezes --engine-arg nodes=7000 --engine-arg once={marker}"
        );
        let running = scratch.spawn(&format!("{RUN} {switches}"));
        wait_until("the engine is stuck in a search", || scratch.path(&marker).exists());
        assert_eq!(running.end_with(signal), code);
        scratch.assert_nothing_runs();
    }
    assert_eq!(scratch.record_count("mbi-run"), 0);
}

#[test]
fn stockfish_s_own_words_on_a_missing_network_are_passed_on() {
    Scratch::real()
        .refuses("mbi-eval engine --option EvalFile=nothing.nnue", "nothing.nnue was not loaded");
}

#[test]
fn a_game_of_early_answers_is_a_fault_as_a_search_is() {
    for style in ["usual", "hides-limit"] {
        let scratch = Scratch::fake();
        let engine = format!("--engine-arg style={style}");
        scratch.ok(&format!("{RUN} {engine}"));
        let fault = format!("{engine} --engine-arg fault=answers-at-once --engine-arg nodes=3000");
        for work in [
            "validate --games 1 --move-nodes 3k",
            "playout 0 --move-nodes 3k",
            "run --nodes 3k --sp 0 --dir other",
        ] {
            scratch.refuses(&format!("mbi-eval {work} {fault}"), "does not keep to `go nodes`");
        }
        assert_eq!((scratch.record_count("mbi-run"), scratch.record_count("other")), (3, 0));
    }
}

#[test]
fn an_engine_that_reports_only_finished_iterations_is_never_stuck() {
    // Its last line before 30k nodes is at 2,880, which is less than a tenth.
    let (scratch, engine) = (Scratch::fake(), "--engine-arg style=hides-limit");
    let run = scratch.json(&format!("mbi-eval run --nodes 30k --sp 0-2 {engine}"));
    assert_eq!([&run["ranked"], &run["most_balanced"][0]["line_nodes"]], [3, 2880]);
    assert_eq!(
        scratch.json(&format!("mbi-eval validate --games 1 --move-nodes 30k {engine}"))["games"],
        3
    );
}

#[test]
fn an_engine_that_is_replaced_during_a_run_adds_nothing() {
    let scratch = Scratch::fake();
    fs::write(scratch.path("salt"), "old").unwrap();
    let run = "mbi-eval run --nodes 7k --sp 0-99 --workers 1 --engine-arg salt-file=salt";
    scratch.ok(&format!("{run} --dir whole"));
    let mut running = scratch.spawn(&format!("{run} --engine-arg search-ms=100"));
    wait_until("a search is stored", || scratch.record_count("mbi-run") > 0);
    fs::write(scratch.path("salt"), "new").unwrap();
    let engines = scratch.processes().into_iter().filter(|(_, name)| name == "fake-engine");
    assert_eq!(
        engines.filter(|(engine, _)| crate::support::send(*engine, Signal::Kill)).count(),
        1
    );
    assert_eq!(running.0.wait().unwrap().code(), Some(2));
    assert_has(&scratch.read("spawned.log"), "the engine was replaced during the run");
    assert_eq!(scratch.json("mbi-eval merge mbi-run --dir whole")["added"], 0);
}

#[cfg(unix)]
#[test]
fn without_sudo_or_with_pacman_the_install_script_says_how_to_get_an_engine() {
    use std::{os::unix::fs::PermissionsExt, process::Command};

    let script =
        include_str!("../../../../scripts/ensure-stockfish.sh").replace("/usr/games", "/nowhere");
    for manager in ["apt-get", "pacman"] {
        let scratch = Scratch::fake();
        for tool in [manager, "id"] {
            fs::write(scratch.path(tool), "#!/bin/sh\necho 1000\n").unwrap();
            fs::set_permissions(scratch.path(tool), fs::Permissions::from_mode(0o755)).unwrap();
        }
        let mut shell = Command::new("/bin/sh");
        let output = shell.args(["-c", &script]).env_clear().env("PATH", scratch.path("")).output();
        let (_, advice) = crate::support::expect_exit(2, manager, &output.unwrap());
        assert_has(&advice, "stockfishchess.org");
        assert_has(&advice, if manager == "pacman" { "AUR" } else { "no sudo" });
    }
}
