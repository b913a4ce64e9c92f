//! The pairs that a run has explored, in stages or by a hunt, or that a user's table holds.
//!
//! A *hunt* is a run that looks for a given number of pairs that meet a goal, such as being even. A
//! pair is *verified* once it has had the last stage.
//!
//! Memory holds only each pair's *standing*: its deepest stage, and its value there. The line and
//! the draw rate are read from the journal or the table when a row is asked for.

pub(crate) mod row;
pub(crate) mod status;

use std::{iter, sync::Arc};

use mbi_positions::{Pair, Space};
use mbi_records::{Budget, Line};
use mbi_schedule::{Coverage, Ladder, Standing, rating_from};
use rayon::prelude::*;

use crate::base::entry::Entry;
use crate::base::error::{Error, Result};
use crate::plan::kind::{Kind, Plan};
use crate::plan::pairs::StoredPairs;
use crate::results::engine_info::EngineInfo;
use crate::results::pairs::row::{PairRow, PairRowInputs};
use crate::results::pairs::status::PairStatus;
use crate::results::summary::builtin_pair_summaries;
use crate::results::table_rows::TableRows;
use crate::run::Run;

/// The number of rows that are read in parallel before any of them is yielded.
const ROWS_PER_BATCH: usize = 4096;

/// The pairs that a search in stages or a hunt has explored, or that a table holds. Each pair is at
/// its deepest stage.
#[derive(Debug)]
#[doc(alias = "encyclopedia")]
pub struct Pairs {
    source: PairSource,
    pub(crate) engine_info: EngineInfo,
    /// The budget of each stage. A user's table may not state them all.
    pub(crate) budgets: Vec<Option<Budget>>,
    /// The first stage that counts as verified.
    pub(crate) last_stage: usize,
    /// The smallest budget that counts as verified.
    pub(crate) verified_nodes: Budget,
    /// The standing of each pair, in order of pair.
    pub(crate) standings: Vec<Standing<Pair>>,
    /// The nodes of each standing, for a table whose node counts do not fall into stages.
    row_nodes: Option<Vec<Option<Budget>>>,
    scope: Scope,
    /// The finds of a hunt for uneven pairs, which replace the published method's rating.
    pub(crate) hunt_rating: Option<Vec<Standing<Pair>>>,
}

/// Where the details of each search are read from.
#[derive(Debug)]
enum PairSource {
    Run(Box<Run>, Ladder),
    Table(Arc<dyn TableRows>),
}

/// The rows of a table, sorted into stages. The fields mean the same as in [`Pairs`].
pub(crate) struct TableStages {
    pub(crate) budgets: Vec<Option<Budget>>,
    pub(crate) verified_nodes: Budget,
    pub(crate) standings: Vec<Standing<Pair>>,
    pub(crate) row_nodes: Option<Vec<Option<Budget>>>,
}

/// The number of pairs that a run sets out to explore.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Scope {
    /// The number of pairs that the run can choose from.
    pub(crate) space: usize,
    /// The number of pairs that the run plans to search at the first stage. A hunt does not know
    /// this in advance.
    pub(crate) planned: Option<usize>,
}

impl Pairs {
    /// Creates the pairs of a run. `standings` must be in order of pair.
    pub(crate) fn new(
        run: &Run,
        ladder: Ladder,
        standings: Vec<Standing<Pair>>,
        scope: Scope,
    ) -> Self {
        Self {
            engine_info: run.into(),
            budgets: ladder.budgets().map(Some).collect(),
            last_stage: ladder.last_stage(),
            verified_nodes: ladder.verified_nodes(),
            source: PairSource::Run(Box::new(run.clone()), ladder),
            standings,
            row_nodes: None,
            scope,
            hunt_rating: None,
        }
    }

    pub(crate) fn of_table(
        table: Arc<dyn TableRows>,
        engine_info: EngineInfo,
        stages: TableStages,
    ) -> Self {
        let TableStages { budgets, verified_nodes, standings, row_nodes } = stages;
        Self {
            engine_info,
            standings,
            row_nodes,
            last_stage: budgets.iter().take_while(|nodes| **nodes < Some(verified_nodes)).count(),
            budgets,
            verified_nodes,
            source: PairSource::Table(table),
            scope: Scope { space: Space::Full.size(), planned: None },
            hunt_rating: None,
        }
    }

    /// Returns the run that explored the pairs, or `None` for a table.
    pub(crate) fn run(&self) -> Option<&Run> {
        match &self.source {
            PairSource::Run(run, _) => Some(run),
            PairSource::Table(_) => None,
        }
    }

