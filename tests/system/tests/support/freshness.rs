//! Guards against testing stale programs.
//!
//! Cargo rebuilds `mbi-eval` and `mbi-asym` only if the whole workspace is tested. Without this
//! check, a test of this package alone could pass on the programs of an earlier build.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::LazyLock,
    time::SystemTime,
};

use super::workspace_path;

/// The folders of a crate whose files are compiled into it.
const SOURCE_FOLDERS: [&str; 4] = ["src", "assets", "templates", "data"];

/// A source file, ordered by the time of its last change.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct SourceFile {
    modified: SystemTime,
    path: PathBuf,
}

/// Returns the newest file at or below `path`, leaving out hidden files and unit tests.
fn newest_source(path: &Path) -> Option<SourceFile> {
    let name = path.file_name()?.to_string_lossy();
    if name.starts_with('.') || name == "tests.rs" {
        return None;
    }
    match fs::read_dir(path) {
        Ok(entries) => entries.flatten().filter_map(|entry| newest_source(&entry.path())).max(),
        Err(_) => {
            let modified = path.metadata().ok()?.modified().ok()?;
            Some(SourceFile { modified, path: path.into() })
        }
    }
}

static NEWEST_LIBRARY_SOURCE: LazyLock<Option<SourceFile>> = LazyLock::new(|| {
    let mut newest = None;
    for library in fs::read_dir(workspace_path("crates")).unwrap().flatten() {
        for folder in SOURCE_FOLDERS {
            newest = newest.max(newest_source(&library.path().join(folder)));
        }
    }
    newest
});

/// Checks that the binary `program`, of the package `name`, is no older than any of its sources.
pub(super) fn assert_fresh(program: &Path, name: &str) {
    let newest_in_package = newest_source(&workspace_path("bins").join(name).join("src"));
    let newest =
        newest_in_package.max(NEWEST_LIBRARY_SOURCE.clone()).expect("the workspace has sources");

    let built = program.metadata().and_then(|file| file.modified());
    assert!(
        built.is_ok_and(|built| built >= newest.modified),
        "{} is older than {}: run `cargo build --workspace`",
        program.display(),
        newest.path.display()
    );
}
