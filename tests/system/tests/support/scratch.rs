//! A temporary folder, and running the real programs in it.

use std::{
    env, fs,
    io::Write,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use serde_json::Value;
use tempfile::TempDir;

use super::{
    Background, CommandOutput, LiveProcess, assert_has, expect_exit, files_under, fixture,
    freshness::assert_fresh, process::processes_in, wait_until,
};

/// The path of the engine in `src/fake_engine.rs`, which answers at once and fails on request.
pub(crate) const FAKE_ENGINE: &str = env!("CARGO_BIN_EXE_fake-engine");

/// The commands that accept the engine's flags.
const ENGINE_COMMANDS: [&str; 12] = [
    "run", "deepen", "hunt", "show", "moves", "verify", "validate", "replay", "playout", "repair",
    "engine", "task",
];

/// The file that gets the stderr of a program in the background.
const SPAWNED_LOG: &str = "spawned.log";

/// A temporary folder in which a test runs the programs. It is deleted on drop.
///
/// Each `name` is a path relative to this folder. Each `line` is a command line, which is split at
/// spaces, and in which `~` stands for a space inside an argument.
pub(crate) struct Scratch {
    folder: TempDir,
    /// Appended to each of the [`ENGINE_COMMANDS`].
    engine_flags: Vec<String>,
}

/// Creating a folder.
impl Scratch {
    /// Creates an empty folder whose commands get no flags for an engine.
    pub(crate) fn new() -> Self {
        Self::with_flags(&[])
    }

    /// Creates an empty folder whose commands use Stockfish, with a hash small enough to clear quickly.
    pub(crate) fn with_stockfish() -> Self {
        Self::with_flags(&["--hash", "16"])
    }

    /// Creates an empty folder whose commands use the [`FAKE_ENGINE`].
    pub(crate) fn with_fake_engine() -> Self {
        Self::with_flags(&["--engine", FAKE_ENGINE])
    }

    /// Like [`Self::with_fake_engine`], with copies of `fixtures/inputs/*` and `fixtures/games.pgn`.
    pub(crate) fn with_inputs() -> Self {
        let scratch = Self::with_fake_engine();
        scratch.copy_in(&fixture("inputs"), "");
        scratch.write("games.pgn", fs::read(fixture("games.pgn")).unwrap());
        scratch
    }

    /// Creates an empty folder, in which each command that accepts an engine gets `engine_flags`.
    pub(crate) fn with_flags(engine_flags: &[&str]) -> Self {
        Self {
            folder: tempfile::tempdir().unwrap(),
            engine_flags: engine_flags.iter().map(ToString::to_string).collect(),
        }
    }
}

/// Files in the folder.
impl Scratch {
    pub(crate) fn root(&self) -> &Path {
        self.folder.path()
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.root().join(name)
    }

    /// Returns a file's text, or an empty string if the file cannot be read.
    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    pub(crate) fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    /// Copies the files below `source`, which may be anywhere, into the folder `name`.
    pub(crate) fn copy_in(&self, source: &Path, name: &str) {
        for (path, bytes) in files_under(source) {
            let target = self.path(name).join(path);
            fs::create_dir_all(target.parent().unwrap()).unwrap();
            fs::write(target, bytes).unwrap();
        }
    }

    /// Counts the files and folders at the top level.
    pub(crate) fn entry_count(&self) -> usize {
        fs::read_dir(self.root()).unwrap().count()
    }
}

/// Running a command to its end.
impl Scratch {
    /// Runs a command that must end with `code`, and returns what it printed.
    #[track_caller]
    pub(crate) fn exits(&self, code: i32, line: &str) -> CommandOutput {
        expect_exit(code, line, &self.command(line).output().unwrap())
    }

    /// Runs a command that must succeed, and returns its stdout.
    #[track_caller]
    pub(crate) fn ok(&self, line: &str) -> String {
        self.exits(0, line).stdout
    }

    /// Runs a command that must succeed with `--json`, and returns its parsed result.
    #[track_caller]
    pub(crate) fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.ok(&format!("{line} --json"))).unwrap()
    }

    /// Like [`Self::json`], without the fields that say where the numbers come from.
    #[track_caller]
    pub(crate) fn json_without_sources(&self, line: &str) -> Value {
        let mut json = self.json(line);
        json.as_object_mut().unwrap().retain(|name, _| name != "source" && name != "sources");
        json
    }

    /// Like [`Self::json`], with `input` on the command's stdin.
    #[track_caller]
    pub(crate) fn json_from_pipe(&self, line: &str, input: &[u8]) -> Value {
        let mut child = self
            .command(&format!("{line} --json"))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        // If the command stops reading early, its exit code and message say more than this error.
        let _ = child.stdin.take().unwrap().write_all(input);

        let output = expect_exit(0, line, &child.wait_with_output().unwrap());
        serde_json::from_str(&output.stdout).unwrap()
    }

    /// Runs a command that must be refused, with exit code 2 and a message that contains `expected`.
    #[track_caller]
    pub(crate) fn refuses(&self, line: &str, expected: &str) {
        assert_has(&self.exits(2, line).stderr, expected);
    }

    /// Like [`Self::refuses`], and checks that the command has changed no file and added no folder.
    #[track_caller]
    pub(crate) fn refuses_and_changes_nothing(&self, line: &str, expected: &str) {
        let contents = || (files_under(self.root()), self.entry_count());
        let before = contents();
        self.refuses(line, expected);
        assert!(contents() == before, "{line} left something behind");
    }
}

