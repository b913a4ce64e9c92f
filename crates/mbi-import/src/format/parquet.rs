//! Parquet, through polars' own decoder.
//!
//! A data frame would hold the whole file decoded, and needs a cargo feature for decimals. The
//! decoder gives one row group at a time, as Arrow arrays.

use std::{
    io::Cursor,
    panic::{self, AssertUnwindSafe},
};

use polars::prelude::{FileMetadataRef, ParquetReader, PolarsError, SerReader};
use polars_arrow::{
    array::{Array, PrimitiveArray, Utf8ViewArray},
    datatypes::{ArrowDataType, Field},
    types::NativeType,
};
use polars_buffer::Buffer;
use polars_parquet::read::{
    BasicDecompressor, PageReader, RowGroupMetadata, column_iter_to_arrays,
};

use super::ParsedFile;
use crate::{
    cell_buffer::CellBuffer,
    error::{Fault, Location, Problem},
    limits::{check_bytes, check_cells, check_rows},
    number,
    sheet::{BATCH_ROWS, Sheet, UNREADABLE, UnreadRows},
};

pub(super) fn read(bytes: Vec<u8>) -> Result<ParsedFile, Fault> {
    let rows = catch_panic(|| Rows::open(bytes))?;
    let mut sheet = Sheet::default();
    sheet.names = rows.fields.iter().map(|field| field.name.to_string()).collect();
    ParsedFile::with_first_batch(sheet, rows)
}

/// Runs `read`, and reports a panic as damage. polars panics on some damaged files.
fn catch_panic<T>(read: impl FnOnce() -> Result<T, Fault>) -> Result<T, Fault> {
    panic::catch_unwind(AssertUnwindSafe(read)).unwrap_or_else(|_| Err(damaged().into()))
}

/// A reader for the rows of a Parquet file, which decodes one row group at a time.
struct Rows {
    bytes: Buffer<u8>,
    metadata: FileMetadataRef,
    fields: Vec<Field>,
    next_group: usize,
    /// The columns of the row group that is being read. A column of an unsupported type is `None`.
    columns: Vec<Option<Vec<Box<dyn Array>>>>,
    rows_in_group: usize,
    next_in_group: usize,
    rows_read: u32,
    text_bytes: usize,
}

impl Rows {
    fn open(bytes: Vec<u8>) -> Result<Self, Fault> {
        let mut reader = ParquetReader::new(Cursor::new(bytes.as_slice()));
        let schema = reader.schema().map_err(malformed)?;
        // A small file can unpack to any size, so the limits apply to what it says it holds.
        let metadata = reader.get_metadata().map_err(malformed)?.clone();
        let groups = metadata.row_groups.iter();
        let size =
            groups.clone().map(|group| group.total_byte_size()).fold(0, usize::saturating_add);
        let rows = groups.map(|group| group.num_rows()).fold(0, usize::saturating_add);
        check_bytes(size)?;
        check_rows(rows)?;
        check_cells(rows.saturating_mul(schema.len()))?;
        Ok(Self {
            bytes: bytes.into(),
            metadata,
            fields: schema.iter_values().cloned().collect(),
            next_group: 0,
            columns: Vec::new(),
            rows_in_group: 0,
            next_in_group: 0,
            rows_read: 0,
            text_bytes: 0,
        })
    }

    /// Adds the next rows of one row group to `sheet`. Returns `false` if there were none left.
    fn push_batch(&mut self, sheet: &mut Sheet) -> Result<bool, Fault> {
        while self.next_in_group == self.rows_in_group {
            let Some(group) = self.metadata.row_groups.get(self.next_group) else {
                return Ok(false);
            };
            self.columns.clear();
            for field in &self.fields {
                self.columns.push(decode(&self.bytes, group, field)?);
            }
            self.next_group += 1;
            self.rows_in_group = group.num_rows();
            self.next_in_group = 0;
        }

        let count = BATCH_ROWS.min(self.rows_in_group - self.next_in_group);
        let mut cells = CellBuffer::default();
        for (column, arrays) in self.columns.iter().enumerate() {
            match arrays {
                Some(arrays) => push_range(arrays, self.next_in_group, count, &mut cells)?,
                None => (0..count).for_each(|_| cells.push(UNREADABLE)),
            }
            if cells.len() != (column + 1) * count {
                return Err(damaged().into());
            }
        }
        self.text_bytes += cells.bytes();
        check_bytes(self.text_bytes)?;

        // The cells are stored column by column.
        for row in 0..count {
            self.rows_read += 1;
            let row_cells = (0..self.columns.len()).map(|column| cells.get(column * count + row));
            sheet.push(Location::Row(self.rows_read), row_cells)?;
        }
        self.next_in_group += count;
        Ok(true)
    }
}

