//! The runs that are built into this crate. Each is a [packed](Run::pack_whole) folder under `data`,
//! with its journal compressed.

use std::{
    fmt,
    io::Read,
    path::Path,
    sync::{Arc, Mutex, OnceLock, PoisonError},
};

use flate2::read::GzDecoder;
use mbi_dataset::Journal;
use mbi_stats::RankBy;

use crate::{
    Consensus, Result, Run,
    run::{BUILT_IN, Home},
    stored::Manifest,
};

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
            include_bytes!(concat!("../data/", $name, "/manifest.json")),
            include_bytes!(concat!("../data/", $name, "/journal.jsonl.gz")),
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
        run.map(Run::view)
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
    latest_consensus: Mutex<Option<(RankBy, Arc<Consensus>)>>,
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

    pub(crate) fn consensus(&self, rank_by: RankBy) -> Result<Arc<Consensus>> {
        let mut latest = self.latest_consensus.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, known)) = latest.as_ref().filter(|(rule, _)| *rule == rank_by) {
            return Ok(Arc::clone(known));
        }
        let consensus = Arc::new(Consensus::of(&Run::builtin()?.sources()?, rank_by)?);
        *latest = Some((rank_by, Arc::clone(&consensus)));
        Ok(consensus)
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
    pub fn builtin() -> Result<Self> {
        BuiltinPart::Index.open()
    }
}
