//! The engine's process: its pipes, its deadlines and its end.

use std::{
    collections::VecDeque,
    io::{self, BufRead, BufReader, Read, Write},
    mem,
    process::{Child, ChildStdin, Command, Stdio},
    sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender},
    thread,
    time::{Duration, Instant},
};

use log::debug;

use crate::{EngineConfig, EngineError, Stop, platform::Group};

const MAX_LINE_BYTES: usize = 64 * 1024;
const STDERR_TAIL_BYTES: usize = 1000;
/// How long an engine has to end by itself after `quit`.
const QUIT_WAIT: Duration = Duration::from_secs(1);
const MAX_ERROR_LINES: usize = 10;
const TICK: Duration = Duration::from_millis(50);

/// Time allowed for an answer. It counts only time that we saw pass, so that a suspended laptop or
/// a paused job does not look like a frozen engine.
#[derive(Debug)]
pub(crate) struct Deadline {
    awaited: &'static str,
    allowed: Duration,
    waited: Duration,
    last_look: Instant,
}

impl Deadline {
    pub(crate) fn new(awaited: &'static str, allowed: Duration) -> Self {
        Self { awaited, allowed, waited: Duration::ZERO, last_look: Instant::now() }
    }

    /// Starts again, after a sign of progress.
    pub(crate) fn renew(&mut self) {
        self.waited = Duration::ZERO;
    }

    fn has_passed(&mut self, now: Instant) -> bool {
        self.waited += (now - mem::replace(&mut self.last_look, now)).min(2 * TICK);
        self.waited > self.allowed
    }
}

enum Output {
    /// The lines that one read brought, so that a burst costs one wake-up.
    Lines(VecDeque<String>),
    LineTooLong,
}

/// A running engine. Dropping it ends and reaps the engine and whatever the engine started.
#[derive(Debug)]
pub(crate) struct Process {
    child: Child,
    group: Option<Group>,
    /// Closed when the engine is to end.
    stdin: Option<ChildStdin>,
    stdout: Receiver<Output>,
    unread: VecDeque<String>,
    stderr_tail: Receiver<String>,
    /// Stockfish reports its errors on standard output.
    error_lines: Vec<String>,
    stop: Stop,
}

impl Process {
    pub(crate) fn spawn(config: &EngineConfig, stop: &Stop) -> io::Result<Self> {
        let group = Group::new()?;
        let mut command = Command::new(config.program());
        command.args(config.args());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = group.spawn(&mut command)?;
        debug!("started engine {}: {command:?}", child.id());
        let (Some(stdin), Some(out), Some(err)) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take())
        else {
            unreachable!("all three are piped");
        };

