//! Opening books for engines that do not know Chess960.

use std::{
    io::Write,
    path::{Path, PathBuf},
};

use mbi_positions::{Pair, Sp};

use crate::base::error::{Result, refuse};
use crate::base::hint::Setting;
use crate::publish::book::write_book;
use crate::publish::overwrite::{check_extension, refuse_inputs, write_output};
use crate::publish::tables::Format;
use crate::results::draw::DrawList;

/// The pattern of the back ranks whose king and rooks stand where they do in classical chess.
const CLASSICAL_SQUARES: &str = "R???K??R";

/// An opening book with the castling rights `KQkq`, which any engine can play as classical chess.
///
/// Such a book can hold only the 18 starts and the 324 pairs (Chess324) whose kings and rooks stand
/// on the classical squares. [`DrawList::classical_book`] makes one.
///
/// ```
/// use chess960_balance::{Filter, Run, parse_sp_list, starts::Colour, tables::Format};
///
/// let filter = Filter::new().side(Colour::White, parse_sp_list("R???K??R")?);
/// let list = Run::builtin()?.draw_list(&filter)?;
/// let mut book = Vec::new();
/// list.classical_book(Format::Epd)?.write(&mut book)?;
/// assert!(book.ends_with(b" w KQkq -\n"));
/// # Ok::<(), chess960_balance::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct ClassicalBook<'a> {
    list: &'a DrawList,
    format: Format,
}

/// Returns whether both sides' kings and rooks stand on the classical squares.
fn has_classical_squares(start: Pair) -> bool {
    let matches_pattern = |sp: Sp| {
        CLASSICAL_SQUARES
            .chars()
            .zip(sp.setup().chars())
            .all(|(wanted, piece)| wanted == '?' || wanted == piece)
    };
    matches_pattern(start.white()) && matches_pattern(start.black())
}

impl DrawList {
    /// Returns this list's starts as a book for engines that do not know Chess960.
    ///
    /// # Errors
    ///
    /// Fails if the format is neither [`Format::Epd`] nor [`Format::PgnBook`]. It also fails if a
    /// start has a king or a rook on another square, because such an engine would castle wrongly
    /// there, or not at all.
    pub fn classical_book(&self, format: Format) -> Result<ClassicalBook<'_>> {
        if !matches!(format, Format::Epd | Format::PgnBook) {
            refuse!(
                WrongFormat,
                [Setting::Format.to(Format::Epd), Setting::Format.to(Format::PgnBook)],
                "the castling rights KQkq are for books, and {format} is not a format for books"
            );
        }
        let unplayable = self.entries.iter().find(|(_, entry)| !has_classical_squares(entry.start));
        if let Some((name, _)) = unplayable {
            refuse!(
                InvalidSetting,
                [Setting::White.to(CLASSICAL_SQUARES), Setting::Black.to(CLASSICAL_SQUARES)],
                "an engine without Chess960 cannot castle in {name}: take only the starts in which \
                 both back ranks are {CLASSICAL_SQUARES}"
            );
        }
        Ok(ClassicalBook { list: self, format })
    }
}

impl ClassicalBook<'_> {
    /// Writes the book to `out`. As PGN, it has no `Variant` tag.
    ///
    /// # Errors
    ///
    /// Fails if writing to `out` fails.
    pub fn write(&self, out: &mut dyn Write) -> Result<()> {
        write_book(self.list, self.format, None, out)
    }

    /// Writes the book to a file, atomically.
    ///
    /// # Errors
    ///
    /// Fails if the file's extension names another format, if the file cannot be written, or if it
    /// is a source of the list, an event file or a part of a run.
    pub fn write_to(&self, file: impl AsRef<Path>) -> Result<()> {
        let file = file.as_ref();
        refuse_inputs(file, &self.input_files())?;
        let extension = if self.format == Format::PgnBook { "pgn" } else { "epd" };
        check_extension(file, &[extension])?;
        write_output(file, |out| self.write(out))
    }

    /// Returns the user's files that the list was made from.
    fn input_files(&self) -> Vec<PathBuf> {
        let sources = [Some(self.list.provenance()), self.list.consensus_provenance()];
        sources.into_iter().filter_map(|source| Some(source?.file()?.path.clone())).collect()
    }
}
