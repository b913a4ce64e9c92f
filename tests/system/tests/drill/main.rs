//! The fault drill, with a real Stockfish on Linux: `make drill`.
//!
//! Each kind of work is killed at random moments, has its files and folders tampered with while it
//! runs, meets a full disk, and has its journal damaged. It must still end with the same exports as
//! an unbroken run, repeat no stored search, and leave no engine running.

#[path = "../support/mod.rs"]
mod support;
mod tampering;

use std::{thread, time::Duration};

use mbi_stats::SeededRng;
use support::{Scratch, Signal, assert_has, expect_exit, send_signal};

/// The number of kills, of the program and of its engines together, for each kind of work.
const KILLS_PER_DRILL: u32 = 100;
const MAX_WAIT_BETWEEN_KILLS_MS: u64 = 700;

/// An engine that dies five times in a row rightly ends the run, so the drill stays below that.
const MAX_ENGINE_KILLS_IN_A_ROW: u32 = 3;

/// The signals for the program. A kill is listed twice to make it the most likely.
const SIGNALS: [Signal; 4] = [Signal::Kill, Signal::Kill, Signal::Term, Signal::Interrupt];

/// The drill of one kind of work.
struct Drill {
    scratch: Scratch,
    program: &'static str,
    /// The command and its flags, such as `hunt --want 20`.
    work: &'static str,
    /// The exports of an unbroken run.
    expected_exports: Vec<Vec<u8>>,
    /// The number of records of an unbroken run.
    expected_records: usize,
}

#[derive(Default)]
struct KillCounts {
    program: u32,
    engines: u32,
    finished_runs: u32,
}

impl KillCounts {
    fn is_enough(&self) -> bool {
        self.program + self.engines >= KILLS_PER_DRILL
    }
}

/// Returns a random index into a list of `length` items.
fn random_index(random: &mut SeededRng, length: usize) -> usize {
    random.below(length as u64) as usize
}

fn sleep_up_to(random: &mut SeededRng, millis: u64) {
    thread::sleep(Duration::from_millis(random.below(millis)));
}

impl Drill {
    fn run(program: &'static str, work: &'static str) {
        let drill = Self::after_unbroken_run(program, work);
        let kills = drill.kill_at_random();
        let tamperings = drill.tamper_at_random();
        drill.fill_the_disk();
        drill.damage_the_journal();
        println!(
            "{program} {work}: {} kills of the program, {} of engines, {} runs ended; {tamperings:?}",
            kills.program, kills.engines, kills.finished_runs
        );
    }

    /// Does the work once without faults, in the folder `unbroken`, to learn what to expect.
    fn after_unbroken_run(program: &'static str, work: &'static str) -> Self {
        let mut drill = Self {
            scratch: Scratch::with_stockfish(),
            program,
            work,
            expected_exports: Vec::new(),
            expected_records: 0,
        };
        if drill.is_validation() {
            drill.scratch.ok("mbi-eval run --nodes 2k --sp 0-9 --dir index");
        }
        drill.scratch.ok(&drill.prepare("unbroken"));
        drill.expected_exports = drill.scratch.exports(program, "unbroken");
        drill.expected_records = drill.scratch.record_count("unbroken");
        drill
    }

    fn is_validation(&self) -> bool {
        self.work.starts_with("validate")
    }

    /// Gives a folder what the work needs, and returns the command that does the work there.
    fn prepare(&self, folder: &str) -> String {
        if self.is_validation() {
            self.scratch.ok(&format!("mbi-eval merge index --dir {folder}"));
        }
        format!("{} {} --workers 2 --dir {folder}", self.program, self.work)
    }

    /// Runs `command` to its end, and checks that `folder` then exports what an unbroken run does.
    fn finish_and_check(&self, command: &str, folder: &str) {
        if self.is_validation() {
            // A deleted file may have held searches of the index, which only `run` does again.
            self.scratch.ok(&format!("mbi-eval run --dir {folder}"));
        }
        self.scratch.ok(command);
        self.scratch.assert_nothing_runs();

        let exports = self.scratch.exports(self.program, folder);
        assert!(exports == self.expected_exports, "{folder} differs");
    }

