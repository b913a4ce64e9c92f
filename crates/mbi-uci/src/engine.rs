//! A running engine, and the three kinds of search that it does: an evaluation, a MultiPV analysis,
//! and a move of a game.
//!
//! A [`Line`] is one variation with its score, and a `lines` parameter is a number of variations. A
//! [`Budget`] is the node limit of a search.

use std::collections::BTreeSet;

use mbi_records::{
    Budget, EngineIdentity, EngineOptions, Iteration, Line, Reading, Score, Search, StoppedSearch,
};

use crate::{
    EngineConfig, EngineError, Position, Stop,
    connection::Connection,
    deadline::Deadline,
    handshake::{Handshake, setoption_command},
    node_limit::NodeLimitCheck,
    probe::probe,
    process::Process,
};

/// A running engine that has passed the probe. Dropping it ends the process.
///
/// After any error, the engine's state is unknown: drop it and start another.
#[derive(Debug)]
pub struct Engine {
    connection: Connection,
    handshake: Handshake,
    identity: EngineIdentity,
    options: EngineOptions,
    capabilities: Capabilities,
    node_limit: NodeLimitCheck,
    /// The current value of the `MultiPV` option.
    multipv: u32,
    last_output: Vec<String>,
}

/// What an engine can do beyond a plain search.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Capabilities {
    /// The most variations that the engine gives for one search, or 1 if it has no `MultiPV`
    /// option.
    pub most_lines: u32,
    /// Whether the engine reports its expected wins, draws and losses.
    pub gives_wdl: bool,
    /// The engine's speed on this machine. It is rough, because the probe's searches are tiny.
    pub nodes_per_second: u64,
}

/// The outcome of [`Engine::search_until`].
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum SearchOutcome {
    /// The search used its whole budget, and is the same that [`Engine::search`] returns.
    Finished(Search),
    /// The search was stopped early, and does not count as a result.
    Stopped(StoppedSearch),
}

/// The result of searching one move of a game.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct MoveSearch {
    /// The engine's choice, as a legal UCI move.
    pub best_move: String,
    /// The last exact score or, if several variations were asked for, that of the best candidate.
    /// It is from White's point of view.
    pub score: Option<Score>,
    /// The last full set of variations that finished within the budget, best first. It may be
    /// empty.
    pub candidates: Vec<Line>,
}

impl Engine {
    /// Starts the engine, sets its options and probes it.
    ///
    /// Once `stop` is requested, any wait for this engine ends with [`EngineError::Stopped`].
    pub fn start(config: &EngineConfig, stop: &Stop) -> Result<Self, EngineError> {
        let mut process = Process::spawn(config, stop)
            .map_err(|error| EngineError::Launch(config.program().into(), error))?;
        // The files are hashed while the engine loads.
        let sha256 = config.hash_program()?;
        let argument_sha256 = config.hash_argument_files()?;

        let handshake =
            Handshake::perform(&mut process, Deadline::new("`uciok`", config.timeout()))?;
        let options = handshake.resolve(config.options())?;
        let mut connection = Connection::new(process, config.timeout());
        connection.send_and_wait(&handshake.setoption_commands(&options).join("\n"))?;

        let expected_fingerprint = config.expected_fingerprint.as_deref();
        let report = probe(&mut connection, options.hash_mb, expected_fingerprint)?;

        let name = handshake.name.as_deref().unwrap_or("Unnamed engine");
        let mut identity = EngineIdentity::new(name, report.fingerprint);
        identity.networks = handshake.networks(&options);
        identity.sha256 = sha256;
        identity.argument_sha256 = argument_sha256;
        log::debug!(
            "{name:?} passed the probe, with the fingerprint {} and {options}",
            identity.fingerprint
        );

        let capabilities = Capabilities {
            most_lines: handshake.max_multipv(),
            gives_wdl: report.gives_wdl,
            nodes_per_second: connection.seconds_per_node.recip() as u64,
        };
        Ok(Self {
            connection,
            handshake,
            identity,
            options,
            capabilities,
            node_limit: NodeLimitCheck::new(report.reports_limit),
            multipv: 1,
            last_output: Vec::new(),
        })
    }

    /// Returns the engine's name, fingerprint and hashes.
    pub fn identity(&self) -> &EngineIdentity {
        &self.identity
    }

    /// Returns the options that were set, spelled as the engine spells them.
    pub fn options(&self) -> &EngineOptions {
        &self.options
    }

