//! A scratch folder in which tests run the real programs.

// Each test binary uses its own part of this.
#![allow(dead_code)]

mod freshness;

use std::{
    collections::BTreeMap,
    env, fs,
    io::Write,
    path::{Path, PathBuf},
    process::{Child, Command, Output, Stdio},
    thread,
    time::Duration,
};

pub(crate) use sysinfo::Signal;
use sysinfo::{Pid, ProcessRefreshKind, ProcessStatus, ProcessesToUpdate, System, UpdateKind};
use tempfile::TempDir;

pub(crate) const FAKE_ENGINE: &str = env!("CARGO_BIN_EXE_fake-engine");

const WITH_AN_ENGINE: [&str; 12] = [
    "run", "deepen", "hunt", "show", "moves", "verify", "validate", "replay", "playout", "repair",
    "engine", "task",
];

pub(crate) struct Scratch {
    folder: TempDir,
    /// Added to every command that takes an engine.
    engine_flags: Vec<String>,
}

impl Scratch {
    /// With Stockfish, and a hash small enough to clear quickly.
    pub(crate) fn real() -> Self {
        Self::with_flags(&["--hash", "16"])
    }

    pub(crate) fn fake() -> Self {
        Self::with_flags(&["--engine", FAKE_ENGINE])
    }

    /// With the fake engine, and a copy of each file in `fixtures/inputs`.
    pub(crate) fn with_inputs() -> Self {
        let scratch = Self::fake();
        scratch.copy_in(&fixture("inputs"), "");
        scratch.write("games.pgn", fs::read(fixture("games.pgn")).unwrap());
        scratch
    }

