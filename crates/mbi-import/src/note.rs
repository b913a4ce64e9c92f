//! Wording that the notes and summaries share.

use std::path::Path;

/// A file may have any number of comments, and a few notes on them are enough.
const MOST_NOTES: usize = 10;

/// As in `1 row` and `921,600 pairs`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    let mut digits = count.to_string();
    for at in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(at, ',');
    }
    format!("{digits} {noun}{}", if count == 1 { "" } else { "s" })
}

pub(crate) fn on_repeats(rows: usize) -> Option<String> {
    let rows = (rows > 0).then(|| counted(rows, "row"))?;
    Some(format!("it repeats an earlier start in {rows}, and each start counts once"))
}

/// Shortens a long list of notes, and names the file in each.
pub(crate) fn for_file(path: &Path, mut notes: Vec<String>) -> Vec<String> {
    if notes.len() > MOST_NOTES {
        let more = notes.len() - MOST_NOTES;
        notes.splice(MOST_NOTES.., [format!("{more} more are not used")]);
    }
    notes.iter().map(|note| format!("{}: {note}", path.display())).collect()
}
