//! Compares two sources of values by the order in which they put the starts.

use mbi_positions::Pair;
use mbi_stats::{Correlation, mean_ranks};
use serde::Serialize;

use crate::base::error::{Result, refuse};
use crate::base::method;
use crate::results::values::Values;

/// The length of [`Comparison::disagreements`].
const DISAGREEMENTS_SHOWN: usize = 10;

/// The limit on the number of resamples times the number of starts. Very large tables get fewer
/// resamples, which makes no visible difference because their interval is so narrow.
const MAX_BOOTSTRAP_POINTS: usize = 200_000_000;

/// How far two tables agree on the order of the starts that they share.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Comparison {
    /// Where the first table comes from.
    pub a: String,
    /// Where the second table comes from.
    pub b: String,
    /// The number of starts that have a value in both tables.
    pub n: usize,
    /// The rank correlation of the signed values. The tables' units do not affect it.
    #[serde(flatten)]
    pub correlation: Correlation,
    /// The number of bootstrap resamples behind the correlation's interval.
    pub resamples: u32,
    /// Up to ten starts whose places in the two tables differ most, the largest difference first.
    pub disagreements: Vec<Disagreement>,
    /// Remarks for the reader, such as that a table seems not to use the standard numbering.
    pub notes: Vec<String>,
    #[serde(skip)]
    rows: Vec<Disagreement>,
}

/// One start's value and place in each of two tables. Place 1 is the lowest signed value, and ties
/// share the mean of their places.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Disagreement {
    /// The start.
    pub pair: Pair,
    /// The start's value in the first table, in that table's unit.
    pub value_a: f64,
    /// The start's value in the second table, in that table's unit.
    pub value_b: f64,
    /// The start's place in the first table.
    pub rank_a: f64,
    /// The start's place in the second table.
    pub rank_b: f64,
}

impl Comparison {
    /// Returns every start that both tables have, in order of SP number.
    pub fn rows(&self) -> &[Disagreement] {
        &self.rows
    }
}

impl Values {
    /// Compares the order of the starts that both sets of values have. Only the order matters, so a
    /// table's values can be in any unit.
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
        let mut pairs = Vec::new();
        let mut points = Vec::new();
        for (&pair, &value_a) in &first.numbers {
            if let Some(&value_b) = second.numbers.get(&pair) {
                pairs.push(pair);
                points.push((value_a, value_b));
            }
        }
        if pairs.is_empty() {
            refuse!(
                UnfitSource,
                "no start has a value in both {} and {}: name two tables of the same starts",
                first.name,
                second.name
            );
        }
        let ranks_a = float_mean_ranks(points.iter().map(|(value_a, _)| *value_a));
        let ranks_b = float_mean_ranks(points.iter().map(|(_, value_b)| *value_b));
        let mut rows = Vec::with_capacity(pairs.len());
        for (index, &(value_a, value_b)) in points.iter().enumerate() {
            rows.push(Disagreement {
                pair: pairs[index],
                value_a,
                value_b,
                rank_a: ranks_a[index],
                rank_b: ranks_b[index],
            });
        }

        let resamples = method::RESAMPLES.min((MAX_BOOTSTRAP_POINTS / pairs.len()) as u32);
        let tables = first.table.iter().chain(&second.table);
        let numbering_errors = tables.filter_map(|table| table.check_numbering().err());
        Ok(Comparison {
            a: first.name,
            b: second.name,
            n: pairs.len(),
            correlation: Correlation::bootstrap(&points, resamples, method::SEED),
            resamples,
            disagreements: largest_disagreements(&rows),
            notes: numbering_errors.map(|error| error.to_string()).collect(),
            rows,
        })
    }
}

fn largest_disagreements(rows: &[Disagreement]) -> Vec<Disagreement> {
    let gap = |row: &Disagreement| (row.rank_a - row.rank_b).abs();
    let mut largest: Vec<Disagreement> =
        rows.iter().copied().filter(|row| gap(row) > 0.0).collect();
    largest.sort_by(|left, right| gap(right).total_cmp(&gap(left)));
    largest.truncate(DISAGREEMENTS_SHOWN);
    largest
}

/// Ranks floats with [`mean_ranks`], which takes integers. Each float is first replaced with the
/// number of floats below it, which keeps both the order and the ties.
fn float_mean_ranks(values: impl Iterator<Item = f64> + Clone) -> Vec<f64> {
    let mut sorted: Vec<f64> = values.clone().collect();
    sorted.sort_by(f64::total_cmp);
    let count_below = |value: f64| sorted.partition_point(|other| *other < value) as i64;
    mean_ranks(&values.map(count_below).collect::<Vec<_>>())
}
