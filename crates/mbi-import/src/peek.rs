//! Recognising a kind of file by the beginning of its text.

use std::{
    cell::Cell,
    io::{BufReader, Read},
    path::Path,
};

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::{archive, limits::MAX_BYTES};

/// Returns whether `path` is an ordinary file whose text, unpacked and decoded, passes `test`. Only
/// as much is read as the test asks for.
pub fn text_passes(path: &Path, test: impl Fn(&mut dyn Read) -> bool) -> bool {
    // Reading from a pipe would use it up.
    if !path.is_file() {
        return false;
    }

    let mut has_passed = false;
    // An error only ends the search, since the caller reports it when it reads the file.
    let _ = archive::unpack(path, &Cell::new(0), &mut |contents, _| {
        let text = DecodeReaderBytesBuilder::new().strip_bom(true).build(contents);
        has_passed |= test(&mut BufReader::new(text.take(MAX_BYTES as u64)));
        Ok(())
    });
    has_passed
}
