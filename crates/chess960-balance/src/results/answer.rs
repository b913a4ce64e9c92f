//! The one thing to say of a pair, out of all that is known of it.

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

/// Who is better in one pair of back ranks, and by how much.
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
    /// The words to quote, which name the pair. They speak of the search, or else of the estimate. For
    /// two equal ranks in the built-in data, they are those of the [start](Start::sentence).
    pub sentence: String,
    /// The search of this pair to go by, unless its estimate says more.
    pub searched: Option<SearchedPair>,
    /// Its estimate, which is always from the built-in data. In JSON its fields stand beside the others.
    #[serde(flatten)]
    pub estimate: Estimate,
    /// Where the search comes from, or else the estimate. In JSON it is one line.
    #[serde(serialize_with = "as_text")]
    pub source: Provenance,
}

fn as_text<S: Serializer>(source: &Provenance, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(source)
}

/// The number that answers for a pair.
pub(crate) enum Leader {
    /// A search among the values that were asked.
    Own(SearchedPair),
    /// A search in some other part of the built-in data.
    BuiltIn(BuiltinSearch),
    Estimate,
}

impl Leader {
    fn among_builtin(pair: Pair) -> Self {
        builtin_search(pair).map_or(Self::Estimate, Self::BuiltIn)
    }
}

impl PairAnswer {
    /// What the built-in data says of any of the 921,600 pairs. It needs no engine and cannot fail.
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
        // A start has one verdict in the built-in data, whichever way it is looked up.
        let sentence = match pair.symmetric() {
            Some(sp) if search.is_builtin => Start::of(sp).sentence(),
            _ => sentence::of_search(pair, &search.engine, search.nodes, search.eval_cp),
        };
        Self { sentence, searched: Some(search), estimate: Estimates::fitted().get(pair), source }
    }
}

impl Values {
    /// The answer for any pair, whether these values have it or not. One of their searches comes
    /// first, then the deepest built-in search, and then the estimate.
    ///
    /// # Errors
    ///
    /// Fails unless these values are searched pairs.
    pub fn answer(&self, pair: Pair) -> Result<PairAnswer> {
        Ok(match self.leader(self.pairs()?, pair) {
            Leader::Own(search) => PairAnswer::of_search(pair, search, self.provenance().clone()),
            Leader::BuiltIn(_) | Leader::Estimate => PairAnswer::of(pair),
        })
    }

    /// Which number answers for a pair. `pairs` are these values' own.
    pub(crate) fn leader(&self, pairs: &Pairs, pair: Pair) -> Leader {
        let builtin = Leader::among_builtin(pair);
        let Some(own) = pairs.entry(pair) else { return builtin };
        let own_leads = match &builtin {
            Leader::BuiltIn(other) => self.precedence.prefers_own(own.nodes, Some(other.nodes)),
            _ => self.precedence.prefers_own(own.nodes, Some(Screen::NODES_TO_OUTRANK)),
        };
        if !own_leads {
            return builtin;
        }
        Leader::Own(SearchedPair {
            eval_cp: own.cp,
            nodes: own.nodes,
            engine: pairs.engine_info.engine.clone(),
            is_builtin: self.provenance().origin == Origin::BuiltIn,
        })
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
            answer.searched.and_then(|found| found.nodes)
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
    fn a_start_has_one_verdict_also_as_a_pair() {
        for start in Start::all().step_by(7) {
            assert_eq!(PairAnswer::of(start.sp().into()).sentence, start.sentence());
        }
    }
}
