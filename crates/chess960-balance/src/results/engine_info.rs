//! Who gave some values, as each of their rows says it.

use mbi_records::Reading;

use crate::base::stated_options;
use crate::run::Run;

/// For a table, `engine` names the file and the rest is empty, since we cannot vouch for what it says.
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
            options: stated_options::write(run.options()),
        }
    }
}
