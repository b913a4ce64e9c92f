//! Collects the ways in which a request, or a second run, conflicts with a stored run.

use std::{fmt::Display, path::Path};

use mbi_records::{EngineIdentity, EngineOptions};

use crate::base::error::{ErrorKind, Refusal, Result};
use crate::base::hint::{Hint, Setting};

/// The settings in which a stored run differs from a request or from another run.
#[derive(Debug, Default)]
pub(crate) struct Differences {
    /// Each difference as a clause about the stored run, such as `its seed is 1, not 2`.
    pub(crate) descriptions: Vec<String>,
    pub(crate) hints: Vec<Hint>,
}

impl Differences {
    /// Records a difference if the two values are unequal. `what` names the setting in the message.
    pub(crate) fn check<T: PartialEq + Display>(&mut self, what: &str, stored: T, other: T) {
        if stored != other {
            self.descriptions.push(format!("its {what} is {stored}, not {other}"));
        }
    }

    /// Like [`Differences::check`], but also adds a hint that points to the setting.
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

    /// Records a difference if the engines' fingerprints or their options are unequal.
    pub(crate) fn check_engine(
        &mut self,
        (stored_engine, stored_options): (&EngineIdentity, &EngineOptions),
        (other_engine, other_options): (&EngineIdentity, &EngineOptions),
    ) {
        if stored_engine.fingerprint != other_engine.fingerprint {
            self.check("engine", describe_engine(stored_engine), describe_engine(other_engine));
        }
        self.check("choice of engine options", stored_options, other_options);
    }

    /// Fails with a message that lists the differences, if any were recorded.
    pub(crate) fn into_result(mut self, folder: &Path) -> Result<()> {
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

fn describe_engine(engine: &EngineIdentity) -> String {
    format!("{} (fingerprint {})", engine.name, engine.fingerprint)
}
