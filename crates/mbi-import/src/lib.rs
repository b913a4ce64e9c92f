//! The one reader of other people's files: lists of starts, starts with a value each, and games.
//!
//! It tells CSV, TSV, JSON, JSON Lines, workbooks, Parquet, EPD, PGN and archives by their content, and finds the header, the
//! key and the value by itself. Where a file can be read in two ways, the error names the flag that
//! settles it, and [`ReadOptions`] has a field for each flag.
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
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod archive;
mod cell;
mod details;
mod error;
mod format;
mod header;
mod json_field;
mod key_columns;
mod keys;
mod list;
mod names;
mod number;
mod options;
mod pgn;
mod sheet;
mod table;
mod unit;
mod value_column;
mod values;

use std::path::Path;

pub use archive::is_packed;
pub use details::Detail;
pub use error::ImportError;
pub use json_field::has_json_field;
pub use list::StartList;
pub use options::{Numbering, ReadOptions, Unit};
pub use pgn::{GameFiles, NoStart, PgnGame};
pub use values::ValueTable;

use error::Fault;

/// Reads a table of starts and their values.
///
/// Two columns of numbers with no header are the key and the value.
pub fn read_values(path: &Path, options: &ReadOptions) -> Result<ValueTable, ImportError> {
    ValueTable::read(path, options).map_err(|fault| fault.in_file(path))
}

/// Reads a file of text as it is, be it UTF-8 or UTF-16.
pub fn read_text(path: &Path) -> Result<String, ImportError> {
    let (bytes, _) = format::load(path).map_err(|problem| Fault::from(problem).in_file(path))?;
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}
