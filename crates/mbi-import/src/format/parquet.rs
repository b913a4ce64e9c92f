//! Parquet, through polars.

use std::{io::Cursor, panic};

use polars::prelude::{AnyValue, ArrowDataType, ParquetReader, PolarsError, SerReader};

use crate::{
    error::{Fault, Place, Problem},
    number,
    sheet::{Sheet, UNREADABLE, check_size},
};

pub(super) fn read(bytes: Vec<u8>) -> Result<Sheet, Fault> {
    // polars panics on some damaged files.
    panic::catch_unwind(|| read_sheet(bytes))
        .unwrap_or_else(|_| Err(Problem::Malformed("Parquet", "it is damaged".to_owned()).into()))
}

fn read_sheet(bytes: Vec<u8>) -> Result<Sheet, Fault> {
    let mut reader = ParquetReader::new(Cursor::new(bytes));
    let schema = reader.schema().map_err(malformed)?;
    // A small file can unpack to any size, so the limits apply to what it says it holds.
    let metadata = reader.get_metadata().map_err(malformed)?;
    let sizes = metadata.row_groups.iter().map(|group| group.total_byte_size());
    let rows = metadata.num_rows;
    check_size(sizes.fold(0, usize::saturating_add), rows, rows.saturating_mul(schema.len()))?;

    let mut sheet = Sheet::default();
    sheet.names = schema.iter_names().map(|name| name.to_string()).collect();
    let readable = schema.iter_values().filter(|field| is_readable(field.dtype()));
    let readable = readable.map(|field| field.name.to_string()).collect();
    let frame =
        reader.with_columns(Some(readable)).set_rechunk(true).finish().map_err(malformed)?;
    let columns: Vec<_> = sheet.names.iter().map(|name| frame.column(name).ok()).collect();
    for row in 0..frame.height() {
        let cells = columns.iter().map(|column| match column {
            Some(column) => column.get(row).map(cell),
            None => Ok(UNREADABLE.to_owned()),
        });
        let cells = cells.collect::<Result<Vec<_>, _>>().map_err(malformed)?;
        sheet.push(Place::Row(row as u32 + 1), cells.iter().map(String::as_str))?;
    }
    Ok(sheet)
}

/// polars needs a cargo feature for each other type, and panics without it.
fn is_readable(dtype: &ArrowDataType) -> bool {
    use ArrowDataType::*;
    match dtype {
        Dictionary(_, values, _) => matches!(**values, Utf8 | LargeUtf8 | Utf8View),
        Int8 | Int16 | Int32 | Int64 | UInt8 | UInt16 | UInt32 | UInt64 => true,
        other => matches!(other, Float32 | Float64 | Utf8 | LargeUtf8 | Utf8View),
    }
}

fn cell(value: AnyValue<'_>) -> String {
    match value {
        AnyValue::Null => String::new(),
        // polars prints floats rounded.
        AnyValue::Float32(float) => number::write(float),
        AnyValue::Float64(float) => number::write(float),
        whole if whole.is_integer() => whole.extract::<i128>().unwrap_or_default().to_string(),
        text => text.str_value().into_owned(),
    }
}

fn malformed(error: PolarsError) -> Problem {
    Problem::Malformed("Parquet", error.to_string())
}
