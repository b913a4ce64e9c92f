//! An index, as its pages take it.

use mbi_positions::Sp;
use mbi_report::{self as pages, Figure, IndexReport};
use mbi_stats::RankBy;

use crate::base::consensus::WeightedSource;
use crate::base::error::Result;
use crate::base::moves::Moves;
use crate::publish::report::SharedSections;
use crate::results::index::{Index, moves_of};
use crate::run::Run;

/// How much of each first move's line the page shows. Whole lines would double its size.
const PLIES_ON_THE_PAGE: usize = 12;

impl Run {
    pub(crate) fn index_report(
        &self,
        index: &Index,
        shared: SharedSections,
    ) -> Result<IndexReport> {
        let first_moves = self.first_moves()?;
        let consensus = self.consensus()?;
        let starts = index.rows.iter().zip(&index.searches).map(|(row, search)| {
            let line = search.line(index.reading).cloned();
            let place = Figure::new("rank", "Place", row.rank);
            let figures = vec![place, Figure::new("mbi", "MBI", row.mbi.map(f64::from))];
            let start = pages::Start::new(row.sp).with_line(line).with_figures(figures);
            let agreed = consensus.as_ref().and_then(|all| all.get(row.sp)).map(|own| {
                let range = own.consensus_low..=own.consensus_high;
                pages::Consensus::new(own.consensus, range, own.sentence())
            });
            start
                .with_moves(moves_of(row.sp, &first_moves).map(for_the_page))
                .with_consensus(agreed)
        });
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
}

fn for_the_page(found: &Moves) -> pages::FirstMoves {
    let moves = found.moves.iter().map(|rated| {
        let line = rated.pv.beginning(PLIES_ON_THE_PAGE).uci();
        pages::FirstMove::new(line, rated.score, rated.loss_cp, rated.good)
    });
    let source = match (&found.replies_engine, found.replies_nodes) {
        (Some(engine), Some(nodes)) => {
            format!("{}; lines from the replies by {engine} at {nodes} nodes", found.source())
        }
        _ => found.source(),
    };
    pages::FirstMoves::new(source, moves, found.may_be_more)
}

fn source_for_the_page(source: &WeightedSource) -> (String, f64) {
    let WeightedSource { name, weight, starts } = source;
    let part = if *starts < Sp::COUNT { format!(", for {starts} starts") } else { String::new() };
    (format!("{name}{part}"), *weight)
}
