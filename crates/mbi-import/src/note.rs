//! Wording that the notes and summaries share.

use std::path::Path;

/// The most notes that are shown for one file, which may have any number of comments to note.
const MAX_NOTES: usize = 10;

/// Writes a count with its noun, as in `1 row` and `921,600 pairs`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    let plural = if count == 1 { "" } else { "s" };
    format!("{} {noun}{plural}", with_commas(count))
}

fn with_commas(number: usize) -> String {
    if number < 1000 {
        number.to_string()
    } else {
        format!("{},{:03}", with_commas(number / 1000), number % 1000)
    }
}

/// Returns the note for this many rows that repeat a start, if there are any.
pub(crate) fn on_repeats(rows: usize) -> Option<String> {
    if rows == 0 {
        return None;
    }
    let rows = counted(rows, "row");
    Some(format!("it repeats an earlier start in {rows}, and each start counts once"))
}

/// Shortens a long list of notes, and puts the file's name before each.
pub(crate) fn for_file(path: &Path, mut notes: Vec<String>) -> Vec<String> {
    if notes.len() > MAX_NOTES {
        let omitted = notes.len() - MAX_NOTES;
        notes.truncate(MAX_NOTES);
        notes.push(format!("{omitted} more are not used"));
    }
    notes.iter().map(|note| format!("{}: {note}", path.display())).collect()
}
