//! From a file's bytes to a sheet of cells, with the format told by content.

mod comments;
mod delimited;
mod epd;
mod json;
#[cfg(feature = "polars")]
mod parquet;
mod spaced;
mod text;
mod workbook;

use crate::{
    error::{Fault, Problem},
    pgn,
    sheet::{Sheet, UnreadRows},
};

/// How the files of old Excel begin, and the zip files that `archive` has found to be workbooks.
const WORKBOOK_SIGNATURES: [&[u8]; 2] = [b"\xd0\xcf\x11\xe0", b"PK\x03\x04"];
/// Enough to hold the first tag of any PGN file.
const TOP_BYTES: usize = 4096;

/// The first rows of a file, and the way to any further ones.
///
/// JSON and EPD come whole, since any of their rows may add a column.
pub(crate) struct Parsed {
    pub(crate) sheet: Sheet,
    pub(crate) unread: Option<Box<dyn UnreadRows>>,
}

impl Parsed {
    fn whole(sheet: Sheet) -> Self {
        Self { sheet, unread: None }
    }

    fn first_batch(mut sheet: Sheet, mut rows: impl UnreadRows + 'static) -> Result<Self, Fault> {
        if rows.read_batch(&mut sheet)? {
            Ok(Self { sheet, unread: Some(Box::new(rows)) })
        } else {
            Ok(Self::whole(sheet))
        }
    }

    /// Adds all further rows to the sheet.
    pub(crate) fn read_to_end(&mut self) -> Result<(), Fault> {
        if let Some(mut rows) = self.unread.take() {
            while rows.read_batch(&mut self.sheet)? {}
        }
        Ok(())
    }
}

pub(crate) fn is_pgn(bytes: &[u8]) -> bool {
    pgn::fits(&text::decode(bytes[..bytes.len().min(TOP_BYTES)].to_vec()))
}

pub(crate) fn parse(bytes: Vec<u8>) -> Result<Parsed, Fault> {
    if bytes.starts_with(b"PAR1") {
        #[cfg(feature = "polars")]
        return parquet::read(bytes);
        #[cfg(not(feature = "polars"))]
        return Err(Problem::NoParquet.into());
    }
    if WORKBOOK_SIGNATURES.iter().any(|signature| bytes.starts_with(signature)) {
        return workbook::read(&bytes);
    }
    let text = text::decode(bytes);
    if text.bytes().take(4).any(|byte| byte == 0) {
        return Err(Problem::NotText.into());
    }
    if text.trim_start().starts_with('<') && text.trim_end().ends_with('>') {
        return Err(Problem::Markup.into());
    }
    if json::fits(&text) {
        return json::read(&text).map(Parsed::whole);
    }
    let sample = text::sample(&text)?;
    if epd::fits(&sample) {
        epd::read(&text).map(Parsed::whole)
    } else if let Some(delimiter) = delimited::find_delimiter(&sample) {
        Parsed::first_batch(Sheet::default(), delimited::Rows::new(text, delimiter))
    } else {
        spaced::read(&text).map(Parsed::whole)
    }
}
