//! A *series* is one number for each start. That is all that comparisons and the consensus need
//! from a source.

use std::{collections::BTreeMap, sync::Arc};

use mbi_positions::{Pair, Space};

use crate::base::error::Result;
use crate::results::moves::summary::MovesSummary;
use crate::results::table_rows::TableRows;
use crate::results::values::{Rows, Values};

/// One number for each start, with a description of where the numbers come from.
pub(crate) struct Series {
    /// Where the numbers come from, in one line.
    pub(crate) name: String,
    /// The numbers, in centipawns or in a table's own unit.
    pub(crate) numbers: BTreeMap<Pair, f64>,
    /// The user's table that the numbers are from, which can convert them to centipawns.
    pub(crate) table: Option<Arc<dyn TableRows>>,
}

impl Series {
    /// Creates a series from the starts that have a value.
    fn of_centipawns(name: String, values: impl Iterator<Item = (Pair, Option<i32>)>) -> Self {
        let numbers = values.filter_map(|(start, cp)| Some((start, cp?.into()))).collect();
        Self { name, numbers, table: None }
    }
}

impl Values {
    /// Returns the values as a series.
    pub(crate) fn series(&self) -> Result<Series> {
        if self.is_plain_list() {
            return Err(self.missing_data_error("values"));
        }
        if let Rows::Estimates(estimates) = self.rows {
            // Take the pure estimates. `entries` replaces an estimate with a deeper built-in
            // search, so a comparison with that search would compare it with itself.
            let values = Space::Full.pairs().zip(estimates.all_centipawns().into_iter().map(Some));
            return Ok(Series::of_centipawns(self.provenance().to_string(), values));
        }
        if let Some(table) = &self.table {
            return Ok(Series {
                name: table.name(),
                numbers: table.numbers().iter().copied().collect(),
                table: Some(Arc::clone(table)),
            });
        }
        let values = self.entries().map(|entry| (entry.start, entry.cp));
        Ok(Series::of_centipawns(self.provenance().to_string(), values))
    }

    /// Returns the series that these values contribute to a consensus.
    ///
    /// In order, they are the values themselves, the values of the best first moves, a second
    /// index, and the values by replies in stages. Any that are missing or empty are left out.
    pub(crate) fn consensus_inputs(&self) -> Result<Vec<Series>> {
        if let Some(table) = &self.table {
            table.check_numbering()?;
        }
        let mut inputs = vec![self.series()?];

        // A table contributes only its values. The moves that are shown with it are the built-in
        // ones.
        if self.table.is_none()
            && let Some(store) = &self.moves
            && let Some(index) = self.as_index()
        {
            let origin = &self.provenance().origin;
            let moves_series = |name: String, value: fn(&MovesSummary) -> Option<i32>| {
                let values = index.moves.iter().map(|summary| (summary.sp.into(), value(summary)));
                Series::of_centipawns(format!("{origin}: {name}"), values)
            };

            if let Some((run, setting)) = store.first_moves_setting() {
                let engine = &run.engine().name;
                let name = format!("{engine}, {} nodes, the best first move", setting.nodes);
                inputs.push(moves_series(name, |summary| summary.first_moves_cp));
            }
            if let Some(second_index) = &self.second_index {
                inputs.push(second_index.values()?.series()?);
            }
            let replies = store.replies_run();
            if let Some(stages) = replies.stages() {
                let engine = &replies.engine().name;
                let budgets = stages.budget_list();
                let name = format!("{engine}, replies in stages of {budgets} nodes");
                inputs.push(moves_series(name, |summary| summary.replies_cp));
            }
        }

        inputs.retain(|input| !input.numbers.is_empty());
        Ok(inputs)
    }
}
