//! Text whose cells are separated by commas, semicolons, tabs or bars.

use std::io::Cursor;

use csv::{Reader, ReaderBuilder, StringRecord};

use super::{
    comments::CommentDetector,
    spaced,
    text::{LineCounter, MAX_LINE_BYTES, row_too_long, split_outside_quotes},
};
use crate::{
    cell::{self, Shape},
    error::{Fault, Location, Problem},
    sheet::{BATCH_ROWS, Sheet, UnreadRows, trim, usual_width},
};

/// The delimiters, in order of preference. The comma is last because it is also a decimal mark:
/// `518;0,26` splits well at either.
const DELIMITERS: [u8; 4] = *b"\t;|,";
/// Only this many bytes of each line are used to find the delimiter.
const SAMPLED_BYTES: usize = 2_000;

/// Returns the delimiter that splits the sampled lines best, or `None` if spaces split them better.
pub(super) fn find_delimiter(sample: &[&str]) -> Option<u8> {
    let lines: Vec<&str> =
        sample.iter().map(|line| &line[..line.floor_char_boundary(SAMPLED_BYTES)]).collect();

    // `max_by_key` returns the last of equals, so reversing prefers the earlier delimiter.
    let (delimiter, quality) = DELIMITERS
        .into_iter()
        .rev()
        .map(|delimiter| (delimiter, SplitQuality::of(&split_lines(&lines, delimiter))))
        .max_by_key(|(_, quality)| *quality)?;

    let split_at_spaces: Vec<Vec<&str>> = lines.iter().map(|line| spaced::split(line)).collect();
    if quality >= SplitQuality::of(&split_at_spaces) {
        return Some(delimiter);
    }

    // Spaces can score better by accident. In `5 Jan 2026,518` they cut out a 5, which could be a
    // start, but they leave the delimiter inside a cell.
    let rows_with_delimiter =
        split_at_spaces.iter().filter(|row| has_delimiter_in_text(row, delimiter)).count();
    let has_tabs_throughout = delimiter == b'\t' && quality.score + 1 >= lines.len();
    let spaces_split_cells = has_tabs_throughout || 2 * rows_with_delimiter > lines.len();
    (quality.has_several_columns && quality.score > 0 && spaces_split_cells).then_some(delimiter)
}

fn split_lines<'t>(lines: &[&'t str], delimiter: u8) -> Vec<Vec<&'t str>> {
    let split = |line| split_outside_quotes(line, delimiter.into()).map(unquote).collect();
    lines.iter().copied().map(split).collect()
}

fn has_delimiter_in_text(row: &[&str], delimiter: u8) -> bool {
    row.iter().any(|cell| cell.contains(char::from(delimiter)) && Shape::of(cell) == Shape::Text)
}

/// How well one way of splitting lines into cells works. Greater is better, and the fields are
/// compared in order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct SplitQuality {
    /// The sum of [`row_score`] over the rows of the usual width.
    score: usize,
    has_several_columns: bool,
}

impl SplitQuality {
    fn of(rows: &[Vec<&str>]) -> Self {
        let widths: Vec<usize> = rows.iter().map(Vec::len).collect();
        let width = usual_width(&widths);
        let score = rows.iter().filter(|row| row.len() == width).map(|row| row_score(row)).sum();
        Self { score, has_several_columns: width > 1 }
    }
}

/// Gives a row 1 if it holds a start, and 2 if it also begins with a start or a number.
fn row_score(row: &[&str]) -> usize {
    let mut shapes = row.iter().filter(|cell| !cell.is_empty()).map(|cell| Shape::of(cell));
    let Some(first) = shapes.next() else { return 0 };
    if first.could_be_start() {
        2
    } else if shapes.any(Shape::could_be_start) {
        if first.is_number() { 2 } else { 1 }
    } else if row.iter().any(|cell| cell::lists_starts(cell)) {
        1
    } else {
        0
    }
}

/// A reader for the rows of delimited text.
pub(super) struct Rows {
    reader: Reader<Cursor<String>>,
    delimiter: u8,
    lines: LineCounter,
    comments: CommentDetector,
}

impl Rows {
    pub(super) fn new(text: String, delimiter: u8) -> Self {
        let comments = CommentDetector::new(&text);
        let reader = ReaderBuilder::new()
            .delimiter(delimiter)
            .has_headers(false)
            .flexible(true)
            .from_reader(Cursor::new(text));
        Self { reader, delimiter, lines: LineCounter::default(), comments }
    }

    /// Returns how many bytes of the text have been read.
    fn offset(&self) -> usize {
        self.reader.position().byte() as usize
    }
}

impl UnreadRows for Rows {
    fn read_batch(&mut self, sheet: &mut Sheet) -> Result<bool, Fault> {
        let mut record = StringRecord::new();
        let batch_end = sheet.len() + BATCH_ROWS;
        while sheet.len() < batch_end {
            // Lines are counted here, because the CSV reader would give a record the number of the
            // first blank line above it.
            let text = self.reader.get_ref().get_ref();
            let rest = text[self.offset()..].trim_start_matches('\n');
            let start = text.len() - rest.len();
            let location = Location::Line(self.lines.line_at(text, start));
            let line_length = memchr::memchr(b'\n', rest.as_bytes()).unwrap_or(rest.len());
            if line_length > MAX_LINE_BYTES {
                return Err(row_too_long(location));
            }

            let malformed = |reason: String| Problem::Malformed("CSV", reason).at(location);
            if !self.reader.read_record(&mut record).map_err(|e| malformed(e.to_string()))? {
                return Ok(false);
            }
            let raw_record = self.reader.get_ref().get_ref()[start..self.offset()].trim_end();
            if has_runaway_quote(raw_record, self.delimiter, record.len()) {
                return Err(malformed("a quotation mark opens here and never closes".to_owned()));
            }

            if self.comments.is_comment(record.iter()) {
                sheet.push_comment(location, raw_record)?;
            } else {
                sheet.push(location, record.iter().map(unquote))?;
            }
        }
        Ok(true)
    }
}

/// Returns whether a record runs over several lines by mistake. Its quotation mark is then either
/// never closed, or closed by a stray mark so far down that whole rows of starts lie between.
fn has_runaway_quote(raw_record: &str, delimiter: u8, cell_count: usize) -> bool {
    if memchr::memchr(b'\n', raw_record.as_bytes()).is_none() {
        return false;
    }
    let looks_like_row = |line: &str| {
        let cells: Vec<&str> = line.split(char::from(delimiter)).collect();
        cells.len() == cell_count && Shape::of(cells[0]).could_be_start()
    };
    raw_record.len() > MAX_LINE_BYTES
        || !raw_record.matches('"').count().is_multiple_of(2)
        || raw_record.lines().skip(1).any(looks_like_row)
}

/// Trims a cell and removes its quotation marks. The CSV reader leaves those that follow a space,
/// as in `518, "RNBQKBNR"`.
fn unquote(cell: &str) -> &str {
    let cell = trim(cell);
    cell.strip_prefix('"').and_then(|inner| inner.strip_suffix('"')).unwrap_or(cell)
}
