//! A hunt's sequence of pairs, read from its journal.
//!
//! Each pair first gets an attempt, which is given up if it strays. Where the pairs run out, those
//! that were given up come a second time for a full search, so that none that fits is missed.

use std::collections::{BTreeMap, BTreeSet};

use mbi_dataset::{Journal, Key, Record};
use mbi_positions::Pair;

use crate::base::error::Result;
use crate::base::goal::Measures;
use crate::plan::hunt::StoredHunt;

/// One place in the sequence.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Turn {
    pub(crate) pair: Pair,
    pub(crate) is_second: bool,
}

/// How a turn ended.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Tried {
    GivenUp,
    Finished(Measures),
}

/// The pairs that have had a turn.
#[derive(Default)]
pub(crate) struct Seen(BTreeSet<Pair>);

impl Seen {
    pub(crate) fn turn(&mut self, pair: Pair) -> Turn {
        Turn { pair, is_second: !self.0.insert(pair) }
    }
}

/// The searches that count: those of the sequence up to its last wanted find or the first turn not
/// yet taken. Which of the later ones got done depends on timing.
#[derive(Default)]
pub(crate) struct Counted {
    /// Those that were not given up.
    pub(crate) finished: BTreeMap<Pair, Measures>,
    pub(crate) found: usize,
}

impl StoredHunt {
    pub(crate) fn tried(&self, turn: Turn, journal: &Journal) -> Result<Option<Tried>> {
        if !turn.is_second && journal.contains(Key::StoppedSearch(turn.pair, self.nodes)) {
            return Ok(Some(Tried::GivenUp));
        }
        let search = journal.search(turn.pair, self.nodes)?;
        Ok(search.map(|search| Tried::Finished(Measures::of(search.line(self.reading)))))
    }

    pub(crate) fn is_find(&self, tried: Tried) -> bool {
        matches!(tried, Tried::Finished(measures) if self.goal().miss(measures).is_some())
    }

    pub(crate) fn counted(&self, journal: &Journal) -> Result<Counted> {
        let (mut counted, mut seen) = (Counted::default(), Seen::default());
        for number in 0.. {
            let Some(Record::Batch { pairs, .. }) = journal.get(Key::Batch(number))? else { break };
            for pair in pairs {
                let tried = self.tried(seen.turn(pair), journal)?;
                let Some(tried) = tried.filter(|_| counted.found < self.want) else {
                    return Ok(counted);
                };
                // A damaged record can make a pair end at its first turn that also has a second.
                if let Tried::Finished(measures) = tried
                    && counted.finished.insert(pair, measures).is_none()
                {
                    counted.found += usize::from(self.is_find(tried));
                }
            }
        }
        Ok(counted)
    }

    /// Whether every pair has been searched in full, and too few were finds.
    pub(crate) fn has_run_out(&self, counted: &Counted) -> bool {
        counted.found < self.want && counted.finished.len() == self.sides.size()
    }
}
