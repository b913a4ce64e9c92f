//! Writing a file atomically, by filling a *partial file* beside it and then renaming that.

use std::{
    fs::{self, File},
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use same_file::Handle;
use tempfile::NamedTempFile;

use crate::DatasetError;

/// The names of partial files start with this prefix. Nothing reads such files.
pub(crate) const PARTIAL_PREFIX: &str = ".partial-";

/// Paths at or below these name a file descriptor that is already open.
const DESCRIPTOR_PATHS: [&str; 3] = ["/dev/stderr", "/dev/fd", "/proc"];

/// Writes a file atomically: on any failure, what was at `path` stays as it was. `write_contents`
/// supplies the contents, and its result is returned. A file that is replaced keeps its
/// permissions.
///
/// A path that names a stream, such as `-` for standard output or a pipe, is written to directly.
pub fn write_atomic<T, E: From<DatasetError>>(
    path: &Path,
    write_contents: impl FnOnce(&mut dyn Write) -> Result<T, E>,
) -> Result<T, E> {
    let write_error = DatasetError::io("write", path);
    let write_and_flush = |file: &File| -> Result<T, E> {
        let mut out = BufWriter::new(file);
        let result = write_contents(&mut out)?;
        out.flush().map_err(&write_error)?;
        Ok(result)
    };

    if let Some(stream) = open_stream(path).map_err(&write_error)? {
        return write_and_flush(stream.as_file());
    }

    let partial = PartialFile::create(path).map_err(&write_error)?;
    let result = write_and_flush(partial.file.as_file())?;
    partial.commit().map_err(&write_error)?;
    Ok(result)
}

/// A temporary file that is to replace `target`. It is deleted if it is dropped before that.
struct PartialFile {
    file: NamedTempFile,
    target: PathBuf,
    /// The folder that holds both files.
    folder: PathBuf,
}

impl PartialFile {
    fn create(path: &Path) -> io::Result<Self> {
        let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let folder = target.parent().ok_or(io::ErrorKind::InvalidFilename)?.to_owned();
        let name = target.file_name().unwrap_or_default().as_encoded_bytes();
        let prefix = format!("{PARTIAL_PREFIX}{:08x}-", crc32fast::hash(name));
        remove_abandoned_files(&folder, &prefix);

        // `make_in` gives the usual permissions. `tempfile_in` would let only the owner read the
        // file.
        let file = tempfile::Builder::new()
            .prefix(&prefix)
            .make_in(&folder, |path| File::create_new(path))?;
        // The lock tells other writers that this file is not abandoned. A failure is ignored,
        // because not every file system has locks.
        let _ = file.as_file().try_lock();
        if let Ok(old) = fs::metadata(&target) {
            file.as_file().set_permissions(old.permissions())?;
        }
        Ok(Self { file, target, folder })
    }

    /// Syncs the file to the disk, and renames it to the target.
    fn commit(mut self) -> io::Result<()> {
        self.file.as_file().sync_all()?;
        // On Windows the lock would keep readers out of the finished file.
        if cfg!(windows) {
            let _ = self.file.as_file().unlock();
        }
        // On Windows, `fs::rename` can replace a file that a reader has open, and `persist` cannot.
        fs::rename(self.file.path(), &self.target)?;
        self.file.disable_cleanup(true);
        sync_folder(&self.folder);
        Ok(())
    }
}

/// Opens the stream that `path` names, or returns `None` for a path that is an ordinary file or
/// does not exist. A stream must not be replaced, even where the shell has redirected it to a file.
fn open_stream(path: &Path) -> io::Result<Option<Handle>> {
    if path == "-" || path == "/dev/stdout" {
        return Handle::stdout().map(Some);
    }
    let is_stream = DESCRIPTOR_PATHS.iter().any(|prefix| path.starts_with(prefix))
        || fs::metadata(path).is_ok_and(|metadata| !metadata.is_file());
    if !is_stream {
        return Ok(None);
    }
    let file = File::options().append(true).open(path)?;
    Handle::from_file(file).map(Some)
}

/// Removes the partial files that killed writers of the same target left behind.
fn remove_abandoned_files(folder: &Path, prefix: &str) {
    let Ok(entries) = fs::read_dir(folder) else { return };
    for entry in entries.flatten() {
        let is_partial = entry.file_name().as_encoded_bytes().starts_with(prefix.as_bytes());
        if is_partial && is_unlocked(&entry.path()) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

fn is_unlocked(path: &Path) -> bool {
    File::options().write(true).open(path).is_ok_and(|file| file.try_lock().is_ok())
}

/// Syncs `folder`, so that a file that was just created or renamed in it survives a power cut.
/// Errors are ignored, because not every system can sync a folder.
pub(crate) fn sync_folder(folder: &Path) {
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_write_keeps_the_old_file_and_leaves_no_partial_file() {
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
