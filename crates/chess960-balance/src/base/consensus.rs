//! A consensus as plain data, which stands beside an index.

use mbi_dataset::Column;
use mbi_positions::Sp;
use mbi_stats::RankBy;
use serde::{Deserialize, Serialize};

use crate::base::provenance::Provenance;
use crate::base::row::{Row, cell};
use crate::base::sentence;

/// The weighted mean of several sources for each start, ranked from 0 to 100, with a range. Much of
/// one search's error is its own, so this says more than any of them. It is ours, and not the MBI.
///
/// ```
/// use chess960_balance::{Consensus, Run, Sp, index::RankBy};
///
/// let consensus = Consensus::of(&[Run::builtin()?.values()?], RankBy::default())?;
/// let classical = consensus.get(Sp::CLASSICAL).expect("the built-in data has all 960");
/// assert!(classical.consensus_low <= classical.consensus);
/// println!("{}", classical.sentence());
/// # Ok::<(), chess960_balance::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Consensus {
    /// Each source once. A consensus that was read from a file has that file alone.
    pub sources: Vec<WeightedSource>,
    /// The starts that have a value, which are all or nearly all, in order of number.
    pub positions: Vec<ConsensusRow>,
    /// What a reader should know of these sources, in whole sentences.
    pub notes: Vec<String>,
    #[serde(skip)]
    pub(crate) provenance: Provenance,
}

/// One source of a consensus.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct WeightedSource {
    /// Where its values come from.
    pub name: String,
    /// Its share, from how well it agrees with the others, or 0 if it is left out. The shares add up to 1.
    pub weight: f64,
    /// How many starts it has.
    pub starts: usize,
}

impl Consensus {
    /// Where the consensus comes from: the built-in data, a user's file, or [`Consensus::of`].
    pub fn provenance(&self) -> &Provenance {
        &self.provenance
    }

    /// One start, if it has a consensus.
    pub fn get(&self, sp: Sp) -> Option<&ConsensusRow> {
        self.positions.binary_search_by_key(&sp, |row| row.sp).ok().map(|at| &self.positions[at])
    }
}

pub(crate) struct ConsensusFigures {
    pub(crate) sp: Sp,
    pub(crate) cp: f64,
    /// The range's low end, the consensus, and the high end.
    pub(crate) indexes: [u8; 3],
    pub(crate) rank_by: RankBy,
}

/// What the sources say of one start. Its fields are the columns of the consensus's table.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ConsensusRow {
    /// The start.
    pub sp: Sp,
    /// Its back rank.
    pub setup: String,
    /// The sources' weighted mean, in centipawns from White's side on the scale of one of them.
    pub consensus_cp: f64,
    /// That mean ranked as the index is, from 100 for the most balanced to 0.
    pub consensus: u8,
    /// The low end of the range that should hold a deeper search's index four times in five.
    pub consensus_low: u8,
    /// Its high end.
    pub consensus_high: u8,
    /// What the consensus and its range go by. By signed value, 100 is the best start for Black.
    pub rank_by: RankBy,
}

impl ConsensusRow {
    pub(crate) fn new(figures: ConsensusFigures) -> Self {
        let ConsensusFigures { sp, cp, indexes, rank_by } = figures;
        Self {
            sp,
            setup: sp.setup().into(),
            consensus_cp: cp,
            consensus: indexes[1],
            consensus_low: indexes[0],
            consensus_high: indexes[2],
            rank_by,
        }
    }
}

impl Row for ConsensusRow {
    const COLUMNS: &[Column<Self>] = &[
        ("sp", |row| cell(row, |row| &row.sp)),
        ("setup", |row| cell(row, |row| &row.setup)),
        ("consensus_cp", |row| cell(row, |row| &row.consensus_cp)),
        ("consensus", |row| cell(row, |row| &row.consensus)),
        ("consensus_low", |row| cell(row, |row| &row.consensus_low)),
        ("consensus_high", |row| cell(row, |row| &row.consensus_high)),
        ("rank_by", |row| cell(row, |row| &row.rank_by)),
    ];
}

impl ConsensusRow {
    /// The figure that puts the starts in order, with the lowest first. It tells apart starts of one
    /// rounded consensus.
    pub(crate) fn sort_key(&self) -> f64 {
        if self.rank_by == RankBy::Signed { self.consensus_cp } else { self.consensus_cp.abs() }
    }

    /// The start's edge, its place and the range of that, in plain words to quote.
    pub fn sentence(&self) -> String {
        let edge = format!("Engines give {}", sentence::edge(self.consensus_cp, self.sp.into()));
        match self.rank_by {
            RankBy::Distance => {
                format!(
                    "{edge}. {}",
                    sentence::standing([self.consensus_low, self.consensus, self.consensus_high])
                )
            }
            // A place by signed value says nothing of fairness.
            _ => format!("{edge}."),
        }
    }
}
