//! The journal: all the records of a run, read from any number of append-only files.
//!
//! Each writer appends to a file of its own, so writers never wait for each other. Such a file,
//! together with how far it has been read, is a *segment*. This module reads the files, `catalogue`
//! indexes their records, and `writing` adds to them.

mod catalogue;
mod run_folder;
mod writing;

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, PoisonError},
};

use catalogue::{Catalogue, Duplicate, Location, Summary};
use mbi_positions::Pair;
use mbi_records::{Analysis, Budget, Game, GameSpec, Reading, Search};
use rayon::prelude::*;
use run_folder::RunFolder;

use crate::{
    AnalysisKey, DatasetError, Key, Record, RecordPlace,
    layout::journal_files,
    line,
    origin::{Origin, OriginPolicy},
    segment::{LineFetcher, Segment, SegmentId, Span},
    writer::Writer,
};

/// The set of a run's records.
///
/// Memory holds only the location of each record and each search's evaluation in centipawns, which
/// is called its *value*. A full record is read from its file when it is asked for.
#[derive(Debug, Default)]
pub struct Journal {
    /// The folder to which new records go. A journal that lives only in memory has none.
    folder: Option<RunFolder>,
    segments: Vec<Segment>,
    catalogue: Catalogue,
    damaged: Vec<RecordPlace>,
    fetcher: Mutex<LineFetcher>,
    /// The segment that this process appends to, with its writer. The first append creates it.
    writer: Option<(SegmentId, Writer)>,
}

/// What one line of a journal file holds.
enum ParsedLine {
    Record(Summary),
    /// A valid record that is not known to be from the run's engine.
    Foreign,
    Damaged,
    Blank,
}

impl ParsedLine {
    fn parse(line: &[u8], segment: &Segment) -> Self {
        let Some(body) = line::decode(line) else {
            return if line.trim_ascii().is_empty() { Self::Blank } else { Self::Damaged };
        };
        let Some(record) = line::parse_body(body) else { return Self::Damaged };
        if segment.admits(body) { Self::Record(Summary::of(&record)) } else { Self::Foreign }
    }
}

impl Journal {
    /// Reads a run folder's journal, without blocking or being blocked by its writers. A record
    /// that is not from the engine of the folder's manifest is an error.
    pub fn open(run_folder: &Path) -> Result<Self, DatasetError> {
        let mut journal = Self { folder: Some(RunFolder::open(run_folder)?), ..Self::default() };
        journal.refresh()?;
        Ok(journal)
    }

    /// Creates a read-only journal in memory from the contents of one journal file.
    pub fn from_lines(contents: Vec<u8>) -> Result<Self, DatasetError> {
        let mut journal = Self::default();
        journal.add_segment("built-in data".into(), Some(contents.into()), Arc::default());
        journal.read_segments(0)?;
        Ok(journal)
    }

    /// Creates a read-only journal in memory from these records.
    pub fn from_records(records: &[Record]) -> Result<Self, DatasetError> {
        let lines: String =
            records.iter().map(|record| line::encode(&line::to_body(record))).collect();
        Self::from_lines(lines.into())
    }

    /// Reads what other writers have added. A file that has gone or shrunk is an error.
    pub fn refresh(&mut self) -> Result<(), DatasetError> {
        self.ensure_attached()?;
        if let Some(folder) = &self.folder {
            let path = folder.path.clone();
            let policy = Arc::clone(&folder.policy);
            self.discover_segments(&path, &policy)?;
        }
        self.read_segments(0)
    }

    /// Returns the lines that fail their checksum or hold no record. They count as never stored.
    pub fn damaged(&self) -> &[RecordPlace] {
        &self.damaged
    }

    /// Returns a search's value: `None` if the search is not stored, and `Some(None)` if it is
    /// stored but has a mate score or no score.
    pub fn value(&self, pair: Pair, budget: Budget, reading: Reading) -> Option<Option<i32>> {
        self.catalogue.value((pair, budget), reading)
    }

    /// Returns each search with its value, in order of pair and then budget.
    pub fn values(&self, reading: Reading) -> impl Iterator<Item = (Pair, Budget, Option<i32>)> {
        self.catalogue.values(reading)
    }

    /// Returns the keys of all records that are not searches, in order.
    pub fn non_search_keys(&self) -> impl Iterator<Item = Key> {
        self.catalogue.non_search_keys()
    }

    /// Returns whether a record with this key is stored.
    pub fn contains(&self, key: Key) -> bool {
        self.catalogue.locate(key).is_some()
    }

    /// Reads the record with this key.
    pub fn get(&self, key: Key) -> Result<Option<Record>, DatasetError> {
        self.catalogue.locate(key).map(|location| self.read_record(key, location)).transpose()
    }

    /// Reads the search of `pair` at `budget`.
    pub fn search(&self, pair: Pair, budget: Budget) -> Result<Option<Search>, DatasetError> {
        Ok(match self.get(Key::Search(pair, budget))? {
            Some(Record::Search { search, .. }) => Some(search),
            _ => None,
        })
    }

