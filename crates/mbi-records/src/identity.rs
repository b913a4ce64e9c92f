//! Which engine made a search, and with which options.

use std::{collections::BTreeMap, fmt};

use serde::{Deserialize, Serialize};

/// The size of the hash table in Morozov's published method of measuring balance.
const METHOD_HASH_MB: u32 = 256;

/// The UCI options that affect a search, apart from the fixed ones (one thread, Chess960).
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct EngineOptions {
    /// The size of the hash table in megabytes. A different size gives different results.
    pub hash_mb: u32,
    /// Further UCI options by name.
    pub extra: BTreeMap<String, String>,
}

/// The options of the published method: 256 MB of hash, and nothing else.
impl Default for EngineOptions {
    fn default() -> Self {
        Self { hash_mb: METHOD_HASH_MB, extra: BTreeMap::new() }
    }
}

impl fmt::Display for EngineOptions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Hash={}", self.hash_mb)?;
        for (name, value) in &self.extra {
            write!(f, ", {name}={value}")?;
        }
        Ok(())
    }
}

/// What identifies an engine binary.
///
/// `==` compares all fields, so it tells two builds of one version apart. To ask whether two
/// engines search alike, compare only their fingerprints.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct EngineIdentity {
    /// The name that the engine reports in `id name`.
    pub name: String,
    /// A hash of the engine's output for a few fixed searches. All builds of one version have the
    /// same fingerprint, and only results with the same fingerprint may share a run.
    pub fingerprint: String,
    /// The file names of the neural networks that the engine loads.
    pub networks: Vec<String>,
    /// The SHA-256 of the executable, in hexadecimal. It is empty if it is unknown, as after
    /// [`EngineIdentity::new`].
    pub sha256: String,
    /// One SHA-256 for each command-line argument that names a file, such as the script in
    /// `node stockfish.js`. The hash is of the file's contents. Other arguments have no entry.
    pub argument_sha256: Vec<String>,
}

impl EngineIdentity {
    /// Creates an identity that has only a name and a fingerprint.
    pub fn new(name: impl Into<String>, fingerprint: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            fingerprint: fingerprint.into(),
            networks: Vec::new(),
            sha256: String::new(),
            argument_sha256: Vec::new(),
        }
    }
}
