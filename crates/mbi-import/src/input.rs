//! A user's file in memory. It is read only once, so that it may be a pipe.

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

use sha2::{Digest, Sha256};

use crate::{
    archive,
    error::Problem,
    limits::{MAX_BYTES, check_bytes},
};

/// The contents of a user's file.
pub(crate) struct Input {
    /// The contents, unpacked.
    pub(crate) bytes: Vec<u8>,
    /// The SHA-256 of the file as it is stored, before any unpacking.
    pub(crate) sha256: [u8; 32],
    /// The names of any members of a zip file that are not read.
    pub(crate) unread_members: Vec<String>,
}

impl Input {
    /// Reads a file, or standard input for the path `-`.
    pub(crate) fn load(path: &Path) -> Result<Self, Problem> {
        let mut stored = Vec::new();
        if path.as_os_str() == "-" {
            append(&mut io::stdin().lock(), &mut stored)?;
        } else {
            let mut file = File::open(path)?;
            let size = file.metadata()?.len().try_into().unwrap_or(usize::MAX);
            check_bytes(size)?;
            stored.reserve_exact(size);
            append(&mut file, &mut stored)?;
        }

        let sha256 = Sha256::digest(&stored).into();
        if !archive::are_packed(&stored) {
            return Ok(Self { bytes: stored, sha256, unread_members: Vec::new() });
        }

        // The PGN files of a zip file are joined into one text.
        let mut bytes = Vec::new();
        let unread_members = archive::unpack_bytes(&stored, &mut |contents, _| {
            if !bytes.is_empty() {
                bytes.push(b'\n');
            }
            append(contents, &mut bytes)
        })?;
        Ok(Self { bytes, sha256, unread_members })
    }
}

/// Appends a stream to `bytes`. It stops at the size limit, since a pipe or an archive may never
/// end.
fn append(contents: impl Read, bytes: &mut Vec<u8>) -> Result<(), Problem> {
    // One byte beyond the limit shows that the limit is exceeded.
    let allowed = (MAX_BYTES + 1).saturating_sub(bytes.len());
    contents.take(allowed as u64).read_to_end(bytes)?;
    check_bytes(bytes.len())
}
