use std::{collections::BTreeSet, fmt};

use serde::{Deserialize, Serialize};

use crate::{Colour, Pair, Sp, format_sp_list};

/// The pairs of the full space in which each side has one of its own ranks.
///
/// ```
/// use mbi_positions::{Colour, Sides, Sp};
///
/// let sides = Sides::default().limit(Colour::White, [Sp::CLASSICAL]);
/// assert_eq!(sides.size(), 960);
/// ```
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Sides {
    white: Option<BTreeSet<Sp>>,
    black: Option<BTreeSet<Sp>>,
}

impl Sides {
    /// Gives one side only these ranks.
    #[must_use]
    pub fn limit(mut self, colour: Colour, ranks: impl IntoIterator<Item = Sp>) -> Self {
        let own = if colour == Colour::White { &mut self.white } else { &mut self.black };
        *own = Some(BTreeSet::from_iter(ranks)).filter(|ranks| ranks.len() < Sp::COUNT);
        self
    }

    /// A side's ranks in order, unless it may have any.
    pub fn limit_of(&self, colour: Colour) -> Option<Vec<Sp>> {
        self.ranks(colour).map(|ranks| ranks.iter().copied().collect())
    }

    /// Whether neither side is limited.
    pub fn is_unlimited(&self) -> bool {
        *self == Self::default()
    }

    /// How many pairs it holds.
    pub fn size(&self) -> usize {
        let count = |colour| self.ranks(colour).map_or(Sp::COUNT, BTreeSet::len);
        count(Colour::White) * count(Colour::Black)
    }

    /// Whether it holds `pair`.
    pub fn contains(&self, pair: Pair) -> bool {
        self.allows(Colour::White, pair.white()) && self.allows(Colour::Black, pair.black())
    }

    /// Its pairs in order, White's rank changing slowest.
    pub fn pairs(&self) -> impl Iterator<Item = Pair> {
        let allowed = move |colour| Sp::all().filter(move |sp| self.allows(colour, *sp));
        allowed(Colour::White)
            .flat_map(move |white| allowed(Colour::Black).map(move |black| Pair::new(white, black)))
    }

    fn ranks(&self, colour: Colour) -> Option<&BTreeSet<Sp>> {
        if colour == Colour::White { self.white.as_ref() } else { self.black.as_ref() }
    }

    fn allows(&self, colour: Colour, sp: Sp) -> bool {
        self.ranks(colour).is_none_or(|ranks| ranks.contains(&sp))
    }
}

/// Prints as `White 518 and any Black`.
impl fmt::Display for Sides {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [white, black] =
            [Colour::White, Colour::Black].map(|colour| match self.limit_of(colour) {
                Some(ranks) => format!("{colour} {}", format_sp_list(&ranks)),
                None => format!("any {colour}"),
            });
        f.pad(&format!("{white} and {black}"))
    }
}
