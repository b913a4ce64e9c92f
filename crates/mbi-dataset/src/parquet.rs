//! Writing a table as Parquet, through polars.

use std::io::{self, Write};

use polars::prelude::{self as pl, NamedFrom};

use crate::{Cell, Column};

/// Rows held in memory at a time, and the size of a row group.
const BATCH_ROWS: usize = 20_000;

/// Writes rows as Parquet, a batch at a time. The same rows give the same bytes.
pub fn write_parquet<R, E: From<io::Error>>(
    columns: &[Column<R>],
    mut rows: impl Iterator<Item = Result<R, E>>,
    out: &mut dyn Write,
) -> Result<(), E> {
    let mut next_frame = || -> Result<pl::DataFrame, E> {
        let batch: Vec<R> = rows.by_ref().take(BATCH_ROWS).collect::<Result<_, E>>()?;
        Ok(frame(columns, &batch).map_err(io::Error::other)?)
    };
    // polars fills a buffer, so that errors of `out`, such as a closed pipe, keep their kind.
    let (mut bytes, mut frame) = (Vec::new(), next_frame()?);
    let writer = pl::ParquetWriter::new(&mut bytes).batched(frame.schema());
    let mut writer = writer.map_err(io::Error::other)?;
    while frame.height() > 0 {
        writer.write_batch(&frame).map_err(io::Error::other)?;
        frame = next_frame()?;
    }
    writer.finish().map_err(io::Error::other)?;
    drop(writer);
    Ok(out.write_all(&bytes)?)
}

fn frame<R>(columns: &[Column<R>], rows: &[R]) -> pl::PolarsResult<pl::DataFrame> {
    let series = columns.iter().map(|(name, cell)| {
        let (mut ints, mut floats, mut bools, mut texts) = (vec![], vec![], vec![], vec![]);
        for row in rows {
            match cell(Some(row)) {
                Cell::Int(number) => ints.push(number),
                Cell::Float(number) => floats.push(number),
                Cell::Bool(flag) => bools.push(flag),
                Cell::Text(text) => texts.push(Some(text).filter(|text| !text.is_empty())),
            }
        }
        match cell(None) {
            Cell::Int(_) => pl::Series::new((*name).into(), ints),
            Cell::Float(_) => pl::Series::new((*name).into(), floats),
            Cell::Bool(_) => pl::Series::new((*name).into(), bools),
            Cell::Text(_) => pl::Series::new((*name).into(), texts),
        }
    });
    pl::DataFrame::new(rows.len(), series.map(pl::Column::from).collect())
}
