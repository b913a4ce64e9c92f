//! The programs for Windows, under Wine. `make test-windows` builds them and runs this.

#![cfg(target_os = "linux")]

mod support;

use std::{fs, net::TcpListener, os::fd::OwnedFd, process::Command, thread};

use chess960_balance::Compute;
use support::{Scratch, Signal, assert_has, files_under, fixture, wait_until, windows_folder};

/// Creates a folder with `relay.exe` and `fake-engine.exe` in a subfolder whose name has a space.
fn with_windows_engines() -> Scratch {
    let scratch = Scratch::with_flags(&["--hash", "16"]);
    fs::create_dir(scratch.path("my engines")).unwrap();
    for name in ["relay.exe", "fake-engine.exe"] {
        fs::copy(windows_folder().join(name), scratch.path("my engines").join(name)).unwrap();
    }
    scratch
}

/// Serves the system's Stockfish on a loopback port, with a new process for each connection. Returns
/// the flags by which a program under Wine reaches it through `relay.exe`.
fn serve_stockfish() -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port();
    let program = Compute::new().engine_path().unwrap();
    thread::spawn(move || {
        for stream in listener.incoming().map(Result::unwrap) {
            stream.set_nodelay(true).unwrap();
            let input = OwnedFd::from(stream.try_clone().unwrap());
            let output = OwnedFd::from(stream);
            let mut engine = Command::new(&program);
            thread::spawn(move || engine.stdin(input).stdout(output).status());
        }
    });
    format!(r"--engine my~engines\relay.exe --engine-arg {port}")
}

#[test]
fn an_index_and_a_hunt_resume_after_a_kill_and_after_ctrl_c_and_export_as_on_linux() {
    for (program, work) in
        [("mbi-eval", "run --nodes 30k --sp 0-59"), ("mbi-asym", "hunt --want 12 --nodes 30k")]
    {
        let scratch = with_windows_engines();
        let windows = format!("windows/{program}.exe");
        let line = format!(r"{windows} {work} --dir Zoë's~runs\first~one {}", serve_stockfish());
        for signal in [Signal::Kill, Signal::Interrupt] {
            scratch.interrupt_after(&line, "Zoë's runs/first one", 5, signal);
        }

        scratch.ok(&line);
        scratch.ok(&format!("{program} {work} --dir linux"));
        let exports = scratch.exports(&windows, r"Zoë's~runs\first~one");
        assert!(exports == scratch.exports(program, "linux"), "{work}");

        scratch.ok(&format!(r"{windows} verify --dir linux {}", serve_stockfish()));
    }
}

#[test]
fn fixtures_give_the_same_bytes_as_on_linux_and_migrate() {
    let scratch = with_windows_engines();
    for (program, kind) in [("mbi-eval", "index"), ("mbi-asym", "pairs"), ("mbi-asym", "hunt")] {
        let windows = format!("windows/{program}.exe");
        for version in [1, 2] {
            let run = format!("{kind}-{version}");
            scratch.copy_in(&fixture(&format!("format-{version}/{kind}")), &run);
            let expected = scratch.exports(program, &run);
            assert!(scratch.exports(&windows, &run) == expected, "{run}");

            let report = |program: &str, folder: &str| {
                scratch.ok(&format!("{program} report --dir {run} -o {run}-{folder}"));
                files_under(&scratch.path(&format!("{run}-{folder}")))
            };
            assert!(report(program, "linux") == report(&windows, "windows"), "{run}");

            scratch.copy_in(&scratch.path(&run), &format!("{run}-copy"));
            scratch.ok(&format!("{windows} merge {run}-copy --dir {run}"));
            assert_eq!(scratch.manifest(&run)["format_version"], 3);
            assert!(scratch.exports(program, &run) == expected, "{run}");
        }
    }
}

#[test]
fn a_live_run_holds_its_lock_and_a_kill_frees_it_and_ends_a_frozen_engine() {
    let scratch = with_windows_engines();
    let run = r"windows/mbi-eval.exe run --nodes 7k --sp 0 --engine my~engines\fake-engine";
    let freezes = "--engine-arg fault=freezes --engine-arg nodes=7000 --engine-arg once=frozen";
    let running = scratch.spawn(&format!("{run} {freezes}"));
    wait_until("the engine is frozen", || scratch.path("frozen").exists());
    assert_eq!(scratch.processes().len(), 2, "the program and its engine");
    scratch.refuses(run, "index-1-of-1");

    scratch.ok("windows/mbi-eval.exe export --format json");

    running.end_with(Signal::Kill);
    scratch.assert_nothing_runs();

    scratch.ok(run);
    assert_eq!(scratch.record_count("mbi-run"), 1);
}

#[test]
fn an_event_runs_with_no_engine_and_prints_commands_for_powershell() {
    let scratch = with_windows_engines();
    let event = |rest: &str| scratch.ok(&format!("windows/mbi-eval.exe event {rest}"));
    assert_has(&event("new King's~Cup.json --rounds 2"), r#"event draw "King's Cup.json" --seed"#);

    for seed in ["Zürich", "棋"] {
        event(&format!("draw King's~Cup.json --seed {seed}"));
    }

    event("sheet King's~Cup.json -o sheets.html");
    assert_has(&scratch.ok("mbi-eval event check King's~Cup.json"), "fit together");

    event("new many.json --rounds 6");
    thread::scope(|scope| {
        for seed in 0..6 {
            scope.spawn(move || event(&format!("draw many.json --seed {seed}")));
        }
    });
    assert_has(&event("check many.json"), "6 of 6 drawn");

    let draw = scratch.ok("windows/mbi-eval.exe draw --seed it's~$5 --exclude 518,534");
    assert_has(&draw, "--seed 'it''s $5'");
    assert_has(&draw, "--exclude '518,534'");

    let install = r"windows/mbi-asym.exe engine --install --from my~engines\relay.exe";
    scratch.refuses(install, "stockfish-windows-x86-64-avx2.zip");
}
