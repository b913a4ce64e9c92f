use std::{
    fs::{self, File},
    io::{self, BufWriter, Write},
    path::Path,
};

use same_file::Handle;

use crate::DatasetError;

/// Unfinished files start with this, and nothing reads them.
pub(crate) const PARTIAL_PREFIX: &str = ".partial-";

/// Writes a file whole or not at all: on any failure, what was at `path` stays as it was. A file
/// that is replaced keeps its permissions.
pub fn write_atomic<T, E: From<DatasetError>>(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> Result<T, E>,
) -> Result<T, E> {
    let failed = DatasetError::io("write", path);
    let fill_and_flush = |file: &File| {
        let mut out = BufWriter::new(file);
        let filled = fill(&mut out)?;
        out.flush().map_err(&failed)?;
        Ok::<_, E>(filled)
    };
    if let Some(stream) = stream_at(path) {
        return fill_and_flush(stream.map_err(&failed)?.as_file());
    }

    let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path)).map_err(&failed)?;
    let folder = target.parent().ok_or_else(|| failed(io::ErrorKind::InvalidFilename.into()))?;
    let name = target.file_name().unwrap_or_default().as_encoded_bytes();
    let prefix = format!("{PARTIAL_PREFIX}{:08x}-", crc32fast::hash(name));
    clear_abandoned(folder, &prefix);
    // `make_in` gives the usual permissions, where `tempfile_in` would shut other users out.
    let mut partial = tempfile::Builder::new()
        .prefix(&prefix)
        .make_in(folder, |path| File::create_new(path))
        .map_err(&failed)?;
    // The lock tells other writers that this file is not abandoned. Not every system has locks.
    let _ = partial.as_file().try_lock();
    if let Ok(old) = fs::metadata(&target) {
        partial.as_file().set_permissions(old.permissions()).map_err(&failed)?;
    }
    let filled = fill_and_flush(partial.as_file())?;
    partial.as_file().sync_all().map_err(&failed)?;
    // On Windows the lock would keep readers out of the finished file.
    if cfg!(windows) {
        let _ = partial.as_file().unlock();
    }
    // Unlike `persist`, this replaces a file that a reader has open on Windows too.
    fs::rename(partial.path(), &target).map_err(&failed)?;
    partial.disable_cleanup(true);
    sync_folder(folder);
    Ok(filled)
}

/// The stream that a path stands for, if it does. That must be written to and not replaced, even
/// where the shell has sent it into a file.
fn stream_at(path: &Path) -> Option<io::Result<Handle>> {
    if path == "-" || path == "/dev/stdout" {
        return Some(Handle::stdout());
    }
    let is_descriptor = ["/dev/stderr", "/dev/fd", "/proc"].iter().any(|own| path.starts_with(own));
    let is_stream = is_descriptor || !fs::metadata(path).ok()?.is_file();
    is_stream.then(|| File::options().append(true).open(path).and_then(Handle::from_file))
}

/// Removes what writers of the same file left behind when they were killed.
fn clear_abandoned(folder: &Path, prefix: &str) {
    for file in fs::read_dir(folder).into_iter().flatten().flatten() {
        let is_free =
            || File::options().write(true).open(file.path()).is_ok_and(|it| it.try_lock().is_ok());
        if file.file_name().as_encoded_bytes().starts_with(prefix.as_bytes()) && is_free() {
            let _ = fs::remove_file(file.path());
        }
    }
}

/// Makes a new name in `folder` survive a power cut, where the system can sync a folder.
pub(crate) fn sync_folder(folder: &Path) {
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_write_leaves_the_old_file_and_no_litter() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("table.csv");
        fs::write(&path, "old").unwrap();
        let result = write_atomic(&path, |out| {
            out.write_all(&[b'x'; 100_000]).unwrap();
            Err::<(), _>(DatasetError::ReadOnly)
        });
        assert!(result.is_err());
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
