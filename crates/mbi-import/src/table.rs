//! A *table* is a sheet with its columns classified, and its rows of data told apart from its
//! titles, header and totals.

mod classify;

use crate::{
    ReadOptions, Unit,
    cell::Shape,
    column::{Column, Profile, labels},
    error::{Fault, Problem, excerpt},
    header,
    names::{Heading, Name},
    role::Role,
    sheet::{Row, Sheet},
};

/// The number of rows that are used to tell what a column holds.
const SAMPLED_ROWS: usize = 1_000;
/// A last row that begins with one of these words sums up the table, and is no data.
const SUMMARY_WORDS: [&str; 8] =
    ["total", "totals", "sum", "mean", "average", "median", "min", "max"];

pub(crate) struct Table<'a> {
    pub(crate) sheet: &'a Sheet,
    pub(crate) columns: Vec<Column<'a>>,
    header: Option<Row<'a>>,
    /// The rows of data, by their index in the sheet. There is at least one.
    body: Vec<usize>,
}

impl<'a> Table<'a> {
    pub(crate) fn new(sheet: &'a Sheet, options: &ReadOptions) -> Result<Self, Fault> {
        let mut table = Self { sheet, columns: Vec::new(), header: None, body: Vec::new() };
        let mut headers: Vec<&str> = sheet.names.iter().map(String::as_str).collect();
        let mut first_data_row = 0;
        if sheet.names.is_empty() {
            let layout = header::find_layout(sheet, options);
            headers = match layout.header {
                Some(row) => row.cells().collect(),
                None => vec![""; layout.width],
            };
            table.header = layout.header;
            first_data_row = layout.first_data_row;
        }

        table.body = table.data_rows(sheet, first_data_row);
        let unit_row = table.remove_unit_row();
        if table.body.is_empty() {
            return Err(Problem::NoRows.into());
        }

        for (index, header) in headers.into_iter().enumerate() {
            let unit = unit_row.and_then(|row| Unit::from_word(without_brackets(row.cell(index))));
            let column = table.describe_column(index, header, unit);
            table.columns.push(column);
        }
        classify::assign_roles(&mut table);
        Ok(table)
    }

