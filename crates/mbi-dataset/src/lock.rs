//! Locks that the operating system holds for us, so that they clear however the process ends.

use std::{
    fs::{self, File, TryLockError},
    path::{Path, PathBuf},
};

use log::debug;
use mbi_records::Shard;

use crate::{DatasetError, error::LOCKING};

pub(crate) const LOCKS: &str = "locks";
const FOLDER_LOCK: &str = "folder";

/// The sole right to do one shard of one kind of work in a folder, until it is dropped. Readers
/// need none.
#[derive(Debug)]
pub struct WorkLock {
    _held: File,
    path: PathBuf,
}

impl WorkLock {
    /// Takes the lock, unless that shard is being worked on, or the same work split another way.
    pub fn take(folder: &Path, work: &str, shard: Shard) -> Result<Self, DatasetError> {
        let _alone = lock_folder(folder)?;
        let (same_work, same_split) = (format!("{work}-"), format!("-of-{}", shard.count()));
        let overlaps = |name: &str| name.starts_with(&same_work) && !name.ends_with(&same_split);
        let busy = |name: String| DatasetError::Busy(folder.into(), name);
        if let Some(name) = running_work(folder, overlaps)? {
            return Err(busy(name));
        }
        let name = format!("{same_work}{}{same_split}", shard.number());
        let path = folder.join(LOCKS).join(&name);
        let held = try_lock(&path)?.ok_or_else(|| busy(name))?;
        debug!("took the lock {}", path.display());
        Ok(Self { _held: held, path })
    }
}

impl Drop for WorkLock {
    fn drop(&mut self) {
        debug!("releasing the lock {}", self.path.display());
    }
}

/// The name of a work lock that is `wanted` and that some process holds. The caller must hold the
/// folder's lock, so that no work is claimed meanwhile.
pub(crate) fn running_work(
    folder: &Path,
    wanted: impl Fn(&str) -> bool,
) -> Result<Option<String>, DatasetError> {
    let locks = folder.join(LOCKS);
    for entry in fs::read_dir(&locks).map_err(DatasetError::io("list", &locks))?.flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        if name != FOLDER_LOCK && wanted(&name) && try_lock(&entry.path())?.is_none() {
            debug!("another process holds the lock {}", entry.path().display());
            return Ok(Some(name));
        }
    }
    Ok(None)
}

fn try_lock(path: &Path) -> Result<Option<File>, DatasetError> {
    let file = open(path)?;
    match file.try_lock() {
        Ok(()) => Ok(Some(file)),
        Err(TryLockError::WouldBlock) => Ok(None),
        Err(TryLockError::Error(cause)) => Err(DatasetError::io(LOCKING, path)(cause)),
    }
}

/// Waits for the short lock under which the manifest changes and work is claimed.
pub(crate) fn lock_folder(folder: &Path) -> Result<File, DatasetError> {
    let locks = folder.join(LOCKS);
    fs::create_dir_all(&locks).map_err(DatasetError::io("create", &locks))?;
    let path = locks.join(FOLDER_LOCK);
    let file = open(&path)?;
    debug!("waiting for the brief lock {}", path.display());
    file.lock().map_err(DatasetError::io(LOCKING, &path))?;
    Ok(file)
}

fn open(path: &Path) -> Result<File, DatasetError> {
    let file = File::options().write(true).create(true).truncate(false).open(path);
    file.map_err(DatasetError::io("open", path))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_overlapping_work_is_refused() {
        let folder = tempfile::tempdir().unwrap();
        let take = |work, shard: &str| WorkLock::take(folder.path(), work, shard.parse().unwrap());
        let first = take("index", "1/2").unwrap();
        assert!(take("index", "2/2").is_ok() && take("games", "1/1").is_ok());
        for overlapping in ["1/2", "1/1", "2/3", "1/12"] {
            assert!(matches!(take("index", overlapping), Err(DatasetError::Busy(..))));
        }
        drop(first);
        assert!(take("index", "1/1").is_ok());
    }
}
