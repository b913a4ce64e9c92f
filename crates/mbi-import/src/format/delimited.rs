//! CSV and its kin.

use std::io::Cursor;

use csv::{Reader, ReaderBuilder, StringRecord};

use super::{
    comments::Comments,
    spaced,
    text::{LineCounter, MAX_LINE_BYTES, row_too_long, split_outside_quotes},
};
use crate::{
    cell::{self, Shape},
    error::{Fault, Place, Problem},
    sheet::{BATCH_ROWS, Sheet, UnreadRows, trim, usual_width},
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
    // In `5 Jan 2026,518` the spaces cut a clean 5 out too, but leave the delimiter in a cell.
    let keeps_delimiter = |row: &&Vec<&str>| {
        row.iter()
            .any(|cell| cell.contains(char::from(delimiter)) && Shape::of(cell) == Shape::Text)
    };
    let (starts, has_columns) = best;
    let has_tabs_throughout = delimiter == b'\t' && starts + 1 >= sample.len();
    let mostly_keeps_delimiter =
        2 * by_spaces.iter().filter(keeps_delimiter).count() > sample.len();
    let spaces_cut_across =
        has_columns && starts > 0 && (has_tabs_throughout || mostly_keeps_delimiter);
    (spaces_cut_across || best >= fit(&by_spaces)).then_some(delimiter)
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
            Some(_) if row.iter().any(|cell| cell::lists_starts(cell)) => 1,
            _ => 0,
        }
    };
    (rows.iter().filter(|row| row.len() == width).map(score).sum(), width > 1)
}

/// The rows of delimited text.
pub(super) struct Rows {
    reader: Reader<Cursor<String>>,
    delimiter: u8,
    lines: LineCounter,
    comments: Comments,
}

impl Rows {
    pub(super) fn new(text: String, delimiter: u8) -> Self {
        let comments = Comments::new(&text);
        let reader = ReaderBuilder::new()
            .delimiter(delimiter)
            .has_headers(false)
            .flexible(true)
            .from_reader(Cursor::new(text));
        Self { reader, delimiter, lines: LineCounter::default(), comments }
    }
}

impl UnreadRows for Rows {
    fn read_batch(&mut self, sheet: &mut Sheet) -> Result<bool, Fault> {
        let mut record = StringRecord::new();
        let full = sheet.len() + BATCH_ROWS;
        while sheet.len() < full {
            // The reader's own line number is that of any blank lines before the record.
            let text = self.reader.get_ref().get_ref();
            let rest = text[self.reader.position().byte() as usize..].trim_start_matches('\n');
            let start = text.len() - rest.len();
            let place = Place::Line(self.lines.line_at(text, start));
            if memchr::memchr(b'\n', rest.as_bytes()).unwrap_or(rest.len()) > MAX_LINE_BYTES {
                return Err(row_too_long(place));
            }
            let malformed = |reason: String| Problem::Malformed("CSV", reason).at(place);
            if !self.reader.read_record(&mut record).map_err(|e| malformed(e.to_string()))? {
                return Ok(false);
            }
            let end = self.reader.position().byte() as usize;
            let written = self.reader.get_ref().get_ref()[start..end].trim_end();
            if has_runaway_quote(written, self.delimiter, record.len()) {
                return Err(malformed("a quotation mark opens here and never closes".to_owned()));
            }
            if self.comments.is_one(record.iter()) {
                sheet.push_comment(place, written)?;
            } else {
                sheet.push(place, record.iter().map(unquoted))?;
            }
        }
        Ok(true)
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
    memchr::memchr(b'\n', written.as_bytes()).is_some()
        && (written.len() > MAX_LINE_BYTES
            || !written.matches('"').count().is_multiple_of(2)
            || written.lines().skip(1).any(is_row))
}

/// After a space, as in `518, "RNBQKBNR"`, CSV leaves the quotes in the cell.
fn unquoted(cell: &str) -> &str {
    let cell = trim(cell);
    cell.strip_prefix('"').and_then(|inner| inner.strip_suffix('"')).unwrap_or(cell)
}
