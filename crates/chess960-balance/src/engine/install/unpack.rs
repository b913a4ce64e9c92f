//! Extracting the engine's program from a tar or zip archive.
//!
//! A member's name is only compared, and never used as a path, so an archive cannot choose where
//! anything is written.

use std::{
    fs::File,
    io::{self, Read, Seek, Write},
    path::Path,
};

use crate::base::error::{Result, refusal};
use crate::engine::install::fetch::MAX_BYTES;

const ZIP_SIGNATURE: [u8; 4] = *b"PK\x03\x04";

/// Returns the contents of the archive's member with the name `member`.
pub(super) fn read_member(archive: File, member: &str) -> Result<Vec<u8>> {
    let mut contents = Vec::new();
    let result = for_each_member(archive, |name, reader| {
        let name = String::from_utf8_lossy(name);
        if escapes_archive(&name) {
            return Err(io::Error::other(format!("its path {name:?} leaves the archive")));
        }
        if name == member {
            contents.clear();
            reader.take(MAX_BYTES).read_to_end(&mut contents)?;
        }
        Ok(())
    });

    let cause = match result {
        Ok(()) if !contents.is_empty() => return Ok(contents),
        Ok(()) => format!("it holds no program {member}"),
        Err(cause) => cause.to_string(),
    };
    Err(refusal!(Install, "cannot unpack the archive: {cause}. Use an official build"))
}

/// Returns whether a member's name is an absolute path, or has a drive or a `..` in it.
fn escapes_archive(name: &str) -> bool {
    const SEPARATORS: [char; 2] = ['/', '\\'];
    name.starts_with(SEPARATORS)
        || name.split(SEPARATORS).any(|part| part == ".." || part.contains(':'))
}

/// Calls `visit` with the name and the contents of each member of a zip or tar archive.
fn for_each_member(
    mut archive: File,
    mut visit: impl FnMut(&[u8], &mut dyn Read) -> io::Result<()>,
) -> io::Result<()> {
    let mut signature = [0; 4];
    archive.read_exact(&mut signature)?;
    archive.rewind()?;

    if signature == ZIP_SIGNATURE {
        let mut zip = zip::ZipArchive::new(archive)?;
        for index in 0..zip.len() {
            let mut member = zip.by_index(index)?;
            let name = member.name_raw().to_vec();
            visit(&name, &mut member)?;
        }
    } else {
        let mut tar = tar::Archive::new(archive);
        for member in tar.entries()? {
            let mut member = member?;
            let name = member.path_bytes().into_owned();
            visit(&name, &mut member)?;
        }
    }
    Ok(())
}

/// Creates an executable file at `path`, and waits until it is on the disk.
pub(super) fn write_program(path: &Path, contents: &[u8]) -> io::Result<()> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o755);
    let mut file = options.write(true).create_new(true).open(path)?;
    file.write_all(contents)?;
    file.sync_all()
}