    pub(crate) fn with_flags(flags: &[&str]) -> Self {
        let engine_flags = flags.iter().map(ToString::to_string).collect();
        Self { folder: tempfile::tempdir().unwrap(), engine_flags }
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// The program and its arguments. `line` is split at spaces, and `~` stands for a space in a word.
    /// `windows/mbi-eval.exe` runs under Wine.
    pub(crate) fn words(&self, line: &str) -> Vec<String> {
        let mut words: Vec<String> =
            line.split_whitespace().map(|word| word.replace('~', " ")).collect();
        let takes_an_engine =
            words.get(1).is_some_and(|word| WITH_AN_ENGINE.contains(&word.as_str()));
        let is_for_wine = words[0].starts_with("windows/");
        let (folder, name) = match words[0].split_once('/') {
            Some(("windows", name)) => (windows_folder(), name),
            _ => (Path::new(FAKE_ENGINE).parent().unwrap().into(), words[0].as_str()),
        };
        let program = folder.join(format!("{name}{}", env::consts::EXE_SUFFIX));
        assert!(
            program.exists(),
            "{} is missing: run `cargo build --workspace`",
            program.display()
        );
        if words[0].starts_with("mbi-") {
            freshness::assert_fresh(&program, name);
        }
        words[0] = program.display().to_string();
        words.splice(..0, is_for_wine.then(|| "wine".into()));
        words.extend(self.engine_flags.iter().filter(|_| takes_an_engine).cloned());
        words
    }

    pub(crate) fn command(&self, line: &str) -> Command {
        self.command_under(&[], line)
    }

    /// As `command`, as the last arguments of `wrapper`.
    pub(crate) fn command_under(&self, wrapper: &[&str], line: &str) -> Command {
        let mut words = wrapper.iter().map(ToString::to_string).chain(self.words(line));
        let mut command = Command::new(words.next().unwrap());
        command.args(words).current_dir(self.folder.path()).stdin(Stdio::null());
        command
    }

    /// Runs a command that must end with `code`, and returns its output and its messages.
    #[track_caller]
    pub(crate) fn exits(&self, code: i32, line: &str) -> (String, String) {
        expect_exit(code, line, &self.command(line).output().unwrap())
    }

    #[track_caller]
    pub(crate) fn ok(&self, line: &str) -> String {
        self.exits(0, line).0
    }

    #[track_caller]
    pub(crate) fn json(&self, line: &str) -> serde_json::Value {
        serde_json::from_str(&self.ok(&format!("{line} --json"))).unwrap()
    }

    /// As `json`, without the fields that say where the numbers come from.
    #[track_caller]
    pub(crate) fn numbers(&self, line: &str) -> serde_json::Value {
        let mut json = self.json(line);
        json.as_object_mut().unwrap().retain(|name, _| name != "source" && name != "sources");
        json
    }

    /// Runs a command that must be refused in these words.
    #[track_caller]
    pub(crate) fn refuses(&self, line: &str, words: &str) {
        assert_has(&self.exits(2, line).1, words);
    }

    /// Starts a command, with its messages going to `spawned.log`.
    pub(crate) fn spawn(&self, line: &str) -> Running {
        let log = fs::File::create(self.path("spawned.log")).unwrap();
        Running(self.command(line).stdout(Stdio::null()).stderr(log).spawn().unwrap())
    }

    pub(crate) fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    /// Runs a command with these bytes on its standard input, and returns its JSON.
    #[track_caller]
    pub(crate) fn json_from_pipe(&self, line: &str, input: &[u8]) -> serde_json::Value {
        let mut command = self.command(&format!("{line} --json"));
        let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = piped.spawn().unwrap();
        let _ = child.stdin.take().unwrap().write_all(input);
        serde_json::from_str(&expect_exit(0, line, &child.wait_with_output().unwrap()).0).unwrap()
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    /// The files of a run's journal, oldest first.
    pub(crate) fn journal_files(&self, run: &str) -> Vec<PathBuf> {
        let entries = fs::read_dir(self.path(run).join("journal")).into_iter().flatten();
        let mut files: Vec<PathBuf> = entries.map(|entry| entry.unwrap().path()).collect();
        files.retain(|file| file.extension().is_some_and(|ending| ending == "jsonl"));
        files.sort();
        files
    }

    pub(crate) fn record_count(&self, run: &str) -> usize {
        let lines = |file| fs::read(file).unwrap().iter().filter(|byte| **byte == b'\n').count();
        self.journal_files(run).iter().map(lines).sum()
    }

    /// Copies a folder, from anywhere, to `name`.
    pub(crate) fn copy_in(&self, from: &Path, name: &str) {
        for (path, bytes) in files_under(from) {
            let target = self.path(name).join(path);
            fs::create_dir_all(target.parent().unwrap()).unwrap();
            fs::write(target, bytes).unwrap();
        }
    }

    pub(crate) fn manifest(&self, run: &str) -> serde_json::Value {
        serde_json::from_str(&self.read(&format!("{run}/manifest.json"))).unwrap()
    }

    pub(crate) fn edit_manifest(&self, run: &str, edit: impl FnOnce(&mut serde_json::Value)) {
        let mut manifest = self.manifest(run);
        edit(&mut manifest);
        fs::write(self.path(run).join("manifest.json"), manifest.to_string()).unwrap();
    }

    /// Changes a digit in each record of a run that holds `marker`, up to `most` of them.
    pub(crate) fn damage(&self, run: &str, marker: &str, most: usize) {
        let mut left = most;
        for file in self.journal_files(run) {
            let mut lines: Vec<String> = fs::read_to_string(&file)
                .unwrap()
                .split_inclusive('\n')
                .map(String::from)
                .collect();
            for line in lines.iter_mut().filter(|line| line.contains(marker)).take(left) {
                let digit = line.rfind(|c: char| c.is_ascii_digit()).unwrap();
                line.replace_range(
                    digit..=digit,
                    if &line[digit..=digit] == "1" { "2" } else { "1" },
                );
                left -= 1;
            }
            fs::write(file, lines.concat()).unwrap();
        }
        assert!(left < most, "no record holds {marker}");
    }

    /// Every export of a run, to compare runs by. Each must succeed, but for the games of a run
    /// that has none.
    #[track_caller]
    pub(crate) fn exports(&self, program: &str, run: &str) -> Vec<Vec<u8>> {
        let export = |format| {
            let line = format!("{program} export --dir {run} --format {format}");
            let Output { status, stdout, stderr } = self.command(&line).output().unwrap();
            let message = String::from_utf8_lossy(&stderr);
            let has_no_games = format == "pgn" && message.contains("this run has no games");
            assert!(has_no_games || status.success() && !stdout.is_empty(), "{line}: {message}");
            stdout
        };
        ["csv", "json", "parquet", "pgn"].map(export).into()
    }

    /// Runs a command until `run` has `more` new records, and ends it with `signal`. It fails if
    /// the command came to its own end first, because then nothing was tested.
    #[track_caller]
    pub(crate) fn break_off(&self, line: &str, run: &str, more: usize, signal: Signal) {
        let before = self.record_count(run);
        let mut running = self.spawn(line);
        wait_until("more is stored", || {
            self.record_count(run) >= before + more || running.0.try_wait().unwrap().is_some()
        });
        let code = running.end_with(signal);
        let expected = (signal != Signal::Kill).then_some(130);
        assert_eq!(code, expected, "{line} was not broken off: {}", self.read("spawned.log"));
        self.assert_nothing_runs();
    }

    /// The live processes that were started in this folder, with their names.
    pub(crate) fn processes(&self) -> Vec<(u32, String)> {
        let folder = self.folder.path().canonicalize().unwrap();
        let system = look_at(ProcessesToUpdate::All);
        let own = system.processes().values().filter(|process| {
            process.cwd() == Some(&folder) && process.status() != ProcessStatus::Zombie
        });
        own.map(|process| (process.pid().as_u32(), process.name().to_string_lossy().into_owned()))
            .collect()
    }

    #[track_caller]
    pub(crate) fn assert_nothing_runs(&self) {
        wait_until("every engine has ended", || self.processes().is_empty());
    }
}

/// A program in the background, which a failing test does not leave behind.
pub(crate) struct Running(pub(crate) Child);

impl Running {
    /// Sends a signal, and returns the exit code if the program then had one.
    pub(crate) fn end_with(mut self, signal: Signal) -> Option<i32> {
        send(self.0.id(), signal);
        self.0.wait().unwrap().code()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

/// Where the programs for Windows are.
pub(crate) fn windows_folder() -> PathBuf {
    env::var_os("MBI_WINDOWS").expect("run this through `make test-windows`").into()
}

/// A folder of `fixtures`, such as `format-1/index`.
pub(crate) fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fixtures").join(name)
}

/// Every file below a folder with its bytes, by its path from there.
pub(crate) fn files_under(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let mut files = BTreeMap::new();
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        if entry.path().is_dir() {
            let below = files_under(&entry.path()).into_iter();
            files.extend(
                below.map(|(path, bytes)| (Path::new(&entry.file_name()).join(path), bytes)),
            );
        } else {
            files.insert(entry.file_name().into(), fs::read(entry.path()).unwrap());
        }
    }
    files
}

/// Checks that `table` is `earlier`, but for columns added at the end.
#[track_caller]
pub(crate) fn assert_extends(table: &str, earlier: &str) {
    assert_eq!(table.lines().count(), earlier.lines().count());
    for (line, earlier) in table.lines().zip(earlier.lines()) {
        let added = line.strip_prefix(earlier);
        assert!(
            added.is_some_and(|rest| rest.is_empty() || rest.starts_with(',')),
            "{line}\n{earlier}"
        );
    }
}

/// The JSON fields that hold sentences for people, which may be reworded.
const WORDING: [&str; 7] = ["source", "note", "sentence", "a", "b", "differences", "report"];

/// Checks that `new` has every field and value of `old`, but for its wording.
#[track_caller]
pub(crate) fn assert_holds(new: &serde_json::Value, old: &serde_json::Value, path: &str) {
    match old {
        serde_json::Value::Object(fields) => {
            for (name, old) in fields {
                let new = new.get(name).unwrap_or_else(|| panic!("{path}.{name} is gone"));
                if !WORDING.contains(&name.as_str()) {
                    assert_holds(new, old, &format!("{path}.{name}"));
                }
            }
        }
        serde_json::Value::Array(items) => {
            assert_eq!(new.as_array().map(Vec::len), Some(items.len()), "{path}");
            items.iter().enumerate().for_each(|(at, old)| assert_holds(&new[at], old, path));
        }
        _ => assert_eq!(new, old, "{path}"),
    }
}

fn look_at(processes: ProcessesToUpdate<'_>) -> System {
    let mut system = System::new().unwrap();
    let details = ProcessRefreshKind::nothing().without_tasks().with_cwd(UpdateKind::Always);
    system.refresh_processes_specifics(processes, true, details);
    system
}

/// Whether the process was still there to get the signal.
pub(crate) fn send(pid: u32, signal: Signal) -> bool {
    let pid = Pid::from_u32(pid);
    look_at(ProcessesToUpdate::Some(&[pid])).process(pid).and_then(|found| found.kill_with(signal))
        == Some(true)
}

#[track_caller]
pub(crate) fn expect_exit(code: i32, line: &str, output: &Output) -> (String, String) {
    let [stdout, stderr] =
        [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes).into_owned());
    assert_eq!(output.status.code(), Some(code), "{line}\n{stdout}\n{stderr}");
    (stdout, stderr)
}

/// Checks that a text has these words, also where it is wrapped between them.
#[track_caller]
pub(crate) fn assert_has(text: &str, words: &str) {
    let is_there = text.contains(words) || unwrapped(text).contains(words);
    assert!(is_there, "expected {words:?} in:\n{text}");
}

/// A text as one line, with single spaces.
pub(crate) fn unwrapped(text: &str) -> String {
    Vec::from_iter(text.split_whitespace()).join(" ")
}

/// Waits for something that must happen. The limit only keeps a failure from hanging.
#[track_caller]
pub(crate) fn wait_until(what: &str, mut has_happened: impl FnMut() -> bool) {
    for _ in 0..12_000 {
        if has_happened() {
            return;
        }
        thread::sleep(Duration::from_millis(10));
    }
    panic!("waited in vain until {what}");
}

/// A CSV's column. None of ours that tests look at needs quotes.
pub(crate) fn column(csv: &str, name: &str) -> Vec<String> {
    let at = csv.lines().next().unwrap().split(',').position(|header| header == name).unwrap();
    csv.lines().skip(1).map(|line| line.split(',').nth(at).unwrap().into()).collect()
}
