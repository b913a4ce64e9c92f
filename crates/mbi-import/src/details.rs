//! The further columns of a table of values.

use crate::{cell, cells::Cells, column::Column, sheet::Row, table::Table};

/// What a row may say beside its start and its value.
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

/// The headers of each detail but the nodes, as [`Name`](crate::names::Name) spells them.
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

#[derive(Debug, Clone)]
pub(crate) struct Details {
    /// Those that the table has, each with its column.
    columns: Vec<(Detail, usize)>,
    cells: Cells,
}

impl Details {
    /// `nodes` is the column that gives each row's nodes.
    pub(crate) fn of(table: &Table<'_>, nodes: Option<usize>) -> Self {
        let mut columns = Vec::from_iter(nodes.map(|index| (Detail::Nodes, index)));
        for (detail, names) in HEADERS {
            // A nested member of JSON has a header such as `info.1.depth`.
            let fits = |column: &&Column<'_>| {
                column.name.is_any(names)
                    || column.header.rsplit_once('.').is_some_and(|(_, last)| names.contains(&last))
            };
            columns.extend(table.columns.iter().find(fits).map(|column| (detail, column.index)));
        }
        Self { columns, cells: Cells::default() }
    }

    pub(crate) fn push(&mut self, row: Row<'_>) {
        for (_, index) in &self.columns {
            self.cells.push(cell::without_zero_decimals(row.cell(*index)));
        }
    }

    pub(crate) fn bytes(&self) -> usize {
        self.cells.bytes()
    }

    pub(crate) fn get(&self, place: usize, detail: Detail) -> &str {
        let at = self.columns.iter().position(|(own, _)| *own == detail);
        let cell = at.map(|at| place * self.columns.len() + at);
        cell.filter(|cell| *cell < self.cells.len()).map_or("", |cell| self.cells.get(cell))
    }
}
