//! The *schemes* of a run: the versions of the rules that decide its results, but are fixed in the
//! code and not part of any plan.

use serde::{Deserialize, Serialize};

use crate::base::differences::Differences;

/// The version of the order in which a pair search screens, and so of its samples.
const SCREENING_SCHEME: u32 = 1;

/// The version of each rule that a run was begun with.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Schemes {
    /// How an engine's fingerprint is computed.
    fingerprint: u32,
    /// How self-play games are seeded.
    #[serde(rename = "seeding")]
    games: u32,
    /// The order in which a staged search screens its pairs.
    #[serde(default = "first_version")]
    screening: u32,
    /// The order in which a hunt (the search for a given number of pairs) tries its pairs.
    #[serde(default = "first_version")]
    hunt: u32,
}

/// Returns the version to assume for a scheme that is missing from the manifest, as in format 1.
fn first_version() -> u32 {
    1
}

impl Schemes {
    /// The schemes of this release.
    pub(crate) const CURRENT: Self = Self {
        fingerprint: mbi_uci::FINGERPRINT_SCHEME,
        games: mbi_selfplay::SEEDING_SCHEME,
        screening: SCREENING_SCHEME,
        hunt: mbi_schedule::hunt::SCHEME,
    };

    /// Returns whether a hunt with these schemes tried its pairs in the order that this release
    /// would.
    pub(crate) fn has_current_hunt_order(self) -> bool {
        self.hunt == Self::CURRENT.hunt
    }

    /// Records each scheme that keeps two runs from sharing a folder.
    pub(crate) fn compare(self, other: Self, differences: &mut Differences) {
        differences.check("fingerprint scheme", self.fingerprint, other.fingerprint);
        differences.check("scheme of games", self.games, other.games);
        differences.check("scheme of screening", self.screening, other.screening);

        // A hunt stores its batches, so a hunt that began with an older order can continue with the
        // current one. Only a newer order is a conflict.
        let current = Self::CURRENT.hunt;
        differences.check("scheme of hunting", self.hunt.max(current), other.hunt.max(current));
    }
}
