//! Starting, resuming and extending a validation by self-play.

mod forecast;

use std::path::Path;

use mbi_records::{Budget, Reading};
use mbi_stats::RankBy;

use crate::base::differences::Differences;
use crate::base::error::{Result, refuse};
use crate::base::hint::Setting;
use crate::base::method;
use crate::engine::compute::Compute;
use crate::engine::task::Task;
use crate::plan::manifest::StoredRun;
use crate::plan::validation::{GAMES_TASK, Spread, StoredValidation};
use crate::run::Run;
use crate::run::outcome::Outcome;
use crate::work::request::Request;

const DEFAULT_SAMPLE: usize = 60;
const DEFAULT_GAMES: u32 = 50;
const DEFAULT_MOVE_NODES: Budget = Budget::of(300_000);
/// The default number of top-rated pairs is the size of the sample divided by this, rounded up.
const SAMPLED_PAIRS_PER_TOP_PAIR: usize = 6;
const MAX_TOTAL_GAMES: usize = 10_000_000;

/// The settings of a validation, which tests a run's values by seeded self-play from a sample of
/// its starts. Read the result with [`Run::validation`].
///
/// Each setter but `replace` takes a value or an `Option`. A setting that is `None` or was never
/// set comes from the folder's validation, or else from the published method.
#[derive(Debug, Clone, Default)]
pub struct ValidationPlan {
    sample: Option<usize>,
    spread: Option<Spread>,
    top: Option<usize>,
    games: Option<u32>,
    move_nodes: Option<Budget>,
    seed: Option<u64>,
    adjudicate: Option<bool>,
    reading: Option<Reading>,
    rank_by: Option<RankBy>,
    at: Option<Budget>,
    replace: bool,
}

impl ValidationPlan {
    /// Returns a plan with nothing set. It resumes a folder's validation, or plays the method's: 60
    /// starts, 50 games from each, at 300k nodes a move.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets how many starts to sample from the ranking of an index, or from the values of pairs.
    #[must_use]
    pub fn sample(mut self, sample: impl Into<Option<usize>>) -> Self {
        self.sample = sample.into();
        self
    }

    /// Sets how the sample is chosen from the ranking.
    #[must_use]
    pub fn spread(mut self, spread: impl Into<Option<Spread>>) -> Self {
        self.spread = spread.into();
        self
    }

    /// Sets how many of the best-rated pairs play in addition to the sample. For a run of pairs,
    /// the default is a sixth of the sample.
    #[must_use]
    pub fn top(mut self, top: impl Into<Option<usize>>) -> Self {
        self.top = top.into();
        self
    }

    /// Sets the number of games from each start. A later call may raise the number.
    #[must_use]
    pub fn games(mut self, games: impl Into<Option<u32>>) -> Self {
        self.games = games.into();
        self
    }

    /// Sets the budget of each move.
    #[must_use]
    pub fn move_nodes(mut self, move_nodes: impl Into<Option<Budget>>) -> Self {
        self.move_nodes = move_nodes.into();
        self
    }

    /// Sets the seed from which those of the games and of the bootstrap are derived.
    #[must_use]
    pub fn seed(mut self, seed: impl Into<Option<u64>>) -> Self {
        self.seed = seed.into();
        self
    }

    /// Sets whether clearly won and dead drawn games end early. By default they do.
    #[must_use]
    pub fn adjudicate(mut self, adjudicate: impl Into<Option<bool>>) -> Self {
        self.adjudicate = adjudicate.into();
        self
    }

    /// Sets which line of each search gives its value, in the index that is sampled.
    #[must_use]
    pub fn reading(mut self, reading: impl Into<Option<Reading>>) -> Self {
        self.reading = reading.into();
        self
    }

    /// Sets the rule that ranks the index before it is sampled.
    #[must_use]
    pub fn rank_by(mut self, rank_by: impl Into<Option<RankBy>>) -> Self {
        self.rank_by = rank_by.into();
        self
    }

    /// Sets which budget of an index is sampled. The default is the deepest complete one.
    #[must_use]
    pub fn at(mut self, at: impl Into<Option<Budget>>) -> Self {
        self.at = at.into();
        self
    }

    /// Sets whether to plan a new validation that replaces the folder's. The old games stay stored,
    /// and are used again wherever the settings match.
    #[must_use]
    pub fn replace(mut self, replace: bool) -> Self {
        self.replace = replace;
        self
    }

