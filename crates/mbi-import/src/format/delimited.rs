//! CSV and its kin.

use csv::{ReaderBuilder, StringRecord};

use super::{
    comments::Comments,
    spaced,
    text::{LineCounter, MAX_LINE_BYTES, row_too_long, split_outside_quotes},
};
use crate::{
    cell::Shape,
    error::{Fault, Place, Problem},
    sheet::{Sheet, usual_width},
};

/// The comma is last because it is also a decimal mark: `518;0,26` splits well at either.
const DELIMITERS: [u8; 4] = *b"\t;|,";
/// How much of a line is looked at to tell the delimiter.
const SAMPLED_BYTES: usize = 2_000;

/// The delimiter that cuts the most starts out cleanly, unless spaces do better.
pub(super) fn find_delimiter(sample: &[&str]) -> Option<u8> {
    let sample: Vec<&str> =
        sample.iter().map(|line| &line[..line.floor_char_boundary(SAMPLED_BYTES)]).collect();
    let split = |delimiter: u8| -> Vec<Vec<&str>> {
        let cells = |line| split_outside_quotes(line, delimiter.into()).map(unquoted).collect();
        sample.iter().copied().map(cells).collect()
    };
    let fits = DELIMITERS.map(|delimiter| (delimiter, fit(&split(delimiter))));
    let (delimiter, best) = fits.into_iter().rev().max_by_key(|(_, fit)| *fit)?;
    let by_spaces: Vec<Vec<&str>> = sample.iter().map(|line| spaced::split(line)).collect();
    (best >= fit(&by_spaces)).then_some(delimiter)
}

/// Counts rows of the usual width with a start, twice if they also begin with clean data. Between
/// equals, a split that gives several columns wins.
fn fit(rows: &[Vec<&str>]) -> (usize, bool) {
    let width = usual_width(&rows.iter().map(Vec::len).collect::<Vec<_>>());
    let score = |row: &Vec<&str>| {
        let mut shapes = row.iter().filter(|cell| !cell.is_empty()).map(|cell| Shape::of(cell));
        match shapes.next() {
            Some(first) if first.could_be_start() => 2,
            Some(first) if shapes.any(Shape::could_be_start) => 1 + usize::from(first.is_number()),
            _ => 0,
        }
    };
    (rows.iter().filter(|row| row.len() == width).map(score).sum(), width > 1)
}

pub(super) fn read(text: &str, delimiter: u8) -> Result<Sheet, Fault> {
    let mut reader = ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let (mut sheet, mut record) = (Sheet::default(), StringRecord::new());
    let (mut lines, mut comments) = (LineCounter::new(text), Comments::new(text));
    loop {
        // The reader's own line number is that of any blank lines before the record.
        let rest = text[reader.position().byte() as usize..].trim_start_matches('\n');
        let start = text.len() - rest.len();
        let place = Place::Line(lines.line_at(start));
        if rest.find('\n').unwrap_or(rest.len()) > MAX_LINE_BYTES {
            return Err(row_too_long(place));
        }
        let malformed = |reason: String| Problem::Malformed("CSV", reason).at(place);
        if !reader.read_record(&mut record).map_err(|error| malformed(error.to_string()))? {
            return Ok(sheet);
        }
        let written = text[start..reader.position().byte() as usize].trim_end();
        if has_runaway_quote(written, delimiter, record.len()) {
            return Err(malformed("a quotation mark opens here and never closes".to_owned()));
        }
        match comments.is_one(record.iter()) {
            true => sheet.push_comment(place, written)?,
            false => sheet.push(place, record.iter().map(unquoted))?,
        }
    }
}

/// Whether a record of `cells` cells runs over several lines by mistake: its quotation mark is never
/// closed, or only by a stray one so far down that whole rows of starts lie between.
fn has_runaway_quote(written: &str, delimiter: u8, cells: usize) -> bool {
    let is_row = |line: &str| {
        let mut parts = line.split(char::from(delimiter));
        parts.clone().count() == cells
            && parts.next().map(Shape::of).is_some_and(Shape::could_be_start)
    };
    written.contains('\n')
        && (written.len() > MAX_LINE_BYTES
            || !written.matches('"').count().is_multiple_of(2)
            || written.lines().skip(1).any(is_row))
}

/// After a space, as in `518, "RNBQKBNR"`, CSV leaves the quotes in the cell.
fn unquoted(cell: &str) -> &str {
    let cell = cell.trim();
    cell.strip_prefix('"').and_then(|inner| inner.strip_suffix('"')).unwrap_or(cell)
}
