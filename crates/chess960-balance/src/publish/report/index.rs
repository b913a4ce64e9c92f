//! An index, as its pages take it.

use mbi_positions::Sp;
use mbi_report::{About, FirstMoves, IndexReport, ListedMove, Start, StartConsensus};
use mbi_stats::RankBy;
use rayon::prelude::*;

use crate::base::consensus::{ConsensusRow, WeightedSource};
use crate::base::error::Result;
use crate::base::moves::{Moves, RatedMove};
use crate::plan::moves::Turn;
use crate::results::index::{Index, moves_of};
use crate::results::moves::advice::with_rough_moves;
use crate::run::Run;

/// How much of each move's line the pages show. Whole lines would double their size.
const PLIES_ON_THE_PAGE: usize = 10;

pub(super) fn report<'a>(run: &Run, index: &Index, about: &'a About) -> Result<IndexReport<'a>> {
    let first_moves = run.run_with_moves()?.listed(Turn::FirstMoves, PLIES_ON_THE_PAGE)?;
    let consensus = run.consensus()?;
    let starts = index.rows.par_iter().zip(&index.searches).map(|(row, search)| {
        Ok(Start {
            sp: row.sp,
            line: search.line(index.reading).cloned(),
            rank: row.rank,
            mbi: row.mbi,
            sentence: run.sentence(row)?,
            moves: moves_for_the_page(run, row.sp, moves_of(row.sp, &first_moves))?,
            consensus: consensus
                .as_ref()
                .and_then(|all| all.get(row.sp))
                .map(consensus_for_the_page),
        })
    });
    Ok(IndexReport {
        about,
        budget: index.nodes,
        rank_by: index.rank_by,
        starts: starts.collect::<Result<_>>()?,
        consensus_sources: consensus
            .iter()
            .flat_map(|all| &all.sources)
            .map(source_for_the_page)
            .collect(),
        convergence: index.convergence(),
    })
}

fn consensus_for_the_page(row: &ConsensusRow) -> StartConsensus {
    let range = format!("{}–{}", row.consensus_low, row.consensus_high);
    let order =
        if row.rank_by == RankBy::Signed { row.consensus_cp } else { row.consensus_cp.abs() };
    StartConsensus { index: row.consensus, range, order }
}

fn moves_for_the_page(run: &Run, sp: Sp, searched: Option<&Moves>) -> Result<Option<FirstMoves>> {
    let answers = run.replies_to_each_move(sp, PLIES_ON_THE_PAGE)?;
    let all = with_rough_moves(searched.cloned(), &sp.into(), &answers)?;
    let Some(all) = all.as_ref().or(searched) else { return Ok(None) };
    let moves = all.moves.iter().map(|first| {
        let answer = answers.iter().find(|answer| answer.after.moves()[0] == first.first);
        let replies = answer.into_iter().flat_map(|answer| &answer.moves).map(move_for_the_page);
        ListedMove { replies: replies.collect(), ..move_for_the_page(first) }
    });
    let mut source = format!("First moves: {}.", all.source());
    if let Some(Moves { engine, nodes, .. }) = answers.iter().min_by_key(|answer| answer.nodes) {
        source += &format!(" Replies: {engine}, {nodes} nodes after each move.");
    }
    let Moves { good_moves, may_be_more, .. } = *searched.unwrap_or(all);
    Ok(Some(FirstMoves { source, good_moves, may_be_more, moves: moves.collect() }))
}

fn move_for_the_page(rated: &RatedMove) -> ListedMove {
    let RatedMove { score, loss_cp, good, rough, .. } = *rated;
    ListedMove { pv: rated.pv.uci(), score, loss_cp, good, rough, replies: Vec::new() }
}

fn source_for_the_page(source: &WeightedSource) -> (String, f64) {
    let WeightedSource { name, weight, starts } = source;
    let part = if *starts < Sp::COUNT { format!(", for {starts} starts") } else { String::new() };
    (format!("{name}{part}"), *weight)
}
