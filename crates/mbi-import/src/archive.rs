//! A file's contents, whether or not it is packed as `.gz`, `.zst`, `.xz`, `.bz2` or `.zip`.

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

use crate::{
    error::{Problem, excerpt},
    sheet::check_size,
};

/// The members that mark a zip file as a workbook, which is handed on whole.
const OF_WORKBOOKS: [&str; 2] = ["[Content_Types].xml", "mimetype"];
/// The members that are read from a zip file which has several.
const MAY_HOLD_GAMES: [&str; 6] = [".pgn", ".pgn.gz", ".pgn.zst", ".pgn.xz", ".pgn.bz2", ".zip"];
/// An archive can hold itself, so unpacking has to stop somewhere.
const MAX_DEPTH: usize = 4;
/// A zip file's list of members is at its end, so one that comes as a stream is first copied to disk.
const MAX_COPIED_GIGABYTES: usize = 4;
/// The window of `zstd --long=31`, which is the largest that there is.
const ZSTD_WINDOW_BITS: u32 = if usize::BITS > 32 { 31 } else { 30 };
/// A tar file's signature stands this far in, and ends five bytes later.
const TAR_SIGNATURE_AT: usize = 257;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Packing {
    Gzip,
    Zstd,
    Xz,
    Bzip2,
    Zip,
    /// A kind that we only know by name.
    Unread(&'static str),
}

impl Packing {
    /// Reads the first bytes, and returns them with the packing that they show.
    fn read_from(contents: &mut dyn Read) -> io::Result<(Option<Self>, Vec<u8>)> {
        let mut top = Vec::new();
        contents.take(TAR_SIGNATURE_AT as u64 + 6).read_to_end(&mut top)?;
        let packing = match top[..] {
            [0x1f, 0x8b, ..] => Some(Self::Gzip),
            // Lichess packs in parallel, which begins a file with a frame to skip.
            [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => Some(Self::Zstd),
            [0xfd, b'7', b'z', b'X', b'Z', ..] => Some(Self::Xz),
            [b'B', b'Z', b'h', b'1'..=b'9', ..] => Some(Self::Bzip2),
            [b'P', b'K', 3, 4, ..] => Some(Self::Zip),
            [b'7', b'z', 0xbc, 0xaf, ..] => Some(Self::Unread("7z")),
            [b'R', b'a', b'r', b'!', 0x1a, ..] => Some(Self::Unread("RAR")),
            _ => matches!(top.get(TAR_SIGNATURE_AT..), Some(b"ustar\0" | b"ustar "))
                .then_some(Self::Unread("tar")),
        };
        Ok((packing, top))
    }
}

/// Whether this is an ordinary file that is packed in some way.
pub fn is_packed(path: &Path) -> bool {
    let packing = || Packing::read_from(&mut File::open(path)?);
    path.is_file() && packing().is_ok_and(|(packing, _)| packing.is_some())
}

/// A reader that counts the bytes read from it.
struct Counted<'a, R>(R, &'a Cell<u64>);

impl<R: Read> Read for Counted<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).inspect(|count| self.1.update(|sum| sum + *count as u64))
    }
}

impl<R: Seek> Seek for Counted<'_, R> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.0.seek(to)
    }
}

/// Takes one file's contents, and whether the archive holds other files too.
type ReadMember<'a> = &'a mut dyn FnMut(&mut dyn Read, bool) -> Result<(), Problem>;

/// Hands `read` the contents as a stream, where the path `-` is standard input. A zip file gives its
/// only file, or else each of its PGN files, and the names of its other files are returned.
/// `bytes_read` counts the packed bytes.
pub(crate) fn unpack(
    path: &Path,
    bytes_read: &Cell<u64>,
    read: ReadMember<'_>,
) -> Result<Vec<String>, Problem> {
    let mut unpacker = Unpacker { read, is_one_of_several: false, passed_over: Vec::new() };
    if path.as_os_str() == "-" {
        unpacker.stream(&mut Counted(io::stdin().lock(), bytes_read), 0)?;
    } else {
        let mut file = Counted(File::open(path)?, bytes_read);
        let (packing, top) = Packing::read_from(&mut file)?;
        if packing == Some(Packing::Zip) && path.is_file() {
            unpacker.unzip(file, 0).map_err(blame_the_archive)?;
        } else {
            unpacker.stream(&mut top.as_slice().chain(file), 0)?;
        }
    }
    Ok(unpacker.passed_over)
}

