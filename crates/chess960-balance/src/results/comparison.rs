//! How far two sources agree.

use mbi_positions::Pair;
use mbi_stats::{Correlation, mean_ranks};
use serde::Serialize;

use crate::base::error::{Result, refuse};
use crate::base::method;
use crate::results::values::Values;

const DISAGREEMENTS_SHOWN: usize = 10;
/// Larger tables get fewer resamples, to keep within this many drawn points. Their interval is so
/// narrow that it does not show.
const MAX_BOOTSTRAP_POINTS: usize = 200_000_000;

/// How far two tables agree on the order of the starts that they share.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Comparison {
    /// Where the first table comes from.
    pub a: String,
    /// Where the second comes from.
    pub b: String,
    /// How many starts have a value in both.
    pub n: usize,
    /// Of the signed values, so units don't matter.
    #[serde(flatten)]
    pub correlation: Correlation,
    /// How many resamples gave the interval.
    pub resamples: u32,
    /// The starts whose ranks differ most, the worst first.
    pub disagreements: Vec<Disagreement>,
    /// What a reader should know, such as that a table seems to have a numbering of its own.
    pub notes: Vec<String>,
    #[serde(skip)]
    all: Vec<Disagreement>,
}

/// One start in two tables. Ranks run from 1, the lowest signed value.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Disagreement {
    /// The start.
    pub pair: Pair,
    /// Its value in the first table, in that table's unit.
    pub value_a: f64,
    /// Its value in the second.
    pub value_b: f64,
    /// Its rank in the first.
    pub rank_a: f64,
    /// Its rank in the second.
    pub rank_b: f64,
}

impl Comparison {
    /// Every start that both tables have, in order of number.
    pub fn rows(&self) -> &[Disagreement] {
        &self.all
    }
}

impl Values {
    /// Compares the order of the starts that both have. A table's values need no unit for that.
    ///
    /// ```
    /// use chess960_balance::Run;
    ///
    /// let deep = Run::builtin()?.values()?;
    /// let quick = Run::builtin()?.at("1M".parse()?)?;
    /// assert!(deep.compare(&quick)?.correlation.spearman > Some(0.3));
    /// # Ok::<(), chess960_balance::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if no start has a value in both.
    pub fn compare(&self, other: &Self) -> Result<Comparison> {
        let first = self.series()?;
        let second = other.series()?;
        let in_both = |(pair, a): (&Pair, &f64)| Some((*pair, (*a, *second.numbers.get(pair)?)));
        let (pairs, points): (Vec<Pair>, Vec<(f64, f64)>) =
            first.numbers.iter().filter_map(in_both).unzip();
        if pairs.is_empty() {
            refuse!(
                UnfitSource,
                "no start has a value in both {} and {}: name two tables of the same starts",
                first.name,
                second.name
            );
        }
        let ranks_a = ranks(points.iter().map(|point| point.0));
        let ranks_b = ranks(points.iter().map(|point| point.1));
        let all =
            Vec::from_iter(pairs.iter().zip(&points).enumerate().map(|(at, (pair, point))| {
                let (rank_a, rank_b) = (ranks_a[at], ranks_b[at]);
                Disagreement { pair: *pair, value_a: point.0, value_b: point.1, rank_a, rank_b }
            }));
        let gap = |start: &Disagreement| (start.rank_a - start.rank_b).abs();
        let mut disagreements =
            Vec::from_iter(all.iter().copied().filter(|start| gap(start) > 0.0));
        disagreements.sort_by(|left, right| gap(right).total_cmp(&gap(left)));
        disagreements.truncate(DISAGREEMENTS_SHOWN);

        let resamples = method::RESAMPLES.min((MAX_BOOTSTRAP_POINTS / pairs.len()) as u32);
        let tables = [first.table, second.table].into_iter().flatten();
        let doubts = tables.filter_map(|table| table.check_numbering().err());
        Ok(Comparison {
            a: first.name,
            b: second.name,
            n: pairs.len(),
            correlation: Correlation::bootstrap(&points, resamples, method::SEED),
            resamples,
            disagreements,
            notes: doubts.map(|doubt| doubt.to_string()).collect(),
            all,
        })
    }
}

/// Mean ranks of floats, through each one's place among them.
fn ranks(values: impl Iterator<Item = f64> + Clone) -> Vec<f64> {
    let mut sorted: Vec<f64> = values.clone().collect();
    sorted.sort_by(f64::total_cmp);
    let place = |value: f64| sorted.partition_point(|lower| *lower < value) as i64;
    mean_ranks(&values.map(place).collect::<Vec<_>>())
}
