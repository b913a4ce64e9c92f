//! Which pairs to search next: of a few drawn at random, the one that the model puts nearest the aim.

use mbi_positions::{Colour, Pair, Sides, Sp, Space};
use mbi_records::{Budget, Iteration};
use mbi_stats::Seeded;

use super::{Aim, model::Model};

/// Batches start small, so that learning pays early, and grow to keep many workers busy.
const FIRST_BATCH: u64 = 32;
const BATCH_GROWTH: u64 = 16;
const LARGEST_BATCH: u64 = 256;
/// With a side limited there is less to learn, so what is learned pays sooner.
const SMALLER_IF_LIMITED: u64 = 4;
/// The pairs drawn for each place in a batch. More would cost variety and save no nodes.
const CANDIDATES: usize = 16;
/// A rank is passed over once it has this many finds, plus [`FAIR_SHARES`] times the mean.
const FREE_FINDS: usize = 2;
const FAIR_SHARES: usize = 3;
/// What the model cannot explain of a value at the full budget, in squared centipawns.
const UNEXPLAINED_VARIANCE: f64 = 1_100.0;
/// Divided by the root of a search's nodes, the variance that its shallowness adds.
const SHALLOW_VARIANCE: f64 = 60_000.0;
/// Scores are clamped to this, so that one wild search cannot bend the model.
const LARGEST_CP: i32 = 400;

/// The order of a hunt. It depends only on its arguments and on the sequence of calls.
#[derive(Debug, Clone, PartialEq)]
pub struct Order {
    seed: u64,
    budget: Budget,
    aim: Aim,
    /// Whether White's rank, and Black's, may be any. Variety is asked only of such a side.
    are_free: [bool; 2],
    batches: u64,
    untried: UntriedPairs,
    model: Model,
    finds: usize,
    finds_by_rank: Vec<usize>,
}

impl Order {
    /// The order of a hunt among `sides`, for pairs within `aim` at `budget`.
    pub fn new(seed: u64, budget: Budget, aim: Aim, sides: &Sides) -> Self {
        Self {
            seed,
            budget,
            aim,
            are_free: [Colour::White, Colour::Black].map(|colour| sides.limit_of(colour).is_none()),
            batches: 0,
            untried: UntriedPairs::of(sides),
            model: Model::new(),
            finds: 0,
            finds_by_rank: vec![0; Sp::COUNT],
        }
    }

    /// Learns from a search, stopped or finished. `found` says that it is a find.
    pub fn learn(&mut self, pair: Pair, iterations: &[Iteration], found: bool) {
        if found {
            self.finds += 1;
            for sp in self.free_ranks(pair) {
                self.finds_by_rank[usize::from(sp.number())] += 1;
            }
        }
        // The iteration that stops a search tends to be an outlier; the one before tempers it.
        let [.., before, last] = iterations else { return };
        let (Some(first), Some(second)) = (before.score.cp(), last.score.cp()) else { return };
        let clamped = |cp: i32| f64::from(cp.clamp(-LARGEST_CP, LARGEST_CP));
        let noise = |nodes: u64| SHALLOW_VARIANCE / (nodes as f64).sqrt();
        let budget = self.budget.get();
        let variance = UNEXPLAINED_VARIANCE + noise(last.nodes.clamp(1, budget)) - noise(budget);
        self.model.observe(pair, (clamped(first) + clamped(second)) / 2.0, variance);
    }

    /// The next pairs to search, none given before. Empty only when all have been given.
    pub fn next_batch(&mut self) -> Vec<Pair> {
        let smaller = if self.are_free == [true; 2] { 1 } else { SMALLER_IF_LIMITED };
        let size = ((FIRST_BATCH + BATCH_GROWTH * self.batches) / smaller).min(LARGEST_BATCH);
        let mut draws = Seeded::new("hunt batch", &[self.seed, self.batches]);
        self.batches += 1;
        (0..size).map_while(|_| self.take_best(&mut draws)).collect()
    }

    /// Leaves the order as if [`Order::next_batch`] had returned `batch`.
    pub fn note_batch(&mut self, batch: &[Pair]) {
        self.batches += 1;
        for pair in batch {
            self.untried.remove(*pair);
        }
    }

