//! A *sheet* is the cells of a file as rows of text, whatever the file's format.

use std::ops::Range;

use crate::{
    cell_buffer::CellBuffer,
    error::{Fault, Location},
    limits::{check_bytes, check_cells, check_columns, check_rows},
    names::Name,
};

/// The cell for a value that has no form as text, such as a JSON object in a list. It is a phrase,
/// so that an error about its cell can say why.
pub(crate) const UNREADABLE: &str = "(a type that this program does not read)";

/// The number of rows that are read at a time. The first batch holds all of a table of the 960
/// starts.
pub(crate) const BATCH_ROWS: usize = 4_096;

/// The rows of a file that are not yet in its [`Sheet`].
pub(crate) trait UnreadRows {
    /// Adds a batch of rows to `sheet`, and returns whether more may follow.
    fn read_batch(&mut self, sheet: &mut Sheet) -> Result<bool, Fault>;
}

/// Rows of trimmed text.
#[derive(Default)]
pub(crate) struct Sheet {
    cells: CellBuffer,
    /// Each row's location in the file, and the range of its cells in `cells`.
    rows: Vec<(Location, Range<u32>)>,
    /// The columns' names, in formats that keep them apart from the rows.
    pub(crate) names: Vec<String>,
    /// Whether the names are merely the words before numbers, as in EPD's comment "Stockfish 17.1".
    pub(crate) has_prose_names: bool,
    /// Whether a title is split into cells too, as it is where spaces separate the columns.
    pub(crate) splits_titles: bool,
    /// What the file says of all rows at once, as name and text, such as `("engine", "Stockfish")`.
    pub(crate) metadata: Vec<(String, String)>,
    /// The lines that are commented out, or that stand as titles above the positions of an EPD
    /// file.
    pub(crate) comments: Vec<(Location, String)>,
    /// What the user should know of the file, such as its hidden rows.
    pub(crate) notes: Vec<String>,
}

impl Sheet {
    pub(crate) fn push_comment(&mut self, location: Location, line: &str) -> Result<(), Fault> {
        self.comments.push((location, line.trim_start_matches(['"', ' ']).into()));
        Ok(check_rows(self.comments.len())?)
    }

    /// Adds a row, unless it is blank or a horizontal rule such as `---|---`.
    pub(crate) fn push<'c>(
        &mut self,
        location: Location,
        cells: impl IntoIterator<Item = &'c str>,
    ) -> Result<(), Fault> {
        let first = self.cells.len();
        for cell in cells {
            self.cells.push(trim(cell));
            check_columns(self.cells.len() - first).map_err(|problem| problem.at(location))?;
        }

        let end = self.cells.len();
        if (first..end).all(|index| is_blank_or_rule(self.cells.get(index))) {
            self.cells.truncate(first);
            return Ok(());
        }
        self.rows.push((location, first as u32..end as u32));

        check_bytes(self.cells.bytes())?;
        check_rows(self.rows.len())?;
        check_cells(self.cells.len())?;
        Ok(())
    }

    /// Adds a row whose cells come with their columns' names, in any order.
    pub(crate) fn push_named(
        &mut self,
        location: Location,
        fields: &[(impl AsRef<str>, impl AsRef<str>)],
    ) -> Result<(), Fault> {
        let mut cells: Vec<Option<&str>> = Vec::new();
        for (name, text) in fields {
            let column = self.column_for(name.as_ref(), &cells);
            check_columns(column + 1).map_err(|problem| problem.at(location))?;
            cells.resize(cells.len().max(column + 1), None);
            cells[column] = Some(text.as_ref());
        }
        self.push(location, cells.into_iter().map(Option::unwrap_or_default))
    }

    /// Returns the first column of this name that `row` has not yet filled, and adds one if there
    /// is none. So a name that a row repeats gets another column, and neither cell hides the other.
    fn column_for(&mut self, name: &str, row: &[Option<&str>]) -> usize {
        for (column, known_name) in self.names.iter().enumerate() {
            let is_filled = row.get(column).is_some_and(Option::is_some);
            if !is_filled && known_name == name {
                return column;
            }
        }
        self.names.push(name.to_owned());
        self.names.len() - 1
    }

    /// Returns the text that the file states for all rows under this normalized name.
    pub(crate) fn metadata_text(&self, name: &str) -> Option<&str> {
        let (_, text) = self.metadata.iter().find(|(written, _)| Name::new(written).is(name))?;
        Some(text)
    }

    /// Drops the rows and comments, and keeps their memory for the next batch.
    pub(crate) fn clear(&mut self) {
        self.cells.truncate(0);
        self.rows.clear();
        self.comments.clear();
    }

    pub(crate) fn len(&self) -> usize {
        self.rows.len()
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = Row<'_>> {
        (0..self.len()).map(|index| self.row(index))
    }

    pub(crate) fn row(&self, index: usize) -> Row<'_> {
        let (location, cells) = &self.rows[index];
        Row {
            location: *location,
            all_cells: &self.cells,
            first: cells.start as usize,
            len: cells.len(),
        }
    }
}

/// Does the same as [`str::trim`], but spares the many cells that have nothing to trim from
/// decoding.
pub(crate) fn trim(cell: &str) -> &str {
    let bytes = cell.as_bytes();
    let is_trimmed = bytes.first().is_some_and(u8::is_ascii_graphic)
        && bytes.last().is_some_and(u8::is_ascii_graphic);
    if is_trimmed { cell } else { cell.trim() }
}

fn is_blank_or_rule(cell: &str) -> bool {
    cell.bytes().all(|byte| b"-=:+ ".contains(&byte))
}

/// A view of one row of a [`Sheet`].
#[derive(Clone, Copy)]
pub(crate) struct Row<'a> {
    pub(crate) location: Location,
    all_cells: &'a CellBuffer,
    first: usize,
    len: usize,
}

impl<'a> Row<'a> {
    /// Returns the text in a column, which is empty past the row's end.
    pub(crate) fn cell(self, column: usize) -> &'a str {
        if column < self.len { self.all_cells.get(self.first + column) } else { "" }
    }

    pub(crate) fn cells(self) -> impl Iterator<Item = &'a str> {
        (0..self.len()).map(move |column| self.cell(column))
    }

    pub(crate) fn filled_cells(self) -> impl Iterator<Item = &'a str> {
        self.cells().filter(|cell| !cell.is_empty())
    }

    /// Joins the filled cells into one line, for a message.
    pub(crate) fn joined(self) -> String {
        self.filled_cells().collect::<Vec<_>>().join(" ")
    }

    /// Returns the number of cells, including empty ones at the end.
    pub(crate) fn len(self) -> usize {
        self.len
    }

    /// Returns the number of cells up to the last that holds something.
    pub(crate) fn width(self) -> usize {
        (0..self.len()).rfind(|column| !self.cell(*column).is_empty()).map_or(0, |last| last + 1)
    }
}

/// Returns the most frequent of `widths`, which are some rows' numbers of cells. In a tie the later
/// row wins, since the top rows may be titles.
pub(crate) fn usual_width(widths: &[usize]) -> usize {
    let count = |width: &usize| widths.iter().filter(|other| *other == width).count();
    widths.iter().copied().max_by_key(count).unwrap_or(0)
}
