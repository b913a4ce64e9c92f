//! Restricting the back ranks that White and Black may have in a pair.

use std::{collections::BTreeSet, fmt};

use serde::{Deserialize, Serialize};

use crate::{Colour, Pair, Sp, format_sp_list};

/// The back ranks that each side may have, and so a set of pairs. By default, both may have any.
///
/// ```
/// use mbi_positions::{Colour, Sides, Sp};
///
/// let sides = Sides::default().limit(Colour::White, [Sp::CLASSICAL]);
/// assert_eq!(sides.size(), 960);
/// ```
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Sides {
    /// White's allowed back ranks, or `None` if all are allowed.
    white: Option<BTreeSet<Sp>>,
    /// Black's allowed back ranks, or `None` if all are allowed.
    black: Option<BTreeSet<Sp>>,
}

impl Sides {
    /// Allows `colour` only these back ranks. Allowing all 960 is the same as setting no limit.
    #[must_use]
    pub fn limit(mut self, colour: Colour, back_ranks: impl IntoIterator<Item = Sp>) -> Self {
        let allowed: BTreeSet<Sp> = back_ranks.into_iter().collect();
        let limit = if allowed.len() < Sp::COUNT { Some(allowed) } else { None };
        match colour {
            Colour::White => self.white = limit,
            Colour::Black => self.black = limit,
        }
        self
    }

    /// Returns the back ranks that `colour` may have, in order, or `None` if it may have any.
    pub fn limit_of(&self, colour: Colour) -> Option<Vec<Sp>> {
        self.allowed(colour).map(|allowed| allowed.iter().copied().collect())
    }

    /// Whether neither side is limited.
    pub fn is_unlimited(&self) -> bool {
        *self == Self::default()
    }

    /// Returns the number of allowed pairs.
    pub fn size(&self) -> usize {
        let count = |colour| self.allowed(colour).map_or(Sp::COUNT, BTreeSet::len);
        count(Colour::White) * count(Colour::Black)
    }

    /// Whether both back ranks of `pair` are allowed.
    pub fn contains(&self, pair: Pair) -> bool {
        self.allows(Colour::White, pair.white()) && self.allows(Colour::Black, pair.black())
    }

    /// Returns the allowed pairs, ordered by White's number and then by Black's.
    pub fn pairs(&self) -> impl Iterator<Item = Pair> {
        let allowed = move |colour| Sp::all().filter(move |sp| self.allows(colour, *sp));
        allowed(Colour::White)
            .flat_map(move |white| allowed(Colour::Black).map(move |black| Pair::new(white, black)))
    }

    fn allowed(&self, colour: Colour) -> Option<&BTreeSet<Sp>> {
        match colour {
            Colour::White => self.white.as_ref(),
            Colour::Black => self.black.as_ref(),
        }
    }

    fn allows(&self, colour: Colour, sp: Sp) -> bool {
        self.allowed(colour).is_none_or(|allowed| allowed.contains(&sp))
    }
}

/// Prints as `White 518 and any Black`.
impl fmt::Display for Sides {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let describe = |colour: Colour| match self.limit_of(colour) {
            Some(back_ranks) => format!("{colour} {}", format_sp_list(&back_ranks)),
            None => format!("any {colour}"),
        };
        f.pad(&format!("{} and {}", describe(Colour::White), describe(Colour::Black)))
    }
}
