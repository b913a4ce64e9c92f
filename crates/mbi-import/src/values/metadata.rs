//! A table's *metadata* is what it says of all its rows at once, such as the engine. Each item is
//! either stated once, as in `{"engine": "Stockfish", "positions": […]}`, or is a column whose
//! cells are all equal.

use crate::{
    sheet::{Row, UNREADABLE},
    table::Table,
};

const METADATA_NAMES: [&str; 6] = ["unit", "hashmb", "options", "engine", "fingerprint", "reading"];

pub(super) struct Metadata<'t> {
    table: &'t Table<'t>,
    /// The columns of metadata whose cells have all been equal so far, each as its index and that
    /// text.
    uniform: Vec<(usize, &'t str)>,
}

impl<'t> Metadata<'t> {
    pub(super) fn new(table: &'t Table<'t>) -> Self {
        let mut uniform = Vec::new();
        if let Some(first_row) = table.rows().next() {
            for column in table.columns.iter().filter(|column| column.name.is_any(&METADATA_NAMES))
            {
                uniform.push((column.index, first_row.cell(column.index)));
            }
        }
        Self { table, uniform }
    }

    pub(super) fn add(&mut self, row: Row<'_>) {
        self.uniform.retain(|(index, text)| row.cell(*index) == *text);
    }

    /// Returns the text that all rows have under this name, or that the file states for all of
    /// them.
    pub(super) fn get(&self, name: &str) -> Option<&'t str> {
        let text = match self.table.columns.iter().find(|column| column.name.is(name)) {
            Some(column) => self.uniform.iter().find(|(index, _)| *index == column.index)?.1,
            None => self.table.sheet.metadata_text(name)?,
        };
        if text.is_empty() || text == UNREADABLE { None } else { Some(text) }
    }
}
