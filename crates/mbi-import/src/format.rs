//! From a file to a sheet of cells, with the format told by content.

mod comments;
mod delimited;
mod epd;
mod json;
#[cfg(feature = "polars")]
mod parquet;
mod spaced;
mod text;

use std::{fs::File, io::Read, path::Path};

use crate::{
    error::{Fault, Problem},
    sheet::{MAX_BYTES, Sheet, check_size},
};

/// How zip (and so xlsx and ods), gzip, zstd, xz and old Excel files begin.
const BINARY_SIGNATURES: [&[u8]; 5] =
    [b"PK\x03\x04", b"\x1f\x8b", b"\x28\xb5\x2f\xfd", b"\xfd7zXZ", b"\xd0\xcf\x11\xe0"];

pub(crate) fn read(path: &Path) -> Result<Sheet, Fault> {
    let bytes = load(path)?;
    if bytes.starts_with(b"PAR1") {
        #[cfg(feature = "polars")]
        return parquet::read(bytes);
        #[cfg(not(feature = "polars"))]
        return Err(Problem::NoParquet.into());
    }
    if BINARY_SIGNATURES.iter().any(|signature| bytes.starts_with(signature)) {
        return Err(Problem::NotText.into());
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

fn load(path: &Path) -> Result<Vec<u8>, Problem> {
    let file = File::open(path)?;
    let stated = usize::try_from(file.metadata()?.len()).unwrap_or(usize::MAX);
    check_size(stated, 0, 0)?;
    // A pipe states no size, and may never end.
    let mut bytes = Vec::with_capacity(stated);
    file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    check_size(bytes.len(), 0, 0)?;
    Ok(bytes)
}
