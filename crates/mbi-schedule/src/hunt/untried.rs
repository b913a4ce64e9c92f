//! The set of pairs that a hunt (the search for pairs with a wanted value) has not tried yet.

use mbi_positions::{Pair, Sides, Sp, Space};
use mbi_stats::SeededRng;

/// A set of pairs with random sampling and removal in constant time.
///
/// A pair's *id* is `960 * white + black`, from the SP numbers of its back ranks.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct UntriedPairs {
    /// The ids of the pairs in the set. Their order decides what a seed draws.
    ids: Vec<usize>,
    /// The index in `ids` of each id. The entry of an id that is not in the set is stale.
    index_by_id: Vec<usize>,
}

impl UntriedPairs {
    /// Creates the set of all pairs that `sides` allows.
    pub(super) fn new(sides: &Sides) -> Self {
        let ids: Vec<usize> = sides.pairs().map(id_of).collect();
        let mut index_by_id = vec![0; Space::Full.size()];
        for (index, &id) in ids.iter().enumerate() {
            index_by_id[id] = index;
        }
        Self { ids, index_by_id }
    }

    /// Returns a random pair of the set, without removing it.
    pub(super) fn sample(&self, rng: &mut SeededRng) -> Option<Pair> {
        if self.ids.is_empty() {
            return None;
        }
        let index = rng.below(self.ids.len() as u64) as usize;
        Some(pair_with_id(self.ids[index]))
    }

    /// Removes `pair`, if it is in the set.
    pub(super) fn remove(&mut self, pair: Pair) {
        let id = id_of(pair);
        let index = self.index_by_id[id];
        if self.ids.get(index) != Some(&id) {
            return;
        }

        self.ids.swap_remove(index);
        if let Some(&moved_id) = self.ids.get(index) {
            self.index_by_id[moved_id] = index;
        }
    }
}

fn id_of(pair: Pair) -> usize {
    usize::from(pair.white().number()) * Sp::COUNT + usize::from(pair.black().number())
}

fn pair_with_id(id: usize) -> Pair {
    let sp = |number: usize| Sp::new(number as u16).expect("the id is in the full space");
    Pair::new(sp(id / Sp::COUNT), sp(id % Sp::COUNT))
}