    /// Returns the stages of the search, or `None` for a table.
    pub fn ladder(&self) -> Option<&Ladder> {
        match &self.source {
            PairSource::Run(_, ladder) => Some(ladder),
            PairSource::Table(_) => None,
        }
    }

    pub(crate) fn coverage(&self) -> Coverage {
        let advances =
            |stage, value| self.ladder().is_some_and(|ladder| ladder.admits(stage, value));
        Coverage::from_budgets(
            self.budgets.iter().copied(),
            self.last_stage,
            advances,
            self.standings.iter().copied(),
        )
    }

    /// Returns the progress of the search, with the coverage of each stage.
    pub fn status(&self) -> PairStatus {
        let mut coverage = self.coverage();
        coverage.stages.retain(|stage| stage.nodes.is_some() || stage.pairs > 0);
        PairStatus {
            explored: coverage.explored,
            space: self.scope.space,
            planned: self.scope.planned,
            verified: coverage.verified,
            verified_nodes: self.verified_nodes,
            in_pipeline: coverage.in_pipeline,
            engine: self.engine_info.engine.clone(),
            fingerprint: self.engine_info.fingerprint.clone(),
            reading: self.engine_info.reading,
            coverage: coverage.stages,
        }
    }

    /// Returns the verified pairs, the best first: closest to zero, then deepest, then by number.
    /// For a hunt whose goal is not even pairs, it returns the hunt's finds instead.
    pub fn rating(&self) -> impl ExactSizeIterator<Item = Result<PairRow>> {
        self.rated().into_iter().map(|standing| self.row(standing))
    }

    /// Returns every explored pair, in order of White's number and then Black's. The method calls
    /// this table the encyclopedia.
    pub fn rows(&self) -> impl Iterator<Item = Result<PairRow>> {
        self.rows_of(self.entries())
    }

    /// Returns one pair's result at each stage, the deepest last. The list is empty for a pair that
    /// has not been explored.
    ///
    /// # Errors
    ///
    /// Fails if a record can no longer be read from the folder.
    pub fn history(&self, pair: Pair) -> Result<Vec<PairRow>> {
        let Some(index) = self.index_of(pair) else { return Ok(Vec::new()) };
        let deepest = self.standings[index];
        let Some(run) = self.run() else { return Ok(vec![self.row(deepest)?]) };

        let run = run.narrowed_to(pair.white());
        let mut rows = Vec::new();
        for stage in 0..=deepest.stage {
            if let Some(nodes) = self.budgets[stage]
                && let Some(search) = run.journal.search(pair, nodes)?
            {
                let standing = Standing::new(pair, stage, search.value(run.reading()));
                rows.push(self.row_with_line(standing, search.line(run.reading()).cloned()));
            }
        }
        Ok(rows)
    }

    /// Returns the standings of the pairs in [`Pairs::rating`].
    pub(crate) fn rated(&self) -> Vec<Standing<Pair>> {
        match &self.hunt_rating {
            Some(finds) => finds.clone(),
            None => rating_from(self.last_stage, self.standings.iter().copied()),
        }
    }

    /// Returns every pair in order, without its draw rate. See [`Pairs::read_draw_rates`].
    pub(crate) fn entries(&self) -> impl Iterator<Item = Entry> {
        (0..self.standings.len()).map(|index| self.entry_at(index))
    }

    /// Returns one pair at its deepest stage, or `None` if the pair has not been explored.
    pub(crate) fn entry(&self, pair: Pair) -> Option<Entry> {
        Some(self.entry_at(self.index_of(pair)?))
    }

    /// Returns whether the nodes of any search are known. A user's table may state none.
    pub(crate) fn states_nodes(&self) -> bool {
        self.row_nodes.is_some() || self.budgets.iter().any(Option::is_some)
    }

    fn index_of(&self, pair: Pair) -> Option<usize> {
        self.standings.binary_search_by_key(&pair, |standing| standing.item).ok()
    }

    fn entry_at(&self, index: usize) -> Entry {
        let Standing { item, stage, value, .. } = self.standings[index];
        let nodes = self.row_nodes.as_ref().map_or(self.budgets[stage], |nodes| nodes[index]);
        Entry::new(item, nodes, value)
    }

    /// Returns the nodes of a pair's search at the stage of `standing`.
    pub(crate) fn nodes_of(&self, standing: Standing<Pair>) -> Option<Budget> {
        match &self.row_nodes {
            Some(nodes) => nodes[self.index_of(standing.item)?],
            None => self.budgets[standing.stage],
        }
    }

