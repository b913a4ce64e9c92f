//! The settings with which an engine is started.

use std::{
    ffi::OsString,
    path::{Path, PathBuf},
    time::Duration,
};

use mbi_records::EngineOptions;

use crate::{EngineError, digest::hash_file, lookup};

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(90);

/// Which engine to start, and how.
#[derive(Debug, Clone)]
pub struct EngineConfig {
    program: PathBuf,
    args: Vec<OsString>,
    options: EngineOptions,
    timeout: Duration,
    is_named: bool,
    /// The fingerprint of the engine that began the run, if a run is being resumed.
    pub(crate) expected_fingerprint: Option<String>,
}

impl EngineConfig {
    /// Finds the engine, and gives it the default options, which are those of the published method.
    /// The first of these that applies is used:
    ///
    /// 1. `program`, which is a path or a command on PATH;
    /// 2. the program that `MBI_ENGINE` names;
    /// 3. an engine in the [`install_folder`](crate::install_folder);
    /// 4. `stockfish` on PATH or in `/usr/games`.
    pub fn find(program: Option<&Path>) -> Result<Self, EngineError> {
        Self::locate(program, None)
    }

    /// Like [`EngineConfig::find`], for resuming a run whose engine had this fingerprint. An
    /// installed engine with a different fingerprint then becomes the last choice.
    pub fn find_with_fingerprint(
        program: Option<&Path>,
        fingerprint: &str,
    ) -> Result<Self, EngineError> {
        Self::locate(program, Some(fingerprint))
    }

    fn locate(program: Option<&Path>, fingerprint: Option<&str>) -> Result<Self, EngineError> {
        Ok(Self {
            program: lookup::find(program, fingerprint)?,
            args: Vec::new(),
            options: EngineOptions::default(),
            timeout: DEFAULT_TIMEOUT,
            is_named: lookup::user_choice(program).is_some(),
            expected_fingerprint: fingerprint.map(String::from),
        })
    }

    /// Whether the user named the program, either directly or through `MBI_ENGINE`.
    pub fn is_named(&self) -> bool {
        self.is_named
    }

    /// Passes these arguments to the program. Any files among them are hashed into the engine's
    /// identity.
    pub fn with_args(mut self, args: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        self.args = args.into_iter().map(Into::into).collect();
        self
    }

    /// Sets these options in place of the defaults.
    pub fn with_options(mut self, options: EngineOptions) -> Self {
        self.options = options;
        self
    }

    /// Sets how long the engine may take to load or to get ready. The default is 90 seconds.
    ///
    /// A search may be silent for this long, plus many times as long as its budget should take at
    /// the engine's measured speed.
    pub fn with_timeout(mut self, timeout: Duration) -> Self {
        self.timeout = timeout;
        self
    }

    /// Returns the path of the program.
    pub fn program(&self) -> &Path {
        &self.program
    }

    /// Returns the arguments of the program.
    pub fn args(&self) -> &[OsString] {
        &self.args
    }

    /// Returns the options to set.
    pub fn options(&self) -> &EngineOptions {
        &self.options
    }

    /// Returns the timeout that [`EngineConfig::with_timeout`] describes.
    pub fn timeout(&self) -> Duration {
        self.timeout
    }

    /// Returns the SHA-256 of the program.
    pub(crate) fn hash_program(&self) -> Result<String, EngineError> {
        hash_engine_file(&self.program)
    }

    /// Returns the SHA-256 of each file among the arguments.
    pub(crate) fn hash_argument_files(&self) -> Result<Vec<String>, EngineError> {
        self.args.iter().map(Path::new).filter(|arg| arg.is_file()).map(hash_engine_file).collect()
    }
}

fn hash_engine_file(path: &Path) -> Result<String, EngineError> {
    hash_file(path).map_err(|error| EngineError::Launch(path.into(), error))
}
