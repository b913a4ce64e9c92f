//! The one place that knows which workflows there are, and picks a run's.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{differences::Differences, workflow::Workflow};

macro_rules! workflows {
    ($($(#[$doc:meta])+ $kind:ident($plan:ty) = $title:literal, $program:literal $verb:literal;)+) => {
        /// What a run searches.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Kind {
            $($(#[$doc])+ $kind,)+
        }

        impl Kind {
            /// The title, and the program and command that start such a run.
            fn words(self) -> [&'static str; 3] {
                match self { $(Self::$kind => [$title, $program, $verb],)+ }
            }
        }

        /// The `kind` and `plan` of a manifest.
        #[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
        #[serde(tag = "kind", content = "plan", rename_all = "snake_case")]
        pub(crate) enum Plan {
            $($kind($plan),)+
        }

        impl Plan {
            pub(crate) fn kind(&self) -> Kind {
                match self { $(Self::$kind(_) => Kind::$kind,)+ }
            }

            pub(crate) fn workflow(&self) -> &dyn Workflow {
                match self { $(Self::$kind(plan) => plan,)+ }
            }

            /// Grows to hold the work of `other`. It is only meaningful without differences.
            pub(crate) fn join(&mut self, other: &Self, differences: &mut Differences) {
                match (self, other) {
                    $((Self::$kind(own), Self::$kind(other)) => own.join(other, differences),)+
                    (own, other) => differences.check("kind", own.kind(), other.kind()),
                }
            }
        }

        $(impl Registered for $plan {
            const KIND: Kind = Kind::$kind;

            fn into_plan(self) -> Plan {
                Plan::$kind(self)
            }

            fn within(plan: &Plan) -> Option<&Self> {
                if let Plan::$kind(own) = plan { Some(own) } else { None }
            }
        })+
    };
}

workflows! {
    /// The starts of Chess960, at one budget or several.
    Index(crate::index::StoredIndex) = "an index", "mbi-eval" "run";
    /// Pairs through the stages of a ladder.
    Pairs(crate::pairs::StoredPairs) = "a pair search", "mbi-asym" "run";
    /// A number of even pairs, found cheaply.
    Hunt(crate::hunt::StoredHunt) = "a hunt", "mbi-asym" "hunt";
}

/// How a workflow finds its own plan in a manifest, and puts it there.
pub(crate) trait Registered: Sized {
    const KIND: Kind;

    fn into_plan(self) -> Plan;
    fn within(plan: &Plan) -> Option<&Self>;
}

impl Kind {
    /// The program that works on runs of this kind: `mbi-eval` or `mbi-asym`.
    pub fn program(self) -> &'static str {
        self.words()[1]
    }

    /// The program's command that starts and resumes them.
    pub(crate) fn verb(self) -> &'static str {
        self.words()[2]
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [title, program, verb] = self.words();
        f.pad(&format!("{title} ({program} {verb})"))
    }
}
