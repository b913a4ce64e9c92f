//! A few tiny searches that show whether an engine is fit, and give its fingerprint.

use std::time::{Duration, Instant};

use mbi_records::{Budget, Reading, Search};
use sha2::{Digest, Sha256};

use crate::{
    EngineError, Position, config::hex, effort::Effort, handshake::set_option, searcher::Searcher,
};

/// The version of the probe's searches and of how they are hashed.
pub const FINGERPRINT_SCHEME: u32 = 1;

/// The fingerprint of Stockfish 17.1, the method's engine.
pub const STOCKFISH_17_1_FINGERPRINT: &str = "c314ab1366d810ee";

const CLASSICAL: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w HAha - 0 1";
/// The rooks' files differ by colour, and both sides can castle at once.
const PAIR: &str = "nbrkbnqr/pppppppp/8/8/8/8/PPPPPPPP/BBQNRKRN w GEhc - 0 1";
/// An engine that drops either castling move goes on to move for the wrong side.
const CASTLING: [&str; 3] = ["f1g1", "d8c8", "e2e4"];
/// Castling is the only mate, with a rook on a file where the other side has none. An engine that
/// keeps one pair of rook files for both colours misses one of the two.
const MATES_BY_CASTLING: [(&str, &str); 2] = [
    ("4rkr1/4p1pp/8/8/8/8/8/5K1R w Hge - 0 1", "f1h1"),
    ("5k1r/8/8/8/8/8/4P1PP/4RKR1 b GEh - 0 1", "f8h8"),
];
/// In a smaller hash table, the probe's own positions can crowd each other out.
const LEAST_HASH_MB: u32 = 16;
const SHORT: Budget = Budget::of(10_000);
const LONG: Budget = Budget::of(30_000);

#[derive(Debug)]
pub(crate) struct Findings {
    pub(crate) fingerprint: String,
    /// Whether its last line always shows that it reached the node limit, as Stockfish's does.
    pub(crate) reports_limit: bool,
    pub(crate) gives_wdl: bool,
}

struct Probe<'a> {
    searcher: &'a mut Searcher,
    hasher: Sha256,
    reports_limit: bool,
    nodes: u64,
    time: Duration,
}

/// Probes an engine whose hash table has `hash_mb`, so that this size has no say in the fingerprint.
///
/// Folders of format 1 and 2 may state a fingerprint that was taken with their own small table. So
/// that one is tried too, if it is `expected`.
pub(crate) fn probe_at_any_hash(
    searcher: &mut Searcher,
    hash_mb: u32,
    expected: Option<&str>,
) -> Result<Findings, EngineError> {
    if hash_mb >= LEAST_HASH_MB {
        return probe(searcher);
    }
    searcher.send_and_wait(&set_option("Hash", &LEAST_HASH_MB.to_string()))?;
    let findings = probe(searcher)?;
    searcher.send_and_wait(&set_option("Hash", &hash_mb.to_string()))?;
    match expected.filter(|expected| *expected != findings.fingerprint) {
        Some(expected) => {
            Ok(Some(probe(searcher)?).filter(|own| own.fingerprint == expected).unwrap_or(findings))
        }
        None => Ok(findings),
    }
}

fn probe(searcher: &mut Searcher) -> Result<Findings, EngineError> {
    let (classical, pair) = (Position::from_fen(CLASSICAL)?, Position::from_fen(PAIR)?);
    let mut castled = pair.clone();
    CASTLING.iter().try_for_each(|uci| castled.play(uci))?;

    let mut probe = Probe {
        searcher,
        hasher: Sha256::new(),
        reports_limit: true,
        nodes: 0,
        time: Duration::ZERO,
    };
    let first = probe.search(&classical, SHORT)?;
    probe.search(&pair, SHORT)?;
    if probe.search(&classical, SHORT)? != first {
        return Err(EngineError::NotRepeatable);
    }
    probe.search(&castled, LONG)?;
    for (fen, mate) in MATES_BY_CASTLING {
        let answer = probe.searcher.go(&Position::from_fen(fen)?, Budget::MIN, |_| false)?;
        if answer.best_move.as_deref() != Some(mate) {
            return Err(EngineError::MisplaysPairs);
        }
    }

    probe.searcher.seconds_per_node = probe.time.as_secs_f64() / probe.nodes as f64;
    let fingerprint = hex(&probe.hasher.finalize()[..8]);
    let gives_wdl = first.line(Reading::Completed).is_some_and(|line| line.wdl.is_some());
    Ok(Findings { fingerprint, reports_limit: probe.reports_limit, gives_wdl })
}

impl Probe<'_> {
    fn search(&mut self, position: &Position, budget: Budget) -> Result<Search, EngineError> {
        self.searcher.new_game()?;
        let start = Instant::now();
        let transcript = self.searcher.go(position, budget, |_| false)?.transcript;
        self.time += start.elapsed();
        self.nodes += budget.get();
        self.reports_limit &= transcript.most_nodes >= budget.get();
        Effort::new(false).check_search(self.searcher, position, budget, &transcript)?;

        // Only finished iterations count: all else may depend on time or on the build.
        for line in transcript.exact_lines().filter(|line| line.nodes < budget.get()) {
            position.check(&line.pv)?;
            self.hasher
                .update(format!("{} {} {} {}\n", line.depth, line.score, line.nodes, line.pv));
        }
        self.hasher.update("\n");
        let search = transcript.search(budget);
        search.line(Reading::Completed).ok_or(EngineError::NoScores)?;
        Ok(search)
    }
}
