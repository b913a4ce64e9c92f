//! What a look-up, the index's table and the consensus take from each start's moves.

use std::sync::{Arc, LazyLock};

use mbi_positions::Sp;
use mbi_records::Budget;
use mbi_uci::{Move, Variation};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::{MoveStore, moves_of};
use crate::base::error::Result;
use crate::base::first_move::{FirstMove, is_good, merit};
use crate::base::moves::{Moves, name_engines};
use crate::base::opening::Opening;
use crate::plan::moves::Turn;
use crate::run::Run;
use crate::run::builtin::unpack_table;

/// How much of the best line a summary keeps. The end of an engine's line is its weakest part.
const PLIES_KEPT: usize = 10;

/// What to play in one start.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Advice {
    /// The first moves that lose at most 15 centipawns, the best first.
    pub good_moves: Vec<Move>,
    /// Whether moves that were not rated may be good too.
    pub may_be_more: bool,
    /// The first ten plies of the best move's line.
    pub best_line: Variation,
    /// The engine that rated the moves, or both if the replies are by another.
    pub engines: String,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct MovesSummary {
    pub(crate) sp: Sp,
    /// The good moves in UCI between spaces, the best first.
    good: String,
    may_be_more: bool,
    /// The beginning of the best line, in UCI.
    line: String,
    /// How many moves are rated.
    pub(crate) lines: u32,
    /// The budget and the engine of the search for first moves.
    pub(crate) nodes: Budget,
    pub(crate) engine: String,
    /// That engine, with the one of the replies.
    pub(crate) engines: String,
    /// The best value in the search for first moves.
    pub(crate) own_cp: Option<i32>,
    /// The best value by replies in stages alone.
    pub(crate) replies_cp: Option<i32>,
}

/// The summaries of the built-in moves, in order of number.
pub(crate) fn packed() -> &'static Arc<[MovesSummary]> {
    static PACKED: LazyLock<Arc<[MovesSummary]>> =
        LazyLock::new(|| unpack_table(include_str!("../../../data/summary/moves.csv")).into());
    &PACKED
}

impl MovesSummary {
    pub(crate) fn good_count(&self) -> usize {
        self.good.split(' ').count()
    }

    pub(crate) fn best_move(&self) -> Option<Move> {
        let uci = self.line.split(' ').next()?;
        Opening::from(self.sp).variation(uci).ok()?.moves().first().cloned()
    }

    pub(crate) fn advice(&self) -> Result<Advice> {
        let start = Opening::from(self.sp);
        let mut good_moves = Vec::new();
        for uci in self.good.split(' ') {
            good_moves.extend_from_slice(start.variation(uci)?.moves());
        }
        Ok(Advice {
            good_moves,
            may_be_more: self.may_be_more,
            best_line: start.variation(&self.line)?,
            engines: self.engines.clone(),
        })
    }

    /// The summary of a start whose replies are not stored.
    fn of_search(sp: Sp, searched: &Moves) -> Self {
        let good = searched.moves.iter().filter(|rated| rated.good).map(|rated| rated.first.uci());
        Self {
            sp,
            good: Vec::from_iter(good).join(" "),
            may_be_more: searched.may_be_more,
            line: searched.moves[0].pv.uci(),
            lines: searched.lines,
            nodes: searched.nodes,
            engine: searched.engine.clone(),
            engines: searched.engines(),
            own_cp: searched.moves[0].eval_cp,
            replies_cp: None,
        }
    }
}

impl MoveStore {
    /// The summary of each start that has rated moves, in order of number.
    pub(crate) fn summaries(&self) -> Result<Arc<[MovesSummary]>> {
        // Summarising reads every reply, which would make each look-up of the built-in data slow.
        if self.has_builtin_replies { Ok(Arc::clone(packed())) } else { self.summarise() }
    }

    /// The same, worked out from the records.
    pub(crate) fn summarise(&self) -> Result<Arc<[MovesSummary]>> {
        let searched = self.first_moves.listed(Turn::FirstMoves, PLIES_KEPT)?;
        let starts = self.starts().into_par_iter();
        let summaries =
            starts.map(|sp| self.replies_for(sp).summarise(sp, moves_of(sp, &searched)));
        summaries.filter_map(Result::transpose).collect::<Result<Vec<_>>>().map(Arc::from)
    }
}

impl Run {
    /// The summary of a start, from this run's replies and the start's search for first moves.
    fn summarise(&self, sp: Sp, searched: Option<&Moves>) -> Result<Option<MovesSummary>> {
        let Some(rated) = self.rated(sp, searched)? else {
            return Ok(searched.map(|searched| MovesSummary::of_search(sp, searched)));
        };
        let best = &rated.moves[0];
        let leading = self.leading_search(&rated);
        let good = rated.moves.iter().filter(|one| is_good(one.value(), best.value()));
        let reply_line = best.deepest_replies().best[0].pv.split_ascii_whitespace();
        let line = [best.uci()].into_iter().chain(reply_line).take(PLIES_KEPT);
        let by_replies =
            rated.moves.iter().map(FirstMove::value_by_replies).max_by_key(|own| merit(*own));
        let has_had_all_stages =
            Some(best.replies.len()) == self.stages().map(|stages| stages.nodes.len());
        Ok(Some(MovesSummary {
            sp,
            good: Vec::from_iter(good.map(FirstMove::uci)).join(" "),
            may_be_more: false,
            line: Vec::from_iter(line).join(" "),
            lines: rated.moves.len() as u32,
            nodes: leading.nodes,
            engines: name_engines(&leading.engine, Some(&self.engine().name)),
            engine: leading.engine,
            own_cp: searched.and_then(|own| own.moves[0].eval_cp),
            replies_cp: by_replies.filter(|_| has_had_all_stages).and_then(|score| score.cp()),
        }))
    }
}