    /// Does the work in one new folder after another, until there have been enough kills.
    fn kill_at_random(&self) -> KillCounts {
        let mut random = SeededRng::new(self.work, &[]);
        let mut kills = KillCounts::default();
        while !kills.is_enough() {
            kills.finished_runs += 1;
            let folder = format!("killed{}", kills.finished_runs);
            let command = self.prepare(&folder);
            self.run_with_kills(&command, &folder, &mut kills, &mut random);
            self.finish_and_check(&command, &folder);

            // How far a hunt's other worker gets past the last find depends on timing.
            if !self.work.starts_with("hunt") {
                let records = self.scratch.record_count(&folder);
                assert_eq!(records, self.expected_records, "work was done twice");
            }
        }
        kills
    }

    /// Runs `command` to its end. At random moments it kills an engine, or kills and restarts the program.
    fn run_with_kills(
        &self,
        command: &str,
        folder: &str,
        kills: &mut KillCounts,
        random: &mut SeededRng,
    ) {
        let mut running = self.scratch.spawn(command);
        let mut engine_kills_in_a_row = 0;
        while !kills.is_enough() {
            sleep_up_to(random, MAX_WAIT_BETWEEN_KILLS_MS);
            if running.has_exited() {
                assert!(running.wait().success(), "{}", self.scratch.spawned_log());
                return;
            }

            let mut engines = self.scratch.processes();
            engines.retain(|process| process.name.contains("stockfish"));
            let may_kill_engine =
                !engines.is_empty() && engine_kills_in_a_row < MAX_ENGINE_KILLS_IN_A_ROW;
            if may_kill_engine && random.below(2) == 0 {
                let engine = &engines[random_index(random, engines.len())];
                if send_signal(engine.pid, Signal::Kill) {
                    kills.engines += 1;
                }
                engine_kills_in_a_row += 1;
                continue;
            }

            let stored = self.scratch.record_count(folder);
            let code = running.end_with(SIGNALS[random_index(random, SIGNALS.len())]);
            assert!(matches!(code, None | Some(0 | 130)), "{}", self.scratch.spawned_log());
            // With exit code 0, the program had finished before the signal came.
            if code != Some(0) {
                kills.program += 1;
            }
            self.scratch.assert_nothing_runs();
            assert!(self.scratch.record_count(folder) >= stored);

            running = self.scratch.spawn(command);
            engine_kills_in_a_row = 0;
        }
        assert!(running.wait().success(), "{}", self.scratch.spawned_log());
    }

    /// Works on a tiny file system until it is full, and then finishes a copy where there is room.
    fn fill_the_disk(&self) {
        // In a mount namespace of its own, this mounts `disk` with 20 kB more than `full` holds.
        let script = "mkdir -p disk full && mount -t tmpfs -o size=$(($(du -sk full | cut -f1) + 20))k none disk \
                      && cp -r full/. disk && { \"$@\"; code=$?; cp -r disk/. full; exit $code; }";
        let wrapper = ["unshare", "--user", "--map-root-user", "--mount", "sh", "-c", script, "sh"];
        let command = self.prepare("full");
        let on_small_disk = command.replace("--dir full", "--dir disk");

        let output = self.scratch.wrapped_command(&wrapper, &on_small_disk).output().unwrap();
        assert_has(&expect_exit(2, &on_small_disk, &output).stderr, "No space left on device");
        self.finish_and_check(&command, "full");
    }

    fn damage_the_journal(&self) {
        let marker = if self.is_validation() { "\"game\"" } else { "\"record\"" };
        self.scratch.corrupt_records("unbroken", marker, 5);

        let command = self.prepare("unbroken");
        assert_has(&self.scratch.exits(0, &command).stderr, "damaged record");
        self.finish_and_check(&command, "unbroken");
    }
}

#[test]
fn an_index_survives_every_fault() {
    Drill::run("mbi-eval", "run --nodes 10k --sp 0-149");
}

#[test]
fn a_pair_search_survives_every_fault() {
    Drill::run("mbi-asym", "run --stages 2k:80,6k:60,18k:60 --sample 150 --keep 8 --doublings 2");
}

#[test]
fn a_hunt_survives_every_fault() {
    Drill::run("mbi-asym", "hunt --want 20 --nodes 30k");
}

#[test]
fn a_validation_survives_every_fault() {
    Drill::run("mbi-eval", "validate --sample 5 --games 4 --move-nodes 1k");
}
