//! Readers for an engine's standard output and standard error. Each runs on a thread of its own.

use std::{
    collections::VecDeque,
    io::{BufRead, BufReader, Read},
    mem,
    sync::mpsc::SyncSender,
};

pub(crate) const MAX_LINE_BYTES: usize = 64 * 1024;
const STDERR_TAIL_BYTES: usize = 1000;
const STDERR_BUFFER_BYTES: usize = 8192;

/// A message from the thread that reads standard output.
pub(crate) enum Output {
    /// All the lines that one read brought, so that a burst wakes the receiver only once.
    Lines(VecDeque<String>),
    /// A line exceeded [`MAX_LINE_BYTES`], and reading has ended.
    LineTooLong,
}

/// Sends the trimmed lines of `stdout`, until it ends or the receiver is dropped.
pub(crate) fn forward_lines(stdout: impl Read, sender: &SyncSender<Output>) {
    let mut reader = BufReader::new(stdout);
    let mut line = Vec::new();
    let mut batch = VecDeque::new();
    loop {
        line.clear();
        let result = reader.by_ref().take(MAX_LINE_BYTES as u64).read_until(b'\n', &mut line);
        // A line that the engine's death cut off could pass for a whole one, so it is dropped.
        if result.is_err() || !line.ends_with(b"\n") {
            if line.len() == MAX_LINE_BYTES {
                let _ = sender.send(Output::LineTooLong);
            }
            return;
        }
        batch.push_back(String::from_utf8_lossy(&line).trim().to_owned());

        let next_line_may_block = !reader.buffer().contains(&b'\n');
        if next_line_may_block && sender.send(Output::Lines(mem::take(&mut batch))).is_err() {
            return;
        }
    }
}

/// Reads `stderr` to its end, so that the engine never blocks on a full pipe, and returns its tail.
pub(crate) fn read_tail(mut stderr: impl Read) -> String {
    let mut tail = Vec::new();
    let mut buffer = [0; STDERR_BUFFER_BYTES];
    while let Ok(length) = stderr.read(&mut buffer)
        && length > 0
    {
        tail.extend_from_slice(&buffer[..length]);
        let excess = tail.len().saturating_sub(STDERR_TAIL_BYTES);
        tail.drain(..excess);
    }
    String::from_utf8_lossy(&tail).trim().replace(|c: char| c.is_control() && c != '\n', " ")
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;

    /// Returns the lines that are forwarded, with `None` for one that is too long.
    fn forwarded(bytes: &[u8]) -> Vec<Option<String>> {
        let (sender, receiver) = mpsc::sync_channel(64);
        forward_lines(bytes, &sender);

        let mut lines = Vec::new();
        for output in receiver.try_iter() {
            match output {
                Output::Lines(batch) => lines.extend(batch.into_iter().map(Some)),
                Output::LineTooLong => lines.push(None),
            }
        }
        lines
    }

    #[test]
    fn lines_are_trimmed_and_decoded_lossily_and_an_unfinished_line_is_dropped() {
        let lines = forwarded(b"Caf\xe9\r\n uciok \nbestmove e2");
        assert_eq!(lines, [Some("Caf\u{fffd}".into()), Some("uciok".into())]);
    }

    #[test]
    fn an_endless_line_is_refused() {
        assert_eq!(forwarded(&vec![b'x'; 2 * MAX_LINE_BYTES]), [None]);
    }
}
