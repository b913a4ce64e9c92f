//! Recomputing the values of someone's table.

use std::collections::HashMap;

use mbi_positions::Pair;
use mbi_records::{Budget, Reading};

use crate::base::differences::Differences;
use crate::base::error::{Result, refusal, refuse};
use crate::base::{method, stated_options};
use crate::engine::compute::{Compute, OriginalEngine};
use crate::engine::unstored::search_all;
use crate::results::table::Table;
use crate::work::verify::{Check, Pick, Verification};

impl Table {
    /// Searches some starts of a file's table and compares the values. A budget, reading or engine
    /// option that is not given is the one that the table states. Only the last two fall back on the method's. An option
    /// that names a file is never taken from a table.
    ///
    /// # Errors
    ///
    /// Fails if the table is not from a file, if its unit or budget is unclear, if a picked start has no
    /// value, or if the engine is missing, is not fit or keeps failing. A value that differs is a
    /// result, and no error.
    pub fn verify(
        &self,
        pick: &Pick,
        nodes: Option<Budget>,
        reading: Option<Reading>,
        compute: &Compute,
    ) -> Result<Verification> {
        let file = self
            .file
            .as_ref()
            .ok_or_else(|| refusal!(InvalidSetting, "a run is checked with Run::verify"))?;
        let mut known = file.centipawns()?;
        known.sort_unstable();
        let expected = pick.from(&known)?;
        let places: HashMap<_, _> =
            file.values().iter().map(|(start, _)| *start).zip(0..).collect();
        let stated_nodes = |start: Pair| Budget::new(file.nodes_at(places[&start])?).ok();
        let stated_options =
            file.hash_mb().map(|mb| stated_options::read(mb, file.options().unwrap_or_default()));
        let stated_reading = file.reading().and_then(|reading| reading.parse().ok());
        let search = |&(start, _): &(Pair, i32)| Some((start, nodes.or(stated_nodes(start))?));
        let Some(searches) = expected.iter().map(search).collect::<Option<Vec<_>>>() else {
            refuse!(
                InvalidSetting,
                "this table states no budget: give it with --nodes. The method's is {}",
                method::INDEX_NODES
            );
        };
        let reading = reading.or(stated_reading).unwrap_or_default();

        let theirs = file.fingerprint().unwrap_or(mbi_uci::STOCKFISH_17_1_FINGERPRINT);
        let options = &stated_options.clone().map(stated_options::harmless).unwrap_or_default();
        let deepest = searches.iter().map(|(_, nodes)| *nodes).max().unwrap_or(Budget::MIN);
        let mut pool = compute
            .start_pool_for(deepest, Some(OriginalEngine { fingerprint: theirs, options }))?;
        let searches = search_all(&mut pool, searches.into_iter(), compute)?;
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
        let mut starts = searches.iter().map(|(start, new)| (stated_nodes(*start), new.budget()));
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
