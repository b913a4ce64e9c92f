//! The limits on ranks that hunts and staged searches both take.

use mbi_positions::{Colour, Sides, Sp};

use crate::base::error::{Result, refusal};

/// `sides` with the ranks that a builder was given for White and for Black.
pub(crate) fn limit_sides(mut sides: Sides, given: [&Option<Vec<Sp>>; 2]) -> Result<Sides> {
    for (colour, ranks) in [Colour::White, Colour::Black].into_iter().zip(given) {
        sides = ranks.iter().fold(sides, |sides, ranks| sides.limit(colour, ranks.iter().copied()));
    }
    match sides.size() {
        0 => Err(refusal!(
            InvalidSetting,
            "there is no pair to search: give each side at least one rank"
        )),
        _ => Ok(sides),
    }
}
