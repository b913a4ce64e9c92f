//! What each kind of source states, for the starts that are picked.

use std::collections::{BTreeMap, HashMap};

use mbi_positions::{Pair, Sp, Space};
use mbi_records::{EngineIdentity, EngineOptions, Reading};
use mbi_runner::Pool;

use super::VerifyPlan;
use super::check::Claim;
use super::pick::Pick;
use crate::base::differences::Differences;
use crate::base::error::{Error, Result, refuse};
use crate::base::hint::Setting;
use crate::base::{method, stated_options};
use crate::engine::job::Job;
use crate::plan::moves::Turn;
use crate::results::answer::Leader;
use crate::results::estimates::Estimates;
use crate::results::stated::{StatedRows, StatedSetting};
use crate::results::values::{Precedence, Rows, Values};
use crate::run::Run;
use crate::run::builtin::BuiltinPart;
use crate::run::screen::Screen;

/// Claims that one engine with one choice of options has made.
pub(super) struct Batch {
    /// Where they are from, in one line.
    pub(super) source: String,
    /// The name of their part, if they are built in.
    pub(super) builtin_part: Option<String>,
    pub(super) original: Original,
    pub(super) reading: Reading,
    pub(super) claims: Vec<Claim>,
    /// How the searches that are asked for differ from the source's, whatever the engine.
    pub(super) differences: Differences,
}

/// The engine and the options behind some claims.
pub(super) enum Original {
    Known(EngineIdentity, EngineOptions),
    /// What a table leaves unsaid is taken to be as the method has it.
    Stated(StatedSetting),
}

impl Original {
    pub(super) fn fingerprint(&self) -> &str {
        match self {
            Self::Known(engine, _) => &engine.fingerprint,
            Self::Stated(stated) => {
                stated.fingerprint.as_deref().unwrap_or(mbi_uci::STOCKFISH_17_1_FINGERPRINT)
            }
        }
    }

    /// The options to search with. One that names a file is never taken from a table.
    pub(super) fn options(&self) -> EngineOptions {
        match self {
            Self::Known(_, options) => options.clone(),
            Self::Stated(stated) => {
                stated.options.clone().map(stated_options::harmless).unwrap_or_default()
            }
        }
    }

    /// How the engines of a pool differ from this, in words.
    pub(super) fn differences_from(&self, pool: &Pool) -> Vec<String> {
        let engine = pool.identity();
        let mut differences = Differences::default();
        match self {
            Self::Known(original, options) => {
                differences.check_engine((original, options), (engine, pool.options()));
            }
            Self::Stated(stated) => {
                let is_named_alike =
                    stated.fingerprint.is_none() && stated.engine.as_ref() == Some(&engine.name);
                if self.fingerprint() != engine.fingerprint && !is_named_alike {
                    let name = stated.engine.as_deref().unwrap_or("presumably Stockfish 17.1");
                    let other = &engine.name;
                    let text = format!("its engine is {name}, which does not search as {other}");
                    differences.descriptions.push(text);
                }
                match &stated.options {
                    Some(options) => {
                        differences.check("choice of engine options", options, pool.options());
                    }
                    None => differences.descriptions.push(format!(
                        "it does not state its engine options, and this search had {}",
                        pool.options()
                    )),
                }
            }
        }
        differences.descriptions
    }
}

impl Values {
    /// The claims behind the numbers that these values show for the picked starts.
    pub(super) fn claims(&self, plan: &VerifyPlan) -> Result<Vec<Batch>> {
        if let Some(table) = &self.table {
            return Ok(vec![of_table(table.as_ref(), plan)?]);
        }
        if let Rows::Estimates(_) = self.rows {
            return Ok(vec![of_screen(&plan.pick.among(Space::Full.pairs().collect())?)]);
        }
        let run = self.run().ok_or_else(|| self.lacks("values"))?;
        match &plan.pick {
            Pick::Starts(pairs) if self.precedence == Precedence::Deepest && !pairs.is_empty() => {
                self.claims_behind_answers(run, pairs)
            }
            pick => Ok(vec![self.claims_of_run(run, pick)?]),
        }
    }

    /// Each pair is checked in the part that answers for it.
    fn claims_behind_answers(&self, run: &Run, pairs: &[Pair]) -> Result<Vec<Batch>> {
        let mut own = Vec::new();
        let mut by_part = HashMap::<BuiltinPart, Vec<Pair>>::new();
        let mut estimated = Vec::new();
        for &pair in pairs {
            match self.leader(self.pairs()?, pair) {
                Leader::Own(_) => own.push(pair),
                Leader::BuiltIn(search) => by_part.entry(search.part).or_default().push(pair),
                Leader::Estimate => estimated.push(pair),
            }
        }
        let mut batches = Vec::new();
        if !own.is_empty() {
            batches.push(self.claims_of_run(run, &Pick::Starts(own))?);
        }
        for part in BuiltinPart::ALL {
            if let Some(pairs) = by_part.remove(part) {
                let run = part.run();
                batches.push(run.values()?.claims_of_run(&run, &Pick::Starts(pairs))?);
            }
        }
        if !estimated.is_empty() {
            batches.push(of_screen(&estimated));
        }
        Ok(batches)
    }

