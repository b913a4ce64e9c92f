//! A file's contents, whether or not it is packed as `.gz`, `.zst` or `.zip`.

use std::{
    cell::Cell,
    fs::File,
    io::{self, Read, Seek, SeekFrom},
    path::Path,
};

use flate2::read::MultiGzDecoder;
use zip::ZipArchive;

use crate::error::Problem;

/// The members that mark a zip file as a workbook.
const OF_WORKBOOKS: [&str; 2] = ["[Content_Types].xml", "mimetype"];

/// A file that counts the bytes read from it.
struct Counted<'a>(File, &'a Cell<u64>);

impl Read for Counted<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).inspect(|count| self.1.update(|sum| sum + *count as u64))
    }
}

impl Seek for Counted<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.0.seek(to)
    }
}

/// Hands `read` the contents as a stream. A zip file gives each of its PGN files, or else its only
/// file. `bytes_read` counts the packed bytes.
pub(crate) fn unpack(
    path: &Path,
    bytes_read: &Cell<u64>,
    mut read: impl FnMut(&mut dyn Read) -> Result<(), Problem>,
) -> Result<(), Problem> {
    let (mut file, mut signature) = (Counted(File::open(path)?, bytes_read), Vec::new());
    file.by_ref().take(4).read_to_end(&mut signature)?;
    let mut whole = signature.as_slice().chain(&mut file);
    let unpacked = match signature[..] {
        [0x1f, 0x8b, ..] => read(&mut MultiGzDecoder::new(whole)),
        // Lichess packs in parallel, which begins a file with a frame to skip.
        [0x28, 0xb5, 0x2f, 0xfd] | [0x50..=0x5f, 0x2a, 0x4d, 0x18] => {
            read(&mut zstd::Decoder::new(whole)?)
        }
        [b'P', b'K', 3, 4] => unzip(file, read),
        _ => return read(&mut whole),
    };
    unpacked.map_err(|problem| match problem {
        Problem::Io(cause) => Problem::BadArchive(cause),
        other => other,
    })
}

fn unzip(
    file: Counted<'_>,
    mut read: impl FnMut(&mut dyn Read) -> Result<(), Problem>,
) -> Result<(), Problem> {
    let mut archive = ZipArchive::new(file).map_err(io::Error::from)?;
    let mut members = Vec::new();
    for place in 0..archive.len() {
        let member = archive.by_index_raw(place).map_err(io::Error::from)?;
        let name = String::from_utf8_lossy(member.name_raw()).into_owned();
        if OF_WORKBOOKS.contains(&name.as_str()) {
            return Err(Problem::NotText);
        }
        // macOS adds hidden files of its own to an archive.
        if member.is_file() && name.rsplit('/').next().is_some_and(|last| !last.starts_with('.')) {
            members.push((place, name.to_ascii_lowercase().ends_with(".pgn")));
        }
    }
    if members.len() != 1 {
        members.retain(|(_, is_pgn)| *is_pgn);
    }
    if members.is_empty() {
        return Err(Problem::UnclearMember);
    }
    members
        .into_iter()
        .try_for_each(|(place, _)| read(&mut archive.by_index(place).map_err(io::Error::from)?))
}
