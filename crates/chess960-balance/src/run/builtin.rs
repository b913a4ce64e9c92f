//! The runs that are built into this crate. Each is a manifest and a compressed journal under `data`.
//!
//! A look-up unpacks only what it needs. So the index's games have a file of their own, and the
//! replies have a gzip member for each start, whose bounds `offsets.txt` lists.
//!
//! The data is a part of the program, and tests read all of it. So damage to it is a broken build,
//! and not an error that a caller could handle.

use std::{
    fmt,
    io::Read,
    path::Path,
    sync::{Arc, LazyLock, OnceLock},
};

use flate2::read::MultiGzDecoder;
use mbi_dataset::Journal;
use mbi_positions::Sp;
use serde::de::DeserializeOwned;

use crate::base::error::Result;
use crate::base::provenance::Origin;
use crate::plan::manifest::Manifest;
use crate::run::{Records, Run};

pub(crate) const NAME: &str = "the built-in data";
pub(crate) const DAMAGED: &str =
    "the built-in data of chess960-balance is damaged, so this program must be built again";

/// One run of the built-in data. Each has an engine of its own.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BuiltinPart {
    /// The index by Stockfish 17.1, as [`Run::builtin`] gives it.
    Index,
    /// The first moves by Stockfish 19.
    Moves,
    /// The index by Stockfish 15.1, which serves the consensus.
    SecondIndex,
    /// A shortlist of likely even pairs, searched in stages by Stockfish 17.1.
    Pairs,
    /// Black's replies to the first moves, by Stockfish 17.1.
    Replies,
    /// A seeded sample of pairs by Stockfish 17.1, on which the [estimates](crate::Estimates) are fitted.
    Sample,
    /// The index at the method's full budget by Stockfish 17.1, as far as it has been searched.
    FullBudget,
}

macro_rules! files {
    ($name:literal) => {
        (
            $name,
            include_bytes!(concat!("../../data/", $name, "/manifest.json")),
            include_bytes!(concat!("../../data/", $name, "/journal.jsonl.gz")),
        )
    };
}

impl BuiltinPart {
    /// Every part.
    pub const ALL: &[Self] = &[
        Self::Index,
        Self::Moves,
        Self::SecondIndex,
        Self::Pairs,
        Self::Replies,
        Self::Sample,
        Self::FullBudget,
    ];

    /// Its results.
    ///
    /// ```
    /// use chess960_balance::BuiltinPart;
    ///
    /// let even = BuiltinPart::Pairs.open()?.finds()?.pairs;
    /// assert!(even.iter().all(|pair| pair.eval_cp.is_some_and(|cp| cp.abs() <= 10)));
    /// # Ok::<(), chess960_balance::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Never fails. It gives a `Result` as [`Run::open`] does, so that either can stand for the other.
    pub fn open(self) -> Result<Run> {
        Ok(self.run())
    }

    /// Its name, such as `second-index`.
    pub fn name(self) -> &'static str {
        self.files().0
    }

    pub(crate) fn run(self) -> Run {
        self.with_records(Records::Packed(self))
    }

    pub(crate) fn journal(self) -> &'static Journal {
        static UNPACKED: [OnceLock<Journal>; BuiltinPart::ALL.len()] =
            [const { OnceLock::new() }; _];
        UNPACKED[self as usize].get_or_init(|| unpack_journal(self.files().2))
    }

    fn with_records(self, records: Records) -> Run {
        static PARSED: [OnceLock<Arc<Manifest>>; BuiltinPart::ALL.len()] =
            [const { OnceLock::new() }; _];
        let parse = || Manifest::parse(self.files().1, Path::new(NAME)).expect(DAMAGED).into();
        let manifest = Arc::clone(PARSED[self as usize].get_or_init(parse));
        Run { part: Some(self), ..Run::new(Origin::BuiltIn, manifest, records) }
    }

    fn files(self) -> (&'static str, &'static [u8], &'static [u8]) {
        match self {
            Self::Index => files!("index"),
            Self::Moves => files!("moves"),
            Self::SecondIndex => files!("second-index"),
            Self::Pairs => files!("pairs"),
            Self::Replies => files!("replies"),
            Self::Sample => files!("sample"),
            Self::FullBudget => files!("full-budget"),
        }
    }
}

pub(crate) fn gunzip(packed: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    MultiGzDecoder::new(packed).read_to_end(&mut bytes).expect(DAMAGED);
    bytes
}

fn unpack_journal(packed: &[u8]) -> Journal {
    Journal::of_lines(gunzip(packed)).expect(DAMAGED)
}

/// The rows of a built-in CSV file.
pub(crate) fn unpack_table<Row: DeserializeOwned>(csv: &str) -> Vec<Row> {
    let rows = csv::Reader::from_reader(csv.as_bytes()).into_deserialize();
    rows.map(|row| row.expect(DAMAGED)).collect()
}

/// The built-in replies, with the records of this start alone.
pub(crate) fn replies_of(sp: Sp) -> Run {
    static OFFSETS: LazyLock<Vec<usize>> = LazyLock::new(|| {
        let lines = include_str!("../../data/replies/offsets.txt").lines();
        lines.map(|line| line.parse().expect(DAMAGED)).collect()
    });
    let number = usize::from(sp.number());
    let member = &BuiltinPart::Replies.files().2[OFFSETS[number]..OFFSETS[number + 1]];
    BuiltinPart::Replies.with_records(unpack_journal(member).into())
}

impl fmt::Display for BuiltinPart {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl Run {
    /// The index of all 960 that is built into this crate, searched by Stockfish 17.1. Its
    /// [values](Run::values) come with first moves, replies and a consensus, which are from other
    /// searches. To look a start up, [`Start`](crate::Start) is simpler.
    ///
    /// # Errors
    ///
    /// Never fails. It gives a `Result` as [`Run::open`] does, so that either can stand for the other.
    pub fn builtin() -> Result<Self> {
        BuiltinPart::Index.open()
    }

    /// The journal that holds this run's games.
    pub(crate) fn games(&self) -> &Journal {
        static OF_THE_INDEX: LazyLock<Journal> =
            LazyLock::new(|| unpack_journal(include_bytes!("../../data/index/games.jsonl.gz")));
        if self.part == Some(BuiltinPart::Index) { &OF_THE_INDEX } else { &self.journal }
    }
}

#[cfg(test)]
mod tests {
    use mbi_records::Search;

    use super::*;

    /// Every built-in search of one start's value, the shallowest first.
    fn searches_of(sp: Sp) -> Vec<Search> {
        let mut searches = Vec::new();
        for part in [BuiltinPart::Index, BuiltinPart::FullBudget] {
            let run = part.run();
            for nodes in run.budgets() {
                searches.extend(run.journal.search(sp.into(), nodes).unwrap());
            }
        }
        searches
    }

    #[test]
    fn each_built_in_search_begins_with_the_iterations_of_the_shallower_ones() {
        for sp in Sp::all() {
            let searches = searches_of(sp);
            let (deepest, shallower) = searches.split_last().unwrap();
            assert!(!shallower.is_empty());
            for search in shallower {
                assert!(search.iterations().len() < deepest.iterations().len(), "SP {sp}");
                let prefix = deepest.iterations_within(search.budget());
                assert_eq!(search.iterations(), prefix, "SP {sp} at {}", search.budget());
            }
        }
    }
}
