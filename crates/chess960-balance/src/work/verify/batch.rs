//! Collecting the claims to verify from each kind of source: a run, the screen, or a user's table.
//!
//! A *claim* is one result that a search can confirm. The *screen* is the built-in, very short
//! search of every pair, from which the estimates are made.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use mbi_positions::{Pair, Sp, Space};
use mbi_records::Reading;

use super::VerifyPlan;
use super::check::Claim;
use super::original::Original;
use super::pick::Pick;
use crate::base::differences::Differences;
use crate::base::error::{Error, Result, refuse};
use crate::base::hint::Setting;
use crate::base::method;
use crate::engine::job::Job;
use crate::plan::moves::AnalysisKind;
use crate::results::answer::AnswerBasis;
use crate::results::estimates::Estimates;
use crate::results::table_rows::TableRows;
use crate::results::values::{Precedence, Rows, Values};
use crate::run::Run;
use crate::run::builtin::BuiltinPart;
use crate::run::screen::Screen;

/// The claims of one source, which one engine computed with one set of options.
pub(super) struct Batch {
    /// The source, described in one line.
    pub(super) source: String,
    /// The name of the source, if it is a part of the built-in data.
    pub(super) builtin_part: Option<String>,
    pub(super) original: Original,
    pub(super) reading: Reading,
    pub(super) claims: Vec<Claim>,
    /// How the requested budget and reading differ from the source's.
    pub(super) differences: Differences,
}

impl Values {
    /// Returns the claims behind the numbers that these values show for the picked starts.
    pub(super) fn batches_to_verify(&self, plan: &VerifyPlan) -> Result<Vec<Batch>> {
        if let Some(table) = &self.table {
            return Ok(vec![table_batch(table.as_ref(), plan)?]);
        }
        if let Rows::Estimates(_) = self.rows {
            let pairs = plan.pick.choose_starts(Space::Full.pairs().collect())?;
            return Ok(vec![screen_batch(&pairs)]);
        }

        let run = self.run().ok_or_else(|| self.missing_data_error("values"))?;
        if let Pick::Starts(pairs) = &plan.pick
            && self.precedence == Precedence::Deepest
            && !pairs.is_empty()
        {
            return self.batches_by_source(run, pairs);
        }
        Ok(vec![self.run_batch(run, &plan.pick)?])
    }

    /// Groups `pairs` by the source that a look-up of each would show, and returns a batch for each
    /// source.
    fn batches_by_source(&self, run: &Run, pairs: &[Pair]) -> Result<Vec<Batch>> {
        let mut from_run = Vec::new();
        let mut from_builtin_part = HashMap::<BuiltinPart, Vec<Pair>>::new();
        let mut from_estimates = Vec::new();
        for &pair in pairs {
            match self.answer_basis(self.pairs()?, pair) {
                AnswerBasis::Own(_) => from_run.push(pair),
                AnswerBasis::BuiltIn(search) => {
                    from_builtin_part.entry(search.part).or_default().push(pair);
                }
                AnswerBasis::Estimate => from_estimates.push(pair),
            }
        }

        let mut batches = Vec::new();
        if !from_run.is_empty() {
            batches.push(self.run_batch(run, &Pick::Starts(from_run))?);
        }
        for part in BuiltinPart::ALL {
            if let Some(pairs) = from_builtin_part.remove(part) {
                let part_run = part.run();
                batches.push(part_run.values()?.run_batch(&part_run, &Pick::Starts(pairs))?);
            }
        }
        if !from_estimates.is_empty() {
            batches.push(screen_batch(&from_estimates));
        }
        Ok(batches)
    }

    /// Returns the claims of `run` for each picked start: the search behind its value, and any
    /// first moves and replies.
    fn run_batch(&self, run: &Run, pick: &Pick) -> Result<Batch> {
        let budgets: BTreeMap<_, _> =
            self.entries().filter_map(|entry| Some((entry.start, entry.nodes?))).collect();
        let first_move_jobs = run.stored_analysis_jobs(AnalysisKind::FirstMoves);
        let reply_jobs = run.stored_reply_jobs()?;
        let starts_with_results: BTreeSet<Pair> = budgets
            .keys()
            .chain(first_move_jobs.keys())
            .chain(reply_jobs.keys())
            .copied()
            .collect();

        let not_stored = || Error::impossible("a result to check is not stored");
        let mut claims = Vec::new();
        for pair in pick.choose_starts(starts_with_results.into_iter().collect())? {
            if let Some(&nodes) = budgets.get(&pair) {
                let stored = run.journal.search(pair, nodes)?.ok_or_else(not_stored)?;
                claims.push(Claim::Search { pair, stored, nodes });
            }

            let mut jobs = first_move_jobs.get(&pair).cloned().unwrap_or_default();
            let replies = reply_jobs.get(&pair).cloned().unwrap_or_default();
            jobs.extend(pick.choose_replies(pair, replies));
            for job in jobs {
                let record = run.journal.get(job.key())?.ok_or_else(not_stored)?;
                claims.push(Claim::Analysis(record));
            }
        }

        Ok(Batch {
            source: self.provenance().to_string(),
            builtin_part: run.part.map(|part| part.to_string()),
            original: Original::Known(run.engine().clone(), run.options().clone()),
            reading: run.reading(),
            claims,
            differences: Differences::default(),
        })
    }
}