    /// If the first row of data only gives units, as in `,(pawns)`, removes and returns it.
    fn remove_unit_row(&mut self) -> Option<Row<'a>> {
        let first = self.rows().next()?;
        if !self.sheet.names.is_empty() || !first.cells().all(fits_unit_row) {
            return None;
        }
        self.body.remove(0);
        Some(first)
    }

    /// Describes a column by its header and its cells. Its role is decided later.
    fn describe_column(&self, index: usize, header: &'a str, unit: Option<Unit>) -> Column<'a> {
        let name = Name::new(header);
        // A data frame writes its index first, under no name.
        let is_unnamed_index = header.is_empty() && index == 0 && self.header.is_some();
        let heading =
            if header == "#" || is_unnamed_index { Heading::Number } else { name.heading() };

        let cell = |row: Row<'a>| row.cell(index);
        let profile = Profile::of(self.sample().map(cell), self.rows().map(cell));
        Column { index, header, name, heading, profile, role: Role::Unknown, unit }
    }

    /// Returns the indices of a batch's rows from `first` on, without repeats of the header and
    /// without totals at the end.
    pub(crate) fn data_rows(&self, batch: &Sheet, first: usize) -> Vec<usize> {
        let repeats_header =
            |row: Row<'_>| self.header.is_some_and(|header| header.cells().eq(row.cells()));
        let mut indices: Vec<usize> =
            (first..batch.len()).filter(|&index| !repeats_header(batch.row(index))).collect();

        if let Some(&first_index) = indices.first()
            && self.sheet.names.is_empty()
        {
            let first_row = batch.row(first_index);
            while indices.last().is_some_and(|&last| is_summary(batch.row(last), first_row)) {
                indices.pop();
            }
        }
        indices
    }

    pub(crate) fn has_header(&self) -> bool {
        self.columns.iter().any(|column| !column.header.is_empty())
    }

    /// Returns the number of rows of data.
    pub(crate) fn len(&self) -> usize {
        self.body.len()
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = Row<'a>> + Clone {
        self.body.iter().map(|index| self.sheet.row(*index))
    }

    /// Returns the rows that are no data: the titles, the header, any row of units and the totals.
    pub(crate) fn other_rows(&self) -> impl Iterator<Item = Row<'a>> {
        let others = (0..self.sheet.len()).filter(|index| self.body.binary_search(index).is_err());
        others.map(|index| self.sheet.row(index))
    }

    /// Returns a sample of the rows, spread evenly from the first to near the last.
    pub(crate) fn sample(&self) -> impl Iterator<Item = Row<'a>> + Clone {
        let step = self.body.len().div_ceil(SAMPLED_ROWS);
        self.body.iter().step_by(step).map(|index| self.sheet.row(*index))
    }

    pub(crate) fn with_role(&self, role: Role) -> impl Iterator<Item = &Column<'a>> + Clone {
        self.columns.iter().filter(move |column| column.role == role)
    }

    /// Returns the column that an option names: by its exact header, or else by its normalized
    /// name, or else by its number from 1.
    pub(crate) fn column(&self, given: &str) -> Result<&Column<'a>, Problem> {
        let given = given.trim();
        let name = Name::new(given);

        let mut matches = self.columns_where(|column| !given.is_empty() && column.header == given);
        if matches.is_empty() {
            matches = self.columns_where(|column| !name.is_empty() && column.name == name);
        }
        if matches.is_empty() {
            matches = self.columns_where(|column| given.parse() == Ok(column.index + 1));
        }

        match matches[..] {
            [column] => Ok(column),
            _ => {
                Err(Problem::NoSuchColumn { given: excerpt(given), columns: labels(&self.columns) })
            }
        }
    }

    fn columns_where(&self, predicate: impl Fn(&Column<'_>) -> bool) -> Vec<&Column<'a>> {
        self.columns.iter().filter(|column| predicate(column)).collect()
    }

    /// Returns the text by which an option can name a column: its header if that is unambiguous and
    /// easy to type, or else its number.
    pub(crate) fn option_value(&self, column: &Column<'_>) -> String {
        let header = column.header;
        let is_plain = excerpt(header) == header
            && !header.starts_with('-')
            && !header.contains(|c: char| c == ',' || c == '=' || c.is_control());
        if is_plain && self.column(header).is_ok_and(|resolved| resolved.index == column.index) {
            header.to_owned()
        } else {
            (column.index + 1).to_string()
        }
    }

    /// Refuses a row whose cells may have slid into other columns, as `518,0,26` has.
    pub(crate) fn check_not_too_long(&self, row: Row<'_>) -> Result<(), Problem> {
        let expected = self.columns.len();
        if row.len() > expected && row.width() > expected { Err(self.ragged(row)) } else { Ok(()) }
    }

    /// Refuses a row that lacks a number other than its value, since it is then unknown which
    /// number is missing. `value` is the index of the value column.
    pub(crate) fn check_not_too_short(&self, row: Row<'_>, value: usize) -> Result<(), Problem> {
        let mut missing = self.columns.iter().skip(row.len());
        let is_positional = self.sheet.names.is_empty();
        if is_positional && missing.any(|column| column.index != value && column.holds_numbers()) {
            return Err(self.ragged(row));
        }
        Ok(())
    }

    fn ragged(&self, row: Row<'_>) -> Problem {
        Problem::Ragged { found: row.width(), expected: self.columns.len() }
    }
}

/// Returns whether `row` sums up the rows above it. "Max" and "Min" do not count if `first_row` has
/// text in the same column, which may then hold the names of players.
fn is_summary(row: Row<'_>, first_row: Row<'_>) -> bool {
    let column = row.cells().position(|cell| !cell.is_empty()).unwrap_or(0);
    let word = Name::new(row.cell(column));
    let may_be_a_player =
        word.is_any(&["max", "min"]) && Shape::of(first_row.cell(column)) == Shape::Text;
    word.is_any(&SUMMARY_WORDS)
        && !may_be_a_player
        && !row.cells().any(|cell| Shape::of(cell).is_start())
}

/// Returns whether a cell could stand in a row of units: a unit, a blank, or a word in brackets.
fn fits_unit_row(cell: &str) -> bool {
    let word = without_brackets(cell);
    let is_bracketed_word = cell.starts_with(['(', '['])
        && !cell.contains(|c: char| c.is_ascii_digit())
        && !Shape::of(word).is_start();
    word.is_empty() || Unit::from_word(word).is_some() || is_bracketed_word
}

fn without_brackets(cell: &str) -> &str {
    cell.trim_matches(['(', ')', '[', ']', '-'])
}
