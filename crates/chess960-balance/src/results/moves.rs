//! Reads the rated first moves and replies of a run.
//!
//! A run may hold several searches of one position, with different *settings*: a budget and a
//! number of lines. Replies may also be searched in *stages*, where only the promising first moves
//! get the deeper budgets.

mod combine;
pub(crate) mod summary;

use std::{borrow::Cow, cmp::Reverse, sync::Arc};

use mbi_positions::Sp;
use rayon::prelude::*;

use crate::base::error::Result;
use crate::base::first_move::FirstMove;
use crate::base::method;
use crate::base::moves::{Lines, Moves};
use crate::base::opening::Opening;
use crate::base::provenance::Provenance;
use crate::plan::index::StoredIndex;
use crate::plan::kind::Plan;
use crate::plan::moves::{AnalysisKind, MovesSetting};
use crate::plan::stages::StoredStages;
use crate::run::Run;
use crate::run::builtin::{BuiltinPart, builtin_replies};

/// The value of a `plies` argument that leaves lines uncut.
const ALL_PLIES: usize = usize::MAX;
const STARTS_PER_BATCH: usize = 16;

/// The records of first moves and of the replies to them.
#[derive(Debug, Clone)]
pub(crate) struct MoveStore {
    first_moves_run: Run,
    /// Whether the replies are in [`BuiltinPart::Replies`]. Otherwise they are in the same run as
    /// the first moves.
    has_builtin_replies: bool,
}

impl MoveStore {
    /// Returns the moves that belong to a run. The built-in index holds none itself, and gets those
    /// of [`BuiltinPart::Moves`] and [`BuiltinPart::Replies`].
    pub(crate) fn of(run: &Run) -> Self {
        if run.part == Some(BuiltinPart::Index) {
            return Self::builtin();
        }
        Self { first_moves_run: run.clone(), has_builtin_replies: false }
    }

    pub(crate) fn builtin() -> Self {
        Self { first_moves_run: BuiltinPart::Moves.run(), has_builtin_replies: true }
    }

    pub(crate) fn provenance(&self) -> Provenance {
        let engines = if self.has_builtin_replies {
            &summary::builtin_move_summaries()[0].all_engines
        } else {
            &self.first_moves_run.engine().name
        };
        let origin = self.first_moves_run.origin.clone();
        Provenance::new(origin, format!("moves by {engines}"), method::MOVES_LIMITS)
    }

    /// Returns the best moves of a start, or of the position after one first move. See
    /// [`Values::moves`](crate::Values::moves).
    pub(crate) fn moves(&self, opening: &Opening, lines: Option<Lines>) -> Result<Option<Moves>> {
        let Some(sp) = opening.start().symmetric() else { return Ok(None) };
        let wanted = lines.map(|lines| lines.count_in(opening));
        let moves = match opening.played().moves().len() {
            0 => self.first_moves_of(sp, opening, wanted)?,
            1 => self.replies_run_for(sp).replies_to(opening, wanted)?,
            _ => None,
        };
        Ok(moves.map(|moves| moves.truncated(wanted)))
    }

    /// Returns one start's first moves: combined with their replies if those are stored, or else
    /// from the deepest search that rates at least `wanted` moves.
    fn first_moves_of(
        &self,
        sp: Sp,
        start: &Opening,
        wanted: Option<u32>,
    ) -> Result<Option<Moves>> {
        let run = self.first_moves_run.narrowed_to(sp);
        // Read only the first ply of each line, since the combined lines continue with the replies.
        let search = run.deepest_moves(AnalysisKind::FirstMoves, start, None, 1)?;
        match self.replies_run_for(sp).combined_first_moves(sp, search.as_ref(), ALL_PLIES)? {
            Some(combined) => Ok(Some(combined)),
            None => run.deepest_moves(AnalysisKind::FirstMoves, start, wanted, ALL_PLIES),
        }
    }

    /// Returns the first moves of each start that has them, in order of SP number.
    ///
    /// The list never mixes settings. It uses the deepest setting that is complete, or else the
    /// setting with the most results.
    pub(crate) fn first_moves(&self) -> Result<Vec<Moves>> {
        self.map_first_moves(ALL_PLIES, |moves| moves.truncated(None))
    }

    /// Like [`MoveStore::first_moves`], but keeps every rated move, and cuts each line to `plies`.
    pub(crate) fn all_first_moves(&self, plies: usize) -> Result<Vec<Moves>> {
        self.map_first_moves(plies, |moves| moves)
    }

