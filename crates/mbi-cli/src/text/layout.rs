//! Wrapping text, and setting it beside labels.

use std::{io, iter};

/// The columns of the smallest common terminal.
pub(super) const WIDTH: usize = 80;
const LABEL_WIDTH: usize = 13;

/// Breaks a long sentence into lines.
pub fn paragraph(text: &str) -> String {
    wrap(text, WIDTH).join("\n")
}

/// Writes a label with its text beside it, in as many lines as the text needs.
pub fn write_labelled(out: &mut dyn io::Write, label: &str, text: &str) -> io::Result<()> {
    labelled_lines(label, LABEL_WIDTH, text, WIDTH).try_for_each(|line| writeln!(out, "{line}"))
}

/// The lines of a label and its text, each of at most `width` columns unless one word is longer.
pub(super) fn labelled_lines(
    label: &str,
    label_width: usize,
    text: &str,
    width: usize,
) -> impl Iterator<Item = String> {
    let labels = iter::once(label).chain(iter::repeat(""));
    let lines = text.lines().flat_map(move |line| wrap(line, width.saturating_sub(label_width)));
    labels.zip(lines).map(move |(label, line)| format!("{label:label_width$}{line}"))
}

/// The width of a column that holds these labels, with a gap after them.
pub(super) fn label_width(rows: &[(&str, String)]) -> usize {
    rows.iter().map(|(label, _)| label.len() + 2).max().unwrap_or(0)
}

/// Lines of a label and its text, with the texts in one column. Nothing is wrapped, so that a hash or
/// a path can be copied. A label without text is left out.
pub fn fields<const N: usize>(rows: [(&str, String); N]) -> String {
    let label_width = label_width(&rows);
    let lines =
        rows.iter().flat_map(|(label, text)| labelled_lines(label, label_width, text, usize::MAX));
    lines.map(|line| line + "\n").collect()
}

fn wrap(text: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        // A move number takes the room of its move as well, so that no line ends with one.
        let is_move_number =
            word.strip_suffix('.').is_some_and(|number| number.parse::<u8>().is_ok());
        let room = if is_move_number { word.len() + " Nbxd2+".len() } else { word.len() };
        match lines.last_mut() {
            Some(line) if line.len() + 1 + room <= width => *line += &format!(" {word}"),
            _ => lines.push(word.into()),
        }
    }
    lines
}
