//! A sheet as classified columns and rows of data, without its titles, comments and totals.

use crate::{
    ReadOptions, Unit,
    cell::Shape,
    column::{Column, Profile, labels},
    error::{Fault, Problem, excerpt},
    header,
    names::{Heading, Name},
    role::{self, Role},
    sheet::{Row, Sheet},
};

/// How many rows are looked at to tell what a column holds.
const SAMPLED_ROWS: usize = 1_000;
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
        let mut first_row = 0;
        if sheet.names.is_empty() {
            let top = header::find(sheet, options);
            headers = top.header.map_or(vec![""; top.width], |row| row.cells().collect());
            table.header = top.header;
            first_row = top.body;
        }
        table.body = table.data_rows(sheet, first_row);
        let units = table.rows().next().filter(|row| {
            sheet.names.is_empty() && row.cells().all(|cell| unit_or_blank(cell).is_some())
        });
        if units.is_some() {
            table.body.remove(0);
        }
        if table.body.is_empty() {
            return Err(Problem::NoRows.into());
        }

        for (index, header) in headers.into_iter().enumerate() {
            let name = Name::new(header);
            // A data frame writes its index first, under no name.
            let is_row_index =
                header == "#" || header.is_empty() && index == 0 && table.header.is_some();
            let cell = |row: Row<'a>| row.cell(index);
            let column = Column {
                index,
                header,
                heading: if is_row_index { Heading::Number } else { name.heading() },
                name,
                profile: Profile::of(table.sample().map(cell), table.rows().map(cell)),
                role: Role::Unknown,
                unit: units.and_then(|row| unit_or_blank(row.cell(index))).flatten(),
            };
            table.columns.push(column);
        }
        role::classify(&mut table);
        Ok(table)
    }

    /// The indexes of a batch's rows from `first` on, without repeats of the header and totals at
    /// the end.
    pub(crate) fn data_rows(&self, batch: &Sheet, first: usize) -> Vec<usize> {
        let is_header =
            |at: &usize| self.header.is_some_and(|row| row.cells().eq(batch.row(*at).cells()));
        let mut body: Vec<usize> = (first..batch.len()).filter(|at| !is_header(at)).collect();
        if let Some(top) = body.first().map(|at| batch.row(*at))
            && self.sheet.names.is_empty()
        {
            while body.pop_if(|at| is_summary(batch.row(*at), top)).is_some() {}
        }
        body
    }

    pub(crate) fn has_header(&self) -> bool {
        self.columns.iter().any(|column| !column.header.is_empty())
    }

    pub(crate) fn len(&self) -> usize {
        self.body.len()
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = Row<'a>> + Clone {
        self.body.iter().map(|at| self.sheet.row(*at))
    }

    /// The titles, the header, any row of units and the totals.
    pub(crate) fn other_rows(&self) -> impl Iterator<Item = Row<'a>> {
        let others = (0..self.sheet.len()).filter(|at| self.body.binary_search(at).is_err());
        others.map(|at| self.sheet.row(at))
    }

    /// Rows spread evenly from the first to near the last.
    pub(crate) fn sample(&self) -> impl Iterator<Item = Row<'a>> + Clone {
        let step = self.body.len().div_ceil(SAMPLED_ROWS);
        self.body.iter().step_by(step).map(|at| self.sheet.row(*at))
    }

    pub(crate) fn with_role(&self, role: Role) -> impl Iterator<Item = &Column<'a>> + Clone {
        self.columns.iter().filter(move |column| column.role == role)
    }

    /// The column that an option gives by its header, or else by its number from 1.
    pub(crate) fn column(&self, given: &str) -> Result<&Column<'a>, Problem> {
        let given = given.trim();
        let name = Name::new(given);
        let tests: [&dyn Fn(&Column<'_>) -> bool; 3] = [
            &|column| !given.is_empty() && column.header == given,
            &|column| !name.is_empty() && column.name == name,
            &|column| given.parse() == Ok(column.index + 1),
        ];
        let matches = tests.map(|test| self.columns.iter().filter(|c| test(c)).collect::<Vec<_>>());
        match matches.iter().find(|columns| !columns.is_empty()).map(Vec::as_slice) {
            Some([column]) => Ok(column),
            _ => {
                Err(Problem::NoSuchColumn { given: excerpt(given), columns: labels(&self.columns) })
            }
        }
    }

    /// How an option names a column: by its header if that will do, or else by its number.
    pub(crate) fn option_value(&self, column: &Column<'_>) -> String {
        let header = column.header;
        let is_plain = excerpt(header) == header
            && !header.starts_with('-')
            && !header.contains(|c: char| c == ',' || c == '=' || c.is_control());
        if is_plain && self.column(header).is_ok_and(|found| found.index == column.index) {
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

    /// Refuses a row that lacks a number besides its value: which one is missing is unknown.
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

/// Whether a row sums up those above it, of which `top` is the first.
fn is_summary(row: Row<'_>, top: Row<'_>) -> bool {
    let column = row.cells().position(|cell| !cell.is_empty()).unwrap_or(0);
    let word = Name::new(row.cell(column));
    let may_be_a_player =
        word.is_any(&["max", "min"]) && Shape::of(top.cell(column)) == Shape::Text;
    word.is_any(&SUMMARY_WORDS)
        && !may_be_a_player
        && !row.cells().any(|cell| Shape::of(cell).is_start())
}

/// What a cell in a row of units says, or nothing if no such row would have it.
fn unit_or_blank(cell: &str) -> Option<Option<Unit>> {
    let word = cell.trim_matches(['(', ')', '[', ']', '-']);
    let is_bracketed = cell.starts_with(['(', '['])
        && !cell.contains(|c: char| c.is_ascii_digit())
        && !Shape::of(word).is_start();
    let unit = Unit::from_word(word);
    (unit.is_some() || word.is_empty() || is_bracketed).then_some(unit)
}
