//! Finding the engine's program on this machine.

use std::{
    env::{self, consts::EXE_SUFFIX},
    fs,
    path::{Path, PathBuf},
};

use log::debug;

use crate::{EngineError, platform::EXTRA_ENGINE_FOLDER};

/// The fingerprint of Stockfish 17.1, which is the engine that the published method prescribes.
pub const STOCKFISH_17_1_FINGERPRINT: &str = "c314ab1366d810ee";

const INSTALLED_PREFIX: &str = "stockfish-";

/// Returns the folder for installed engines, or `None` if the user has no data folder.
pub fn install_folder() -> Option<PathBuf> {
    Some(dirs::data_local_dir()?.join("chess960-balance").join("engines"))
}

/// Returns the file name of an installed engine. The name contains the fingerprint, so that a run's
/// engine can be picked without starting any.
pub fn installed_name(fingerprint: &str) -> String {
    format!("{INSTALLED_PREFIX}{fingerprint}{EXE_SUFFIX}")
}

/// A program, with the reason for choosing it, which goes into the debug log.
pub(crate) struct Choice {
    program: PathBuf,
    reason: &'static str,
}

/// Returns the path of the program to start. `fingerprint` is that of the run being resumed, if
/// any.
pub(crate) fn find(
    named: Option<&Path>,
    fingerprint: Option<&str>,
) -> Result<PathBuf, EngineError> {
    let Choice { program, reason } = match user_choice(named) {
        Some(Choice { program: name, reason }) => {
            let program = locate(&name).ok_or(EngineError::NotFound(name))?;
            Choice { program, reason }
        }
        None => default_choice(fingerprint).ok_or(EngineError::NoEngine)?,
    };
    debug!("the engine is {}, because {reason}", program.display());
    Ok(program)
}

/// Returns the program that the user named, either directly or through `MBI_ENGINE`.
pub(crate) fn user_choice(named: Option<&Path>) -> Option<Choice> {
    if let Some(program) = named {
        return Some(Choice { program: program.into(), reason: "it was named" });
    }
    let program = env::var_os("MBI_ENGINE").filter(|name| !name.is_empty())?;
    Some(Choice { program: program.into(), reason: "MBI_ENGINE names it" })
}

/// Chooses a program when the user has named none.
fn default_choice(fingerprint: Option<&str>) -> Option<Choice> {
    let Some(fingerprint) = fingerprint else {
        return preferred_installed_engine().or_else(system_stockfish);
    };
    if let Some(program) = installed_engine(fingerprint) {
        return Some(Choice { program, reason: "it is installed, and has the run's fingerprint" });
    }
    // The system's Stockfish may match the run, while the other installed engines cannot. One of
    // those is still the last resort, because the error that refuses it tells the user which engine
    // the run needs.
    system_stockfish().or_else(preferred_installed_engine)
}

fn system_stockfish() -> Option<Choice> {
    let program = locate(Path::new("stockfish"))?;
    Some(Choice { program, reason: "it is the system's Stockfish" })
}

/// Returns Stockfish 17.1 if it is installed, and otherwise the first installed one by name.
fn preferred_installed_engine() -> Option<Choice> {
    let program = installed_engine(STOCKFISH_17_1_FINGERPRINT)
        .or_else(|| installed_engines().into_iter().min())?;
    Some(Choice { program, reason: "it is the installed one" })
}

fn installed_engine(fingerprint: &str) -> Option<PathBuf> {
    let name = installed_name(fingerprint);
    installed_engines().into_iter().find(|path| path.file_name() == Some(name.as_ref()))
}

/// Lists the installed engines. A folder that cannot be read counts as empty.
fn installed_engines() -> Vec<PathBuf> {
    let Some(Ok(entries)) = install_folder().map(fs::read_dir) else {
        return Vec::new();
    };
    entries
        .filter_map(Result::ok)
        .filter(|entry| entry.file_name().to_string_lossy().starts_with(INSTALLED_PREFIX))
        .map(|entry| entry.path())
        .collect()
}

/// Resolves a path or a command name to an executable file.
fn locate(name: &Path) -> Option<PathBuf> {
    which::which(name)
        .or_else(|_| which::which(Path::new(EXTRA_ENGINE_FOLDER).join(name)))
        // A bare file name may mean a file in the current folder, as after a download.
        .or_else(|_| which::which(Path::new(".").join(name)))
        .ok()
}