    fn take_best(&mut self, draws: &mut Seeded) -> Option<Pair> {
        let (_, _, best) = (0..CANDIDATES)
            .map_while(|_| self.untried.draw(draws))
            .map(|pair| (self.has_overused_rank(pair), self.expected_miss(pair), pair))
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

    /// Whole centipawns from the guess to the inner half of the bound, where any guess will do.
    fn expected_miss(&self, pair: Pair) -> u32 {
        (self.aim.distance(self.model.guess(pair)) as u32).saturating_sub(self.aim.within() / 2)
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

    use mbi_records::Score;

    use super::{super::model::tests::toy_value, *};

    fn order(seed: u64) -> Order {
        Order::new(seed, Budget::of(1_000_000), Aim::at(0, 10), &Sides::default())
    }

    fn is_even(pair: Pair) -> bool {
        toy_value(pair).abs() <= 10
    }

    fn teach(order: &mut Order, batch: &[Pair]) {
        for &pair in batch {
            let iteration = (9, Score::Cp(toy_value(pair)), 50_000).into();
            order.learn(pair, &[iteration; 2], is_even(pair));
        }
    }

    fn hunt(order: &mut Order, batches: usize) -> Vec<Vec<Pair>> {
        let step = |_| {
            let batch = order.next_batch();
            teach(order, &batch);
            batch
        };
        (0..batches).map(step).collect()
    }

    #[test]
    fn learning_makes_most_pairs_even() {
        let batches = hunt(&mut order(1), 7);
        let percent_even = |batch: &[Pair]| {
            100 * batch.iter().filter(|pair| is_even(**pair)).count() / batch.len()
        };
        assert!(percent_even(&batches[0]) < 30);
        assert!(percent_even(&batches[6]) > 55);
    }

    #[test]
    fn a_fixed_side_is_never_passed_over_and_its_pairs_run_out() {
        let sides = Sides::default().limit(Colour::White, [Sp::CLASSICAL]);
        let mut order = Order::new(7, Budget::of(1_000_000), Aim::at(60, 10), &sides);
        let batches = hunt(&mut order, 25);
        let is_near = |pair: &&Pair| (toy_value(**pair) - 60).abs() <= 10;
        assert!(batches[5].iter().filter(is_near).count() > batches[5].len() / 2);
        let mut all = batches.concat();
        all.sort();
        assert_eq!(all, Vec::from_iter(sides.pairs()));
        assert!(order.finds > FREE_FINDS && all.iter().all(|pair| !order.has_overused_rank(*pair)));
    }

    #[test]
    fn a_seed_fixes_the_pairs() {
        let last = |seed| hunt(&mut order(seed), 3)[2].last().unwrap().to_string();
        assert_eq!(last(1), "289/37");
        assert_ne!(last(2), "289/37");
    }

    #[test]
    fn noting_batches_leaves_the_same_state_as_choosing_them() {
        let (mut chosen, mut noted) = (order(3), order(3));
        for batch in hunt(&mut chosen, 3) {
            noted.note_batch(&batch);
            teach(&mut noted, &batch);
        }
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
        let mut rest = [order.next_batch(), order.next_batch()].concat();
        rest.sort();
        assert_eq!(rest, left);
        assert_eq!(order.next_batch(), []);
    }

    #[test]
    fn passes_over_ranks_with_many_finds_until_the_cap_has_grown() {
        let mut order = order(5);
        let used: BTreeSet<Sp> = Sp::all().take(100).collect();
        let next_has_used = |order: &mut Order| {
            let batch = order.next_batch();
            batch.iter().any(|pair| used.contains(&pair.white()) || used.contains(&pair.black()))
        };
        for sp in &used {
            order.learn(Pair::from(*sp), &[], true);
        }
        assert!(!next_has_used(&mut order));
        for sp in Sp::all().skip(100).take(60) {
            order.learn(Pair::from(sp), &[], true);
        }
        assert!(next_has_used(&mut order));
    }

    #[test]
    fn odd_searches_leave_the_guesses_in_range() {
        let mut order = order(6);
        let pair = Pair::from(Sp::CLASSICAL);
        order.learn(pair, &[(1, Score::Mate(2), 20).into(); 2], false);
        assert_eq!(order.model, Model::new());
        for nodes in [0, u64::MAX] {
            order.learn(pair, &[(1, Score::Cp(i32::MIN), nodes).into(); 2], false);
        }
        assert!((-f64::from(LARGEST_CP)..0.0).contains(&order.model.guess(pair)));
    }
}
