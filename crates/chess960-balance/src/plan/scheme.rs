//! Versions of the rules that decide results but are not in a plan.

use serde::{Deserialize, Serialize};

use crate::base::differences::Differences;

/// The version of the order in which a pair search screens, and so of its samples.
const SCREENING_SCHEME: u32 = 1;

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

    pub(crate) fn hunts_as_today(self) -> bool {
        self.hunt == Self::CURRENT.hunt
    }

    pub(crate) fn compare(self, other: Self, differences: &mut Differences) {
        differences.check("fingerprint scheme", self.fingerprint, other.fingerprint);
        differences.check("scheme of games", self.games, other.games);
        differences.check("scheme of screening", self.screening, other.screening);
        // A hunt's batches are records, so one that began by an earlier order can go on by this one.
        let [own, other] = [self, other].map(|schemes| schemes.hunt.max(Self::CURRENT.hunt));
        differences.check("scheme of hunting", own, other);
    }
}
