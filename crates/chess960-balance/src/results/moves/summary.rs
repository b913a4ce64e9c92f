//! A summary of each start's moves, which is all that a look-up, the index's table and the
//! consensus need.

use std::{
    iter,
    sync::{Arc, LazyLock},
};

use mbi_positions::Sp;
use mbi_records::Budget;
use mbi_uci::{Move, Variation};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::{MoveStore, moves_of};
use crate::base::error::Result;
use crate::base::first_move::{FirstMove, is_good, score_sort_key};
use crate::base::moves::{Moves, name_engines};
use crate::base::opening::Opening;
use crate::plan::moves::Turn;
use crate::run::Run;
use crate::run::builtin::parse_builtin_csv;

/// The plies of the best line that a summary keeps. The end of an engine's line is its least
/// reliable part.
const PLIES_KEPT: usize = 10;

/// What White should play in one start.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Advice {
    /// The first moves that lose at most 15 centipawns against the best move, the best first.
    pub good_moves: Vec<Move>,
    /// Whether moves that were not rated may be good too.
    pub may_be_more: bool,
    /// The first ten plies of the best move's line.
    pub best_line: Variation,
    /// The engine that rated the moves, or both engines if another searched the replies.
    pub engines: String,
}

/// The summary of one start's first moves. The field names are the columns of
/// `data/summary/moves.csv`.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct MovesSummary {
    pub(crate) sp: Sp,
    /// The good moves in UCI, separated by spaces, the best first.
    good: String,
    may_be_more: bool,
    /// The beginning of the best line, in UCI.
    line: String,
    /// The number of rated moves.
    pub(crate) lines: u32,
    /// The budget of the first-moves search.
    pub(crate) nodes: Budget,
    /// The engine of the first-moves search.
    pub(crate) engine: String,
    /// The names of the engines of the first moves and of the replies.
    pub(crate) engines: String,
    /// The value of the best move in the first-moves search alone.
    pub(crate) own_cp: Option<i32>,
    /// The value of the best move by the replies alone, once the start has had all stages.
    pub(crate) replies_cp: Option<i32>,
}

/// Returns the summaries of the built-in moves, in order of number.
pub(crate) fn builtin_move_summaries() -> &'static Arc<[MovesSummary]> {
    static SUMMARIES: LazyLock<Arc<[MovesSummary]>> =
        LazyLock::new(|| parse_builtin_csv(include_str!("../../../data/summary/moves.csv")).into());
    &SUMMARIES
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

    /// Summarises a start whose replies are not stored, from its first-moves search alone.
    fn of_search(sp: Sp, search: &Moves) -> Self {
        let good: Vec<&str> =
            search.moves.iter().filter(|rated| rated.good).map(|rated| rated.first.uci()).collect();
        let best = &search.moves[0];
        Self {
            sp,
            good: good.join(" "),
            may_be_more: search.may_be_more,
            line: best.pv.uci(),
            lines: search.lines,
            nodes: search.nodes,
            engine: search.engine.clone(),
            engines: search.engines(),
            own_cp: best.eval_cp,
            replies_cp: None,
        }
    }
}

impl MoveStore {
    /// Returns the summary of each start that has rated moves, in order of number.
    pub(crate) fn summaries(&self) -> Result<Arc<[MovesSummary]>> {
        // Summarising reads every reply, which would make each look-up of the built-in data slow.
        if self.has_builtin_replies {
            Ok(Arc::clone(builtin_move_summaries()))
        } else {
            self.summarise()
        }
    }

    /// Computes the summaries from the records, even for the built-in data.
    pub(crate) fn summarise(&self) -> Result<Arc<[MovesSummary]>> {
        let searches = self.first_moves.list_moves(Turn::FirstMoves, PLIES_KEPT)?;
        let summaries: Vec<MovesSummary> = self
            .starts()
            .into_par_iter()
            .map(|sp| self.replies_run_for(sp).summarise(sp, moves_of(sp, &searches)))
            .filter_map(Result::transpose)
            .collect::<Result<_>>()?;
        Ok(summaries.into())
    }
}

impl Run {
    /// Summarises a start from this run's replies and from `search`, the start's first-moves
    /// search.
    fn summarise(&self, sp: Sp, search: Option<&Moves>) -> Result<Option<MovesSummary>> {
        let Some(rated) = self.rate_first_moves(sp, search)? else {
            return Ok(search.map(|search| MovesSummary::of_search(sp, search)));
        };
        let best = &rated.moves[0];
        let good: Vec<&str> = rated
            .moves
            .iter()
            .filter(|first_move| is_good(first_move.value(), best.value()))
            .map(FirstMove::uci)
            .collect();

        let reply_line = best.deepest_replies().best[0].pv.split_ascii_whitespace();
        let line: Vec<&str> = iter::once(best.uci()).chain(reply_line).take(PLIES_KEPT).collect();

        let has_had_all_stages =
            self.stages().is_some_and(|stages| stages.nodes.len() == best.replies.len());
        let best_by_replies = if has_had_all_stages {
            rated
                .moves
                .iter()
                .map(FirstMove::value_by_replies)
                .max_by_key(|score| score_sort_key(*score))
        } else {
            None
        };

        let credited = self.credited_search(&rated);
        Ok(Some(MovesSummary {
            sp,
            good: good.join(" "),
            may_be_more: false,
            line: line.join(" "),
            lines: rated.moves.len() as u32,
            nodes: credited.nodes,
            engines: name_engines(&credited.engine, Some(&self.engine().name)),
            engine: credited.engine,
            own_cp: search.and_then(|search| search.moves[0].eval_cp),
            replies_cp: best_by_replies.and_then(|score| score.cp()),
        }))
    }
}