impl UnreadRows for Rows {
    fn read_batch(&mut self, sheet: &mut Sheet) -> Result<bool, Fault> {
        // Small row groups must not make the first batch small.
        let batch_end = sheet.len() + BATCH_ROWS;
        while sheet.len() < batch_end {
            if !catch_panic(|| self.push_batch(sheet))? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

/// Decodes one column of a row group, or returns `None` if it holds neither text nor numbers.
fn decode(
    bytes: &Buffer<u8>,
    group: &RowGroupMetadata,
    field: &Field,
) -> Result<Option<Vec<Box<dyn Array>>>, Problem> {
    use ArrowDataType::*;
    let dtype = match field.dtype() {
        Utf8 | LargeUtf8 | Utf8View => Utf8View,
        Dictionary(_, values, _) if matches!(**values, Utf8 | LargeUtf8 | Utf8View) => Utf8View,
        Decimal(precision, scale) | Decimal32(precision, scale) | Decimal64(precision, scale) => {
            Decimal(*precision, *scale)
        }
        Int8 | Int16 | Int32 | Int64 | UInt8 | UInt16 | UInt32 | UInt64 | Float32 | Float64 => {
            field.dtype().clone()
        }
        _ => return Ok(None),
    };
    let chunk = group.columns_under_root_iter(&field.name).and_then(|mut chunks| chunks.next());
    let chunk = chunk.ok_or_else(damaged)?;
    let range = chunk.byte_range();
    let stored = bytes.clone().sliced(range.start as usize..range.end as usize);
    let pages = PageReader::new(Cursor::new(stored), chunk, Vec::new(), usize::MAX);
    let (arrays, _) = column_iter_to_arrays(
        vec![BasicDecompressor::new(pages, Vec::new())],
        vec![&chunk.descriptor().descriptor.primitive_type],
        Field::new(field.name.clone(), dtype, field.is_nullable),
        None,
    )
    .map_err(malformed)?;
    Ok(Some(arrays))
}

/// Adds the texts of `count` values of a column to `cells`, from the index `first` on.
fn push_range(
    arrays: &[Box<dyn Array>],
    mut first: usize,
    mut count: usize,
    cells: &mut CellBuffer,
) -> Result<(), Problem> {
    for array in arrays {
        let skipped = first.min(array.len());
        let taken = count.min(array.len() - skipped);
        push_array(&*array.sliced(skipped, taken), cells)?;
        first -= skipped;
        count -= taken;
    }
    Ok(())
}

fn push_array(array: &dyn Array, cells: &mut CellBuffer) -> Result<(), Problem> {
    match array.dtype() {
        ArrowDataType::Int8 => push_integers::<i8>(array, cells),
        ArrowDataType::Int16 => push_integers::<i16>(array, cells),
        ArrowDataType::Int32 => push_integers::<i32>(array, cells),
        ArrowDataType::Int64 => push_integers::<i64>(array, cells),
        ArrowDataType::UInt8 => push_integers::<u8>(array, cells),
        ArrowDataType::UInt16 => push_integers::<u16>(array, cells),
        ArrowDataType::UInt32 => push_integers::<u32>(array, cells),
        ArrowDataType::UInt64 => push_integers::<u64>(array, cells),
        ArrowDataType::Float32 => push_numbers(array, cells, number::to_cell::<f32>),
        ArrowDataType::Float64 => push_numbers(array, cells, number::to_cell::<f64>),
        ArrowDataType::Decimal(_, scale) => {
            let divisor = 10_f64.powi(*scale as i32);
            push_numbers(array, cells, |digits: i128| number::to_cell(digits as f64 / divisor))
        }
        _ => {
            let texts: &Utf8ViewArray = array.as_any().downcast_ref().ok_or_else(damaged)?;
            // A dictionary can repeat one long text in every row.
            check_bytes(cells.bytes() + texts.total_bytes_len())?;
            texts.iter().for_each(|text| cells.push(text.unwrap_or_default()));
            Ok(())
        }
    }
}

fn push_integers<T: NativeType + itoa::Integer>(
    array: &dyn Array,
    cells: &mut CellBuffer,
) -> Result<(), Problem> {
    let integers: &PrimitiveArray<T> = array.as_any().downcast_ref().ok_or_else(damaged)?;
    let mut digits = itoa::Buffer::new();
    for integer in integers {
        cells.push(integer.map_or("", |integer| digits.format(*integer)));
    }
    Ok(())
}

fn push_numbers<T: NativeType>(
    array: &dyn Array,
    cells: &mut CellBuffer,
    text: impl Fn(T) -> String,
) -> Result<(), Problem> {
    let numbers: &PrimitiveArray<T> = array.as_any().downcast_ref().ok_or_else(damaged)?;
    for number in numbers {
        cells.push(&number.copied().map(&text).unwrap_or_default());
    }
    Ok(())
}

fn damaged() -> Problem {
    Problem::Malformed("Parquet", "it is damaged".to_owned())
}

fn malformed(error: PolarsError) -> Problem {
    Problem::Malformed("Parquet", error.to_string())
}
