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

/// A column's name, and how to get its cell from a row. With no row it gives an empty cell, which
/// shows the column's type.
pub type Column<R> = (&'static str, fn(Option<&R>) -> Cell<'_>);

/// Writes rows as CSV, with a header and LF line ends. The same rows give the same bytes.
pub fn write_csv<R, E: From<io::Error>>(
    columns: &[Column<R>],
    rows: impl Iterator<Item = Result<R, E>>,
    out: &mut dyn Write,
) -> Result<(), E> {
    let mut table = csv::WriterBuilder::new().has_headers(false).from_writer(out);
    table.write_record(columns.iter().map(|(name, _)| name)).map_err(as_io_error)?;
    for row in rows {
        let row = row?;
        let cells = columns.iter().map(|(_, cell)| without_formula(cell(Some(&row))));
        table.serialize(Vec::from_iter(cells)).map_err(as_io_error)?;
    }
    Ok(table.flush()?)
}

/// csv's own conversion hides the kind, by which callers tell a closed pipe.
fn as_io_error(error: csv::Error) -> io::Error {
    match error.into_kind() {
        csv::ErrorKind::Io(cause) => cause,
        other => io::Error::other(format!("{other:?}")),
    }
}

/// A spreadsheet would run some texts as formulas. An apostrophe keeps them text.
fn without_formula(cell: Cell<'_>) -> Cell<'_> {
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
    fn text_stays_text_in_a_spreadsheet() {
        let rows = vec![(-7, "=1+1"), (0, "a,\"b\""), (1, "")];
        assert_eq!(csv(rows), "cp,engine\n-7,'=1+1\n0,\"a,\"\"b\"\"\"\n1,\n");
    }

    #[test]
    fn there_is_one_header_for_any_number_of_rows() {
        assert_eq!(csv(Vec::new()), "cp,engine\n");
        assert_eq!(csv(vec![(1, "x"); 3]).lines().count(), 4);
    }
}
