//! MultiPV searches for the best moves of one position, or of every start of a run.

mod stages;

use std::{collections::BTreeSet, path::Path};

use mbi_dataset::Record;
use mbi_positions::Sp;
use mbi_records::Budget;
use mbi_uci::Capabilities;

use crate::base::error::{Error, Result, refusal, refuse};
use crate::base::hint::Setting;
use crate::base::moves::{Lines, Moves};
use crate::base::opening::Opening;
use crate::engine::compute::Compute;
use crate::engine::unstored::perform_all;
use crate::plan::index::StoredIndex;
use crate::plan::kind::StoredPlan;
use crate::plan::manifest::Manifest;
use crate::plan::moves::{AnalysisKind, MovesSetting};
use crate::results::moves::MoveStore;
use crate::run::Run;
use crate::run::outcome::Outcome;
use crate::work::request::Request;

/// The settings of a search for the best moves.
///
/// [`MovesPlan::search`] rates the moves of one position and stores nothing. [`MovesPlan::run`]
/// rates the first moves, or the replies to them, for every start of a run folder.
///
/// Each setter but `replies` takes a value or an `Option`. A setting that is `None` or was never
/// set comes from the folder's plan, or else is the default.
///
/// ```
/// use chess960_balance::{Budget, Compute, MovesPlan, Opening, Sp};
///
/// let opening = Opening::after(Sp::CLASSICAL.into(), "e4 c5")?;
/// let best = MovesPlan::new().nodes(Budget::new(20_000)?).search(&opening, &Compute::new())?;
/// for rated in &best.moves {
///     println!("{} is {}: {}", rated.first, rated.score, rated.pv);
/// }
/// assert_eq!(best.moves.len(), 5);
/// # Ok::<(), chess960_balance::Error>(())
/// ```
#[derive(Debug, Clone, Default)]
pub struct MovesPlan {
    nodes: Option<Budget>,
    lines: Option<Lines>,
    positions: Option<Vec<Sp>>,
    stages: Option<Vec<Budget>>,
    kind: AnalysisKind,
}

impl MovesPlan {
    /// Returns a plan with nothing set. It resumes a folder's search, or rates five moves.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the budget of each search. This is required, except to resume a folder's search.
    #[must_use]
    pub fn nodes(mut self, nodes: impl Into<Option<Budget>>) -> Self {
        self.nodes = nodes.into();
        self
    }

    /// Sets how many moves to rate in each position, which is the engine's MultiPV.
    #[must_use]
    pub fn lines(mut self, lines: impl Into<Option<Lines>>) -> Self {
        self.lines = lines.into();
        self
    }

    /// Sets starts to add to those of the folder. By default, a new folder gets all 960.
    #[must_use]
    pub fn positions(mut self, positions: impl Into<Option<Vec<Sp>>>) -> Self {
        self.positions = positions.into();
        self
    }

    /// Sets two or three rising budgets for the [replies](MovesPlan::replies), instead of `nodes`.
    ///
    /// Every first move is searched at the first budget, the good moves at the second, and the best
    /// move at the third. A good move also gets the third if its value is far from the score of its
    /// deepest search.
    #[must_use]
    pub fn stages(mut self, stages: impl Into<Option<Vec<Budget>>>) -> Self {
        self.stages = stages.into();
        self
    }

    /// Sets whether [`MovesPlan::run`] rates Black's replies to each legal first move, instead of
    /// the first moves. That takes about 20 searches for each start, and each rates three moves by
    /// default.
    #[must_use]
    pub fn replies(mut self, replies: bool) -> Self {
        self.kind = if replies { AnalysisKind::Replies } else { AnalysisKind::FirstMoves };
        self
    }

    /// Searches the position `opening`, and stores nothing.
    ///
    /// # Errors
    ///
    /// Fails if no budget is set, or if the budget or the engine cannot rate that many moves.
    ///
    /// It also fails if the engine is missing, is unsuitable or keeps failing, or if a stop or a
    /// limit ends the work first.
    pub fn search(&self, opening: &Opening, compute: &Compute) -> Result<Moves> {
        let setting = self.choose_setting(&BTreeSet::new())?;
        let mut pool = compute.start_pool(None)?;
        check_multipv(pool.capabilities(), setting.lines.count_in(opening))?;

        let records = perform_all(&mut pool, "searches", &[setting.job(opening)], compute)?;
        let [Record::Analysis { analysis, .. }] = &records[..] else {
            return Err(Error::impossible("an analysis gave another record"));
        };
        let moves = Moves::read(opening, analysis, pool.identity(), usize::MAX)?;
        moves.ok_or_else(|| budget_too_small(analysis.lines))
    }

