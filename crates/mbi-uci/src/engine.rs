use std::collections::BTreeSet;

use mbi_records::{
    Budget, EngineIdentity, EngineOptions, Iteration, Line, Reading, Score, Search, StoppedSearch,
};

use crate::{
    EngineConfig, EngineError, Position, Stop,
    effort::Effort,
    handshake::{Handshake, set_option},
    probe::probe_at_any_hash,
    process::{Deadline, Process},
    searcher::Searcher,
};

/// A running engine that has been found fit. Dropping it ends the process.
///
/// After any error its state is unknown: drop it and start another.
#[derive(Debug)]
pub struct Engine {
    searcher: Searcher,
    handshake: Handshake,
    identity: EngineIdentity,
    options: EngineOptions,
    abilities: Abilities,
    effort: Effort,
    multipv: u32,
    last_output: Vec<String>,
}

/// What an engine can do beyond a plain search.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Abilities {
    /// The most variations that it gives for one search. It is 1 without a `MultiPV` option.
    pub most_lines: u32,
    /// Whether its lines have win, draw and loss.
    pub gives_wdl: bool,
    /// Its speed on this machine. It is rough, being measured on tiny searches.
    pub nodes_per_second: u64,
}

/// How a search that could be stopped ended.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Searched {
    /// It used its whole budget, and is what [`Engine::search`] gives.
    Finished(Search),
    /// It was stopped, and is no result.
    Stopped(StoppedSearch),
}

/// The engine's view of one move of a game.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Thought {
    /// Its choice, which is legal.
    pub best_move: String,
    /// Its last exact score, or with several variations that of the best candidate.
    pub score: Option<Score>,
    /// The last full set of variations that finished within the budget, best first. It may be empty.
    pub candidates: Vec<Line>,
}

impl Engine {
    /// Starts the engine, sets its options and probes it. All its waiting ends when `stop` is
    /// requested.
    pub fn start(config: &EngineConfig, stop: &Stop) -> Result<Self, EngineError> {
        let mut process = Process::spawn(config, stop)
            .map_err(|error| EngineError::Launch(config.program().into(), error))?;
        let (sha256, argument_sha256) = config.hash_files()?;
        let handshake =
            Handshake::perform(&mut process, Deadline::new("`uciok`", config.timeout()))?;
        let options = handshake.resolve(config.options())?;
        let mut searcher = Searcher::new(process, config.timeout());
        searcher.send_and_wait(&handshake.commands(&options).join("\n"))?;
        let findings =
            probe_at_any_hash(&mut searcher, options.hash_mb, config.fingerprint.as_deref())?;

        let name = handshake.name.as_deref().unwrap_or("Unnamed engine");
        let mut identity = EngineIdentity::new(name, findings.fingerprint);
        identity.networks = handshake.networks(&options);
        (identity.sha256, identity.argument_sha256) = (sha256, argument_sha256);
        let effort = Effort::new(findings.reports_limit);
        let abilities = Abilities {
            most_lines: handshake.most_lines(),
            gives_wdl: findings.gives_wdl,
            nodes_per_second: searcher.seconds_per_node.recip() as u64,
        };
        log::debug!(
            "{name:?} passed the probe, with the fingerprint {} and {options}",
            identity.fingerprint
        );
        let last_output = Vec::new();
        Ok(Self {
            searcher,
            handshake,
            identity,
            options,
            abilities,
            effort,
            multipv: 1,
            last_output,
        })
    }

    /// Which engine this is.
    pub fn identity(&self) -> &EngineIdentity {
        &self.identity
    }

    /// The options that were set, spelled as the engine spells them.
    pub fn options(&self) -> &EngineOptions {
        &self.options
    }

    /// What it can do beyond a plain search.
    pub fn abilities(&self) -> Abilities {
        self.abilities
    }

