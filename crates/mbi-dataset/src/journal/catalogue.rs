//! What memory holds of a journal: each record's place, and each search's values.

use std::collections::BTreeMap;

use mbi_positions::Pair;
use mbi_records::{Budget, Reading};
use rayon::prelude::*;

use crate::{Key, Record, segment::Span};

/// Where a record lies among a journal's files.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Location {
    pub(super) segment: u32,
    pub(super) span: Span,
}

/// What is kept of one record.
#[derive(Debug, Clone, Copy)]
pub(super) enum Summary {
    Search((Pair, Budget), Values),
    Other(Key),
}

impl Summary {
    pub(super) fn of(record: &Record) -> Self {
        let Record::Search { pair, search, .. } = record else { return Self::Other(record.key()) };
        let published = search.value(Reading::Published);
        let completed = search.value(Reading::Completed);
        Self::Search((*pair, search.budget()), Values { published, completed })
    }
}

/// A search's value by each reading.
#[derive(Debug, Clone, Copy)]
pub(super) struct Values {
    published: Option<i32>,
    completed: Option<i32>,
}

impl Values {
    fn by(self, reading: Reading) -> Option<i32> {
        if reading == Reading::Completed { self.completed } else { self.published }
    }
}

/// A second record of a key, which must agree with the first.
#[derive(Debug)]
pub(super) struct Repeat {
    pub(super) key: Key,
    pub(super) locations: [Location; 2],
}

type SearchEntry = ((Pair, Budget), (Location, Values));

#[derive(Debug, Default)]
pub(super) struct Catalogue {
    searches: BTreeMap<(Pair, Budget), (Location, Values)>,
    others: BTreeMap<Key, Location>,
    /// Searches that wait for [`Catalogue::file_new`]. They come shuffled, and a large tree would
    /// miss the cache on each of them.
    new_searches: Vec<SearchEntry>,
    repeats: Vec<Repeat>,
}

impl Catalogue {
    /// Takes a record in. It is sure to be found only after [`Catalogue::file_new`].
    pub(super) fn add(&mut self, summary: Summary, location: Location) {
        match summary {
            Summary::Search(key, values) => self.new_searches.push((key, (location, values))),
            Summary::Other(key) => {
                let first = *self.others.entry(key).or_insert(location);
                self.note_repeat(key, first, location);
            }
        }
    }

    /// Files what was added, and returns the records whose key had one already.
    pub(super) fn file_new(&mut self) -> Vec<Repeat> {
        let mut new = std::mem::take(&mut self.new_searches);
        new.par_sort_unstable_by_key(|(key, (at, _))| (*key, at.segment, at.span.line));
        if self.searches.is_empty() && new.is_sorted_by(|left, right| left.0 < right.0) {
            // Building a tree in one go is quicker than inserting, and packs it tighter.
            self.searches = BTreeMap::from_iter(new);
        } else {
            for (key, entry) in new {
                let (first, _) = *self.searches.entry(key).or_insert(entry);
                self.note_repeat(Key::Search(key.0, key.1), first, entry.0);
            }
        }
        std::mem::take(&mut self.repeats)
    }

    fn note_repeat(&mut self, key: Key, first: Location, location: Location) {
        if first != location {
            self.repeats.push(Repeat { key, locations: [first, location] });
        }
    }

    pub(super) fn value(&self, key: (Pair, Budget), reading: Reading) -> Option<Option<i32>> {
        self.searches.get(&key).map(|(_, values)| values.by(reading))
    }

    pub(super) fn values(
        &self,
        reading: Reading,
    ) -> impl Iterator<Item = (Pair, Budget, Option<i32>)> {
        self.searches.iter().map(move |(key, (_, values))| (key.0, key.1, values.by(reading)))
    }

    pub(super) fn other_keys(&self) -> impl Iterator<Item = Key> {
        self.others.keys().copied()
    }

    pub(super) fn locate(&self, key: Key) -> Option<Location> {
        match key {
            Key::Search(pair, budget) => self.searches.get(&(pair, budget)).map(|entry| entry.0),
            _ => self.others.get(&key).copied(),
        }
    }

    /// One location for each distinct record.
    pub(super) fn locations(&self) -> impl Iterator<Item = Location> {
        let searches = self.searches.values().map(|(location, _)| location);
        searches.chain(self.others.values()).copied()
    }
}
