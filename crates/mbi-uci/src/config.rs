use std::{
    ffi::OsString,
    fs::File,
    io::{self, Read},
    path::{Path, PathBuf},
    time::Duration,
};

use mbi_records::EngineOptions;
use sha2::{Digest, Sha256};

use crate::{EngineError, lookup};

/// Which engine to start, and how.
#[derive(Debug, Clone)]
pub struct EngineConfig {
    program: PathBuf,
    args: Vec<OsString>,
    options: EngineOptions,
    timeout: Duration,
    is_named: bool,
    /// That of the work which the engine is to go on with.
    pub(crate) fingerprint: Option<String>,
}

impl EngineConfig {
    /// Finds the engine: `program` (a path, or a command on PATH), else the one that `MBI_ENGINE`
    /// names, else one in the [`install_folder`](crate::install_folder), else `stockfish` on PATH
    /// or in `/usr/games`. It gets the method's options.
    pub fn find(program: Option<&Path>) -> Result<Self, EngineError> {
        Self::of(program, None)
    }

    /// As [`EngineConfig::find`], for work that an engine with this fingerprint began. An installed
    /// engine with another one then comes last.
    pub fn find_like(program: Option<&Path>, fingerprint: &str) -> Result<Self, EngineError> {
        Self::of(program, Some(fingerprint))
    }

    fn of(program: Option<&Path>, fingerprint: Option<&str>) -> Result<Self, EngineError> {
        Ok(Self {
            is_named: lookup::asked_for(program).is_some(),
            program: lookup::find(program, fingerprint)?,
            args: Vec::new(),
            options: EngineOptions::default(),
            timeout: Duration::from_secs(90),
            fingerprint: fingerprint.map(Into::into),
        })
    }

    /// Whether the user chose the program, by a path or by `MBI_ENGINE`.
    pub fn is_named(&self) -> bool {
        self.is_named
    }

    /// Passes these arguments to the program. Files among them are hashed into its identity.
    pub fn with_args(mut self, args: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        self.args = args.into_iter().map(Into::into).collect();
        self
    }

    /// Sets these options in place of the method's.
    pub fn with_options(mut self, options: EngineOptions) -> Self {
        self.options = options;
        self
    }

    /// How long the engine may take to load or to get ready: 90 s unless set. A search may be silent
    /// for this long plus many times what its budget takes at the engine's measured speed.
    pub fn with_timeout(mut self, timeout: Duration) -> Self {
        self.timeout = timeout;
        self
    }

    /// The program's path.
    pub fn program(&self) -> &Path {
        &self.program
    }

    /// The program's arguments.
    pub fn args(&self) -> &[OsString] {
        &self.args
    }

    /// The options to set.
    pub fn options(&self) -> &EngineOptions {
        &self.options
    }

    /// See [`EngineConfig::with_timeout`].
    pub fn timeout(&self) -> Duration {
        self.timeout
    }

    /// The SHA-256 of the program, and of each file among its arguments.
    pub(crate) fn hash_files(&self) -> Result<(String, Vec<String>), EngineError> {
        let hash = |path: &Path| hash_file(path).map_err(|e| EngineError::Launch(path.into(), e));
        let files = self.args.iter().map(Path::new).filter(|arg| arg.is_file());
        Ok((hash(&self.program)?, files.map(hash).collect::<Result<_, _>>()?))
    }
}

fn hash_file(path: &Path) -> io::Result<String> {
    let (mut file, mut hasher, mut block) = (File::open(path)?, Sha256::new(), vec![0; 1 << 16]);
    loop {
        match file.read(&mut block)? {
            0 => return Ok(hex(&hasher.finalize())),
            length => hasher.update(&block[..length]),
        }
    }
}

pub(crate) fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}
