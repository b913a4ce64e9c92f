//! Real engines besides the system's Stockfish. `make test-peers` installs them and runs this.

mod support;

use std::env;

use serde_json::json;
use support::{Scratch, assert_has, fixture};

/// Creates a folder that uses Stockfish 17.1 as WebAssembly, which searches exactly as the native
/// build does.
fn stockfish_17_1() -> Scratch {
    with_npm_engine("STOCKFISH_17_1_JS")
}

/// Creates a folder whose engine is the script that an environment variable names, run by Node.
fn with_npm_engine(variable: &str) -> Scratch {
    let script = env::var(variable).expect("run this through `make test-peers`");
    Scratch::with_flags(&["--engine", "node", "--engine-arg", &script])
}

#[test]
fn debian_s_unfit_engines_are_refused() {
    for (engine, reason) in [
        ("toga2", "no UCI_Chess960"),
        ("ethereal-chess", "go nodes"),
        ("glaurung", "misplays Chess960"),
    ] {
        let scratch = Scratch::with_flags(&["--engine", engine]);
        let message = scratch.exits(2, "mbi-eval engine").stderr;
        assert!(message.contains(reason), "{message}\nInstall it with: apt-get install {engine}");
        scratch.assert_nothing_runs();
    }
}

#[test]
fn fairy_stockfish_is_fit_and_has_no_win_draw_loss() {
    let scratch = Scratch::with_flags(&["--engine", "fairy-stockfish", "--hash", "16"]);
    scratch.ok("mbi-eval run --nodes 5k --sp 0,518");
    let row = scratch.json("mbi-eval show 518 --dir mbi-run");
    assert!(row["eval_cp"].is_i64(), "{row}");
    assert!(row["win"].is_null(), "{row}");
}

#[test]
fn stockfish_17_1_is_recognised_and_recomputes_the_built_in_data() {
    let scratch = stockfish_17_1();
    assert_has(
        &scratch.ok("mbi-eval engine"),
        "It searches as Stockfish 17.1, the method's engine",
    );

    for (command, check_count, parts) in [
        ("mbi-eval verify --at 1M --sp 80", 1, json!(["index"])),
        ("mbi-eval verify --up-to 100k", 3, json!(["index"])),
        ("mbi-eval verify --part full-budget --up-to 100k", 3, json!(["full-budget"])),
        ("mbi-eval verify --part replies --sample 1 --up-to 400k", 1, json!(["replies"])),
        ("mbi-asym verify --part sample --sample 1", 1, json!(["sample"])),
        ("mbi-asym verify --pair 23/99,123/777 --up-to 100k", 2, json!(["pairs", "screen"])),
    ] {
        let report = scratch.json(command);
        let length = |list: &str| report[list].as_array().unwrap().len();
        assert_eq!(length("checks") + length("replies"), check_count, "{report}");
        assert_eq!(report["builtin_parts"], parts, "{command}");
    }
}

#[test]
fn stockfish_19_recomputes_the_built_in_first_moves() {
    let text = with_npm_engine("STOCKFISH_19_JS").ok("mbi-eval verify --part moves --sp 0");
    assert_has(&text, "moves of 0");
    assert_has(&text, "Built-in parts checked: moves.");
}

#[test]
fn folders_of_every_format_can_be_verified_and_continued() {
    for (version, replay) in [(1, "replay --sp 518 --game 1"), (2, "replay --sp 80 --game 1")] {
        let index_commands = ["verify", replay, "run --sp 1", "deepen --nodes 9k", "verify"];
        let scratch = stockfish_17_1();
        for (program, kind, commands) in [
            ("mbi-eval", "index", &index_commands[..]),
            ("mbi-asym", "pairs", &["verify", "run --sample 14", "deepen --doublings 3"]),
            ("mbi-asym", "hunt", &["hunt --want 3"]),
        ] {
            let original = format!("{kind}-as-it-was");
            for copy in [kind, &original] {
                scratch.copy_in(&fixture(&format!("format-{version}/{kind}")), copy);
            }
            for command in commands {
                let workers = if *command == replay { "" } else { " --workers 1" };
                scratch.ok(&format!("{program} {command} --dir {kind}{workers}"));
            }
            assert!(scratch.record_count(kind) > scratch.record_count(&original));
            assert_eq!(scratch.manifest(kind)["format_version"], 3);
            assert_eq!(
                scratch.json(&format!("{program} merge {original} --dir {kind}"))["added"],
                0
            );
        }
    }
}

#[test]
fn the_fingerprint_is_the_same_at_hash_1_and_a_folder_that_states_another_resumes() {
    let scratch = stockfish_17_1();
    let fingerprint =
        |flags: &str| scratch.json(&format!("mbi-eval engine {flags}"))["fingerprint"].take();
    assert_eq!(fingerprint("--hash 1"), fingerprint(""));

    scratch.copy_in(&fixture("format-2/hash-1"), "mbi-run");
    assert_eq!(scratch.json("mbi-eval run --sp 2")["ranked"], 3);
}