    /// Returns what the engine can do beyond a plain search.
    pub fn capabilities(&self) -> Capabilities {
        self.capabilities
    }

    /// Evaluates a position with a fresh search, which no earlier search can affect.
    pub fn search(&mut self, position: &Position, budget: Budget) -> Result<Search, EngineError> {
        match self.search_until(position, budget, |_| false)? {
            SearchOutcome::Finished(search) => Ok(search),
            SearchOutcome::Stopped(_) => unreachable!("nothing asks this search to stop"),
        }
    }

    /// Like [`Engine::search`], but stops at the first finished iteration for which `should_stop`
    /// returns true. Later iterations are ignored, so the result does not depend on timing.
    pub fn search_until(
        &mut self,
        position: &Position,
        budget: Budget,
        should_stop: impl FnMut(&Iteration) -> bool,
    ) -> Result<SearchOutcome, EngineError> {
        self.set_multipv(1)?;
        self.connection.new_game()?;
        let mut response = self.connection.go_until(position, budget, should_stop)?;
        self.last_output = std::mem::take(&mut response.transcript.raw_lines);
        let transcript = response.transcript;

        if let Some(iterations) = response.stopped_after {
            let spent = transcript.max_nodes;
            return Ok(SearchOutcome::Stopped(StoppedSearch::new(budget, iterations, spent)));
        }

        self.node_limit.check_search(&mut self.connection, position, budget, &transcript)?;
        let search = transcript.to_search(budget);
        for reading in [Reading::Published, Reading::Completed] {
            if let Some(line) = search.line(reading) {
                position.check_legal(&line.pv)?;
            }
        }
        Ok(SearchOutcome::Finished(search))
    }

    /// Runs a fresh MultiPV search for the best `lines` moves, at most as many as are legal.
    ///
    /// Returns the last full set of variations that finished within the budget, best first. The
    /// list is empty if no set finished.
    pub fn analyse(
        &mut self,
        position: &Position,
        budget: Budget,
        lines: u32,
    ) -> Result<Vec<Line>, EngineError> {
        self.set_multipv(lines)?;
        self.connection.new_game()?;
        let transcript = self.connection.go(position, budget)?.transcript;
        self.node_limit.check_search(&mut self.connection, position, budget, &transcript)?;

        let best = transcript.last_finished_set(budget);
        for line in &best {
            position.check_legal(&line.pv)?;
        }

        let first_moves: BTreeSet<&str> =
            best.iter().filter_map(|line| line.pv.split_ascii_whitespace().next()).collect();
        let given = first_moves.len();
        if !best.is_empty() && (given != lines as usize || given != best.len()) {
            return Err(EngineError::IgnoresMultiPv { asked: lines, given });
        }
        Ok(best)
    }

    /// Returns every line of text that the engine printed during the last [`Engine::search`],
    /// timings included.
    pub fn last_output(&self) -> &[String] {
        &self.last_output
    }

    /// Makes the engine forget its earlier searches.
    pub fn new_game(&mut self) -> Result<(), EngineError> {
        self.node_limit.new_game();
        self.connection.new_game()
    }

    /// Searches one move of a game, with up to `lines` variations. The engine keeps what it has
    /// learned since [`Engine::new_game`].
    pub fn search_move(
        &mut self,
        position: &Position,
        budget: Budget,
        lines: u32,
    ) -> Result<MoveSearch, EngineError> {
        let multipv =
            if lines > 1 { lines.min(position.legal_move_count() as u32).max(1) } else { 1 };
        self.set_multipv(multipv)?;
        let response = self.connection.go(position, budget)?;
        let transcript = response.transcript;
        self.node_limit.check_move(position, budget, &transcript)?;

        let candidates = transcript.last_finished_set(budget);
        for line in &candidates {
            position.check_legal(&line.pv)?;
        }

        let best_line =
            if multipv > 1 { candidates.first() } else { transcript.exact_lines().next_back() };
        Ok(MoveSearch {
            best_move: response.best_move.ok_or(EngineError::NoMove)?,
            score: best_line.map(|line| line.score),
            candidates,
        })
    }

    fn set_multipv(&mut self, lines: u32) -> Result<(), EngineError> {
        if lines != self.multipv {
            let name = self.handshake.option("MultiPV")?.get_name();
            self.connection.send_and_wait(&setoption_command(name, &lines.to_string()))?;
            self.multipv = lines;
        }
        Ok(())
    }
}
