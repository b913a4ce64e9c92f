//! The pairs that a run has explored, whichever workflow explored them.

mod output;
mod row;
mod status;

use mbi_positions::Pair;
use mbi_records::{Budget, Search};
use mbi_schedule::{Coverage, Ladder, Standing, rating};
use rayon::prelude::*;
pub use row::PairRow;
use row::StagedSearch;
pub use status::PairStatus;

use crate::{Error, Kind, Result, Run, filter::Entry};

const ROWS_AT_A_TIME: usize = 4096;

/// The pairs that a pair search or a hunt has explored, each at its deepest stage.
#[derive(Debug)]
pub struct Pairs<'a> {
    run: &'a Run,
    ladder: Ladder,
    budgets: Vec<Budget>,
    /// In order of pair.
    pub(crate) standings: Vec<Standing<Pair>>,
    scope: Scope,
    /// What stands in for the method's rating, where a run seeks other pairs than even ones.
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

impl Run {
    /// The pairs explored so far. A hunt reads as a ladder of one stage.
    pub fn pairs(&self) -> Result<Pairs<'_>> {
        self.workflow().pairs(self)?.ok_or_else(|| self.is_not(Kind::Pairs))
    }
}

impl<'a> Pairs<'a> {
    /// `standings` must be in order of pair.
    pub(crate) fn new(
        run: &'a Run,
        ladder: Ladder,
        standings: Vec<Standing<Pair>>,
        scope: Scope,
    ) -> Self {
        Self {
            run,
            budgets: ladder.budgets().collect(),
            ladder,
            standings,
            scope,
            own_rating: None,
        }
    }

    pub(crate) fn with_rating(self, best_first: Vec<Standing<Pair>>) -> Self {
        Self { own_rating: Some(best_first), ..self }
    }

    /// The stages.
    pub fn ladder(&self) -> &Ladder {
        &self.ladder
    }

    /// How far the search has come, with the coverage of each stage.
    pub fn status(&self) -> PairStatus {
        let coverage = Coverage::of(&self.ladder, self.standings.iter().copied());
        let Scope { space, planned } = self.scope;
        PairStatus::new(coverage, space, planned, self.ladder.verified_nodes(), self.run)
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

    fn rated(&self) -> Vec<Standing<Pair>> {
        self.own_rating
            .clone()
            .unwrap_or_else(|| rating(&self.ladder, self.standings.iter().copied()))
    }

    fn entry(&self, standing: &Standing<Pair>) -> Entry {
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

    fn search(&self, standing: &Standing<Pair>) -> Result<Search> {
        let search = self.run.journal.search(standing.item, self.budgets[standing.stage])?;
        search.ok_or_else(|| {
            Error::impossible(format!("{} has a value but no search", standing.item))
        })
    }

    /// Many rows in order, read on all cores a block at a time.
    fn rows_of(&self, standings: &[Standing<Pair>]) -> impl Iterator<Item = Result<PairRow>> {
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