    /// Lists the first moves of each start. `trim` is applied as each start is read, so that the
    /// moves which it drops are never all in memory.
    fn map_first_moves(&self, plies: usize, trim: fn(Moves) -> Moves) -> Result<Vec<Moves>> {
        let searches = self.first_moves_run.list_moves(AnalysisKind::FirstMoves, plies)?;
        let read_start = |sp| {
            let search = moves_of(sp, &searches);
            let combined = self.replies_run_for(sp).combined_first_moves(sp, search, plies)?;
            Ok(combined.or_else(|| search.cloned()).map(trim))
        };
        self.starts().into_par_iter().map(read_start).filter_map(Result::transpose).collect()
    }

    /// Returns Black's replies to each first move that has them, in order of start.
    ///
    /// The replies are from each move's deepest stage. Without stages they are all from one
    /// setting, which is chosen as for [`MoveStore::first_moves`].
    pub(crate) fn replies(&self) -> Result<Vec<Moves>> {
        let batches: Vec<_> = self.replies_by_batch().collect::<Result<_>>()?;
        Ok(batches.into_iter().flatten().collect())
    }

    /// Like [`MoveStore::replies`], but yields a few starts at a time, because the lines of all
    /// starts take much memory.
    pub(crate) fn replies_by_batch(&self) -> impl Iterator<Item = Result<Vec<Moves>>> {
        let setting = self.replies_run().moves_setting(AnalysisKind::Replies);
        let batches: Vec<Vec<Sp>> =
            self.starts().chunks(STARTS_PER_BATCH).map(<[Sp]>::to_vec).collect();
        batches.into_iter().filter_map(move |starts| Some(self.read_reply_batch(starts, setting?)))
    }

    fn read_reply_batch(&self, starts: Vec<Sp>, setting: MovesSetting) -> Result<Vec<Moves>> {
        let by_start: Vec<Vec<Moves>> = starts
            .into_par_iter()
            .map(|sp| self.replies_run_for(sp).replies_in_start(sp, setting))
            .collect::<Result<_>>()?;
        Ok(by_start.into_iter().flatten().collect())
    }

    /// Returns the run and the setting that lists of first moves are taken from.
    pub(crate) fn first_moves_setting(&self) -> Option<(&Run, MovesSetting)> {
        Some((&self.first_moves_run, self.first_moves_run.moves_setting(AnalysisKind::FirstMoves)?))
    }

    /// Returns the run that holds the replies of all starts.
    pub(crate) fn replies_run(&self) -> Run {
        if self.has_builtin_replies {
            BuiltinPart::Replies.run()
        } else {
            self.first_moves_run.clone()
        }
    }

    /// Returns a run that holds the replies of at least this start.
    fn replies_run_for(&self, sp: Sp) -> Cow<'_, Run> {
        if self.has_builtin_replies {
            Cow::Owned(builtin_replies(sp))
        } else {
            Cow::Borrowed(&self.first_moves_run)
        }
    }

    fn starts(&self) -> Vec<Sp> {
        match self.first_moves_run.plan::<StoredIndex>() {
            Ok(plan) => plan.starts().collect(),
            Err(_) => Vec::new(),
        }
    }
}

impl Run {
    /// Returns a view of this run in which `setting` is the only search planned for `kind`.
    pub(crate) fn with_only_setting(&self, kind: AnalysisKind, setting: MovesSetting) -> Self {
        let mut run = self.clone();
        if let Plan::Index(plan) = &mut Arc::make_mut(&mut run.manifest).run.plan {
            *plan.settings_mut(kind) = [setting].into();
            if kind == AnalysisKind::Replies {
                plan.stages = None;
            }
        }
        run
    }

    /// Returns the replies to each first move of a start, from the move's deepest stage or else
    /// from the search with this `setting`.
    fn replies_in_start(&self, sp: Sp, setting: MovesSetting) -> Result<Vec<Moves>> {
        let staged = self.staged_first_moves(sp)?;
        let mut all_replies = Vec::new();
        for opening in AnalysisKind::Replies.positions_of(sp) {
            let replies = match move_leading_to(&opening, &staged) {
                Some(first_move) => self.read_replies(first_move, ALL_PLIES)?,
                None => self.read_moves(setting, &opening, ALL_PLIES)?,
            };
            all_replies.extend(replies);
        }
        Ok(all_replies)
    }

