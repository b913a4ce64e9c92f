//! A journal's records, and the key of each.

use std::fmt;

use mbi_positions::Pair;
use mbi_records::{Analysis, Budget, Game, GameSpec, Search, StoppedSearch};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// One entry of a journal: an engine's result, or the run's choice of which pairs to search next. A
/// start of Chess960 is stored as the pair of its back rank with itself.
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
        /// The engine's raw output lines, if the run keeps them. They hold timings, so they are
        /// never compared.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        raw: Vec<String>,
    },
    /// A search that a hunt (the search for a number of pairs with a wanted value) abandoned early,
    /// because its score strayed too far.
    StoppedSearch {
        /// The start.
        pair: Pair,
        /// The search as far as it got.
        search: StoppedSearch,
    },
    /// A game of the engine against itself, which is either seeded or a play-out of its best moves.
    Game {
        /// The start.
        pair: Pair,
        /// The game.
        game: Game,
    },
    /// The pairs of a doubling, which searches the most even pairs again with twice their budget.
    /// They are stored before the doubling starts.
    Doubling {
        /// The doubling's number, from 1.
        number: u32,
        /// Each pair with its new budget.
        members: Vec<(Pair, Budget)>,
    },
    /// The pairs that a hunt tries next, stored before they are searched.
    Batch {
        /// The batch's number, from 0.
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

/// What identifies a record. Two records with the same key must agree.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Key {
    /// The key of a [`Record::Search`].
    Search(Pair, Budget),
    /// The key of a [`Record::StoppedSearch`].
    StoppedSearch(Pair, Budget),
    /// The key of a [`Record::Game`].
    Game(Pair, GameSpec),
    /// The key of a [`Record::Doubling`].
    Doubling(u32),
    /// The key of a [`Record::Batch`].
    Batch(u32),
    /// The key of a [`Record::Analysis`].
    Analysis(Pair, AnalysisKey),
}

/// Everything but the engine and the start that determines an analysis.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct AnalysisKey {
    /// The first half of the SHA-256 of the moves that lead to the position. Storing the moves
    /// would keep [`Key`] from being `Copy`.
    after_digest: [u8; 16],
    budget: Budget,
    /// The number of variations that the engine is asked for (MultiPV).
    lines: u32,
}

impl AnalysisKey {
    /// Creates the key of a search for `lines` variations at `budget`. `after` holds the moves that
    /// lead to the position, in UCI notation and separated by spaces, such as `e2e4 c7c5`.
    pub fn new(after: &str, lines: u32, budget: Budget) -> Self {
        let digest = Sha256::digest(after);
        Self { after_digest: std::array::from_fn(|index| digest[index]), budget, lines }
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
    /// Returns the key that identifies this record.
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

    /// Returns whether two records with the same key have the same result. The engine's raw lines
    /// are ignored, because they hold timings.
    pub fn agrees_with(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Search { search, .. }, Self::Search { search: other, .. }) => search == other,
            _ => self == other,
        }
    }
}
