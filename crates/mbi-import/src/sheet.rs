//! The cells of a file, whatever its format.

use std::ops::Range;

use crate::{
    cells::Cells,
    error::{Fault, Place, Problem},
};

/// Our largest export, the encyclopedia of all pairs, is well inside each of these.
pub(crate) const MAX_MEGABYTES: usize = 512;
pub(crate) const MAX_BYTES: usize = MAX_MEGABYTES * 1_000_000;
pub(crate) const MAX_ROWS: usize = 2_000_000;
pub(crate) const MAX_COLUMNS: usize = 1_000;
pub(crate) const MAX_CELLS: usize = 50_000_000;

/// Stands for a value that has no text, so that an error about its cell can say why.
pub(crate) const UNREADABLE: &str = "(a type that this program does not read)";

/// How many rows are read at a time. The first batch holds any table of the 960 starts whole.
pub(crate) const BATCH_ROWS: usize = 4_096;

/// The rows of a file that are not yet in its [`Sheet`].
pub(crate) trait UnreadRows {
    /// Adds a batch of rows to `sheet`, and returns whether more may follow.
    fn read_batch(&mut self, sheet: &mut Sheet) -> Result<bool, Fault>;
}

/// Rows of trimmed text.
#[derive(Default)]
pub(crate) struct Sheet {
    cells: Cells,
    rows: Vec<(Place, Range<u32>)>,
    /// The columns' names, in formats that keep them apart from the rows.
    pub(crate) names: Vec<String>,
    /// Whether the names are only the words before numbers in comments, as in "Stockfish 17.1".
    pub(crate) names_are_prose: bool,
    /// Whether a title is cut into cells too, as it is where spaces part the columns.
    pub(crate) splits_titles: bool,
    /// What the file says of all rows at once, as name and text.
    pub(crate) facts: Vec<(String, String)>,
    /// The lines that are commented out, or that stand as titles above a book.
    pub(crate) comments: Vec<(Place, String)>,
    /// What the user should know of the file, such as its hidden rows.
    pub(crate) notes: Vec<String>,
}

impl Sheet {
    pub(crate) fn push_comment(&mut self, place: Place, line: &str) -> Result<(), Fault> {
        self.comments.push((place, line.trim_start_matches(['"', ' ']).into()));
        Ok(check_size(0, self.comments.len(), 0)?)
    }

    /// Adds a row, unless it is blank or only rules a line, as `---|---` does.
    pub(crate) fn push<'c>(
        &mut self,
        place: Place,
        cells: impl IntoIterator<Item = &'c str>,
    ) -> Result<(), Fault> {
        let first = self.cells.len();
        for cell in cells {
            self.cells.push(trim(cell));
            if self.cells.len() - first > MAX_COLUMNS {
                return Err(Problem::TooLarge(MAX_COLUMNS, "columns").at(place));
            }
        }
        let added = first..self.cells.len();
        if added
            .clone()
            .flat_map(|cell| self.cells.get(cell).bytes())
            .all(|b| b"-=:+ ".contains(&b))
        {
            self.cells.truncate(first);
            return Ok(());
        }
        self.rows.push((place, added.start as u32..added.end as u32));
        Ok(check_size(self.cells.bytes(), self.rows.len(), self.cells.len())?)
    }

    /// Adds a row whose cells come with their columns' names, in any order.
    pub(crate) fn push_named(
        &mut self,
        place: Place,
        fields: &[(impl AsRef<str>, impl AsRef<str>)],
    ) -> Result<(), Fault> {
        let mut cells: Vec<Option<&str>> = Vec::new();
        for (name, text) in fields {
            // A name that a row repeats is another column, so that neither cell hides the other.
            let is_free = |column: usize| cells.get(column).is_none_or(Option::is_none);
            let known = (0..self.names.len())
                .find(|column| is_free(*column) && self.names[*column] == name.as_ref());
            let column = known.unwrap_or_else(|| {
                self.names.push(name.as_ref().to_owned());
                self.names.len() - 1
            });
            if column >= MAX_COLUMNS {
                return Err(Problem::TooLarge(MAX_COLUMNS, "columns").at(place));
            }
            cells.resize(cells.len().max(column + 1), None);
            cells[column] = Some(text.as_ref());
        }
        self.push(place, cells.into_iter().map(Option::unwrap_or_default))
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

    pub(crate) fn row(&self, index: usize) -> Row<'_> {
        let (place, cells) = &self.rows[index];
        Row { place: *place, all_cells: &self.cells, first: cells.start as usize, len: cells.len() }
    }
}

/// [`str::trim`], without decoding the ends of the many cells that have nothing to trim.
pub(crate) fn trim(cell: &str) -> &str {
    let ends = [cell.bytes().next(), cell.bytes().next_back()];
    if ends.iter().flatten().all(u8::is_ascii_graphic) { cell } else { cell.trim() }
}

pub(crate) fn check_size(bytes: usize, rows: usize, cells: usize) -> Result<(), Problem> {
    if bytes > MAX_BYTES {
        Err(Problem::TooLarge(MAX_MEGABYTES, "MB"))
    } else if rows > MAX_ROWS {
        Err(Problem::TooLarge(MAX_ROWS, "rows"))
    } else if cells > MAX_CELLS {
        Err(Problem::TooLarge(MAX_CELLS, "cells"))
    } else {
        Ok(())
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Row<'a> {
    pub(crate) place: Place,
    all_cells: &'a Cells,
    first: usize,
    len: usize,
}

impl<'a> Row<'a> {
    /// The text in a column, which is empty past the row's end.
    pub(crate) fn cell(self, column: usize) -> &'a str {
        if column < self.len { self.all_cells.get(self.first + column) } else { "" }
    }

    pub(crate) fn cells(self) -> impl Iterator<Item = &'a str> {
        (0..self.len()).map(move |column| self.cell(column))
    }

    pub(crate) fn filled_cells(self) -> impl Iterator<Item = &'a str> {
        self.cells().filter(|cell| !cell.is_empty())
    }

    /// The filled cells as one line, for a message.
    pub(crate) fn joined(self) -> String {
        self.filled_cells().collect::<Vec<_>>().join(" ")
    }

    pub(crate) fn len(self) -> usize {
        self.len
    }

    /// The count of cells up to the last that holds something.
    pub(crate) fn width(self) -> usize {
        (0..self.len()).rfind(|column| !self.cell(*column).is_empty()).map_or(0, |last| last + 1)
    }
}

/// The most frequent of some rows' widths. Of equals the last wins, since titles come first.
pub(crate) fn usual_width(widths: &[usize]) -> usize {
    let count = |width: &usize| widths.iter().filter(|other| *other == width).count();
    widths.iter().copied().max_by_key(count).unwrap_or(0)
}
