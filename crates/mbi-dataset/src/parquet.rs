//! Writing a table as Parquet, through polars.

use std::io::{self, Write};

use polars::prelude::{self as pl, NamedFrom};

use crate::{Cell, Column};

/// The number of rows that are held in memory at a time, which is also the size of a row group.
const BATCH_ROWS: usize = 20_000;

/// Writes rows as Parquet, a batch at a time. The same rows give the same bytes.
pub fn write_parquet<R, E: From<io::Error>>(
    columns: &[Column<R>],
    mut rows: impl Iterator<Item = Result<R, E>>,
    out: &mut dyn Write,
) -> Result<(), E> {
    let mut next_frame = || -> Result<pl::DataFrame, E> {
        let batch: Vec<R> = rows.by_ref().take(BATCH_ROWS).collect::<Result<_, E>>()?;
        Ok(data_frame(columns, &batch).map_err(io::Error::other)?)
    };

    // The whole file is built in memory and then copied to `out`. If polars wrote to `out` itself,
    // an error such as a closed pipe would lose its `ErrorKind`.
    let mut bytes = Vec::new();
    let mut frame = next_frame()?;
    let mut writer =
        pl::ParquetWriter::new(&mut bytes).batched(frame.schema()).map_err(io::Error::other)?;
    while frame.height() > 0 {
        writer.write_batch(&frame).map_err(io::Error::other)?;
        frame = next_frame()?;
    }
    writer.finish().map_err(io::Error::other)?;
    drop(writer);
    Ok(out.write_all(&bytes)?)
}

fn data_frame<R>(columns: &[Column<R>], rows: &[R]) -> pl::PolarsResult<pl::DataFrame> {
    let columns = columns.iter().map(|column| pl::Column::from(series(column, rows)));
    pl::DataFrame::new(rows.len(), columns.collect())
}

/// Collects the cells of one column. They all have the type of the column's empty cell, so only one
/// of the four vectors is filled.
fn series<R>((name, cell_of): &Column<R>, rows: &[R]) -> pl::Series {
    let mut ints = Vec::new();
    let mut floats = Vec::new();
    let mut bools = Vec::new();
    let mut texts = Vec::new();
    for row in rows {
        match cell_of(Some(row)) {
            Cell::Int(number) => ints.push(number),
            Cell::Float(number) => floats.push(number),
            Cell::Bool(flag) => bools.push(flag),
            Cell::Text(text) => texts.push(if text.is_empty() { None } else { Some(text) }),
        }
    }

    match cell_of(None) {
        Cell::Int(_) => pl::Series::new((*name).into(), ints),
        Cell::Float(_) => pl::Series::new((*name).into(), floats),
        Cell::Bool(_) => pl::Series::new((*name).into(), bools),
        Cell::Text(_) => pl::Series::new((*name).into(), texts),
    }
}
