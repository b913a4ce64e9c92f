//! Recognising a compressed file or an archive by its first bytes.

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

/// The offset of a tar file's signature, which is the furthest that any signature lies.
const TAR_SIGNATURE_OFFSET: usize = 257;
/// The signatures of POSIX tar and of GNU tar.
const TAR_SIGNATURES: [&[u8]; 2] = [b"ustar\0", b"ustar "];
/// The number of bytes that it takes to recognise any packing.
const PREFIX_BYTES: usize = TAR_SIGNATURE_OFFSET + TAR_SIGNATURES[0].len();

/// A format of compression or of archives.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Packing {
    Gzip,
    Zstd,
    Xz,
    Bzip2,
    Zip,
    /// A format that is recognised only so that an error can name it.
    Unsupported(&'static str),
}

impl Packing {
    /// Returns the packing of a file that begins with `prefix`, or `None` if it is not packed.
    pub(super) fn detect(prefix: &[u8]) -> Option<Self> {
        match prefix {
            [0x1f, 0x8b, ..] => Some(Self::Gzip),
            // Lichess compresses in parallel, which makes its files begin with a skippable frame.
            [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => Some(Self::Zstd),
            [0xfd, b'7', b'z', b'X', b'Z', ..] => Some(Self::Xz),
            [b'B', b'Z', b'h', b'1'..=b'9', ..] => Some(Self::Bzip2),
            [b'P', b'K', 3, 4, ..] => Some(Self::Zip),
            [b'7', b'z', 0xbc, 0xaf, ..] => Some(Self::Unsupported("7z")),
            [b'R', b'a', b'r', b'!', 0x1a, ..] => Some(Self::Unsupported("RAR")),
            _ => is_tar(prefix).then_some(Self::Unsupported("tar")),
        }
    }
}

fn is_tar(prefix: &[u8]) -> bool {
    prefix
        .get(TAR_SIGNATURE_OFFSET..PREFIX_BYTES)
        .is_some_and(|signature| TAR_SIGNATURES.contains(&signature))
}

/// Reads as many bytes from the start of a stream as [`Packing::detect`] needs.
pub(super) fn read_prefix(stream: impl Read) -> io::Result<Vec<u8>> {
    let mut prefix = Vec::new();
    stream.take(PREFIX_BYTES as u64).read_to_end(&mut prefix)?;
    Ok(prefix)
}

/// Returns whether `path` is an ordinary file that is compressed or an archive.
pub fn is_packed(path: &Path) -> bool {
    path.is_file() && File::open(path).and_then(read_prefix).is_ok_and(|prefix| are_packed(&prefix))
}

/// Returns whether these bytes are those of a compressed file or an archive.
pub(crate) fn are_packed(bytes: &[u8]) -> bool {
    Packing::detect(bytes).is_some()
}
