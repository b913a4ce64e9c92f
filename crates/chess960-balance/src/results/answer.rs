//! The answer to a look-up of a pair, chosen from the user's search, a built-in search and the
//! estimate.

use mbi_positions::Pair;
use serde::{Serialize, Serializer};

use crate::base::error::Result;
use crate::base::provenance::{Origin, Provenance};
use crate::base::{method, sentence};
use crate::results::estimates::Estimates;
use crate::results::estimates::rows::Estimate;
use crate::results::pairs::Pairs;
use crate::results::searched::{BuiltinSearch, SearchedPair, builtin_search};
use crate::results::start::Start;
use crate::results::values::Values;
use crate::run::screen::Screen;

/// Which side is better in one pair of back ranks, and by how much.
///
/// ```
/// use chess960_balance::PairAnswer;
///
/// let answer = PairAnswer::of("123/777".parse()?);
/// println!("{} Its estimate is {} cp.", answer.sentence, answer.estimate.estimate_cp);
/// # Ok::<(), chess960_balance::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct PairAnswer {
    /// The answer in plain words. It reports the search if there is one, and otherwise the
    /// estimate. For two equal back ranks in the built-in data, it is [`Start::sentence`].
    pub sentence: String,
    /// The search that the answer is based on, or `None` if it is based on the estimate.
    pub searched: Option<SearchedPair>,
    /// The pair's estimate, which is always from the built-in data. JSON flattens its fields into
    /// the answer.
    #[serde(flatten)]
    pub estimate: Estimate,
    /// Where the search comes from, or else the estimate. In JSON it is one line of text.
    #[serde(serialize_with = "serialize_as_text")]
    pub source: Provenance,
}

fn serialize_as_text<S: Serializer>(source: &Provenance, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(source)
}

/// The number that the answer for a pair is based on.
pub(crate) enum AnswerBasis {
    /// A search in the values that were queried.
    Own(SearchedPair),
    /// A search in another part of the built-in data.
    BuiltIn(BuiltinSearch),
    /// The pair's estimate.
    Estimate,
}

impl PairAnswer {
    /// Looks up any of the 921,600 pairs in the built-in data. This needs no engine and cannot
    /// fail.
    pub fn of(pair: Pair) -> Self {
        match builtin_search(pair) {
            Some(search) => Self::of_builtin_search(pair, search),
            None => Self::of_estimate(pair),
        }
    }

    fn of_estimate(pair: Pair) -> Self {
        let estimates = Estimates::fitted();
        let estimate = estimates.get(pair);
        let source = estimates.provenance();
        Self { sentence: estimate.sentence(), searched: None, estimate, source }
    }

    fn of_builtin_search(pair: Pair, search: BuiltinSearch) -> Self {
        let run = search.part.run();
        let setting = format!("{}, {} nodes, {}", run.engine().name, search.nodes, run.options());
        let source = Provenance::new(Origin::BuiltIn, setting, method::SEARCH_LIMITS);
        Self::of_search(pair, search.into(), source)
    }

    fn of_search(pair: Pair, search: SearchedPair, source: Provenance) -> Self {
        // A built-in start must get the same sentence whether it is looked up as a start or as a
        // pair.
        let sentence = match pair.symmetric() {
            Some(sp) if search.is_builtin => Start::of(sp).sentence(),
            _ => sentence::of_search(pair, &search.engine, search.nodes, search.eval_cp),
        };
        Self { sentence, searched: Some(search), estimate: Estimates::fitted().get(pair), source }
    }
}

impl Values {
    /// Returns the answer for any pair, even if these values do not cover it. The answer uses a
    /// search from these values if there is one, or else the deepest built-in search, or else the
    /// estimate. For the built-in pairs, and for values from
    /// [`Sources::look_up_pairs`](crate::Sources::look_up_pairs) without a named source, a deeper
    /// built-in search comes first.
    ///
    /// # Errors
    ///
    /// Fails unless these values are searched pairs.
    pub fn answer(&self, pair: Pair) -> Result<PairAnswer> {
        Ok(match self.answer_basis(self.pairs()?, pair) {
            AnswerBasis::Own(search) => {
                PairAnswer::of_search(pair, search, self.provenance().clone())
            }
            AnswerBasis::BuiltIn(_) | AnswerBasis::Estimate => PairAnswer::of(pair),
        })
    }

    /// Chooses the number that the answer for `pair` is based on. `pairs` must be these values'
    /// pairs.
    pub(crate) fn answer_basis(&self, pairs: &Pairs, pair: Pair) -> AnswerBasis {
        let builtin = builtin_search(pair);
        let budget_to_match = builtin.map_or(Screen::NODES_TO_OUTRANK, |search| search.nodes);
        if let Some(entry) = pairs.entry(pair)
            && self.precedence.prefers_source(entry.nodes, Some(budget_to_match))
        {
            return AnswerBasis::Own(SearchedPair {
                eval_cp: entry.cp,
                nodes: entry.nodes,
                engine: pairs.engine_info.engine.clone(),
                is_builtin: self.provenance().origin == Origin::BuiltIn,
            });
        }
        builtin.map_or(AnswerBasis::Estimate, AnswerBasis::BuiltIn)
    }
}

#[cfg(test)]
mod tests {
    use mbi_records::{Budget, Reading};

    use super::*;
    use crate::run::builtin::BuiltinPart;

    #[test]
    fn a_deeper_search_comes_before_the_estimate() {
        let shortlist = BuiltinPart::Pairs.run().values().unwrap();
        let budget_of = |pair| {
            let answer = shortlist.answer(pair).unwrap();
            assert_eq!(answer.estimate.pair(), pair);
            assert_eq!(answer.sentence.contains("estimate"), answer.searched.is_none());
            assert_eq!(answer.searched, PairAnswer::of(pair).searched);
            assert_eq!(answer.source.origin, Origin::BuiltIn);
            answer.searched.and_then(|search| search.nodes)
        };
        assert_eq!(budget_of("123/777".parse().unwrap()), None);
        for part in [BuiltinPart::Pairs, BuiltinPart::Sample, BuiltinPart::FullBudget] {
            for (pair, nodes, _) in part.journal().values(Reading::default()) {
                assert!(budget_of(pair) >= Some(nodes), "{pair} in {part}");
            }
        }
        assert!(budget_of("0/0".parse().unwrap()) >= Some(Budget::of(8_000_000)));
    }

    #[test]
    fn a_start_gets_the_same_sentence_when_looked_up_as_a_pair() {
        for start in Start::all().step_by(7) {
            assert_eq!(PairAnswer::of(start.sp().into()).sentence, start.sentence());
        }
    }
}
