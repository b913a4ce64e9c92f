//! From a file's bytes to a sheet of cells. The format is recognised by the contents, never by the
//! name.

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

/// The signatures of old Excel files and of zip files. A zip file that `archive` has not unpacked
/// is a workbook.
const WORKBOOK_SIGNATURES: [&[u8]; 2] = [b"\xd0\xcf\x11\xe0", b"PK\x03\x04"];
/// Enough to hold the first tag of any PGN file.
const PGN_PREFIX_BYTES: usize = 4096;

/// The first rows of a file, and a reader for the rest if there are more.
///
/// JSON and EPD are always read completely, since any of their rows may add a column.
pub(crate) struct ParsedFile {
    pub(crate) sheet: Sheet,
    pub(crate) unread: Option<Box<dyn UnreadRows>>,
}

impl ParsedFile {
    fn complete(sheet: Sheet) -> Self {
        Self { sheet, unread: None }
    }

    fn with_first_batch(
        mut sheet: Sheet,
        mut rows: impl UnreadRows + 'static,
    ) -> Result<Self, Fault> {
        if rows.read_batch(&mut sheet)? {
            Ok(Self { sheet, unread: Some(Box::new(rows)) })
        } else {
            Ok(Self::complete(sheet))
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
    let prefix = &bytes[..bytes.len().min(PGN_PREFIX_BYTES)];
    pgn::is_pgn(&text::decode(prefix.to_vec()))
}

/// Recognises the format of a table, and parses at least its first rows.
pub(crate) fn parse(bytes: Vec<u8>) -> Result<ParsedFile, Fault> {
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
    if json::is_json(&text) {
        return json::read(&text).map(ParsedFile::complete);
    }

    let sample = text::sample(&text)?;
    if epd::is_epd(&sample) {
        epd::read(&text).map(ParsedFile::complete)
    } else if let Some(delimiter) = delimited::find_delimiter(&sample) {
        ParsedFile::with_first_batch(Sheet::default(), delimited::Rows::new(text, delimiter))
    } else {
        spaced::read(&text).map(ParsedFile::complete)
    }
}
