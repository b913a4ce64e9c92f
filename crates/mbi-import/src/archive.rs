//! Streaming a file's contents, whether it is plain or packed as `.gz`, `.zst`, `.xz`, `.bz2` or
//! `.zip`.
//!
//! Packings may be nested, as in a zip file of `.pgn.gz` files. A *member* is one file of a zip
//! file.

mod packing;

use std::{
    cell::Cell,
    fs::File,
    io::{self, BufReader, Cursor, Read, Seek, SeekFrom},
    path::Path,
};

use bzip2::read::MultiBzDecoder;
use flate2::read::MultiGzDecoder;
use lzma_rust2::XzReader;
use zip::{
    CompressionMethod::{Deflate64, Deflated, Stored},
    ZipArchive,
};

pub(crate) use self::packing::are_packed;
pub use self::packing::is_packed;
use self::packing::{Packing, read_prefix};
use crate::{
    error::{Problem, excerpt},
    limits::check_bytes,
};

/// A zip file with one of these members is a workbook, which is passed on without being unpacked.
const WORKBOOK_MEMBERS: [&str; 2] = ["[Content_Types].xml", "mimetype"];

/// Of a zip file with several members, only those with one of these endings are read.
const GAME_FILE_ENDINGS: [&str; 6] = [".pgn", ".pgn.gz", ".pgn.zst", ".pgn.xz", ".pgn.bz2", ".zip"];

/// The most layers of packing. An archive can hold itself, so unpacking has to stop somewhere.
const MAX_DEPTH: usize = 4;

/// The size limit of a zip file that comes as a stream, and so has to be copied to the disk.
const MAX_COPIED_GIGABYTES: usize = 4;

/// The window of `zstd --long=31`, which is the largest that there is.
const ZSTD_WINDOW_BITS: u32 = if usize::BITS > 32 { 31 } else { 30 };

/// A callback for the contents of one unpacked file. Its second argument says whether the file is
/// one of several in an archive.
type OnFile<'a> = &'a mut dyn FnMut(&mut dyn Read, bool) -> Result<(), Problem>;

/// Streams the unpacked contents of `path` to `on_file`. The path `-` is standard input.
///
/// A zip file yields its only member, or else each of its PGN files. The names of the members that
/// were skipped are returned. `bytes_read` counts the packed bytes as they are read.
pub(crate) fn unpack(
    path: &Path,
    bytes_read: &Cell<u64>,
    on_file: OnFile<'_>,
) -> Result<Vec<String>, Problem> {
    let mut unpacker = Unpacker::new(on_file);
    if path.as_os_str() == "-" {
        unpacker.unpack_stream(&mut CountingReader { inner: io::stdin().lock(), bytes_read }, 0)?;
        return Ok(unpacker.skipped_members);
    }

    let mut file = CountingReader { inner: File::open(path)?, bytes_read };
    let prefix = read_prefix(&mut file)?;
    // A zip file that allows seeking needs no copy.
    if Packing::detect(&prefix) == Some(Packing::Zip) && path.is_file() {
        unpacker.unzip(file, 0).map_err(as_archive_problem)?;
    } else {
        unpacker.unpack_stream(&mut prefix.as_slice().chain(file), 0)?;
    }
    Ok(unpacker.skipped_members)
}

/// Does the same as [`unpack`] for a file that is already in memory.
pub(crate) fn unpack_bytes(mut bytes: &[u8], on_file: OnFile<'_>) -> Result<Vec<String>, Problem> {
    let mut unpacker = Unpacker::new(on_file);
    if Packing::detect(bytes) == Some(Packing::Zip) {
        unpacker.unzip(Cursor::new(bytes), 0).map_err(as_archive_problem)?;
    } else {
        unpacker.unpack_stream(&mut bytes, 0)?;
    }
    Ok(unpacker.skipped_members)
}

/// The state of unpacking one file. In its methods, `depth` is the number of layers already
/// removed.
struct Unpacker<'a> {
    on_file: OnFile<'a>,
    /// Whether any zip file so far has had more than one member.
    has_several_members: bool,
    skipped_members: Vec<String>,
}

impl<'a> Unpacker<'a> {
    fn new(on_file: OnFile<'a>) -> Self {
        Self { on_file, has_several_members: false, skipped_members: Vec::new() }
    }

