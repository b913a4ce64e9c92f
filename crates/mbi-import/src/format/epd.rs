//! EPD, in which each line has a FEN, followed by operations or a comment.
//!
//! Each number after the FEN goes into a column named by the word before it, so that `ce 26;`,
//! `c0 "+0.26";` and `; eval: 0.26, depth: 30` all become tables.

use mbi_positions::Pair;

use super::text::{self, has_comment_mark};
use crate::{
    Unit,
    cell::{self, Shape},
    error::Fault,
    names::Name,
    sheet::Sheet,
};

/// The EPD standard writes mates as `ce` values beyond this.
const MAX_CE: u16 = 32_000;

/// Returns whether most lines begin with a FEN, and are not the rows of a table whose first column
/// holds FENs.
pub(super) fn is_epd(sample: &[&str]) -> bool {
    let after_fens: Vec<&str> =
        sample.iter().filter_map(|line| cell::split_fen(line)).map(|(_, rest)| rest).collect();
    if after_fens.is_empty() || 2 * after_fens.len() < sample.len() {
        return false;
    }

    let has_delimiters =
        after_fens.iter().any(|rest| rest.trim_start_matches(' ').starts_with([',', '\t', '|']));
    let mut lines_above = sample.iter().take_while(|line| cell::split_fen(line).is_none());
    !has_delimiters && !lines_above.any(|line| is_table_header(line))
}

fn is_table_header(line: &str) -> bool {
    let first_word = Name::new(line.split_whitespace().next().unwrap_or_default());
    line.contains(';') || first_word.is_any(&["fen", "epd"])
}

pub(super) fn read(text: &str) -> Result<Sheet, Fault> {
    let mut sheet = Sheet::default();
    sheet.has_prose_names = true;
    for line in text::lines(text) {
        let (location, line) = line?;
        if has_comment_mark(line) || (sheet.len() == 0 && is_title(line)) {
            sheet.push_comment(location, line)?;
            continue;
        }
        let (fen, rest) = cell::split_fen(line).unwrap_or((line, ""));
        let mut fields = vec![("fen", fen)];
        for operation in operations(rest) {
            add_fields(operation, &mut fields);
        }
        sheet.push_named(location, &fields)?;
    }
    Ok(sheet)
}

/// Returns whether a line is free text. A mistyped FEN still has empty ranks, and must be reported.
fn is_title(line: &str) -> bool {
    !line.contains("/8/") && Shape::of(line) == Shape::Text
}

/// Splits the text after a FEN at its semicolons.
fn operations(text: &str) -> impl Iterator<Item = &str> {
    // An `id` is free text, whose numbers are no values.
    let operations = text::split_outside_quotes(text, ';').map(str::trim);
    operations.filter(|operation| !operation.is_empty() && !operation.starts_with("id "))
}

/// Adds each value in an operation to `fields`, as its column's name and its cell.
fn add_fields<'a>(operation: &'a str, fields: &mut Vec<(&'a str, &'a str)>) {
    let mut words = operation
        .split([' ', '\t', '"', ':', '=', '(', ')', '[', ']', '{', '}'])
        .map(|word| word.trim_end_matches(','))
        .filter(|word| !word.is_empty())
        .peekable();

    // The word before the current one, if it could name a column.
    let mut label = None;
    while let Some(word) = words.next() {
        let value = without_depth(word);
        let is_mate = label == Some("ce")
            && value.parse::<i32>().is_ok_and(|ce| ce.unsigned_abs() > MAX_CE.into());
        let shape = Shape::of(value);
        if is_mate || word == "#" {
            label = None;
        } else if shape.is_number() || shape == Shape::Blank {
            let unit = words.next_if(|next| Unit::from_word(next).is_some());
            fields.push((unit.or(label.take()).unwrap_or("comment"), value));
        } else if let Some(name) = label
            && is_evaluation(name)
            && word.contains(|c: char| c.is_ascii_digit())
        {
            // Whatever follows the name of an evaluation is its cell, so that a typo is reported.
            fields.push((name, value));
            label = None;
        } else if shape == Shape::Fen && value.parse::<Pair>().is_ok() {
            // A second start on the line must not be lost as a remark.
            fields.push((label.take().unwrap_or("second FEN"), value));
        } else {
            label = (shape == Shape::Text).then_some(word);
        }
    }
}

/// Removes the depth that match programs write after a value, as in `+0.26/30`.
fn without_depth(word: &str) -> &str {
    match word.split_once('/') {
        Some((value, _depth)) if value.contains('.') => value,
        _ => word,
    }
}

fn is_evaluation(label: &str) -> bool {
    Name::new(label).is_any(&["ce", "cp", "eval", "score"])
}