        // Bounded, so that an engine that floods its output cannot fill our memory.
        let (lines, stdout) = mpsc::sync_channel(64);
        let (tail, stderr_tail) = mpsc::channel();
        let (group, unread, stop) = (Some(group), VecDeque::new(), stop.clone());
        let process = Self {
            child,
            group,
            stdin: Some(stdin),
            stdout,
            unread,
            stderr_tail,
            error_lines: Vec::new(),
            stop,
        };
        thread::Builder::new().spawn(move || forward_lines(out, &lines))?;
        thread::Builder::new().spawn(move || tail.send(drain(err)))?;
        Ok(process)
    }

    /// Sends one or more lines, given without the last line end.
    pub(crate) fn send(&mut self, command: impl Into<String>) -> Result<(), EngineError> {
        let text = command.into() + "\n";
        let sent = self.stdin.as_mut().is_some_and(|pipe| pipe.write_all(text.as_bytes()).is_ok());
        if sent { Ok(()) } else { Err(self.exited()) }
    }

    pub(crate) fn read_line(&mut self, deadline: &mut Deadline) -> Result<String, EngineError> {
        loop {
            if let Some(line) = self.unread.pop_front() {
                return Ok(line);
            }
            if self.stop.is_requested() {
                return Err(EngineError::Stopped);
            }
            if deadline.has_passed(Instant::now()) {
                let (awaited, seconds) = (deadline.awaited, deadline.allowed.as_secs());
                return Err(EngineError::Frozen { awaited, seconds, stderr: self.end() });
            }
            match self.stdout.recv_timeout(TICK) {
                Ok(Output::Lines(lines)) => self.receive(lines),
                Ok(Output::LineTooLong) => {
                    return Err(EngineError::TooMuchOutput(MAX_LINE_BYTES, "line"));
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Err(self.exited()),
            }
        }
    }

    fn receive(&mut self, lines: VecDeque<String>) {
        let errors = lines.iter().filter_map(|line| line.strip_prefix("info string ERROR"));
        let room = MAX_ERROR_LINES - self.error_lines.len();
        let printable =
            |text: &str| text.chars().filter(|c| !c.is_control()).take(300).collect::<String>();
        self.error_lines.extend(errors.take(room).map(|text| format!("ERROR{}", printable(text))));
        self.unread = lines;
    }

    fn exited(&mut self) -> EngineError {
        // The pipes close a moment before the status is there, and our kill must not replace it.
        let status = (0..10).find_map(|_| {
            thread::sleep(TICK / 5);
            self.child.try_wait().ok().flatten()
        });
        let status = status.map_or("it closed its pipes".into(), |status| status.to_string());
        EngineError::Exited { status, stderr: self.end() }
    }

    /// Ends the engine, and returns its errors and the tail of its standard error.
    fn end(&mut self) -> String {
        self.quit_and_reap();
        while let Ok(Output::Lines(lines)) = self.stdout.recv_timeout(TICK) {
            self.receive(lines);
        }
        let tail = self.stderr_tail.recv_timeout(Duration::from_secs(1)).unwrap_or_default();
        format!("{}\n{tail}", self.error_lines.join("\n")).trim().to_owned()
    }

    fn quit_and_reap(&mut self) {
        // Stockfish 18 frees its shared memory only if it ends by itself.
        let Some(mut stdin) = self.stdin.take() else { return };
        let _ = stdin.write_all(b"quit\n");
        drop(stdin);
        let asked = Instant::now();
        while asked.elapsed() < QUIT_WAIT && matches!(self.child.try_wait(), Ok(None)) {
            thread::sleep(Duration::from_millis(1));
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

fn forward_lines(stdout: impl Read, output: &SyncSender<Output>) {
    let mut reader = BufReader::new(stdout);
    let (mut line, mut burst) = (Vec::new(), VecDeque::new());
    loop {
        line.clear();
        let read = reader.by_ref().take(MAX_LINE_BYTES as u64).read_until(b'\n', &mut line);
        // A line that the engine's death cut off could pass for a whole one, so it is dropped.
        if read.is_err() || !line.ends_with(b"\n") {
            if line.len() == MAX_LINE_BYTES {
                let _ = output.send(Output::LineTooLong);
            }
            return;
        }
        burst.push_back(String::from_utf8_lossy(&line).trim().to_owned());
        let must_read_again = !reader.buffer().contains(&b'\n');
        if must_read_again && output.send(Output::Lines(mem::take(&mut burst))).is_err() {
            return;
        }
    }
}

/// Reads to the end, so that the engine never blocks on a full pipe, and keeps the tail.
fn drain(mut stderr: impl Read) -> String {
    let (mut tail, mut block) = (Vec::new(), [0; 8192]);
    while let Ok(length @ 1..) = stderr.read(&mut block) {
        tail.extend_from_slice(&block[..length]);
        tail.drain(..tail.len().saturating_sub(STDERR_TAIL_BYTES));
    }
    String::from_utf8_lossy(&tail).trim().replace(|c: char| c.is_control() && c != '\n', " ")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines_of(bytes: &[u8]) -> Vec<Option<String>> {
        let (sender, receiver) = mpsc::sync_channel(64);
        forward_lines(bytes, &sender);
        let lines = receiver.try_iter().flat_map(|output| match output {
            Output::Lines(lines) => lines.into_iter().map(Some).collect(),
            Output::LineTooLong => vec![None],
        });
        lines.collect()
    }

    #[test]
    fn lines_are_trimmed_and_decoded_lossily_and_a_cut_one_is_dropped() {
        let lines = lines_of(b"Caf\xe9\r\n uciok \nbestmove e2");
        assert_eq!(lines, [Some("Caf\u{fffd}".into()), Some("uciok".into())]);
    }

    #[test]
    fn a_line_without_end_is_refused() {
        assert_eq!(lines_of(&vec![b'x'; 2 * MAX_LINE_BYTES]), [None]);
    }

    #[test]
    fn a_night_of_suspension_does_not_use_up_a_deadline() {
        let mut deadline = Deadline::new("answer", Duration::from_secs(1));
        let morning = Instant::now() + Duration::from_secs(8 * 3600);
        assert!(!deadline.has_passed(morning));
        assert!((1..=20).any(|ticks| deadline.has_passed(morning + ticks * TICK)));
    }
}
