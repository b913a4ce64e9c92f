//! Recomputing results from scratch.

mod check;
mod claims;
mod pick;

use mbi_dataset::Record;
use mbi_records::{Budget, Reading};
use mbi_runner::Pool;
use serde::Serialize;

use self::check::Claim;
pub use self::check::{Check, ReplyCheck};
use self::claims::{Batch, Original};
pub use self::pick::Pick;
use crate::base::error::{Result, refuse};
use crate::base::hint::{Action, Setting};
use crate::base::method;
use crate::base::opening::Opening;
use crate::engine::compute::{Compute, OriginalEngine};
use crate::engine::job::Job;
use crate::engine::unstored::perform_all;
use crate::results::values::Values;
use crate::run::Run;

/// What [`Values::verify`] searches again, and how far.
#[derive(Debug, Clone)]
pub struct VerifyPlan {
    pick: Pick,
    up_to: Option<Budget>,
    nodes: Option<Budget>,
    reading: Option<Reading>,
}

impl VerifyPlan {
    /// Repeats the whole searches of the picked starts.
    pub fn new(pick: Pick) -> Self {
        Self { pick, up_to: None, nodes: None, reading: None }
    }

    /// Repeats a deeper search only as far as this budget, and compares its iterations up to there.
    /// That is quick, but it does not check the final value. Deeper results that have no
    /// iterations, such as a table's values or rated moves, are skipped.
    #[must_use]
    pub fn up_to(mut self, up_to: impl Into<Option<Budget>>) -> Self {
        self.up_to = up_to.into();
        self
    }

    /// The budget of a table's values. Unless set, it is the one that the table states.
    #[must_use]
    pub fn nodes(mut self, nodes: impl Into<Option<Budget>>) -> Self {
        self.nodes = nodes.into();
        self
    }

    /// The reading of a table's values. Unless set, it is the table's, or else the method's.
    #[must_use]
    pub fn reading(mut self, reading: impl Into<Option<Reading>>) -> Self {
        self.reading = reading.into();
        self
    }
}

impl From<&Pick> for VerifyPlan {
    fn from(pick: &Pick) -> Self {
        Self::new(pick.clone())
    }
}

/// What recomputing found.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Verification {
    /// Whether every check matched.
    pub matches: bool,
    /// Where the results that were checked come from, in one line for each source.
    pub sources: Vec<String>,
    /// The names of the parts of the built-in data among those sources.
    pub builtin_parts: Vec<String>,
    /// The name of the engine that recomputed.
    pub engine: String,
    /// How that engine, its options or the budget differ from the original's, in words.
    pub differences: Vec<String>,
    /// Each start.
    pub checks: Vec<Check>,
    /// The replies that were recomputed.
    pub replies: Vec<ReplyCheck>,
    /// How many results were skipped for being deeper than [`VerifyPlan::up_to`].
    pub skipped: usize,
}

impl Values {
    /// Searches some starts again from scratch, and compares. Nothing is stored.
    ///
    /// It checks the search behind each value that is shown, and stops a search at the first iteration
    /// that differs. A run's own first moves are checked too. Of a start's replies, a sample checks
    /// those to one first move, and a named start has all of them checked.
    ///
    /// ```no_run
    /// use chess960_balance::runs::{Pick, VerifyPlan};
    /// use chess960_balance::{Compute, Run};
    ///
    /// let plan = VerifyPlan::new(Pick::Sample { count: 20, seed: 1 }).up_to(Some("2M".parse()?));
    /// assert!(Run::builtin()?.values()?.verify(plan, &Compute::new())?.matches);
    /// # Ok::<(), chess960_balance::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if a picked start has no result, if a table's unit or budget is unclear, or if the engine
    /// is missing, is not fit or keeps failing. Any fit engine may try a run or a table, but only the
    /// engine that computed it may try built-in data. A search that differs is a result, and no error.
    pub fn verify(&self, plan: impl Into<VerifyPlan>, compute: &Compute) -> Result<Verification> {
        let plan = plan.into();
        let mut batches = self.claims(&plan)?;
        let mut found = Verification::default();
        if let Some(limit) = plan.up_to {
            for batch in &mut batches {
                let before = batch.claims.len();
                batch.claims = batch.claims.drain(..).filter_map(|one| one.up_to(limit)).collect();
                found.skipped += before - batch.claims.len();
            }
            batches.retain(|batch| !batch.claims.is_empty());
            if batches.is_empty() {
                refuse!(
                    MissingData,
                    [Setting::UpTo.omitted()],
                    "these results are from more than {limit} nodes and come without their \
                     iterations, so they can only be searched in full"
                );
            }
        }
        for batch in batches {
            found.add(batch, compute)?;
        }
        let replies = found.replies.iter().map(|reply| &reply.check);
        found.matches = found.checks.iter().chain(replies).all(|check| check.matches);
        Ok(found)
    }
}

impl Verification {
    /// Searches the claims of a batch, and takes in what that finds.
    fn add(&mut self, batch: Batch, compute: &Compute) -> Result<()> {
        let jobs = Vec::from_iter(batch.claims.iter().map(Claim::job));
        let mut pool = start_pool(&batch, &jobs, compute)?;
        let records = perform_all(&mut pool, "searches", &jobs, compute)?;
        for (claim, new) in batch.claims.iter().zip(&records) {
            let check = claim.check(new, batch.reading);
            match new {
                Record::Analysis { pair, analysis } if !analysis.after.is_empty() => {
                    let after = Opening::from(*pair).variation(&analysis.after)?;
                    self.replies.push(ReplyCheck { after, check });
                }
                _ => self.checks.push(check),
            }
        }
        self.engine.clone_from(&pool.identity().name);
        self.differences.extend(batch.original.differences_from(&pool));
        self.differences.extend(batch.differences.descriptions);
        self.sources.push(batch.source);
        self.builtin_parts.extend(batch.builtin_part);
        Ok(())
    }
}

fn start_pool(batch: &Batch, jobs: &[Job], compute: &Compute) -> Result<Pool> {
    let options = &batch.original.options();
    let original = Some(OriginalEngine { fingerprint: batch.original.fingerprint(), options });
    let (Some(part), Original::Known(engine, _)) = (&batch.builtin_part, &batch.original) else {
        let deepest = jobs.iter().map(Job::budget).max().unwrap_or(Budget::MIN);
        return compute.start_pool_for(deepest, original);
    };
    // Another engine would report differences that say nothing of the built-in data.
    let pool = compute.start_pool(original)?;
    if pool.identity().fingerprint == engine.fingerprint {
        return Ok(pool);
    }
    let lack = format!(
        "only {} can check the built-in part {part}, and {} gives other numbers",
        engine.name,
        pool.identity().name
    );
    if method::is_method_engine(engine) {
        refuse!(Engine, [Action::InstallEngine, Setting::Engine], "{lack}");
    }
    refuse!(Engine, [Setting::Engine], "{lack}")
}

impl Run {
    /// Short for [`Values::verify`] on this run's values.
    ///
    /// # Errors
    ///
    /// Fails as that does.
    pub fn verify(&self, pick: &Pick, compute: &Compute) -> Result<Verification> {
        self.values()?.verify(pick, compute)
    }
}
