//! Sorts the rows of a table of pairs into stages, as far as their node counts allow.
//!
//! A *stage* is one budget of a staged search, and a *ladder* is the list of those budgets. A pair
//! is *verified* once it has had the last stage.

use std::{collections::BTreeMap, sync::Arc};

use mbi_import::{Detail, Effort};
use mbi_records::Budget;
use mbi_schedule::{Ladder, Standing};

use super::imported::{ImportedTable, Row};
use crate::base::method;
use crate::results::pairs::{Pairs, TableStages};

/// A table with more distinct budgets than this is read as having no stages.
const MAX_STAGES: usize = 64;

/// An engine notices its node limit late, and exceeds a small budget by up to about this share.
const MAX_OVERRUN: f64 = 0.02;

/// Converts a table of pairs to [`Pairs`].
pub(super) fn pairs_of(table: &Arc<ImportedTable>) -> Pairs {
    let verified_nodes =
        table.parse_detail(0, Detail::VerifiedNodes).unwrap_or(method::VERIFIED_NODES);
    let budgets = match table.values.effort() {
        Effort::Unstated | Effort::Budgets => stated_budgets(table),
        Effort::CountedNodes => budgets_from_node_counts(table),
        Effort::FixedDepth(_) => None,
    };
    let stages = match budgets {
        Some(budgets) => in_stages(&table.rows, budgets, verified_nodes),
        None => without_stages(&table.rows, verified_nodes),
    };
    Pairs::of_table(table.clone(), table.engine_info(), stages)
}

/// Puts each row at the deepest stage whose budget its search reached.
fn in_stages(rows: &[Row], budgets: Vec<Option<Budget>>, verified_nodes: Budget) -> TableStages {
    let standing = |row: &Row| {
        let is_reached = |budget: &Option<Budget>| budget.is_some() && *budget <= row.nodes;
        let stage = budgets.iter().rposition(is_reached).unwrap_or(0);
        Standing::new(row.start, stage, Some(row.cp))
    };
    let standings = rows.iter().map(standing).collect();
    TableStages { budgets, verified_nodes, standings, row_nodes: None }
}

/// Lets each row keep its own node count, and separates only the verified rows from the others.
fn without_stages(rows: &[Row], verified_nodes: Budget) -> TableStages {
    let mut budgets = vec![None];
    if rows.iter().any(|row| row.nodes >= Some(verified_nodes)) {
        budgets.push(Some(verified_nodes));
    }
    let row_nodes = Some(rows.iter().map(|row| row.nodes).collect());
    TableStages { row_nodes, ..in_stages(rows, budgets, verified_nodes) }
}

/// Returns the budget of each stage, for a table that states budgets, or `None` if it has too many.
///
/// A budget gets the stage that the table states, or else its stage in the published method's
/// ladder. If it has neither, or a smaller budget has taken that stage or a later one, it gets the
/// next free stage. Rows without a budget come first, and a stage that no row has is `None`.
fn stated_budgets(table: &ImportedTable) -> Option<Vec<Option<Budget>>> {
    let mut first_row_by_budget = BTreeMap::new();
    for row in &table.rows {
        first_row_by_budget.entry(row.nodes).or_insert(row.table_row);
        if first_row_by_budget.len() > MAX_STAGES {
            return None;
        }
    }
    let mut budgets = Vec::new();
    for (nodes, table_row) in first_row_by_budget {
        let known_stage = nodes.and_then(|nodes| {
            table
                .parse_detail(table_row, Detail::Stage)
                .or_else(|| Ladder::default().stage_of(nodes))
        });
        let stage = known_stage.filter(|stage| *stage < MAX_STAGES).unwrap_or(0);
        budgets.resize(budgets.len().max(stage), None);
        budgets.push(nodes);
    }
    Some(budgets)
}

/// Returns the budget of each stage, for a table that states the nodes really searched. Returns
/// `None` unless every count is one of the method's budgets plus a small overrun.
fn budgets_from_node_counts(table: &ImportedTable) -> Option<Vec<Option<Budget>>> {
    let ladder: Vec<Budget> = Ladder::default().budgets().take(MAX_STAGES).collect();
    let mut budgets = Vec::new();
    for row in &table.rows {
        let nodes = row.nodes?;
        let stage = ladder.iter().rposition(|budget| *budget <= nodes)?;
        if nodes.get() as f64 > ladder[stage].get() as f64 * (1.0 + MAX_OVERRUN) {
            return None;
        }
        budgets.resize(budgets.len().max(stage + 1), None);
        budgets[stage] = Some(ladder[stage]);
    }
    Some(budgets)
}
