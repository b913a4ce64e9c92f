//! A journal's records, and the key of each.

use std::fmt;

use mbi_positions::Pair;
use mbi_records::{Analysis, Budget, Game, GameSpec, Search, StoppedSearch};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// One fact that a run has stored. A start of Chess960 is the pair of its rank with itself.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Record {
    /// A search that used its whole budget.
    Search {
        /// The start.
        pair: Pair,
        /// The result.
        search: Search,
        /// The engine's own lines, where the run keeps them. They hold timings, so they are never
        /// compared.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        raw: Vec<String>,
    },
    /// A search that a hunt gave up.
    StoppedSearch {
        /// The start.
        pair: Pair,
        /// How far it got.
        search: StoppedSearch,
    },
    /// A self-play game or a play-out.
    Game {
        /// The start.
        pair: Pair,
        /// The game.
        game: Game,
    },
    /// The members of a doubling, stored before it starts.
    Doubling {
        /// Which doubling, from 1.
        number: u32,
        /// Each pair with its new budget.
        members: Vec<(Pair, Budget)>,
    },
    /// The pairs that a hunt tries next, stored before it does.
    Batch {
        /// Which batch, from 0.
        number: u32,
        /// The pairs, in order.
        pairs: Vec<Pair>,
    },
    /// The best moves of a start, or of a position soon after it.
    Analysis {
        /// The start.
        pair: Pair,
        /// The result.
        analysis: Analysis,
    },
}

/// What a record is about. Two records with one key must agree.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Key {
    /// Of a [`Record::Search`].
    Search(Pair, Budget),
    /// Of a [`Record::StoppedSearch`].
    StoppedSearch(Pair, Budget),
    /// Of a [`Record::Game`].
    Game(Pair, GameSpec),
    /// Of a [`Record::Doubling`].
    Doubling(u32),
    /// Of a [`Record::Batch`].
    Batch(u32),
    /// Of a [`Record::Analysis`].
    Analysis(Pair, AnalysisKey),
}

/// All that decides an analysis, beside the engine and the start.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct AnalysisKey {
    /// Stands for the moves played, so that a [`Key`] stays `Copy`.
    after_digest: [u8; 16],
    budget: Budget,
    lines: u32,
}

impl AnalysisKey {
    /// The key of `lines` variations at `budget`, after these UCI moves between spaces.
    pub fn new(after: &str, lines: u32, budget: Budget) -> Self {
        let digest = Sha256::digest(after);
        Self { after_digest: std::array::from_fn(|at| digest[at]), budget, lines }
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Search(pair, nodes) => write!(f, "the search of {pair} at {nodes} nodes"),
            Self::StoppedSearch(pair, _) => write!(f, "the stopped search of {pair}"),
            Self::Game(pair, GameSpec::Seeded { number, .. }) => {
                write!(f, "game {number} of {pair}")
            }
            Self::Game(pair, _) => write!(f, "the play-out of {pair}"),
            Self::Doubling(number) => write!(f, "the members of doubling {number}"),
            Self::Batch(number) => write!(f, "the hunt's batch {number}"),
            Self::Analysis(pair, key) => write!(f, "the moves of {pair} at {} nodes", key.budget),
        }
    }
}

impl Record {
    /// What it is about.
    pub fn key(&self) -> Key {
        match self {
            Self::Search { pair, search, .. } => Key::Search(*pair, search.budget()),
            Self::StoppedSearch { pair, search } => Key::StoppedSearch(*pair, search.budget),
            Self::Game { pair, game } => Key::Game(*pair, game.spec),
            Self::Doubling { number, .. } => Key::Doubling(*number),
            Self::Batch { number, .. } => Key::Batch(*number),
            Self::Analysis { pair, analysis: Analysis { after, lines, budget, .. } } => {
                Key::Analysis(*pair, AnalysisKey::new(after, *lines, *budget))
            }
        }
    }

    /// Whether two records with one key say the same, timings aside.
    pub fn agrees_with(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Search { search, .. }, Self::Search { search: other, .. }) => search == other,
            _ => self == other,
        }
    }
}