    /// Fills in the draw rate of each entry, which takes reading its search.
    pub(crate) fn read_draw_rates(&self, entries: &mut [Entry]) -> Result<()> {
        entries.par_iter_mut().try_for_each(|entry| {
            let wdl = match &self.source {
                PairSource::Table(table) => table.wdl(entry.start),
                PairSource::Run(..) => {
                    self.line(entry.start, entry.nodes)?.and_then(|line| line.wdl)
                }
            };
            entry.draws = wdl.map(|wdl| wdl.draw);
            Ok(())
        })
    }

    /// Returns a pair's line from the table, or the line that the run's reading picks from the
    /// search at `nodes`. A run must have that search.
    pub(crate) fn line(&self, pair: Pair, nodes: Option<Budget>) -> Result<Option<Line>> {
        let run = match &self.source {
            PairSource::Table(table) => return Ok(table.line(pair)),
            PairSource::Run(run, _) => run,
        };
        if let Some(nodes) = nodes
            && let Some(search) = run.journal.search(pair, nodes)?
        {
            return Ok(search.line(run.reading()).cloned());
        }
        Err(Error::impossible(format!("{pair} has no search")))
    }

    /// Returns the rows of `entries` in order. They are read in batches, on all cores.
    pub(crate) fn rows_of(
        &self,
        mut entries: impl Iterator<Item = Entry>,
    ) -> impl Iterator<Item = Result<PairRow>> {
        let read_row = |entry: Entry| {
            let index = self.index_of(entry.start).expect("an entry is of an explored pair");
            self.row(self.standings[index])
        };
        let next_batch = move || {
            let batch: Vec<Entry> = entries.by_ref().take(ROWS_PER_BATCH).collect();
            if batch.is_empty() {
                return None;
            }
            Some(batch.into_par_iter().map(read_row).collect::<Vec<_>>())
        };
        iter::from_fn(next_batch).flatten()
    }

    /// Returns the row of a pair at the stage of `standing`.
    pub(crate) fn row(&self, standing: Standing<Pair>) -> Result<PairRow> {
        let line = self.line(standing.item, self.nodes_of(standing))?;
        Ok(self.row_with_line(standing, line))
    }

    fn row_with_line(&self, standing: Standing<Pair>, line: Option<Line>) -> PairRow {
        PairRow::new(PairRowInputs {
            standing,
            nodes: self.nodes_of(standing),
            line,
            last_stage: self.last_stage,
            verified_nodes: self.verified_nodes,
            engine_info: &self.engine_info,
        })
    }
}

impl Run {
    /// Returns the pairs that the run has explored so far. A hunt is read as a staged search with
    /// one stage.
    ///
    /// # Errors
    ///
    /// Fails for an index, or if a record can no longer be read from the folder.
    pub fn pairs(&self) -> Result<Pairs> {
        match self.stored_plan() {
            Plan::Index(_) => Err(self.wrong_kind_error(Kind::Pairs)),
            Plan::Pairs(plan) => Ok(plan.explored(self)),
            Plan::Hunt(plan) => Ok(plan.explored(self, &plan.counted_searches(&self.journal)?)),
        }
    }
}

impl StoredPairs {
    /// Returns the pairs that `run` has explored by this plan, each at its deepest stage.
    pub(crate) fn explored(&self, run: &Run) -> Pairs {
        let standings = if run.is_shortlist() {
            // Every look-up of a pair reads the shortlist, so leave its journal packed.
            let shortlist = builtin_pair_summaries().iter().filter(|row| !row.is_of_the_sample);
            self.standings(shortlist.map(|row| (row.pair, row.nodes, row.eval_cp)))
        } else {
            self.standings(run.journal.values(self.reading))
        };
        let scope = Scope { space: self.pairs.space_size(), planned: Some(self.pairs.len()) };
        Pairs::new(run, self.stages.clone(), standings, scope)
    }

    /// Returns each pair at its deepest stage. `values` must be in order of pair and then budget.
    fn standings(
        &self,
        values: impl Iterator<Item = (Pair, Budget, Option<i32>)>,
    ) -> Vec<Standing<Pair>> {
        let mut standings: Vec<Standing<Pair>> = Vec::new();
        for (pair, budget, value) in values {
            if let Some(stage) = self.stages.stage_of(budget) {
                standings.pop_if(|shallower| shallower.item == pair);
                standings.push(Standing::new(pair, stage, value));
            }
        }
        standings
    }
}
