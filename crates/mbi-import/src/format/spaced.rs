//! Columns with spaces between them.

use super::{comments::Comments, text};
use crate::{
    Unit,
    cell::{self, Shape},
    error::Fault,
    names::Name,
    sheet::{MAX_COLUMNS, Sheet},
};

pub(super) fn read(text: &str) -> Result<Sheet, Fault> {
    let mut comments = Comments::new(text);
    let mut sheet = Sheet::default();
    sheet.splits_titles = true;
    for line in text::lines(text) {
        let (place, line) = line?;
        let cells = split(line);
        if comments.is_one(cells.iter().copied()) {
            sheet.push_comment(place, line)?;
        } else {
            sheet.push(place, cells)?;
        }
    }
    Ok(sheet)
}

/// Splits at spaces, but not inside a start, `SP 518`, `26 cp` or `Black SP`, and drops a comment.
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

fn split_cell(text: &str, begins_the_line: bool) -> (&str, &str) {
    let word_end = |from: usize| {
        let word = text[from..].trim_start();
        text.len() - word.len() + word.find(char::is_whitespace).unwrap_or(word.len())
    };
    if let Some((quoted, rest)) = text.strip_prefix('"').and_then(|rest| rest.split_once('"')) {
        return (quoted, rest);
    }
    if let Some(fen_and_rest) = cell::split_fen(text) {
        return fen_and_rest;
    }
    let first_end = word_end(0);
    let second_end = word_end(first_end);
    let first = &text[..first_end];
    let second = text[first_end..second_end].trim_start();
    let both = &text[..second_end];
    let belong_together = if first == "#" {
        // Further along a header, a `#` is a column of its own.
        begins_the_line || cell::whole(both).is_some()
    } else if first.starts_with(|c: char| c.is_alphabetic() || c == '#') {
        second.starts_with('(') || cell::whole(both).is_some() || Name::new(both).side().is_some()
    } else {
        Unit::from_word(second).is_some()
    };
    text.split_at(if belong_together { second_end } else { first_end })
}
