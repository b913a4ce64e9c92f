//! Which pairs a hunt searches next. A *hunt* looks for a number of pairs whose value lies within
//! an [`Aim`], and each such pair is a *find*.
//!
//! For each slot in a batch, some untried pairs are drawn at random, and the one whose estimated
//! value is nearest the aim is taken. A back rank is *overused* if it occurs in too many finds
//! already. To keep the finds varied, a pair with an overused back rank is taken only if all the
//! drawn pairs have one.

use mbi_positions::{Colour, Pair, Sides, Sp};
use mbi_stats::SeededRng;

use super::{Aim, untried::UntriedPairs};

// Batches start small, so that early finds soon affect the choice, and grow to keep many workers
// busy.
const FIRST_BATCH: u64 = 32;
const BATCH_GROWTH: u64 = 16;
const LARGEST_BATCH: u64 = 256;

/// The number of pairs drawn for each slot in a batch. It is enough for a goal that only one pair
/// in a hundred meets.
const CANDIDATES_PER_SLOT: usize = 128;

/// A back rank is overused once its count in the finds reaches
/// `OVERUSE_BASE + OVERUSE_FACTOR * mean`, rounded down, where `mean` is the mean count over all
/// 960 back ranks.
const OVERUSE_BASE: usize = 2;
const OVERUSE_FACTOR: usize = 3;

/// The order in which a hunt tries pairs. It depends only on the arguments of [`Order::new`] and on
/// the sequence of calls.
#[derive(Debug, Clone, PartialEq)]
pub struct Order {
    seed: u64,
    aim: Aim,
    // Whether a side may have any back rank. A side that the user has limited to some back ranks is
    // exempt from the rule on overuse.
    white_is_unlimited: bool,
    black_is_unlimited: bool,
    batch_count: u64,
    untried: UntriedPairs,
    find_count: usize,
    /// How often each back rank occurs on an unlimited side of a find, indexed by its SP number.
    finds_by_back_rank: Vec<usize>,
}

impl Order {
    /// Creates the order of a hunt for values within `aim`, among the pairs that `sides` allows.
    pub fn new(seed: u64, aim: Aim, sides: &Sides) -> Self {
        Self {
            seed,
            aim,
            white_is_unlimited: sides.limit_of(Colour::White).is_none(),
            black_is_unlimited: sides.limit_of(Colour::Black).is_none(),
            batch_count: 0,
            untried: UntriedPairs::new(sides),
            find_count: 0,
            finds_by_back_rank: vec![0; Sp::COUNT],
        }
    }

    /// Records a find, so that later batches do not repeat its back ranks too often.
    pub fn record_find(&mut self, pair: Pair) {
        self.find_count += 1;
        if self.white_is_unlimited {
            self.finds_by_back_rank[usize::from(pair.white().number())] += 1;
        }
        if self.black_is_unlimited {
            self.finds_by_back_rank[usize::from(pair.black().number())] += 1;
        }
    }

    /// Chooses the next pairs to search. No pair is returned twice, and the batch is empty only
    /// when none is left.
    pub fn next_batch(&mut self, estimate: &dyn Fn(Pair) -> i32) -> Vec<Pair> {
        let size = (FIRST_BATCH + BATCH_GROWTH * self.batch_count).min(LARGEST_BATCH);
        let mut rng = SeededRng::new("hunt batch", &[self.seed, self.batch_count]);
        self.batch_count += 1;
        (0..size).map_while(|_| self.take_best_candidate(&mut rng, estimate)).collect()
    }

    /// Advances the state as if [`Order::next_batch`] had returned `batch`, for resuming a hunt.
    pub fn replay_batch(&mut self, batch: &[Pair]) {
        self.batch_count += 1;
        for pair in batch {
            self.untried.remove(*pair);
        }
    }

    /// Draws the candidates for one slot, and removes the best of them from the untried pairs.
    fn take_best_candidate(
        &mut self,
        rng: &mut SeededRng,
        estimate: &dyn Fn(Pair) -> i32,
    ) -> Option<Pair> {
        // Ties go to the first drawn: comparing the pairs would favour low numbers.
        let best = (0..CANDIDATES_PER_SLOT).map_while(|_| self.untried.sample(rng)).min_by_key(
            |&pair| (self.has_overused_back_rank(pair), self.distance_from_aim(estimate(pair))),
        )?;
        self.untried.remove(best);
        Some(best)
    }

    fn has_overused_back_rank(&self, pair: Pair) -> bool {
        let back_ranks_in_finds = 2 * self.find_count;
        let cap = OVERUSE_BASE + OVERUSE_FACTOR * back_ranks_in_finds / Sp::COUNT;
        let is_overused = |sp: Sp| self.finds_by_back_rank[usize::from(sp.number())] >= cap;
        (self.white_is_unlimited && is_overused(pair.white()))
            || (self.black_is_unlimited && is_overused(pair.black()))
    }

    /// Returns how many centipawns `estimate` lies outside the middle half of the aim. For an aim
    /// from -10 to +10, all estimates from -5 to +5 give 0, and +8 gives 3.
    fn distance_from_aim(&self, estimate: i32) -> u32 {
        (self.aim.distance(estimate.into()) as u32).saturating_sub(self.aim.within() / 2)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use mbi_positions::Space;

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
        assert_eq!(batch(1), batch(1));
        assert_ne!(batch(1), batch(2));
    }

    #[test]
    fn a_fixed_side_is_never_overused_and_its_pairs_run_out() {
        let sides = Sides::default().limit(Colour::White, [Sp::CLASSICAL]);
        let mut order = Order::new(7, Aim::at(60, 10), &sides);
        let mut chosen: Vec<Pair> = (0..25).flat_map(|_| order.next_batch(&toy_value)).collect();
        for pair in &chosen[..10] {
            order.record_find(*pair);
        }

        chosen.sort();
        assert_eq!(chosen, sides.pairs().collect::<Vec<_>>());
        assert!(chosen.iter().all(|pair| !order.has_overused_back_rank(*pair)));
    }

    #[test]
    fn replaying_batches_leaves_the_same_state_as_choosing_them() {
        let mut original = order(3);
        let mut replayed = order(3);
        for _ in 0..3 {
            replayed.replay_batch(&original.next_batch(&toy_value));
        }
        // Not `assert_eq!`, which would print a million pairs on failure.
        assert!(original == replayed);
    }

    #[test]
    fn gives_each_pair_once_until_none_is_left() {
        let all: Vec<Pair> = Space::Full.pairs().collect();
        let (left, given) = all.split_at(100);
        let mut order = order(4);
        order.replay_batch(given);
        order.replay_batch(&given[..5]);
        let mut rest = [order.next_batch(&toy_value), order.next_batch(&toy_value)].concat();
        rest.sort();
        assert_eq!(rest, left);
        assert_eq!(order.next_batch(&toy_value), []);
    }

    #[test]
    fn overused_back_ranks_are_passed_over_until_the_cap_has_grown() {
        let mut order = order(5);
        let used: BTreeSet<Sp> = Sp::all().take(100).collect();
        let next_has_used = |order: &mut Order| {
            let batch = order.next_batch(&toy_value);
            batch.iter().any(|pair| used.contains(&pair.white()) || used.contains(&pair.black()))
        };

        for sp in &used {
            order.record_find(Pair::from(*sp));
        }
        assert!(!next_has_used(&mut order));

        for sp in Sp::all().skip(100).take(60) {
            order.record_find(Pair::from(sp));
        }
        assert!(next_has_used(&mut order));
    }
}
