//! Finding the repository's files, and reading what the programs write.

use std::{
    collections::BTreeMap,
    fmt::Debug,
    fs,
    path::{Path, PathBuf},
    str::FromStr,
};

use sha2::{Digest, Sha256};

/// Returns the full path of a file or folder that is named from the root of the workspace.
pub(crate) fn workspace_path(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

/// Returns the full path of a file or folder in `fixtures`, such as `format-1/index`.
pub(crate) fn fixture(name: &str) -> PathBuf {
    workspace_path("fixtures").join(name)
}

/// Returns the contents of every file below `folder`, by the file's path relative to `folder`.
pub(crate) fn files_under(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let mut files = BTreeMap::new();
    for entry in fs::read_dir(folder).unwrap() {
        let entry = entry.unwrap();
        let name = PathBuf::from(entry.file_name());
        if entry.path().is_dir() {
            for (path, bytes) in files_under(&entry.path()) {
                files.insert(name.join(path), bytes);
            }
        } else {
            files.insert(name, fs::read(entry.path()).unwrap());
        }
    }
    files
}

/// Returns the cells of a CSV's column. Quotes are not parsed, since no table in the tests needs that.
pub(crate) fn column(csv: &str, name: &str) -> Vec<String> {
    let mut lines = csv.lines();
    let header = lines.next().unwrap();
    let index = header.split(',').position(|title| title == name).unwrap();
    lines.map(|line| line.split(',').nth(index).unwrap().into()).collect()
}

/// Returns the cells of a CSV's column as numbers.
pub(crate) fn parse_column<T: FromStr<Err: Debug>>(csv: &str, name: &str) -> Vec<T> {
    column(csv, name).iter().map(|cell| cell.parse().unwrap()).collect()
}

/// Returns the SHA-256 of `bytes` in lower-case hexadecimal.
pub(crate) fn sha256_hex(bytes: impl AsRef<[u8]>) -> String {
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}
