//! Whether a column counts centipawns or pawns.

use crate::{Unit, names::Name};

/// No start is this many pawns up, while a table in centipawns soon has a value this large.
const IMPLAUSIBLE_PAWNS: f64 = 10.0;

/// The unit that the file states or the values show, unless they conflict or neither says.
pub(crate) fn infer(
    name: &Name,
    stated: Option<Unit>,
    values: impl Iterator<Item = f64> + Clone,
) -> Option<Unit> {
    let has_fractions = values.clone().any(|value| value.fract() != 0.0);
    let has_large = values.clone().any(|value| value.abs() >= IMPLAUSIBLE_PAWNS);
    let shown = match (has_fractions, has_large) {
        (true, false) => Some(Unit::Pawns),
        (false, true) => Some(Unit::Centipawns),
        _ => None,
    };
    match (stated.or(name.unit()), shown) {
        (Some(stated), Some(shown)) => (stated == shown).then_some(stated),
        (Some(stated), None) => Some(stated),
        (None, _) if name.is_another_measure() => None,
        (None, shown) => shown,
    }
}
