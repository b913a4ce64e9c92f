//! Converting an index (the starts, ranked by one search each) into the data of its report's pages.

use mbi_positions::Sp;
use mbi_report::{About, FirstMoves, IndexReport, ListedMove, Start, StartConsensus};
use rayon::prelude::*;

use crate::base::consensus::{ConsensusRow, WeightedSource};
use crate::base::error::Result;
use crate::base::moves::{Moves, RatedMove};
use crate::results::index::Index;
use crate::results::moves::moves_of;
use crate::results::values::Values;

/// Collects what the pages show of `index`. `first_moves` has the moves of each start that has any.
pub(super) fn report<'a>(
    values: &Values,
    index: &Index,
    first_moves: &[Moves],
    about: &'a About,
) -> Result<IndexReport<'a>> {
    let consensus = index.consensus();
    let full_budget_cp = |sp: Sp| {
        let run = values.full_budget_run.as_ref()?;
        run.journal.value(sp.into(), run.default_budget(), run.reading())?
    };
    let starts = index
        .rows()
        .par_iter()
        .zip(&*index.searches)
        .map(|(row, search)| Start {
            sp: row.sp,
            line: search.line.clone(),
            rank: row.rank,
            mbi: row.mbi,
            full_budget_cp: full_budget_cp(row.sp),
            sentence: index.sentence(row),
            moves: moves_of(row.sp, first_moves).map(page_moves),
            consensus: consensus.and_then(|consensus| consensus.get(row.sp)).map(page_consensus),
        })
        .collect();
    let consensus_sources = match consensus {
        Some(consensus) => consensus.sources.iter().map(label_and_weight).collect(),
        None => Vec::new(),
    };

    Ok(IndexReport {
        about,
        budget: index.nodes,
        rank_by: index.rank_by,
        starts,
        consensus_sources,
        convergence: values.convergence()?,
    })
}

fn page_consensus(row: &ConsensusRow) -> StartConsensus {
    let range = format!("{}–{}", row.consensus_low, row.consensus_high);
    let bounds = row.consensus_low..=row.consensus_high;
    StartConsensus { index: row.consensus, range, bounds, order: row.sort_key() }
}

fn page_moves(moves: &Moves) -> FirstMoves {
    FirstMoves {
        source: moves.source(),
        good_moves: moves.good_moves,
        may_be_more: moves.may_be_more,
        moves: moves.moves.iter().map(page_move).collect(),
        pgn: moves.to_pgn(),
    }
}

fn page_move(rated: &RatedMove) -> ListedMove {
    let RatedMove { score, loss_cp, good, rough, .. } = *rated;
    let replies = rated.replies.iter().map(page_move).collect();
    ListedMove { pv: rated.pv.uci(), score, loss_cp, good, rough, replies }
}

/// Returns the label and the weight of one source of the consensus.
fn label_and_weight(source: &WeightedSource) -> (String, f64) {
    let label = if source.starts < Sp::COUNT {
        format!("{}, for {} starts", source.name, source.starts)
    } else {
        source.name.clone()
    };
    (label, source.weight)
}
