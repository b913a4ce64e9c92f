//! The runs that are built into this crate. Each is a manifest and a compressed journal under `data`.
//!
//! A look-up unpacks only what it needs. So the index's games have a file of their own, and the
//! replies are a zip archive with a file for each start.

use std::{
    fmt,
    io::{self, Cursor, Read},
    path::Path,
    sync::{Arc, OnceLock},
};

use flate2::read::GzDecoder;
use mbi_dataset::Journal;
use mbi_positions::Sp;
use zip::ZipArchive;

use crate::base::error::Result;
use crate::plan::manifest::Manifest;
use crate::run::{BUILT_IN, Home, Run};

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
    ($name:literal, $journal:literal) => {
        (
            $name,
            include_bytes!(concat!("../../data/", $name, "/manifest.json")),
            include_bytes!(concat!("../../data/", $name, "/", $journal)),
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
    /// Fails only if this crate was built with damaged data files.
    pub fn open(self) -> Result<Run> {
        self.opened().cloned()
    }

    pub(crate) fn opened(self) -> Result<&'static Run> {
        static OPENED: [OnceLock<Run>; BuiltinPart::ALL.len()] = [const { OnceLock::new() }; _];
        get_or_try(&OPENED[self as usize], || match self {
            Self::Replies => replies_of(Sp::all()),
            _ => self.with_journal(gunzip(self.files().2)?),
        })
    }

    pub(crate) fn manifest(self) -> Result<&'static Arc<Manifest>> {
        static PARSED: [OnceLock<Arc<Manifest>>; BuiltinPart::ALL.len()] =
            [const { OnceLock::new() }; _];
        let parse = || Ok(Manifest::parse(self.files().1, Path::new(BUILT_IN))?.into());
        get_or_try(&PARSED[self as usize], parse)
    }

    fn with_journal(self, lines: Vec<u8>) -> Result<Run> {
        Ok(Run::new(Home::BuiltIn(self), Arc::clone(self.manifest()?), Journal::of_lines(lines)?))
    }

    fn files(self) -> (&'static str, &'static [u8], &'static [u8]) {
        match self {
            Self::Index => files!("index", "journal.jsonl.gz"),
            Self::Moves => files!("moves", "journal.jsonl.gz"),
            Self::SecondIndex => files!("second-index", "journal.jsonl.gz"),
            Self::Pairs => files!("pairs", "journal.jsonl.gz"),
            Self::Replies => files!("replies", "journal.zip"),
            Self::Sample => files!("sample", "journal.jsonl.gz"),
            Self::FullBudget => files!("full-budget", "journal.jsonl.gz"),
        }
    }
}

pub(crate) fn gunzip(packed: &[u8]) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    GzDecoder::new(packed).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The built-in replies, with the records of these starts alone.
pub(crate) fn replies_of(starts: impl IntoIterator<Item = Sp>) -> Result<Run> {
    static ARCHIVE: OnceLock<ZipArchive<Cursor<&[u8]>>> = OnceLock::new();
    let packed = Cursor::new(BuiltinPart::Replies.files().2);
    let archive = get_or_try(&ARCHIVE, || Ok(ZipArchive::new(packed).map_err(io::Error::from)?))?;
    let (mut archive, mut journal) = (archive.clone(), Vec::new());
    for sp in starts {
        let file = archive.by_name(&format!("{sp}.jsonl"));
        file.map_err(io::Error::from)?.read_to_end(&mut journal)?;
    }
    BuiltinPart::Replies.with_journal(journal)
}

/// The name of its folder, such as `second-index`.
impl fmt::Display for BuiltinPart {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.files().0)
    }
}

pub(crate) fn get_or_try<T>(cell: &OnceLock<T>, make: impl FnOnce() -> Result<T>) -> Result<&T> {
    match cell.get() {
        Some(made) => Ok(made),
        None => make().map(|made| cell.get_or_init(|| made)),
    }
}

impl Run {
    /// The index of all 960 that is built into this crate, searched by Stockfish 17.1. It comes with
    /// first moves, replies and a [consensus](Run::consensus), which are from other searches.
    ///
    /// # Errors
    ///
    /// Fails only if this crate was built with damaged data files.
    pub fn builtin() -> Result<Self> {
        BuiltinPart::Index.open()
    }

    /// The journal that holds this run's games.
    pub(crate) fn games(&self) -> Result<&Journal> {
        static OF_THE_INDEX: OnceLock<Journal> = OnceLock::new();
        const PACKED: &[u8] = include_bytes!("../../data/index/games.jsonl.gz");
        match self.is_builtin_index() {
            true => get_or_try(&OF_THE_INDEX, || Ok(Journal::of_lines(gunzip(PACKED)?)?)),
            false => Ok(&self.journal),
        }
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
            let run = part.open().unwrap();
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
