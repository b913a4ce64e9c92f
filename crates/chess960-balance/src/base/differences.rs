//! Why a request does not fit a run, or one run another.

use std::{fmt::Display, path::Path};

use mbi_records::{EngineIdentity, EngineOptions};

use crate::base::error::{ErrorKind, Refusal, Result};
use crate::base::hint::{Hint, Setting};

/// What a run has that a request or another run does not.
#[derive(Debug, Default)]
pub(crate) struct Differences {
    /// Each difference, in words about the run, such as `its seed is 1, not 2`.
    pub(crate) descriptions: Vec<String>,
    pub(crate) hints: Vec<Hint>,
}

impl Differences {
    pub(crate) fn check<T: PartialEq + Display>(&mut self, what: &str, stored: T, other: T) {
        if stored != other {
            self.descriptions.push(format!("its {what} is {stored}, not {other}"));
        }
    }

    /// As [`Differences::check`], where the words alone would not tell which setting is meant.
    pub(crate) fn check_setting<T: PartialEq + Display>(
        &mut self,
        setting: Setting,
        what: &str,
        stored: T,
        other: T,
    ) {
        if stored != other {
            self.hints.push(setting.into());
        }
        self.check(what, stored, other);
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

    pub(crate) fn refuse_any(mut self, folder: &Path) -> Result<()> {
        if self.descriptions.is_empty() {
            return Ok(());
        }
        let message = format!(
            "{} holds a different run: {}. Keep to its settings, or use another folder",
            folder.display(),
            self.descriptions.join("; ")
        );
        self.hints.push(Setting::Folder.into());
        Err(Refusal { kind: ErrorKind::Mismatch, message, hints: self.hints }.into())
    }
}
