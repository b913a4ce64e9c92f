//! Removing a new run folder whose work was refused before it began.
//!
//! An empty run must not stay behind, because readers would show it instead of the built-in data.

use std::{
    fs,
    path::{Path, PathBuf},
};

/// A folder that is about to get a new run.
pub(crate) struct NewFolder<'a> {
    path: &'a Path,
    /// The folder and its ancestors, as far as they did not exist before. The innermost comes
    /// first.
    created: Vec<PathBuf>,
}

impl<'a> NewFolder<'a> {
    /// Notes which folders on the way to `path` do not exist. Call this before creating any of
    /// them.
    pub(crate) fn before_creating(path: &'a Path) -> Self {
        let missing = path.ancestors().take_while(|folder| !folder.exists());
        Self { path, created: missing.map(PathBuf::from).collect() }
    }

    /// Removes the run and the folders that were created for it, unless its journal holds anything.
    /// Errors are ignored, since the caller has a more important one to report.
    pub(crate) fn remove_if_it_has_no_results(self) {
        // `remove_dir` fails unless the folder is empty, so this is also the test for results.
        if fs::remove_dir(self.path.join("journal")).is_err() {
            return;
        }
        let _ = fs::remove_file(self.path.join("manifest.json"));
        let _ = fs::remove_dir_all(self.path.join("locks"));
        let _ = fs::remove_dir_all(self.path.join("slurm"));
        for folder in &self.created {
            let _ = fs::remove_dir(folder);
        }
    }
}
