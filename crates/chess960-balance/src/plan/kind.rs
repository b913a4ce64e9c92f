//! The kinds of run, and [`Plan`], which holds the stored plan of any kind.
//!
//! Each layer matches on [`Plan`] without a wildcard, so the compiler lists what a new kind needs.

use std::fmt;

use mbi_dataset::Journal;
use mbi_records::{Budget, Reading};
use serde::{Deserialize, Serialize};

use crate::base::differences::Differences;
use crate::base::error::Result;
use crate::base::hint::{Action, Hint};
use crate::engine::task::Task;
use crate::plan::hunt::StoredHunt;
use crate::plan::index::StoredIndex;
use crate::plan::missing::Missing;
use crate::plan::pairs::StoredPairs;

/// The kind of a run, which says what the run searches and how.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// A search of Chess960 starts, at one budget or several.
    Index,
    /// A search of pairs in stages of rising budgets.
    Pairs,
    /// A hunt for a given number of pairs that meet a goal, such as being even.
    Hunt,
}

impl Kind {
    /// Returns the hint to work on what this kind of run holds: the 960 starts, or pairs. It is for
    /// a user who asked for the other.
    pub(crate) fn hint(self) -> Hint {
        match self {
            Self::Index => Action::UseStarts.into(),
            Self::Pairs | Self::Hunt => Action::UsePairs.into(),
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Index => "an index",
            Self::Pairs => "a pair search",
            Self::Hunt => "a hunt",
        })
    }
}

/// The `kind` and `plan` of a manifest.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", content = "plan", rename_all = "snake_case")]
pub(crate) enum Plan {
    Index(StoredIndex),
    Pairs(StoredPairs),
    Hunt(StoredHunt),
}

impl Plan {
    pub(crate) fn kind(&self) -> Kind {
        match self {
            Self::Index(_) => Kind::Index,
            Self::Pairs(_) => Kind::Pairs,
            Self::Hunt(_) => Kind::Hunt,
        }
    }

    /// Merges `other` into this plan, and records whatever keeps the two from sharing a folder.
    pub(crate) fn merge(&mut self, other: &Self, differences: &mut Differences) {
        match (self, other) {
            (Self::Index(plan), Self::Index(other)) => plan.merge(other, differences),
            (Self::Pairs(plan), Self::Pairs(other)) => plan.merge(other, differences),
            (Self::Hunt(plan), Self::Hunt(other)) => plan.merge(other, differences),
            (plan @ (Self::Index(_) | Self::Pairs(_) | Self::Hunt(_)), _) => {
                differences.check("kind", plan.kind(), other.kind());
            }
        }
    }

    /// Returns the plan's reading (the rule that picks a value from an engine's output) if the run
    /// chooses its next searches by their values. Such a run cannot be read with another reading.
    /// An index returns `None`.
    pub(crate) fn steering_reading(&self) -> Option<Reading> {
        match self {
            Self::Index(_) => None,
            Self::Pairs(plan) => Some(plan.reading),
            Self::Hunt(plan) => Some(plan.reading),
        }
    }

    /// Returns the budgets that a reader can choose among, the smallest first.
    pub(crate) fn budgets(&self) -> Vec<Budget> {
        match self {
            Self::Index(plan) => plan.budgets(),
            Self::Pairs(_) | Self::Hunt(_) => Vec::new(),
        }
    }

    /// Returns the largest planned budget, not counting doublings or analyses.
    pub(crate) fn deepest_budget(&self) -> Budget {
        match self {
            Self::Index(plan) => plan.budgets().pop().unwrap_or(Budget::MIN),
            Self::Pairs(plan) => plan.stages.verified_nodes(),
            Self::Hunt(plan) => plan.nodes,
        }
    }

    /// Returns the task with this name, if the plan has one. A hunt has none, as it cannot be
    /// split.
    pub(crate) fn task(&self, name: &str, journal: &Journal) -> Result<Option<Box<dyn Task>>> {
        match self {
            Self::Index(plan) => Ok(plan.task(name)),
            Self::Pairs(plan) => plan.task(name, journal),
            Self::Hunt(_) => Ok(None),
        }
    }

    /// Returns how many searches, analyses or finds are planned and not yet made.
    pub(crate) fn missing(&self, journal: &Journal) -> Result<Missing> {
        match self {
            Self::Index(plan) => plan.missing(journal),
            Self::Pairs(plan) => plan.missing(journal),
            Self::Hunt(plan) => plan.missing(journal),
        }
    }
}

/// The payload of one variant of [`Plan`], for generic code that works with one kind of run.
pub(crate) trait StoredPlan: Sized {
    const KIND: Kind;

    /// Wraps this plan in its variant of [`Plan`].
    fn into_plan(self) -> Plan;

    /// Returns the payload of `plan`, if `plan` is of this kind.
    fn from_plan(plan: &Plan) -> Option<&Self>;
}

impl StoredPlan for StoredIndex {
    const KIND: Kind = Kind::Index;

    fn into_plan(self) -> Plan {
        Plan::Index(self)
    }

    fn from_plan(plan: &Plan) -> Option<&Self> {
        if let Plan::Index(index) = plan { Some(index) } else { None }
    }
}

impl StoredPlan for StoredPairs {
    const KIND: Kind = Kind::Pairs;

    fn into_plan(self) -> Plan {
        Plan::Pairs(self)
    }

    fn from_plan(plan: &Plan) -> Option<&Self> {
        if let Plan::Pairs(pairs) = plan { Some(pairs) } else { None }
    }
}

impl StoredPlan for StoredHunt {
    const KIND: Kind = Kind::Hunt;

    fn into_plan(self) -> Plan {
        Plan::Hunt(self)
    }

    fn from_plan(plan: &Plan) -> Option<&Self> {
        if let Plan::Hunt(hunt) = plan { Some(hunt) } else { None }
    }
}
