//! Converting searched pairs into the data of their report's pages.
//!
//! The *rating* lists the pairs that have had the last stage of a search, the closest to zero
//! first. A *hunt* is a run that looks for a given number of pairs that meet a goal, and those
//! pairs are its *finds*.

use std::{cmp::Reverse, collections::BTreeSet};

use mbi_positions::{Pair, Sp};
use mbi_records::Line;
use mbi_report::{About, Hunt, OtherSearch, PairEstimates, PairsReport, RatedPair};

use crate::base::error::Result;
use crate::base::method;
use crate::plan::hunt::StoredHunt;
use crate::results::answer::AnswerBasis;
use crate::results::estimates::Estimates;
use crate::results::pairs::Pairs;
use crate::results::searched::builtin_searches;
use crate::results::start::Start;
use crate::results::values::Values;
use crate::run::Run;

/// How many pairs of the rating the pages show. The rest are in the downloads.
const RATED_PAIRS_SHOWN: usize = 1000;

/// How many further pairs have the engine's line on the pages. A line takes about 1 kB.
const OTHER_LINES_SHOWN: usize = 2000;

/// Collects what the pages show of `pairs`, which are those of `values`.
pub(super) fn report<'a>(
    values: &Values,
    pairs: &'a Pairs,
    about: &'a About,
) -> Result<PairsReport<'a>> {
    // On a hunt's pages, the finds take the place of the rating.
    let (rated, hunt) = if let Some(run) = pairs.run()
        && let Ok(plan) = run.plan::<StoredHunt>()
    {
        (plan.finds_among(&plan.counted_searches(&run.journal)?), Some(page_hunt(run)?))
    } else {
        (pairs.rated(), None)
    };

    let mut rating = Vec::new();
    for standing in rated.iter().take(RATED_PAIRS_SHOWN) {
        let pair = standing.item;
        let nodes = pairs.nodes_of(*standing);
        if let (Some(line), Some(nodes)) = (pairs.line(pair, nodes)?, nodes) {
            rating.push(RatedPair { pair, nodes, line });
        }
    }

    let status = pairs.status();
    Ok(PairsReport {
        about,
        coverage: pairs.coverage(),
        last_stage: pairs.last_stage,
        verified_nodes: pairs.verified_nodes,
        explored: &pairs.standings,
        space: status.space,
        planned: status.planned.unwrap_or(status.space),
        hunt,
        other_lines: other_lines(pairs, &rating)?,
        rating,
        rating_total: rated.len(),
        estimates: page_estimates(Estimates::fitted()),
        other_searches: overriding_builtin_searches(values, pairs),
    })
}

/// Returns the lines of the most deeply searched pairs that are not in the shown `rating`.
fn other_lines(pairs: &Pairs, rating: &[RatedPair]) -> Result<Vec<(Pair, Line)>> {
    let shown: BTreeSet<Pair> = rating.iter().map(|rated| rated.pair).collect();
    let mut others: Vec<_> =
        pairs.standings.iter().filter(|standing| !shown.contains(&standing.item)).collect();
    others.sort_by_key(|standing| Reverse(standing.stage));

    let mut lines = Vec::new();
    for standing in others.into_iter().take(OTHER_LINES_SHOWN) {
        if let Some(line) = pairs.line(standing.item, pairs.nodes_of(*standing))? {
            lines.push((standing.item, line));
        }
    }
    Ok(lines)
}

/// Returns each built-in search that a look-up of its pair would show. Choosing here means that the
/// pages need no rule of precedence of their own.
fn overriding_builtin_searches(values: &Values, pairs: &Pairs) -> Vec<(Pair, OtherSearch)> {
    let mut searches = Vec::new();
    for (pair, _) in builtin_searches() {
        let search = match values.answer_basis(pairs, pair) {
            AnswerBasis::BuiltIn(search) => search.into(),
            // A search of the report's own is on the pages already. Add it only for a built-in
            // Chess960 start, whose sentence the pages lack.
            AnswerBasis::Own(search) if search.is_builtin && pair.symmetric().is_some() => search,
            AnswerBasis::Own(_) | AnswerBasis::Estimate => continue,
        };
        let page_search = OtherSearch {
            engine: search.engine,
            nodes: search.nodes.map(|nodes| nodes.to_string()),
            cp: search.eval_cp,
            sentence: pair.symmetric().map(|sp| Start::of(sp).sentence()),
        };
        searches.push((pair, page_search));
    }
    searches
}

fn page_hunt(run: &Run) -> Result<Hunt> {
    let finds = run.finds()?;
    Ok(Hunt {
        goal: finds.goal,
        is_by_draw_rate: finds.draw_rate.is_some(),
        want: finds.want,
        tried: finds.tried,
        given_up: run.abandoned_pairs()?,
        ran_out: finds.ran_out,
    })
}

fn page_estimates(estimates: &Estimates) -> PairEstimates {
    let back_ranks = Sp::all().map(|sp| {
        let strength = estimates.rank(sp);
        (strength.strength_cp.round() as i32, strength.place, estimates.describe_placements(sp))
    });
    PairEstimates {
        values: estimates.all_centipawns(),
        margins: estimates.estimator.margins(),
        ranks: back_ranks.collect(),
        limits: method::ESTIMATE_LIMITS,
    }
}
