//! Restricting each side to some back ranks, which both [`HuntPlan`](crate::HuntPlan) and
//! [`PairPlan`](crate::PairPlan) allow.

use mbi_positions::{Colour, Sides, Sp};

use crate::base::error::{Result, refuse};

/// Returns `sides` with the back ranks that a builder was given for White and for Black. A side for
/// which none were given stays as it is.
pub(crate) fn limit_sides(
    mut sides: Sides,
    white: Option<&[Sp]>,
    black: Option<&[Sp]>,
) -> Result<Sides> {
    if let Some(back_ranks) = white {
        sides = sides.limit(Colour::White, back_ranks.iter().copied());
    }
    if let Some(back_ranks) = black {
        sides = sides.limit(Colour::Black, back_ranks.iter().copied());
    }
    if sides.size() == 0 {
        refuse!(
            InvalidSetting,
            "there is no pair to search: give each side at least one back rank"
        );
    }
    Ok(sides)
}
