//! Wraps text to the width of a terminal, and lays it out beside labels.

use std::io::{self, Write};

/// The width of the smallest common terminal, in columns.
pub(super) const TERMINAL_WIDTH: usize = 80;
/// The width of the labels of [`write_labelled`], with the gap after them.
const LABEL_WIDTH: usize = 13;
/// The least number of spaces between a label and its text.
const LABEL_GAP: usize = 2;
/// The room that is kept after a move number for its move.
const MOVE_WIDTH: usize = " Nbxd2+".len();

/// Wraps `text` to the width of the terminal.
pub fn paragraph(text: &str) -> String {
    wrap(text, TERMINAL_WIDTH).join("\n")
}

/// Writes `label` with `text` beside it, wrapped to the width of the terminal.
pub fn write_labelled(out: &mut dyn Write, label: &str, text: &str) -> io::Result<()> {
    for line in labelled_lines(label, LABEL_WIDTH, text, TERMINAL_WIDTH) {
        writeln!(out, "{line}")?;
    }
    Ok(())
}

/// Lays out rows of a label and a text in two columns, and leaves out a row whose text is empty.
///
/// Nothing is wrapped, so that a hash or a path can be copied.
pub fn fields(rows: &[(&str, String)]) -> String {
    let lines = labelled_rows(rows, usize::MAX);
    lines.into_iter().map(|line| line + "\n").collect()
}

/// Lays out rows of a label and a text in two columns, wrapped to `width`.
pub(super) fn labelled_rows(rows: &[(&str, String)], width: usize) -> Vec<String> {
    let label_width = rows.iter().map(|(label, _)| label.len() + LABEL_GAP).max().unwrap_or(0);
    rows.iter().flat_map(|(label, text)| labelled_lines(label, label_width, text, width)).collect()
}

/// Wraps `text` to `width`, with `label` before the first line and an indent before the others.
fn labelled_lines(label: &str, label_width: usize, text: &str, width: usize) -> Vec<String> {
    let text_width = width.saturating_sub(label_width);
    let mut lines = Vec::new();
    for line in text.lines().flat_map(|line| wrap(line, text_width)) {
        let prefix = if lines.is_empty() { label } else { "" };
        lines.push(format!("{prefix:label_width$}{line}"));
    }
    lines
}

/// Breaks `text` at spaces into lines of at most `width` columns. A longer word is not broken.
fn wrap(text: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        // A move number needs room for its move as well, so that no line ends between the two.
        let room = if is_move_number(word) { word.len() + MOVE_WIDTH } else { word.len() };
        match lines.last_mut() {
            Some(line) if line.len() + 1 + room <= width => {
                line.push(' ');
                line.push_str(word);
            }
            _ => lines.push(word.into()),
        }
    }
    lines
}

/// Returns whether `word` is a move number such as `12.`.
fn is_move_number(word: &str) -> bool {
    word.strip_suffix('.').is_some_and(|number| number.parse::<u8>().is_ok())
}
