//! Reading the moves that a run has rated.

mod advice;
pub(crate) mod summary;

use std::{borrow::Cow, cmp::Reverse};

use mbi_positions::Sp;
use rayon::prelude::*;

use crate::base::error::Result;
use crate::base::moves::{Lines, Moves};
use crate::base::opening::Opening;
use crate::plan::index::StoredIndex;
use crate::plan::moves::{MovesSetting, Turn};
use crate::plan::stages::StoredStages;
use crate::run::Run;
use crate::run::builtin::{BuiltinPart, replies_of};

const ALL_PLIES: usize = usize::MAX;

impl Run {
    /// The best moves of a start, or of the position after one first move, if they are stored. With
    /// `lines`, that many moves must be rated, and any further ones are left out.
    ///
    /// Where the replies are stored, every first move is rated, by the weighted mean of its
    /// searches, and its line goes on with its best reply.
    ///
    /// # Errors
    ///
    /// Fails if a record can no longer be read from the folder, or holds an illegal move.
    pub fn moves(&self, opening: &Opening, lines: Option<Lines>) -> Result<Option<Moves>> {
        let Some(sp) = opening.start().symmetric() else { return Ok(None) };
        let (wanted, own) = (lines.map(|lines| lines.count_in(opening)), self.run_with_moves()?);
        let found = match opening.played().moves() {
            [] => match self.advise(
                sp,
                own.deepest(Turn::FirstMoves, opening, None, 1)?.as_ref(),
                ALL_PLIES,
            )? {
                None => own.deepest(Turn::FirstMoves, opening, wanted, ALL_PLIES)?,
                advice => advice,
            },
            [_] => self.run_with_replies(sp)?.replies_to(opening, wanted)?,
            _ => None,
        };
        Ok(found.map(|found| found.cut_to(wanted)))
    }

    /// The first moves of each start that has them, in order of number. One list never mixes
    /// searches: it takes the deepest that is complete, or else the one with the most results.
    ///
    /// # Errors
    ///
    /// Fails if a record can no longer be read from the folder, or holds an illegal move.
    pub fn first_moves(&self) -> Result<Vec<Moves>> {
        let all = self.all_first_moves(ALL_PLIES)?;
        Ok(all.iter().map(|found| found.cut_to(None)).collect())
    }

    /// As [`Run::first_moves`], with every rated move, and with lines cut to `plies`.
    pub(crate) fn all_first_moves(&self, plies: usize) -> Result<Vec<Moves>> {
        let searched = self.run_with_moves()?.listed(Turn::FirstMoves, plies)?;
        let advice = self.starts().into_par_iter().map(|sp| {
            let own = moves_of(sp, &searched);
            Ok(self.advise(sp, own, plies)?.or_else(|| own.cloned()))
        });
        advice.filter_map(Result::transpose).collect()
    }

    /// Black's replies to each first move that has them, in order of start. Each is from the move's
    /// deepest stage, and without stages from one search, which is chosen as for [`Run::first_moves`].
    ///
    /// # Errors
    ///
    /// Fails if a record can no longer be read from the folder, or holds an illegal move.
    pub fn replies(&self) -> Result<Vec<Moves>> {
        let run = if self.is_builtin_index() { BuiltinPart::Replies.opened()? } else { self };
        let mut all = run.listed(Turn::Replies, ALL_PLIES)?;
        for of_start in all.chunk_by_mut(|one, next| one.pair == next.pair) {
            for one in
                run.staged(of_start[0].pair.white())?.iter().filter(|one| one.replies.len() > 1)
            {
                let place = of_start.iter_mut().find(|found| found.after == *one.after.played());
                if let Some((place, deeper)) = place.zip(run.read_replies(one, ALL_PLIES)?) {
                    *place = deeper;
                }
            }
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

    fn starts(&self) -> Vec<Sp> {
        self.plan::<StoredIndex>().into_iter().flat_map(StoredIndex::starts).collect()
    }

    /// The run that holds this one's first moves.
    pub(crate) fn run_with_moves(&self) -> Result<&Self> {
        if self.is_builtin_index() { BuiltinPart::Moves.opened() } else { Ok(self) }
    }

    /// A run that holds this one's replies for one start.
    fn run_with_replies(&self, sp: Sp) -> Result<Cow<'_, Self>> {
        Ok(if self.is_builtin_index() {
            Cow::Owned(replies_of([sp])?)
        } else {
            Cow::Borrowed(self)
        })
    }

    /// The search that a list of this run's own first moves or replies is taken from.
    pub(crate) fn moves_setting(&self, turn: Turn) -> Option<MovesSetting> {
        let plan: &StoredIndex = self.plan().ok()?;
        let planned = plan.settings(turn).iter().copied();
        match self.moves_of {
            Some((asked, setting)) if asked == turn => Some(setting),
            _ if turn == Turn::Replies && plan.stages.is_some() => {
                self.stages().map(StoredStages::first)
            }
            _ if planned.len() == 1 => planned.last(),
            // On a tie, take the deepest.
            _ => planned.max_by_key(|own| Reverse(plan.unanalysed(turn, *own, &self.journal))),
        }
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
