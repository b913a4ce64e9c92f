//! The fault drill, with a real Stockfish on Linux: `make drill`.
//!
//! Each kind of work is killed at random moments, has its files and folders deleted, replaced and
//! made anew under it, meets a full disk and has its journal damaged. It must end with the bytes of
//! an unbroken run, repeat no stored search, and leave no engine running.

mod meddling;
#[path = "../support/mod.rs"]
mod support;

use std::{thread, time::Duration};

use mbi_stats::Seeded;
use support::{Scratch, Signal, assert_has, expect_exit, send};

const KILLS_EACH: u32 = 100;
const LONGEST_WAIT_MS: u64 = 700;

struct Drill {
    scratch: Scratch,
    program: &'static str,
    work: &'static str,
    expected: Vec<Vec<u8>>,
    records: usize,
}

impl Drill {
    fn run(program: &'static str, work: &'static str) {
        let scratch = Scratch::real();
        let mut drill = Self { scratch, program, work, expected: Vec::new(), records: 0 };
        if drill.is_validation() {
            drill.scratch.ok("mbi-eval run --nodes 2k --sp 0-9 --dir index");
        }
        drill.scratch.ok(&drill.prepare("unbroken"));
        drill.expected = drill.scratch.exports(program, "unbroken");
        drill.records = drill.scratch.record_count("unbroken");

        let (of_program, of_engines, runs) = drill.kill_at_random();
        let meddlings = drill.meddle_at_random();
        drill.fill_the_disk();
        drill.damage_the_journal();
        println!(
            "{program} {work}: {of_program} kills of the program, {of_engines} of engines, {runs} runs ended; \
             {meddlings:?}"
        );
    }

    fn is_validation(&self) -> bool {
        self.work.starts_with("validate")
    }

    /// Readies a folder, and returns the command that works in it.
    fn prepare(&self, folder: &str) -> String {
        if self.is_validation() {
            self.scratch.ok(&format!("mbi-eval merge index --dir {folder}"));
        }
        format!("{} {} --workers 2 --dir {folder}", self.program, self.work)
    }

    fn finish_and_check(&self, command: &str, folder: &str) {
        if self.is_validation() {
            // A deleted file may have held searches of the index, which only `run` does again.
            self.scratch.ok(&format!("mbi-eval run --dir {folder}"));
        }
        self.scratch.ok(command);
        self.scratch.assert_nothing_runs();
        assert!(self.scratch.exports(self.program, folder) == self.expected, "{folder} differs");
    }

    fn kill_at_random(&self) -> (u32, u32, u32) {
        let mut random = Seeded::new(self.work, &[]);
        let (mut of_program, mut of_engines, mut runs) = (0, 0, 0);
        while of_program + of_engines < KILLS_EACH {
            runs += 1;
            let folder = format!("killed{runs}");
            let command = self.prepare(&folder);
            let mut running = self.scratch.spawn(&command);
            // An engine that dies five times in a row rightly ends the run.
            let mut engine_kills_in_a_row = 0;
            while of_program + of_engines < KILLS_EACH {
                thread::sleep(Duration::from_millis(random.below(LONGEST_WAIT_MS)));
                if let Some(status) = running.0.try_wait().unwrap() {
                    assert!(status.success(), "{}", self.scratch.read("spawned.log"));
                    break;
                }
                let mut engines = self.scratch.processes();
                engines.retain(|(_, name)| name.contains("stockfish"));
                if !engines.is_empty() && engine_kills_in_a_row < 3 && random.below(2) == 0 {
                    let (engine, _) = engines[random.below(engines.len() as u64) as usize];
                    of_engines += u32::from(send(engine, Signal::Kill));
                    engine_kills_in_a_row += 1;
                    continue;
                }
                let stored = self.scratch.record_count(&folder);
                let signals = [Signal::Kill, Signal::Kill, Signal::Term, Signal::Interrupt];
                let code = running.end_with(signals[random.below(4) as usize]);
                assert!(
                    matches!(code, None | Some(0 | 130)),
                    "{}",
                    self.scratch.read("spawned.log")
                );
                of_program += u32::from(code != Some(0));
                self.scratch.assert_nothing_runs();
                assert!(self.scratch.record_count(&folder) >= stored);
                (running, engine_kills_in_a_row) = (self.scratch.spawn(&command), 0);
            }
            assert!(running.0.wait().unwrap().success(), "{}", self.scratch.read("spawned.log"));
            self.finish_and_check(&command, &folder);
            // How far a hunt's other worker gets past the last find depends on timing.
            if !self.work.starts_with("hunt") {
                assert_eq!(self.scratch.record_count(&folder), self.records, "work was done twice");
            }
        }
        (of_program, of_engines, runs)
    }

    /// Works on a tiny file system of its own, and then copies the folder to where there is room.
    fn fill_the_disk(&self) {
        let script = "mkdir -p disk full && mount -t tmpfs -o size=$(($(du -sk full | cut -f1) + 20))k none disk \
                      && cp -r full/. disk && { \"$@\"; code=$?; cp -r disk/. full; exit $code; }";
        let wrapper = ["unshare", "--user", "--map-root-user", "--mount", "sh", "-c", script, "sh"];
        let command = self.prepare("full");
        let on_small_disk = command.replace("--dir full", "--dir disk");
        let output = self.scratch.command_under(&wrapper, &on_small_disk).output().unwrap();
        assert_has(&expect_exit(2, &on_small_disk, &output).1, "No space left on device");
        self.finish_and_check(&command, "full");
    }

    fn damage_the_journal(&self) {
        self.scratch.damage(
            "unbroken",
            if self.is_validation() { "\"game\"" } else { "\"record\"" },
            5,
        );
        let command = self.prepare("unbroken");
        assert_has(&self.scratch.exits(0, &command).1, "damaged record");
        self.finish_and_check(&command, "unbroken");
    }
}

#[test]
fn index() {
    Drill::run("mbi-eval", "run --nodes 10k --sp 0-149");
}

#[test]
fn pair_search() {
    Drill::run("mbi-asym", "run --stages 2k:80,6k:60,18k:60 --sample 150 --keep 8 --doublings 2");
}

#[test]
fn hunt() {
    Drill::run("mbi-asym", "hunt --want 20 --nodes 30k");
}

#[test]
fn validation() {
    Drill::run("mbi-eval", "validate --sample 5 --games 4 --move-nodes 1k");
}
