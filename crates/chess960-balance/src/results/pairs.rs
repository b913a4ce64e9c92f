//! The pairs that a run has explored, in stages or by a hunt.

pub(crate) mod row;
pub(crate) mod status;

use mbi_positions::Pair;
use mbi_records::{Budget, Search};
use mbi_schedule::{Coverage, Ladder, Standing, rating};
use rayon::prelude::*;

use crate::base::error::{Error, Result};
use crate::base::filter::{Entry, Filter};
use crate::plan::pairs::StoredPairs;
use crate::results::pairs::row::{PairRow, StagedSearch};
use crate::results::pairs::status::PairStatus;
use crate::run::Run;

const ROWS_AT_A_TIME: usize = 4096;

/// The pairs that a pair search or a hunt has explored, each at its deepest stage.
#[derive(Debug)]
#[doc(alias = "encyclopedia")]
pub struct Pairs<'a> {
    pub(crate) run: &'a Run,
    pub(crate) ladder: Ladder,
    pub(crate) budgets: Vec<Budget>,
    /// In order of pair.
    pub(crate) standings: Vec<Standing<Pair>>,
    scope: Scope,
    /// The finds of a hunt for uneven pairs, which take the place of the method's rating.
    own_rating: Option<Vec<Standing<Pair>>>,
}

/// What a run explores.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Scope {
    /// How many pairs it draws from.
    pub(crate) space: usize,
    /// How many of those it is to screen, if it knows.
    pub(crate) planned: Option<usize>,
}

impl<'a> Pairs<'a> {
    /// `standings` must be in order of pair.
    pub(crate) fn new(
        run: &'a Run,
        ladder: Ladder,
        standings: Vec<Standing<Pair>>,
        scope: Scope,
    ) -> Self {
        let budgets = ladder.budgets().collect();
        Self { run, budgets, ladder, standings, scope, own_rating: None }
    }

    pub(crate) fn with_rating(self, best_first: Vec<Standing<Pair>>) -> Self {
        Self { own_rating: Some(best_first), ..self }
    }

    pub(crate) fn passing(
        &self,
        mut standings: Vec<Standing<Pair>>,
        filter: &Filter,
    ) -> Result<Vec<Standing<Pair>>> {
        if filter.bounds_the_draws() {
            let mut entries = self.entries_with_draws(&standings)?.into_iter();
            standings.retain(|_| entries.next().is_some_and(|entry| filter.takes(entry)));
        } else {
            standings.retain(|standing| filter.takes(self.entry(standing)));
        }
        Ok(standings)
    }

    /// The stages.
    pub fn ladder(&self) -> &Ladder {
        &self.ladder
    }

    /// How far the search has come, with the coverage of each stage.
    pub fn status(&self) -> PairStatus {
        let coverage = Coverage::of(&self.ladder, self.standings.iter().copied());
        PairStatus {
            explored: coverage.explored,
            space: self.scope.space,
            planned: self.scope.planned,
            verified: coverage.verified,
            verified_nodes: self.ladder.verified_nodes(),
            in_pipeline: coverage.in_pipeline,
            engine: self.run.engine().name.clone(),
            fingerprint: self.run.engine().fingerprint.clone(),
            reading: self.run.reading(),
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
        self.rows_of(&self.standings)
    }

    /// One pair's result at each stage, the deepest last. An unexplored pair has none.
    ///
    /// # Errors
    ///
    /// Fails if a record can no longer be read from the folder.
    pub fn history(&self, pair: Pair) -> Result<Vec<PairRow>> {
        let Ok(at) = self.standings.binary_search_by_key(&pair, |standing| standing.item) else {
            return Ok(Vec::new());
        };
        let stored = (0..=self.standings[at].stage).filter_map(|stage| {
            let value = self.run.journal.value(pair, self.budgets[stage], self.run.reading())?;
            Some(self.row(Standing::new(pair, stage, value)))
        });
        stored.collect()
    }

    pub(crate) fn rated(&self) -> Vec<Standing<Pair>> {
        self.own_rating
            .clone()
            .unwrap_or_else(|| rating(&self.ladder, self.standings.iter().copied()))
    }

    pub(crate) fn entry(&self, standing: &Standing<Pair>) -> Entry {
        let nodes = self.budgets[standing.stage];
        Entry::new(standing.item, nodes, standing.value)
    }

    /// Memory holds only values, so this reads each search.
    pub(crate) fn entries_with_draws(&self, standings: &[Standing<Pair>]) -> Result<Vec<Entry>> {
        let with_draws = |standing: &Standing<Pair>| {
            let wdl = self.search(standing)?.line(self.run.reading()).and_then(|line| line.wdl);
            Ok(Entry { draws: wdl.map(|wdl| wdl.draw), ..self.entry(standing) })
        };
        standings.par_iter().map(with_draws).collect()
    }

    pub(crate) fn search(&self, standing: &Standing<Pair>) -> Result<Search> {
        let search = self.run.journal.search(standing.item, self.budgets[standing.stage])?;
        search.ok_or_else(|| {
            Error::impossible(format!("{} has a value but no search", standing.item))
        })
    }

    /// Many rows in order, read on all cores a block at a time.
    pub(crate) fn rows_of(
        &self,
        standings: &[Standing<Pair>],
    ) -> impl Iterator<Item = Result<PairRow>> {
        standings.chunks(ROWS_AT_A_TIME).flat_map(|block| {
            block.par_iter().map(|standing| self.row(*standing)).collect::<Vec<_>>()
        })
    }

    pub(crate) fn row(&self, standing: Standing<Pair>) -> Result<PairRow> {
        let search = self.search(&standing)?;
        Ok(PairRow::new(StagedSearch {
            pair: standing.item,
            stage: standing.stage,
            nodes: search.budget(),
            value: standing.value,
            line: search.line(self.run.reading()),
            ladder: &self.ladder,
            run: self.run,
        }))
    }
}

impl StoredPairs {
    pub(crate) fn explored<'a>(&self, run: &'a Run) -> Pairs<'a> {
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