    /// Reads the analysis of `pair` that `key` identifies.
    pub fn analysis(&self, pair: Pair, key: AnalysisKey) -> Result<Option<Analysis>, DatasetError> {
        Ok(match self.get(Key::Analysis(pair, key))? {
            Some(Record::Analysis { analysis, .. }) => Some(analysis),
            _ => None,
        })
    }

    /// Reads the game from `pair` that `spec` identifies.
    pub fn game(&self, pair: Pair, spec: GameSpec) -> Result<Option<Game>, DatasetError> {
        Ok(match self.get(Key::Game(pair, spec))? {
            Some(Record::Game { game, .. }) => Some(game),
            _ => None,
        })
    }

    /// Adds a segment for each journal file of `run_folder` that is not yet known.
    fn discover_segments(
        &mut self,
        run_folder: &Path,
        policy: &Arc<OriginPolicy>,
    ) -> Result<(), DatasetError> {
        let mut new_paths: BTreeSet<PathBuf> = journal_files(run_folder)?.into_iter().collect();
        for segment in &self.segments {
            new_paths.remove(&segment.path);
        }
        for path in new_paths {
            self.add_segment(path, None, Arc::clone(policy));
        }
        Ok(())
    }

    fn add_segment(
        &mut self,
        path: PathBuf,
        in_memory: Option<Arc<Vec<u8>>>,
        policy: Arc<OriginPolicy>,
    ) -> SegmentId {
        let id = self.next_segment_id();
        self.segments.push(Segment { path, in_memory, policy, cursor: Span::default() });
        id
    }

    fn next_segment_id(&self) -> SegmentId {
        self.segments.len() as SegmentId
    }

    fn segment(&self, id: SegmentId) -> &Segment {
        &self.segments[id as usize]
    }

    /// Reads the new lines of each segment from `first` on.
    fn read_segments(&mut self, first: SegmentId) -> Result<(), DatasetError> {
        for id in first..self.next_segment_id() {
            self.read_segment(id)?;
        }
        self.index_new_records()
    }

    fn read_segment(&mut self, id: SegmentId) -> Result<(), DatasetError> {
        let segment = self.segment(id).clone();
        let read_error = |cause| segment.read_error(cause);
        let mut reader = segment.unread_lines().map_err(read_error)?;

        while let Some(lines) = reader.next_block().map_err(read_error)? {
            let parsed_lines: Vec<_> =
                lines.par_iter().map(|line| ParsedLine::parse(line, &segment)).collect();
            for (line, parsed) in lines.iter().zip(parsed_lines) {
                let location = self.advance(id, line.len());
                match parsed {
                    ParsedLine::Record(summary) => self.catalogue.add(summary, location),
                    ParsedLine::Damaged => self.damaged.push(self.file_and_line(location)),
                    ParsedLine::Blank => {}
                    ParsedLine::Foreign => {
                        let origin = line::decode(line).and_then(Origin::of_body);
                        let record = self.file_and_line(location);
                        return Err(segment.policy.foreign_record_error(record, origin.as_ref()));
                    }
                }
            }
        }
        Ok(())
    }

    /// Moves a segment's cursor to its next line, of `length` bytes, and returns that line's
    /// location.
    fn advance(&mut self, segment: SegmentId, length: usize) -> Location {
        let cursor = &mut self.segments[segment as usize].cursor;
        *cursor = cursor.next_span(length);
        Location { segment, span: *cursor }
    }

    /// Makes the new records findable, and checks that records with the same key agree.
    fn index_new_records(&mut self) -> Result<(), DatasetError> {
        for Duplicate { key, first, second } in self.catalogue.index_pending() {
            if !self.read_record(key, first)?.agrees_with(&self.read_record(key, second)?) {
                let records = [self.file_and_line(first), self.file_and_line(second)];
                return Err(DatasetError::Conflict(key, records.into()));
            }
        }
        Ok(())
    }

    fn read_record(&self, key: Key, location: Location) -> Result<Record, DatasetError> {
        // Check the key too: a file that was replaced may have another valid record at the same
        // offset.
        self.read_body(location, |body| line::parse_body(body).filter(|record| record.key() == key))
    }

    /// Reads a line that was valid before, and passes its body (the record as JSON) to `parse`. If
    /// the line is no longer valid, or `parse` returns `None`, the error says that the record has
    /// changed.
    fn read_body<T>(
        &self,
        location: Location,
        parse: impl FnOnce(&str) -> Option<T>,
    ) -> Result<T, DatasetError> {
        let segment = self.segment(location.segment);
        let line = self
            .fetcher
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .fetch(location.segment, segment, location.span)
            .map_err(|cause| segment.read_error(cause))?;

        line::decode(&line)
            .filter(|body| segment.admits(body))
            .and_then(parse)
            .ok_or_else(|| DatasetError::Changed(self.file_and_line(location)))
    }

    /// Closes the files that are held open for reading single records.
    fn close_cached_files(&mut self) {
        self.fetcher = Mutex::default();
    }

    /// Converts a location to the form in which errors name it.
    fn file_and_line(&self, location: Location) -> RecordPlace {
        RecordPlace {
            path: self.segment(location.segment).path.clone(),
            line: location.span.line_number,
        }
    }
}
