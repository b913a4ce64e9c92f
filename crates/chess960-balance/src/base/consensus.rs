//! A consensus as plain data, which a run can carry beside its index.

use std::path::PathBuf;

use mbi_positions::Sp;
use mbi_stats::RankBy;
use serde::Serialize;

use crate::base::row::row;

/// The weighted mean of several sources for each start, ranked from 0 to 100, with a range. Much of
/// one search's error is its own, so this says more than any of them. It is ours, and not the MBI.
///
/// ```
/// use chess960_balance::{Consensus, RankBy, Run, Sp};
///
/// let consensus = Consensus::of(&Run::builtin()?.sources()?, RankBy::default())?;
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
    /// The starts that at least two sources have, in order of number.
    pub positions: Vec<ConsensusRow>,
    /// What a reader should know of these sources, in whole sentences.
    pub notes: Vec<String>,
    /// The file that it was read from, which no report may replace.
    #[serde(skip)]
    pub(crate) file: Option<PathBuf>,
}

/// One source of a consensus.
#[derive(Debug, Clone, PartialEq, Serialize)]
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

row! {
    /// What the sources say of one start. Its fields are the columns of the consensus's table.
    #[derive(Debug, Clone, PartialEq)]
    pub struct ConsensusRow from ConsensusFigures { sp, cp, indexes, rank_by } {
        /// The start.
        sp: Sp = sp;
        /// Its back rank.
        setup: String = sp.setup().into();
        /// The sources' weighted mean, in centipawns from White's side on the scale of one of them.
        consensus_cp: f64 = cp;
        /// That mean ranked as the index is, from 100 for the most balanced to 0.
        consensus: u8 = indexes[1];
        /// The low end of the range that should hold a deeper search's index four times in five.
        consensus_low: u8 = indexes[0];
        /// Its high end.
        consensus_high: u8 = indexes[2];
        /// What the consensus and its range go by. By signed value, 100 is the best start for Black.
        rank_by: RankBy = rank_by;
    }
}

impl ConsensusRow {
    /// One sentence to quote. It claims only what holds throughout the range.
    pub fn sentence(&self) -> String {
        let side = if self.consensus_cp < 0.0 { "Black" } else { "White" };
        let edge = match (self.consensus_cp.abs() / 10.0).round() / 10.0 {
            0.0 => "Engines see this start as about level".into(),
            pawns => format!("Engines give {side} about {pawns:.1} pawns here"),
        };
        // A place by signed value says nothing of fairness.
        if self.rank_by != RankBy::Distance {
            return format!("{edge}.");
        }
        let standing = match (self.consensus_low, self.consensus_high) {
            (75.., _) => "and it is probably in the fairest quarter of the starts",
            (50.., _) => "and it is probably fairer than most starts",
            (_, ..=25) => "and it is probably in the least fair quarter of the starts",
            (_, ..=50) => "and it is probably less fair than most starts",
            (25.., ..=75) => "and it is probably about as fair as the average start",
            (25.., _) => "and it is probably not among the least fair starts",
            (_, ..=75) => "and it is probably not among the fairest starts",
            _ => "but cannot tell whether it is fairer than most starts",
        };
        format!("{edge}, {standing}.")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sentence_is_no_more_certain_than_its_range() {
        for (cp, indexes, words) in [
            (4.9, [75, 99, 100], "about level, and it is probably in the fairest quarter"),
            (
                -12.0,
                [74, 99, 100],
                "Black about 0.1 pawns here, and it is probably fairer than most",
            ),
            (
                15.0,
                [49, 99, 100],
                "White about 0.2 pawns here, and it is probably not among the least",
            ),
            (30.0, [24, 50, 76], "cannot tell"),
            (50.0, [0, 1, 51], "not among the fairest"),
            (60.0, [0, 1, 26], "less fair than most"),
            (99.0, [0, 1, 25], "1.0 pawns here, and it is probably in the least fair quarter"),
        ] {
            let sentence = ConsensusRow::new(ConsensusFigures {
                sp: Sp::CLASSICAL,
                cp,
                indexes,
                rank_by: RankBy::Distance,
            })
            .sentence();
            assert!(sentence.contains(words), "{sentence}");
        }
    }
}
