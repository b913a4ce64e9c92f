//! File locks, which the operating system releases however the process ends.
//!
//! A run folder has two kinds. The *folder lock* is held briefly, to change the manifest or to take
//! a work lock. A *work lock* is held for as long as a shard (one of N parts of the work) is being
//! worked on. Its name is `WORK-SHARD-of-N`, such as `index-1-of-2`.

use std::{
    fs::{self, File, TryLockError},
    path::{Path, PathBuf},
};

use log::debug;
use mbi_records::Shard;

use crate::{DatasetError, error::LOCK_ACTION, layout::LOCKS_FOLDER};

/// The name of the folder lock's file.
const FOLDER_LOCK: &str = "folder";

/// The exclusive right to do one shard of one kind of work in a folder, until the lock is dropped.
/// Readers need no lock.
#[derive(Debug)]
pub struct WorkLock {
    _file: File,
    path: PathBuf,
}

impl WorkLock {
    /// Takes the lock. Fails if another process works on this shard, or does the same work with
    /// another number of shards.
    pub fn acquire(folder: &Path, work: &str, shard: Shard) -> Result<Self, DatasetError> {
        let _folder_lock = lock_folder(folder)?;
        let prefix = format!("{work}-");
        let suffix = format!("-of-{}", shard.count());

        let is_split_differently =
            |name: &str| name.starts_with(&prefix) && !name.ends_with(&suffix);
        if let Some(name) = find_held_lock(folder, is_split_differently)? {
            return Err(DatasetError::Busy(folder.into(), name));
        }

        let name = format!("{prefix}{}{suffix}", shard.number());
        let path = folder.join(LOCKS_FOLDER).join(&name);
        let Some(file) = try_lock(&path)? else {
            return Err(DatasetError::Busy(folder.into(), name));
        };
        debug!("took the lock {}", path.display());
        Ok(Self { _file: file, path })
    }
}

impl Drop for WorkLock {
    fn drop(&mut self) {
        debug!("releasing the lock {}", self.path.display());
    }
}

/// Returns the name of a work lock that some process holds and that `is_relevant` accepts. The
/// caller must hold the folder lock, so that no work lock is taken meanwhile.
pub(crate) fn find_held_lock(
    folder: &Path,
    is_relevant: impl Fn(&str) -> bool,
) -> Result<Option<String>, DatasetError> {
    let locks = folder.join(LOCKS_FOLDER);
    for entry in fs::read_dir(&locks).map_err(DatasetError::io("list", &locks))?.flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        if name != FOLDER_LOCK && is_relevant(&name) && try_lock(&entry.path())?.is_none() {
            debug!("another process holds the lock {}", entry.path().display());
            return Ok(Some(name));
        }
    }
    Ok(None)
}

/// Locks a file, or returns `None` if another process holds its lock.
fn try_lock(path: &Path) -> Result<Option<File>, DatasetError> {
    let file = open_lock_file(path)?;
    match file.try_lock() {
        Ok(()) => Ok(Some(file)),
        Err(TryLockError::WouldBlock) => Ok(None),
        Err(TryLockError::Error(cause)) => Err(DatasetError::io(LOCK_ACTION, path)(cause)),
    }
}

/// Waits for the folder lock, which is held until the returned file is dropped.
pub(crate) fn lock_folder(folder: &Path) -> Result<File, DatasetError> {
    let locks = folder.join(LOCKS_FOLDER);
    fs::create_dir_all(&locks).map_err(DatasetError::io("create", &locks))?;
    let path = locks.join(FOLDER_LOCK);
    let file = open_lock_file(&path)?;
    debug!("waiting for the brief lock {}", path.display());
    file.lock().map_err(DatasetError::io(LOCK_ACTION, &path))?;
    Ok(file)
}

fn open_lock_file(path: &Path) -> Result<File, DatasetError> {
    File::options()
        .write(true)
        .create(true)
        .truncate(false)
        .open(path)
        .map_err(DatasetError::io("open", path))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_overlapping_work_is_refused() {
        let folder = tempfile::tempdir().unwrap();
        let take =
            |work, shard: &str| WorkLock::acquire(folder.path(), work, shard.parse().unwrap());
        let first = take("index", "1/2").unwrap();
        assert!(take("index", "2/2").is_ok() && take("games", "1/1").is_ok());
        for overlapping in ["1/2", "1/1", "2/3", "1/12"] {
            assert!(matches!(take("index", overlapping), Err(DatasetError::Busy(..))));
        }
        drop(first);
        assert!(take("index", "1/1").is_ok());
    }
}