    /// Analyses each start of the index in `folder` that lacks this search, and stores each result
    /// as it comes. Read the results with [`Run::moves`] or [`MovesPlan::results`].
    ///
    /// A folder without a run gets an index that has no ranking yet.
    ///
    /// # Errors
    ///
    /// Fails if there is no budget, if the engine cannot rate that many moves, or if the folder
    /// holds a run of another kind or engine.
    ///
    /// It also fails if the engine is missing, is unsuitable or keeps failing, if the folder cannot
    /// be written or is busy with the same work, or if a stop is requested. Finished work stays
    /// stored.
    pub fn run(&self, folder: impl AsRef<Path>, compute: &Compute) -> Result<Outcome> {
        let folder = folder.as_ref();
        let manifest = Manifest::read(folder)?;
        let stored =
            manifest.as_ref().and_then(|manifest| StoredIndex::from_plan(&manifest.run.plan));
        if self.uses_stages(stored) {
            return self.run_in_stages(folder, compute);
        }

        let request = Request::new(folder, compute).with_plan(|stored, _| self.revise(stored));
        let plan: StoredIndex = request.preview_plan()?;
        let setting = self.choose_setting(plan.settings(self.kind))?;
        let multipv = plan.max_multipv(self.kind, setting.lines);
        run_analyses(request, &setting.task_name(self.kind), multipv)
    }

    /// Returns the moves that this plan has rated in `run`, whichever other searches the run has.
    ///
    /// There is one item for each start, or for each first move if the plan rates replies. The
    /// items are in the order of the starts' numbers.
    ///
    /// # Errors
    ///
    /// Fails if the run is not an index or has no such search, or if a record can no longer be
    /// read.
    pub fn results(&self, run: &Run) -> Result<Vec<Moves>> {
        let plan: &StoredIndex = run.plan()?;
        if self.uses_stages(Some(plan)) {
            return MoveStore::of(run).replies();
        }
        let setting = self.choose_setting(plan.settings(self.kind))?;
        let store = MoveStore::of(&run.with_only_setting(self.kind, setting));
        match self.kind {
            AnalysisKind::FirstMoves => store.first_moves(),
            AnalysisKind::Replies => store.replies(),
        }
    }

    /// Returns whether this plan asks for stages, or resumes the stages of the `stored` plan.
    fn uses_stages(&self, stored: Option<&StoredIndex>) -> bool {
        let resumes_replies = self.kind == AnalysisKind::Replies && self.nodes.is_none();
        let has_stored_stages = stored.is_some_and(|plan| plan.stages.is_some());
        self.stages.is_some() || (resumes_replies && has_stored_stages)
    }

    /// Returns the `stored` plan, or a new one, with this plan's starts and search added.
    fn revise(&self, stored: Option<&StoredIndex>) -> Result<StoredIndex> {
        let mut plan = StoredIndex::with_starts(stored, self.positions.as_deref())?;
        let setting = self.choose_setting(plan.settings(self.kind))?;
        plan.settings_mut(self.kind).insert(setting);
        Ok(plan)
    }

    /// Returns the deepest `planned` setting that agrees with what is set here, or else a new
    /// setting.
    fn choose_setting(&self, planned: &BTreeSet<MovesSetting>) -> Result<MovesSetting> {
        let deepest_match = planned.iter().rfind(|setting| {
            self.nodes.is_none_or(|nodes| nodes == setting.nodes)
                && self.lines.is_none_or(|lines| lines == setting.lines)
        });
        if let Some(setting) = deepest_match {
            return Ok(*setting);
        }

        let Some(nodes) = self.nodes else {
            refuse!(
                InvalidSetting,
                [Setting::Nodes.to("1M")],
                "give the budget of each search for moves"
            );
        };
        let default_lines = match self.kind {
            AnalysisKind::FirstMoves => Lines::default(),
            AnalysisKind::Replies => Lines::REPLIES,
        };
        Ok(MovesSetting { nodes, lines: self.lines.unwrap_or(default_lines) })
    }
}

/// Runs a task of analyses under its own lock, if the engine supports a MultiPV of `multipv`.
fn run_analyses<'a>(request: Request<'a>, task_name: &'a str, multipv: u32) -> Result<Outcome> {
    request
        .with_lock(task_name)
        .with_engine_check(move |pool| check_multipv(pool.capabilities(), multipv))
        .perform(task_name, |session| session.run_task(task_name))
}

/// Returns the error for a search that ended before it had a full set of `lines` lines.
pub(crate) fn budget_too_small(lines: u32) -> Error {
    refusal!(
        InvalidSetting,
        [Setting::Nodes],
        "the budget is too small to rate {lines} moves: raise it"
    )
}

/// Refuses an engine that cannot rate `lines` moves in one search.
pub(crate) fn check_multipv(engine: Capabilities, lines: u32) -> Result<()> {
    if engine.most_lines >= lines {
        return Ok(());
    }
    let reason = match engine.most_lines {
        1 => "has no MultiPV option".into(),
        max => format!("takes a MultiPV of at most {max}"),
    };
    refuse!(
        Engine,
        [Setting::Lines],
        "this engine cannot rate {lines} moves, because it {reason}: use Stockfish, or rate fewer"
    )
}