    /// The search behind each picked value, and any first moves and replies in the same run.
    fn claims_of_run(&self, run: &Run, pick: &Pick) -> Result<Batch> {
        let budgets = self.entries().filter_map(|entry| Some((entry.start, entry.nodes?)));
        let budgets = BTreeMap::from_iter(budgets);
        let first_moves = run.stored_analyses(Turn::FirstMoves);
        let replies = run.stored_replies()?;
        let mut known =
            Vec::from_iter(budgets.keys().chain(first_moves.keys()).chain(replies.keys()).copied());
        known.sort_unstable();
        known.dedup();

        let not_stored = || Error::impossible("a result to check is not stored");
        let mut claims = Vec::new();
        for pair in pick.among(known)? {
            if let Some(&nodes) = budgets.get(&pair) {
                let stored = run.journal.search(pair, nodes)?.ok_or_else(not_stored)?;
                claims.push(Claim::Search { pair, stored, nodes });
            }
            let mut analyses = first_moves.get(&pair).cloned().unwrap_or_default();
            analyses
                .extend(pick.among_replies(pair, replies.get(&pair).cloned().unwrap_or_default()));
            for job in analyses {
                claims.push(Claim::Analysis(run.journal.get(job.key())?.ok_or_else(not_stored)?));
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

/// The short searches that the estimates of these pairs are made from.
fn of_screen(pairs: &[Pair]) -> Batch {
    let estimates = Estimates::fitted();
    let claim = |&pair: &Pair| Claim::Value {
        pair,
        nodes: Screen::NODES,
        cp: estimates.get(pair).screen_cp,
    };
    // One engine has searched both the sample and the screen.
    let engine = BuiltinPart::Sample.run().engine().clone();
    Batch {
        source: estimates.provenance().to_string(),
        builtin_part: Some(Estimates::SCREEN_PART.into()),
        original: Original::Known(engine, Screen::options()),
        reading: Reading::default(),
        claims: pairs.iter().map(claim).collect(),
        differences: Differences::default(),
    }
}

fn of_table(table: &dyn StatedRows, plan: &VerifyPlan) -> Result<Batch> {
    let values = BTreeMap::from_iter(table.centipawns()?);
    table.check_numbering()?;
    let stated = table.setting();
    let reading = plan.reading.or(stated.reading).unwrap_or_default();
    let mut differences = Differences::default();
    differences.check("reading", stated.reading.unwrap_or_default(), reading);

    let mut claims = Vec::new();
    let mut other_budget = None;
    for pair in plan.pick.among(values.keys().copied().collect())? {
        let stated_nodes = table.nodes(pair);
        let Some(nodes) = plan.nodes.or(stated_nodes) else {
            refuse!(
                InvalidSetting,
                [Setting::Nodes],
                "this table states no budget: give it. The method's is {}",
                method::INDEX_NODES
            );
        };
        if stated_nodes != Some(nodes) {
            other_budget.get_or_insert((stated_nodes, nodes));
        }
        claims.push(Claim::Value { pair, nodes, cp: values[&pair] });
    }
    match other_budget {
        Some((Some(stated), used)) => differences.check("budget", stated, used),
        Some((None, used)) => {
            differences
                .descriptions
                .push(format!("it states no budget, and this search had {used}"));
        }
        None => {}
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
    /// The jobs that gave the replies that count, for each start that has any.
    fn stored_replies(&self) -> Result<BTreeMap<Pair, Vec<Job>>> {
        let mut jobs = self.stored_analyses(Turn::Replies);
        let stages = self.stages();
        for (start, jobs) in &mut jobs {
            if let Some(stages) = stages.filter(|stages| stages.first_moves.contains_key(start)) {
                *jobs = stages.follow(start.white(), &self.journal)?.done;
            }
        }
        Ok(jobs)
    }

    /// The jobs that gave this run's own first moves or replies, for each start that has any.
    fn stored_analyses(&self, turn: Turn) -> BTreeMap<Pair, Vec<Job>> {
        let Some(setting) = self.moves_setting(turn) else { return BTreeMap::new() };
        let of_start = |sp: Sp| {
            let jobs = turn.positions_of(sp).into_iter().map(|opening| setting.job(&opening));
            let stored = Vec::from_iter(jobs.filter(|job| self.journal.contains(job.key())));
            (!stored.is_empty()).then(|| (sp.into(), stored))
        };
        Sp::all().filter_map(of_start).collect()
    }
}
