//! The columns that say which engine gave a row's value.

use mbi_records::Reading;

use crate::base::stated_options;
use crate::run::Run;

/// The engine and its settings, as every exported row repeats them.
///
/// For a user's table, `engine` names the file and the other fields are empty, because nothing that
/// the file states has been verified.
#[derive(Debug, Clone, Default)]
pub(crate) struct EngineInfo {
    pub(crate) engine: String,
    pub(crate) fingerprint: String,
    pub(crate) reading: Option<Reading>,
    pub(crate) hash_mb: Option<u32>,
    pub(crate) options: String,
}

impl From<&Run> for EngineInfo {
    fn from(run: &Run) -> Self {
        Self {
            engine: run.engine().name.clone(),
            fingerprint: run.engine().fingerprint.clone(),
            reading: Some(run.reading()),
            hash_mb: Some(run.options().hash_mb),
            options: stated_options::format(run.options()),
        }
    }
}
