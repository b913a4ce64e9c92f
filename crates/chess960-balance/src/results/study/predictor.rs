//! The values that real games are set against.

use mbi_positions::Pair;
use mbi_stats::RankBy;

use crate::base::error::{Result, refusal};
use crate::results::index::Index;
use crate::results::values::{Rows, Values};

pub(crate) struct Predictor {
    /// Where they come from, in words.
    pub(crate) source: String,
    /// In centipawns, in order of start.
    pub(crate) by_start: Vec<(Pair, i32)>,
    /// Whether the starts are ranked by their distance from zero, and not by signed value.
    pub(crate) is_by_distance: bool,
}

impl Predictor {
    pub(crate) fn of(values: &Values, by_consensus: bool) -> Result<Self> {
        if let Rows::List { .. } = values.rows {
            return Err(values.lacks("values"));
        }
        let index = values.index().ok();
        let is_by_distance = index.is_some_and(|index| index.rank_by == RankBy::Distance);
        if by_consensus {
            let consensus = index.and_then(Index::consensus).ok_or_else(|| {
                refusal!(
                    MissingData,
                    "these values have no consensus: give --consensus with a file from `mbi-eval \
                     combine`, or use --builtin"
                )
            })?;
            let rows = consensus.positions.iter();
            let by_start =
                rows.map(|row| (row.sp.into(), row.consensus_cp.round() as i32)).collect();
            return Ok(Self { source: "the consensus".into(), by_start, is_by_distance });
        }
        let by_start = values.entries().filter_map(|one| Some((one.start, one.cp?))).collect();
        Ok(Self { source: values.provenance().setting.clone(), by_start, is_by_distance })
    }
}
