//! The further columns of a table of values.

use csv::StringRecord;

use crate::{
    cell,
    sheet::Row,
    table::{Column, Table},
};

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
    /// The cells of all rows. A string for each would triple the memory.
    cells: StringRecord,
}

impl Details {
    pub(crate) fn of(table: &Table<'_>, budget_header: &str) -> Self {
        let budget = [budget_header];
        let columns = HEADERS.into_iter().chain([(Detail::Nodes, &budget[..])]).filter_map(
            |(detail, names)| {
                // A nested member of JSON has a header such as `info.1.depth`.
                let fits = |column: &&Column<'_>| {
                    column.name.is_any(names)
                        || detail != Detail::Nodes
                            && column
                                .header
                                .rsplit_once('.')
                                .is_some_and(|(_, last)| names.contains(&last))
                };
                Some((detail, table.columns.iter().find(fits)?.index))
            },
        );
        Self { columns: columns.collect(), cells: StringRecord::new() }
    }

    pub(crate) fn push(&mut self, row: Row<'_>) {
        self.cells
            .extend(self.columns.iter().map(|(_, at)| cell::without_zero_decimals(row.cell(*at))));
    }

    pub(crate) fn get(&self, place: usize, detail: Detail) -> &str {
        let at = self.columns.iter().position(|(own, _)| *own == detail);
        at.and_then(|at| self.cells.get(place * self.columns.len() + at)).unwrap_or_default()
    }
}
