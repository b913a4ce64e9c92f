//! Books for engines that do not know Chess960.

use std::{io::Write, path::Path};

use mbi_positions::{Castling, Pair, Sp};

use crate::base::error::{Result, refuse};
use crate::base::hint::Setting;
use crate::base::provenance::Provenance;
use crate::publish::book::{UnplayedGame, write_epd_with};
use crate::publish::overwrite::{ending_among, refuse_inputs, write_output};
use crate::publish::tables::Format;
use crate::results::draw::DrawList;

/// The back ranks whose king and rooks stand where they do in classical chess.
const CLASSICAL_SQUARES: &str = "R???K??R";

/// A book with the castling rights `KQkq`, which any engine can play as classical chess. It can hold the
/// 18 starts and the 324 pairs whose kings and rooks stand on the classical squares.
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

fn has_classical_squares(start: Pair) -> bool {
    let fits = |sp: Sp| {
        let mut files = CLASSICAL_SQUARES.chars().zip(sp.setup().chars());
        files.all(|(wanted, piece)| wanted == '?' || wanted == piece)
    };
    fits(start.white()) && fits(start.black())
}

impl DrawList {
    /// These starts as a book for engines that do not know Chess960.
    ///
    /// # Errors
    ///
    /// Fails if the format is no book's, or if a start has a king or a rook on another square. Such an
    /// engine would castle wrongly there, or not at all.
    pub fn classical_book(&self, format: Format) -> Result<ClassicalBook<'_>> {
        if !matches!(format, Format::Epd | Format::PgnBook) {
            refuse!(
                WrongFormat,
                [Setting::Format.to(Format::Epd), Setting::Format.to(Format::PgnBook)],
                "the castling rights KQkq are for books, and {format} is no book's format"
            );
        }
        let mut entries = self.entries.iter();
        if let Some((name, _)) = entries.find(|(_, entry)| !has_classical_squares(entry.start)) {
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
    /// Writes the book. Its PGN names no variant.
    ///
    /// # Errors
    ///
    /// Fails if writing does.
    pub fn write(&self, out: &mut dyn Write) -> Result<()> {
        for (name, entry) in &self.list.entries {
            if self.format == Format::PgnBook {
                UnplayedGame::of_book(entry.start, name).write(None, &[], out)?;
            } else {
                write_epd_with(entry.start, Castling::Sides, out)?;
            }
        }
        Ok(())
    }

    /// Writes the book to a file, whole or not at all.
    ///
    /// # Errors
    ///
    /// Fails if the file's name promises another format, or if it cannot be written, or is a source of
    /// the list, an event file or a part of a run.
    pub fn write_to(&self, file: impl AsRef<Path>) -> Result<()> {
        let file = file.as_ref();
        let sources = [Some(self.list.provenance()), self.list.consensus_provenance()];
        let inputs = sources.into_iter().flatten().filter_map(Provenance::file);
        refuse_inputs(file, &Vec::from_iter(inputs.map(|input| input.path.clone())))?;
        ending_among(file, &[if self.format == Format::PgnBook { "pgn" } else { "epd" }])?;
        write_output(file, |out| self.write(out))
    }
}
