//! The first rows of a table under their columns, as a refusal shows them.

use crate::{column::Column, role::Role, table::Table};

const PREVIEW_ROWS: usize = 3;
const MAX_COLUMNS: usize = 8;
const MAX_CELL_CHARS: usize = 20;

/// Returns the header and the first rows as lines with aligned columns.
pub(crate) fn lines(table: &Table<'_>) -> Vec<String> {
    // In a wide table, the columns that are known to hold neither starts nor values are dropped
    // first.
    let mut shown: Vec<&Column<'_>> = table.columns.iter().collect();
    shown.sort_by_key(|column| matches!(column.role, Role::Other | Role::Measure));
    shown.truncate(MAX_COLUMNS);
    shown.sort_by_key(|column| column.index);

    let mut lines = vec![String::new(); 1 + table.len().min(PREVIEW_ROWS)];
    for column in &shown {
        let header = if column.header.is_empty() { column.label() } else { shorten(column.header) };
        let mut cells = vec![header];
        cells.extend(table.rows().take(PREVIEW_ROWS).map(|row| shorten(row.cell(column.index))));
        let width = cells.iter().map(|cell| cell.chars().count()).max().unwrap_or(0);
        for (line, cell) in lines.iter_mut().zip(cells) {
            *line += &format!("{cell:width$}  ");
        }
    }
    if shown.len() < table.columns.len() {
        lines[0] += &format!("and {} more", table.columns.len() - shown.len());
    }
    lines.iter().map(|line| line.trim_end().to_owned()).collect()
}

/// Puts a cell on one short line, without the control characters that a terminal would obey.
fn shorten(cell: &str) -> String {
    let mut chars = cell.chars().map(|c| if c.is_control() { ' ' } else { c });
    let mut text: String = chars.by_ref().take(MAX_CELL_CHARS).collect();
    if chars.next().is_some() {
        text.push('…');
    }
    text
}
