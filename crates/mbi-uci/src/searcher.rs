//! The conversation of one search, from `position` to `bestmove`.

use std::time::Duration;

use mbi_records::{Budget, Iteration};
use vampirc_uci::UciMessage;

use crate::{
    EngineError, Position,
    process::{Deadline, Process},
    transcript::Transcript,
};

const MAX_SEARCH_BYTES: usize = 16 << 20;
/// How many times slower than at its probe an engine may become before it counts as frozen.
const SLOWDOWN_ALLOWED: f64 = 50.0;
/// Engines look at their node count only now and then.
const OVERRUN_ALLOWED: u64 = 100_000;

#[derive(Debug)]
pub(crate) struct Answer {
    pub(crate) transcript: Transcript,
    /// Legal, and absent only if the game is over or the search was stopped.
    pub(crate) best_move: Option<String>,
    /// The iterations up to the one that decided to stop, if one did.
    pub(crate) stopped_after: Option<Vec<Iteration>>,
}

#[derive(Debug)]
pub(crate) struct Searcher {
    process: Process,
    timeout: Duration,
    /// Unknown until the probe has measured it.
    pub(crate) seconds_per_node: f64,
}

impl Searcher {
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

    pub(crate) fn new_game(&mut self) -> Result<(), EngineError> {
        self.send_and_wait(&UciMessage::UciNewGame.to_string())
    }

    /// Searches, asking `should_stop` after each finished iteration.
    pub(crate) fn go(
        &mut self,
        position: &Position,
        budget: Budget,
        mut should_stop: impl FnMut(&Iteration) -> bool,
    ) -> Result<Answer, EngineError> {
        let budget = budget.get();
        self.process.send(format!("{}\ngo nodes {budget}", position.command()))?;
        let mut deadline = Deadline::new("progress on `go nodes`", self.silence_allowed(budget));
        let mut transcript = Transcript::new(position.white_to_move());
        let (mut bytes, mut iterations, mut is_stopped) = (0, Vec::new(), false);
        loop {
            let line = self.process.read_line(&mut deadline)?;
            bytes += line.len() + 1;
            if bytes > MAX_SEARCH_BYTES {
                return Err(EngineError::TooMuchOutput(MAX_SEARCH_BYTES, "search"));
            }
            let mut words = line.split_ascii_whitespace();
            if words.next() == Some("bestmove") {
                let best_move = if is_stopped { None } else { legal_move(position, words.next())? };
                transcript.push(line);
                let stopped_after = is_stopped.then_some(iterations);
                return Ok(Answer { transcript, best_move, stopped_after });
            }

            let nodes_before = transcript.most_nodes;
            let exact = transcript.push(line);
            if let Some(line) = transcript.nonsense {
                return Err(EngineError::Nonsense(line));
            }
            if transcript.most_nodes > 2 * budget + OVERRUN_ALLOWED {
                let reported = transcript.most_nodes;
                return Err(EngineError::IgnoresNodeLimit { budget, reported });
            }
            if transcript.most_nodes > nodes_before {
                deadline.renew();
            }
            // After `stop`, an engine may print an exact line that no unbroken search has.
            if let Some(iteration) = exact.filter(|exact| !is_stopped && exact.nodes < budget) {
                iterations.push(iteration);
                is_stopped = should_stop(&iteration);
                if is_stopped {
                    self.process.send(UciMessage::Stop.to_string())?;
                }
            }
        }
    }

    /// One deep iteration can take most of a search, in silence.
    fn silence_allowed(&self, budget: u64) -> Duration {
        let seconds = SLOWDOWN_ALLOWED * self.seconds_per_node * budget as f64;
        self.timeout.saturating_add(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
    }
}

fn legal_move(position: &Position, word: Option<&str>) -> Result<Option<String>, EngineError> {
    match word {
        None | Some("(none)" | "0000") if position.legal_move_count() == 0 => Ok(None),
        None | Some("(none)" | "0000") => Err(EngineError::NoMove),
        Some(uci) => Ok(position.check(uci).map(|()| Some(uci.to_owned()))?),
    }
}
