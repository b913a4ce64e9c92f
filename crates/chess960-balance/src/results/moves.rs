//! Reading the moves that are rated.

mod advice;
pub(crate) mod summary;

use std::{borrow::Cow, cmp::Reverse, sync::Arc};

use mbi_positions::Sp;
use rayon::prelude::*;

use crate::base::error::Result;
use crate::base::method;
use crate::base::moves::{Lines, Moves};
use crate::base::opening::Opening;
use crate::base::provenance::Provenance;
use crate::plan::index::StoredIndex;
use crate::plan::kind::Plan;
use crate::plan::moves::{MovesSetting, Turn};
use crate::plan::stages::StoredStages;
use crate::run::Run;
use crate::run::builtin::{BuiltinPart, replies_of};

const ALL_PLIES: usize = usize::MAX;
const STARTS_IN_A_BATCH: usize = 16;

/// The records of first moves and of the replies to them.
#[derive(Debug, Clone)]
pub(crate) struct MoveStore {
    first_moves: Run,
    /// Whether the replies are the built-in part of that name, and not in the run of the first moves.
    has_builtin_replies: bool,
}

impl MoveStore {
    /// The moves that go with a run. Those of the built-in index are other parts of the built-in data.
    pub(crate) fn of(run: &Run) -> Self {
        if run.part == Some(BuiltinPart::Index) {
            return Self::builtin();
        }
        Self { first_moves: run.clone(), has_builtin_replies: false }
    }

    pub(crate) fn builtin() -> Self {
        Self { first_moves: BuiltinPart::Moves.run(), has_builtin_replies: true }
    }

    pub(crate) fn provenance(&self) -> Provenance {
        let engines = if self.has_builtin_replies {
            &summary::packed()[0].engines
        } else {
            &self.first_moves.engine().name
        };
        let origin = self.first_moves.origin.clone();
        Provenance::new(origin, format!("moves by {engines}"), method::MOVES_LIMITS)
    }

    /// See [`Values::moves`](crate::Values::moves).
    pub(crate) fn moves(&self, opening: &Opening, lines: Option<Lines>) -> Result<Option<Moves>> {
        let Some(sp) = opening.start().symmetric() else { return Ok(None) };
        let wanted = lines.map(|lines| lines.count_in(opening));
        let found = match opening.played().moves() {
            [] => {
                let searched = self.first_moves.deepest(Turn::FirstMoves, opening, None, 1)?;
                match self.replies_for(sp).advise(sp, searched.as_ref(), ALL_PLIES)? {
                    None => {
                        self.first_moves.deepest(Turn::FirstMoves, opening, wanted, ALL_PLIES)?
                    }
                    advice => advice,
                }
            }
            [_] => self.replies_for(sp).replies_to(opening, wanted)?,
            _ => None,
        };
        Ok(found.map(|found| found.cut_to(wanted)))
    }

    /// The first moves of each start that has them, in order of number. One list never mixes
    /// searches: it takes the deepest that is complete, or else the one with the most results.
    pub(crate) fn first_moves(&self) -> Result<Vec<Moves>> {
        self.map_first_moves(ALL_PLIES, |found| found.cut_to(None))
    }

    /// As [`MoveStore::first_moves`], with every rated move, and with lines cut to `plies`.
    pub(crate) fn all_first_moves(&self, plies: usize) -> Result<Vec<Moves>> {
        self.map_first_moves(plies, |found| found)
    }

    /// Applies `keep` to each start's moves as they come, so that memory never holds what it drops.
    fn map_first_moves(&self, plies: usize, keep: fn(Moves) -> Moves) -> Result<Vec<Moves>> {
        let searched = self.first_moves.listed(Turn::FirstMoves, plies)?;
        let advice = self.starts().into_par_iter().map(|sp| {
            let own = moves_of(sp, &searched);
            Ok(self.replies_for(sp).advise(sp, own, plies)?.or_else(|| own.cloned()).map(keep))
        });
        advice.filter_map(Result::transpose).collect()
    }

    /// Black's replies to each first move that has them, in order of start. Each is from the move's
    /// deepest stage, and without stages from one search, which is chosen as for the first moves.
    pub(crate) fn replies(&self) -> Result<Vec<Moves>> {
        let batches: Vec<_> = self.replies_by_batch().collect::<Result<_>>()?;
        Ok(batches.into_iter().flatten().collect())
    }

    /// The same, a few starts at a time, because the lines of all starts take much memory.
    pub(crate) fn replies_by_batch(&self) -> impl Iterator<Item = Result<Vec<Moves>>> {
        let setting = self.run_of_replies().moves_setting(Turn::Replies);
        let batches = Vec::from_iter(self.starts().chunks(STARTS_IN_A_BATCH).map(<[Sp]>::to_vec));
        batches.into_iter().filter_map(move |starts| {
            let setting = setting?;
            let of_each_start: Result<Vec<_>> = starts
                .into_par_iter()
                .map(|sp| self.replies_for(sp).replies_in(sp, setting))
                .collect();
            Some(of_each_start.map(|all| all.into_iter().flatten().collect()))
        })
    }

    /// The search for first moves that lists are taken from.
    pub(crate) fn first_moves_setting(&self) -> Option<(&Run, MovesSetting)> {
        Some((&self.first_moves, self.first_moves.moves_setting(Turn::FirstMoves)?))
    }

