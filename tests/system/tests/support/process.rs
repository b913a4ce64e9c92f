//! Watching, signalling and waiting for processes.

use std::{
    path::Path,
    process::{Child, ExitStatus, Output},
    thread,
    time::Duration,
};

use sysinfo::{
    Pid, ProcessRefreshKind, ProcessStatus, ProcessesToUpdate, Signal, System, UpdateKind,
};

const POLL_INTERVAL: Duration = Duration::from_millis(10);

/// About two minutes of polling. The limit only keeps a failing test from hanging.
const MAX_POLLS: u32 = 12_000;

/// What a finished command printed.
pub(crate) struct CommandOutput {
    /// The command's result.
    pub(crate) stdout: String,
    /// The command's progress, notes and errors.
    pub(crate) stderr: String,
}

/// Checks that a command ended with `code`, and returns what it printed.
///
/// `line` names the command in a failure's message.
#[track_caller]
pub(crate) fn expect_exit(code: i32, line: &str, output: &Output) -> CommandOutput {
    let stdout = String::from_utf8_lossy(&output.stdout).into_owned();
    let stderr = String::from_utf8_lossy(&output.stderr).into_owned();
    assert_eq!(output.status.code(), Some(code), "{line}\n{stdout}\n{stderr}");
    CommandOutput { stdout, stderr }
}

/// A program that runs in the background. It is killed on drop, so a failing test leaves none behind.
pub(crate) struct Background {
    pub(super) child: Child,
}

impl Background {
    /// Waits for the program to end.
    pub(crate) fn wait(&mut self) -> ExitStatus {
        self.child.wait().unwrap()
    }

    pub(crate) fn has_exited(&mut self) -> bool {
        self.child.try_wait().unwrap().is_some()
    }

    /// Sends `signal` and waits. Returns the exit code, or `None` if the signal killed the program.
    pub(crate) fn end_with(mut self, signal: Signal) -> Option<i32> {
        send_signal(self.child.id(), signal);
        self.wait().code()
    }
}

impl Drop for Background {
    fn drop(&mut self) {
        if self.child.kill().is_ok() {
            let _ = self.child.wait();
        }
    }
}

/// A process that has not ended.
pub(crate) struct LiveProcess {
    pub(crate) pid: u32,
    pub(crate) name: String,
}

/// Returns the live processes whose working directory is `folder`.
pub(super) fn processes_in(folder: &Path) -> Vec<LiveProcess> {
    let folder = folder.canonicalize().unwrap();
    snapshot(ProcessesToUpdate::All)
        .processes()
        .values()
        .filter(|process| process.cwd() == Some(&folder))
        .filter(|process| process.status() != ProcessStatus::Zombie)
        .map(|process| LiveProcess {
            pid: process.pid().as_u32(),
            name: process.name().to_string_lossy().into_owned(),
        })
        .collect()
}

/// Sends `signal` to a process, and returns whether the process was still there to get it.
pub(crate) fn send_signal(pid: u32, signal: Signal) -> bool {
    let pid = Pid::from_u32(pid);
    let system = snapshot(ProcessesToUpdate::Some(&[pid]));
    system.process(pid).is_some_and(|process| process.kill_with(signal) == Some(true))
}

fn snapshot(processes: ProcessesToUpdate<'_>) -> System {
    let mut system = System::new().unwrap();
    let details = ProcessRefreshKind::nothing().without_tasks().with_cwd(UpdateKind::Always);
    system.refresh_processes_specifics(processes, true, details);
    system
}

/// Polls `condition` until it holds. `description` names the condition if it never does.
#[track_caller]
pub(crate) fn wait_until(description: &str, mut condition: impl FnMut() -> bool) {
    for _ in 0..MAX_POLLS {
        if condition() {
            return;
        }
        thread::sleep(POLL_INTERVAL);
    }
    panic!("waited in vain until {description}");
}
