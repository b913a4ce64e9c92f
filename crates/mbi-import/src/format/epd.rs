//! EPD: a FEN a line, then opcodes or a comment.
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
const LARGEST_CE: u16 = 32_000;

/// Whether most lines begin with a FEN, and are not the rows of a table that begins with one.
pub(super) fn fits(sample: &[&str]) -> bool {
    let rests: Vec<&str> =
        sample.iter().filter_map(|line| Some(cell::split_fen(line)?.1)).collect();
    let mut above = sample.iter().take_while(|line| cell::split_fen(line).is_none());
    let is_header = |line: &&str| {
        let first = Name::new(line.split_whitespace().next().unwrap_or_default());
        line.contains(';') || first.is_any(&["fen", "epd"])
    };
    !rests.is_empty()
        && 2 * rests.len() >= sample.len()
        && !rests.iter().any(|rest| rest.trim_start_matches(' ').starts_with([',', '\t', '|']))
        && !above.any(is_header)
}

pub(super) fn read(text: &str) -> Result<Sheet, Fault> {
    let mut sheet = Sheet::default();
    sheet.names_are_prose = true;
    for line in text::lines(text) {
        let (place, line) = line?;
        if has_comment_mark(line) || sheet.len() == 0 && is_title(line) {
            sheet.push_comment(place, line)?;
            continue;
        }
        let (fen, rest) = cell::split_fen(line).unwrap_or((line, ""));
        let mut fields = vec![("fen", fen)];
        for operation in operations(rest) {
            read_numbers(operation, &mut fields);
        }
        sheet.push_named(place, &fields)?;
    }
    Ok(sheet)
}

fn is_title(line: &str) -> bool {
    !line.contains("/8/") && Shape::of(line) == Shape::Text
}

fn operations(text: &str) -> impl Iterator<Item = &str> {
    // An `id` is free text, whose numbers are no values.
    let operations = text::split_outside_quotes(text, ';').map(str::trim);
    operations.filter(|operation| !operation.is_empty() && !operation.starts_with("id "))
}

fn read_numbers<'a>(operation: &'a str, fields: &mut Vec<(&'a str, &'a str)>) {
    let words = operation.split([' ', '\t', '"', ':', '=', '(', ')', '[', ']', '{', '}']);
    let mut words =
        words.map(|word| word.trim_end_matches(',')).filter(|w| !w.is_empty()).peekable();
    let mut label = None;
    while let Some(word) = words.next() {
        // Match programs write the depth after the value: `+0.26/30`.
        let value = word.split_once('/').filter(|(value, _)| value.contains('.'));
        let value = value.map_or(word, |(value, _)| value);
        let is_mate = label == Some("ce")
            && value.parse::<i32>().is_ok_and(|ce| ce.unsigned_abs() > LARGEST_CE.into());
        let shape = Shape::of(value);
        if is_mate || word == "#" {
            label = None;
        } else if shape.is_number() || shape == Shape::Blank {
            let unit = words.next_if(|next| Unit::from_word(next).is_some());
            fields.push((unit.or(label.take()).unwrap_or("comment"), value));
        } else if label.is_some_and(is_evaluation) && word.contains(|c: char| c.is_ascii_digit()) {
            // What follows a name of the value is its cell, so that a slip there is reported.
            fields.extend(label.take().map(|label| (label, value)));
        } else if shape == Shape::Fen && value.parse::<Pair>().is_ok() {
            // A second start on the line must not be lost as a remark.
            fields.push((label.take().unwrap_or("second FEN"), value));
        } else {
            label = (shape == Shape::Text).then_some(word);
        }
    }
}

fn is_evaluation(label: &str) -> bool {
    Name::new(label).is_any(&["ce", "cp", "eval", "score"])
}
