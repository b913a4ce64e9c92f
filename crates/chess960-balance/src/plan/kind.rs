//! The kinds of run. Each layer matches on [`Plan`] in full, so the compiler lists what a new kind needs.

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

/// What a run searches.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// The starts of Chess960, at one budget or several.
    Index,
    /// Pairs through the stages of a ladder.
    Pairs,
    /// A number of even pairs, found cheaply.
    Hunt,
}

impl Kind {
    /// What leads to the work on this kind of run, from the work on the other kind of start.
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

    /// Grows to hold the work of `other`, and notes whatever keeps the two from sharing a folder.
    pub(crate) fn join(&mut self, other: &Self, differences: &mut Differences) {
        match (self, other) {
            (Self::Index(own), Self::Index(other)) => own.join(other, differences),
            (Self::Pairs(own), Self::Pairs(other)) => own.join(other, differences),
            (Self::Hunt(own), Self::Hunt(other)) => own.join(other, differences),
            (own @ (Self::Index(_) | Self::Pairs(_) | Self::Hunt(_)), _) => {
                differences.check("kind", own.kind(), other.kind());
            }
        }
    }

    /// The reading that decides what is searched next. Such a run cannot be read by another one.
    pub(crate) fn steering_reading(&self) -> Option<Reading> {
        match self {
            Self::Index(_) => None,
            Self::Pairs(plan) => Some(plan.reading),
            Self::Hunt(plan) => Some(plan.reading),
        }
    }

    /// The budgets that a reader can choose among, the smallest first.
    pub(crate) fn budgets(&self) -> Vec<Budget> {
        match self {
            Self::Index(plan) => plan.budgets(),
            Self::Pairs(_) | Self::Hunt(_) => Vec::new(),
        }
    }

    pub(crate) fn deepest_budget(&self) -> Budget {
        match self {
            Self::Index(plan) => plan.budgets().pop().unwrap_or(Budget::MIN),
            Self::Pairs(plan) => plan.stages.verified_nodes(),
            Self::Hunt(plan) => plan.nodes,
        }
    }

    /// The planned work of this name, if it can be split in shards.
    pub(crate) fn task(&self, name: &str, journal: &Journal) -> Result<Option<Box<dyn Task>>> {
        match self {
            Self::Index(plan) => Ok(plan.task(name)),
            Self::Pairs(plan) => plan.task(name, journal),
            Self::Hunt(_) => Ok(None),
        }
    }

    /// The searches or finds that are planned and not yet made.
    pub(crate) fn missing(&self, journal: &Journal) -> Result<Missing> {
        match self {
            Self::Index(plan) => plan.missing(journal),
            Self::Pairs(plan) => plan.missing(journal),
            Self::Hunt(plan) => plan.missing(journal),
        }
    }
}

/// The plan of one kind of run, for the code that serves only that kind.
pub(crate) trait StoredPlan: Sized {
    const KIND: Kind;

    fn into_plan(self) -> Plan;
    fn within(plan: &Plan) -> Option<&Self>;
}

macro_rules! stored_plans {
    ($($kind:ident($plan:ty)),+) => {$(
        impl StoredPlan for $plan {
            const KIND: Kind = Kind::$kind;

            fn into_plan(self) -> Plan {
                Plan::$kind(self)
            }

            fn within(plan: &Plan) -> Option<&Self> {
                if let Plan::$kind(own) = plan { Some(own) } else { None }
            }
        }
    )+};
}

stored_plans!(Index(StoredIndex), Pairs(StoredPairs), Hunt(StoredHunt));
