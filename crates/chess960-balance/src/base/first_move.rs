//! The one value of a first move, from all the searches that have rated it.

use std::{cmp::Reverse, collections::BTreeMap};

use mbi_positions::Colour;
use mbi_records::{Analysis, Budget, Score};
use serde::{Deserialize, Serialize};

use crate::base::moves::{Moves, judge};
use crate::base::opening::Opening;

/// What a start's search for first moves found, without its lines.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct OwnSearch {
    pub(crate) engine: String,
    pub(crate) fingerprint: String,
    pub(crate) nodes: Budget,
    pub(crate) depth: u32,
    /// The score of each move that it rated, by its UCI.
    pub(crate) scores: BTreeMap<String, Score>,
}

impl OwnSearch {
    pub(crate) fn of(found: &Moves) -> Self {
        let scores = found.moves.iter().map(|rated| (rated.first.uci().into(), rated.score));
        let Moves { engine, fingerprint, nodes, depth, .. } = found;
        let (engine, fingerprint) = (engine.clone(), fingerprint.clone());
        Self { engine, fingerprint, nodes: *nodes, depth: *depth, scores: scores.collect() }
    }

    pub(crate) fn finds_good(&self, uci: &str) -> bool {
        let best = self.scores.values().max_by_key(|score| merit(**score));
        self.scores.get(uci).zip(best).is_some_and(|(own, best)| is_good(*own, *best))
    }
}

/// One legal first move, with the searches that count for it.
pub(crate) struct FirstMove {
    pub(crate) after: Opening,
    own: Option<(Budget, Score)>,
    /// Its searches for replies, the shallowest first. At least that one has a line.
    pub(crate) replies: Vec<Analysis>,
}

impl FirstMove {
    /// The move that leads to `after`, unless the search of its replies was too small for a line.
    pub(crate) fn new(after: Opening, own: Option<&OwnSearch>, replies: Analysis) -> Option<Self> {
        let uci = after.played().uci();
        let own = own.and_then(|own| Some((own.nodes, *own.scores.get(&uci)?)));
        (!replies.best.is_empty()).then(|| Self { after, own, replies: vec![replies] })
    }

    pub(crate) fn uci(&self) -> &str {
        self.after.played().moves()[0].uci()
    }

    pub(crate) fn value(&self) -> Score {
        weighted_mean(self.own.into_iter().chain(self.best_replies()))
    }

    pub(crate) fn value_by_replies(&self) -> Score {
        weighted_mean(self.best_replies())
    }

    pub(crate) fn deepest_replies(&self) -> &Analysis {
        self.replies.iter().rfind(|found| !found.best.is_empty()).unwrap_or(&self.replies[0])
    }

    pub(crate) fn deepest_budget(&self) -> Budget {
        let of_replies = self.deepest_replies().budget;
        self.own.map_or(of_replies, |(nodes, _)| nodes.max(of_replies))
    }

    pub(crate) fn is_rough(&self) -> bool {
        self.own.is_none() && self.replies.len() == 1
    }

    fn best_replies(&self) -> impl Iterator<Item = (Budget, Score)> + Clone {
        self.replies.iter().filter_map(|found| {
            // A mate is counted from the position that was searched, which is one move of White's later.
            let score = match found.best.first()?.score {
                Score::Mate(moves @ 1..) => Score::Mate(moves + 1),
                other => other,
            };
            Some((found.budget, score))
        })
    }
}

/// Puts the move of highest value first. Ties go to the first in UCI.
pub(crate) fn sort_by_value(moves: &mut [FirstMove]) {
    moves.sort_by_cached_key(|one| (Reverse(merit(one.value())), one.uci().to_owned()));
}

pub(crate) fn is_good(score: Score, best: Score) -> bool {
    judge(score, best, Colour::White).1
}

/// Each search weighs as the root of its budget. A mate counts only in the deepest, where it decides.
fn weighted_mean(searches: impl Iterator<Item = (Budget, Score)> + Clone) -> Score {
    if let Some((_, mate @ Score::Mate(_))) = searches.clone().max_by_key(|(nodes, _)| *nodes) {
        return mate;
    }
    let (mut sum, mut weights) = (0.0, 0.0);
    for (nodes, cp) in searches.filter_map(|(nodes, score)| Some((nodes, score.cp()?))) {
        let weight = (nodes.get() as f64).sqrt();
        (sum, weights) = (sum + weight * f64::from(cp), weights + weight);
    }
    Score::Cp((sum / weights).round() as i32)
}

/// Orders scores from the worst for White to the best.
pub(crate) fn merit(score: Score) -> (i8, i32) {
    match score {
        Score::Mate(moves @ 1..) => (1, -moves),
        Score::Mate(moves) => (-1, -moves),
        Score::Cp(value) => (0, value),
    }
}

#[cfg(test)]
mod tests {
    use super::{
        Budget,
        Score::{self, Cp, Mate},
        merit, weighted_mean,
    };

    #[test]
    fn white_prefers_a_quick_mate_and_a_late_loss() {
        let scores = [Mate(-1), Mate(-5), Cp(-900), Cp(0), Cp(900), Mate(5), Mate(1)];
        assert!(scores.map(merit).is_sorted_by(|worse, better| worse < better));
    }

    #[test]
    fn a_search_four_times_deeper_weighs_double_and_only_the_deepest_mate_counts() {
        let mean = |scores: [Score; 2]| {
            weighted_mean([Budget::of(1_000_000), Budget::of(4_000_000)].into_iter().zip(scores))
        };
        assert_eq!(mean([Cp(-30), Cp(60)]), Cp(30));
        assert_eq!(mean([Mate(-9), Cp(60)]), Cp(60));
        assert_eq!(mean([Cp(60), Mate(-9)]), Mate(-9));
    }
}
