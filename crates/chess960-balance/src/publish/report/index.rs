//! An index, as its pages take it.

use mbi_positions::Sp;
use mbi_report::{About, FirstMoves, IndexReport, ListedMove, Start, StartConsensus};
use rayon::prelude::*;

use crate::base::consensus::{ConsensusRow, WeightedSource};
use crate::base::error::Result;
use crate::base::moves::{Moves, RatedMove};
use crate::results::index::Index;
use crate::results::moves::moves_of;
use crate::results::values::Values;

pub(super) fn report<'a>(
    values: &Values,
    index: &Index,
    first_moves: &[Moves],
    about: &'a About,
) -> Result<IndexReport<'a>> {
    let consensus = index.consensus();
    let full_budget_cp = |sp: Sp| {
        let run = values.full_budget.as_ref()?;
        run.journal.value(sp.into(), run.full_budget(), run.reading())?
    };
    let starts = index.rows().par_iter().zip(&*index.searches).map(|(row, search)| Start {
        sp: row.sp,
        line: search.line.clone(),
        rank: row.rank,
        mbi: row.mbi,
        full_budget_cp: full_budget_cp(row.sp),
        sentence: index.sentence(row),
        moves: moves_of(row.sp, first_moves).map(moves_for_the_page),
        consensus: consensus.and_then(|all| all.get(row.sp)).map(consensus_for_the_page),
    });
    Ok(IndexReport {
        about,
        budget: index.nodes,
        rank_by: index.rank_by,
        starts: starts.collect(),
        consensus_sources: consensus
            .iter()
            .flat_map(|all| &all.sources)
            .map(source_for_the_page)
            .collect(),
        convergence: values.convergence()?,
    })
}

fn consensus_for_the_page(row: &ConsensusRow) -> StartConsensus {
    let range = format!("{}–{}", row.consensus_low, row.consensus_high);
    let bounds = row.consensus_low..=row.consensus_high;
    StartConsensus { index: row.consensus, range, bounds, order: row.sort_key() }
}

fn moves_for_the_page(found: &Moves) -> FirstMoves {
    let (Moves { good_moves, may_be_more, .. }, moves) =
        (found, found.moves.iter().map(move_for_the_page));
    FirstMoves {
        source: found.source(),
        good_moves: *good_moves,
        may_be_more: *may_be_more,
        moves: moves.collect(),
        pgn: found.pgn(),
    }
}

fn move_for_the_page(rated: &RatedMove) -> ListedMove {
    let RatedMove { score, loss_cp, good, rough, .. } = *rated;
    let replies = rated.replies.iter().map(move_for_the_page).collect();
    ListedMove { pv: rated.pv.uci(), score, loss_cp, good, rough, replies }
}

fn source_for_the_page(source: &WeightedSource) -> (String, f64) {
    let WeightedSource { name, weight, starts } = source;
    let part = if *starts < Sp::COUNT { format!(", for {starts} starts") } else { String::new() };
    (format!("{name}{part}"), *weight)
}
