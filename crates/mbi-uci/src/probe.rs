//! The probe: a few tiny searches that check whether an engine is usable, and whose output is
//! hashed into its fingerprint.
//!
//! Any change to the searches or to the hashing needs a new [`FINGERPRINT_SCHEME`], and a new
//! [`STOCKFISH_17_1_FINGERPRINT`](crate::STOCKFISH_17_1_FINGERPRINT).

use std::time::{Duration, Instant};

use mbi_records::{Budget, Reading, Search};
use sha2::{Digest, Sha256};

use crate::{
    EngineError, Position, connection::Connection, digest::hex, handshake::setoption_command,
    node_limit::NodeLimitCheck,
};

/// The version of the probe's searches and of how they are hashed.
pub const FINGERPRINT_SCHEME: u32 = 1;

/// The number of leading bytes of the SHA-256 that make up a fingerprint.
const FINGERPRINT_BYTES: usize = 8;

const CLASSICAL: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w HAha - 0 1";
/// A pair in which the rooks' files differ by colour, and both sides can castle at once.
const PAIR: &str = "nbrkbnqr/pppppppp/8/8/8/8/PPPPPPPP/BBQNRKRN w GEhc - 0 1";
/// Moves from [`PAIR`] in which both sides castle. An engine that drops either castling move goes
/// on to move for the wrong side.
const CASTLING_MOVES: [&str; 3] = ["f1g1", "d8c8", "e2e4"];
/// Positions, each with its only mating move. That move castles with a rook on a file where the
/// other side has none, so an engine that keeps one pair of rook files for both colours misses one
/// of them.
const MATES_BY_CASTLING: [(&str, &str); 2] = [
    ("4rkr1/4p1pp/8/8/8/8/8/5K1R w Hge - 0 1", "f1h1"),
    ("5k1r/8/8/8/8/8/4P1PP/4RKR1 b GEh - 0 1", "f8h8"),
];

/// The smallest hash table that the probe uses. In a smaller one, the probe's entries can evict
/// each other, which changes the fingerprint.
const MIN_HASH_MB: u32 = 16;
const SHORT_BUDGET: Budget = Budget::of(10_000);
const LONG_BUDGET: Budget = Budget::of(30_000);

/// What the probe found out about an engine that passed it.
#[derive(Debug)]
pub(crate) struct ProbeReport {
    pub(crate) fingerprint: String,
    /// Whether the engine's last line always shows that it reached the node limit.
    pub(crate) reports_limit: bool,
    pub(crate) gives_wdl: bool,
}

/// Probes an engine whose hash table has `hash_mb` megabytes.
///
/// A small table is enlarged for the probe, so that its size does not affect the fingerprint. Run
/// folders of format 1 and 2 may hold a fingerprint that was taken with the small table. So if the
/// result differs from `expected_fingerprint`, the probe is tried with the small table as well.
pub(crate) fn probe(
    connection: &mut Connection,
    hash_mb: u32,
    expected_fingerprint: Option<&str>,
) -> Result<ProbeReport, EngineError> {
    if hash_mb >= MIN_HASH_MB {
        return Probe::new(connection).run();
    }

    set_hash(connection, MIN_HASH_MB)?;
    let report = Probe::new(connection).run()?;
    set_hash(connection, hash_mb)?;

    if let Some(expected) = expected_fingerprint
        && expected != report.fingerprint
    {
        let small_table_report = Probe::new(connection).run()?;
        if small_table_report.fingerprint == expected {
            return Ok(small_table_report);
        }
    }
    Ok(report)
}

fn set_hash(connection: &mut Connection, hash_mb: u32) -> Result<(), EngineError> {
    connection.send_and_wait(&setoption_command("Hash", &hash_mb.to_string()))
}

/// One run of the probe, with the totals of its searches so far.
struct Probe<'a> {
    connection: &'a mut Connection,
    hasher: Sha256,
    reports_limit: bool,
    nodes: u64,
    elapsed: Duration,
}

impl<'a> Probe<'a> {
    fn new(connection: &'a mut Connection) -> Self {
        Self {
            connection,
            hasher: Sha256::new(),
            reports_limit: true,
            nodes: 0,
            elapsed: Duration::ZERO,
        }
    }

    /// Runs all the searches, and stores the engine's measured speed in the connection.
    fn run(mut self) -> Result<ProbeReport, EngineError> {
        let classical = Position::from_fen(CLASSICAL)?;
        let pair = Position::from_fen(PAIR)?;
        let mut castled = pair.clone();
        for uci in CASTLING_MOVES {
            castled.play(uci)?;
        }

        // The search in between shows whether `ucinewgame` really makes the engine forget.
        let first_search = self.search(&classical, SHORT_BUDGET)?;
        self.search(&pair, SHORT_BUDGET)?;
        if self.search(&classical, SHORT_BUDGET)? != first_search {
            return Err(EngineError::NotRepeatable);
        }
        self.search(&castled, LONG_BUDGET)?;
        self.check_mates_by_castling()?;

        self.connection.seconds_per_node = self.elapsed.as_secs_f64() / self.nodes as f64;
        Ok(ProbeReport {
            fingerprint: hex(&self.hasher.finalize()[..FINGERPRINT_BYTES]),
            reports_limit: self.reports_limit,
            gives_wdl: first_search.line(Reading::Completed).is_some_and(|line| line.wdl.is_some()),
        })
    }

    /// Runs one fresh search, checks it, and adds it to the fingerprint.
    fn search(&mut self, position: &Position, budget: Budget) -> Result<Search, EngineError> {
        self.connection.new_game()?;
        let start = Instant::now();
        let transcript = self.connection.go(position, budget)?.transcript;
        self.elapsed += start.elapsed();
        self.nodes += budget.get();

        // Whether the engine reports the limit is not known yet, so the search is checked as if the
        // engine reported only finished iterations.
        self.reports_limit &= transcript.max_nodes >= budget.get();
        NodeLimitCheck::new(false).check_search(self.connection, position, budget, &transcript)?;

        // Only finished iterations are hashed: all other output may depend on time or on the build.
        for line in transcript.exact_lines().filter(|line| line.nodes < budget.get()) {
            position.check_legal(&line.pv)?;
            let text = format!("{} {} {} {}\n", line.depth, line.score, line.nodes, line.pv);
            self.hasher.update(text);
        }
        self.hasher.update("\n");

        let search = transcript.to_search(budget);
        if search.line(Reading::Completed).is_none() {
            return Err(EngineError::NoScores);
        }
        Ok(search)
    }

    fn check_mates_by_castling(&mut self) -> Result<(), EngineError> {
        for (fen, mate) in MATES_BY_CASTLING {
            let response = self.connection.go(&Position::from_fen(fen)?, Budget::MIN)?;
            if response.best_move.as_deref() != Some(mate) {
                return Err(EngineError::MisplaysPairs);
            }
        }
        Ok(())
    }
}
