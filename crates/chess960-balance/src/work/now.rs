//! Searches that are made at once, and stored nowhere.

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
    /// Searches and ranks some starts, storing nothing. For work that should outlive the program,
    /// see [`IndexPlan`](crate::IndexPlan).
    ///
    /// # Errors
    ///
    /// Fails if the engine is missing, is not fit or keeps failing, or if a stop or a limit ends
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
    /// Searches one start now, as an index of that start alone that is stored nowhere.
    ///
    /// # Errors
    ///
    /// Fails if the engine is missing, is not fit or keeps failing, or if a stop or a limit ends
    /// the work first.
    pub fn of_start(sp: Sp, nodes: Budget, compute: &Compute) -> Result<Self> {
        index_in_memory([sp].into(), nodes, compute)
    }

    /// Searches one pair now, as a search of one stage that is stored nowhere.
    ///
    /// # Errors
    ///
    /// Fails if the engine is missing, is not fit or keeps failing, or if a stop or a limit ends
    /// the work first.
    pub fn of_pair(pair: Pair, nodes: Budget, reading: Reading, compute: &Compute) -> Result<Self> {
        let plan = PairPlan::new().pairs(vec![pair]).stages(Ladder::from(Stage::new(nodes, 0)));
        let plan = plan.reading(reading).revise(None, &mut Differences::default())?;
        run_in_memory(plan, &[Job::Search(pair, nodes)], compute)
    }
}

fn index_in_memory(positions: BTreeSet<Sp>, nodes: Budget, compute: &Compute) -> Result<Run> {
    let jobs = Vec::from_iter(positions.iter().map(|sp| Job::Search((*sp).into(), nodes)));
    run_in_memory(
        StoredIndex { nodes: Some(nodes), positions, ..Default::default() },
        &jobs,
        compute,
    )
}

/// Does jobs from scratch, and gives them as a run of `plan` that lives only in memory.
fn run_in_memory<W: StoredPlan>(plan: W, jobs: &[Job], compute: &Compute) -> Result<Run> {
    let mut pool = compute.start_pool(None)?;
    compute.note_other_engine(pool.identity());
    let records = perform_all(&mut pool, "searches", jobs, compute)?;
    let stored = StoredRun::replanned(None, &mut Differences::default(), |_, _| Ok(plan))?;
    let manifest = Manifest::new(pool.identity().clone(), pool.options().clone(), stored);
    Ok(Run::new(Origin::Unstored, manifest, Journal::of_records(&records)?))
}
