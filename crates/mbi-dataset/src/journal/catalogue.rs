//! The in-memory index of a journal: the location of each record, and the values of each search.

use std::{collections::BTreeMap, mem};

use mbi_positions::Pair;
use mbi_records::{Budget, Reading};
use rayon::prelude::*;

use crate::{
    Key, Record,
    segment::{SegmentId, Span},
};

/// The key of a search. Searches far outnumber other records, so they have a smaller key than
/// [`Key`].
type SearchKey = (Pair, Budget);

/// Where a record lies among a journal's files.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Location {
    pub(super) segment: SegmentId,
    pub(super) span: Span,
}

/// The part of a record that the catalogue keeps.
#[derive(Debug, Clone, Copy)]
pub(super) enum Summary {
    Search(SearchKey, SearchValues),
    Other(Key),
}

impl Summary {
    pub(super) fn of(record: &Record) -> Self {
        let Record::Search { pair, search, .. } = record else { return Self::Other(record.key()) };
        let published = search.value(Reading::Published);
        let completed = search.value(Reading::Completed);
        Self::Search((*pair, search.budget()), SearchValues { published, completed })
    }
}

/// A search's evaluation in centipawns under each [`Reading`]. It is `None` for a mate score or no
/// score.
#[derive(Debug, Clone, Copy)]
pub(super) struct SearchValues {
    published: Option<i32>,
    completed: Option<i32>,
}

impl SearchValues {
    fn get(self, reading: Reading) -> Option<i32> {
        if reading == Reading::Completed { self.completed } else { self.published }
    }
}

/// Two records with the same key, which must agree.
#[derive(Debug)]
pub(super) struct Duplicate {
    pub(super) key: Key,
    pub(super) first: Location,
    pub(super) second: Location,
}

#[derive(Debug, Clone, Copy)]
struct SearchEntry {
    location: Location,
    values: SearchValues,
}

/// Maps each key to the first record that has it.
#[derive(Debug, Default)]
pub(super) struct Catalogue {
    searches: BTreeMap<SearchKey, SearchEntry>,
    other_records: BTreeMap<Key, Location>,
    /// Searches that wait for [`Catalogue::index_pending`]. They arrive in random order, and
    /// inserting them one by one into a large tree would miss the processor's cache each time.
    pending_searches: Vec<(SearchKey, SearchEntry)>,
    duplicates: Vec<Duplicate>,
}

impl Catalogue {
    /// Adds a record. A search cannot be looked up until [`Catalogue::index_pending`] is called,
    /// while any other record can at once.
    pub(super) fn add(&mut self, summary: Summary, location: Location) {
        match summary {
            Summary::Search(key, values) => {
                self.pending_searches.push((key, SearchEntry { location, values }));
            }
            Summary::Other(key) => {
                let first = *self.other_records.entry(key).or_insert(location);
                self.note_if_duplicate(key, first, location);
            }
        }
    }

    /// Indexes the pending searches, and returns the duplicates among all records that were added
    /// since the last call.
    pub(super) fn index_pending(&mut self) -> Vec<Duplicate> {
        let mut pending = mem::take(&mut self.pending_searches);
        pending.par_sort_unstable_by_key(|(key, entry)| {
            (*key, entry.location.segment, entry.location.span.line_number)
        });

        let has_distinct_keys = pending.is_sorted_by(|(key, _), (next_key, _)| key < next_key);
        if self.searches.is_empty() && has_distinct_keys {
            // Building a tree in one go is quicker than inserting, and packs it tighter.
            self.searches = pending.into_iter().collect();
        } else {
            for ((pair, budget), entry) in pending {
                let first = self.searches.entry((pair, budget)).or_insert(entry).location;
                self.note_if_duplicate(Key::Search(pair, budget), first, entry.location);
            }
        }
        mem::take(&mut self.duplicates)
    }

    fn note_if_duplicate(&mut self, key: Key, first: Location, second: Location) {
        if first != second {
            self.duplicates.push(Duplicate { key, first, second });
        }
    }

    pub(super) fn value(&self, key: SearchKey, reading: Reading) -> Option<Option<i32>> {
        self.searches.get(&key).map(|entry| entry.values.get(reading))
    }

    pub(super) fn values(
        &self,
        reading: Reading,
    ) -> impl Iterator<Item = (Pair, Budget, Option<i32>)> {
        self.searches
            .iter()
            .map(move |(&(pair, budget), entry)| (pair, budget, entry.values.get(reading)))
    }

    pub(super) fn non_search_keys(&self) -> impl Iterator<Item = Key> {
        self.other_records.keys().copied()
    }

    pub(super) fn locate(&self, key: Key) -> Option<Location> {
        match key {
            Key::Search(pair, budget) => Some(self.searches.get(&(pair, budget))?.location),
            _ => self.other_records.get(&key).copied(),
        }
    }

    /// Returns one location for each distinct key.
    pub(super) fn locations(&self) -> impl Iterator<Item = Location> {
        let searches = self.searches.values().map(|entry| entry.location);
        searches.chain(self.other_records.values().copied())
    }
}
