//! What the text formats share: decoding and lines.

use crate::error::{Fault, Place, Problem};

const MAX_LINE_MEGABYTES: usize = 1;
pub(super) const MAX_LINE_BYTES: usize = MAX_LINE_MEGABYTES * 1_000_000;
/// How many lines are looked at to tell the format.
pub(super) const SAMPLED_LINES: usize = 100;

/// Decodes UTF-8, or UTF-16 by its BOM, with plain line ends, spaces and minus signs.
///
/// Keys and values are ASCII, so an older encoding spoils only titles and notes.
pub(super) fn decode(bytes: Vec<u8>) -> String {
    const PLAIN: [(&str, &str); 4] =
        [("\u{a0}", " "), ("\u{2212}", "-"), ("\u{2013}", "-"), ("\u{feff}", "")];
    // Valid UTF-8 keeps its buffer, since a copy would double the memory for a large table.
    let mut text = String::from_utf8(bytes)
        .unwrap_or_else(|error| encoding_rs::UTF_8.decode(error.as_bytes()).0.into_owned());
    if memchr::memchr(b'\r', text.as_bytes()).is_some() {
        text = text.replace("\r\n", "\n");
        text = text.replace('\r', "\n");
    }
    if !text.is_ascii() {
        for (typed, plain) in PLAIN {
            if text.contains(typed) {
                text = text.replace(typed, plain);
            }
        }
    }
    text
}

pub(super) fn row_too_long(place: Place) -> Fault {
    Problem::TooLarge(MAX_LINE_MEGABYTES, "MB in one row").at(place)
}

/// The trimmed lines that hold something.
pub(super) fn lines(text: &str) -> impl Iterator<Item = Result<(Place, &str), Fault>> {
    let lines = (1..).map(Place::Line).zip(text.lines().map(str::trim));
    lines.filter(|(_, line)| !line.is_empty()).map(|(place, line)| match line.len() {
        ..=MAX_LINE_BYTES => Ok((place, line)),
        _ => Err(row_too_long(place)),
    })
}

/// The first lines that hold something, without comments unless there is nothing else.
pub(super) fn sample(text: &str) -> Result<Vec<&str>, Fault> {
    let lines = lines(text).take(SAMPLED_LINES).map(|line| line.map(|(_, line)| line));
    let mut lines = lines.collect::<Result<Vec<_>, _>>()?;
    if !lines.iter().all(|line| has_comment_mark(line)) {
        lines.retain(|line| !has_comment_mark(line));
    }
    Ok(lines)
}

pub(super) fn split_outside_quotes(line: &str, delimiter: char) -> impl Iterator<Item = &str> {
    let mut is_quoted = false;
    line.split(move |c: char| {
        is_quoted ^= c == '"';
        c == delimiter && !is_quoted
    })
}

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
    pub(super) fn line_at(&mut self, text: &str, offset: usize) -> u32 {
        let passed = &text.as_bytes()[self.offset..offset];
        self.line_ends += memchr::memchr_iter(b'\n', passed).count() as u32;
        self.offset = offset;
        self.line_ends + 1
    }
}
