//! Taking back a run that was refused after its folder had been made.

use std::{
    fs,
    path::{Path, PathBuf},
};

/// A folder that is about to get a new run. An empty run would hide the built-in data.
pub(crate) struct NewFolder<'a> {
    path: &'a Path,
    /// The folder and those above it that do not exist yet, the innermost first.
    missing: Vec<PathBuf>,
}

impl<'a> NewFolder<'a> {
    pub(crate) fn before_making(path: &'a Path) -> Self {
        let missing = path.ancestors().take_while(|folder| !folder.exists());
        Self { path, missing: missing.map(PathBuf::from).collect() }
    }

    pub(crate) fn remove_if_it_has_no_results(self) {
        // Removing the journal's folder fails unless it is empty.
        if fs::remove_dir(self.path.join("journal")).is_ok() {
            let _ = fs::remove_file(self.path.join("manifest.json"));
            let _ = ["locks", "slurm"].map(|own| fs::remove_dir_all(self.path.join(own)));
            self.missing.iter().for_each(|empty| _ = fs::remove_dir(empty));
        }
    }
}
