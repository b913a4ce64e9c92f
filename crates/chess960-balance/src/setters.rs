//! What the builders share.

use mbi_positions::{Colour, Sides, Sp};

use crate::{ErrorKind, Result};

/// Builder methods for fields of type `Option<T>`. Each takes a value or an `Option`, so that a
/// caller can pass on what its own user may have left out.
macro_rules! setters {
    ($($(#[$doc:meta])+ $field:ident: $kind:ty),+ $(,)?) => {$(
        $(#[$doc])+
        #[must_use]
        pub fn $field(mut self, $field: impl Into<Option<$kind>>) -> Self {
            self.$field = $field.into();
            self
        }
    )+};
}

pub(crate) use setters;

/// `sides` with the ranks that a builder was given for White and for Black.
pub(crate) fn limited(mut sides: Sides, given: [&Option<Vec<Sp>>; 2]) -> Result<Sides> {
    for (colour, ranks) in [Colour::White, Colour::Black].into_iter().zip(given) {
        sides = ranks.iter().fold(sides, |sides, ranks| sides.limit(colour, ranks.iter().copied()));
    }
    match sides.size() {
        0 => Err(ErrorKind::NoPairs.refusal(": give each side at least one rank")),
        _ => Ok(sides),
    }
}
