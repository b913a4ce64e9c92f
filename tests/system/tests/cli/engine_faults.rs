//! An engine's fault is refused, retried or reported, and is never stored as a result.
//!
//! `src/fake_engine.rs` explains the switches that `--engine-arg` passes here.

use crate::support::{Scratch, Signal, assert_has, column, send_signal, wait_until};

const RUN: &str = "mbi-eval run --nodes 7k --sp 0-2 --workers 1";

#[test]
fn an_unfit_engine_is_refused_before_anything_is_written() {
    let scratch = Scratch::with_fake_engine();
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
fn a_fault_that_happens_once_is_retried_and_changes_no_result() {
    let scratch = Scratch::with_fake_engine();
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
        let notes =
            scratch.exits(0, &format!("{RUN} --dir {fault} {switches} --engine-timeout 2s")).stderr;
        assert_has(&notes, "starting a job over");
        assert_eq!(scratch.ok(&format!("mbi-eval export --dir {fault}")), expected, "{fault}");
    }

    scratch.assert_nothing_runs();
}

#[test]
fn a_repeated_fault_stops_the_run_and_quotes_the_end_of_the_engine_s_stderr() {
    let scratch = Scratch::with_fake_engine();
    let message =
        scratch.exits(2, &format!("{RUN} --engine-arg fault=exits --engine-arg nodes=7000")).stderr;
    assert_has(&message, "gave up after 5 tries");
    assert_has(&message, "out of cheese");
    assert!(message.len() < 10_000);
    assert_eq!(scratch.record_count("mbi-run"), 0);
}

#[test]
fn slow_loading_long_silence_and_much_stderr_are_not_faults() {
    let scratch = Scratch::with_fake_engine();
    for (folder, switches) in [
        ("loads", "--engine-arg load-ms=1500"),
        ("floods", "--engine-arg fault=floods-stderr"),
        // This engine is silent for longer than the timeout, but its large budget allows for that.
        (
            "silent",
            "--engine-arg fault=falls-silent --engine-arg nodes=1000000 \
             --engine-arg search-ms=20 --engine-timeout 1s",
        ),
    ] {
        let notes = scratch
            .exits(0, &format!("mbi-eval run --nodes 1M --sp 0 --dir {folder} {switches}"))
            .stderr;
        assert!(!notes.contains("starting a job over"), "{notes}");
    }
}

#[test]
fn a_mate_or_only_bounds_give_an_empty_value_and_no_further_stage() {
    let scratch = Scratch::with_fake_engine();
    for fault in ["mates", "only-bounds"] {
        let switches = format!("--engine-arg fault={fault} --engine-arg nodes=7000");
        assert_has(&scratch.ok(&format!("{RUN} --dir {fault} {switches}")), "no reading: SP 0-2");

        let csv = scratch.ok(&format!("mbi-eval export --dir {fault}"));
        assert_eq!(column(&csv, "eval_cp"), ["", "", ""]);
        assert_eq!(column(&csv, "mbi"), ["", "", ""]);

        let status = scratch.json(&format!(
            "mbi-asym run --dir {fault}2 --sample 5 --stages 7k:999,8k:999 {switches}"
        ));
        assert_eq!(status["explored"], 5);
        assert_eq!(status["verified"], 0);
        assert_eq!(status["in_pipeline"], 0);
    }
}

#[test]
fn even_an_engine_that_ignores_its_input_ends_with_the_program() {
    let scratch = Scratch::with_fake_engine();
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
fn answering_too_early_is_a_fault_in_games_as_in_searches() {
    for style in ["usual", "hides-limit"] {
        let scratch = Scratch::with_fake_engine();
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

        assert_eq!(scratch.record_count("mbi-run"), 3);
        assert_eq!(scratch.record_count("other"), 0);
    }
}

#[test]
fn an_engine_that_reports_only_finished_iterations_is_accepted() {
    // This engine's last line before 30k nodes comes at 2,880, which is under a tenth of the budget.
    let scratch = Scratch::with_fake_engine();
    let engine = "--engine-arg style=hides-limit";
    let run = scratch.json(&format!("mbi-eval run --nodes 30k --sp 0-2 {engine}"));
    assert_eq!(run["ranked"], 3);
    assert_eq!(run["most_balanced"][0]["line_nodes"], 2880);
    assert_eq!(
        scratch.json(&format!("mbi-eval validate --games 1 --move-nodes 30k {engine}"))["games"],
        3
    );
}

#[test]
fn an_engine_that_is_replaced_during_a_run_adds_nothing() {
    let scratch = Scratch::with_fake_engine();
    scratch.write("salt", "old");
    let run = "mbi-eval run --nodes 7k --sp 0-99 --workers 1 --engine-arg salt-file=salt";
    scratch.ok(&format!("{run} --dir whole"));
    let mut running = scratch.spawn(&format!("{run} --engine-arg search-ms=100"));
    wait_until("a search is stored", || scratch.record_count("mbi-run") > 0);

    // A new salt changes every score, so the engine that starts after the kill is another one.
    scratch.write("salt", "new");
    let mut killed = 0;
    for process in scratch.processes() {
        if process.name == "fake-engine" && send_signal(process.pid, Signal::Kill) {
            killed += 1;
        }
    }

    assert_eq!(killed, 1);
    assert_eq!(running.wait().code(), Some(2));
    assert_has(&scratch.spawned_log(), "the engine was replaced during the run");
    assert_eq!(scratch.json("mbi-eval merge mbi-run --dir whole")["added"], 0);
}
