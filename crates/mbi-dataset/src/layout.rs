//! The names of the files and folders inside a run folder.

use std::{
    fs, io,
    path::{Path, PathBuf},
    process,
    time::SystemTime,
};

use crate::DatasetError;

/// The file that says what the run is.
pub(crate) const MANIFEST_FILE: &str = "manifest.json";
/// The folder of the journal's files.
pub(crate) const JOURNAL_FOLDER: &str = "journal";
/// The folder of the lock files.
pub(crate) const LOCKS_FOLDER: &str = "locks";
/// The folder to which a repair moves journal files. Nothing reads it.
pub(crate) const SET_ASIDE_FOLDER: &str = "set-aside";

/// Returns the journal files of a run folder, sorted by name.
pub(crate) fn journal_files(run_folder: &Path) -> Result<Vec<PathBuf>, DatasetError> {
    let folder = run_folder.join(JOURNAL_FOLDER);
    let list_error = DatasetError::io("list", &folder);
    let entries = match fs::read_dir(&folder) {
        Ok(entries) => entries,
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
        Err(error) => return Err(list_error(error)),
    };

    let mut paths = Vec::new();
    for entry in entries {
        let entry = entry.map_err(&list_error)?;
        if is_journal_file(&entry.file_name().to_string_lossy()) {
            paths.push(entry.path());
        }
    }
    paths.sort();
    Ok(paths)
}

fn is_journal_file(name: &str) -> bool {
    name.ends_with(".jsonl") && !name.starts_with('.')
}

/// Returns a path for a new journal file that no other writer takes, on this machine or another.
pub(crate) fn new_journal_path(run_folder: &Path) -> PathBuf {
    let now = SystemTime::now().duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
    let name = format!("{}-{:09}-{}.jsonl", now.as_secs(), now.subsec_nanos(), process::id());
    run_folder.join(JOURNAL_FOLDER).join(name)
}
