//! The stages of a table of pairs, as far as its nodes show any.

use std::{collections::BTreeMap, sync::Arc};

use mbi_import::{Detail, Effort};
use mbi_records::Budget;
use mbi_schedule::{Ladder, Standing};

use super::imported::{Imported, Row};
use crate::base::method;
use crate::results::pairs::{Pairs, TableStages};

/// A table with more budgets than this has no stages.
const MOST_STAGES: usize = 64;
/// An engine notices its node limit late, by up to about this share of a small budget.
const OVERRUN: f64 = 0.02;

pub(super) fn pairs_of(table: &Arc<Imported>) -> Pairs {
    let verified_nodes = table.number(0, Detail::VerifiedNodes).unwrap_or(method::VERIFIED_NODES);
    let budgets = match table.values.effort() {
        Effort::Unstated | Effort::Budgets => stated_budgets(table),
        Effort::CountedNodes => budgets_behind_counts(table),
        Effort::FixedDepth(_) => None,
    };
    let stages = match budgets {
        Some(budgets) => in_stages(&table.rows, budgets, verified_nodes),
        None => without_stages(&table.rows, verified_nodes),
    };
    Pairs::of_table(table.clone(), table.engine_info(), stages)
}

/// Each row is at the deepest stage whose budget it has had.
fn in_stages(rows: &[Row], budgets: Vec<Option<Budget>>, verified_nodes: Budget) -> TableStages {
    let standing = |row: &Row| {
        let has_had = |budget: &Option<Budget>| budget.is_some() && *budget <= row.nodes;
        Standing::new(row.start, budgets.iter().rposition(has_had).unwrap_or(0), Some(row.cp))
    };
    let standings = rows.iter().map(standing).collect();
    TableStages { budgets, verified_nodes, standings, row_nodes: None }
}

/// Each row keeps its own nodes, and only the verified rows are set apart from the others.
fn without_stages(rows: &[Row], verified_nodes: Budget) -> TableStages {
    let mut budgets = vec![None];
    if rows.iter().any(|row| row.nodes >= Some(verified_nodes)) {
        budgets.push(Some(verified_nodes));
    }
    let row_nodes = Some(rows.iter().map(|row| row.nodes).collect());
    TableStages { row_nodes, ..in_stages(rows, budgets, verified_nodes) }
}

/// The table's budgets by the stages that it states, or else by the method's, or else in their order.
/// Rows without a budget come first.
fn stated_budgets(table: &Imported) -> Option<Vec<Option<Budget>>> {
    let mut first_rows = BTreeMap::new();
    for row in &table.rows {
        first_rows.entry(row.nodes).or_insert(row.index);
        if first_rows.len() > MOST_STAGES {
            return None;
        }
    }
    let mut budgets = Vec::new();
    for (nodes, index) in first_rows {
        let stage = nodes.and_then(|nodes| {
            table.number(index, Detail::Stage).or_else(|| Ladder::default().stage_of(nodes))
        });
        let stage = stage.filter(|stage| *stage < MOST_STAGES).unwrap_or(0);
        budgets.resize(budgets.len().max(stage), None);
        budgets.push(nodes);
    }
    Some(budgets)
}

/// The method's budgets, if every row's count is one of those with an engine's overrun.
fn budgets_behind_counts(table: &Imported) -> Option<Vec<Option<Budget>>> {
    let ladder = Vec::from_iter(Ladder::default().budgets().take(MOST_STAGES));
    let mut budgets = Vec::new();
    for row in &table.rows {
        let counted = row.nodes?;
        let stage = ladder.iter().rposition(|budget| *budget <= counted)?;
        if counted.get() as f64 > ladder[stage].get() as f64 * (1.0 + OVERRUN) {
            return None;
        }
        budgets.resize(budgets.len().max(stage + 1), None);
        budgets[stage] = Some(ladder[stage]);
    }
    Some(budgets)
}
