//! What the index's table and the consensus take from each start's moves.
//!
//! Working that out reads every reply, which would make each look-up slow. So the built-in summary is
//! packed, and a test keeps it from going stale.

use std::{borrow::Cow, sync::OnceLock};

use mbi_positions::Sp;
use mbi_records::Budget;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::moves_of;
use crate::base::error::{Error, Result};
use crate::base::first_move::{FirstMove, is_good, merit};
use crate::base::moves::Moves;
use crate::plan::moves::Turn;
use crate::run::Run;
use crate::run::builtin::get_or_try;

const PACKED: &str = include_str!("../../../data/moves-summary.csv");

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct MovesSummary {
    pub(crate) sp: Sp,
    /// The best move, in UCI.
    pub(crate) best: String,
    pub(crate) good_moves: usize,
    pub(crate) lines: u32,
    pub(crate) nodes: Budget,
    pub(crate) engine: String,
    /// The best value in the run's search for first moves.
    pub(crate) own_cp: Option<i32>,
    /// The best value by replies in stages alone.
    pub(crate) replies_cp: Option<i32>,
}

impl Run {
    /// The summary of each start that has rated moves, in order of number.
    pub(crate) fn moves_summaries(&self) -> Result<Cow<'static, [MovesSummary]>> {
        static BUILT_IN: OnceLock<Vec<MovesSummary>> = OnceLock::new();
        if !self.is_builtin_index() {
            return self.summarise_moves().map(Cow::Owned);
        }
        let rows = || csv::Reader::from_reader(PACKED.as_bytes()).into_deserialize();
        let unpack = || rows().map(|row| row.map_err(Error::impossible)).collect();
        Ok(Cow::Borrowed(get_or_try(&BUILT_IN, unpack)?))
    }

    fn summarise_moves(&self) -> Result<Vec<MovesSummary>> {
        let searched = self.run_with_moves()?.listed(Turn::FirstMoves, 1)?;
        let summaries =
            self.starts().into_par_iter().map(|sp| self.summarise(sp, moves_of(sp, &searched)));
        summaries.filter_map(Result::transpose).collect()
    }

    fn summarise(&self, sp: Sp, searched: Option<&Moves>) -> Result<Option<MovesSummary>> {
        let (run, own_cp) =
            (self.run_with_replies(sp)?, searched.and_then(|own| own.moves[0].eval_cp));
        let Some(rated) = run.rated(sp, searched)? else {
            return Ok(searched.map(|own| MovesSummary {
                sp,
                best: own.moves[0].first.uci().into(),
                good_moves: own.good_moves,
                lines: own.lines,
                nodes: own.nodes,
                engine: own.engine.clone(),
                own_cp,
                replies_cp: None,
            }));
        };
        let (best, leading) = (&rated.moves[0], run.leading_search(&rated));
        let by_replies =
            rated.moves.iter().map(FirstMove::value_by_replies).max_by_key(|own| merit(*own));
        let has_had_all_stages =
            Some(best.replies.len()) == run.stages().map(|stages| stages.nodes.len());
        Ok(Some(MovesSummary {
            sp,
            best: best.uci().into(),
            good_moves: rated.moves.iter().filter(|one| is_good(one.value(), best.value())).count(),
            lines: rated.moves.len() as u32,
            nodes: leading.nodes,
            engine: leading.engine,
            own_cp,
            replies_cp: by_replies.filter(|_| has_had_all_stages).and_then(|score| score.cp()),
        }))
    }
}

#[cfg(test)]
mod tests {
    use crate::run::Run;

    /// `make data` packs it again.
    #[test]
    fn the_packed_summary_is_that_of_the_built_in_moves() {
        let mut table = csv::Writer::from_writer(Vec::new());
        for row in Run::builtin().unwrap().summarise_moves().unwrap() {
            table.serialize(row).unwrap();
        }
        let fresh = String::from_utf8(table.into_inner().unwrap()).unwrap();
        expect_test::expect_file!["../../../data/moves-summary.csv"].assert_eq(&fresh);
    }
}
