//! What goes into a consensus.

use std::collections::BTreeMap;

use mbi_positions::{Pair, Sp};

use crate::base::error::{Result, refusal};
use crate::plan::index::StoredIndex;
use crate::plan::kind::StoredPlan;
use crate::plan::moves::Turn;
use crate::results::moves::summary::MovesSummary;
use crate::results::table::Table;
use crate::run::Run;
use crate::run::builtin::BuiltinPart;

impl Run {
    /// What an index gives to a consensus: its values, its best first moves' values, and those by
    /// its replies in stages, where it has each. The built-in data gives its second index too.
    ///
    /// # Errors
    ///
    /// Fails for a run of pairs, or if a record can no longer be read from the folder.
    pub fn sources(&self) -> Result<Vec<Table>> {
        let (plan, nodes): (&StoredIndex, _) = (self.plan()?, self.full_budget());
        let values = plan
            .starts()
            .map(Pair::from)
            .map(|start| (start, self.journal.value(start, nodes, self.reading()).flatten()));
        let mut sources = vec![Table::from_run(self.source(), values)];
        let (moves, place, own) =
            (self.moves_summaries()?, self.home_in_words(), self.run_with_moves()?);
        let table = |name: String, value: fn(&MovesSummary) -> Option<i32>| {
            Table::from_run(
                format!("{place}: {name}"),
                moves.iter().map(|of| (of.sp.into(), value(of))),
            )
        };
        sources.extend(own.moves_setting(Turn::FirstMoves).map(|setting| {
            let name =
                format!("{}, {} nodes, the best first move", own.engine().name, setting.nodes);
            table(name, |of| of.own_cp)
        }));
        if self.is_builtin_index() {
            sources.extend(BuiltinPart::SecondIndex.opened()?.sources()?);
        }
        let manifest =
            if self.is_builtin_index() { BuiltinPart::Replies.manifest()? } else { &self.manifest };
        sources.extend(StoredIndex::within(&manifest.run.plan).and_then(|plan| {
            let (engine, nodes) =
                (&manifest.engine().name, plan.stages.as_ref()?.budgets_in_words());
            Some(table(format!("{engine}, replies in stages of {nodes} nodes"), |of| of.replies_cp))
        }));
        sources.retain(|source| !source.values.is_empty());
        Ok(sources)
    }
}

/// The built-in sources whose errors are independent, which is one for each version of Stockfish.
/// The replies come last, and share the index's engine.
pub(super) fn witnesses(built_in: &[Table]) -> Result<Vec<Vec<Option<f64>>>> {
    built_in[..built_in.len() - 1].iter().map(by_start).collect()
}

/// The tables, with the one first whose centipawns are most like those of `model`. That one sets the
/// scale, so the order in which they were given changes nothing.
pub(super) fn in_order_of_scale<'a>(tables: &'a [Table], model: &[Option<f64>]) -> Vec<&'a Table> {
    let mut ordered = Vec::from_iter(tables);
    ordered.sort_by_cached_key(|table| {
        let distance = centipawns_by_start(table).map_or(u64::MAX, |own| {
            let gaps =
                own.iter().zip(model).filter_map(|(own, model)| Some(((*own)? - (*model)?).abs()));
            (gaps.sum::<f64>() / table.values.len() as f64).to_bits()
        });
        (distance, Vec::from_iter(table.values.values().map(|value| value.to_bits())))
    });
    ordered
}

pub(super) fn without_repeats<'a>(tables: &[&'a Table], notes: &mut Vec<String>) -> Vec<&'a Table> {
    let repeats = |part: &Table, whole: &Table| {
        [1.0, 100.0, 0.01].into_iter().any(|unit| {
            part.values.iter().all(|(start, value)| {
                whole.values.get(start).is_some_and(|own| (own - unit * value).abs() < 1e-6)
            })
        })
    };
    let mut distinct: Vec<&Table> = Vec::new();
    for &table in tables {
        match distinct.iter_mut().find(|kept| repeats(table, kept) || repeats(kept, table)) {
            None => distinct.push(table),
            Some(kept) => {
                let is_fuller = table.values.len() > kept.values.len();
                let repeat = if is_fuller { std::mem::replace(kept, table) } else { table };
                notes.push(format!(
                    "The values of {} are given twice, and count once.",
                    repeat.source()
                ));
            }
        }
    }
    distinct
}

/// A value or none for each of the 960, in the table's own unit.
pub(super) fn by_start(table: &Table) -> Result<Vec<Option<f64>>> {
    match table.values.keys().find(|start| start.symmetric().is_none()) {
        Some(pair) => Err(refusal!(
            UnfitSource,
            "only the 960 starts have a consensus, and {} has {pair}: leave such pairs out",
            table.source()
        )),
        None => Ok(Sp::all().map(|sp| table.values.get(&sp.into()).copied()).collect()),
    }
}

/// The same in centipawns.
pub(super) fn centipawns_by_start(table: &Table) -> Result<Vec<Option<f64>>> {
    let Some(file) = &table.file else { return by_start(table) };
    let centipawns = BTreeMap::from_iter(file.centipawns()?);
    Ok(Sp::all().map(|sp| centipawns.get(&sp.into()).copied().map(f64::from)).collect())
}
