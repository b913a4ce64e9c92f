//! An index, as its pages take it.

use mbi_positions::Sp;
use mbi_report::{self as pages, IndexReport};
use mbi_stats::RankBy;
use rayon::prelude::*;

use crate::base::consensus::WeightedSource;
use crate::base::error::Result;
use crate::base::moves::{Moves, RatedMove};
use crate::plan::moves::Turn;
use crate::publish::report::SharedSections;
use crate::results::index::{Index, moves_of};
use crate::results::moves::advice::with_rough_moves;
use crate::run::Run;

/// How much of each move's line the pages show. Whole lines would double their size.
const PLIES_ON_THE_PAGE: usize = 10;

impl Run {
    pub(crate) fn index_report(
        &self,
        index: &Index,
        shared: SharedSections,
    ) -> Result<IndexReport> {
        let first_moves = self.run_with_moves().listed(Turn::FirstMoves, PLIES_ON_THE_PAGE)?;
        let consensus = self.consensus()?;
        let starts = index.rows.par_iter().zip(&index.searches).map(|(row, search)| {
            let agreed = consensus.as_ref().and_then(|all| all.get(row.sp)).map(|own| {
                let (cp, range) = (own.consensus_cp, own.consensus_low..=own.consensus_high);
                let order = if own.rank_by == RankBy::Signed { cp } else { cp.abs() };
                pages::Consensus::new(own.consensus, range, own.sentence()).with_order(order)
            });
            Ok(pages::Start::new(row.sp)
                .with_line(search.line(index.reading).cloned())
                .with_rank(row.rank)
                .with_mbi(row.mbi)
                .with_sentence(self.sentence(row)?)
                .with_moves(self.moves_for_the_page(row.sp, moves_of(row.sp, &first_moves))?)
                .with_consensus(agreed))
        });
        let starts = starts.collect::<Result<Vec<_>>>()?;
        let convergence = index.convergence().into_iter().map(|row| {
            pages::Convergence::new(row.nodes)
                .with_spearman(row.spearman)
                .with_value_change(row.median_change_cp)
                .with_index_change(row.median_change_mbi)
                .with_median_value(row.median_cp)
        });
        let rank_by =
            if index.rank_by == RankBy::Signed { "signed value" } else { "distance from zero" };
        Ok(IndexReport::new(shared.about, index.nodes, rank_by)
            .with_starts(starts)
            .with_consensus_sources(
                consensus.iter().flat_map(|all| &all.sources).map(source_for_the_page),
            )
            .with_convergence(convergence)
            .with_validation(shared.validation)
            .with_playouts(shared.playouts))
    }

    fn moves_for_the_page(
        &self,
        sp: Sp,
        searched: Option<&Moves>,
    ) -> Result<Option<pages::FirstMoves>> {
        let answers = self.replies_to_each_move(sp, PLIES_ON_THE_PAGE)?;
        let all = with_rough_moves(searched.cloned(), &sp.into(), &answers)?;
        let Some(all) = all.as_ref().or(searched) else { return Ok(None) };
        let moves = all.moves.iter().map(|first| {
            let answer = answers.iter().find(|answer| answer.after.moves()[0] == first.first);
            let replies = answer.into_iter().flat_map(|answer| &answer.moves);
            move_for_the_page(first).with_replies(replies.map(move_for_the_page))
        });
        let mut source = format!("First moves: {}.", all.source());
        if let Some(Moves { engine, nodes, .. }) = answers.iter().min_by_key(|answer| answer.nodes)
        {
            source += &format!(" Replies: {engine}, {nodes} nodes after each move.");
        }
        let may_be_more = searched.is_some_and(|found| found.may_be_more);
        Ok(Some(pages::FirstMoves::new(source, moves, may_be_more)))
    }
}

fn move_for_the_page(rated: &RatedMove) -> pages::FirstMove {
    pages::FirstMove::new(rated.pv.uci(), rated.score, rated.loss_cp, rated.good)
        .with_rough(rated.rough)
}

fn source_for_the_page(source: &WeightedSource) -> (String, f64) {
    let WeightedSource { name, weight, starts } = source;
    let part = if *starts < Sp::COUNT { format!(", for {starts} starts") } else { String::new() };
    (format!("{name}{part}"), *weight)
}
