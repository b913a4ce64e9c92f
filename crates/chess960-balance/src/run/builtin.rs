//! The runs that are built into this crate. Each is a manifest and a gzipped journal under `data`.
//!
//! A look-up unpacks only what it needs. For that reason the index's games have a file of their
//! own, and a journal is a series of [`Blocks`].
//!
//! The data is part of the program, and tests read all of it. So damaged data means a broken build,
//! and causes a panic and not an error.

mod blocks;

use std::{
    fmt,
    path::Path,
    sync::{Arc, LazyLock, OnceLock},
};

use mbi_dataset::Journal;
use mbi_positions::Sp;
use serde::de::DeserializeOwned;

use self::blocks::{Blocks, unpack_journal};
use crate::base::error::Result;
use crate::base::provenance::Origin;
use crate::plan::manifest::Manifest;
use crate::run::{Records, Run};

/// The name of the built-in data in messages.
pub(crate) const NAME: &str = "the built-in data";
/// The panic message for built-in data that cannot be read.
pub(crate) const DAMAGED: &str =
    "the built-in data of chess960-balance is damaged, so this program must be built again";

/// One run of the built-in data. Each part was searched by a single engine.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BuiltinPart {
    /// The index by Stockfish 17.1, as [`Run::builtin`] gives it.
    Index,
    /// The first moves by Stockfish 19.
    Moves,
    /// The index by Stockfish 15.1, which is a source of the consensus.
    SecondIndex,
    /// A shortlist of likely even pairs, searched in stages by Stockfish 17.1.
    Pairs,
    /// Black's replies to the first moves, by Stockfish 17.1.
    Replies,
    /// A seeded sample of pairs by Stockfish 17.1, to which the [estimates](crate::Estimates) are
    /// fitted.
    Sample,
    /// The index at the published method's full budget by Stockfish 17.1, as far as it has been
    /// searched.
    FullBudget,
}

/// The embedded files of one part.
struct PartFiles {
    /// The part's name, which is also its folder under `data`.
    name: &'static str,
    manifest: &'static [u8],
    gzipped_journal: &'static [u8],
    offsets: &'static str,
}

/// Embeds the files of a part. This is a macro because `include_bytes!` needs a literal path.
macro_rules! part_files {
    ($name:literal) => {
        PartFiles {
            name: $name,
            manifest: include_bytes!(concat!("../../data/", $name, "/manifest.json")),
            gzipped_journal: include_bytes!(concat!("../../data/", $name, "/journal.jsonl.gz")),
            offsets: include_str!(concat!("../../data/", $name, "/offsets.txt")),
        }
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

    /// Opens this part as a run.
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
    /// Never fails. It returns a `Result` so that it is interchangeable with [`Run::open`].
    pub fn open(self) -> Result<Run> {
        Ok(self.run())
    }

    /// Returns the part's name, such as `second-index`.
    pub fn name(self) -> &'static str {
        self.files().name
    }

    /// Returns this part as a run. Its journal stays packed until it is used.
    pub(crate) fn run(self) -> Run {
        static MANIFESTS: [OnceLock<Arc<Manifest>>; BuiltinPart::ALL.len()] =
            [const { OnceLock::new() }; _];
        let manifest = MANIFESTS[self as usize].get_or_init(|| {
            Arc::new(Manifest::parse(self.files().manifest, Path::new(NAME)).expect(DAMAGED))
        });
        let run = Run::new(Origin::BuiltIn, Arc::clone(manifest), Records::Packed(self));
        Run { part: Some(self), ..run }
    }

    /// Returns the part's journal, unpacking it on the first call.
    pub(crate) fn journal(self) -> &'static Journal {
        static JOURNALS: [OnceLock<Journal>; BuiltinPart::ALL.len()] =
            [const { OnceLock::new() }; _];
        JOURNALS[self as usize].get_or_init(|| unpack_journal(self.files().gzipped_journal))
    }

    fn blocks(self) -> &'static Blocks {
        static BLOCKS: [OnceLock<Blocks>; BuiltinPart::ALL.len()] = [const { OnceLock::new() }; _];
        let files = self.files();
        BLOCKS[self as usize].get_or_init(|| Blocks::new(files.gzipped_journal, files.offsets))
    }

    fn files(self) -> PartFiles {
        match self {
            Self::Index => part_files!("index"),
            Self::Moves => part_files!("moves"),
            Self::SecondIndex => part_files!("second-index"),
            Self::Pairs => part_files!("pairs"),
            Self::Replies => part_files!("replies"),
            Self::Sample => part_files!("sample"),
            Self::FullBudget => part_files!("full-budget"),
        }
    }
}

