//! The runs that are built into this crate. Each is a [packed](Run::pack_whole) folder under `data`,
//! with its journal compressed. The journal of the replies is large, so it is a zip archive with a
//! file for each start, and looking up one start unpacks only that file.

use std::{
    fmt,
    io::{self, Cursor, Read},
    path::Path,
    sync::{Arc, Mutex, OnceLock},
};

use flate2::read::GzDecoder;
use mbi_dataset::Journal;
use mbi_positions::Sp;
use mbi_stats::RankBy;
use zip::ZipArchive;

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
    /// Black's replies to the first moves, by Stockfish 17.1.
    Replies,
    /// A seeded sample of pairs by Stockfish 17.1, on which the [estimates](crate::Estimates) are fitted.
    Sample,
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
    pub const ALL: &[Self] =
        &[Self::Index, Self::Moves, Self::SecondIndex, Self::Pairs, Self::Replies, Self::Sample];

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

    /// Its results, without those of other engines that go with them.
    pub(crate) fn open_alone(self) -> Result<Run> {
        static OPENED: [OnceLock<Run>; BuiltinPart::ALL.len()] = [const { OnceLock::new() }; _];
        let run = get_or_try(&OPENED[self as usize], || {
            let mut journal = Vec::new();
            match self {
                Self::Replies => Sp::all().try_for_each(|sp| unpack_replies(sp, &mut journal))?,
                _ => _ = GzDecoder::new(self.files().2).read_to_end(&mut journal)?,
            }
            self.with_journal(journal)
        });
        run.cloned()
    }

    fn with_journal(self, lines: Vec<u8>) -> Result<Run> {
        static PARSED: [OnceLock<Manifest>; BuiltinPart::ALL.len()] =
            [const { OnceLock::new() }; _];
        let parse = || Ok(Manifest::parse(self.files().1, Path::new(BUILT_IN))?);
        let manifest = get_or_try(&PARSED[self as usize], parse)?.clone();
        Ok(Run::new(Home::BuiltIn, manifest, Journal::of_lines(lines)?))
    }

    fn files(self) -> (&'static str, &'static [u8], &'static [u8]) {
        match self {
            Self::Index => files!("index", "journal.jsonl.gz"),
            Self::Moves => files!("moves", "journal.jsonl.gz"),
            Self::SecondIndex => files!("second-index", "journal.jsonl.gz"),
            Self::Pairs => files!("pairs", "journal.jsonl.gz"),
            Self::Replies => files!("replies", "journal.zip"),
            Self::Sample => files!("sample", "journal.jsonl.gz"),
        }
    }
}

/// The built-in replies, with the records of one start alone.
pub(crate) fn replies_of(sp: Sp) -> Result<Run> {
    let mut journal = Vec::new();
    unpack_replies(sp, &mut journal)?;
    BuiltinPart::Replies.with_journal(journal)
}

fn unpack_replies(sp: Sp, journal: &mut Vec<u8>) -> Result<()> {
    static ARCHIVE: OnceLock<ZipArchive<Cursor<&[u8]>>> = OnceLock::new();
    let packed = Cursor::new(BuiltinPart::Replies.files().2);
    let archive = get_or_try(&ARCHIVE, || Ok(ZipArchive::new(packed).map_err(io::Error::from)?))?;
    archive
        .clone()
        .by_name(&format!("{sp}.jsonl"))
        .map_err(io::Error::from)?
        .read_to_end(journal)?;
    Ok(())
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
}
