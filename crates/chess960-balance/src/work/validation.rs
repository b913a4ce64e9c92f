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

const SAMPLE: usize = 60;
const GAMES: u32 = 50;
const MOVE_NODES: Budget = Budget::of(300_000);
/// By default, one of the top-rated pairs plays for every this many sampled pairs.
const SAMPLE_PER_TOP: usize = 6;
const MAX_GAMES_IN_ALL: usize = 10_000_000;

/// Seeded self-play to start, resume or extend in a run's folder. What is left unset is the folder's,
/// or else the method's: 60 starts, 50 games each, 300k nodes a move. See [`Run::validation`].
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
    /// The method's validation, or the one that the folder has planned.
    pub fn new() -> Self {
        Self::default()
    }

    /// How many starts play, from the ranking of an index or the values of pairs.
    #[must_use]
    pub fn sample(mut self, sample: impl Into<Option<usize>>) -> Self {
        self.sample = sample.into();
        self
    }

    /// How they are chosen.
    #[must_use]
    pub fn spread(mut self, spread: impl Into<Option<Spread>>) -> Self {
        self.spread = spread.into();
        self
    }

    /// How many of the best-rated pairs play besides: a sixth of the sample unless set.
    #[must_use]
    pub fn top(mut self, top: impl Into<Option<usize>>) -> Self {
        self.top = top.into();
        self
    }

    /// Games for each start. A later call may raise it.
    #[must_use]
    pub fn games(mut self, games: impl Into<Option<u32>>) -> Self {
        self.games = games.into();
        self
    }

    /// The budget of each move.
    #[must_use]
    pub fn move_nodes(mut self, move_nodes: impl Into<Option<Budget>>) -> Self {
        self.move_nodes = move_nodes.into();
        self
    }

    /// The seed base of the games and of the bootstrap.
    #[must_use]
    pub fn seed(mut self, seed: impl Into<Option<u64>>) -> Self {
        self.seed = seed.into();
        self
    }

    /// Whether clearly won and dead drawn games end early, as they do unless set.
    #[must_use]
    pub fn adjudicate(mut self, adjudicate: impl Into<Option<bool>>) -> Self {
        self.adjudicate = adjudicate.into();
        self
    }

    /// The rule that picks an index's values.
    #[must_use]
    pub fn reading(mut self, reading: impl Into<Option<Reading>>) -> Self {
        self.reading = reading.into();
        self
    }

    /// What an index's ranking goes by.
    #[must_use]
    pub fn rank_by(mut self, rank_by: impl Into<Option<RankBy>>) -> Self {
        self.rank_by = rank_by.into();
        self
    }

    /// Which budget of an index is sampled: its deepest complete one unless set.
    #[must_use]
    pub fn at(mut self, at: impl Into<Option<Budget>>) -> Self {
        self.at = at.into();
        self
    }

    /// Plans anew in place of the folder's validation. Its games stay stored, and are used again
    /// wherever the settings match.
    #[must_use]
    pub fn replace(mut self, replace: bool) -> Self {
        self.replace = replace;
        self
    }

    /// Plays whatever games the folder lacks, with the run's own engine.
    ///
    /// # Errors
    ///
    /// Fails if the folder holds no run of this engine or an unfinished index, if there would be no
    /// games or too many, or if a setting differs from the stored validation's. It also fails if
    /// the engine is missing, is not fit or keeps failing, if the folder cannot be written or is
    /// busy with the same work, or if a stop is requested. Finished searches stay stored.
    pub fn run(&self, folder: impl AsRef<Path>, compute: &Compute) -> Result<Outcome> {
        let folder = folder.as_ref();
        let run = Run::open(folder)?;
        let wanted = self.complete(&run)?;
        self.note_what_is_not_followed(&wanted, &run, compute);
        drop(run);
        let add_validation = |run: &mut StoredRun, differences: &mut Differences| {
            match run.validation.as_mut().filter(|_| !self.replace) {
                Some(own) => own.join(&wanted, differences),
                None => run.validation = Some(wanted.clone()),
            }
            if let Some(last) = differences.descriptions.last_mut() {
                *last += " (replacing the validation plans a new one, and keeps the stored games)";
                differences.hints.push(Setting::Replace.into());
            }
        };
        let request = Request::new(folder, compute).with_lock(GAMES_TASK);
        request.amending(add_validation).perform(GAMES_TASK, |session| {
            let plan = session.folder.manifest.run.validation.as_ref().unwrap_or(&wanted);
            if let left @ 1.. = plan.jobs().left(&session.folder.journal) {
                compute.note(plan.cost(left, session.nodes_per_second().ok()));
                compute.note(plan.outlook());
            }
            session.work(GAMES_TASK)
        })
    }

    /// The folder's validation with what is set here on top, or else a new one.
    fn complete(&self, run: &Run) -> Result<StoredValidation> {
        let own = match run.manifest.run.validation.clone().filter(|_| !self.replace) {
            Some(stored) => stored,
            None => self.new_validation(run)?,
        };
        let plan = StoredValidation {
            games: self.games.unwrap_or(own.games),
            move_nodes: self.move_nodes.unwrap_or(own.move_nodes),
            seed: self.seed.unwrap_or(own.seed),
            adjudicate: self.adjudicate.unwrap_or(own.adjudicate),
            reading: self.reading.unwrap_or(own.reading),
            rank_by: self.rank_by.unwrap_or(own.rank_by),
            nodes: self.at.or(own.nodes),
            sample: self.sample.unwrap_or(own.sample),
            spread: self.spread.unwrap_or(own.spread),
            top: self.top.unwrap_or(own.top),
            ..own
        };
        let in_all = (plan.starts.len() + plan.top_rated.len()).saturating_mul(plan.games as usize);
        if plan.starts.is_empty() || !(1..=MAX_GAMES_IN_ALL).contains(&in_all) {
            refuse!(
                InvalidSetting,
                [Setting::Sample, Setting::Games],
                "a validation needs starts with a value, at least 1 game from at least 1 start, \
                 and at most {MAX_GAMES_IN_ALL} games in all"
            );
        }
        Ok(plan)
    }

    /// The method's validation, of starts that are chosen as this plan says.
    fn new_validation(&self, run: &Run) -> Result<StoredValidation> {
        let sample = self.sample.unwrap_or(SAMPLE);
        let top = if run.has_pairs() { sample.div_ceil(SAMPLE_PER_TOP) } else { 0 };
        let plan = StoredValidation {
            games: GAMES,
            move_nodes: MOVE_NODES,
            seed: method::SEED,
            adjudicate: true,
            reading: self.reading.unwrap_or(run.reading()),
            rank_by: self.rank_by.unwrap_or_default(),
            nodes: self.at,
            sample,
            spread: self.spread.unwrap_or_default(),
            top: self.top.unwrap_or(top),
            starts: Vec::new(),
            top_rated: Vec::new(),
        };
        plan.choosing_from(run)
    }

    /// Says where the plan does something else than it was asked to.
    fn note_what_is_not_followed(&self, wanted: &StoredValidation, run: &Run, compute: &Compute) {
        let stored = run.manifest.run.validation.as_ref().filter(|_| !self.replace);
        if let Some(StoredValidation { games, .. }) = stored.filter(|own| own.games > wanted.games)
        {
            compute.note(format!(
                "this validation keeps its {games} games a start: their number can only rise, \
                 unless the validation is replaced"
            ));
        }
        if self.sample.is_some_and(|sample| sample > wanted.starts.len()) {
            let all = wanted.starts.len();
            compute.note(format!("only {all} starts have a value, so the sample is all of them"));
        }
    }
}
