//! Explored pairs, as their pages take them.

use std::{cmp::Reverse, collections::BTreeSet};

use mbi_positions::{Pair, Sp};
use mbi_records::Line;
use mbi_report::{About, Hunt, OtherSearch, PairEstimates, PairsReport, RatedPair};

use crate::base::error::Result;
use crate::base::method;
use crate::plan::hunt::StoredHunt;
use crate::results::answer::Leader;
use crate::results::estimates::Estimates;
use crate::results::pairs::Pairs;
use crate::results::searched::builtin_searches;
use crate::results::start::Start;
use crate::results::values::Values;
use crate::run::Run;

/// The rest of a rating is in the downloads.
const RATED_PAIRS_SHOWN: usize = 1000;

/// Beside those, so many pairs have their lines on the pages. A line takes about 1 kB.
const OTHER_LINES_SHOWN: usize = 2000;

pub(super) fn report<'a>(
    values: &Values,
    pairs: &'a Pairs,
    about: &'a About,
) -> Result<PairsReport<'a>> {
    let (run, status) = (pairs.run(), pairs.status());
    // A hunt's table holds its finds.
    let (rated, hunt) = match run.and_then(|run| Some((run, run.plan::<StoredHunt>().ok()?))) {
        Some((run, plan)) => (plan.finds_among(&plan.counted(&run.journal)?), Some(hunt(run)?)),
        None => (pairs.rated(), None),
    };
    let mut rating = Vec::new();
    for standing in rated.iter().take(RATED_PAIRS_SHOWN) {
        let pair = standing.item;
        let nodes = pairs.nodes_of(*standing);
        rating.extend(pairs.line(pair, nodes)?.zip(nodes).map(|(line, nodes)| RatedPair {
            pair,
            nodes,
            line,
        }));
    }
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
        estimates: estimates(Estimates::fitted()),
        other_searches: leading_builtin_searches(values, pairs),
    })
}

/// The lines of the most deeply searched pairs that the ranking does not show.
fn other_lines(pairs: &Pairs, rating: &[RatedPair]) -> Result<Vec<(Pair, Line)>> {
    let rated = BTreeSet::from_iter(rating.iter().map(|rated| rated.pair));
    let mut others =
        Vec::from_iter(pairs.standings.iter().filter(|one| !rated.contains(&one.item)));
    others.sort_by_key(|standing| Reverse(standing.stage));
    let mut lines = Vec::new();
    for standing in others.into_iter().take(OTHER_LINES_SHOWN) {
        let line = pairs.line(standing.item, pairs.nodes_of(*standing))?;
        lines.extend(line.map(|line| (standing.item, line)));
    }
    Ok(lines)
}

/// The built-in searches that answer for their pairs, so that the pages need no rule of their own.
fn leading_builtin_searches(values: &Values, pairs: &Pairs) -> Vec<(Pair, OtherSearch)> {
    let for_the_page = |(pair, _): (Pair, _)| {
        let search = match values.leader(pairs, pair) {
            Leader::BuiltIn(search) => search.into(),
            // The page has its own searches, but not the sentence of a start.
            Leader::Own(search) if search.is_builtin && pair.symmetric().is_some() => search,
            Leader::Own(_) | Leader::Estimate => return None,
        };
        let search = OtherSearch {
            engine: search.engine,
            nodes: search.nodes.map(|nodes| nodes.to_string()),
            cp: search.eval_cp,
            sentence: pair.symmetric().map(|sp| Start::of(sp).sentence()),
        };
        Some((pair, search))
    };
    builtin_searches().into_iter().filter_map(for_the_page).collect()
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