/// Returns the claims of the screen, which are the short searches behind the estimates of `pairs`.
fn screen_batch(pairs: &[Pair]) -> Batch {
    let estimates = Estimates::fitted();
    let claims = pairs
        .iter()
        .map(|&pair| Claim::Value { pair, nodes: Screen::NODES, cp: estimates.get(pair).screen_cp })
        .collect();

    // The screen has no manifest, but its engine is the one that searched the sample.
    let engine = BuiltinPart::Sample.run().engine().clone();
    Batch {
        source: estimates.provenance().to_string(),
        builtin_part: Some(Estimates::SCREEN_PART.into()),
        original: Original::Known(engine, Screen::options()),
        reading: Reading::default(),
        claims,
        differences: Differences::default(),
    }
}

/// Returns the claims of a user's table for the picked starts.
fn table_batch(table: &dyn TableRows, plan: &VerifyPlan) -> Result<Batch> {
    let values: BTreeMap<_, _> = table.centipawns()?.into_iter().collect();
    table.check_numbering()?;

    let stated = table.setting();
    let reading = plan.reading.or(stated.reading).unwrap_or_default();
    let mut differences = Differences::default();
    differences.check("reading", stated.reading.unwrap_or_default(), reading);

    let mut claims = Vec::new();
    let mut has_noted_budget = false;
    for pair in plan.pick.choose_starts(values.keys().copied().collect())? {
        let stated_nodes = table.nodes(pair);
        let Some(nodes) = plan.nodes.or(stated_nodes) else {
            refuse!(
                InvalidSetting,
                [Setting::Nodes],
                "this table states no budget: give it. The method's is {}",
                method::INDEX_NODES
            );
        };
        if stated_nodes != Some(nodes) && !has_noted_budget {
            has_noted_budget = true;
            match stated_nodes {
                Some(stated_nodes) => differences.check("budget", stated_nodes, nodes),
                None => differences
                    .descriptions
                    .push(format!("it states no budget, and this search had {nodes}")),
            }
        }
        claims.push(Claim::Value { pair, nodes, cp: values[&pair] });
    }

    Ok(Batch {
        source: table.name(),
        builtin_part: None,
        original: Original::Stated(stated),
        reading,
        claims,
        differences,
    })
}

impl Run {
    /// Returns the jobs of the stored replies, for each start that has any. For a start that goes
    /// through stages, these are the searches that the stages' rule has asked for.
    fn stored_reply_jobs(&self) -> Result<BTreeMap<Pair, Vec<Job>>> {
        let mut jobs_by_start = self.stored_analysis_jobs(AnalysisKind::Replies);
        if let Some(stages) = self.stages() {
            for (start, jobs) in &mut jobs_by_start {
                if stages.first_moves.contains_key(start) {
                    *jobs = stages.state_of(start.white(), &self.journal)?.done;
                }
            }
        }
        Ok(jobs_by_start)
    }

    /// Returns the jobs of this run's stored first moves or replies, for each start that has any.
    fn stored_analysis_jobs(&self, kind: AnalysisKind) -> BTreeMap<Pair, Vec<Job>> {
        let mut jobs_by_start = BTreeMap::new();
        let Some(setting) = self.moves_setting(kind) else { return jobs_by_start };
        for sp in Sp::all() {
            let stored_jobs: Vec<Job> = kind
                .positions_of(sp)
                .iter()
                .map(|position| setting.job(position))
                .filter(|job| self.journal.contains(job.key()))
                .collect();
            if !stored_jobs.is_empty() {
                jobs_by_start.insert(sp.into(), stored_jobs);
            }
        }
        jobs_by_start
    }
}
