//! Combines all searches that have rated a first move into one value.
//!
//! Two kinds of search rate a first move. The *first-moves search* is one MultiPV search of the
//! start. A *reply search* is a search of the position after the move, and a move may have had
//! several, at rising budgets.

use std::{cmp::Reverse, collections::BTreeMap};

use mbi_positions::Colour;
use mbi_records::{Analysis, Budget, Score};
use serde::{Deserialize, Serialize};

use crate::base::moves::{Moves, assess_move};
use crate::base::opening::Opening;

/// The scores of a start's first-moves search, without its variations.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct FirstMovesSearch {
    pub(crate) engine: String,
    pub(crate) fingerprint: String,
    pub(crate) nodes: Budget,
    pub(crate) depth: u32,
    /// The score of each rated move, keyed by the move in UCI notation.
    pub(crate) scores: BTreeMap<String, Score>,
}

impl FirstMovesSearch {
    pub(crate) fn of(search: &Moves) -> Self {
        let scores = search.moves.iter().map(|rated| (rated.first.uci().into(), rated.score));
        Self {
            engine: search.engine.clone(),
            fingerprint: search.fingerprint.clone(),
            nodes: search.nodes,
            depth: search.depth,
            scores: scores.collect(),
        }
    }

    /// Returns whether this search rated the move, and found it good.
    pub(crate) fn rates_as_good(&self, uci: &str) -> bool {
        let Some(&score) = self.scores.get(uci) else { return false };
        let best = self.scores.values().max_by_key(|score| score_sort_key(**score));
        best.is_some_and(|best| is_good(score, *best))
    }
}

/// A score, with the budget of the search that gave it.
#[derive(Clone, Copy)]
struct SearchScore {
    nodes: Budget,
    score: Score,
}

/// One legal first move, with the searches that count towards its value.
pub(crate) struct FirstMove {
    /// The position after the move.
    pub(crate) after: Opening,
    /// The move's score in the first-moves search, if that search rated the move.
    direct_score: Option<SearchScore>,
    /// The move's reply searches, the shallowest first. There is one for each stage that the move
    /// has had. The shallowest always has a line, but a deeper one may not.
    pub(crate) reply_searches: Vec<Analysis>,
}

impl FirstMove {
    /// Creates the move that leads to `after`, with its shallowest reply search. Returns `None` if
    /// that search was too small to give a line.
    pub(crate) fn new(
        after: Opening,
        first_moves_search: Option<&FirstMovesSearch>,
        reply_search: Analysis,
    ) -> Option<Self> {
        if reply_search.best.is_empty() {
            return None;
        }
        let uci = after.played().uci();
        let direct_score = first_moves_search.and_then(|search| {
            let score = *search.scores.get(&uci)?;
            Some(SearchScore { nodes: search.nodes, score })
        });
        Some(Self { after, direct_score, reply_searches: vec![reply_search] })
    }

    pub(crate) fn uci(&self) -> &str {
        self.after.played().moves()[0].uci()
    }

    /// Returns the weighted mean of all searches of this move.
    pub(crate) fn value(&self) -> Score {
        weighted_mean(self.direct_score.into_iter().chain(self.reply_scores()))
    }

    /// Returns the weighted mean of the reply searches alone.
    pub(crate) fn value_by_replies(&self) -> Score {
        weighted_mean(self.reply_scores())
    }

    /// Returns the deepest reply search that has a line.
    pub(crate) fn deepest_reply_search(&self) -> &Analysis {
        self.reply_searches
            .iter()
            .rfind(|search| !search.best.is_empty())
            .unwrap_or(&self.reply_searches[0])
    }

    /// Returns the largest budget of any search that has rated this move.
    pub(crate) fn deepest_budget(&self) -> Budget {
        let reply_budget = self.deepest_reply_search().budget;
        self.direct_score.map_or(reply_budget, |direct| direct.nodes.max(reply_budget))
    }

    /// Returns whether the move's value rests on a single reply search.
    pub(crate) fn is_rough(&self) -> bool {
        self.direct_score.is_none() && self.reply_searches.len() == 1
    }

    /// Returns the score of the best reply in each reply search.
    fn reply_scores(&self) -> impl Iterator<Item = SearchScore> + Clone {
        self.reply_searches.iter().filter_map(|search| {
            // A reply search counts a mate from after the first move, so White needs one move more.
            let score = match search.best.first()?.score {
                Score::Mate(moves @ 1..) => Score::Mate(moves + 1),
                other => other,
            };
            Some(SearchScore { nodes: search.budget, score })
        })
    }
}

/// Sorts the moves from the highest value to the lowest. Ties are in alphabetical order of UCI.
pub(crate) fn sort_by_value(moves: &mut [FirstMove]) {
    moves.sort_by_cached_key(|first| {
        (Reverse(score_sort_key(first.value())), first.uci().to_owned())
    });
}

/// Returns whether a move of White's with this score is good, given the score of the best move.
pub(crate) fn is_good(score: Score, best: Score) -> bool {
    let (_loss, is_good) = assess_move(score, best, Colour::White);
    is_good
}

/// Averages the scores, weighting each by the square root of its budget.
///
/// If the deepest search found a mate, the result is that mate. Mates in other searches are
/// ignored.
fn weighted_mean(searches: impl Iterator<Item = SearchScore> + Clone) -> Score {
    if let Some(deepest) = searches.clone().max_by_key(|search| search.nodes)
        && let Score::Mate(_) = deepest.score
    {
        return deepest.score;
    }

    let mut weighted_sum = 0.0;
    let mut total_weight = 0.0;
    for search in searches {
        let Some(cp) = search.score.cp() else { continue };
        let weight = (search.nodes.get() as f64).sqrt();
        weighted_sum += weight * f64::from(cp);
        total_weight += weight;
    }
    Score::Cp((weighted_sum / total_weight).round() as i32)
}

/// Returns a key that sorts scores from the worst for White to the best: Black's mates, then
/// centipawns, then White's mates.
pub(crate) fn score_sort_key(score: Score) -> (i8, i32) {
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
        SearchScore, score_sort_key, weighted_mean,
    };

    #[test]
    fn white_prefers_a_quick_mate_and_a_late_loss() {
        let scores = [Mate(-1), Mate(-5), Cp(-900), Cp(0), Cp(900), Mate(5), Mate(1)];
        assert!(scores.map(score_sort_key).is_sorted_by(|worse, better| worse < better));
    }

    #[test]
    fn four_times_the_nodes_weigh_double_and_only_a_mate_in_the_deepest_search_counts() {
        let mean = |shallow: Score, deep: Score| {
            let searches = [
                SearchScore { nodes: Budget::of(1_000_000), score: shallow },
                SearchScore { nodes: Budget::of(4_000_000), score: deep },
            ];
            weighted_mean(searches.into_iter())
        };
        assert_eq!(mean(Cp(-30), Cp(60)), Cp(30));
        assert_eq!(mean(Mate(-9), Cp(60)), Cp(60));
        assert_eq!(mean(Cp(60), Mate(-9)), Mate(-9));
    }
}
