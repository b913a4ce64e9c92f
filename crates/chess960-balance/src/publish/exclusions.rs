//! Reading the starts that a user's file names, to leave them out of a draw.

use std::path::Path;

use mbi_import::{ReadOptions, StartList};

use crate::base::error::{Result, refuse};
use crate::publish::event_text::is_event_file;
use crate::publish::tournament::Tournament;
use crate::results::values::Values;

impl Values {
    /// Reads the starts that `file` names, so that a draw can leave them out.
    ///
    /// The file may be a table, an EPD book, a PGN file or an event file. From an event, this takes
    /// every drawn start, including those of void draws. The starts are read as pairs if these
    /// values are of pairs.
    ///
    /// # Errors
    ///
    /// Fails if the file cannot be read or is ambiguous, if it names no start of the right kind, or
    /// if it has a row that may name a start but cannot be used.
    pub fn starts_named_in(
        &self,
        file: impl AsRef<Path>,
        options: &ReadOptions,
    ) -> Result<StartList> {
        let file = file.as_ref();
        if is_event_file(file) {
            self.starts_drawn_in_event(file)
        } else if self.has_pairs() {
            Ok(StartList::of_pairs(file, options)?)
        } else {
            Ok(StartList::of_positions(file, options)?)
        }
    }

    fn starts_drawn_in_event(&self, file: &Path) -> Result<StartList> {
        let event = Tournament::open(file)?;
        event.check()?;

        let mut list = StartList::default();
        for start in event.drawn_starts() {
            if self.has_pairs() || start.symmetric().is_some() {
                list.starts.push(start);
            } else {
                list.notes.push(format!("{}: the pair {start} is not used", file.display()));
            }
        }
        if list.starts.is_empty() {
            refuse!(
                Import,
                "the event {} has drawn no start to leave out: name another file",
                file.display()
            );
        }
        Ok(list)
    }
}
