//! First moves and replies come from different searches. This joins them so that advice has one voice.

use mbi_positions::{Colour, Sp};

use crate::base::error::Result;
use crate::base::first_move::{FirstMove, OwnSearch};
use crate::base::moves::{Moves, RatedMove};
use crate::base::opening::Opening;
use crate::plan::index::StoredIndex;
use crate::plan::moves::Turn;
use crate::plan::stages::StoredStages;
use crate::run::Run;

/// Every legal first move of a start, the best first, and the search for first moves that has a share in them.
pub(super) struct Rated {
    pub(super) own: Option<OwnSearch>,
    pub(super) moves: Vec<FirstMove>,
}

impl Run {
    /// Every first move of a start with its one value, if the replies to each are stored.
    pub(super) fn advise(
        &self,
        sp: Sp,
        searched: Option<&Moves>,
        plies: usize,
    ) -> Result<Option<Moves>> {
        let Some(rated) = self.rated(sp, searched)? else { return Ok(None) };
        let start = Opening::from(sp);
        let best = rated.moves[0].value();
        let mut moves = Vec::new();
        for one in &rated.moves {
            let replies =
                self.read_replies(one, plies)?.map(|found| found.moves).unwrap_or_default();
            let pv = one.after.played().followed_by(&replies[0].pv);
            let first = RatedMove::new(&start, pv, [one.value(), best], one.deepest_budget())?;
            moves.push(RatedMove { rough: one.is_rough(), replies, ..first });
        }
        let OwnSearch { engine, fingerprint, nodes, depth, scores } = self.leading_search(&rated);
        Ok(Some(Moves {
            pair: sp.into(),
            after: start.played().clone(),
            to_move: Colour::White,
            engine,
            fingerprint,
            nodes,
            depth,
            lines: moves.len() as u32,
            good_moves: moves.iter().filter(|one| one.good).count(),
            may_be_more: false,
            moves,
            replies_engine: Some(self.engine().name.clone()),
            replies_nodes: Some(rated.moves[0].replies[0].budget),
            own_lines: scores.len(),
        }))
    }

    /// A start's first moves by this run's stages, or else by its deepest complete search of replies.
    pub(super) fn rated(&self, sp: Sp, searched: Option<&Moves>) -> Result<Option<Rated>> {
        if let Some(stages) = self.stages()
            && let Some(moves) = stages.follow(sp, &self.journal)?.moves
        {
            return Ok(Some(Rated { own: stages.own_search(sp).cloned(), moves }));
        }
        let own = searched.map(OwnSearch::of);
        for setting in self
            .plan::<StoredIndex>()
            .into_iter()
            .flat_map(|plan| plan.settings(Turn::Replies))
            .rev()
        {
            if let Some(moves) = setting.first_moves(sp, own.as_ref(), &self.journal)? {
                return Ok(Some(Rated { own, moves }));
            }
        }
        Ok(None)
    }

    /// The search that advice is credited to: that for first moves, or else the first for replies.
    pub(super) fn leading_search(&self, rated: &Rated) -> OwnSearch {
        let replies = &rated.moves[0].replies[0];
        rated.own.clone().unwrap_or_else(|| OwnSearch {
            engine: self.engine().name.clone(),
            fingerprint: self.engine().fingerprint.clone(),
            nodes: replies.budget,
            depth: replies.best[0].depth,
            scores: Default::default(),
        })
    }

    pub(crate) fn stages(&self) -> Option<&StoredStages> {
        self.plan::<StoredIndex>().ok()?.stages.as_ref()
    }

    /// A start's first moves as far as the stages have come, or none before the first is whole.
    pub(super) fn staged(&self, sp: Sp) -> Result<Vec<FirstMove>> {
        let Some(stages) = self.stages() else { return Ok(Vec::new()) };
        Ok(stages.follow(sp, &self.journal)?.moves.unwrap_or_default())
    }

    pub(super) fn read_replies(&self, first: &FirstMove, plies: usize) -> Result<Option<Moves>> {
        Moves::read(&first.after, first.deepest_replies(), self.engine(), plies)
    }
}
