//! Finding, checking and configuring an engine. `engine_faults.rs` tests engines that misbehave.

use std::fs;

use crate::support::{FAKE_ENGINE, Scratch, assert_has, expect_exit};

const RUN: &str = "mbi-eval run --nodes 7k --sp 0-2 --workers 1";

#[test]
fn the_engine_is_named_with_a_warning_if_it_is_not_the_method_s() {
    assert_has(
        Scratch::with_stockfish().json("mbi-eval engine")["name"].as_str().unwrap(),
        "Stockfish",
    );
    assert_has(&Scratch::with_fake_engine().ok("mbi-eval engine"), "its numbers will differ");
}

#[test]
fn bad_options_and_a_missing_engine_are_refused() {
    let scratch = Scratch::with_fake_engine();
    scratch.refuses(&format!("{RUN} --option Contempt=1"), "it has: Threads, Hash");
    scratch.refuses(&format!("{RUN} --option Threads=2"), "--workers");
    scratch.refuses(&format!("{RUN} --hash 99999"), "from 0 to 1024");

    Scratch::new().refuses(&format!("{RUN} --engine no-such-engine"), "nor a command on PATH");
}

#[test]
fn stockfish_s_error_about_a_missing_network_is_passed_on() {
    Scratch::with_stockfish()
        .refuses("mbi-eval engine --option EvalFile=nothing.nnue", "nothing.nnue was not loaded");
}

#[test]
fn each_search_starts_afresh_with_the_method_s_options() {
    let scratch = Scratch::with_fake_engine();
    scratch.ok("mbi-eval run --nodes 7k --sp 0,518 --workers 1 --engine-arg log=commands");
    let commands = scratch.read("commands");
    for option in ["Threads value 1", "Hash value 256", "UCI_Chess960 value true"] {
        assert_has(&commands, &format!("setoption name {option}\n"));
    }

    let search = |back_rank: &str, rights| {
        let fen = format!(
            "{}/pppppppp/8/8/8/8/PPPPPPPP/{back_rank} w {rights} - 0 1",
            back_rank.to_lowercase()
        );
        format!("ucinewgame\nisready\nposition fen {fen}\ngo nodes 7000\n")
    };
    let expected_end = search("BBQNNRKR", "HFhf") + &search("RNBQKBNR", "HAha") + "quit\n";
    assert!(commands.ends_with(&expected_end), "{commands}");
}

#[test]
#[cfg(unix)]
fn a_search_at_the_method_s_budget_refuses_an_unknown_engine_from_the_path() {
    let scratch = Scratch::new();
    std::os::unix::fs::symlink(FAKE_ENGINE, scratch.path("stockfish")).unwrap();
    scratch.write("table.csv", "sp,eval_cp\n0,30\n");
    for line in [
        "mbi-eval run",
        "mbi-asym run",
        "mbi-asym hunt --want 1",
        "mbi-eval verify --against table.csv --nodes 400M",
    ] {
        let output = scratch
            .command(line)
            .env("PATH", format!("{}:/bin", scratch.root().display()))
            .env("HOME", scratch.root())
            .env_remove("MBI_ENGINE")
            .env_remove("XDG_DATA_HOME")
            .output()
            .unwrap();
        assert_has(&expect_exit(2, line, &output).stderr, "hint: see --engine");
    }

    assert_eq!(scratch.entry_count(), 2);
}

#[cfg(unix)]
#[test]
fn without_sudo_or_with_pacman_the_install_script_says_how_to_get_an_engine() {
    use std::{os::unix::fs::PermissionsExt, process::Command};

    let script =
        include_str!("../../../../scripts/ensure-stockfish.sh").replace("/usr/games", "/nowhere");
    for manager in ["apt-get", "pacman"] {
        let scratch = Scratch::with_fake_engine();
        // The stand-in for `id` prints the number of a user who is not root.
        for tool in [manager, "id"] {
            scratch.write(tool, "#!/bin/sh\necho 1000\n");
            fs::set_permissions(scratch.path(tool), fs::Permissions::from_mode(0o755)).unwrap();
        }
        let output = Command::new("/bin/sh")
            .args(["-c", &script])
            .env_clear()
            .env("PATH", scratch.root())
            .output()
            .unwrap();
        let advice = expect_exit(2, manager, &output).stderr;
        assert_has(&advice, "stockfishchess.org");
        assert_has(&advice, if manager == "pacman" { "AUR" } else { "no sudo" });
    }
}
