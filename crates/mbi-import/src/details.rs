//! The optional columns of a table of values, such as each search's depth and variation.

use crate::{cell, cell_buffer::CellBuffer, column::Column, sheet::Row, table::Table};

/// An optional column, which says more about a row than its start and its value.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is the column of that name in our own exports")]
pub enum Detail {
    Nodes,
    Stage,
    Depth,
    Pv,
    Win,
    Draw,
    Loss,
    Mbi,
    Side,
    Band,
    Confidence,
    VerifiedNodes,
}

/// The headers of each detail but the nodes, in the normalized form of
/// [`Name`](crate::names::Name).
const HEADERS: [(Detail, &[&str]); 11] = [
    (Detail::Stage, &["stage"]),
    (Detail::Depth, &["depth", "acd"]),
    (Detail::Pv, &["pv", "principalvariation", "variation"]),
    (Detail::Win, &["win"]),
    (Detail::Draw, &["draw"]),
    (Detail::Loss, &["loss"]),
    (Detail::Mbi, &["mbi"]),
    (Detail::Side, &["side"]),
    (Detail::Band, &["band"]),
    (Detail::Confidence, &["confidence"]),
    (Detail::VerifiedNodes, &["verifiednodes"]),
];

/// The details of all rows that have a value.
#[derive(Debug, Clone)]
pub(crate) struct Details {
    /// The details that the table has, each with the index of its column.
    columns: Vec<(Detail, usize)>,
    /// The cells of these columns, row by row.
    cells: CellBuffer,
}

impl Details {
    /// Finds the columns of details. `nodes_column` is the index of the column that gives the
    /// nodes.
    pub(crate) fn of(table: &Table<'_>, nodes_column: Option<usize>) -> Self {
        let mut columns = Vec::new();
        if let Some(index) = nodes_column {
            columns.push((Detail::Nodes, index));
        }
        for (detail, names) in HEADERS {
            if let Some(column) = table.columns.iter().find(|column| is_named(column, names)) {
                columns.push((detail, column.index));
            }
        }
        Self { columns, cells: CellBuffer::default() }
    }

    pub(crate) fn push(&mut self, row: Row<'_>) {
        for (_, index) in &self.columns {
            self.cells.push(cell::without_zero_decimals(row.cell(*index)));
        }
    }

    pub(crate) fn bytes(&self) -> usize {
        self.cells.bytes()
    }

    /// Returns a detail of the row at index `row`, or an empty text if there is no such column or
    /// row.
    pub(crate) fn get(&self, row: usize, detail: Detail) -> &str {
        let Some(column) = self.columns.iter().position(|(stored, _)| *stored == detail) else {
            return "";
        };
        let index = row * self.columns.len() + column;
        if index < self.cells.len() { self.cells.get(index) } else { "" }
    }
}

fn is_named(column: &Column<'_>, names: &[&str]) -> bool {
    // A nested member of JSON has a header such as `info.1.depth`.
    column.name.is_any(names)
        || column.header.rsplit_once('.').is_some_and(|(_, last)| names.contains(&last))
}
