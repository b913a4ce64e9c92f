//! Verifying results by searching again from scratch.
//!
//! A *claim* is one result that a source states and that a search can confirm. The claims of one
//! source form a *batch*, which is searched with that source's engine options. Each claim then
//! gives a [`Check`].

mod batch;
mod check;
mod original;
mod pick;

use mbi_dataset::Record;
use mbi_records::{Budget, EngineIdentity, Reading};
use mbi_runner::Pool;
use serde::Serialize;

use self::batch::Batch;
use self::check::Claim;
pub use self::check::{Check, ReplyCheck};
use self::original::Original;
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

/// The settings of [`Values::verify`]: which starts it searches again, and how far.
///
/// Each setter takes a value or an `Option`. Passing `None` restores the default.
#[derive(Debug, Clone)]
pub struct VerifyPlan {
    pick: Pick,
    up_to: Option<Budget>,
    nodes: Option<Budget>,
    reading: Option<Reading>,
}

impl VerifyPlan {
    /// Returns a plan that repeats the whole search of each picked start.
    pub fn new(pick: Pick) -> Self {
        Self { pick, up_to: None, nodes: None, reading: None }
    }

    /// Repeats a search only as far as this budget, even if the stored search was deeper, and
    /// compares its iterations up to there.
    ///
    /// This is quick, but it does not check the final value. Deeper results that have no
    /// iterations, such as a table's values or rated moves, are skipped.
    #[must_use]
    pub fn up_to(mut self, up_to: impl Into<Option<Budget>>) -> Self {
        self.up_to = up_to.into();
        self
    }

    /// Sets the budget of a table's values. The default is the budget that the table states.
    #[must_use]
    pub fn nodes(mut self, nodes: impl Into<Option<Budget>>) -> Self {
        self.nodes = nodes.into();
        self
    }

    /// Sets the reading of a table's values. The default is the reading that the table states, or
    /// else the published method's.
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

/// The result of [`Values::verify`].
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Verification {
    /// Whether every check matched.
    pub matches: bool,
    /// Where the results that were checked come from, in one line for each source.
    pub sources: Vec<String>,
    /// The names of the parts of the built-in data among those sources.
    pub builtin_parts: Vec<String>,
    /// The name of the engine that searched again.
    pub engine: String,
    /// How that engine, its options or the budget differ from the original's, in words.
    pub differences: Vec<String>,
    /// The checks of the starts' values and first moves.
    pub checks: Vec<Check>,
    /// The checks of the replies to first moves.
    pub replies: Vec<ReplyCheck>,
    /// How many results were skipped for being deeper than [`VerifyPlan::up_to`].
    pub skipped: usize,
}

impl Values {
    /// Searches some starts again from scratch, and compares the results with these values. Nothing
    /// is stored.
    ///
    /// This checks the search behind each picked value, and stops a search at the first iteration
    /// that differs. It also checks a run's own first moves and replies. For a sampled start it
    /// checks the replies to one first move, and for a named start the replies to all of them.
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
    /// Fails if a picked start has no result, if a table's unit or budget is unclear, or if the
    /// engine is missing, is unsuitable or keeps failing. Any suitable engine may check a run or a
    /// table, but built-in data can be checked only by the engine that computed it.
    ///
    /// A search that differs is not an error: see [`Verification::matches`].
    pub fn verify(&self, plan: impl Into<VerifyPlan>, compute: &Compute) -> Result<Verification> {
        let plan = plan.into();
        let mut batches = self.batches_to_verify(&plan)?;
        let mut verification = Verification::default();
        if let Some(limit) = plan.up_to {
            verification.skipped = limit_claims(&mut batches, limit)?;
        }

        for batch in batches {
            verification.check_batch(batch, compute)?;
        }
        verification.matches = verification.checks.iter().all(|check| check.matches)
            && verification.replies.iter().all(|reply| reply.check.matches);
        Ok(verification)
    }
}

/// Cuts every deeper claim down to `limit` nodes, and drops the deeper claims that cannot be cut.
/// Returns how many were dropped.
fn limit_claims(batches: &mut Vec<Batch>, limit: Budget) -> Result<usize> {
    let mut dropped = 0;
    for batch in batches.iter_mut() {
        let count_before = batch.claims.len();
        batch.claims = batch.claims.drain(..).filter_map(|claim| claim.up_to(limit)).collect();
        dropped += count_before - batch.claims.len();
    }

    batches.retain(|batch| !batch.claims.is_empty());
    if batches.is_empty() {
        refuse!(
            MissingData,
            [Setting::UpTo.omitted()],
            "these results are from more than {limit} nodes and come without their iterations, so \
             they can only be searched in full"
        );
    }
    Ok(dropped)
}

impl Verification {
    /// Searches the claims of `batch`, and adds their checks to this verification.
    fn check_batch(&mut self, batch: Batch, compute: &Compute) -> Result<()> {
        let jobs: Vec<Job> = batch.claims.iter().map(Claim::job).collect();
        let mut pool = start_pool(&batch, &jobs, compute)?;
        let records = perform_all(&mut pool, "searches", &jobs, compute)?;

        for (claim, fresh) in batch.claims.iter().zip(&records) {
            let check = claim.check(fresh, batch.reading);
            if let Record::Analysis { pair, analysis } = fresh
                && !analysis.after.is_empty()
            {
                let after = Opening::from(*pair).variation(&analysis.after)?;
                self.replies.push(ReplyCheck { after, check });
            } else {
                self.checks.push(check);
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

/// Starts engines for the `jobs` of `batch`, with the options of the batch's source.
fn start_pool(batch: &Batch, jobs: &[Job], compute: &Compute) -> Result<Pool> {
    let options = batch.original.options();
    let original = OriginalEngine { fingerprint: batch.original.fingerprint(), options: &options };

    if let Some(part) = &batch.builtin_part
        && let Original::Known(expected, _) = &batch.original
    {
        let pool = compute.start_pool(Some(original))?;
        check_engine_of_builtin_part(part, expected, pool.identity())?;
        return Ok(pool);
    }
    let deepest_budget = jobs.iter().map(Job::budget).max().unwrap_or(Budget::MIN);
    compute.start_pool_for(deepest_budget, Some(original))
}

/// Refuses any engine but the one that computed a built-in part. Another engine would report
/// differences that say nothing about the data.
fn check_engine_of_builtin_part(
    part: &str,
    expected: &EngineIdentity,
    actual: &EngineIdentity,
) -> Result<()> {
    if actual.fingerprint == expected.fingerprint {
        return Ok(());
    }
    let message = format!(
        "only {} can check the built-in part {part}, and {} gives other numbers",
        expected.name, actual.name
    );
    if method::is_method_engine(expected) {
        refuse!(Engine, [Action::InstallEngine, Setting::Engine], "{message}");
    }
    refuse!(Engine, [Setting::Engine], "{message}")
}

impl Run {
    /// Calls [`Values::verify`] on this run's values.
    ///
    /// # Errors
    ///
    /// Fails as [`Run::values`] and [`Values::verify`] do.
    pub fn verify(&self, pick: &Pick, compute: &Compute) -> Result<Verification> {
        self.values()?.verify(pick, compute)
    }
}
