//! Versions of the rules that decide results but are not in a plan.

use serde::{Deserialize, Serialize};

use crate::base::differences::Differences;

/// The version of the order in which a pair search screens, and so of its samples.
const SCREENING_SCHEME: u32 = 1;

/// One set of rules. Only work that follows it minds its version, so each can change alone.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Scheme {
    Fingerprint,
    Games,
    Screening,
    Hunt,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Schemes {
    fingerprint: u32,
    #[serde(rename = "seeding")]
    games: u32,
    #[serde(default = "as_in_format_1")]
    screening: u32,
    #[serde(default = "as_in_format_1")]
    hunt: u32,
}

fn as_in_format_1() -> u32 {
    1
}

impl Schemes {
    pub(crate) const CURRENT: Self = Self {
        fingerprint: mbi_uci::FINGERPRINT_SCHEME,
        games: mbi_selfplay::SEEDING_SCHEME,
        screening: SCREENING_SCHEME,
        hunt: mbi_schedule::hunt::SCHEME,
    };

    pub(crate) fn compare(
        self,
        other: Self,
        schemes: impl IntoIterator<Item = Scheme>,
        differences: &mut Differences,
    ) {
        for scheme in schemes {
            let (name, own, other) = match scheme {
                Scheme::Fingerprint => ("fingerprint scheme", self.fingerprint, other.fingerprint),
                Scheme::Games => ("scheme of games", self.games, other.games),
                Scheme::Screening => ("scheme of screening", self.screening, other.screening),
                Scheme::Hunt => ("scheme of hunting", self.hunt, other.hunt),
            };
            differences.check(name, own, other);
        }
    }
}