    /// One evaluation: a fresh search, whatever came before it.
    pub fn search(&mut self, position: &Position, budget: Budget) -> Result<Search, EngineError> {
        match self.search_until(position, budget, |_| false)? {
            Searched::Finished(search) => Ok(search),
            Searched::Stopped(_) => unreachable!("nothing asks this search to stop"),
        }
    }

    /// As [`Engine::search`], but stopped at the first finished iteration for which `should_stop` is
    /// true. Nothing that the engine prints after that one is used, so timing has no say.
    pub fn search_until(
        &mut self,
        position: &Position,
        budget: Budget,
        should_stop: impl FnMut(&Iteration) -> bool,
    ) -> Result<Searched, EngineError> {
        self.set_multipv(1)?;
        self.searcher.new_game()?;
        let mut answer = self.searcher.go(position, budget, should_stop)?;
        self.last_output = std::mem::take(&mut answer.transcript.raw);
        if let Some(iterations) = answer.stopped_after {
            let spent = answer.transcript.most_nodes;
            return Ok(Searched::Stopped(StoppedSearch::new(budget, iterations, spent)));
        }

        self.effort.check_search(&mut self.searcher, position, budget, &answer.transcript)?;
        let search = answer.transcript.search(budget);
        let lines = [Reading::Published, Reading::Completed].map(|reading| search.line(reading));
        lines.into_iter().flatten().try_for_each(|line| position.check(&line.pv))?;
        Ok(Searched::Finished(search))
    }

    /// A fresh search for the best `lines` moves, which must be no more than are legal. It gives the
    /// last full set of variations that finished within the budget, best first, or else none.
    pub fn analyse(
        &mut self,
        position: &Position,
        budget: Budget,
        lines: u32,
    ) -> Result<Vec<Line>, EngineError> {
        self.set_multipv(lines)?;
        self.searcher.new_game()?;
        let transcript = self.searcher.go(position, budget, |_| false)?.transcript;
        self.effort.check_search(&mut self.searcher, position, budget, &transcript)?;
        let best = transcript.last_finished_set(budget);
        best.iter().try_for_each(|line| position.check(&line.pv))?;
        let first_moves = best.iter().filter_map(|line| line.pv.split_ascii_whitespace().next());
        let given = BTreeSet::from_iter(first_moves).len();
        if !best.is_empty() && (given != lines as usize || given != best.len()) {
            return Err(EngineError::IgnoresMultiPv { asked: lines, given });
        }
        Ok(best)
    }

    /// All that the engine printed during the last [`Engine::search`], timings included.
    pub fn last_output(&self) -> &[String] {
        &self.last_output
    }

    /// Makes the engine forget all that it has searched.
    pub fn new_game(&mut self) -> Result<(), EngineError> {
        self.effort.new_game();
        self.searcher.new_game()
    }

    /// Searches one move of a game, keeping what the engine learned since [`Engine::new_game`], and
    /// asks for up to `lines` variations.
    pub fn think(
        &mut self,
        position: &Position,
        budget: Budget,
        lines: u32,
    ) -> Result<Thought, EngineError> {
        let lines = if lines > 1 { lines.min(position.legal_move_count() as u32) } else { 1 };
        self.set_multipv(lines.max(1))?;
        let answer = self.searcher.go(position, budget, |_| false)?;
        self.effort.check_move(position, budget, &answer.transcript)?;
        let (transcript, candidates) =
            (&answer.transcript, answer.transcript.last_finished_set(budget));
        let scored =
            if lines > 1 { candidates.first() } else { transcript.exact_lines().next_back() };
        let score = scored.map(|line| line.score);
        candidates.iter().try_for_each(|line| position.check(&line.pv))?;
        Ok(Thought { best_move: answer.best_move.ok_or(EngineError::NoMove)?, score, candidates })
    }

    fn set_multipv(&mut self, lines: u32) -> Result<(), EngineError> {
        if lines != self.multipv {
            let name = self.handshake.option("MultiPV")?.get_name();
            self.searcher.send_and_wait(&set_option(name, &lines.to_string()))?;
            self.multipv = lines;
        }
        Ok(())
    }
}
