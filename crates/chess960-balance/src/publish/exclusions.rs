//! The starts that a user's file names, to leave them out of a draw.

use std::path::Path;

use mbi_import::{ReadOptions, StartList};

use crate::base::error::{Result, refuse};
use crate::publish::event_text::is_event_file;
use crate::publish::tournament::Tournament;
use crate::results::values::Values;

impl Values {
    /// The starts that a file names, to leave them out of a draw: those of a table or an
    /// EPD book, of the games of a PGN file, or of an event's draws, the void ones too.
    ///
    /// # Errors
    ///
    /// Fails if the file cannot be read, can be read in two ways, names no start of these values'
    /// kind, or has a row that may name one and cannot be used.
    pub fn starts_named_in(
        &self,
        file: impl AsRef<Path>,
        options: &ReadOptions,
    ) -> Result<StartList> {
        let file = file.as_ref();
        if !is_event_file(file) {
            let read = if self.has_pairs() { StartList::of_pairs } else { StartList::of_positions };
            return Ok(read(file, options)?);
        }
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
