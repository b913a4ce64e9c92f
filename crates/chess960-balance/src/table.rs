//! Other people's tables: reading, comparing and checking them.

use std::{collections::BTreeMap, path::Path};

use mbi_import::{self as import, ReadOptions, ValueTable};
use mbi_positions::{Pair, Sp};
use mbi_records::{Budget, Reading};
use mbi_stats::{Correlation, mean_ranks};
use serde::Serialize;

use crate::{
    Check, Compute, ErrorKind, Filter, Pick, Result, Run, Verification, compute::Earlier,
    differences::Differences, method, stated_options, work::search_all,
};

const DISAGREEMENTS_SHOWN: usize = 10;
/// Larger tables get fewer resamples, to keep within this many drawn points. Their interval is so
/// narrow that it does not show.
const MAX_BOOTSTRAP_POINTS: usize = 200_000_000;

/// Reads the Chess960 starts that a file lists. See [`Table::read`] for the formats.
pub fn read_positions(file: impl AsRef<Path>, options: &ReadOptions) -> Result<Vec<Sp>> {
    Ok(import::read_positions(file.as_ref(), options)?)
}

/// Reads the pairs that a file lists: `white/black` lines, two columns, or an EPD book.
pub fn read_pairs(file: impl AsRef<Path>, options: &ReadOptions) -> Result<Vec<Pair>> {
    Ok(import::read_starts(file.as_ref(), options)?)
}

/// Starts with a value each, from a file or a run.
///
/// ```
/// use chess960_balance::{Reading, Run, Table};
///
/// let published = Table::of(&Run::builtin()?)?;
/// let completed = Table::of(&Run::builtin()?.with_reading(Reading::Completed)?)?;
/// assert!(published.compare(&completed)?.correlation.spearman > Some(0.9));
/// # Ok::<(), chess960_balance::Error>(())
/// ```
#[derive(Debug)]
pub struct Table {
    source: String,
    values: BTreeMap<Pair, f64>,
    file: Option<ValueTable>,
}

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

impl Table {
    /// Reads CSV, TSV, JSON, JSON Lines, Parquet or EPD, as people and spreadsheets save them. Where
    /// a file can be read in two ways, the error names the option that settles it.
    pub fn read(file: impl AsRef<Path>, options: &ReadOptions) -> Result<Self> {
        let table = import::read_values(file.as_ref(), options)?;
        let mut source = format!("{}, column {}", file.as_ref().display(), table.column());
        if table.skipped() > 0 {
            source += &format!(", less {} rows without a value", table.skipped());
        }
        Ok(Self { source, values: table.values().iter().copied().collect(), file: Some(table) })
    }

    /// A run's values, each from its start's deepest search.
    pub fn of(run: &Run) -> Result<Self> {
        let entries = run.rows()?.entries(&Filter::new())?.into_iter();
        let values = entries.filter_map(|entry| Some((entry.start, entry.eval_cp?.into())));
        Ok(Self { source: run.source(), values: values.collect(), file: None })
    }

    /// One line on where the values come from.
    pub fn source(&self) -> &str {
        &self.source
    }

    /// Compares the order of the starts that both tables have.
    pub fn compare(&self, other: &Self) -> Result<Comparison> {
        let in_both = |(pair, a): (&Pair, &f64)| Some((*pair, (*a, *other.values.get(pair)?)));
        let (pairs, points): (Vec<Pair>, Vec<(f64, f64)>) =
            self.values.iter().filter_map(in_both).unzip();
        if pairs.is_empty() {
            return Err(ErrorKind::NoSharedStarts.refusal(format!(
                " {} and {}: name two tables of the same starts",
                self.source, other.source
            )));
        }
        let ranks_a = ranks(points.iter().map(|point| point.0));
        let ranks_b = ranks(points.iter().map(|point| point.1));
        let gap = |at: &usize| (ranks_a[*at] - ranks_b[*at]).abs();
        let mut worst: Vec<usize> = (0..pairs.len()).filter(|at| gap(at) > 0.0).collect();
        worst.sort_by(|left, right| gap(right).total_cmp(&gap(left)));
        let disagreements = worst.into_iter().take(DISAGREEMENTS_SHOWN).map(|at| {
            let (value_a, value_b) = points[at];
            Disagreement {
                pair: pairs[at],
                value_a,
                value_b,
                rank_a: ranks_a[at],
                rank_b: ranks_b[at],
            }
        });

        let resamples = method::RESAMPLES.min((MAX_BOOTSTRAP_POINTS / pairs.len()) as u32);
        Ok(Comparison {
            a: self.source.clone(),
            b: other.source.clone(),
            n: pairs.len(),
            correlation: Correlation::bootstrap(&points, resamples, method::SEED),
            resamples,
            disagreements: disagreements.collect(),
        })
    }

