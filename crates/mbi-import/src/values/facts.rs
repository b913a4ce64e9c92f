//! What a table says of all its rows at once, such as the engine.

use crate::{
    names::Name,
    sheet::{Row, UNREADABLE},
    table::Table,
};

const NAMES: [&str; 6] = ["unit", "hashmb", "options", "engine", "fingerprint", "reading"];

pub(super) struct Facts<'t> {
    table: &'t Table<'t>,
    /// The columns of facts whose cells have all been equal so far, each with that text.
    uniform: Vec<(usize, &'t str)>,
}

impl<'t> Facts<'t> {
    pub(super) fn new(table: &'t Table<'t>) -> Self {
        let columns = table.columns.iter().filter(|column| column.name.is_any(&NAMES));
        let first_row = table.rows().next();
        let uniform = columns.filter_map(|c| Some((c.index, first_row?.cell(c.index)))).collect();
        Self { table, uniform }
    }

    pub(super) fn add(&mut self, row: Row<'_>) {
        self.uniform.retain(|(index, text)| row.cell(*index) == *text);
    }

    /// The one text that all rows have under this name, or that the file gives for all of them.
    pub(super) fn get(&self, name: &str) -> Option<&'t str> {
        let text = match self.table.columns.iter().find(|column| column.name.is(name)) {
            Some(column) => self.uniform.iter().find(|(index, _)| *index == column.index)?.1,
            None => &self.table.sheet.facts.iter().find(|(fact, _)| Name::new(fact).is(name))?.1,
        };
        Some(text).filter(|text| !text.is_empty() && *text != UNREADABLE)
    }
}
