//! The part of a manifest that this crate defines: the run's plan, its validation by self-play, and
//! its schemes (the versions of the rules that it was begun with).
//!
//! `mbi-dataset` defines the rest, which is the engine and its options, and reads and writes the
//! file.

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

/// The contents of a run folder's `manifest.json`.
pub(crate) type Manifest = mbi_dataset::Manifest<StoredRun>;

/// Reads the manifest of `folder`. It is an error if the folder holds no run.
pub(crate) fn read_manifest(folder: &Path) -> Result<Manifest> {
    Manifest::read(folder)?.ok_or_else(|| Error::NoRun(folder.into()))
}

/// Everything that a run has planned.
// `remote = "Self"` derives inherent functions instead of the traits, so that the impls below can
// add a step to them.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub(crate) struct StoredRun {
    pub(crate) schemes: Schemes,
    #[serde(flatten)]
    pub(crate) plan: Plan,
    /// The validation by self-play, which a run of any kind may have.
    pub(crate) validation: Option<StoredValidation>,
}

impl StoredRun {
    /// Returns a new run with this plan and no validation.
    pub(crate) fn new(plan: impl StoredPlan) -> Self {
        Self { schemes: Schemes::CURRENT, plan: plan.into_plan(), validation: None }
    }

    /// Returns the `stored` run with its plan passed through `revise`, or a new run if none is
    /// stored. A stored run of another kind is recorded as a conflict.
    pub(crate) fn with_revised_plan<P: StoredPlan>(
        stored: Option<&Self>,
        differences: &mut Differences,
        revise: impl FnOnce(Option<&P>, &mut Differences) -> Result<P>,
    ) -> Result<Self> {
        let Some(stored) = stored else {
            return Ok(Self::new(revise(None, differences)?));
        };

        let stored_kind = stored.plan.kind();
        differences.check("kind", stored_kind, P::KIND);
        if stored_kind.hint() != P::KIND.hint() {
            differences.hints.push(stored_kind.hint());
        }

        let mut run = stored.clone();
        if let Some(plan) = P::from_plan(&stored.plan) {
            run.plan = revise(Some(plan), differences)?.into_plan();
        }
        Ok(run)
    }

    /// Merges `other` into this run. If that records any conflict, the result must not be used.
    pub(crate) fn merge(&mut self, other: &Self, differences: &mut Differences) {
        self.schemes.compare(other.schemes, differences);
        self.plan.merge(&other.plan, differences);
        if let Some(other_validation) = &other.validation {
            match &mut self.validation {
                Some(validation) => validation.merge(other_validation, differences),
                None => self.validation = Some(other_validation.clone()),
            }
        }
    }

    /// Returns the task with this name, from the plan or from the validation.
    pub(crate) fn task(&self, name: &str, journal: &Journal) -> Result<Box<dyn Task>> {
        if let Some(task) = self.plan.task(name, journal)? {
            return Ok(task);
        }
        self.validation
            .as_ref()
            .and_then(|validation| validation.task(name))
            .ok_or_else(|| refusal!(MissingData, "the run has not planned the work {name}"))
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
        // Fill in the sampled budget if it is missing. In format 1 an index had only one budget, so
        // its validation did not state it.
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
