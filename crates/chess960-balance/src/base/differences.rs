//! Why a request does not fit a run, or one run another.

use std::{fmt::Display, path::Path};

use mbi_records::{EngineIdentity, EngineOptions};

use crate::base::error::{Error, Result};

/// What a run has that a request or another run does not, in words.
#[derive(Debug, Default)]
pub(crate) struct Differences(pub(crate) Vec<String>);

impl Differences {
    pub(crate) fn check<T: PartialEq + Display>(&mut self, what: &str, stored: T, other: T) {
        if stored != other {
            self.0.push(format!("its {what} is {stored}, not {other}"));
        }
    }

    pub(crate) fn check_engine(
        &mut self,
        stored: (&EngineIdentity, &EngineOptions),
        other: (&EngineIdentity, &EngineOptions),
    ) {
        if stored.0.fingerprint != other.0.fingerprint {
            let [stored, other] =
                [stored.0, other.0].map(|e| format!("{} (fingerprint {})", e.name, e.fingerprint));
            self.check("engine", stored, other);
        }
        self.check("choice of engine options", stored.1, other.1);
    }

    pub(crate) fn refuse_any(self, folder: &Path) -> Result<()> {
        if self.0.is_empty() { Ok(()) } else { Err(Error::Mismatch(folder.into(), self.0)) }
    }
}
