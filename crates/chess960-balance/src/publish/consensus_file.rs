//! Reading a consensus back from a table, and checking that its figures are consistent.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt::Display,
    path::Path,
};

use mbi_import::{ReadOptions, read_values};
use mbi_positions::Pair;
use mbi_stats::RankBy;

use crate::base::consensus::{Consensus, ConsensusFigures, ConsensusRow, WeightedSource};
use crate::base::digest::hex;
use crate::base::error::{Error, Result, refusal};
use crate::base::hint::Action;
use crate::base::method;
use crate::base::provenance::{Provenance, SourceFile};

/// The fewest starts that a consensus may have. With fewer, its figures may not be places among all
/// 960.
const MIN_STARTS: usize = 950;

impl Consensus {
    /// Reads a file that [`Consensus::write_table`] wrote, or any table of starts that has the
    /// columns `consensus_cp`, `consensus_low`, `consensus` and `consensus_high`.
    ///
    /// # Errors
    ///
    /// Fails if the file cannot be read, if it lacks one of the four columns or many of the starts,
    /// if a figure is out of range, or if `consensus` does not rank the starts as `consensus_cp`
    /// does.
    pub fn read(file: impl AsRef<Path>) -> Result<Self> {
        let path = file.as_ref();
        let invalid = |fault: &str| invalid_consensus(format_args!("{}: {fault}", path.display()));

        let table = ConsensusTable::read(path)?;
        let rank_by = table
            .infer_rank_by()
            .ok_or_else(|| invalid("its consensus does not follow its consensus_cp"))?;

        let mut positions = Vec::new();
        for start in table.starts() {
            let row = table.row(start, rank_by).ok_or_else(|| {
                let name = start.label();
                invalid(&format!(
                    "{name} needs a value, and a range from 0 to 100 around its consensus"
                ))
            })?;
            positions.push(row);
        }
        if positions.len() < MIN_STARTS {
            return Err(invalid(
                "it lacks many starts, so its numbers may not be places among all 960",
            ));
        }

        let file = SourceFile { path: path.into(), sha256: table.sha256, credit: None };
        let source = WeightedSource { name: file.to_string(), weight: 1.0, starts: table.cp.len() };
        let provenance = Provenance::of_file(file, method::CONSENSUS_LIMITS);
        Ok(Self { sources: vec![source], positions, notes: Vec::new(), provenance })
    }
}

/// Returns the error for a file without a valid consensus. `cause` begins with the file's name.
fn invalid_consensus(cause: impl Display) -> Error {
    refusal!(
        Import,
        [Action::Combine],
        "give a file that a consensus was written to. There is no valid consensus in {cause}"
    )
}

/// One number for each start.
type Column = BTreeMap<Pair, f64>;

/// The four columns of a consensus, as they were read and before any check.
struct ConsensusTable {
    cp: Column,
    low: Column,
    consensus: Column,
    high: Column,
    /// The digest of the file, in hexadecimal.
    sha256: String,
}

impl ConsensusTable {
    fn read(path: &Path) -> Result<Self> {
        let mut sha256 = String::new();
        let mut read_column = |name: &str| -> Result<Column> {
            let mut options = ReadOptions::default();
            options.column = Some(name.into());
            let table = read_values(path, &options).map_err(invalid_consensus)?;
            sha256 = hex(&table.sha256());
            Ok(table.values().iter().copied().collect())
        };
        let cp = read_column("consensus_cp")?;
        let low = read_column("consensus_low")?;
        let consensus = read_column("consensus")?;
        let high = read_column("consensus_high")?;
        Ok(Self { cp, low, consensus, high, sha256 })
    }

    /// Returns every start that has a number in any column.
    fn starts(&self) -> BTreeSet<Pair> {
        let columns = [&self.cp, &self.low, &self.consensus, &self.high];
        columns.into_iter().flat_map(BTreeMap::keys).copied().collect()
    }

    /// Returns the row of `start`, unless a figure is missing, out of range or out of order.
    fn row(&self, start: Pair, rank_by: RankBy) -> Option<ConsensusRow> {
        let figure_in = |column: &Column| {
            let figure = *column.get(&start)?;
            let is_valid = (0.0..=100.0).contains(&figure) && figure.fract() == 0.0;
            is_valid.then_some(figure as u8)
        };
        let low = figure_in(&self.low)?;
        let consensus = figure_in(&self.consensus)?;
        let high = figure_in(&self.high)?;
        if !(low..=high).contains(&consensus) {
            return None;
        }
        let sp = start.symmetric()?;
        let cp = *self.cp.get(&start)?;
        Some(ConsensusRow::new(ConsensusFigures { sp, cp, consensus, low, high, rank_by }))
    }

    /// Infers the rule of ranking from the figures, because an index's table does not state it. If
    /// both rules fit, they rank the starts alike.
    fn infer_rank_by(&self) -> Option<RankBy> {
        [RankBy::Distance, RankBy::Signed].into_iter().find(|rule| self.is_ranked_by(*rule))
    }

    /// Returns whether the consensus falls or stays level as `consensus_cp` grows. `rule` says
    /// whether to take that value with its sign, or as its distance from zero.
    fn is_ranked_by(&self, rule: RankBy) -> bool {
        let mut rows = Vec::new();
        for (start, &cp) in &self.cp {
            if let Some(&consensus) = self.consensus.get(start) {
                let edge = if rule == RankBy::Signed { cp } else { cp.abs() };
                rows.push((edge, consensus));
            }
        }
        // Equal edges may have different consensuses, so the higher consensus goes first.
        rows.sort_by(|(edge_a, consensus_a), (edge_b, consensus_b)| {
            edge_a.total_cmp(edge_b).then(consensus_b.total_cmp(consensus_a))
        });
        rows.is_sorted_by(|(_, earlier), (_, later)| earlier >= later)
    }
}
