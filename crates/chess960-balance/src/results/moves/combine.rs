//! Combines a start's first-moves search with the searches of the replies, so that each first move
//! has one value and one line.

use std::collections::BTreeMap;

use mbi_positions::{Colour, Sp};

use crate::base::error::Result;
use crate::base::first_move::{FirstMove, FirstMovesSearch};
use crate::base::moves::{Moves, RatedMove};
use crate::base::opening::Opening;
use crate::plan::index::StoredIndex;
use crate::plan::moves::AnalysisKind;
use crate::plan::stages::StoredStages;
use crate::run::Run;

/// Every legal first move of a start, with all the searches that rate it.
pub(super) struct RatedFirstMoves {
    /// The first-moves search that contributes to the values, if there is one.
    first_moves_search: Option<FirstMovesSearch>,
    /// The moves, the best first.
    pub(super) moves: Vec<FirstMove>,
}

impl Run {
    /// Returns every first move of a start with its combined value, or `None` unless this run has
    /// the replies to all of them. `search` is the start's first-moves search.
    pub(super) fn combined_first_moves(
        &self,
        sp: Sp,
        search: Option<&Moves>,
        plies: usize,
    ) -> Result<Option<Moves>> {
        let Some(rated) = self.rate_first_moves(sp, search)? else { return Ok(None) };
        let start = Opening::from(sp);
        let best = rated.moves[0].value();

        let mut moves = Vec::new();
        for first_move in &rated.moves {
            let replies = self
                .read_replies(first_move, plies)?
                .map(|replies| replies.moves)
                .unwrap_or_default();
            let pv = first_move.after.played().followed_by(&replies[0].pv);
            let scores = [first_move.value(), best];
            let rated_move = RatedMove::new(&start, pv, scores, first_move.deepest_budget())?;
            moves.push(RatedMove { rough: first_move.is_rough(), replies, ..rated_move });
        }

        let FirstMovesSearch { engine, fingerprint, nodes, depth, scores } =
            self.search_to_cite(&rated);
        Ok(Some(Moves {
            pair: sp.into(),
            after: start.played().clone(),
            to_move: Colour::White,
            engine,
            fingerprint,
            nodes,
            depth,
            lines: moves.len() as u32,
            good_moves: moves.iter().filter(|rated_move| rated_move.good).count(),
            // The replies rate every legal first move, so no good move can be missing.
            may_be_more: false,
            moves,
            replies_engine: Some(self.engine().name.clone()),
            replies_nodes: Some(rated.moves[0].reply_searches[0].budget),
            direct_lines: scores.len(),
        }))
    }

    /// Rates a start's first moves by this run's stages, or else by its deepest setting that has
    /// the replies to every first move. `search` is the start's first-moves search.
    pub(super) fn rate_first_moves(
        &self,
        sp: Sp,
        search: Option<&Moves>,
    ) -> Result<Option<RatedFirstMoves>> {
        // Stages ignore `search`, and use the first-moves search that their plan has stored,
        // because that one chose which moves went deeper.
        if let Some(stages) = self.stages()
            && let Some(moves) = stages.state_of(sp, &self.journal)?.moves
        {
            let first_moves_search = stages.first_moves_search(sp).cloned();
            return Ok(Some(RatedFirstMoves { first_moves_search, moves }));
        }

        let Ok(plan) = self.plan::<StoredIndex>() else { return Ok(None) };
        let first_moves_search = search.map(FirstMovesSearch::of);
        for setting in plan.settings(AnalysisKind::Replies).iter().rev() {
            if let Some(moves) =
                setting.first_moves(sp, first_moves_search.as_ref(), &self.journal)?
            {
                return Ok(Some(RatedFirstMoves { first_moves_search, moves }));
            }
        }
        Ok(None)
    }

    /// Returns the search whose engine, budget and depth are shown with the moves: the first-moves
    /// search, or else the shallowest search of the best move's replies, with an empty list of
    /// scores.
    pub(super) fn search_to_cite(&self, rated: &RatedFirstMoves) -> FirstMovesSearch {
        if let Some(search) = &rated.first_moves_search {
            return search.clone();
        }
        let reply_search = &rated.moves[0].reply_searches[0];
        FirstMovesSearch {
            engine: self.engine().name.clone(),
            fingerprint: self.engine().fingerprint.clone(),
            nodes: reply_search.budget,
            depth: reply_search.best[0].depth,
            scores: BTreeMap::new(),
        }
    }

    /// Returns the stages in which this run searches replies, if it has any.
    pub(crate) fn stages(&self) -> Option<&StoredStages> {
        self.plan::<StoredIndex>().ok()?.stages.as_ref()
    }

    /// Returns a start's first moves as far as the stages have rated them. The list is empty until
    /// the start's first stage is complete.
    pub(super) fn staged_first_moves(&self, sp: Sp) -> Result<Vec<FirstMove>> {
        let Some(stages) = self.stages() else { return Ok(Vec::new()) };
        Ok(stages.state_of(sp, &self.journal)?.moves.unwrap_or_default())
    }

    /// Returns the replies to a first move, from its deepest reply search.
    pub(super) fn read_replies(
        &self,
        first_move: &FirstMove,
        plies: usize,
    ) -> Result<Option<Moves>> {
        Moves::read(&first_move.after, first_move.deepest_reply_search(), self.engine(), plies)
    }
}