/// Parses the rows of a built-in CSV file.
pub(crate) fn parse_builtin_csv<Row: DeserializeOwned>(csv: &str) -> Vec<Row> {
    let rows = csv::Reader::from_reader(csv.as_bytes()).into_deserialize();
    rows.map(|row| row.expect(DAMAGED)).collect()
}

/// Returns the built-in run of replies with the records of one start only.
///
/// Unlike [`Run::narrowed_to`], this keeps nothing in memory, since the replies of all starts are
/// large.
pub(crate) fn builtin_replies(sp: Sp) -> Run {
    let journal = BuiltinPart::Replies.blocks().containing(sp).unpack();
    Run { journal: journal.into(), ..BuiltinPart::Replies.run() }
}

impl fmt::Display for BuiltinPart {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl Run {
    /// Opens the built-in index of all 960 starts, searched by Stockfish 17.1.
    ///
    /// Its [values](Run::values) come with first moves, replies and a consensus, which are from
    /// other searches. To look up a single start, [`Start`](crate::Start) is simpler.
    ///
    /// # Errors
    ///
    /// Never fails. It returns a `Result` so that it is interchangeable with [`Run::open`].
    pub fn builtin() -> Result<Self> {
        BuiltinPart::Index.open()
    }

    /// Returns a view of this run that has all the records with this back rank for White, and may
    /// lack the others. For a built-in part, that spares unpacking the whole journal.
    pub(crate) fn narrowed_to(&self, white: Sp) -> Self {
        let Records::Packed(part) = self.journal else { return self.clone() };
        Self { journal: Records::Open(part.blocks().containing(white).journal()), ..self.clone() }
    }

    /// Returns the journal that holds this run's games. Only the built-in index has a separate one.
    pub(crate) fn games_journal(&self) -> &Journal {
        static INDEX_GAMES: LazyLock<Journal> =
            LazyLock::new(|| unpack_journal(include_bytes!("../../data/index/games.jsonl.gz")));
        if self.part == Some(BuiltinPart::Index) { &INDEX_GAMES } else { &self.journal }
    }
}

#[cfg(test)]
mod tests {
    use mbi_dataset::Key;
    use mbi_records::{Reading, Search};

    use super::*;

    /// Returns every built-in search of one start's value, the shallowest first.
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
    fn a_narrowed_part_has_every_record_of_its_back_rank() {
        for &part in BuiltinPart::ALL {
            let run = part.run();
            let searches = run.journal.values(Reading::default());
            let search_keys = searches.map(|(pair, nodes, _)| Key::Search(pair, nodes));
            for key in search_keys.chain(run.journal.non_search_keys()) {
                if let Key::Search(pair, _) | Key::Analysis(pair, _) = key {
                    assert!(run.narrowed_to(pair.white()).journal.contains(key), "{key} in {part}");
                }
            }
        }
    }

    #[test]
    fn narrowing_twice_unpacks_once() {
        let narrow = || BuiltinPart::Moves.run().narrowed_to(Sp::CLASSICAL);
        assert!(std::ptr::eq(&*narrow().journal, &*narrow().journal));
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
