//! What a manifest holds beside the engine: the run's plan, and the self-play that any run can have.

use std::path::Path;

use mbi_dataset::Journal;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::base::differences::Differences;
use crate::base::error::{Error, Result, refusal};
use crate::engine::compute::OriginalEngine;
use crate::engine::task::Task;
use crate::plan::kind::{Plan, StoredPlan};
use crate::plan::scheme::Schemes;
use crate::plan::validation::StoredValidation;

pub(crate) type Manifest = mbi_dataset::Manifest<StoredRun>;

/// The manifest of a folder that must hold a run.
pub(crate) fn read_manifest(folder: &Path) -> Result<Manifest> {
    Manifest::read(folder)?.ok_or_else(|| Error::NoRun(folder.into()))
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub(crate) struct StoredRun {
    pub(crate) schemes: Schemes,
    #[serde(flatten)]
    pub(crate) plan: Plan,
    pub(crate) validation: Option<StoredValidation>,
}

impl StoredRun {
    /// The stored run with the plan that `revise` makes of its own, or else a new run.
    pub(crate) fn replanned<W: StoredPlan>(
        stored: Option<&Self>,
        differences: &mut Differences,
        revise: impl FnOnce(Option<&W>, &mut Differences) -> Result<W>,
    ) -> Result<Self> {
        let Some(stored) = stored else {
            let plan = revise(None, differences)?.into_plan();
            return Ok(Self { schemes: Schemes::CURRENT, plan, validation: None });
        };
        let kind = stored.plan.kind();
        differences.check("kind", kind, W::KIND);
        if kind.hint() != W::KIND.hint() {
            differences.hints.push(kind.hint());
        }
        let mut run = stored.clone();
        if let Some(own) = W::within(&stored.plan) {
            run.plan = revise(Some(own), differences)?.into_plan();
        }
        Ok(run)
    }

    /// Grows to hold the work of `other`. If that notes any difference, the result must not be used.
    pub(crate) fn join(&mut self, other: &Self, differences: &mut Differences) {
        self.schemes.compare(other.schemes, differences);
        self.plan.join(&other.plan, differences);
        match (&mut self.validation, &other.validation) {
            (Some(own), Some(other)) => own.join(other, differences),
            (own @ None, other) => own.clone_from(other),
            (Some(_), None) => {}
        }
    }

    /// The planned work of this name.
    pub(crate) fn task(&self, name: &str, journal: &Journal) -> Result<Box<dyn Task>> {
        let of_plan = self.plan.task(name, journal)?;
        let task = of_plan.or_else(|| self.validation.as_ref()?.task(name));
        task.ok_or_else(|| refusal!(MissingData, "the run has not planned the work {name}"))
    }
}

impl Serialize for StoredRun {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Self::serialize(self, serializer)
    }
}

impl<'de> Deserialize<'de> for StoredRun {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut stored = Self::deserialize(deserializer)?;
        // In format 1 an index had one budget, so its validation did not say which it sampled.
        let only_budget = stored.plan.budgets().first().copied();
        if let Some(validation) = &mut stored.validation {
            validation.nodes = validation.nodes.or(only_budget);
        }
        Ok(stored)
    }
}

impl<'a> From<&'a Manifest> for OriginalEngine<'a> {
    fn from(manifest: &'a Manifest) -> Self {
        Self { fingerprint: &manifest.engine().fingerprint, options: &manifest.options }
    }
}
