//! The engine's process: starting it, exchanging lines with it under a deadline, and ending it.

use std::{
    collections::VecDeque,
    io::{self, Write},
    process::{Child, ChildStdin, Command, ExitStatus, Stdio},
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    thread,
    time::{Duration, Instant},
};

use log::debug;

use crate::{
    EngineConfig, EngineError, Stop,
    deadline::{Deadline, POLL_INTERVAL},
    pipes::{MAX_LINE_BYTES, Output, forward_lines, read_tail},
    platform::ProcessGroup,
};

/// The most batches of lines that may wait to be read, so that a flood cannot fill our memory.
const MAX_QUEUED_BATCHES: usize = 64;

// How much of the engine's own error reports is kept for our messages.
const MAX_ERROR_LINES: usize = 10;
const MAX_ERROR_LINE_CHARS: usize = 300;

/// How long an engine has to end by itself after `quit`.
const QUIT_TIMEOUT: Duration = Duration::from_secs(1);
const QUIT_POLL_INTERVAL: Duration = Duration::from_millis(1);

// How often, and at what interval, we ask for the exit status of an engine that closed its pipes.
const EXIT_STATUS_POLLS: u32 = 10;
const EXIT_STATUS_POLL_INTERVAL: Duration = Duration::from_millis(10);

/// How long we wait for the end of a dead engine's standard error.
const STDERR_TIMEOUT: Duration = Duration::from_secs(1);

/// A running engine. Dropping it ends and reaps the engine and whatever the engine started.
#[derive(Debug)]
pub(crate) struct Process {
    child: Child,
    /// Dropping the group kills every process in it.
    group: Option<ProcessGroup>,
    /// `None` once the engine has been told to quit.
    stdin: Option<ChildStdin>,
    stdout: Receiver<Output>,
    /// The lines of the latest batch that have not been read yet.
    unread: VecDeque<String>,
    stderr_tail: Receiver<String>,
    /// The engine's `info string ERROR` lines, which is how Stockfish reports its errors.
    error_lines: Vec<String>,
    stop: Stop,
}

impl Process {
    /// Starts the engine in a process group of its own, with a thread to read each output pipe.
    pub(crate) fn spawn(config: &EngineConfig, stop: &Stop) -> io::Result<Self> {
        let group = ProcessGroup::new()?;
        let mut command = Command::new(config.program());
        command.args(config.args());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = group.spawn(&mut command)?;
        debug!("started engine {}: {command:?}", child.id());

        let stdin = child.stdin.take().expect("stdin is piped");
        let stdout = child.stdout.take().expect("stdout is piped");
        let stderr = child.stderr.take().expect("stderr is piped");
        let (stdout_sender, stdout_receiver) = mpsc::sync_channel(MAX_QUEUED_BATCHES);
        let (stderr_sender, stderr_receiver) = mpsc::channel();

        // Built before the threads, so that dropping it ends the engine if one cannot start.
        let process = Self {
            child,
            group: Some(group),
            stdin: Some(stdin),
            stdout: stdout_receiver,
            unread: VecDeque::new(),
            stderr_tail: stderr_receiver,
            error_lines: Vec::new(),
            stop: stop.clone(),
        };
        thread::Builder::new().spawn(move || forward_lines(stdout, &stdout_sender))?;
        thread::Builder::new().spawn(move || stderr_sender.send(read_tail(stderr)))?;
        Ok(process)
    }

    /// Sends one or more lines, and adds the final line break.
    pub(crate) fn send(&mut self, command: impl Into<String>) -> Result<(), EngineError> {
        let text = command.into() + "\n";
        let sent = self.stdin.as_mut().is_some_and(|pipe| pipe.write_all(text.as_bytes()).is_ok());
        if sent { Ok(()) } else { Err(self.exit_error()) }
    }

    /// Returns the engine's next line, without surrounding white space.
    pub(crate) fn read_line(&mut self, deadline: &mut Deadline) -> Result<String, EngineError> {
        loop {
            if let Some(line) = self.unread.pop_front() {
                return Ok(line);
            }
            if self.stop.is_requested() {
                return Err(EngineError::Stopped);
            }
            if deadline.has_passed(Instant::now()) {
                return Err(EngineError::Frozen {
                    awaited: deadline.awaited,
                    seconds: deadline.allowed.as_secs(),
                    stderr: self.end_and_collect_errors(),
                });
            }

            match self.stdout.recv_timeout(POLL_INTERVAL) {
                Ok(Output::Lines(lines)) => self.receive(lines),
                Ok(Output::LineTooLong) => {
                    return Err(EngineError::TooMuchOutput(MAX_LINE_BYTES, "line"));
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Err(self.exit_error()),
            }
        }
    }

    /// Queues a batch of lines for reading, and keeps any error reports among them.
    fn receive(&mut self, lines: VecDeque<String>) {
        for line in &lines {
            if let Some(message) = line.strip_prefix("info string ERROR")
                && self.error_lines.len() < MAX_ERROR_LINES
            {
                let printable: String = message
                    .chars()
                    .filter(|c| !c.is_control())
                    .take(MAX_ERROR_LINE_CHARS)
                    .collect();
                self.error_lines.push(format!("ERROR{printable}"));
            }
        }
        self.unread = lines;
    }

    /// Builds the error for an engine that has closed its pipes, and ends what is left of it.
    fn exit_error(&mut self) -> EngineError {
        let status = match self.wait_for_exit_status() {
            Some(status) => status.to_string(),
            None => "it closed its pipes".to_owned(),
        };
        EngineError::Exited { status, stderr: self.end_and_collect_errors() }
    }

    /// Waits briefly for the engine's exit status. The pipes close a moment before the status is
    /// available. Killing the engine in that moment would replace its real status with our signal.
    fn wait_for_exit_status(&mut self) -> Option<ExitStatus> {
        for _ in 0..EXIT_STATUS_POLLS {
            thread::sleep(EXIT_STATUS_POLL_INTERVAL);
            if let Ok(Some(status)) = self.child.try_wait() {
                return Some(status);
            }
        }
        None
    }

    /// Ends the engine, and returns its errors and the tail of its standard error.
    fn end_and_collect_errors(&mut self) -> String {
        self.quit_and_reap();
        while let Ok(Output::Lines(lines)) = self.stdout.recv_timeout(POLL_INTERVAL) {
            self.receive(lines);
        }
        let tail = self.stderr_tail.recv_timeout(STDERR_TIMEOUT).unwrap_or_default();
        format!("{}\n{tail}", self.error_lines.join("\n")).trim().to_owned()
    }

    /// Asks the engine to quit, and kills it if it does not. Asking comes first because Stockfish
    /// 18 frees its shared memory only if it ends by itself.
    fn quit_and_reap(&mut self) {
        let Some(mut stdin) = self.stdin.take() else { return };
        let _ = stdin.write_all(b"quit\n");
        drop(stdin);

        let start = Instant::now();
        while start.elapsed() < QUIT_TIMEOUT && matches!(self.child.try_wait(), Ok(None)) {
            thread::sleep(QUIT_POLL_INTERVAL);
        }

        let _ = self.child.kill();
        self.group = None;
        if let Ok(status) = self.child.wait() {
            debug!("engine {} has ended ({status})", self.child.id());
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.quit_and_reap();
    }
}
