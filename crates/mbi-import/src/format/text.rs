//! What the text formats share: decoding and lines.

use crate::error::{Fault, Location, Problem};

const MAX_LINE_MEGABYTES: usize = 1;
pub(super) const MAX_LINE_BYTES: usize = MAX_LINE_MEGABYTES * 1_000_000;
/// The number of lines that are used to recognise the format.
pub(super) const SAMPLED_LINES: usize = 100;

/// Decodes UTF-8, or UTF-16 with a byte order mark, and normalizes line ends, spaces and minus
/// signs.
///
/// Starts and values are ASCII, so an older encoding spoils only titles and notes.
pub(super) fn decode(bytes: Vec<u8>) -> String {
    // A no-break space, a minus sign, an en dash and a byte order mark.
    const REPLACEMENTS: [(&str, &str); 4] =
        [("\u{a0}", " "), ("\u{2212}", "-"), ("\u{2013}", "-"), ("\u{feff}", "")];

    // Valid UTF-8 keeps its buffer, since a copy would double the memory for a large table.
    let mut text = String::from_utf8(bytes)
        .unwrap_or_else(|error| encoding_rs::UTF_8.decode(error.as_bytes()).0.into_owned());
    if memchr::memchr(b'\r', text.as_bytes()).is_some() {
        text = text.replace("\r\n", "\n");
        text = text.replace('\r', "\n");
    }
    if !text.is_ascii() {
        for (typographic, plain) in REPLACEMENTS {
            if text.contains(typographic) {
                text = text.replace(typographic, plain);
            }
        }
    }
    text
}

pub(super) fn row_too_long(location: Location) -> Fault {
    Problem::TooLarge(MAX_LINE_MEGABYTES, "MB in one row").at(location)
}

/// Returns the lines that are not blank, trimmed and with their locations.
pub(super) fn lines(text: &str) -> impl Iterator<Item = Result<(Location, &str), Fault>> {
    let locations = (1..).map(Location::Line);
    locations
        .zip(text.lines().map(str::trim))
        .filter(|(_, line)| !line.is_empty())
        .map(check_length)
}

fn check_length((location, line): (Location, &str)) -> Result<(Location, &str), Fault> {
    if line.len() > MAX_LINE_BYTES {
        return Err(row_too_long(location));
    }
    Ok((location, line))
}

/// Returns the first lines that are not blank. Comments are left out, unless there is nothing else.
pub(super) fn sample(text: &str) -> Result<Vec<&str>, Fault> {
    let mut sample = Vec::new();
    for line in lines(text).take(SAMPLED_LINES) {
        let (_, line) = line?;
        sample.push(line);
    }
    if !sample.iter().all(|line| has_comment_mark(line)) {
        sample.retain(|line| !has_comment_mark(line));
    }
    Ok(sample)
}

pub(super) fn split_outside_quotes(line: &str, delimiter: char) -> impl Iterator<Item = &str> {
    let mut is_quoted = false;
    line.split(move |c: char| {
        is_quoted ^= c == '"';
        c == delimiter && !is_quoted
    })
}

/// Returns whether a line begins like a comment, or like a code fence of Markdown.
pub(super) fn has_comment_mark(line: &str) -> bool {
    line.starts_with('#') || line.starts_with("//") || line.starts_with("```")
}

/// Turns rising byte offsets of one text into line numbers.
#[derive(Default)]
pub(super) struct LineCounter {
    offset: usize,
    line_ends: u32,
}

impl LineCounter {
    /// Returns the number of the line that holds `offset`, which must not be below the last one
    /// asked for.
    pub(super) fn line_at(&mut self, text: &str, offset: usize) -> u32 {
        let passed = &text.as_bytes()[self.offset..offset];
        self.line_ends += memchr::memchr_iter(b'\n', passed).count() as u32;
        self.offset = offset;
        self.line_ends + 1
    }
}