    /// Plays the games that `folder` lacks, with the engine of the folder's run.
    ///
    /// # Errors
    ///
    /// Fails if the folder holds no run of this engine, if it holds an unfinished index, if there
    /// would be no games or too many, or if a setting differs from the stored validation's.
    ///
    /// It also fails if the engine is missing, is unsuitable or keeps failing, if the folder cannot
    /// be written or is busy with the same work, or if a stop is requested. Finished work stays
    /// stored.
    pub fn run(&self, folder: impl AsRef<Path>, compute: &Compute) -> Result<Outcome> {
        let folder = folder.as_ref();
        let run = Run::open(folder)?;
        let requested = self.resolve(&run)?;
        self.note_unmet_settings(&requested, &run, compute);
        // The session opens the journal again, and a large one should not be in memory twice.
        drop(run);

        let request = Request::new(folder, compute)
            .with_lock(GAMES_TASK)
            .with_amendment(|run, differences| self.merge_into(run, &requested, differences));
        request.perform(GAMES_TASK, |session| {
            let plan = session.folder.manifest.run.validation.as_ref().unwrap_or(&requested);
            let games_left = plan.jobs().left(&session.folder.journal);
            if games_left > 0 {
                compute.note(plan.describe_cost(games_left, session.nodes_per_second().ok()));
                compute.note(plan.describe_chance_of_verdict());
            }
            session.run_task(GAMES_TASK)
        })
    }

    /// Returns the stored validation that this plan continues. A plan that replaces it continues
    /// none.
    fn continued_validation<'a>(&self, run: &'a Run) -> Option<&'a StoredValidation> {
        if self.replace { None } else { run.manifest.run.validation.as_ref() }
    }

    /// Returns the complete plan: the stored or a new validation, with these settings applied.
    fn resolve(&self, run: &Run) -> Result<StoredValidation> {
        let base = match self.continued_validation(run) {
            Some(stored) => stored.clone(),
            None => self.new_validation(run)?,
        };
        let plan = StoredValidation {
            games: self.games.unwrap_or(base.games),
            move_nodes: self.move_nodes.unwrap_or(base.move_nodes),
            seed: self.seed.unwrap_or(base.seed),
            adjudicate: self.adjudicate.unwrap_or(base.adjudicate),
            reading: self.reading.unwrap_or(base.reading),
            rank_by: self.rank_by.unwrap_or(base.rank_by),
            nodes: self.at.or(base.nodes),
            sample: self.sample.unwrap_or(base.sample),
            spread: self.spread.unwrap_or(base.spread),
            top: self.top.unwrap_or(base.top),
            ..base
        };

        let start_count = plan.starts.len() + plan.top_rated.len();
        let total_games = start_count.saturating_mul(plan.games as usize);
        if plan.starts.is_empty() || !(1..=MAX_TOTAL_GAMES).contains(&total_games) {
            refuse!(
                InvalidSetting,
                [Setting::Sample, Setting::Games],
                "a validation needs starts with a value, at least 1 game from at least 1 start, \
                 and at most {MAX_TOTAL_GAMES} games in all"
            );
        }
        Ok(plan)
    }

    /// Returns a validation with the method's games, from starts that are sampled as this plan
    /// says.
    fn new_validation(&self, run: &Run) -> Result<StoredValidation> {
        let sample = self.sample.unwrap_or(DEFAULT_SAMPLE);
        let default_top =
            if run.has_pairs() { sample.div_ceil(SAMPLED_PAIRS_PER_TOP_PAIR) } else { 0 };
        let plan = StoredValidation {
            games: DEFAULT_GAMES,
            move_nodes: DEFAULT_MOVE_NODES,
            seed: method::SEED,
            adjudicate: true,
            reading: self.reading.unwrap_or(run.reading()),
            rank_by: self.rank_by.unwrap_or_default(),
            nodes: self.at,
            sample,
            spread: self.spread.unwrap_or_default(),
            top: self.top.unwrap_or(default_top),
            starts: Vec::new(),
            top_rated: Vec::new(),
        };
        plan.with_sample_from(run)
    }

    /// Makes `requested` the validation of `run`, or merges it into the one that `run` has.
    fn merge_into(
        &self,
        run: &mut StoredRun,
        requested: &StoredValidation,
        differences: &mut Differences,
    ) {
        match &mut run.validation {
            Some(stored) if !self.replace => stored.merge(requested, differences),
            _ => run.validation = Some(requested.clone()),
        }
        if let Some(last_conflict) = differences.descriptions.last_mut() {
            *last_conflict +=
                " (replacing the validation plans a new one, and keeps the stored games)";
            differences.hints.push(Setting::Replace.into());
        }
    }

    /// Tells the user of each setting that the validation cannot follow.
    fn note_unmet_settings(&self, requested: &StoredValidation, run: &Run, compute: &Compute) {
        if let Some(stored) = self.continued_validation(run)
            && stored.games > requested.games
        {
            compute.note(format!(
                "this validation keeps its {} games a start: their number can only rise, unless \
                 the validation is replaced",
                stored.games
            ));
        }

        let available = requested.starts.len();
        if self.sample.is_some_and(|sample| sample > available) {
            compute.note(format!(
                "only {available} starts have a value, so the sample is all of them"
            ));
        }
    }
}
