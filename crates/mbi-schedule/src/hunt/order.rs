//! Which pairs to search next: of a few drawn at random, the one whose estimate is nearest the aim.

use mbi_positions::{Colour, Pair, Sides, Sp, Space};
use mbi_stats::Seeded;

use super::Aim;

/// Batches start small, so that finds soon have a say in the variety, and grow to keep many workers busy.
const FIRST_BATCH: u64 = 32;
const BATCH_GROWTH: u64 = 16;
const LARGEST_BATCH: u64 = 256;
/// The pairs drawn for each place in a batch. That many reach a goal that one pair in a hundred meets.
const CANDIDATES: usize = 128;
/// A rank is passed over once it has this many finds, plus [`FAIR_SHARES`] times the mean.
const FREE_FINDS: usize = 2;
const FAIR_SHARES: usize = 3;

/// The order of a hunt. It depends only on its arguments and on the sequence of calls.
#[derive(Debug, Clone, PartialEq)]
pub struct Order {
    seed: u64,
    aim: Aim,
    /// Whether White's rank, and Black's, may be any. Variety is asked only of such a side.
    are_free: [bool; 2],
    batches: u64,
    untried: UntriedPairs,
    finds: usize,
    finds_by_rank: Vec<usize>,
}

impl Order {
    /// The order of a hunt among `sides`, for pairs within `aim`.
    pub fn new(seed: u64, aim: Aim, sides: &Sides) -> Self {
        Self {
            seed,
            aim,
            are_free: [Colour::White, Colour::Black].map(|colour| sides.limit_of(colour).is_none()),
            batches: 0,
            untried: UntriedPairs::of(sides),
            finds: 0,
            finds_by_rank: vec![0; Sp::COUNT],
        }
    }

    /// Takes note of a find, so that its ranks do not come too often.
    pub fn note_find(&mut self, pair: Pair) {
        self.finds += 1;
        for sp in self.free_ranks(pair) {
            self.finds_by_rank[usize::from(sp.number())] += 1;
        }
    }

    /// The next pairs to search, none given before. Empty only when all have been given.
    pub fn next_batch(&mut self, estimate: &dyn Fn(Pair) -> i32) -> Vec<Pair> {
        let size = (FIRST_BATCH + BATCH_GROWTH * self.batches).min(LARGEST_BATCH);
        let mut draws = Seeded::new("hunt batch", &[self.seed, self.batches]);
        self.batches += 1;
        (0..size).map_while(|_| self.take_best(&mut draws, estimate)).collect()
    }

    /// Leaves the order as if [`Order::next_batch`] had returned `batch`.
    pub fn note_batch(&mut self, batch: &[Pair]) {
        self.batches += 1;
        for pair in batch {
            self.untried.remove(*pair);
        }
    }

    fn take_best(&mut self, draws: &mut Seeded, estimate: &dyn Fn(Pair) -> i32) -> Option<Pair> {
        let (_, _, best) = (0..CANDIDATES)
            .map_while(|_| self.untried.draw(draws))
            .map(|pair| (self.has_overused_rank(pair), self.expected_miss(estimate(pair)), pair))
            // Ties go to the first drawn: comparing the pairs would favour low numbers.
            .min_by_key(|(overused, miss, _)| (*overused, *miss))?;
        self.untried.remove(best);
        Some(best)
    }

    fn free_ranks(&self, pair: Pair) -> impl Iterator<Item = Sp> + use<> {
        [pair.white(), pair.black()]
            .into_iter()
            .zip(self.are_free)
            .filter_map(|(sp, is_free)| is_free.then_some(sp))
    }

    fn has_overused_rank(&self, pair: Pair) -> bool {
        let cap = FREE_FINDS + FAIR_SHARES * 2 * self.finds / Sp::COUNT;
        self.free_ranks(pair).any(|sp| self.finds_by_rank[usize::from(sp.number())] >= cap)
    }

    /// Whole centipawns from an estimate to the inner half of the bound, where any will do.
    fn expected_miss(&self, estimate: i32) -> u32 {
        (self.aim.distance(estimate.into()) as u32).saturating_sub(self.aim.within() / 2)
    }
}

