mod catalogue;
mod writing;

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, PoisonError},
};

use catalogue::{Catalogue, Location, Repeat, Summary};
use mbi_positions::Pair;
use mbi_records::{Analysis, Budget, Game, GameSpec, Reading, Search};
use rayon::prelude::*;
use writing::Home;

use crate::{
    AnalysisKey, DatasetError, Key, Record, RecordPlace, line,
    origin::{Origin, Owner},
    segment::{Fetcher, Segment, Span, journal_files},
    writer::Writer,
};

/// The set of a run's records. Memory holds only each record's place and each search's values; the
/// rest is read when asked for.
#[derive(Debug, Default)]
pub struct Journal {
    /// Where new records go. Built-in data has no such place.
    home: Option<Home>,
    segments: Vec<Segment>,
    catalogue: Catalogue,
    damaged: Vec<RecordPlace>,
    fetcher: Mutex<Fetcher>,
    writer: Option<(u32, Writer)>,
}

/// What one line of a file turns out to be.
enum Content {
    Record(Summary),
    Foreign,
    Damaged,
    Blank,
}

impl Content {
    fn of(line: &[u8], segment: &Segment) -> Self {
        let Some(body) = line::unseal(line) else {
            return if line.trim_ascii().is_empty() { Self::Blank } else { Self::Damaged };
        };
        match line::record_in(body) {
            None => Self::Damaged,
            Some(_) if segment.embedded.is_none() && !segment.owner.admits(body) => Self::Foreign,
            Some(record) => Self::Record(Summary::of(&record)),
        }
    }
}

impl Journal {
    /// Reads a run folder's journal, without blocking or being blocked by its writers. A record that
    /// is not from the engine of the folder's manifest is an error.
    pub fn open(run_folder: &Path) -> Result<Self, DatasetError> {
        let mut journal = Self { home: Some(Home::open(run_folder)?), ..Self::default() };
        journal.refresh()?;
        Ok(journal)
    }

    /// Reads the contents of one journal file, which then lives only in memory.
    pub fn of_lines(contents: Vec<u8>) -> Result<Self, DatasetError> {
        let mut journal = Self::default();
        journal.add_segment("built-in data".into(), Some(contents.into()), Arc::default());
        journal.read_segments(0)?;
        Ok(journal)
    }

    /// A journal of these records that lives only in memory.
    pub fn of_records(records: &[Record]) -> Result<Self, DatasetError> {
        let lines: String =
            records.iter().map(|record| line::seal(&line::body_of(record))).collect();
        Self::of_lines(lines.into())
    }

    /// Reads what other writers have added. A file that has gone or shrunk is an error.
    pub fn refresh(&mut self) -> Result<(), DatasetError> {
        self.keep_in_place()?;
        if let Some(Home { path, owner, .. }) = &self.home {
            self.find_segments(&path.clone(), &Arc::clone(owner))?;
        }
        self.read_segments(0)
    }

    /// The lines that fail their checksum or hold no record. They count as never stored.
    pub fn damaged(&self) -> &[RecordPlace] {
        &self.damaged
    }

    /// A search's value: `None` if it is not stored, and `Some(None)` if it has no value.
    pub fn value(&self, pair: Pair, budget: Budget, reading: Reading) -> Option<Option<i32>> {
        self.catalogue.value((pair, budget), reading)
    }

    /// Each search with its value, in order of pair and then budget.
    pub fn values(&self, reading: Reading) -> impl Iterator<Item = (Pair, Budget, Option<i32>)> {
        self.catalogue.values(reading)
    }

    /// The keys of all records but searches, in order.
    pub fn other_keys(&self) -> impl Iterator<Item = Key> {
        self.catalogue.other_keys()
    }

    /// Whether a record with this key is stored.
    pub fn contains(&self, key: Key) -> bool {
        self.catalogue.locate(key).is_some()
    }

    /// The record with this key.
    pub fn get(&self, key: Key) -> Result<Option<Record>, DatasetError> {
        self.catalogue.locate(key).map(|location| self.fetch(key, location)).transpose()
    }

    /// The search of `pair` at `budget`.
    pub fn search(&self, pair: Pair, budget: Budget) -> Result<Option<Search>, DatasetError> {
        Ok(match self.get(Key::Search(pair, budget))? {
            Some(Record::Search { search, .. }) => Some(search),
            _ => None,
        })
    }

