//! Limits on the size of a table, so that no file can use up the memory.
//!
//! Our largest export, the encyclopedia of all pairs, is well inside each of them.

use crate::error::Problem;

const MAX_MEGABYTES: usize = 512;
pub(crate) const MAX_BYTES: usize = MAX_MEGABYTES * 1_000_000;
pub(crate) const MAX_ROWS: usize = 2_000_000;
pub(crate) const MAX_COLUMNS: usize = 1_000;
const MAX_CELLS: usize = 50_000_000;

pub(crate) fn check_bytes(bytes: usize) -> Result<(), Problem> {
    if bytes > MAX_BYTES { Err(Problem::TooLarge(MAX_MEGABYTES, "MB")) } else { Ok(()) }
}

pub(crate) fn check_rows(rows: usize) -> Result<(), Problem> {
    if rows > MAX_ROWS { Err(Problem::TooLarge(MAX_ROWS, "rows")) } else { Ok(()) }
}

pub(crate) fn check_columns(columns: usize) -> Result<(), Problem> {
    if columns > MAX_COLUMNS { Err(Problem::TooLarge(MAX_COLUMNS, "columns")) } else { Ok(()) }
}

pub(crate) fn check_cells(cells: usize) -> Result<(), Problem> {
    if cells > MAX_CELLS { Err(Problem::TooLarge(MAX_CELLS, "cells")) } else { Ok(()) }
}
