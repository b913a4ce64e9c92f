//! The runs that are built into this crate. Each is a [packed](Run::pack_whole) folder under `data`,
//! with its journal compressed.

use std::{
    fmt,
    io::Read,
    path::Path,
    sync::{Arc, Mutex, OnceLock},
};

use flate2::read::GzDecoder;
use mbi_dataset::Journal;
use mbi_stats::RankBy;

use crate::base::consensus::Consensus;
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
    /// A hunt for even pairs by Stockfish 17.1.
    Pairs,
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
    pub const ALL: &[Self] = &[Self::Index, Self::Moves, Self::SecondIndex, Self::Pairs];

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
        let mut run = self.open_alone()?;
        run.companions = (self == Self::Index).then(Companions::get).transpose()?;
        Ok(run)
    }

    fn open_alone(self) -> Result<Run> {
        static OPENED: [OnceLock<Run>; BuiltinPart::ALL.len()] = [const { OnceLock::new() }; _];
        let run = get_or_try(&OPENED[self as usize], || {
            let (_, manifest, packed) = self.files();
            let mut journal = Vec::new();
            GzDecoder::new(packed).read_to_end(&mut journal)?;
            let manifest = Manifest::parse(manifest, Path::new(BUILT_IN))?;
            Ok(Run::new(Home::BuiltIn, manifest, Journal::of_lines(journal)?))
        });
        run.cloned()
    }

    fn files(self) -> (&'static str, &'static [u8], &'static [u8]) {
        match self {
            Self::Index => files!("index"),
            Self::Moves => files!("moves"),
            Self::SecondIndex => files!("second-index"),
            Self::Pairs => files!("pairs"),
        }
    }
}

/// The name of its folder, such as `second-index`.
impl fmt::Display for BuiltinPart {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.files().0)
    }
}

/// What the built-in index takes from other engines' runs.
#[derive(Debug)]
pub(crate) struct Companions {
    pub(crate) moves: Run,
    pub(crate) second_index: Run,
    pub(crate) latest_consensus: Mutex<Option<(RankBy, Arc<Consensus>)>>,
}

impl Companions {
    fn get() -> Result<&'static Self> {
        static OPENED: OnceLock<Companions> = OnceLock::new();
        get_or_try(&OPENED, || {
            let moves = BuiltinPart::Moves.open_alone()?;
            let second_index = BuiltinPart::SecondIndex.open_alone()?;
            Ok(Self { moves, second_index, latest_consensus: Mutex::default() })
        })
    }
}

fn get_or_try<T>(cell: &OnceLock<T>, make: impl FnOnce() -> Result<T>) -> Result<&T> {
    match cell.get() {
        Some(made) => Ok(made),
        None => make().map(|made| cell.get_or_init(|| made)),
    }
}

impl Run {
    /// The index of all 960 that is built into this crate, searched by Stockfish 17.1. It comes with
    /// first moves and a [consensus](Run::consensus), for which other engines searched.
    ///
    /// # Errors
    ///
    /// Fails only if this crate was built with damaged data files.
    pub fn builtin() -> Result<Self> {
        BuiltinPart::Index.open()
    }
}
