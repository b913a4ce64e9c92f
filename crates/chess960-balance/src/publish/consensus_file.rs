//! Reading a consensus from a file.

use std::{collections::BTreeMap, path::Path};

use mbi_import::{ReadOptions, read_values};
use mbi_positions::Pair;
use mbi_stats::RankBy;

use crate::base::consensus::{Consensus, ConsensusFigures, ConsensusRow, WeightedSource};
use crate::base::error::{Error, Result, refusal};
use crate::base::hint::Action;
use crate::base::provenance::{Provenance, SourceFile};
use crate::base::{digest::hex, method};

/// Each source of a consensus has this many.
const FEWEST_STARTS: usize = 950;

impl Consensus {
    /// Reads what [`Consensus::write_table`] wrote, or an index's table that has its four columns.
    ///
    /// # Errors
    ///
    /// Fails if the file cannot be read, lacks many starts or one of the four columns, or has a figure out of
    /// range, or a consensus that does not follow its values.
    pub fn read(file: impl AsRef<Path>) -> Result<Self> {
        let file = file.as_ref();
        let unfit = |cause: String| {
            refusal!(
                Import,
                [Action::Combine],
                "give a file that a consensus was written to. There is no sound one in {cause}"
            )
        };
        let mut sha256 = String::new();
        let [cp, low, middle, high] =
            ["consensus_cp", "consensus_low", "consensus", "consensus_high"].map(|column| {
                let mut options = ReadOptions::default();
                options.column = Some(column.into());
                let table =
                    read_values(file, &options).map_err(|cause| unfit(cause.to_string()))?;
                sha256 = hex(&table.sha256());
                Ok::<_, Error>(BTreeMap::from_iter(table.values().iter().copied()))
            });
        let (cp, indexes) = (cp?, [low?, middle?, high?]);
        let rank_by = rule_of(&cp, &indexes[1]).ok_or_else(|| {
            unfit(format!("{}: its consensus does not follow its consensus_cp", file.display()))
        })?;
        let row = |start: &Pair| {
            let [low, middle, high] = indexes.each_ref().map(|column| {
                let index = column.get(start).filter(|index| (0.0..=100.0).contains(*index))?;
                (index.fract() == 0.0).then_some(*index as u8)
            });
            let (sp, cp, indexes) = (start.symmetric()?, *cp.get(start)?, [low?, middle?, high?]);
            indexes
                .is_sorted()
                .then(|| ConsensusRow::new(ConsensusFigures { sp, cp, indexes, rank_by }))
        };
        let mut starts = Vec::from_iter(indexes.iter().chain([&cp]).flat_map(BTreeMap::keys));
        starts.sort_unstable();
        starts.dedup();
        let positions = starts.into_iter().map(|start| {
            let name = start.label();
            row(start).ok_or_else(|| {
                unfit(format!(
                    "{}: {name} needs a value, and a range from 0 to 100 around its consensus",
                    file.display()
                ))
            })
        });
        let positions: Vec<_> = positions.collect::<Result<_>>()?;
        if positions.len() < FEWEST_STARTS {
            return Err(unfit(format!(
                "{}: it lacks many starts, so its numbers may be no places among all 960",
                file.display()
            )));
        }
        let file = SourceFile { path: file.into(), sha256, credit: None };
        let source = WeightedSource { name: file.to_string(), weight: 1.0, starts: cp.len() };
        let provenance = Provenance::of_file(file, method::CONSENSUS_LIMITS);
        Ok(Self { sources: vec![source], positions, notes: Vec::new(), provenance })
    }
}

/// The rule that ranked these values so. It is told from the figures, because an index's
/// table does not state it. Where both rules fit, they mean the same.
fn rule_of(values: &BTreeMap<Pair, f64>, indexes: &BTreeMap<Pair, f64>) -> Option<RankBy> {
    [RankBy::Distance, RankBy::Signed].into_iter().find(|rule| {
        let edge = |cp: f64| if *rule == RankBy::Signed { cp } else { cp.abs() };
        let both = values.iter().filter_map(|(start, cp)| Some((edge(*cp), -indexes.get(start)?)));
        let mut by_edge = Vec::from_iter(both);
        by_edge.sort_by(|one, other| one.0.total_cmp(&other.0).then(one.1.total_cmp(&other.1)));
        by_edge.is_sorted_by_key(|(_, reversed_index)| *reversed_index)
    })
}
