//! The one thing to say of a pair, out of all that is known of it.

use mbi_positions::Pair;
use serde::Serialize;

use crate::base::error::Result;
use crate::base::sentence;
use crate::results::estimates::Estimates;
use crate::results::estimates::rows::Estimate;
use crate::results::pairs::Pairs;
use crate::results::pairs::row::PairRow;
use crate::results::searched::{SearchedPair, builtin_search};
use crate::run::Run;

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

#[cfg(test)]
mod tests {
    use mbi_records::Budget;

    use super::*;
    use crate::results::searched::builtin_searches;
    use crate::run::builtin::BuiltinPart;

    #[test]
    fn a_deeper_search_comes_before_the_estimate() {
        let [shortlist, sample] =
            [BuiltinPart::Pairs, BuiltinPart::Sample].map(|part| part.open().unwrap());
        let budget_of = |pair| {
            let answer = shortlist.answer(pair).unwrap();
            assert_eq!(answer.estimate.pair(), pair);
            assert_eq!(answer.sentence.contains("estimate"), answer.searched.is_none());
            assert_eq!(answer.searched.as_ref(), builtin_searches().unwrap().get(&pair));
            answer.searched.and_then(|found| found.nodes).map(Budget::get)
        };
        assert_eq!(budget_of("0/0".parse().unwrap()), Some(8_000_000));
        assert_eq!(budget_of("80/80".parse().unwrap()), Some(400_000_000));
        let sampled = sample.pairs().unwrap().rows().next().unwrap().unwrap();
        assert_eq!(budget_of(sampled.pair()), Some(1_000_000));
        assert_eq!(budget_of("123/777".parse().unwrap()), None);
        for row in shortlist.pairs().unwrap().rows().map(Result::unwrap) {
            assert!(budget_of(row.pair()) >= row.nodes.map(Budget::get), "{}", row.pair());
        }
    }
}
