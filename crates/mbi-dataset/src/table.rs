//! The columns of a table, and writing it as CSV.

use std::{
    borrow::Cow,
    io::{self, Write},
};

use serde::Serialize;

/// One cell of a table. `None`, or an empty text, leaves it empty.
#[derive(Debug, Serialize)]
#[serde(untagged)]
pub enum Cell<'a> {
    /// A whole number.
    Int(Option<i64>),
    /// Any number.
    Float(Option<f64>),
    /// True or false.
    Bool(Option<bool>),
    /// Text.
    Text(Cow<'a, str>),
}

/// A column's name, and the function that gets its cell from a row of type `R`. Given no row, the
/// function returns an empty cell, which shows the column's type.
pub type Column<R> = (&'static str, fn(Option<&R>) -> Cell<'_>);

/// Writes rows as CSV, with a header and LF line ends. The same rows give the same bytes.
pub fn write_csv<R, E: From<io::Error>>(
    columns: &[Column<R>],
    rows: impl Iterator<Item = Result<R, E>>,
    out: &mut dyn Write,
) -> Result<(), E> {
    let mut writer = csv::WriterBuilder::new().has_headers(false).from_writer(out);
    writer.write_record(columns.iter().map(|(name, _)| name)).map_err(into_io_error)?;
    for row in rows {
        let row = row?;
        let cells: Vec<Cell<'_>> =
            columns.iter().map(|(_, cell_of)| escape_formula(cell_of(Some(&row)))).collect();
        writer.serialize(cells).map_err(into_io_error)?;
    }
    Ok(writer.flush()?)
}

/// Unwraps an I/O error. The csv crate's own conversion hides the error's kind, by which callers
/// recognise a closed pipe.
fn into_io_error(error: csv::Error) -> io::Error {
    match error.into_kind() {
        csv::ErrorKind::Io(cause) => cause,
        other => io::Error::other(format!("{other:?}")),
    }
}

/// Puts an apostrophe before a text that a spreadsheet would otherwise run as a formula.
fn escape_formula(cell: Cell<'_>) -> Cell<'_> {
    match cell {
        Cell::Text(text) if text.starts_with(['=', '+', '-', '@', '\t', '\r']) => {
            Cell::Text(format!("'{text}").into())
        }
        other => other,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn csv(rows: Vec<(i64, &'static str)>) -> String {
        let columns: [Column<(i64, &str)>; 2] = [
            ("cp", |row| Cell::Int(row.map(|row| row.0))),
            ("engine", |row| Cell::Text(row.map_or("", |row| row.1).into())),
        ];
        let mut bytes = Vec::new();
        let rows = rows.into_iter().map(Ok::<_, io::Error>);
        write_csv(&columns, rows, &mut bytes).unwrap();
        String::from_utf8(bytes).unwrap()
    }

    #[test]
    fn formulas_and_quotes_in_text_are_escaped() {
        let rows = vec![(-7, "=1+1"), (0, "a,\"b\""), (1, "")];
        assert_eq!(csv(rows), "cp,engine\n-7,'=1+1\n0,\"a,\"\"b\"\"\"\n1,\n");
    }

    #[test]
    fn there_is_one_header_for_any_number_of_rows() {
        assert_eq!(csv(Vec::new()), "cp,engine\n");
        assert_eq!(csv(vec![(1, "x"); 3]).lines().count(), 4);
    }
}
