//! The pairs that a run has explored, in stages or by a hunt.

pub(crate) mod row;
pub(crate) mod status;

use std::{iter, sync::Arc};

use mbi_positions::{Pair, Space};
use mbi_records::{Budget, Line};
use mbi_schedule::{Coverage, Ladder, Standing, rating_from};
use rayon::prelude::*;

use crate::base::entry::Entry;
use crate::base::error::{Error, Result};
use crate::base::goal::Measures;
use crate::plan::kind::{Kind, Plan};
use crate::plan::pairs::StoredPairs;
use crate::results::engine_info::EngineInfo;
use crate::results::pairs::row::{PairRow, StagedSearch};
use crate::results::pairs::status::PairStatus;
use crate::results::stated::StatedRows;
use crate::run::Run;

const ROWS_AT_A_TIME: usize = 4096;

/// The pairs that a pair search or a hunt has explored, or that a table holds, each at its deepest stage.
#[derive(Debug)]
#[doc(alias = "encyclopedia")]
pub struct Pairs {
    searches: Searches,
    pub(crate) engine_info: EngineInfo,
    /// By stage. A table need not state each.
    pub(crate) budgets: Vec<Option<Budget>>,
    /// The first stage that counts as verified, and the budget that makes it so.
    pub(crate) last_stage: usize,
    pub(crate) verified_nodes: Budget,
    /// In order of pair.
    pub(crate) standings: Vec<Standing<Pair>>,
    /// The nodes of each standing, for a table whose nodes are not those of stages.
    row_nodes: Option<Vec<Option<Budget>>>,
    scope: Scope,
    /// The finds of a hunt for uneven pairs, which take the place of the method's rating.
    pub(crate) own_rating: Option<Vec<Standing<Pair>>>,
}

#[derive(Debug)]
enum Searches {
    Run(Box<Run>, Ladder),
    Table(Arc<dyn StatedRows>),
}

/// How the rows of a table fall into stages. The fields are as those of [`Pairs`].
pub(crate) struct TableStages {
    pub(crate) budgets: Vec<Option<Budget>>,
    pub(crate) verified_nodes: Budget,
    pub(crate) standings: Vec<Standing<Pair>>,
    pub(crate) row_nodes: Option<Vec<Option<Budget>>>,
}

/// What a run explores.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Scope {
    /// How many pairs it draws from.
    pub(crate) space: usize,
    /// How many of those it is to screen, if it knows.
    pub(crate) planned: Option<usize>,
}

