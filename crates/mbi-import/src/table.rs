//! A sheet as named columns and rows of data, without its titles, comments and totals.

use crate::{
    ReadOptions, Unit,
    cell::Shape,
    error::{Fault, Problem, excerpt},
    header,
    names::Name,
    number,
    sheet::{Row, Sheet, UNREADABLE},
};

/// How many rows are looked at to tell what a column holds.
const SAMPLED_ROWS: usize = 200;
const SUMMARY_WORDS: [&str; 8] =
    ["total", "totals", "sum", "mean", "average", "median", "min", "max"];

pub(crate) struct Column<'a> {
    pub(crate) index: usize,
    pub(crate) header: &'a str,
    pub(crate) name: Name,
    /// What most of its cells look like.
    pub(crate) shape: Shape,
    pub(crate) has_fractions: bool,
    /// The unit in a row below the header.
    pub(crate) unit: Option<Unit>,
}

impl Column<'_> {
    /// How messages name it.
    pub(crate) fn label(&self) -> String {
        match self.header {
            "" => format!("column {}", self.index + 1),
            header => format!("{:?}", excerpt(header)),
        }
    }
}

pub(crate) fn labels<'c>(columns: impl IntoIterator<Item = &'c Column<'c>>) -> String {
    columns.into_iter().take(30).map(Column::label).collect::<Vec<_>>().join(", ")
}

pub(crate) struct Table<'a> {
    pub(crate) sheet: &'a Sheet,
    pub(crate) columns: Vec<Column<'a>>,
    /// The rows of data, by their index in the sheet. There is at least one.
    body: Vec<usize>,
}

impl<'a> Table<'a> {
    pub(crate) fn new(sheet: &'a Sheet, options: &ReadOptions) -> Result<Self, Fault> {
        let (headers, mut body): (Vec<&str>, _) = if sheet.names.is_empty() {
            let top = header::find(sheet, options);
            let headers = top.header.map_or(vec![""; top.width], |row| row.cells().collect());
            (headers, data_rows(sheet, top.body, top.header))
        } else {
            (sheet.names.iter().map(String::as_str).collect(), (0..sheet.len()).collect())
        };
        let first = body.first().map(|at| sheet.row(*at));
        let units = first.filter(|row| row.cells().all(|cell| unit_or_blank(cell).is_some()));
        let units = units.filter(|_| sheet.names.is_empty());
        if units.is_some() {
            body.remove(0);
        }
        if body.is_empty() {
            return Err(Problem::NoRows.into());
        }

        let mut table = Self { sheet, columns: Vec::new(), body };
        for (index, header) in headers.into_iter().enumerate() {
            let unit = units.and_then(|row| unit_or_blank(row.cell(index))).flatten();
            let shape = table.usual_shape(index);
            let has_fractions = table.sample().any(|row| number::is_fraction(row.cell(index)));
            let name = Name::new(header);
            table.columns.push(Column { index, header, name, shape, has_fractions, unit });
        }
        Ok(table)
    }

