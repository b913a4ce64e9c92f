//! Taking the one program out of an archive. No name in an archive ever becomes a path here.

use std::{
    fs::File,
    io::{self, Read, Seek, Write},
    path::Path,
};

use crate::base::error::{Result, refusal};
use crate::engine::install::fetch::MAX_BYTES;

/// The contents of `member`.
pub(super) fn read_member(archive: File, member: &str) -> Result<Vec<u8>> {
    let mut contents = Vec::new();
    let read = for_each_member(archive, |name, reader| {
        let name = String::from_utf8_lossy(name);
        if name.starts_with(['/', '\\'])
            || name.split(['/', '\\']).any(|part| part == ".." || part.contains(':'))
        {
            return Err(io::Error::other(format!("its path {name:?} leaves the archive")));
        }
        if name == member {
            contents.clear();
            reader.take(MAX_BYTES).read_to_end(&mut contents)?;
        }
        Ok(())
    });
    let cause = match read {
        Ok(()) if !contents.is_empty() => return Ok(contents),
        Ok(()) => format!("it holds no program {member}"),
        Err(cause) => cause.to_string(),
    };
    Err(refusal!(Install, "cannot unpack the archive: {cause}. Use an official build"))
}

fn for_each_member(
    mut archive: File,
    mut visit: impl FnMut(&[u8], &mut dyn Read) -> io::Result<()>,
) -> io::Result<()> {
    let mut signature = [0; 4];
    archive.read_exact(&mut signature)?;
    archive.rewind()?;
    if &signature == b"PK\x03\x04" {
        let mut zip = zip::ZipArchive::new(archive)?;
        return (0..zip.len()).try_for_each(|place| {
            let mut member = zip.by_index(place)?;
            let name = member.name_raw().to_vec();
            visit(&name, &mut member)
        });
    }
    tar::Archive::new(archive).entries()?.try_for_each(|member| {
        let mut member = member?;
        let name = member.path_bytes().into_owned();
        visit(&name, &mut member)
    })
}

pub(super) fn write_program(path: &Path, contents: &[u8]) -> io::Result<()> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o755);
    let mut file = options.write(true).create_new(true).open(path)?;
    file.write_all(contents)?;
    file.sync_all()
}
