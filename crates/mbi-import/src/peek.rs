//! Telling a kind of file by the beginning of its text.

use std::{
    cell::Cell,
    io::{BufReader, Read},
    path::Path,
};

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::{archive, sheet::MAX_BYTES};

/// Whether the text of an ordinary file, packed or not, passes a test. The test reads only as far as
/// it needs to.
pub fn has_text(path: &Path, test: impl Fn(&mut dyn Read) -> bool) -> bool {
    let mut has_passed = false;
    let mut look = |contents: &mut dyn Read, _| {
        let text = DecodeReaderBytesBuilder::new().strip_bom(true).build(contents);
        has_passed |= test(&mut BufReader::new(text.take(MAX_BYTES as u64)));
        Ok(())
    };
    // Looking into a pipe would use it up.
    if path.is_file() {
        let _ = archive::unpack(path, &Cell::new(0), &mut look);
    }
    has_passed
}
