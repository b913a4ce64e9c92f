//! Where engines are found.

use std::{
    env::{self, consts::EXE_SUFFIX},
    fs,
    path::{Path, PathBuf},
};

use log::debug;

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
    let (program, reason) = choose(named, fingerprint)?;
    debug!("the engine is {}, because {reason}", program.display());
    Ok(program)
}

/// The program that the user has asked for, and how.
pub(crate) fn asked_for(named: Option<&Path>) -> Option<(PathBuf, &'static str)> {
    let from_environment = env::var_os("MBI_ENGINE").filter(|name| !name.is_empty());
    let asked_for = named.map(PathBuf::from).zip(Some("it was named"));
    asked_for.or(from_environment.map(PathBuf::from).zip(Some("MBI_ENGINE names it")))
}

/// The program, and why it was chosen.
fn choose(
    named: Option<&Path>,
    fingerprint: Option<&str>,
) -> Result<(PathBuf, &'static str), EngineError> {
    if let Some((name, reason)) = asked_for(named) {
        return Ok((locate(&name).ok_or(EngineError::NotFound(name))?, reason));
    }
    let on_path = || locate(Path::new("stockfish")).zip(Some("it is the system's Stockfish"));
    let usual = || {
        let program = installed(STOCKFISH_17_1_FINGERPRINT).or_else(any_installed);
        program.zip(Some("it is the installed one"))
    };
    let found = match fingerprint {
        Some(own) => {
            let same = installed(own).zip(Some("it is installed, and has the run's fingerprint"));
            // The last choice cannot fit the run, but its refusal names the engine that would.
            same.or_else(on_path).or_else(usual)
        }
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
