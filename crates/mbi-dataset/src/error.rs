//! Why a run folder could not be read or written, and what the user can do about it.

use std::{
    io,
    path::{Path, PathBuf},
};

use crate::{FORMAT_VERSION, Key, RecordPlace};

/// The `action` of an I/O error that arose in taking a lock.
pub(crate) const LOCK_ACTION: &str = "lock";

/// How to get a run back whose manifest is lost or damaged.
const RECOVERY: &str = "Restore manifest.json from a copy. Or start the same run in a new folder, \
    stop it, and copy the files of this folder's `journal` into the new folder's `journal`. The \
    new run refuses any file that is not from its engine";

/// Why a run folder could not be read or written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum DatasetError {
    /// An operation on a file or a folder failed.
    #[error("cannot {action} {}: {cause}{}", path.display(), io_advice(action, cause))]
    #[non_exhaustive]
    Io {
        /// What was tried, as a verb such as `read`.
        action: &'static str,
        /// The file or folder.
        path: PathBuf,
        /// The operating system's error.
        cause: io::Error,
    },
    /// The folder holds something other than a run.
    #[error("{} is not a run folder, and is not empty: name another", .0.display())]
    Foreign(PathBuf),
    /// A later release wrote the folder.
    #[error(
        "{} has format version {}, and this release reads up to {FORMAT_VERSION}: upgrade \
         chess960-balance",
        .0.display(),
        .1
    )]
    NewerFormat(PathBuf, u64),
    /// The manifest at this path is invalid, for this reason.
    #[error("{} is damaged ({}). {RECOVERY}", .0.display(), .1)]
    BadManifest(PathBuf, String),
    /// Another process holds the lock of this name, so it is doing the same work.
    #[error(
        "another run is doing this work ({1}) in {folder}: wait for it, stop it, or give each its \
         own shard of the same number of shards",
        folder = .0.display()
    )]
    Busy(PathBuf, String),
    /// Two records have the same key, such as the same search, but different contents.
    #[error("two records of {} disagree: {} and {}; {}", .0, .1[0], .1[1], conflict_advice(.0, .1))]
    Conflict(Key, Box<[RecordPlace; 2]>),
    /// A record that was valid when the journal was opened has changed since.
    #[error("the record at {0} changed while in use: run the command again")]
    Changed(RecordPlace),
    /// The journal is built into the program, so nothing can be added to it.
    #[error("the built-in data cannot be added to: start a run of your own")]
    ReadOnly,
    /// A journal file holds a record that is not known to be from the run's engine and options.
    #[error(
        "the record at {0} does not belong to this run: {1}. Move that file out of the folder, or \
         let a repair set it aside"
    )]
    ForeignRecord(RecordPlace, String),
    /// The folder has a journal but no manifest. The text names the engine of its records, if they
    /// state it.
    #[error(
        "{} is not a run folder any more: its manifest.json is lost or overwritten. {}",
        .0.display(),
        lost_manifest_advice(.1.as_deref())
    )]
    LostManifest(PathBuf, Option<String>),
    /// An earlier release is writing to a folder that must be migrated.
    #[error(
        "an earlier release is at work in {}, and this one must first bring the folder to format \
         {FORMAT_VERSION}: wait for that run, or stop it",
        .0.display()
    )]
    EarlierWriter(PathBuf),
    /// The folder, or a journal file, was deleted or replaced while in use.
    #[error(
        "{} was deleted, cut short or replaced while in use: run the same command again, and it \
         does whatever is missing",
        .0.display()
    )]
    Removed(PathBuf),
}

impl DatasetError {
    /// Returns whether the error can be mended by moving one file out of the journal, with
    /// [`set_aside`](crate::set_aside).
    pub fn is_repairable(&self) -> bool {
        match self {
            Self::ForeignRecord(..) => true,
            Self::Conflict(_, places) => are_in_one_folder(places),
            _ => false,
        }
    }

    /// Returns a function for `map_err` that adds the action and the path to an I/O error.
    pub(crate) fn io(action: &'static str, path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self::Io { action, path: path.into(), cause }
    }
}

fn are_in_one_folder([first, second]: &[RecordPlace; 2]) -> bool {
    first.path.parent() == second.path.parent()
}

fn conflict_advice(key: &Key, places: &[RecordPlace; 2]) -> &'static str {
    if are_in_one_folder(places) {
        return "repair the folder, which finds the wrong one and sets its file aside";
    }
    match key {
        Key::Doubling(_) => {
            "each folder was deepened by itself, so merge only one that has doublings"
        }
        _ => {
            "one machine or engine is faulty, so find which by verifying each folder, and leave \
             that folder out"
        }
    }
}

fn lost_manifest_advice(origin: Option<&str>) -> String {
    match origin {
        Some(origin) => format!("Its journal holds results of {origin}. {RECOVERY}"),
        None => "Its journal is from release 1.0.0, and does not say which engine it is from. \
                 Restore manifest.json from a copy, or from the same run started with 1.0.0 and \
                 the same engine in a new folder"
            .into(),
    }
}

fn io_advice(action: &str, cause: &io::Error) -> &'static str {
    use io::ErrorKind::{FileTooLarge, QuotaExceeded, StorageFull};

    if matches!(cause.kind(), StorageFull | QuotaExceeded | FileTooLarge) {
        "; what was stored is safe, so make room and run the same command again"
    } else if action == LOCK_ACTION {
        // Any failure to lock gets this advice, because each file system reports missing locks in
        // its own way: ENOSYS, ENOLCK on NFS, or 524 on Cray's DVS.
        "; a run folder needs a file system with locks (on Lustre, mount with flock)"
    } else {
        ""
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_failure_to_lock_asks_for_a_file_system_with_locks() {
        for errno in [37, 38, 524] {
            let cause = io::Error::from_raw_os_error(errno);
            let message =
                DatasetError::io(LOCK_ACTION, Path::new("locks/folder"))(cause).to_string();
            assert!(message.contains("needs a file system with locks"), "{message}");
        }
    }
}