/// Running a command in the background.
impl Scratch {
    /// Starts a command. Its stdout is discarded, and [`Self::spawned_log`] returns its stderr.
    pub(crate) fn spawn(&self, line: &str) -> Background {
        let log = fs::File::create(self.path(SPAWNED_LOG)).unwrap();
        let child = self.command(line).stdout(Stdio::null()).stderr(log).spawn().unwrap();
        Background { child }
    }

    /// Returns what the command that was spawned last has written to stderr so far.
    pub(crate) fn spawned_log(&self) -> String {
        self.read(SPAWNED_LOG)
    }

    /// Returns the live processes that were started in this folder, engines included.
    pub(crate) fn processes(&self) -> Vec<LiveProcess> {
        processes_in(self.root())
    }

    #[track_caller]
    pub(crate) fn assert_nothing_runs(&self) {
        wait_until("every engine has ended", || self.processes().is_empty());
    }
}

/// Building a command, for a test that must set its environment or its streams.
impl Scratch {
    pub(crate) fn command(&self, line: &str) -> Command {
        self.wrapped_command(&[], line)
    }

    /// Builds a command that runs the program `wrapper`, with `line` as its last arguments.
    pub(crate) fn wrapped_command(&self, wrapper: &[&str], line: &str) -> Command {
        let mut argv: Vec<String> = wrapper.iter().map(ToString::to_string).collect();
        argv.extend(self.argv(line));

        let mut command = Command::new(&argv[0]);
        command.args(&argv[1..]).current_dir(self.root()).stdin(Stdio::null());
        command
    }

    /// Splits `line` into the path of a program and its arguments, and appends the engine's flags.
    fn argv(&self, line: &str) -> Vec<String> {
        let words: Vec<String> =
            line.split_whitespace().map(|word| word.replace('~', " ")).collect();
        let (program, arguments) = words.split_first().unwrap();

        let mut argv = launcher(program);
        argv.extend_from_slice(arguments);
        if arguments.first().is_some_and(|command| ENGINE_COMMANDS.contains(&command.as_str())) {
            argv.extend_from_slice(&self.engine_flags);
        }
        argv
    }
}

/// Returns the words that start `program`. A name such as `windows/mbi-eval.exe` runs under Wine.
fn launcher(program: &str) -> Vec<String> {
    if let Some(name) = program.strip_prefix("windows/") {
        let path = built_program(&windows_folder(), name);
        return vec!["wine".into(), path.display().to_string()];
    }

    // Cargo puts all the binaries of the workspace in one folder.
    let path = built_program(Path::new(FAKE_ENGINE).parent().unwrap(), program);
    if program.starts_with("mbi-") {
        assert_fresh(&path, program);
    }
    vec![path.display().to_string()]
}

/// Returns the path of the program `name` in `folder`, and checks that it has been built.
fn built_program(folder: &Path, name: &str) -> PathBuf {
    let path = folder.join(format!("{name}{}", env::consts::EXE_SUFFIX));
    assert!(path.exists(), "{} is missing: run `cargo build --workspace`", path.display());
    path
}

/// Returns the folder of the programs that were built for Windows.
pub(crate) fn windows_folder() -> PathBuf {
    env::var_os("MBI_WINDOWS").expect("run this through `make test-windows`").into()
}
