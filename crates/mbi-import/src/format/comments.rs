//! Lines that people have commented out.

use super::text::{SAMPLED_LINES, has_comment_mark};
use crate::{cell::Shape, names::Name};

/// Tells comments from the lines that only begin like one: a header such as `#,fen,eval`, a value
/// such as `#3` or `#N/A`, and lists that write every start as `#518`.
pub(super) struct Comments {
    /// Whether a line with no mark has begun with a start, or the header's place is long past.
    below_header: bool,
    /// Whether `#5` at the head of a line is a start or a mate, and no row put aside.
    marks_numbers: bool,
    unmarked_lines: usize,
}

impl Comments {
    pub(super) fn new(text: &str) -> Self {
        let mut words = text.lines().filter_map(first_word).take(SAMPLED_LINES);
        let has_plain_start =
            words.any(|word| !word.starts_with('#') && Shape::of(word).could_be_start());
        Self { below_header: false, marks_numbers: !has_plain_start, unmarked_lines: 0 }
    }

    /// Whether the next line, whose cells these are, is a comment.
    pub(super) fn is_one<'c>(&mut self, mut cells: impl Iterator<Item = &'c str>) -> bool {
        let first = cells.next().unwrap_or_default().trim();
        if !has_comment_mark(first) {
            if !self.below_header {
                self.unmarked_lines += 1;
                self.below_header =
                    Shape::of(first).could_be_start() || self.unmarked_lines > SAMPLED_LINES;
                let heads_values = Name::new(first).mentions_a_value();
                self.marks_numbers |= heads_values && cells.any(|cell| Name::new(cell).is_key());
            }
            return false;
        }
        let shape = Shape::of(first);
        if shape.could_be_start() {
            !self.marks_numbers
        } else if shape == Shape::Blank {
            false
        } else if !first.starts_with('#') || Shape::of(first[1..].trim()).is_start() {
            true
        } else if first.ends_with(['!', '?']) && !first.contains(' ') {
            // A spreadsheet's `#REF!` is a spoiled row, to be reported.
            false
        } else {
            self.below_header || !is_header(first, cells)
        }
    }
}

fn first_word(line: &str) -> Option<&str> {
    line.split([' ', '\t', ',', ';', '|', '"']).find(|word| !word.is_empty())
}

/// Whether a line that begins with `#` names a key, as NumPy's `# sp eval` does.
fn is_header<'c>(first: &'c str, others: impl Iterator<Item = &'c str>) -> bool {
    let names: Vec<Name> = [first].into_iter().chain(others).map(Name::new).collect();
    names.len() > 1 && (names[0].is_counter() || names.iter().any(Name::is_key))
}