impl Pairs {
    /// `standings` must be in order of pair.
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
            searches: Searches::Run(run.clone().into(), ladder),
            standings,
            row_nodes: None,
            scope,
            own_rating: None,
        }
    }

    pub(crate) fn of_table(
        table: Arc<dyn StatedRows>,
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
            searches: Searches::Table(table),
            scope: Scope { space: Space::Full.size(), planned: None },
            own_rating: None,
        }
    }

    /// The run that explored them, unless they are from a table.
    pub(crate) fn run(&self) -> Option<&Run> {
        if let Searches::Run(run, _) = &self.searches { Some(run) } else { None }
    }

    /// The stages, unless the pairs are from a table.
    pub fn ladder(&self) -> Option<&Ladder> {
        if let Searches::Run(_, ladder) = &self.searches { Some(ladder) } else { None }
    }

    pub(crate) fn coverage(&self) -> Coverage {
        let waits = |stage, value| self.ladder().is_some_and(|ladder| ladder.admits(stage, value));
        Coverage::counting(
            self.budgets.iter().copied(),
            self.last_stage,
            waits,
            self.standings.iter().copied(),
        )
    }

    /// How far the search has come, with the coverage of each stage.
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

    /// The verified pairs, best first: closer to zero, then searched deeper, then by number. A hunt for
    /// other pairs than even ones gives its finds instead.
    pub fn rating(&self) -> impl ExactSizeIterator<Item = Result<PairRow>> {
        self.rated().into_iter().map(|standing| self.row(standing))
    }

    /// The encyclopedia: every explored pair, in order of White's number and then Black's.
    pub fn rows(&self) -> impl Iterator<Item = Result<PairRow>> {
        self.rows_of(self.entries())
    }

    /// One pair's result at each stage, the deepest last. An unexplored pair has none.
    ///
    /// # Errors
    ///
    /// Fails if a record can no longer be read from the folder.
    pub fn history(&self, pair: Pair) -> Result<Vec<PairRow>> {
        let Some(at) = self.index_of(pair) else { return Ok(Vec::new()) };
        let Some(run) = self.run() else { return Ok(vec![self.row(self.standings[at])?]) };
        let stored = (0..=self.standings[at].stage).filter_map(|stage| {
            let value = run.journal.value(pair, self.budgets[stage]?, run.reading())?;
            Some(self.row(Standing::new(pair, stage, value)))
        });
        stored.collect()
    }

    pub(crate) fn rated(&self) -> Vec<Standing<Pair>> {
        self.own_rating
            .clone()
            .unwrap_or_else(|| rating_from(self.last_stage, self.standings.iter().copied()))
    }

    /// Every pair in order. Memory holds no draw rates, so these have none yet.
    pub(crate) fn entries(&self) -> impl Iterator<Item = Entry> {
        (0..self.standings.len()).map(|index| self.entry_at(index))
    }

    /// One pair at its deepest stage, if it is explored.
    pub(crate) fn entry(&self, pair: Pair) -> Option<Entry> {
        Some(self.entry_at(self.index_of(pair)?))
    }

    /// Whether any pair is known to have had some number of nodes.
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

    /// The nodes of a pair's search at one of its stages.
    pub(crate) fn nodes_of(&self, standing: Standing<Pair>) -> Option<Budget> {
        match &self.row_nodes {
            Some(nodes) => nodes[self.index_of(standing.item)?],
            None => self.budgets[standing.stage],
        }
    }

    pub(crate) fn read_draw_rates(&self, entries: &mut [Entry]) -> Result<()> {
        entries.par_iter_mut().try_for_each(|entry| {
            entry.draws = match &self.searches {
                Searches::Table(table) => table.wdl(entry.start).map(|wdl| wdl.draw),
                Searches::Run(..) => {
                    Measures::of(self.line(entry.start, entry.nodes)?.as_ref()).draws
                }
            };
            Ok(())
        })
    }

    /// A table's line, or the one that the run's reading picks from a search that it has.
    pub(crate) fn line(&self, pair: Pair, nodes: Option<Budget>) -> Result<Option<Line>> {
        let run = match &self.searches {
            Searches::Table(table) => return Ok(table.line(pair)),
            Searches::Run(run, _) => run,
        };
        let search = nodes.map(|nodes| run.journal.search(pair, nodes)).transpose()?.flatten();
        let search = search.ok_or_else(|| Error::impossible(format!("{pair} has no search")))?;
        Ok(search.line(run.reading()).cloned())
    }

    /// Many rows in order, read on all cores a block at a time.
    pub(crate) fn rows_of(
        &self,
        mut entries: impl Iterator<Item = Entry>,
    ) -> impl Iterator<Item = Result<PairRow>> {
        let row = |entry: Entry| {
            let index = self.index_of(entry.start).expect("an entry is of an explored pair");
            self.row(self.standings[index])
        };
        let next_block = move || {
            let block = Vec::from_iter(entries.by_ref().take(ROWS_AT_A_TIME));
            (!block.is_empty()).then(|| block.into_par_iter().map(row).collect::<Vec<_>>())
        };
        iter::from_fn(next_block).flatten()
    }

    pub(crate) fn row(&self, standing: Standing<Pair>) -> Result<PairRow> {
        let Standing { item: pair, stage, value, .. } = standing;
        let Self { last_stage, verified_nodes, ref engine_info, .. } = *self;
        let nodes = self.nodes_of(standing);
        let line = self.line(pair, nodes)?;
        Ok(PairRow::new(StagedSearch {
            pair,
            stage,
            nodes,
            value,
            line: line.as_ref(),
            last_stage,
            verified_nodes,
            engine_info,
        }))
    }
}

impl Run {
    /// The pairs explored so far. A hunt reads as a ladder of one stage.
    ///
    /// # Errors
    ///
    /// Fails for an index, or if a record can no longer be read from the folder.
    pub fn pairs(&self) -> Result<Pairs> {
        match self.any_plan() {
            Plan::Index(_) => Err(self.wrong_kind(Kind::Pairs)),
            Plan::Pairs(plan) => Ok(plan.explored(self)),
            Plan::Hunt(plan) => Ok(plan.explored(self, &plan.counted(&self.journal)?)),
        }
    }
}

impl StoredPairs {
    pub(crate) fn explored(&self, run: &Run) -> Pairs {
        let mut standings: Vec<Standing<Pair>> = Vec::new();
        for (pair, budget, value) in run.journal.values(self.reading) {
            if let Some(stage) = self.stages.stage_of(budget) {
                // A pair's searches come together, the deepest last.
                standings.pop_if(|shallower| shallower.item == pair);
                standings.push(Standing::new(pair, stage, value));
            }
        }
        let scope = Scope { space: self.pairs.space_size(), planned: Some(self.pairs.len()) };
        Pairs::new(run, self.stages.clone(), standings, scope)
    }
}
