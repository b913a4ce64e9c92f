//! A hunt's sequence of trials, as its journal records it.
//!
//! A hunt tries pairs until enough of them meet its goal, and each such pair is a *find*. The
//! sequence is stored in numbered batches of pairs. A pair's first *trial* is an attempt: a search
//! that is given up if its score strays from the goal. If the pairs run out, each pair that was
//! given up gets a *retry* with a full search, so that no pair which meets the goal is missed.

use std::collections::{BTreeMap, BTreeSet};

use mbi_dataset::{Journal, Key, Record};
use mbi_positions::Pair;

use crate::base::error::Result;
use crate::base::goal::SearchMetrics;
use crate::plan::hunt::StoredHunt;

/// One entry of the sequence.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Trial {
    pub(crate) pair: Pair,
    /// Whether the pair came earlier in the sequence too, and so now gets a full search.
    pub(crate) is_retry: bool,
}

/// How a trial ended.
#[derive(Debug, Clone, Copy)]
pub(crate) enum TrialResult {
    GivenUp,
    Finished(SearchMetrics),
}

/// The pairs that have had a trial so far.
#[derive(Default)]
pub(crate) struct SeenPairs(BTreeSet<Pair>);

impl SeenPairs {
    /// Marks `pair` as seen, and returns its trial at this point of the sequence.
    pub(crate) fn next_trial(&mut self, pair: Pair) -> Trial {
        let is_new = self.0.insert(pair);
        Trial { pair, is_retry: !is_new }
    }
}

/// The searches that count towards a hunt's result.
///
/// They are the sequence up to the last wanted find, or up to the first trial without a result.
/// Later searches do not count, because timing decides which of them were done.
#[derive(Default)]
pub(crate) struct CountedSearches {
    /// The searches that were not given up.
    pub(crate) finished: BTreeMap<Pair, SearchMetrics>,
    /// How many of the finished searches are finds.
    pub(crate) find_count: usize,
}

impl StoredHunt {
    /// Returns the result of `trial`, if the journal holds it.
    pub(crate) fn trial_result(
        &self,
        trial: Trial,
        journal: &Journal,
    ) -> Result<Option<TrialResult>> {
        if !trial.is_retry && journal.contains(Key::StoppedSearch(trial.pair, self.nodes)) {
            return Ok(Some(TrialResult::GivenUp));
        }
        let search = journal.search(trial.pair, self.nodes)?;
        Ok(search.map(|search| TrialResult::Finished(SearchMetrics::of(search.line(self.reading)))))
    }

    /// Returns whether a finished search with these metrics meets the goal.
    pub(crate) fn is_find(&self, metrics: SearchMetrics) -> bool {
        self.goal().distance_if_met(metrics).is_some()
    }

    /// Walks the stored sequence, and returns the searches that count.
    pub(crate) fn counted_searches(&self, journal: &Journal) -> Result<CountedSearches> {
        let mut counted = CountedSearches::default();
        let mut seen = SeenPairs::default();
        for number in 0.. {
            let Some(Record::Batch { pairs, .. }) = journal.get(Key::Batch(number))? else { break };
            for pair in pairs {
                let Some(result) = self.trial_result(seen.next_trial(pair), journal)? else {
                    return Ok(counted);
                };
                if counted.find_count >= self.want {
                    return Ok(counted);
                }
                if let TrialResult::Finished(metrics) = result {
                    // Count each pair once. A pair can finish twice if the record of its given-up
                    // attempt is damaged, since its retry's search then answers both trials.
                    let is_new = counted.finished.insert(pair, metrics).is_none();
                    if is_new && self.is_find(metrics) {
                        counted.find_count += 1;
                    }
                }
            }
        }
        Ok(counted)
    }

    /// Returns whether every pair has been searched in full, and too few were finds.
    pub(crate) fn has_run_out(&self, counted: &CountedSearches) -> bool {
        counted.find_count < self.want && counted.finished.len() == self.sides.size()
    }
}
