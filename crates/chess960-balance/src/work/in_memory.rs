//! Searches without a run folder. Their results form a run that exists only in memory.

use std::collections::BTreeSet;

use mbi_dataset::Journal;
use mbi_positions::{Pair, Sp};
use mbi_records::{Budget, Reading};
use mbi_schedule::{Ladder, Stage};

use crate::base::differences::Differences;
use crate::base::error::Result;
use crate::base::provenance::Origin;
use crate::engine::compute::Compute;
use crate::engine::job::Job;
use crate::engine::unstored::perform_all;
use crate::plan::index::StoredIndex;
use crate::plan::kind::StoredPlan;
use crate::plan::manifest::{Manifest, StoredRun};
use crate::results::index::Index;
use crate::run::Run;
use crate::work::pairs::PairPlan;

impl Index {
    /// Searches and ranks `starts`, and stores nothing. For work that should outlive the program,
    /// use [`IndexPlan`](crate::IndexPlan).
    ///
    /// # Errors
    ///
    /// Fails if the engine is missing, is unsuitable or keeps failing, or if a stop or a limit ends
    /// the work first.
    pub fn evaluate(
        starts: impl IntoIterator<Item = Sp>,
        nodes: Budget,
        compute: &Compute,
    ) -> Result<Self> {
        index_in_memory(starts.into_iter().collect(), nodes, compute)?.index()
    }
}

impl Run {
    /// Searches the start `sp`, and returns an index run of that start alone. Nothing is stored.
    ///
    /// # Errors
    ///
    /// Fails if the engine is missing, is unsuitable or keeps failing, or if a stop or a limit ends
    /// the work first.
    pub fn of_start(sp: Sp, nodes: Budget, compute: &Compute) -> Result<Self> {
        index_in_memory([sp].into(), nodes, compute)
    }

    /// Searches `pair`, and returns a staged search with that one pair and one stage. Nothing is
    /// stored.
    ///
    /// # Errors
    ///
    /// Fails if the engine is missing, is unsuitable or keeps failing, or if a stop or a limit ends
    /// the work first.
    pub fn of_pair(pair: Pair, nodes: Budget, reading: Reading, compute: &Compute) -> Result<Self> {
        let plan = PairPlan::new()
            .pairs(vec![pair])
            .stages(Ladder::from(Stage::new(nodes, 0)))
            .reading(reading)
            .revise(None, &mut Differences::default())?;
        run_in_memory(plan, &[Job::Search(pair, nodes)], compute)
    }
}

fn index_in_memory(positions: BTreeSet<Sp>, nodes: Budget, compute: &Compute) -> Result<Run> {
    let jobs: Vec<Job> = positions.iter().map(|&sp| Job::Search(sp.into(), nodes)).collect();
    let plan = StoredIndex { nodes: Some(nodes), positions, ..StoredIndex::default() };
    run_in_memory(plan, &jobs, compute)
}

/// Runs `jobs` from scratch, and returns their records as a run with this plan.
fn run_in_memory(plan: impl StoredPlan, jobs: &[Job], compute: &Compute) -> Result<Run> {
    let mut pool = compute.start_pool(None)?;
    compute.warn_unless_method_engine(pool.identity());
    let records = perform_all(&mut pool, "searches", jobs, compute)?;

    let manifest =
        Manifest::new(pool.identity().clone(), pool.options().clone(), StoredRun::new(plan));
    Ok(Run::new(Origin::Unstored, manifest, Journal::from_records(&records)?))
}
