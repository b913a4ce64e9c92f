//! The values that real games are set against.

use mbi_positions::Pair;
use mbi_stats::RankBy;

use crate::base::error::Result;
use crate::results::values::Values;
use crate::results::values::selection::no_consensus;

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
        values.check_ranked()?;
        if values.is_plain_list() {
            return Err(values.lacks("values"));
        }
        let is_by_distance =
            values.ranking().is_some_and(|index| index.rank_by == RankBy::Distance);
        if by_consensus {
            let consensus = values.consensus().ok_or_else(no_consensus)?;
            let rows = consensus.positions.iter();
            let by_start =
                rows.map(|row| (row.sp.into(), row.consensus_cp.round() as i32)).collect();
            let source = format!("the consensus from {}", consensus.provenance().setting);
            return Ok(Self { source, by_start, is_by_distance });
        }
        let by_start = values.entries().filter_map(|one| Some((one.start, one.cp?))).collect();
        Ok(Self { source: values.provenance().setting.clone(), by_start, is_by_distance })
    }
}
