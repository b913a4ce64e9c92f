//! Lays out tables for a terminal.

use std::fmt::{self, Display};

const COLUMN_GAP: &str = "  ";

/// The alignment of the cells of a column.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Align {
    Left,
    Right,
}

/// A table of `N` columns, each as wide as its widest cell.
///
/// A column whose header and cells are all empty is not printed.
pub struct TextTable<const N: usize> {
    alignments: [Align; N],
    /// The header, and then the other rows.
    rows: Vec<[String; N]>,
}

impl<const N: usize> TextTable<N> {
    /// Creates a table from the header and the alignment of each column.
    pub fn new(columns: [(&str, Align); N]) -> Self {
        Self {
            alignments: columns.map(|(_, alignment)| alignment),
            rows: vec![columns.map(|(header, _)| header.into())],
        }
    }

    /// Creates a table whose columns are all aligned to the right.
    pub fn right_aligned(headers: [&str; N]) -> Self {
        Self::new(headers.map(|header| (header, Align::Right)))
    }

    /// Adds a row at the bottom.
    pub fn add_row(&mut self, cells: [&dyn Display; N]) {
        self.rows.push(cells.map(ToString::to_string));
    }

    fn column_width(&self, column: usize) -> usize {
        self.rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0)
    }
}

impl<const N: usize> Display for TextTable<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let widths: Vec<usize> = (0..N).map(|column| self.column_width(column)).collect();
        for row in &self.rows {
            let mut cells = Vec::new();
            for (column, cell) in row.iter().enumerate() {
                let width = widths[column];
                if width == 0 {
                    continue;
                }
                cells.push(match self.alignments[column] {
                    Align::Left => format!("{cell:<width$}"),
                    Align::Right => format!("{cell:>width$}"),
                });
            }
            writeln!(f, "{}", cells.join(COLUMN_GAP).trim_end())?;
        }
        Ok(())
    }
}
