//! The UCI exchanges that follow the handshake: `isready`, `ucinewgame`, and a search from
//! `position` to `bestmove`.

use std::time::Duration;

use mbi_records::{Budget, Iteration};
use vampirc_uci::UciMessage;

use crate::{EngineError, Position, deadline::Deadline, process::Process, transcript::Transcript};

/// The most output that one search may print.
const MAX_SEARCH_BYTES: usize = 16 * 1024 * 1024;
/// How many times slower than in the probe (the test searches at start-up) an engine may become
/// before it counts as frozen.
const MAX_SLOWDOWN: f64 = 50.0;
/// A search fails once it reports more than twice its budget plus this many nodes. Some overrun is
/// normal, because an engine checks its node count only now and then.
const OVERRUN_ALLOWANCE: u64 = 100_000;

/// An engine's response to `go`.
#[derive(Debug)]
pub(crate) struct GoResponse {
    pub(crate) transcript: Transcript,
    /// A legal move. It is `None` only if the game is over or the search was stopped.
    pub(crate) best_move: Option<String>,
    /// If the search was stopped, its iterations up to the one that triggered the stop.
    pub(crate) stopped_after: Option<Vec<Iteration>>,
}

/// The connection to an engine that has completed its handshake.
#[derive(Debug)]
pub(crate) struct Connection {
    process: Process,
    timeout: Duration,
    /// The engine's speed, or 0 until the probe has measured it.
    pub(crate) seconds_per_node: f64,
}

impl Connection {
    pub(crate) fn new(process: Process, timeout: Duration) -> Self {
        Self { process, timeout, seconds_per_node: 0.0 }
    }

    /// Sends commands, and waits until the engine has carried them out.
    pub(crate) fn send_and_wait(&mut self, commands: &str) -> Result<(), EngineError> {
        self.process.send(format!("{commands}\n{}", UciMessage::IsReady))?;
        let mut deadline = Deadline::new("`readyok`", self.timeout);
        while self.process.read_line(&mut deadline)? != "readyok" {}
        Ok(())
    }

    /// Makes the engine forget its earlier searches.
    pub(crate) fn new_game(&mut self) -> Result<(), EngineError> {
        self.send_and_wait(&UciMessage::UciNewGame.to_string())
    }

    /// Searches `position` until the budget is used up.
    pub(crate) fn go(
        &mut self,
        position: &Position,
        budget: Budget,
    ) -> Result<GoResponse, EngineError> {
        self.go_until(position, budget, |_| false)
    }

    /// Searches `position` until the budget is used up, or until `should_stop` returns true for a
    /// finished iteration.
    pub(crate) fn go_until(
        &mut self,
        position: &Position,
        budget: Budget,
        mut should_stop: impl FnMut(&Iteration) -> bool,
    ) -> Result<GoResponse, EngineError> {
        let budget = budget.get();
        self.process.send(format!("{}\ngo nodes {budget}", position.command()))?;

        let mut deadline = Deadline::new("progress on `go nodes`", self.max_silence(budget));
        let mut transcript = Transcript::new(position.white_to_move());
        let mut bytes_read = 0;
        let mut iterations = Vec::new();
        let mut is_stopped = false;
        loop {
            let line = self.process.read_line(&mut deadline)?;
            bytes_read += line.len() + 1;
            if bytes_read > MAX_SEARCH_BYTES {
                return Err(EngineError::TooMuchOutput(MAX_SEARCH_BYTES, "search"));
            }

            let mut tokens = line.split_ascii_whitespace();
            if tokens.next() == Some("bestmove") {
                let best_move =
                    if is_stopped { None } else { check_best_move(position, tokens.next())? };
                transcript.push(line);
                let stopped_after = is_stopped.then_some(iterations);
                return Ok(GoResponse { transcript, best_move, stopped_after });
            }

            let nodes_before = transcript.max_nodes;
            let iteration = transcript.push(line);
            check_output(&transcript, budget)?;
            if transcript.max_nodes > nodes_before {
                deadline.reset();
            }

            // Iterations that arrive after `stop` are ignored, because the engine may then print an
            // exact score that an uninterrupted search would not print.
            if let Some(iteration) = iteration
                && !is_stopped
                && iteration.nodes < budget
            {
                iterations.push(iteration);
                if should_stop(&iteration) {
                    is_stopped = true;
                    self.process.send(UciMessage::Stop.to_string())?;
                }
            }
        }
    }

    /// Returns how long a search may go without progress. One deep iteration can take most of the
    /// search, and prints nothing until it ends.
    fn max_silence(&self, budget: u64) -> Duration {
        let seconds = MAX_SLOWDOWN * self.seconds_per_node * budget as f64;
        self.timeout.saturating_add(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
    }
}

/// Fails if the output so far has an invalid line, or has gone far beyond the budget.
fn check_output(transcript: &Transcript, budget: u64) -> Result<(), EngineError> {
    if let Some(line) = &transcript.first_invalid_line {
        return Err(EngineError::Nonsense(line.clone()));
    }
    if transcript.max_nodes > 2 * budget + OVERRUN_ALLOWANCE {
        return Err(EngineError::IgnoresNodeLimit { budget, reported: transcript.max_nodes });
    }
    Ok(())
}

/// Checks the token after `bestmove`. Returns the move, or `None` if the game is over.
fn check_best_move(
    position: &Position,
    token: Option<&str>,
) -> Result<Option<String>, EngineError> {
    match token {
        None | Some("(none)" | "0000") => {
            if position.legal_move_count() == 0 {
                Ok(None)
            } else {
                Err(EngineError::NoMove)
            }
        }
        Some(uci) => {
            position.check_legal(uci)?;
            Ok(Some(uci.to_owned()))
        }
    }
}
