//! Reading the moves that a run has rated.

use mbi_positions::Sp;

use crate::base::error::Result;
use crate::base::moves::{Lines, Moves};
use crate::base::opening::Opening;
use crate::plan::index::StoredIndex;
use crate::plan::moves::MovesSetting;
use crate::run::Run;

impl Run {
    /// The deepest stored analysis of a position, if there is one. With `lines`, it must have rated
    /// that many moves, and any further ones are left out.
    ///
    /// # Errors
    ///
    /// Fails if a record can no longer be read from the folder, or holds an illegal move.
    pub fn moves(&self, opening: &Opening, lines: Option<Lines>) -> Result<Option<Moves>> {
        let (run, wanted) = (self.run_with_moves(), lines.map(|lines| lines.count_in(opening)));
        let planned =
            run.plan::<StoredIndex>().into_iter().flat_map(|plan| plan.moves.iter().rev());
        for setting in planned.filter(|setting| Some(setting.lines.count_in(opening)) >= wanted) {
            if let Some(mut found) = run.moves_by(*setting, opening, usize::MAX)? {
                found.moves.truncate(wanted.map_or(usize::MAX, |count| count as usize));
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    /// The first moves of each start that has them, in order of number. One list never mixes
    /// searches: it takes the deepest that is complete, or else the one with the most results.
    ///
    /// # Errors
    ///
    /// Fails if a record can no longer be read from the folder, or holds an illegal move.
    pub fn first_moves(&self) -> Result<Vec<Moves>> {
        self.first_moves_cut_to(usize::MAX)
    }

    /// One start's among [`Run::first_moves`].
    ///
    /// # Errors
    ///
    /// Fails if a record can no longer be read from the folder, or holds an illegal move.
    pub fn first_moves_of(&self, sp: Sp) -> Result<Option<Moves>> {
        let run = self.run_with_moves();
        run.moves_setting()
            .map_or(Ok(None), |setting| run.moves_by(setting, &sp.into(), usize::MAX))
    }

    /// As [`Run::first_moves`], with the lines cut to `plies`.
    pub(crate) fn first_moves_cut_to(&self, plies: usize) -> Result<Vec<Moves>> {
        let run = self.run_with_moves();
        let (Some(setting), Ok(plan)) = (run.moves_setting(), run.plan::<StoredIndex>()) else {
            return Ok(Vec::new());
        };
        plan.starts()
            .filter_map(|sp| run.moves_by(setting, &sp.into(), plies).transpose())
            .collect()
    }

    /// The run that holds this one's first moves.
    pub(crate) fn run_with_moves(&self) -> &Self {
        self.companions.map_or(self, |companions| &companions.moves)
    }

    /// The search that this run's own first moves are taken from.
    pub(crate) fn moves_setting(&self) -> Option<MovesSetting> {
        let plan: &StoredIndex = self.plan().ok()?;
        // Of equals the last wins, which is the deepest.
        let fullest = || {
            plan.moves.iter().copied().max_by_key(|setting| plan.analysed(*setting, &self.journal))
        };
        self.moves_of.or_else(fullest)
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