    /// Returns the replies in the position after one first move. They are from the move's deepest
    /// stage if that rates at least `wanted` replies, or else from the deepest search that does.
    fn replies_to(&self, opening: &Opening, wanted: Option<u32>) -> Result<Option<Moves>> {
        let staged = self.staged_first_moves(opening.start().white())?;
        if let Some(first_move) = move_leading_to(opening, &staged)
            && wanted.is_none_or(|wanted| first_move.deepest_reply_search().lines >= wanted)
        {
            return self.read_replies(first_move, ALL_PLIES);
        }
        self.deepest_moves(AnalysisKind::Replies, opening, wanted, ALL_PLIES)
    }

    /// Returns the setting that a list of this run's first moves or replies is taken from: the
    /// first stage if the replies have stages, or else the setting with the fewest searches
    /// missing.
    pub(crate) fn moves_setting(&self, kind: AnalysisKind) -> Option<MovesSetting> {
        let plan: &StoredIndex = self.plan().ok()?;
        if kind == AnalysisKind::Replies && plan.stages.is_some() {
            return self.stages().map(StoredStages::first_stage);
        }
        let planned = plan.settings(kind);
        // With a single setting there is no need to read the journal, which may still be packed.
        if planned.len() == 1 {
            return planned.first().copied();
        }
        // On a tie `max_by_key` takes the last setting, which is the deepest.
        let missing = |setting: &MovesSetting| plan.analyses_left(kind, *setting, &self.journal);
        planned.iter().copied().max_by_key(|setting| Reverse(missing(setting)))
    }

    /// Returns the moves of each position that this kind of analysis searches, from the search with
    /// [`Run::moves_setting`].
    pub(crate) fn list_moves(&self, kind: AnalysisKind, plies: usize) -> Result<Vec<Moves>> {
        let Some(setting) = self.moves_setting(kind) else { return Ok(Vec::new()) };
        let mut list = Vec::new();
        for sp in self.plan::<StoredIndex>()?.starts() {
            for opening in kind.positions_of(sp) {
                list.extend(self.read_moves(setting, &opening, plies)?);
            }
        }
        Ok(list)
    }

    /// Returns the moves from this run's deepest search of a position that rates at least `wanted`
    /// moves.
    fn deepest_moves(
        &self,
        kind: AnalysisKind,
        opening: &Opening,
        wanted: Option<u32>,
        plies: usize,
    ) -> Result<Option<Moves>> {
        let Ok(plan) = self.plan::<StoredIndex>() else { return Ok(None) };
        for &setting in plan.settings(kind).iter().rev() {
            let lines = setting.lines.count_in(opening);
            if wanted.is_none_or(|wanted| lines >= wanted)
                && let Some(moves) = self.read_moves(setting, opening, plies)?
            {
                return Ok(Some(moves));
            }
        }
        Ok(None)
    }

    /// Returns the moves from the search of a position with exactly this setting, if it is stored.
    fn read_moves(
        &self,
        setting: MovesSetting,
        opening: &Opening,
        plies: usize,
    ) -> Result<Option<Moves>> {
        let Some(analysis) = setting.stored_analysis(opening, &self.journal)? else {
            return Ok(None);
        };
        Moves::read(opening, &analysis, self.engine(), plies)
    }
}

impl Moves {
    /// Returns a copy with only the best `wanted` moves.
    ///
    /// If `wanted` is `None`, it keeps as many moves as the search of this position rated, or all
    /// good moves if those are more. If only replies rated the moves, it keeps them all.
    pub(crate) fn truncated(&self, wanted: Option<u32>) -> Self {
        let count = match wanted {
            Some(wanted) => wanted as usize,
            None if self.direct_lines == 0 => self.moves.len(),
            None => self.direct_lines.max(self.good_moves),
        };
        // Clone field by field, because cloning all of `self` would also clone the dropped moves
        // with their replies.
        Self {
            moves: self.moves.iter().take(count).cloned().collect(),
            after: self.after.clone(),
            engine: self.engine.clone(),
            fingerprint: self.fingerprint.clone(),
            replies_engine: self.replies_engine.clone(),
            ..*self
        }
    }
}

/// Finds one start's first moves in a list that is in order of SP number.
pub(crate) fn moves_of(sp: Sp, first_moves: &[Moves]) -> Option<&Moves> {
    let index = first_moves.binary_search_by_key(&sp.into(), |moves| moves.pair).ok()?;
    Some(&first_moves[index])
}

fn move_leading_to<'a>(opening: &Opening, moves: &'a [FirstMove]) -> Option<&'a FirstMove> {
    moves.iter().find(|first_move| first_move.after.played() == opening.played())
}
