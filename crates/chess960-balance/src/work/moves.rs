//! Searching for the best moves.

mod stages;

use std::{collections::BTreeSet, path::Path};

use mbi_dataset::Record;
use mbi_positions::Sp;
use mbi_records::Budget;
use mbi_uci::Abilities;

use crate::base::error::{Error, Result, refusal};
use crate::base::hint::Setting;
use crate::base::moves::{Lines, Moves};
use crate::base::opening::Opening;
use crate::engine::compute::Compute;
use crate::engine::unstored::perform_all;
use crate::plan::index::StoredIndex;
use crate::plan::kind::StoredPlan;
use crate::plan::manifest::Manifest;
use crate::plan::moves::{MovesSetting, Turn};
use crate::results::moves::MoveStore;
use crate::run::Run;
use crate::run::outcome::Outcome;
use crate::work::request::Request;

/// A search for the best moves: of one position now, or of every start of a run folder.
///
/// ```
/// use chess960_balance::{Budget, Compute, MovesPlan, Opening, Sp};
///
/// let opening = Opening::after(Sp::CLASSICAL.into(), "e4 c5")?;
/// let found = MovesPlan::new().nodes(Budget::new(20_000)?).search(&opening, &Compute::new())?;
/// for rated in &found.moves {
///     println!("{} is {}: {}", rated.first, rated.score, rated.pv);
/// }
/// assert_eq!(found.moves.len(), 5);
/// # Ok::<(), chess960_balance::Error>(())
/// ```
#[derive(Debug, Clone, Default)]
pub struct MovesPlan {
    nodes: Option<Budget>,
    lines: Option<Lines>,
    positions: Option<Vec<Sp>>,
    stages: Option<Vec<Budget>>,
    turn: Turn,
}

impl MovesPlan {
    /// Five moves, or what the folder has planned.
    pub fn new() -> Self {
        Self::default()
    }

    /// The budget of each search. Only a folder that has this work planned does without it.
    #[must_use]
    pub fn nodes(mut self, nodes: impl Into<Option<Budget>>) -> Self {
        self.nodes = nodes.into();
        self
    }

    /// How many moves to rate.
    #[must_use]
    pub fn lines(mut self, lines: impl Into<Option<Lines>>) -> Self {
        self.lines = lines.into();
        self
    }

    /// Starts that join those of the folder. Without them, a new folder gets all 960.
    #[must_use]
    pub fn positions(mut self, positions: impl Into<Option<Vec<Sp>>>) -> Self {
        self.positions = positions.into();
        self
    }

    /// Two or three rising budgets for the [replies](MovesPlan::replies), in the place of `nodes`.
    /// Every first move gets the first, good ones the second, and the best or doubtful ones the third.
    #[must_use]
    pub fn stages(mut self, stages: impl Into<Option<Vec<Budget>>>) -> Self {
        self.stages = stages.into();
        self
    }

    /// Makes [`MovesPlan::run`] rate Black's replies to each legal first move, and not the first
    /// moves. That is about 20 searches for each start, and each rates three moves by default.
    #[must_use]
    pub fn replies(self, replies: bool) -> Self {
        Self { turn: if replies { Turn::Replies } else { Turn::FirstMoves }, ..self }
    }

    /// Searches one position now, and stores nothing.
    ///
    /// # Errors
    ///
    /// Fails without a budget, or if the budget or the engine cannot rate that many moves. It also
    /// fails if the engine is missing, is not fit or keeps failing, or if a stop or a limit ends
    /// the work first.
    pub fn search(&self, opening: &Opening, compute: &Compute) -> Result<Moves> {
        let setting = self.setting(&BTreeSet::new())?;
        let mut pool = compute.start_pool(None)?;
        check_engine(pool.abilities(), setting.lines.count_in(opening))?;
        let records = perform_all(&mut pool, "searches", &[setting.job(opening)], compute)?;
        let [Record::Analysis { analysis, .. }] = &records[..] else {
            return Err(Error::impossible("an analysis gave another record"));
        };
        let found = Moves::read(opening, analysis, pool.identity(), usize::MAX)?;
        found.ok_or_else(|| budget_too_small(analysis.lines))
    }

