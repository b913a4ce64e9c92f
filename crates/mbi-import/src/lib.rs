//! Reads users' files: lists of starts, tables of starts with a value each, and games. A *start* is
//! a starting position, and its *value* is usually an engine's evaluation.
//!
//! The reader recognises CSV, TSV, JSON, JSON Lines, workbooks, Parquet, EPD, PGN and archives by
//! their contents. It never guesses. A *reading* is a choice of the columns that hold the starts
//! and the values, and a file is read only if exactly one reading fits. Otherwise the error shows
//! the first rows, and [`ImportError::remedies`] gives the [`ReadOptions`] for each possible
//! reading.
//!
//! ```
//! use mbi_import::{ReadOptions, read_values};
//! use mbi_positions::Sp;
//!
//! # let folder = tempfile::tempdir()?;
//! # let path = folder.path().join("table.csv");
//! std::fs::write(&path, "Club analysis\n\nSetup;Eval\nrnbqkbnr;+0,26\n")?;
//! let table = read_values(&path, &ReadOptions::default())?;
//! assert_eq!(table.centipawns()?, [(Sp::CLASSICAL.into(), 26)]);
//! assert_eq!(table.summary(), r#"Read 1 start from "Setup", and values in pawns from "Eval"."#);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A table passes through these private modules, in order:
//!
//! 1. `input` loads and unpacks the bytes.
//! 2. `format` parses them into a `Sheet`, which is rows of text cells.
//! 3. `table` finds the header and the rows of data, and gives each column its role.
//! 4. `reading` chooses the columns to read, or refuses.
//! 5. `list` or `values` reads the rows.

mod archive;
mod cell;
mod cell_buffer;
mod column;
mod details;
mod error;
mod fast_lookup;
mod format;
mod header;
mod input;
mod key;
mod limits;
mod list;
mod names;
mod nodes;
mod note;
mod number;
mod options;
mod peek;
mod pgn;
mod preview;
mod reading;
mod role;
mod sheet;
mod source;
mod starts;
mod table;
mod unit;
mod values;

use std::path::Path;

pub use archive::is_packed;
pub use details::Detail;
pub use error::{ImportError, Remedy};
pub use list::StartList;
pub use nodes::Effort;
pub use options::{Numbering, ReadOptions, StartKind, Unit};
pub use peek::text_passes;
pub use pgn::{GameFiles, NoStart, PgnGame};
pub use source::Contents;
pub use values::ValueTable;

use error::Fault;
use input::Input;

/// Reads a table of starts and their values.
///
/// Two columns of numbers with no header are the start and the value.
pub fn read_values(path: &Path, options: &ReadOptions) -> Result<ValueTable, ImportError> {
    source::values(path, options).map_err(|fault| fault.in_file(path))
}

/// Reads a table of values if a header or an option names a column of them, and otherwise a plain
/// list of starts of this kind. The file is read only once, so it may be a pipe, or `-` for
/// standard input.
///
/// A file is refused if it has numbers of no known meaning, which may or may not be its values.
pub fn read_source(
    path: &Path,
    options: &ReadOptions,
    kind: StartKind,
) -> Result<Contents, ImportError> {
    source::values_or_list(path, options, kind).map_err(|fault| fault.in_file(path))
}

/// Reads a text file in UTF-8 or UTF-16, and unpacks it first if it is packed.
pub fn read_text(path: &Path) -> Result<String, ImportError> {
    let input = Input::load(path).map_err(|problem| Fault::from(problem).in_file(path))?;
    Ok(encoding_rs::UTF_8.decode(&input.bytes).0.into_owned())
}