    /// Searches some starts of a file's table and compares the values. A budget, reading or engine
    /// option that is not given is the one that the table states, or else the method's. An option
    /// that names a file is never taken from a table.
    pub fn verify(
        &self,
        pick: &Pick,
        nodes: Option<Budget>,
        reading: Option<Reading>,
        compute: &Compute,
    ) -> Result<Verification> {
        let file = self.file.as_ref().ok_or_else(|| ErrorKind::NotAFile.refusal(""))?;
        let mut known = file.centipawns()?;
        known.sort_unstable();
        let expected = pick.from(&known)?;
        let stated_nodes = |start: Pair| Budget::new(file.nodes_of(start)?).ok();
        let stated_options =
            file.hash_mb().map(|mb| stated_options::read(mb, file.options().unwrap_or_default()));
        let stated_reading = file.reading().and_then(|reading| reading.parse().ok());
        let budget = |start: Pair| nodes.or(stated_nodes(start)).unwrap_or(method::INDEX_NODES);
        let reading = reading.or(stated_reading).unwrap_or_default();

        let theirs = file.fingerprint().unwrap_or(mbi_uci::STOCKFISH_17_1_FINGERPRINT);
        let options = &stated_options.clone().map(stated_options::harmless).unwrap_or_default();
        let mut pool = compute.start_pool(Some(Earlier { fingerprint: theirs, options }))?;
        let searches = search_all(
            &mut pool,
            expected.iter().map(|(pair, _)| (*pair, budget(*pair))),
            compute,
        )?;
        let check = |((pair, cp), (_, new)): (&(Pair, i32), &(Pair, _))| {
            Check::of_value(*pair, Some(*cp), new, reading)
        };
        let checks = expected.iter().zip(&searches).map(check).collect();

        // What a table leaves unsaid is taken to be as the method has it, and worded so.
        let mut differences = Differences::default();
        let engine = pool.identity();
        if theirs != engine.fingerprint
            && (file.fingerprint().is_some() || file.engine() != Some(&engine.name))
        {
            let name = file.engine().unwrap_or("presumably Stockfish 17.1");
            differences
                .0
                .push(format!("its engine is {name}, which does not search as {}", engine.name));
        }
        match &stated_options {
            Some(stated) => differences.check("choice of engine options", stated, pool.options()),
            None => differences.0.push(format!(
                "it does not state its engine options, and this search had {}",
                pool.options()
            )),
        }
        differences.check("reading", stated_reading.unwrap_or_default(), reading);
        let mut starts = expected.iter().map(|(start, _)| (stated_nodes(*start), budget(*start)));
        match starts.find(|(stated, used)| *stated != Some(*used)) {
            Some((Some(stated), used)) => differences.check("budget", stated, used),
            Some((None, used)) => {
                differences.0.push(format!("it states no budget, and this search had {used}"));
            }
            None => {}
        }
        Ok(Verification::new(&pool, differences.0, checks))
    }
}

/// Mean ranks of floats, through each one's place among them.
fn ranks(values: impl Iterator<Item = f64> + Clone) -> Vec<f64> {
    let mut sorted: Vec<f64> = values.clone().collect();
    sorted.sort_by(f64::total_cmp);
    let place = |value: f64| sorted.partition_point(|lower| *lower < value) as i64;
    mean_ranks(&values.map(place).collect::<Vec<_>>())
}
