//! The columns that name a row's start.

use crate::{Remedy, column::Column, table::Table};

/// One way in which the rows name their starts.
#[derive(Clone, Copy)]
pub(crate) enum Key<'t> {
    Start(&'t Column<'t>),
    Sides { white: &'t Column<'t>, black: &'t Column<'t> },
}

impl<'t> Key<'t> {
    pub(crate) fn columns(self) -> impl Iterator<Item = &'t Column<'t>> {
        match self {
            Self::Start(column) => [Some(column), None],
            Self::Sides { white, black } => [Some(white), Some(black)],
        }
        .into_iter()
        .flatten()
    }

    pub(crate) fn label(self) -> String {
        self.columns().map(Column::label).collect::<Vec<_>>().join(" and ")
    }

    /// The option that picks this key.
    pub(crate) fn remedy(self, table: &Table<'_>) -> Remedy {
        let names: Vec<String> = self.columns().map(|column| table.option_value(column)).collect();
        Remedy::Key(Some(names.join(",")))
    }
}

pub(crate) fn uses(keys: &[Key<'_>], column: &Column<'_>) -> bool {
    keys.iter().flat_map(|key| key.columns()).any(|used| used.index == column.index)
}
