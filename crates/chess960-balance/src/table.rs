//! Other people's tables: reading, comparing and checking them.

mod comparison;

use std::{collections::BTreeMap, path::Path};

pub use comparison::{Comparison, Disagreement};
use mbi_import::{self as import, ReadOptions, ValueTable};
use mbi_positions::{Pair, Sp};
use mbi_records::{Budget, Reading};

use crate::{
    Check, Compute, ErrorKind, Filter, Pick, Result, Run, Verification, compute::Earlier,
    differences::Differences, method, stated_options, work::search_all,
};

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
    pub(crate) values: BTreeMap<Pair, f64>,
    pub(crate) file: Option<ValueTable>,
    /// That of the engine, where it is known.
    pub(crate) fingerprint: Option<String>,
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
        let (values, fingerprint) = (table.values().iter().copied().collect(), table.fingerprint());
        Ok(Self { source, values, fingerprint: fingerprint.map(Into::into), file: Some(table) })
    }

    /// A run's values, each from its start's deepest search.
    pub fn of(run: &Run) -> Result<Self> {
        let entries = run.rows()?.entries(&Filter::new())?.into_iter();
        Ok(Self::from_run(run, run.source(), entries.map(|entry| (entry.start, entry.eval_cp))))
    }

    pub(crate) fn from_run(
        run: &Run,
        source: String,
        values: impl Iterator<Item = (Pair, Option<i32>)>,
    ) -> Self {
        let values = values.filter_map(|(start, cp)| Some((start, cp?.into()))).collect();
        Self { source, values, file: None, fingerprint: Some(run.engine().fingerprint.clone()) }
    }

    /// One line on where the values come from.
    pub fn source(&self) -> &str {
        &self.source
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
