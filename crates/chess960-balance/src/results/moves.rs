//! Reading the moves that a run has rated.

pub(crate) mod advice;

use std::{borrow::Cow, cmp::Reverse};

use mbi_positions::Sp;
use rayon::prelude::*;

use crate::base::error::Result;
use crate::base::moves::{Lines, Moves};
use crate::base::opening::Opening;
use crate::plan::index::StoredIndex;
use crate::plan::moves::{MovesSetting, Turn};
use crate::run::Run;
use crate::run::builtin::{BuiltinPart, replies_of};

const ALL_PLIES: usize = usize::MAX;

impl Run {
    /// The deepest stored analysis of a start, or of the position after one first move, if there
    /// is one. With `lines`, that many moves must be rated, and any further ones are left out.
    ///
    /// Where the replies are stored, a first move's line goes on with its best reply. They also
    /// rate the first moves that no search for first moves has: see [`RatedMove::rough`](crate::RatedMove::rough).
    ///
    /// # Errors
    ///
    /// Fails if a record can no longer be read from the folder, or holds an illegal move.
    pub fn moves(&self, opening: &Opening, lines: Option<Lines>) -> Result<Option<Moves>> {
        let Some(sp) = opening.start().symmetric() else { return Ok(None) };
        let wanted = lines.map(|lines| lines.count_in(opening));
        let found = match opening.played().moves() {
            [] => self.advise(sp, wanted)?,
            [_] => self.run_with_replies(sp)?.deepest(Turn::Replies, opening, wanted, ALL_PLIES)?,
            _ => None,
        };
        Ok(found.map(|mut found| {
            found.moves.truncate(wanted.map_or(usize::MAX, |count| count as usize));
            found
        }))
    }

    /// The first moves of each start that has them, in order of number. One list never mixes
    /// searches: it takes the deepest that is complete, or else the one with the most results.
    ///
    /// # Errors
    ///
    /// Fails if a record can no longer be read from the folder, or holds an illegal move.
    pub fn first_moves(&self) -> Result<Vec<Moves>> {
        let searched = self.run_with_moves()?.listed(Turn::FirstMoves, ALL_PLIES)?;
        searched.into_par_iter().map(|found| self.with_best_replies(found)).collect()
    }

    /// Black's replies to each first move that has them, in order of start. They are from one
    /// search, which is chosen as for [`Run::first_moves`].
    ///
    /// # Errors
    ///
    /// Fails if a record can no longer be read from the folder, or holds an illegal move.
    pub fn replies(&self) -> Result<Vec<Moves>> {
        let run = if self.is_builtin_index() { BuiltinPart::Replies.opened()? } else { self };
        run.listed(Turn::Replies, ALL_PLIES)
    }

    /// As [`Run::first_moves`], with each line cut to its first move. That needs no replies.
    pub(crate) fn first_moves_without_lines(&self) -> Result<Vec<Moves>> {
        self.run_with_moves()?.listed(Turn::FirstMoves, 1)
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