/// The pairs not yet given out, with drawing and removal in constant time.
#[derive(Debug, Clone, PartialEq)]
struct UntriedPairs {
    /// Each pair as its index in the full space.
    indices: Vec<usize>,
    /// Where each index stands in `indices`, while it is there.
    places: Vec<usize>,
}

impl UntriedPairs {
    fn of(sides: &Sides) -> Self {
        let indices: Vec<usize> = sides.pairs().map(Self::index_of).collect();
        let mut places = vec![0; Space::Full.size()];
        (0..).zip(&indices).for_each(|(place, index)| places[*index] = place);
        Self { indices, places }
    }

    fn index_of(pair: Pair) -> usize {
        usize::from(pair.white().number()) * Sp::COUNT + usize::from(pair.black().number())
    }

    fn draw(&self, draws: &mut Seeded) -> Option<Pair> {
        let count = self.indices.len() as u64;
        let index = (count > 0).then(|| self.indices[draws.below(count) as usize])?;
        let sp = |number: usize| Sp::new(number as u16).expect("the index is in the full space");
        Some(Pair::new(sp(index / Sp::COUNT), sp(index % Sp::COUNT)))
    }

    fn remove(&mut self, pair: Pair) {
        let index = Self::index_of(pair);
        let place = self.places[index];
        if self.indices.get(place) == Some(&index) {
            self.indices.swap_remove(place);
            if let Some(&moved) = self.indices.get(place) {
                self.places[moved] = place;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    /// A made-up value: White has an edge, and a king or a queen is better on some files.
    fn toy_value(pair: Pair) -> i32 {
        let strength = |sp: Sp| {
            let file = |piece| sp.setup().find(piece).unwrap() as i32;
            23 * file('K') + 17 * file('Q').min(7 - file('Q'))
        };
        40 + strength(pair.white()) - strength(pair.black())
    }

    fn order(seed: u64) -> Order {
        Order::new(seed, Aim::at(0, 10), &Sides::default())
    }

    #[test]
    fn the_first_batch_is_near_the_aim_and_a_seed_fixes_it() {
        let batch = |seed| order(seed).next_batch(&toy_value);
        assert!(batch(1).iter().all(|pair| toy_value(*pair).abs() <= 10));
        assert!(batch(1) == batch(1) && batch(1) != batch(2));
    }

    #[test]
    fn a_fixed_side_is_never_passed_over_and_its_pairs_run_out() {
        let sides = Sides::default().limit(Colour::White, [Sp::CLASSICAL]);
        let mut order = Order::new(7, Aim::at(60, 10), &sides);
        let mut all = Vec::from_iter((0..25).flat_map(|_| order.next_batch(&toy_value)));
        all[..10].iter().for_each(|pair| order.note_find(*pair));
        all.sort();
        assert_eq!(all, Vec::from_iter(sides.pairs()));
        assert!(all.iter().all(|pair| !order.has_overused_rank(*pair)));
    }

    #[test]
    fn noting_batches_leaves_the_same_state_as_choosing_them() {
        let (mut chosen, mut noted) = (order(3), order(3));
        (0..3).for_each(|_| noted.note_batch(&chosen.next_batch(&toy_value)));
        // `assert_eq` would print a million pairs.
        assert!(chosen == noted);
    }

    #[test]
    fn gives_each_pair_once_until_none_is_left() {
        let all: Vec<Pair> = Space::Full.pairs().collect();
        let (left, given) = all.split_at(100);
        let mut order = order(4);
        order.note_batch(given);
        order.note_batch(&given[..5]);
        let mut rest = [order.next_batch(&toy_value), order.next_batch(&toy_value)].concat();
        rest.sort();
        assert_eq!(rest, left);
        assert_eq!(order.next_batch(&toy_value), []);
    }

    #[test]
    fn passes_over_ranks_with_many_finds_until_the_cap_has_grown() {
        let mut order = order(5);
        let used: BTreeSet<Sp> = Sp::all().take(100).collect();
        let next_has_used = |order: &mut Order| {
            let batch = order.next_batch(&toy_value);
            batch.iter().any(|pair| used.contains(&pair.white()) || used.contains(&pair.black()))
        };
        used.iter().for_each(|sp| order.note_find(Pair::from(*sp)));
        assert!(!next_has_used(&mut order));
        Sp::all().skip(100).take(60).for_each(|sp| order.note_find(sp.into()));
        assert!(next_has_used(&mut order));
    }
}