    pub(crate) fn has_header(&self) -> bool {
        self.columns.iter().any(|column| !column.header.is_empty())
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

    /// The column that a flag gives by its header, or else by its number from 1.
    pub(crate) fn column(&self, flag: &'static str, given: &str) -> Result<&Column<'a>, Problem> {
        let (given, name) = (given.trim(), Name::new(given));
        let tests: [&dyn Fn(&Column<'_>) -> bool; 3] = [
            &|column| !given.is_empty() && column.header == given,
            &|column| !name.is_empty() && column.name == name,
            &|column| given.parse() == Ok(column.index + 1),
        ];
        let matches = tests.map(|test| self.columns.iter().filter(|c| test(c)).collect::<Vec<_>>());
        match matches.iter().find(|columns| !columns.is_empty()).map(Vec::as_slice) {
            Some([column]) => Ok(column),
            _ => Err(Problem::NoSuchColumn {
                flag,
                given: excerpt(given),
                columns: labels(&self.columns),
            }),
        }
    }

    /// The one text that all rows have under this name, or that the file gives for all of them.
    pub(crate) fn fact(&self, name: &str) -> Option<&'a str> {
        let text = match self.columns.iter().find(|column| column.name.is(name)) {
            Some(column) => {
                let mut cells = self.rows().map(|row| row.cell(column.index));
                cells.next().filter(|first| cells.all(|cell| cell == *first))?
            }
            None => &self.sheet.facts.iter().find(|(fact, _)| Name::new(fact).is(name))?.1,
        };
        Some(text).filter(|text| !text.is_empty() && *text != UNREADABLE)
    }

    /// Refuses a row whose cells may have slid into other columns, as `518,0,26` has.
    pub(crate) fn check_not_too_long(&self, row: Row<'_>) -> Result<(), Problem> {
        if row.width() > self.columns.len() { Err(self.ragged(row)) } else { Ok(()) }
    }

    /// Refuses a row that lacks a number besides its value: which one is missing is unknown.
    pub(crate) fn check_not_too_short(&self, row: Row<'_>, value: usize) -> Result<(), Problem> {
        let mut missing = self.columns.iter().skip(row.len());
        let is_positional = self.sheet.names.is_empty();
        if is_positional && missing.any(|column| column.index != value && column.shape.is_number())
        {
            return Err(self.ragged(row));
        }
        Ok(())
    }

    fn ragged(&self, row: Row<'_>) -> Problem {
        Problem::Ragged { found: row.width(), expected: self.columns.len() }
    }

    fn usual_shape(&self, column: usize) -> Shape {
        let shapes = self.sample().map(|row| Shape::of(row.cell(column)));
        let shapes: Vec<Shape> = shapes.filter(|shape| *shape != Shape::Blank).collect();
        let count = |test: &dyn Fn(Shape) -> bool| shapes.iter().filter(|s| test(**s)).count();
        let is_usual = |test: &dyn Fn(Shape) -> bool| 2 * count(test) >= shapes.len();
        if shapes.is_empty() {
            Shape::Blank
        } else if is_usual(&Shape::could_be_start) && count(&|shape| shape == Shape::Number) == 0 {
            // A list may mix notations, and is then as wide as the widest of them.
            let widest_first = [Shape::Fen, Shape::Pair, Shape::Rank];
            widest_first.into_iter().find(|shape| shapes.contains(shape)).unwrap_or(Shape::Whole)
        } else if is_usual(&Shape::is_number) {
            Shape::Number
        } else if is_usual(&Shape::is_start) {
            shapes.iter().copied().find(|shape| shape.is_start()).unwrap_or(Shape::Text)
        } else {
            Shape::Text
        }
    }
}

/// The rows from `first` on, without repeats of the header and totals at the end.
fn data_rows(sheet: &Sheet, first: usize, header: Option<Row<'_>>) -> Vec<usize> {
    let is_header = |at: &usize| header.is_some_and(|row| row.cells().eq(sheet.row(*at).cells()));
    let mut body: Vec<usize> = (first..sheet.len()).filter(|at| !is_header(at)).collect();
    while body.pop_if(|at| is_summary(sheet.row(*at))).is_some() {}
    body
}

fn is_summary(row: Row<'_>) -> bool {
    let first = Name::new(row.filled_cells().next().unwrap_or_default());
    first.is_any(&SUMMARY_WORDS) && !row.cells().any(|cell| Shape::of(cell).is_start())
}

/// What a cell in a row of units says, or nothing if no such row would have it.
fn unit_or_blank(cell: &str) -> Option<Option<Unit>> {
    let word = cell.trim_matches(['(', ')', '[', ']', '-']);
    let is_bracketed = cell.starts_with(['(', '[']) && !cell.contains(|c: char| c.is_ascii_digit());
    let unit = Unit::from_word(word);
    (unit.is_some() || word.is_empty() || is_bracketed).then_some(unit)
}
