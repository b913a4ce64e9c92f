//! Text whose cells are separated by spaces.

use super::{comments::CommentDetector, text};
use crate::{
    Unit,
    cell::{self, Shape},
    error::Fault,
    limits::MAX_COLUMNS,
    names::Name,
    sheet::Sheet,
};

pub(super) fn read(text: &str) -> Result<Sheet, Fault> {
    let mut comments = CommentDetector::new(text);
    let mut sheet = Sheet::default();
    sheet.splits_titles = true;
    for line in text::lines(text) {
        let (location, line) = line?;
        let cells = split(line);
        if comments.is_comment(cells.iter().copied()) {
            sheet.push_comment(location, line)?;
        } else {
            sheet.push(location, cells)?;
        }
    }
    Ok(sheet)
}

/// Splits a line at its spaces, but not inside a start, `SP 518`, `26 cp` or `Black SP`. A comment
/// at the end of a row is dropped.
pub(super) fn split(line: &str) -> Vec<&str> {
    if Shape::of(line.trim()).is_start() {
        return vec![line.trim()];
    }
    let mut cells: Vec<&str> = Vec::new();
    let mut rest = line.trim_start();
    while !rest.is_empty() {
        let (cell, after) = split_cell(rest, cells.is_empty());
        let follows_data = || cells.first().is_some_and(|first| Shape::of(first).could_be_start());
        if rest.starts_with("# ") && follows_data() {
            break;
        }
        cells.push(cell);
        if cells.len() > MAX_COLUMNS {
            break;
        }
        rest = after.trim_start();
    }
    cells
}

/// Splits the first cell of `text` from the rest.
fn split_cell(text: &str, begins_the_line: bool) -> (&str, &str) {
    if let Some((quoted, rest)) = text.strip_prefix('"').and_then(|rest| rest.split_once('"')) {
        return (quoted, rest);
    }
    if let Some(fen_and_rest) = cell::split_fen(text) {
        return fen_and_rest;
    }

    let first_end = end_of_next_word(text, 0);
    let second_end = end_of_next_word(text, first_end);
    let first = &text[..first_end];
    let second = text[first_end..second_end].trim_start();
    let both = &text[..second_end];

    let are_one_cell = if first == "#" {
        // Further along a header, a `#` is a column of its own.
        begins_the_line || cell::parse_start_number(both).is_some()
    } else if first.starts_with(|c: char| c.is_alphabetic() || c == '#') {
        // As in `Eval (cp)`, `SP 518` and `Black SP`.
        second.starts_with('(')
            || cell::parse_start_number(both).is_some()
            || Name::new(both).side().is_some()
    } else {
        Unit::from_word(second).is_some()
    };
    text.split_at(if are_one_cell { second_end } else { first_end })
}

/// Returns the offset at which the first word after `offset` ends.
fn end_of_next_word(text: &str, offset: usize) -> usize {
    let rest = text[offset..].trim_start();
    let word_start = text.len() - rest.len();
    word_start + rest.find(char::is_whitespace).unwrap_or(rest.len())
}
