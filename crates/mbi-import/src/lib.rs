//! The one reader of other people's files: lists of starts, starts with a value each, and games.
//!
//! It tells CSV, TSV, JSON, JSON Lines, Parquet, EPD, PGN and archives by their content, and finds the header, the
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
mod error;
mod format;
mod header;
mod json_field;
mod key_columns;
mod keys;
mod names;
mod number;
mod options;
mod pgn;
mod sheet;
mod table;
mod unit;
mod value_column;
mod values;

use std::{collections::HashSet, path::Path};

use mbi_positions::{Pair, Sp};

pub use archive::is_packed;
pub use error::ImportError;
pub use json_field::has_json_field;
pub use options::{Numbering, ReadOptions, Unit};
pub use pgn::{GameFiles, NoStart, PgnGame};
pub use values::ValueTable;

use error::{Fault, Problem};
use key_columns::Purpose;
use keys::Keys;
use table::Table;

/// Reads a list of pairs in the file's order, each once. A symmetric start is a pair too.
///
/// Two columns of numbers or ranks with no header are White's and Black's.
pub fn read_starts(path: &Path, options: &ReadOptions) -> Result<Vec<Pair>, ImportError> {
    read_list(path, options, Purpose::Pairs, Ok).map_err(|fault| fault.in_file(path))
}

/// Reads a list of symmetric starts in the file's order, each once. Any other pair is an error.
pub fn read_positions(path: &Path, options: &ReadOptions) -> Result<Vec<Sp>, ImportError> {
    let symmetric = |pair: Pair| pair.symmetric().ok_or(Problem::Asymmetric(pair));
    read_list(path, options, Purpose::Positions, symmetric).map_err(|fault| fault.in_file(path))
}

/// Reads a list as [`read_positions`] does, but passes over any pair of different ranks.
pub fn read_positions_among(path: &Path, options: &ReadOptions) -> Result<Vec<Sp>, ImportError> {
    let starts =
        read_list(path, options, Purpose::Positions, Ok).map_err(|fault| fault.in_file(path))?;
    Ok(starts.into_iter().filter_map(Pair::symmetric).collect())
}

/// Reads a table of starts and their values.
///
/// Two columns of numbers with no header are the key and the value.
pub fn read_values(path: &Path, options: &ReadOptions) -> Result<ValueTable, ImportError> {
    ValueTable::read(path, options).map_err(|fault| fault.in_file(path))
}

/// Reads a file of text as it is, be it UTF-8 or UTF-16.
pub fn read_text(path: &Path) -> Result<String, ImportError> {
    let bytes = format::load(path).map_err(|problem| Fault::from(problem).in_file(path))?;
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

fn starts_of_games(mut bytes: &[u8]) -> Result<Vec<Pair>, Problem> {
    let (mut seen, mut starts) = (HashSet::new(), Vec::new());
    pgn::scan(&mut bytes, false, &mut |game, _| {
        let start = game.start.ok().or(game.has_classical_fen.then_some(Sp::CLASSICAL.into()));
        starts.extend(start.filter(|start| seen.insert(*start)))
    })?;
    if starts.is_empty() { Err(Problem::NoGameWithStart) } else { Ok(starts) }
}

fn read_list<T>(
    path: &Path,
    options: &ReadOptions,
    purpose: Purpose,
    convert: impl Fn(Pair) -> Result<T, Problem>,
) -> Result<Vec<T>, Fault> {
    let bytes = format::load(path)?;
    if format::is_pgn(&bytes) {
        return Ok(starts_of_games(&bytes)?.into_iter().map(convert).collect::<Result<_, _>>()?);
    }
    let sheet = format::parse(bytes)?;
    let table = Table::new(&sheet, options)?;
    let keys = Keys::find(&table, options, purpose)?;
    let mut seen = HashSet::new();
    let mut list = Vec::new();
    for entry in keys.rows() {
        let (row, pair) = entry?;
        if seen.insert(pair) {
            list.push(convert(pair).map_err(|problem| problem.at(row.place))?);
        }
    }
    Ok(list)
}