    /// The analysis of `pair` that `key` decides.
    pub fn analysis(&self, pair: Pair, key: AnalysisKey) -> Result<Option<Analysis>, DatasetError> {
        Ok(match self.get(Key::Analysis(pair, key))? {
            Some(Record::Analysis { analysis, .. }) => Some(analysis),
            _ => None,
        })
    }

    /// The game from `pair` that `spec` decides.
    pub fn game(&self, pair: Pair, spec: GameSpec) -> Result<Option<Game>, DatasetError> {
        Ok(match self.get(Key::Game(pair, spec))? {
            Some(Record::Game { game, .. }) => Some(game),
            _ => None,
        })
    }

    fn find_segments(&mut self, run_folder: &Path, owner: &Arc<Owner>) -> Result<(), DatasetError> {
        let mut paths = BTreeSet::from_iter(journal_files(run_folder)?);
        for known in &self.segments {
            paths.remove(&known.path);
        }
        for path in paths {
            self.add_segment(path, None, Arc::clone(owner));
        }
        Ok(())
    }

    fn add_segment(
        &mut self,
        path: PathBuf,
        embedded: Option<Arc<Vec<u8>>>,
        owner: Arc<Owner>,
    ) -> u32 {
        self.segments.push(Segment { path, embedded, owner, last: Span::default() });
        self.segments.len() as u32 - 1
    }

    /// Reads what is new in each segment from `first` on.
    fn read_segments(&mut self, first: u32) -> Result<(), DatasetError> {
        (first..self.segments.len() as u32).try_for_each(|id| self.read_segment(id))?;
        self.file_new_records()
    }

    fn read_segment(&mut self, id: u32) -> Result<(), DatasetError> {
        let segment = self.segments[id as usize].clone();
        let mut lines = segment.unread().map_err(|cause| segment.read_error(cause))?;
        while let Some(block) = lines.next_block().map_err(|cause| segment.read_error(cause))? {
            let contents: Vec<_> =
                block.par_iter().map(|line| Content::of(line, &segment)).collect();
            for (line, content) in block.iter().zip(contents) {
                let location = self.advance(id, line.len());
                match content {
                    Content::Record(summary) => self.catalogue.add(summary, location),
                    Content::Damaged => self.damaged.push(self.place(location)),
                    Content::Blank => {}
                    Content::Foreign => {
                        let stated = line::unseal(line).and_then(Origin::stated_in);
                        return Err(segment.owner.refuse(self.place(location), stated.as_ref()));
                    }
                }
            }
        }
        Ok(())
    }

    fn advance(&mut self, segment: u32, length: usize) -> Location {
        let last = &mut self.segments[segment as usize].last;
        *last = last.followed_by(length);
        Location { segment, span: *last }
    }

    /// Makes the new records findable, and checks that those of one key agree.
    fn file_new_records(&mut self) -> Result<(), DatasetError> {
        for Repeat { key, locations: [first, second] } in self.catalogue.file_new() {
            if !self.fetch(key, first)?.agrees_with(&self.fetch(key, second)?) {
                let places = [self.place(first), self.place(second)];
                return Err(DatasetError::Conflict(key, places.into()));
            }
        }
        Ok(())
    }

    fn fetch(&self, key: Key, location: Location) -> Result<Record, DatasetError> {
        // A file that was replaced may have another sound record at the same place.
        self.with_body(location, |body| line::record_in(body).filter(|record| record.key() == key))
    }

    /// Reads a line that was sound before. If `read` finds nothing in it, it has changed since.
    fn with_body<T>(
        &self,
        location: Location,
        read: impl FnOnce(&str) -> Option<T>,
    ) -> Result<T, DatasetError> {
        let segment = &self.segments[location.segment as usize];
        let fetcher = || self.fetcher.lock().unwrap_or_else(PoisonError::into_inner);
        let line = fetcher().fetch(location.segment, segment, location.span);
        let line = line.map_err(|cause| segment.read_error(cause))?;
        line::unseal(&line)
            .filter(|body| segment.embedded.is_some() || segment.owner.admits(body))
            .and_then(read)
            .ok_or_else(|| DatasetError::Changed(self.place(location)))
    }

    fn forget_open_files(&mut self) {
        self.fetcher = Mutex::default();
    }

    fn place(&self, location: Location) -> RecordPlace {
        let path = self.segments[location.segment as usize].path.clone();
        RecordPlace { path, line: location.span.line }
    }
}
