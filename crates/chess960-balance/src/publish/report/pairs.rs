//! Explored pairs, as their pages take them.

use mbi_positions::Sp;
use mbi_report::{About, Hunt, OtherSearch, PairEstimates, PairsReport, RatedPair};

use crate::base::error::Result;
use crate::base::method;
use crate::plan::hunt::StoredHunt;
use crate::results::estimates::Estimates;
use crate::results::pairs::Pairs;
use crate::results::searched::builtin_searches;
use crate::run::Run;

/// The rest of a rating is in the downloads.
const RATED_PAIRS_SHOWN: usize = 1000;

pub(super) fn report<'a>(pairs: &'a Pairs, about: &'a About) -> Result<PairsReport<'a>> {
    let (run, status) = (pairs.run(), pairs.status());
    // A hunt's table holds its finds.
    let (rated, hunt) = match run.and_then(|run| Some((run, run.plan::<StoredHunt>().ok()?))) {
        Some((run, plan)) => (plan.finds_among(&plan.counted(&run.journal)?), Some(hunt(run)?)),
        None => (pairs.rated(), None),
    };
    let mut rating = Vec::new();
    for standing in rated.iter().take(RATED_PAIRS_SHOWN) {
        let (pair, nodes) = (standing.item, pairs.budgets[standing.stage]);
        rating.extend(pairs.line(pair, nodes)?.zip(nodes).map(|(line, nodes)| RatedPair {
            pair,
            nodes,
            line,
        }));
    }
    let others = builtin_searches()?.iter().map(|(pair, found)| {
        let (engine, nodes) = (found.engine.clone(), found.nodes.map(|nodes| nodes.to_string()));
        (*pair, OtherSearch { engine, nodes, cp: found.eval_cp })
    });
    Ok(PairsReport {
        about,
        coverage: pairs.coverage(),
        last_stage: pairs.last_stage,
        verified_nodes: pairs.verified_nodes,
        explored: &pairs.standings,
        space: status.space,
        planned: status.planned.unwrap_or(status.space),
        hunt,
        rating,
        rating_total: rated.len(),
        estimates: estimates(Estimates::builtin()?),
        other_searches: others.collect(),
    })
}

fn hunt(run: &Run) -> Result<Hunt> {
    let (finds, given_up) = (run.finds()?, run.given_up()?);
    let (goal, is_by_draw_rate) = (finds.goal, finds.draw_rate.is_some());
    Ok(Hunt {
        goal,
        is_by_draw_rate,
        want: finds.want,
        tried: finds.tried,
        given_up,
        ran_out: finds.ran_out,
    })
}

fn estimates(all: &Estimates) -> PairEstimates {
    let ranks = Sp::all().map(|sp| all.rank(sp));
    PairEstimates {
        values: all.all_centipawns(),
        margins: all.estimator.margins(),
        ranks: ranks
            .map(|rank| (rank.strength_cp.round() as i32, rank.place, all.verdicts_on(rank.sp)))
            .collect(),
        limits: method::ESTIMATE_LIMITS,
    }
}
