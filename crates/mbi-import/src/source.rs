//! The steps from a file's path to its table of values or its list of starts.

use std::path::Path;

use crate::{
    ImportError, ReadOptions, StartKind, StartList, ValueTable,
    column::{Column, labels},
    error::{Fault, Problem},
    format::{self, ParsedFile},
    input::Input,
    reading,
    role::Role,
    table::Table,
};

/// What [`read_source`](crate::read_source) found in a file.
#[derive(Debug, Clone)]
#[expect(clippy::large_enum_variant, reason = "there is one for a whole file")]
pub enum Contents {
    /// Starts with a value each.
    Values(ValueTable),
    /// Starts alone.
    List(StartList),
}

impl StartList {
    /// Reads starts of equal back ranks. A table's row with two different ones is refused.
    pub fn of_positions(path: &Path, options: &ReadOptions) -> Result<Self, ImportError> {
        list(path, options, StartKind::Positions).map_err(|fault| fault.in_file(path))
    }

    /// Reads pairs. Two columns of numbers or back ranks with no header are White's and Black's.
    pub fn of_pairs(path: &Path, options: &ReadOptions) -> Result<Self, ImportError> {
        list(path, options, StartKind::Pairs).map_err(|fault| fault.in_file(path))
    }
}

/// Reads a file as a table of values.
pub(crate) fn values(path: &Path, options: &ReadOptions) -> Result<ValueTable, Fault> {
    let input = Input::load(path)?;
    if format::is_pgn(&input.bytes) {
        return Err(Problem::PgnHasNoValues.into());
    }
    let ParsedFile { sheet, unread } = parse_enough(input.bytes, options)?;
    ValueTable::read(&Table::new(&sheet, options)?, unread, options, path, input.sha256)
}

/// Reads a file as a list of starts.
fn list(path: &Path, options: &ReadOptions, kind: StartKind) -> Result<StartList, Fault> {
    let input = Input::load(path)?;
    let list = if format::is_pgn(&input.bytes) {
        StartList::of_games(&input.bytes, &input.unread_members, kind)?
    } else {
        let mut parsed = format::parse(input.bytes)?;
        parsed.read_to_end()?;
        StartList::of_table(&Table::new(&parsed.sheet, options)?, options, kind)?
    };
    Ok(list.with_file(path, input.sha256))
}

/// Reads a file as a table of values if a header or an option names any, and otherwise as a list.
pub(crate) fn values_or_list(
    path: &Path,
    options: &ReadOptions,
    kind: StartKind,
) -> Result<Contents, Fault> {
    let input = Input::load(path)?;
    if format::is_pgn(&input.bytes) {
        if options.column.is_some() {
            return Err(Problem::PgnHasNoValues.into());
        }
        let list = StartList::of_games(&input.bytes, &input.unread_members, kind)?;
        return Ok(Contents::List(list.with_file(path, input.sha256)));
    }

    let ParsedFile { sheet, unread } = parse_enough(input.bytes, options)?;
    let table = Table::new(&sheet, options)?;
    if reading::names_values(&table, options) {
        return ValueTable::read(&table, unread, options, path, input.sha256).map(Contents::Values);
    }

    reading::check_has_no_values(&table, options, kind)?;
    let mut list = StartList::of_table(&table, options, kind)?;
    let keys = reading::of_list(&table, options, kind)?;
    let numbers = labels(reading::unknown_numbers(&table, &keys));
    if !numbers.is_empty() {
        list.notes.push(format!("it is read as a plain list, without the numbers in {numbers}"));
    }
    Ok(Contents::List(list.with_file(path, input.sha256)))
}

/// Parses as many rows as it takes to classify the columns. The first batch will do if it shows the
/// column of values, or if an option names that column. The rest of a large table then never has to
/// be held whole.
fn parse_enough(bytes: Vec<u8>, options: &ReadOptions) -> Result<ParsedFile, Fault> {
    let mut parsed = format::parse(bytes)?;
    if parsed.unread.is_some() {
        let table = Table::new(&parsed.sheet, options)?;
        let shows_values = reading::names_values(&table, options)
            && table.with_role(Role::Value).all(Column::holds_numbers);
        if options.column.is_none() && !shows_values {
            parsed.read_to_end()?;
        }
    }
    Ok(parsed)
}
