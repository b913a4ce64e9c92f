//! The one thing to say of a pair, out of all that is known of it.

use std::collections::BTreeMap;

use mbi_positions::Pair;
use mbi_records::Budget;
use serde::Serialize;

use crate::base::error::Result;
use crate::base::sentence;
use crate::results::estimates::Estimates;
use crate::results::estimates::rows::Estimate;
use crate::results::pairs::Pairs;
use crate::results::pairs::row::PairRow;
use crate::run::Run;
use crate::run::builtin::BuiltinPart;

/// The built-in runs that have values by the method's engine, the deepest first.
const SEARCHED_PARTS: [BuiltinPart; 3] =
    [BuiltinPart::Index, BuiltinPart::Pairs, BuiltinPart::Sample];

/// Who is better in one pair, and by how much. See [`Run::answer`].
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct PairAnswer {
    /// One sentence to quote, which names the pair. It speaks of the search, or else of the estimate.
    pub sentence: String,
    /// The search of this pair to go by, unless its estimate says more.
    pub searched: Option<SearchedPair>,
    /// Its estimate. In JSON its fields stand beside the others.
    #[serde(flatten)]
    pub estimate: Estimate,
}

/// The result of one search of a pair.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct SearchedPair {
    /// Centipawns from White's side. A mate score, or a search without a reading, has none.
    pub eval_cp: Option<i32>,
    /// The budget, unless a table leaves it unsaid.
    pub nodes: Option<Budget>,
    /// The engine's name.
    pub engine: String,
    /// Whether it is from the built-in data.
    pub is_builtin: bool,
}

impl Run {
    /// The answer for any pair, whether this run has searched it or not.
    ///
    /// The run's own search comes first. Next comes the deepest built-in search, and then the estimate.
    ///
    /// ```
    /// use chess960_balance::BuiltinPart;
    ///
    /// let answer = BuiltinPart::Pairs.open()?.answer("518/518".parse()?)?;
    /// assert!(answer.sentence.contains("SP 518") && answer.searched.is_some());
    /// # Ok::<(), chess960_balance::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails for an index, or if a record can no longer be read from the folder.
    pub fn answer(&self, pair: Pair) -> Result<PairAnswer> {
        self.pairs()?.answer(pair)
    }

    fn searched(&self, nodes: Budget, eval_cp: Option<i32>) -> SearchedPair {
        let (nodes, engine) = (Some(nodes), self.engine().name.clone());
        SearchedPair { eval_cp, nodes, engine, is_builtin: true }
    }
}

impl Pairs {
    /// The answer for any pair. One of these comes first, then the deepest built-in search, and then
    /// the estimate.
    ///
    /// # Errors
    ///
    /// Fails if a record can no longer be read from the folder.
    pub fn answer(&self, pair: Pair) -> Result<PairAnswer> {
        let searched =
            match self.history(pair)?.pop().filter(|_| !self.run().is_some_and(Run::is_builtin)) {
                Some(PairRow { eval_cp, nodes, engine, .. }) => {
                    Some(SearchedPair { eval_cp, nodes, engine, is_builtin: false })
                }
                None => builtin_search(pair)?,
            };
        let estimate = Estimates::builtin()?.get(pair);
        let sentence = match &searched {
            Some(found) => sentence::of_search(pair, &found.engine, found.nodes, found.eval_cp),
            None => estimate.sentence(),
        };
        Ok(PairAnswer { sentence, searched, estimate })
    }
}

pub(crate) fn builtin_search(pair: Pair) -> Result<Option<SearchedPair>> {
    // The index is the largest part to unpack, and has only equal ranks.
    for part in &SEARCHED_PARTS[usize::from(pair.symmetric().is_none())..] {
        let run = part.opened()?;
        let nodes = run.full_budget();
        if let Some(value) = run.journal.value(pair, nodes, run.reading()) {
            return Ok(Some(run.searched(nodes, value)));
        }
    }
    Ok(None)
}

/// Every pair that a built-in run has searched, with the deepest of those searches.
pub(crate) fn builtin_searches() -> Result<BTreeMap<Pair, SearchedPair>> {
    let mut searches = BTreeMap::new();
    for part in SEARCHED_PARTS {
        let run = part.opened()?;
        let full_budget = run.full_budget();
        let deepest =
            run.journal.values(run.reading()).filter(|(_, nodes, _)| *nodes == full_budget);
        for (pair, nodes, value) in deepest {
            searches.entry(pair).or_insert_with(|| run.searched(nodes, value));
        }
    }
    Ok(searches)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_deeper_search_comes_before_the_estimate() {
        let [hunt, sample] =
            [BuiltinPart::Pairs, BuiltinPart::Sample].map(|part| part.open().unwrap());
        let first_of = |run: &Run| run.pairs().unwrap().rows().next().unwrap().unwrap();
        let budget_of = |pair| {
            let answer = hunt.answer(pair).unwrap();
            assert_eq!(answer.estimate.pair(), pair);
            assert_eq!(answer.sentence.contains("estimate"), answer.searched.is_none());
            assert_eq!(answer.searched.as_ref(), builtin_searches().unwrap().get(&pair));
            answer.searched.and_then(|found| found.nodes).map(Budget::get)
        };
        assert_eq!(budget_of("518/518".parse().unwrap()), Some(8_000_000));
        assert_eq!(budget_of(first_of(&hunt).pair()), Some(4_000_000));
        assert_eq!(budget_of(first_of(&sample).pair()), Some(1_000_000));
        assert_eq!(budget_of("123/777".parse().unwrap()), None);
    }
}
