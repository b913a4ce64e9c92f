//! One number for each start, which is all that a comparison or a consensus takes from a source.

use std::{collections::BTreeMap, sync::Arc};

use mbi_positions::{Pair, Space};

use crate::base::error::Result;
use crate::results::moves::summary::MovesSummary;
use crate::results::stated::StatedRows;
use crate::results::values::{Rows, Values};

pub(crate) struct Series {
    /// Where the numbers come from, in one line.
    pub(crate) name: String,
    /// In centipawns, or for a table in its own unit.
    pub(crate) numbers: BTreeMap<Pair, f64>,
    /// The table that they are from, which may know their unit.
    pub(crate) table: Option<Arc<dyn StatedRows>>,
}

impl Series {
    fn of_centipawns(name: String, values: impl Iterator<Item = (Pair, Option<i32>)>) -> Self {
        let numbers = values.filter_map(|(start, cp)| Some((start, cp?.into()))).collect();
        Self { name, numbers, table: None }
    }
}

impl Values {
    /// The values themselves.
    pub(crate) fn series(&self) -> Result<Series> {
        if self.is_plain_list() {
            return Err(self.lacks("values"));
        }
        if let Rows::Estimates(estimates) = self.rows {
            // No deeper search stands in here, or it would be compared with itself.
            let values = Space::Full.pairs().zip(estimates.all_centipawns().into_iter().map(Some));
            return Ok(Series::of_centipawns(self.provenance().to_string(), values));
        }
        Ok(match &self.table {
            Some(table) => Series {
                name: table.name(),
                numbers: table.numbers().iter().copied().collect(),
                table: Some(Arc::clone(table)),
            },
            None => {
                let values = self.entries().map(|entry| (entry.start, entry.cp));
                Series::of_centipawns(self.provenance().to_string(), values)
            }
        })
    }

    /// What these values give to a consensus, as far as they have each: the values themselves, those
    /// of their best first moves, any second index, and those by their replies in stages.
    pub(crate) fn consensus_inputs(&self) -> Result<Vec<Series>> {
        if let Some(table) = &self.table {
            table.check_numbering()?;
        }
        let mut inputs = vec![self.series()?];
        // The moves beside a table are the built-in ones, which it has no claim to.
        let own_moves = self.moves.as_ref().filter(|_| self.table.is_none());
        if let Some((store, index)) = own_moves.zip(self.ranking()) {
            let origin = &self.provenance().origin;
            let of_moves = |name: String, value: fn(&MovesSummary) -> Option<i32>| {
                let values = index.moves.iter().map(|start| (start.sp.into(), value(start)));
                Series::of_centipawns(format!("{origin}: {name}"), values)
            };
            if let Some((run, setting)) = store.first_moves_setting() {
                let engine = &run.engine().name;
                let name = format!("{engine}, {} nodes, the best first move", setting.nodes);
                inputs.push(of_moves(name, |start| start.own_cp));
            }
            if let Some(second) = &self.second_index {
                inputs.push(second.values()?.series()?);
            }
            let replies = store.run_of_replies();
            if let Some(stages) = replies.stages() {
                let engine = &replies.engine().name;
                let name =
                    format!("{engine}, replies in stages of {} nodes", stages.budgets_in_words());
                inputs.push(of_moves(name, |start| start.replies_cp));
            }
        }
        inputs.retain(|input| !input.numbers.is_empty());
        Ok(inputs)
    }
}
