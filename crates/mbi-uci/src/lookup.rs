//! Where engines are found.

use std::{
    env::{self, consts::EXE_SUFFIX},
    fs,
    path::{Path, PathBuf},
};

use crate::{EngineError, STOCKFISH_17_1_FINGERPRINT, platform::EXTRA_ENGINE_FOLDER};

const INSTALLED_PREFIX: &str = "stockfish-";

/// The folder among the user's data that holds installed engines, if the user has a home.
pub fn install_folder() -> Option<PathBuf> {
    Some(dirs::data_local_dir()?.join("chess960-balance").join("engines"))
}

/// The file name of an installed engine. It holds the fingerprint, so that a run's own engine can
/// be picked without starting any.
pub fn installed_name(fingerprint: &str) -> String {
    format!("{INSTALLED_PREFIX}{fingerprint}{EXE_SUFFIX}")
}

/// The program to start. `fingerprint` is that of the run that it is to work on.
pub(crate) fn find(
    named: Option<&Path>,
    fingerprint: Option<&str>,
) -> Result<PathBuf, EngineError> {
    let from_environment = env::var_os("MBI_ENGINE").filter(|name| !name.is_empty());
    if let Some(name) = named.map(PathBuf::from).or(from_environment.map(PathBuf::from)) {
        return locate(&name).ok_or(EngineError::NotFound(name));
    }
    let on_path = || locate(Path::new("stockfish"));
    let usual = || installed(STOCKFISH_17_1_FINGERPRINT).or_else(any_installed);
    let found = match fingerprint {
        // The last one cannot fit, but its refusal names the engine that would.
        Some(own) => installed(own).or_else(on_path).or_else(usual),
        None => usual().or_else(on_path),
    };
    found.ok_or(EngineError::NoEngine)
}

fn installed(fingerprint: &str) -> Option<PathBuf> {
    let name = installed_name(fingerprint);
    all_installed().find(|path| path.file_name() == Some(name.as_ref()))
}

fn any_installed() -> Option<PathBuf> {
    all_installed().min()
}

fn all_installed() -> impl Iterator<Item = PathBuf> {
    let files = install_folder().and_then(|folder| fs::read_dir(folder).ok());
    let files = files.into_iter().flatten().flatten();
    files
        .filter(|file| file.file_name().to_string_lossy().starts_with(INSTALLED_PREFIX))
        .map(|file| file.path())
}

fn locate(name: &Path) -> Option<PathBuf> {
    // The last try is for a bare file name in the current folder, as after a download.
    let tries = [name.into(), Path::new(EXTRA_ENGINE_FOLDER).join(name), Path::new(".").join(name)];
    tries.iter().find_map(|path: &PathBuf| which::which(path).ok())
}
