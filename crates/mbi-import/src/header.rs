//! Finding a table's header, and where its titles end and its data begins.

use std::cmp::Reverse;

use crate::{
    ReadOptions,
    cell::Shape,
    names::Name,
    sheet::{Row, Sheet, usual_width},
};

/// The header must be among this many rows at the top.
const SEARCHED_ROWS: usize = 100;

/// A row with more letters than this holds words. Fewer may be a mistyped number or a unit.
const MAX_STRAY_LETTERS: usize = 3;

/// Where the header and the data of a sheet are.
pub(crate) struct Layout<'a> {
    pub(crate) header: Option<Row<'a>>,
    /// The index of the first row below the header, or below the titles if there is no header.
    pub(crate) first_data_row: usize,
    /// The number of cells that most rows have.
    pub(crate) width: usize,
}

/// Finds the header by its names. If no row has a known name, the header is the row above the data.
pub(crate) fn find_layout<'a>(sheet: &'a Sheet, options: &ReadOptions) -> Layout<'a> {
    let rows: Vec<Row<'a>> = sheet.rows().take(SEARCHED_ROWS).collect();
    let widths: Vec<usize> = rows.iter().map(|row| row.len()).collect();
    let width = usual_width(&widths);

    // A title fills one cell, even if a spreadsheet has padded its row. Where spaces separate the
    // cells, a title has as many cells as words.
    let has_header_width = |row: Row<'_>| {
        if sheet.splits_titles { row.len() == width } else { row.width() >= width.min(2) }
    };
    if let Some(index) = find_by_names(&rows, has_header_width, options) {
        return Layout { header: Some(rows[index]), first_data_row: index + 1, width };
    }

    let first_data_row = rows.iter().position(|row| may_be_data(*row, width)).unwrap_or(0);
    let row_above = rows[..first_data_row].last().copied();
    Layout { header: row_above.filter(|row| has_header_width(*row)), first_data_row, width }
}

/// Returns the index of the row above the data that has the most names which we know or the user
/// gave. In a tie the wider row wins, and then the upper one.
fn find_by_names(
    rows: &[Row<'_>],
    has_header_width: impl Fn(Row<'_>) -> bool,
    options: &ReadOptions,
) -> Option<usize> {
    let given_names = names_in(options);
    let is_known = |cell: &&str| {
        let name = Name::new(cell);
        !Shape::of(cell).is_number()
            && (name.is_start_or_side() || name.mentions_a_value() || given_names.contains(&name))
    };

    let mut candidates = Vec::new();
    for (index, &row) in rows.iter().enumerate() {
        if is_surely_data(row) {
            break;
        }
        let known_names = row.filled_cells().filter(is_known).count();
        if known_names > 0 && has_header_width(row) && !begins_with_number(row) {
            candidates.push((index, known_names));
        }
    }
    candidates
        .into_iter()
        .max_by_key(|&(index, known_names)| (known_names, rows[index].width(), Reverse(index)))
        .map(|(index, _)| index)
}

/// Returns the headers that the options name. A column that is given by its number has none.
fn names_in(options: &ReadOptions) -> Vec<Name> {
    let keys = options.key.iter().flat_map(|key| key.split(','));
    keys.chain(options.column.as_deref())
        .filter(|given| given.trim().parse::<usize>().is_err())
        .map(Name::new)
        .collect()
}

fn begins_with_number(row: Row<'_>) -> bool {
    row.filled_cells().next().is_some_and(|cell| Shape::of(cell).is_number())
}

fn is_surely_data(row: Row<'_>) -> bool {
    let shapes = || row.filled_cells().map(Shape::of);
    shapes().any(Shape::is_start) || shapes().all(Shape::is_number)
}

/// Returns whether a row could be data. In doubt it is: a title that is taken for data is refused,
/// but data that is taken for a title would be lost.
fn may_be_data(row: Row<'_>, width: usize) -> bool {
    let chars = || row.cells().flat_map(str::chars);
    let has_words = chars().filter(|c| c.is_alphabetic()).count() > MAX_STRAY_LETTERS;
    let has_digits = chars().any(|c| c.is_ascii_digit());

    let is_mistyped_fen = row.cell(0).contains("/8/");
    let is_mistyped_number = has_digits && !has_words && !has_only_names(row);
    let is_full_row_with_number =
        row.len() == width && row.cells().any(|cell| Shape::of(cell).is_number());
    is_surely_data(row) || is_mistyped_fen || is_mistyped_number || is_full_row_with_number
}

/// Returns whether a row has several cells that all begin with a letter, as the header `a1,a2`
/// does.
fn has_only_names(row: Row<'_>) -> bool {
    row.len() > 1 && row.cells().all(|cell| cell.starts_with(char::is_alphabetic))
}