/// Does what [`unpack`] does, for a file that is already in memory.
pub(crate) fn unpack_bytes(bytes: &[u8], read: ReadMember<'_>) -> Result<Vec<String>, Problem> {
    let mut unpacker = Unpacker { read, is_one_of_several: false, passed_over: Vec::new() };
    if Packing::read_from(&mut &*bytes)?.0 == Some(Packing::Zip) {
        unpacker.unzip(Cursor::new(bytes), 0).map_err(blame_the_archive)?;
    } else {
        unpacker.stream(&mut &*bytes, 0)?;
    }
    Ok(unpacker.passed_over)
}

/// Whether a file with these bytes is packed in some way.
pub(crate) fn are_packed(mut bytes: &[u8]) -> bool {
    Packing::read_from(&mut bytes).is_ok_and(|(packing, _)| packing.is_some())
}

struct Unpacker<'a> {
    read: ReadMember<'a>,
    is_one_of_several: bool,
    passed_over: Vec<String>,
}

impl Unpacker<'_> {
    fn stream(&mut self, contents: &mut dyn Read, depth: usize) -> Result<(), Problem> {
        let (packing, top) = Packing::read_from(contents)?;
        let mut whole = top.as_slice().chain(contents);
        let Some(packing) = packing else { return (self.read)(&mut whole, self.is_one_of_several) };
        let unpacked = match packing {
            _ if depth == MAX_DEPTH => Err(Problem::NestedTooDeeply(MAX_DEPTH)),
            Packing::Gzip => self.stream(&mut MultiGzDecoder::new(whole), depth + 1),
            Packing::Bzip2 => self.stream(&mut MultiBzDecoder::new(whole), depth + 1),
            Packing::Xz => self.stream(&mut XzReader::new(BufReader::new(whole), true), depth + 1),
            Packing::Zstd => {
                let mut decoder = zstd::Decoder::new(whole)?;
                decoder.window_log_max(ZSTD_WINDOW_BITS)?;
                self.stream(&mut decoder, depth + 1)
            }
            Packing::Zip => self.unzip(copy_to_disk(&mut whole)?, depth),
            Packing::Unread(kind) => Err(Problem::UnreadArchive(kind)),
        };
        unpacked.map_err(blame_the_archive)
    }

    fn unzip(&mut self, file: impl Read + Seek, depth: usize) -> Result<(), Problem> {
        let mut archive = ZipArchive::new(file).map_err(io::Error::from)?;
        if OF_WORKBOOKS.iter().any(|name| archive.index_for_name(name).is_some()) {
            check_size(archive.decompressed_size().map_or(0, |size| size as usize), 0, 0)?;
            let mut whole = archive.into_inner();
            whole.rewind()?;
            return (self.read)(&mut whole, self.is_one_of_several);
        }
        let mut members = Vec::new();
        for place in 0..archive.len() {
            let member = archive.by_index_raw(place).map_err(io::Error::from)?;
            let path = String::from_utf8_lossy(member.name_raw());
            let name = path.rsplit('/').next().unwrap_or_default().to_owned();
            // macOS adds hidden files of its own to an archive.
            if member.is_file() && !name.starts_with('.') {
                let obstacle = match member.compression() {
                    _ if member.encrypted() => Some(Problem::Encrypted),
                    Stored | Deflated | Deflate64 => None,
                    _ => Some(Problem::UnreadZipMethod),
                };
                members.push((place, name, obstacle));
            }
        }
        self.is_one_of_several |= members.len() > 1;
        let is_wanted = |name: &str| {
            let name = name.to_ascii_lowercase();
            !self.is_one_of_several || MAY_HOLD_GAMES.iter().any(|ending| name.ends_with(ending))
        };
        let (wanted, others): (Vec<_>, Vec<_>) = members.into_iter().partition(|m| is_wanted(&m.1));
        if wanted.is_empty() && depth == 0 {
            return Err(Problem::UnclearMember);
        }
        self.passed_over.extend(others.into_iter().map(|(_, name, _)| excerpt(&name)));
        for (place, _, obstacle) in wanted {
            if let Some(obstacle) = obstacle {
                return Err(obstacle);
            }
            let mut member = archive.by_index(place).map_err(io::Error::from)?;
            self.stream(&mut member, depth + 1)?;
        }
        Ok(())
    }
}

fn copy_to_disk(contents: &mut dyn Read) -> Result<File, Problem> {
    let (mut copy, most) = (tempfile::tempfile()?, MAX_COPIED_GIGABYTES as u64 * 1_000_000_000);
    if io::copy(&mut contents.take(most), &mut copy)? == most {
        return Err(Problem::StreamedZipTooLarge(MAX_COPIED_GIGABYTES));
    }
    Ok(copy)
}

fn blame_the_archive(problem: Problem) -> Problem {
    match problem {
        Problem::Io(cause) if cause.kind() != io::ErrorKind::StorageFull => {
            Problem::BadArchive(cause)
        }
        other => other,
    }
}
