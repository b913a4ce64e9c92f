//! Recognising the lines that people have commented out.

use super::text::{SAMPLED_LINES, has_comment_mark};
use crate::{cell::Shape, names::Name};

/// Tells comments from lines that only begin like one: a header such as `#,fen,eval`, a value such
/// as `#3` or `#N/A`, and the rows of a list that writes every start as `#518`.
///
/// It must see every line of the file, in order.
pub(super) struct CommentDetector {
    /// Whether the header can no longer follow, because a row of data or many other lines have
    /// come.
    is_below_header: bool,
    /// Whether `#5` at the beginning of a line is a start or a mate score, and not a comment.
    hash_numbers_are_data: bool,
    /// The number of lines without a comment mark, counted until `is_below_header` is set.
    unmarked_lines: usize,
}

impl CommentDetector {
    pub(super) fn new(text: &str) -> Self {
        let has_start_without_hash = text
            .lines()
            .filter_map(first_word)
            .take(SAMPLED_LINES)
            .any(|word| !word.starts_with('#') && Shape::of(word).could_be_start());
        Self {
            is_below_header: false,
            hash_numbers_are_data: !has_start_without_hash,
            unmarked_lines: 0,
        }
    }

    /// Returns whether the next line, which has these cells, is a comment.
    pub(super) fn is_comment<'c>(&mut self, mut cells: impl Iterator<Item = &'c str>) -> bool {
        let first = cells.next().unwrap_or_default().trim();
        if !has_comment_mark(first) {
            self.observe_unmarked_line(first, cells);
            return false;
        }

        let shape = Shape::of(first);
        if shape.could_be_start() {
            return !self.hash_numbers_are_data;
        }
        // `#N/A` is a missing value.
        if shape == Shape::Blank {
            return false;
        }
        let Some(after_hash) = first.strip_prefix('#') else { return true };
        if Shape::of(after_hash.trim()).is_start() {
            return true;
        }
        // A spreadsheet's `#REF!` or `#NAME?` is a faulty row, which must be reported.
        if first.ends_with(['!', '?']) && !first.contains(' ') {
            return false;
        }
        self.is_below_header || !is_header(first, cells)
    }

    fn observe_unmarked_line<'c>(
        &mut self,
        first: &str,
        mut others: impl Iterator<Item = &'c str>,
    ) {
        if self.is_below_header {
            return;
        }
        self.unmarked_lines += 1;
        self.is_below_header =
            Shape::of(first).could_be_start() || self.unmarked_lines > SAMPLED_LINES;

        // Under a header such as `eval,sp`, a row may begin with a mate score such as `#3`.
        if Name::new(first).mentions_a_value()
            && others.any(|cell| Name::new(cell).is_start_or_side())
        {
            self.hash_numbers_are_data = true;
        }
    }
}

fn first_word(line: &str) -> Option<&str> {
    line.split([' ', '\t', ',', ';', '|', '"']).find(|word| !word.is_empty())
}

/// Returns whether a line that begins with `#` is a header, as NumPy's `# sp eval` is.
fn is_header<'c>(first: &'c str, others: impl Iterator<Item = &'c str>) -> bool {
    let names: Vec<Name> = [first].into_iter().chain(others).map(Name::new).collect();
    names.len() > 1 && (names[0].is_counter() || names.iter().any(Name::is_start_or_side))
}
