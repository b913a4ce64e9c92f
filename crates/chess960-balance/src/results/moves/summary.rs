//! A summary of each start's moves, which is all that a look-up, the index's table and the
//! consensus need.
//!
//! Two kinds of search rate a start's moves. The *first-moves search* is one MultiPV search of the
//! start. A *reply search* is a search of the position after one first move. Replies may be
//! searched in *stages* of rising budgets, and a move then has one reply search for each stage that
//! it reached.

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
use crate::plan::moves::AnalysisKind;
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

/// The summary of one start's first moves. The fields are the columns of `data/summary/moves.csv`.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct MovesSummary {
    pub(crate) sp: Sp,
    /// The good moves in UCI, the best first, such as `c2c4 h2h4`.
    good_moves: String,
    /// Whether moves that were not rated may be good too.
    may_be_more: bool,
    /// The first [`PLIES_KEPT`] plies of the best move's line, such as `c2c4 c7c5 h2h4 …`.
    best_line: String,
    /// The number of rated moves.
    pub(crate) rated_count: u32,
    /// The budget of the first-moves search. Without one, it is the smallest budget of the replies.
    pub(crate) nodes: Budget,
    /// The engine of the first-moves search. Without one, it is the engine of the replies.
    pub(crate) first_moves_engine: String,
    /// Every engine that rated the moves, such as `Stockfish 19 WASM and Stockfish 17.1`.
    pub(crate) all_engines: String,
    /// The highest score in the first-moves search, in centipawns for White. The replies have no
    /// part in it.
    #[serde(rename = "own_cp")]
    pub(crate) first_moves_cp: Option<i32>,
    /// The highest value that any first move has by its reply searches alone, in centipawns for
    /// White. That move need not be the first of `good_moves`. It is `None` unless the replies are
    /// searched in stages, and the best move has had the last stage.
    pub(crate) replies_cp: Option<i32>,
}

/// Returns the summaries of the built-in moves, in order of SP number.
pub(crate) fn builtin_move_summaries() -> &'static Arc<[MovesSummary]> {
    static SUMMARIES: LazyLock<Arc<[MovesSummary]>> =
        LazyLock::new(|| parse_builtin_csv(include_str!("../../../data/summary/moves.csv")).into());
    &SUMMARIES
}

impl MovesSummary {
    pub(crate) fn good_count(&self) -> usize {
        self.good_moves.split(' ').count()
    }

    pub(crate) fn best_move(&self) -> Option<Move> {
        let uci = self.best_line.split(' ').next()?;
        Opening::from(self.sp).variation(uci).ok()?.moves().first().cloned()
    }

    pub(crate) fn advice(&self) -> Result<Advice> {
        let start = Opening::from(self.sp);
        let mut good_moves = Vec::new();
        for uci in self.good_moves.split(' ') {
            good_moves.extend_from_slice(start.variation(uci)?.moves());
        }
        Ok(Advice {
            good_moves,
            may_be_more: self.may_be_more,
            best_line: start.variation(&self.best_line)?,
            engines: self.all_engines.clone(),
        })
    }

    /// Summarises a start whose replies are not stored, from its first-moves search alone.
    fn of_search(sp: Sp, search: &Moves) -> Self {
        let good: Vec<&str> =
            search.moves.iter().filter(|rated| rated.good).map(|rated| rated.first.uci()).collect();
        let best_move = &search.moves[0];
        Self {
            sp,
            good_moves: good.join(" "),
            may_be_more: search.may_be_more,
            best_line: best_move.pv.uci(),
            rated_count: search.lines,
            nodes: search.nodes,
            first_moves_engine: search.engine.clone(),
            all_engines: search.engines(),
            first_moves_cp: best_move.eval_cp,
            replies_cp: None,
        }
    }
}

impl MoveStore {
    /// Returns the summary of each start that has rated moves, in order of SP number.
    pub(crate) fn summaries(&self) -> Result<Arc<[MovesSummary]>> {
        // The built-in summaries come from their CSV file. Computing them reads every reply, which
        // would make each look-up slow.
        if self.has_builtin_replies {
            Ok(Arc::clone(builtin_move_summaries()))
        } else {
            self.compute_summaries()
        }
    }

    /// Computes the summaries from the records, even for the built-in data.
    pub(crate) fn compute_summaries(&self) -> Result<Arc<[MovesSummary]>> {
        let searches = self.first_moves_run.list_moves(AnalysisKind::FirstMoves, PLIES_KEPT)?;
        let summaries: Vec<MovesSummary> = self
            .starts()
            .into_par_iter()
            .map(|sp| self.replies_run_for(sp).summarise_start(sp, moves_of(sp, &searches)))
            .filter_map(Result::transpose)
            .collect::<Result<_>>()?;
        Ok(summaries.into())
    }
}

impl Run {
    /// Summarises a start from this run's replies and from `search`, the start's first-moves
    /// search.
    fn summarise_start(&self, sp: Sp, search: Option<&Moves>) -> Result<Option<MovesSummary>> {
        let Some(rated) = self.rate_first_moves(sp, search)? else {
            return Ok(search.map(|search| MovesSummary::of_search(sp, search)));
        };
        let best_move = &rated.moves[0];
        let good: Vec<&str> = rated
            .moves
            .iter()
            .filter(|first_move| is_good(first_move.value(), best_move.value()))
            .map(FirstMove::uci)
            .collect();

        let best_reply = &best_move.deepest_reply_search().best[0];
        let reply_line = best_reply.pv.split_ascii_whitespace();
        let best_line: Vec<&str> =
            iter::once(best_move.uci()).chain(reply_line).take(PLIES_KEPT).collect();

        let has_had_last_stage = self
            .stages()
            .is_some_and(|stages| stages.nodes.len() == best_move.reply_searches.len());
        let highest_by_replies = if has_had_last_stage {
            rated
                .moves
                .iter()
                .map(FirstMove::value_by_replies)
                .max_by_key(|score| score_sort_key(*score))
        } else {
            None
        };

        let cited = self.search_to_cite(&rated);
        Ok(Some(MovesSummary {
            sp,
            good_moves: good.join(" "),
            // The replies rate every legal first move, so no good move can be missing.
            may_be_more: false,
            best_line: best_line.join(" "),
            rated_count: rated.moves.len() as u32,
            nodes: cited.nodes,
            all_engines: name_engines(&cited.engine, Some(&self.engine().name)),
            first_moves_engine: cited.engine,
            first_moves_cp: search.and_then(|search| search.moves[0].eval_cp),
            replies_cp: highest_by_replies.and_then(|score| score.cp()),
        }))
    }
}
