//! Finding where the titles end and the data begins.

use std::cmp::Reverse;

use crate::{
    ReadOptions,
    cell::Shape,
    names::Name,
    sheet::{Row, Sheet, usual_width},
};

/// How far down the header may stand.
const SEARCHED_ROWS: usize = 100;

pub(crate) struct Top<'a> {
    pub(crate) header: Option<Row<'a>>,
    /// The index of the first row below the header, or below the titles if there is none.
    pub(crate) body: usize,
    /// How many cells most rows have.
    pub(crate) width: usize,
}

pub(crate) fn find<'a>(sheet: &'a Sheet, options: &ReadOptions) -> Top<'a> {
    let rows: Vec<Row<'a>> = (0..sheet.len().min(SEARCHED_ROWS)).map(|at| sheet.row(at)).collect();
    let width = usual_width(&rows.iter().map(|row| row.len()).collect::<Vec<_>>());
    // A title fills one cell, even if a spreadsheet has padded it, or is cut into its words.
    let fits = |row: Row<'_>| {
        if sheet.splits_titles { row.len() == width } else { row.width() >= width.min(2) }
    };
    if let Some(at) = by_names(&rows, fits, options) {
        return Top { header: Some(rows[at]), body: at + 1, width };
    }
    let body = rows.iter().position(|row| may_be_data(*row, width)).unwrap_or(0);
    let header = body.checked_sub(1).map(|at| rows[at]).filter(|row| fits(*row));
    Top { header, body, width }
}

/// The row above the data with the most names that we know or that the user gave.
fn by_names(
    rows: &[Row<'_>],
    fits: impl Fn(Row<'_>) -> bool,
    options: &ReadOptions,
) -> Option<usize> {
    let keys = options.key.iter().flat_map(|key| key.split(','));
    let given: Vec<Name> = (keys.chain(options.column.as_deref()))
        .filter(|given| given.trim().parse::<usize>().is_err())
        .map(Name::new)
        .collect();
    let is_known = |cell: &&str| {
        let name = Name::new(cell);
        !Shape::of(cell).is_number()
            && (name.is_key() || name.mentions_a_value() || given.contains(&name))
    };
    let candidates = rows.iter().take_while(|row| !is_surely_data(**row)).enumerate();
    candidates
        .filter(|(_, row)| fits(**row))
        .filter(|(_, row)| !row.filled_cells().take(1).any(|cell| Shape::of(cell).is_number()))
        .map(|(at, row)| (at, row.filled_cells().filter(is_known).count(), row.width()))
        .filter(|(_, known, _)| *known > 0)
        .max_by_key(|(at, known, filled)| (*known, *filled, Reverse(*at)))
        .map(|(at, ..)| at)
}

fn is_surely_data(row: Row<'_>) -> bool {
    let shapes = || row.filled_cells().map(Shape::of);
    shapes().any(Shape::is_start) || shapes().all(Shape::is_number)
}

/// Errs toward data: a title taken for data is refused, but data taken for a title would be lost.
fn may_be_data(row: Row<'_>, width: usize) -> bool {
    let chars = || row.cells().flat_map(str::chars);
    let has_words = chars().filter(|c| c.is_alphabetic()).count() > 3;
    is_surely_data(row)
        || row.cell(0).contains("/8/")
        || !has_words && chars().any(|c| c.is_ascii_digit()) && !is_numbered_names(row)
        || row.len() == width && row.cells().any(|cell| Shape::of(cell).is_number())
}

/// As in `a1,a2`.
fn is_numbered_names(row: Row<'_>) -> bool {
    row.len() > 1 && row.cells().all(|cell| cell.starts_with(char::is_alphabetic))
}
