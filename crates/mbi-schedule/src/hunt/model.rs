//! A guess at a pair's value, learned from the searches of one hunt.
//!
//! value = first-move edge + strength(White's rank) - strength(Black's rank), where a strength is
//! the sum of one weight for each feature of the rank. The weights start at zero and are fitted by
//! recursive least squares: ridge regression, at a fixed cost for each observation.
//!
//! The arithmetic is `+ - * /` in a fixed order, so every platform gets the same bits.

use std::collections::BTreeMap;

use mbi_positions::{Pair, Sp};

/// The place of the first-move edge among the weights.
const EDGE: usize = 0;
/// The prior variance of the edge, in squared centipawns: wide enough to leave it to the data.
const EDGE_VARIANCE: f64 = 10_000.0;

/// Something that a back rank may have. A rank shares all but the first kind with its mirror.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Feature {
    /// Castling is what tells a rank from its mirror, and it depends most on the king's file.
    King { file: usize },
    /// A piece, so many files from the nearer corner.
    Piece { piece: u8, from_corner: usize },
    /// Two pieces, so many files apart.
    Apart { pieces: (u8, u8), files: usize },
    /// Two pieces side by side, the outer one so many files from the nearer corner.
    Neighbours { from_corner: usize, outer: u8, inner: u8 },
}

impl Feature {
    fn all_of(sp: Sp) -> Vec<Self> {
        let rank = sp.setup().as_bytes();
        let mut features = Vec::new();
        for (file, &piece) in rank.iter().enumerate() {
            if piece == b'K' {
                features.push(Self::King { file });
            }
            features.push(Self::Piece { piece, from_corner: file.min(7 - file) });
            for (files, &other) in (1..).zip(&rank[file + 1..]) {
                features.push(Self::Apart { pieces: (piece.min(other), piece.max(other)), files });
            }
            if let Some(&next) = rank.get(file + 1) {
                let (from_corner, outer, inner) = (file, piece, next).min((6 - file, next, piece));
                features.push(Self::Neighbours { from_corner, outer, inner });
            }
        }
        features
    }

    /// How far from zero a weight of this kind may be expected to lie, in squared centipawns.
    fn prior_variance(self) -> f64 {
        match self {
            Self::King { .. } => 600.0,
            Self::Piece { .. } => 90.0,
            Self::Apart { .. } | Self::Neighbours { .. } => 25.0,
        }
    }
}

/// The regression. It chooses what to search, and never supplies a value.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Model {
    /// For each rank, the places of its features among the weights.
    features: Vec<Vec<usize>>,
    weights: Vec<f64>,
    /// The uncertainty that remains in the weights.
    covariance: Vec<Vec<f64>>,
}

impl Model {
    /// A model that takes every pair for level.
    pub(super) fn new() -> Self {
        let mut variances = vec![EDGE_VARIANCE];
        let mut places = BTreeMap::new();
        let mut place_of = |feature: Feature| {
            *places.entry(feature).or_insert_with(|| {
                variances.push(feature.prior_variance());
                variances.len() - 1
            })
        };
        let features = Sp::all()
            .map(|sp| Feature::all_of(sp).into_iter().map(&mut place_of).collect())
            .collect();
        let weights = vec![0.0; variances.len()];
        let mut covariance = vec![weights.clone(); variances.len()];
        for (place, variance) in variances.into_iter().enumerate() {
            covariance[place][place] = variance;
        }
        Self { features, weights, covariance }
    }

    /// Takes in that `pair` is worth about `cp`, with an error of this `variance`.
    pub(super) fn observe(&mut self, pair: Pair, cp: f64, variance: f64) {
        let direction: Vec<f64> = self.covariance.iter().map(|row| self.sum(row, pair)).collect();
        let total_variance = variance + self.sum(&direction, pair);
        let surprise = cp - self.guess(pair);
        for ((weight, row), along) in
            self.weights.iter_mut().zip(&mut self.covariance).zip(&direction)
        {
            let gain = along / total_variance;
            *weight += gain * surprise;
            for (cell, across) in row.iter_mut().zip(&direction) {
                *cell -= gain * across;
            }
        }
    }

    /// The centipawns to expect of `pair`, from White's side.
    pub(super) fn guess(&self, pair: Pair) -> f64 {
        self.sum(&self.weights, pair)
    }

    /// The value of `pair` if `terms` were the weights.
    fn sum(&self, terms: &[f64], pair: Pair) -> f64 {
        let strength = |sp: Sp| -> f64 {
            self.features[usize::from(sp.number())].iter().map(|place| terms[*place]).sum()
        };
        terms[EDGE] + strength(pair.white()) - strength(pair.black())
    }
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;

    /// A made-up value: White has an edge, and a king or a queen is better on some files.
    pub(in crate::hunt) fn toy_value(pair: Pair) -> i32 {
        let strength = |sp: Sp| {
            let file = |piece| sp.setup().find(piece).unwrap() as i32;
            23 * file('K') + 17 * file('Q').min(7 - file('Q'))
        };
        40 + strength(pair.white()) - strength(pair.black())
    }

    fn pair(step: u16) -> Pair {
        Pair::new(Sp::new(step * 37 % 960).unwrap(), Sp::new(step * 101 % 953).unwrap())
    }

    #[test]
    fn learns_the_edge_and_the_strengths_of_pairs_it_never_saw() {
        let mut model = Model::new();
        for pair in (0..300).map(pair) {
            model.observe(pair, toy_value(pair).into(), 10.0);
        }
        for pair in (300..400).map(pair) {
            assert!((model.guess(pair) - f64::from(toy_value(pair))).abs() < 3.0, "{pair}");
        }
    }

    #[test]
    fn weighs_observations_by_their_precision() {
        let mut model = Model::new();
        let symmetric = Pair::from(Sp::CLASSICAL);
        model.observe(symmetric, 100.0, 100.0);
        model.observe(symmetric, 0.0, 400.0);
        let exact = 1.0 / (1.0 / 100.0 + 1.0 / 400.0 + 1.0 / EDGE_VARIANCE);
        assert!((model.guess(symmetric) - exact).abs() < 1e-9);
    }

    #[test]
    fn only_the_kings_file_tells_a_rank_from_its_mirror() {
        let shared = |sp| {
            let mut features = Feature::all_of(sp);
            features.retain(|feature| !matches!(feature, Feature::King { .. }));
            features.sort();
            features
        };
        for sp in Sp::all() {
            assert_eq!(shared(sp), shared(sp.mirror()), "{sp}");
        }
    }
}
