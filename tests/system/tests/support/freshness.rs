//! Cargo rebuilds the two programs only if the whole workspace is tested. This keeps a test of this
//! package alone from passing on the programs of an earlier build.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::LazyLock,
    time::SystemTime,
};

/// The folders of a crate whose files are compiled into it.
const COMPILED_IN: [&str; 4] = ["src", "assets", "templates", "data"];

type Change = Option<(SystemTime, PathBuf)>;

fn latest_under(path: &Path) -> Change {
    let name = path.file_name()?.to_string_lossy();
    match fs::read_dir(path) {
        _ if name.starts_with('.') || name == "tests.rs" => None,
        Ok(entries) => entries.flatten().filter_map(|entry| latest_under(&entry.path())).max(),
        Err(_) => Some((path.metadata().ok()?.modified().ok()?, path.into())),
    }
}

fn workspace() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// Fails if the program `name` is older than one of its sources.
pub(super) fn assert_fresh(program: &Path, name: &str) {
    static LIBRARIES: LazyLock<Change> = LazyLock::new(|| {
        let crates = fs::read_dir(workspace().join("crates")).unwrap().flatten();
        let folders = crates.flat_map(|one| COMPILED_IN.map(|folder| one.path().join(folder)));
        folders.filter_map(|folder| latest_under(&folder)).max()
    });
    let own = latest_under(&workspace().join("bins").join(name).join("src"));
    let (changed, source) = own.max(LIBRARIES.clone()).expect("the workspace has sources");
    assert!(
        program.metadata().and_then(|file| file.modified()).is_ok_and(|built| built >= changed),
        "{} is older than {}: run `cargo build --workspace`",
        program.display(),
        source.display()
    );
}
