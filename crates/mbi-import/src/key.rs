//! A *key* is the column, or the two columns, that name each row's start.

use std::iter;

use crate::{Remedy, column::Column, table::Table};

/// One way in which the rows name their starts.
#[derive(Clone, Copy)]
pub(crate) enum Key<'t> {
    /// One column that names the whole start.
    Start(&'t Column<'t>),
    /// A column for White's back rank, and another for Black's.
    Sides { white: &'t Column<'t>, black: &'t Column<'t> },
}

impl<'t> Key<'t> {
    pub(crate) fn columns(self) -> impl Iterator<Item = &'t Column<'t>> {
        let (first, second) = match self {
            Self::Start(column) => (column, None),
            Self::Sides { white, black } => (white, Some(black)),
        };
        iter::once(first).chain(second)
    }

    pub(crate) fn label(self) -> String {
        self.columns().map(Column::label).collect::<Vec<_>>().join(" and ")
    }

    /// Returns the option that selects this key.
    pub(crate) fn remedy(self, table: &Table<'_>) -> Remedy {
        let names: Vec<String> = self.columns().map(|column| table.option_value(column)).collect();
        Remedy::Key(Some(names.join(",")))
    }
}

/// Returns whether any of `keys` uses `column`.
pub(crate) fn uses(keys: &[Key<'_>], column: &Column<'_>) -> bool {
    keys.iter().flat_map(|key| key.columns()).any(|used| used.index == column.index)
}