    /// The run that holds the replies of all starts.
    pub(crate) fn run_of_replies(&self) -> Run {
        if self.has_builtin_replies { BuiltinPart::Replies.run() } else { self.first_moves.clone() }
    }

    /// A run that holds the replies of one start.
    fn replies_for(&self, sp: Sp) -> Cow<'_, Run> {
        if self.has_builtin_replies {
            Cow::Owned(replies_of(sp))
        } else {
            Cow::Borrowed(&self.first_moves)
        }
    }

    fn starts(&self) -> Vec<Sp> {
        self.first_moves.plan::<StoredIndex>().into_iter().flat_map(StoredIndex::starts).collect()
    }
}

impl Run {
    /// The same records, with one search for first moves or replies as the only one that is planned.
    pub(crate) fn with_only(&self, turn: Turn, setting: MovesSetting) -> Self {
        let mut run = self.clone();
        if let Plan::Index(plan) = &mut Arc::make_mut(&mut run.manifest).run.plan {
            *plan.settings_mut(turn) = [setting].into();
            if turn == Turn::Replies {
                plan.stages = None;
            }
        }
        run
    }

    /// The replies to each first move of a start, from the move's deepest stage or else by `setting`.
    fn replies_in(&self, sp: Sp, setting: MovesSetting) -> Result<Vec<Moves>> {
        let staged = self.staged(sp)?;
        let mut all = Vec::new();
        for opening in Turn::Replies.positions_of(sp) {
            all.extend(match staged.iter().find(|one| one.after.played() == opening.played()) {
                Some(first_move) => self.read_replies(first_move, ALL_PLIES)?,
                None => self.moves_by(setting, &opening, ALL_PLIES)?,
            });
        }
        Ok(all)
    }

    fn replies_to(&self, opening: &Opening, wanted: Option<u32>) -> Result<Option<Moves>> {
        let staged = self.staged(opening.start().white())?;
        match staged.iter().find(|one| one.after.played() == opening.played()) {
            Some(one) if Some(one.deepest_replies().lines) >= wanted => {
                self.read_replies(one, ALL_PLIES)
            }
            _ => self.deepest(Turn::Replies, opening, wanted, ALL_PLIES),
        }
    }

    /// The search that a list of this run's own first moves or replies is taken from.
    pub(crate) fn moves_setting(&self, turn: Turn) -> Option<MovesSetting> {
        let plan: &StoredIndex = self.plan().ok()?;
        if turn == Turn::Replies && plan.stages.is_some() {
            return self.stages().map(StoredStages::first);
        }
        let planned = plan.settings(turn);
        if planned.len() == 1 {
            return planned.first().copied();
        }
        // On a tie, take the deepest.
        let missing = |setting: &MovesSetting| plan.unanalysed(turn, *setting, &self.journal);
        planned.iter().copied().max_by_key(|setting| Reverse(missing(setting)))
    }

    pub(crate) fn listed(&self, turn: Turn, plies: usize) -> Result<Vec<Moves>> {
        let (Some(setting), Ok(plan)) = (self.moves_setting(turn), self.plan::<StoredIndex>())
        else {
            return Ok(Vec::new());
        };
        let positions = plan.starts().flat_map(|sp| turn.positions_of(sp));
        positions
            .filter_map(|opening| self.moves_by(setting, &opening, plies).transpose())
            .collect()
    }

    /// This run's own deepest analysis of a position that rates at least `wanted` moves.
    fn deepest(
        &self,
        turn: Turn,
        opening: &Opening,
        wanted: Option<u32>,
        plies: usize,
    ) -> Result<Option<Moves>> {
        let planned = self.plan::<StoredIndex>().into_iter().flat_map(|plan| plan.settings(turn));
        planned
            .rev()
            .filter(|setting| Some(setting.lines.count_in(opening)) >= wanted)
            .find_map(|setting| self.moves_by(*setting, opening, plies).transpose())
            .transpose()
    }

    fn moves_by(
        &self,
        setting: MovesSetting,
        opening: &Opening,
        plies: usize,
    ) -> Result<Option<Moves>> {
        let Some(analysis) = setting.find(opening, &self.journal)? else { return Ok(None) };
        Moves::read(opening, &analysis, self.engine(), plies)
    }
}

impl Moves {
    /// With only `wanted` moves, or else the good ones and as many as the position's own search has rated.
    pub(crate) fn cut_to(&self, wanted: Option<u32>) -> Self {
        let usual =
            if self.own_lines == 0 { usize::MAX } else { self.own_lines.max(self.good_moves) };
        let moves =
            self.moves.iter().take(wanted.map_or(usual, |count| count as usize)).cloned().collect();
        let (after, engine, fingerprint) =
            (self.after.clone(), self.engine.clone(), self.fingerprint.clone());
        Self {
            moves,
            after,
            engine,
            fingerprint,
            replies_engine: self.replies_engine.clone(),
            ..*self
        }
    }
}

/// Finds one start's first moves in a list that is in order of number.
pub(crate) fn moves_of(sp: Sp, first_moves: &[Moves]) -> Option<&Moves> {
    first_moves.binary_search_by_key(&sp.into(), |found| found.pair).ok().map(|at| &first_moves[at])
}