    /// Analyses each start of the folder's index that lacks it, storing each result as it comes. A
    /// folder without a run gets an index that has no budget yet. See [`Run::moves`].
    ///
    /// # Errors
    ///
    /// Fails without a budget, if the engine cannot rate that many moves, or if the folder holds a
    /// run of another kind or engine. It also fails if the engine is missing, is not fit or keeps
    /// failing, if the folder cannot be written or is busy with the same work, or if a stop is
    /// requested. Finished searches stay stored.
    pub fn run(&self, folder: impl AsRef<Path>, compute: &Compute) -> Result<Outcome> {
        let manifest = Manifest::read(folder.as_ref())?;
        let stored = manifest.as_ref().and_then(|stored| StoredIndex::within(&stored.run.plan));
        if self.is_in_stages(stored.unwrap_or(&StoredIndex::default())) {
            return self.run_in_stages(folder.as_ref(), compute);
        }
        let request = || {
            Request::new(folder.as_ref(), compute).planning(|own: Option<&StoredIndex>, _| {
                let mut plan = StoredIndex::joined_by(own, self.positions.as_deref())?;
                let setting = self.setting(plan.settings(self.turn))?;
                plan.settings_mut(self.turn).insert(setting);
                Ok(plan)
            })
        };
        let plan: StoredIndex = request().plan()?;
        let setting = self.setting(plan.settings(self.turn))?;
        let most_lines = plan.most_lines(self.turn, setting.lines);
        let task = setting.task_name(self.turn);
        let request = request()
            .with_lock(&task)
            .needing(move |pool| check_engine(pool.abilities(), most_lines));
        request.perform(&task, |session| session.work(&task))
    }

    /// What this plan has rated in a run, whichever other searches the run has. Those are the first
    /// moves of each start, or the replies to each first move, in order of start.
    ///
    /// # Errors
    ///
    /// Fails if the run is no index or has no such search, or if a record can no longer be read.
    pub fn results(&self, run: &Run) -> Result<Vec<Moves>> {
        let plan: &StoredIndex = run.plan()?;
        if self.is_in_stages(plan) {
            return MoveStore::of(run).replies();
        }
        let setting = self.setting(plan.settings(self.turn))?;
        let store = MoveStore::of(&run.with_only(self.turn, setting));
        match self.turn {
            Turn::FirstMoves => store.first_moves(),
            Turn::Replies => store.replies(),
        }
    }

    /// Whether it asks for stages, or resumes those of the `stored` plan.
    fn is_in_stages(&self, stored: &StoredIndex) -> bool {
        let may_resume = self.turn == Turn::Replies && self.nodes.is_none();
        self.stages.is_some() || may_resume && stored.stages.is_some()
    }

    /// The deepest of those `planned` that agrees with what is set here, or else a new one.
    fn setting(&self, planned: &BTreeSet<MovesSetting>) -> Result<MovesSetting> {
        let agrees = |known: &&MovesSetting| {
            self.nodes.is_none_or(|nodes| nodes == known.nodes)
                && self.lines.is_none_or(|lines| lines == known.lines)
        };
        let lines = self.lines.unwrap_or(match self.turn {
            Turn::FirstMoves => Lines::default(),
            Turn::Replies => Lines::REPLIES,
        });
        let new = self.nodes.map(|nodes| MovesSetting { nodes, lines });
        let setting = planned.iter().rfind(agrees).copied().or(new);
        setting.ok_or_else(|| {
            refusal!(
                InvalidSetting,
                [Setting::Nodes.to("1M")],
                "give the budget of each search for moves"
            )
        })
    }
}

pub(crate) fn budget_too_small(lines: u32) -> Error {
    refusal!(
        InvalidSetting,
        [Setting::Nodes],
        "the budget is too small to rate {lines} moves: raise it"
    )
}

pub(crate) fn check_engine(engine: Abilities, lines: u32) -> Result<()> {
    let lack = match engine.most_lines {
        most if most >= lines => return Ok(()),
        1 => "has no MultiPV option".into(),
        most => format!("takes a MultiPV of at most {most}"),
    };
    Err(refusal!(
        Engine,
        [Setting::Lines],
        "this engine cannot rate {lines} moves, because it {lack}: use Stockfish, or rate fewer"
    ))
}