    /// Removes all layers of packing from a stream, and passes on what remains.
    fn unpack_stream(&mut self, stream: &mut dyn Read, depth: usize) -> Result<(), Problem> {
        let prefix = read_prefix(&mut *stream)?;
        let mut stream = prefix.as_slice().chain(stream);
        let Some(packing) = Packing::detect(&prefix) else {
            return (self.on_file)(&mut stream, self.has_several_members);
        };
        if depth == MAX_DEPTH {
            return Err(Problem::NestedTooDeeply(MAX_DEPTH));
        }

        let result = match packing {
            Packing::Gzip => self.unpack_stream(&mut MultiGzDecoder::new(stream), depth + 1),
            Packing::Bzip2 => self.unpack_stream(&mut MultiBzDecoder::new(stream), depth + 1),
            Packing::Xz => {
                let allow_multiple_streams = true;
                let mut decoder = XzReader::new(BufReader::new(stream), allow_multiple_streams);
                self.unpack_stream(&mut decoder, depth + 1)
            }
            Packing::Zstd => {
                let mut decoder = zstd::Decoder::new(stream)?;
                decoder.window_log_max(ZSTD_WINDOW_BITS)?;
                self.unpack_stream(&mut decoder, depth + 1)
            }
            // A zip file lists its members at its end, so reading it takes seeking.
            Packing::Zip => self.unzip(copy_to_disk(&mut stream)?, depth),
            Packing::Unsupported(format) => Err(Problem::UnsupportedArchive(format)),
        };
        result.map_err(as_archive_problem)
    }

    fn unzip(&mut self, file: impl Read + Seek, depth: usize) -> Result<(), Problem> {
        let mut archive = ZipArchive::new(file).map_err(io::Error::from)?;
        if WORKBOOK_MEMBERS.iter().any(|name| archive.index_for_name(name).is_some()) {
            return self.pass_on_workbook(archive);
        }

        let members = self.select_members(list_members(&mut archive)?);
        if members.is_empty() && depth == 0 {
            return Err(Problem::UnclearMember);
        }
        for member in members {
            member.check_is_readable()?;
            let mut contents = archive.by_index(member.index).map_err(io::Error::from)?;
            self.unpack_stream(&mut contents, depth + 1)?;
        }
        Ok(())
    }

    fn pass_on_workbook(&mut self, archive: ZipArchive<impl Read + Seek>) -> Result<(), Problem> {
        check_bytes(archive.decompressed_size().map_or(0, |size| size as usize))?;
        let mut file = archive.into_inner();
        file.rewind()?;
        (self.on_file)(&mut file, self.has_several_members)
    }

    /// Returns the members that are to be read, and records the names of the others.
    fn select_members(&mut self, members: Vec<Member>) -> Vec<Member> {
        self.has_several_members |= members.len() > 1;
        let mut selected = Vec::new();
        for member in members {
            if !self.has_several_members || member.may_hold_games() {
                selected.push(member);
            } else {
                self.skipped_members.push(excerpt(&member.name));
            }
        }
        selected
    }
}

/// One file of a zip file.
struct Member {
    index: usize,
    /// The file's name, without its folders.
    name: String,
    is_encrypted: bool,
    has_supported_compression: bool,
}

impl Member {
    fn may_hold_games(&self) -> bool {
        let name = self.name.to_ascii_lowercase();
        GAME_FILE_ENDINGS.iter().any(|ending| name.ends_with(ending))
    }

    fn check_is_readable(&self) -> Result<(), Problem> {
        if self.is_encrypted {
            return Err(Problem::Encrypted);
        }
        if !self.has_supported_compression {
            return Err(Problem::UnsupportedZipMethod);
        }
        Ok(())
    }
}

/// Lists the files of a zip file, without folders and without the hidden files that macOS adds.
fn list_members(archive: &mut ZipArchive<impl Read + Seek>) -> io::Result<Vec<Member>> {
    let mut members = Vec::new();
    for index in 0..archive.len() {
        let entry = archive.by_index_raw(index)?;
        let path = String::from_utf8_lossy(entry.name_raw());
        let name = path.rsplit('/').next().unwrap_or_default();
        if entry.is_file() && !name.starts_with('.') {
            members.push(Member {
                index,
                name: name.to_owned(),
                is_encrypted: entry.encrypted(),
                has_supported_compression: matches!(
                    entry.compression(),
                    Stored | Deflated | Deflate64
                ),
            });
        }
    }
    Ok(members)
}

/// Copies a stream to a temporary file, which is deleted when it is dropped.
fn copy_to_disk(stream: &mut dyn Read) -> Result<File, Problem> {
    let max_bytes = MAX_COPIED_GIGABYTES as u64 * 1_000_000_000;
    let mut copy = tempfile::tempfile()?;
    let copied_bytes = io::copy(&mut stream.take(max_bytes), &mut copy)?;
    if copied_bytes == max_bytes {
        return Err(Problem::StreamedZipTooLarge(MAX_COPIED_GIGABYTES));
    }
    Ok(copy)
}

/// Turns any I/O error but a full disk into a damaged archive, because that is how decoders report
/// damaged data.
fn as_archive_problem(problem: Problem) -> Problem {
    match problem {
        Problem::Io(cause) if cause.kind() != io::ErrorKind::StorageFull => {
            Problem::BadArchive(cause)
        }
        other => other,
    }
}

/// A reader that counts the bytes read from it, in a cell that a progress display can share.
struct CountingReader<'a, R> {
    inner: R,
    bytes_read: &'a Cell<u64>,
}

impl<R: Read> Read for CountingReader<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.inner.read(buffer)?;
        self.bytes_read.update(|total| total + count as u64);
        Ok(count)
    }
}

impl<R: Seek> Seek for CountingReader<'_, R> {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        self.inner.seek(position)
    }
}
