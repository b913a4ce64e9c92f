//! The consensus as plain data. `results/consensus.rs` computes it.

use mbi_dataset::Column;
use mbi_positions::Sp;
use mbi_stats::RankBy;
use serde::{Deserialize, Serialize};

use crate::base::provenance::Provenance;
use crate::base::row::{Row, cell};
use crate::base::sentence;

/// The weighted mean of several searches of each start, ranked from 100 for the most balanced start
/// to 0, with a range for how far a deeper search could move the start.
///
/// Different searches err in different ways, so their mean says more than any single search. The
/// consensus is this project's addition to the published method, and is not the Morozov Balance
/// Index (MBI).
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
    /// The distinct sources. A consensus that was read from a file has that file as its only
    /// source.
    pub sources: Vec<WeightedSource>,
    /// A row for each start that has a value, in order of SP number. That is all or nearly all 960.
    pub positions: Vec<ConsensusRow>,
    /// Remarks on the sources, in whole sentences, such as why a source was left out.
    pub notes: Vec<String>,
    #[serde(skip)]
    pub(crate) provenance: Provenance,
}

/// A source of a consensus, with its weight.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct WeightedSource {
    /// A description of where the source's values come from.
    pub name: String,
    /// The source's weight, which reflects how well it agrees with the other sources. The weights
    /// add up to 1, and a source that is left out has 0.
    pub weight: f64,
    /// The number of starts for which the source has a value.
    pub starts: usize,
}

impl Consensus {
    /// Returns where the consensus comes from: the built-in data, a file, or [`Consensus::of`].
    pub fn provenance(&self) -> &Provenance {
        &self.provenance
    }

    /// Returns the row of a start, or `None` if the start has no consensus.
    pub fn get(&self, sp: Sp) -> Option<&ConsensusRow> {
        let index = self.positions.binary_search_by_key(&sp, |row| row.sp).ok()?;
        Some(&self.positions[index])
    }
}

/// The inputs of a [`ConsensusRow`].
pub(crate) struct ConsensusFigures {
    pub(crate) sp: Sp,
    /// The weighted mean of the sources, in centipawns from White's side.
    pub(crate) cp: f64,
    /// The consensus, from 100 for the most balanced start to 0.
    pub(crate) consensus: u8,
    /// The low end of the consensus's range, on the same scale.
    pub(crate) low: u8,
    /// The high end of the consensus's range.
    pub(crate) high: u8,
    pub(crate) rank_by: RankBy,
}

/// The consensus of one start. The fields are the columns of the exported table.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ConsensusRow {
    /// The start's number.
    pub sp: Sp,
    /// The start's back rank, such as `RNBQKBNR`.
    pub setup: String,
    /// The weighted mean of the sources, in centipawns from White's side. All sources are first
    /// converted to the scale of one of them.
    pub consensus_cp: f64,
    /// `consensus_cp` ranked by the formula of the MBI, from 100 for the most balanced start to 0.
    pub consensus: u8,
    /// The low end of the range that should hold the MBI of a deeper search four times in five.
    pub consensus_low: u8,
    /// The high end of that range.
    pub consensus_high: u8,
    /// The rule that ranked the starts. With [`RankBy::Signed`], 100 is the best start for Black.
    pub rank_by: RankBy,
}

impl ConsensusRow {
    pub(crate) fn new(figures: ConsensusFigures) -> Self {
        let ConsensusFigures { sp, cp, consensus, low, high, rank_by } = figures;
        Self {
            sp,
            setup: sp.setup().into(),
            consensus_cp: cp,
            consensus,
            consensus_low: low,
            consensus_high: high,
            rank_by,
        }
    }

    /// Returns a key that sorts the highest consensus first. Unlike `consensus` it is not rounded,
    /// so it separates starts that have the same consensus.
    pub(crate) fn sort_key(&self) -> f64 {
        if self.rank_by == RankBy::Signed { self.consensus_cp } else { self.consensus_cp.abs() }
    }

    /// Describes the start in plain words: the edge that engines give, how fair that is among all
    /// starts, and how far a deeper search could move the start.
    pub fn sentence(&self) -> String {
        let edge = sentence::edge(self.consensus_cp, self.sp.into());
        if self.rank_by != RankBy::Distance {
            // A place by signed value says nothing about fairness.
            return format!("Engines give {edge}.");
        }
        let fairness = sentence::fairness(self.consensus, self.consensus_low..=self.consensus_high);
        format!("Engines give {edge}. {fairness}")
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
