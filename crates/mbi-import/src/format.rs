//! From a file to a sheet of cells, with the format told by content.

mod comments;
mod delimited;
mod epd;
mod json;
#[cfg(feature = "polars")]
mod parquet;
mod spaced;
mod text;
mod workbook;

use std::{cell::Cell, fs, io::Read, path::Path};

use crate::{
    archive,
    error::{Fault, Problem},
    pgn,
    sheet::{MAX_BYTES, Sheet, check_size},
};

/// How the files of old Excel begin, and the zip files that `archive` has found to be workbooks.
const WORKBOOK_SIGNATURES: [&[u8]; 2] = [b"\xd0\xcf\x11\xe0", b"PK\x03\x04"];
/// Enough to hold the first tag of any PGN file.
const TOP_BYTES: usize = 4096;

pub(crate) fn is_pgn(bytes: &[u8]) -> bool {
    pgn::fits(&text::decode(&bytes[..bytes.len().min(TOP_BYTES)]))
}

pub(crate) fn read(path: &Path) -> Result<Sheet, Fault> {
    let (bytes, _) = load(path)?;
    if is_pgn(&bytes) { Err(Problem::PgnHasNoValues.into()) } else { parse(bytes) }
}

pub(crate) fn parse(bytes: Vec<u8>) -> Result<Sheet, Fault> {
    if bytes.starts_with(b"PAR1") {
        #[cfg(feature = "polars")]
        return parquet::read(bytes);
        #[cfg(not(feature = "polars"))]
        return Err(Problem::NoParquet.into());
    }
    if WORKBOOK_SIGNATURES.iter().any(|signature| bytes.starts_with(signature)) {
        return workbook::read(&bytes);
    }
    let text = text::decode(&bytes);
    if text.bytes().take(4).any(|byte| byte == 0) {
        return Err(Problem::NotText.into());
    }
    if json::fits(&text) {
        return json::read(&text);
    }
    let sample = text::sample(&text)?;
    if epd::fits(&sample) {
        epd::read(&text)
    } else if let Some(delimiter) = delimited::find_delimiter(&sample) {
        delimited::read(&text, delimiter)
    } else {
        spaced::read(&text)
    }
}

/// A file's whole contents, unpacked, and the names of any members of a zip file that are not read.
pub(crate) fn load(path: &Path) -> Result<(Vec<u8>, Vec<String>), Problem> {
    let stated = fs::metadata(path).map_or(0, |file| file.len().try_into().unwrap_or(usize::MAX));
    check_size(stated, 0, 0)?;
    let mut bytes = Vec::with_capacity(stated);
    let unread = archive::unpack(path, &Cell::new(0), &mut |contents, _| {
        if !bytes.is_empty() {
            bytes.push(b'\n');
        }
        // A pipe or an archive states no size, and may never end.
        contents
            .take((MAX_BYTES + 1).saturating_sub(bytes.len()) as u64)
            .read_to_end(&mut bytes)?;
        check_size(bytes.len(), 0, 0)
    })?;
    Ok((bytes, unread))
}
