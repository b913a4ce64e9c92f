//! A *segment* is one file of a journal, together with how far it has been read.

use std::{
    collections::{HashMap, hash_map::Entry},
    fs::File,
    io::{self, Read, Seek, SeekFrom},
    path::PathBuf,
    sync::Arc,
};

use crate::{DatasetError, line_reader::LineReader, origin::OriginPolicy};

/// At this many open files, a [`LineFetcher`] closes them all. A run on a cluster leaves more
/// journal files than a process may hold open.
const MAX_OPEN_FILES: usize = 128;

/// The index of a segment among those of its journal.
pub(crate) type SegmentId = u32;

/// Where a line lies in its file, in bytes. The default is an empty span before the first line.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Span {
    pub(crate) offset: u64,
    /// The line's length, including its newline.
    pub(crate) length: u32,
    /// The line's number, from 1.
    pub(crate) line_number: u32,
}

impl Span {
    /// Returns the span of the next line, which is `length` bytes long with its newline.
    pub(crate) fn next_span(self, length: usize) -> Self {
        Self {
            offset: self.end(),
            length: length as u32,
            line_number: self.line_number.saturating_add(1),
        }
    }

    /// Returns the offset just past the line's newline, where the next line begins.
    pub(crate) fn end(self) -> u64 {
        self.offset + u64::from(self.length)
    }
}

/// One file of a journal.
#[derive(Debug, Clone)]
pub(crate) struct Segment {
    pub(crate) path: PathBuf,
    /// The contents, if the segment lives only in memory. Its path is then only a label.
    pub(crate) in_memory: Option<Arc<Vec<u8>>>,
    /// Says which engine and options the file's records must be from, according to the manifest of
    /// the run folder that holds the file.
    pub(crate) policy: Arc<OriginPolicy>,
    /// The span of the line that was most recently read or appended. Reading resumes at its end.
    pub(crate) cursor: Span,
}

impl Segment {
    /// Returns a reader for the lines after the cursor.
    pub(crate) fn unread_lines(&self) -> io::Result<LineReader<'_>> {
        let offset = self.cursor.end();
        match &self.in_memory {
            Some(bytes) => Ok(LineReader::new(&bytes[offset as usize..])),
            None => LineReader::open(&self.path, offset),
        }
    }

    /// Returns whether a record belongs in the run, given its JSON `body`. For example, a record of
    /// Stockfish 15.1 is rejected in a run of Stockfish 17.1.
    ///
    /// Records in memory are always admitted. They are built in or were made by this process, so
    /// there is no folder into which a user could have copied another run's file.
    pub(crate) fn admits(&self, body: &str) -> bool {
        self.in_memory.is_some() || self.policy.admits(body)
    }

    /// Converts the error of a failed read. A file that is missing or too short is reported as
    /// [`DatasetError::Removed`], because it was there, and long enough, before.
    pub(crate) fn read_error(&self, cause: io::Error) -> DatasetError {
        match cause.kind() {
            io::ErrorKind::NotFound | io::ErrorKind::UnexpectedEof => {
                DatasetError::Removed(self.path.clone())
            }
            _ => DatasetError::io("read", &self.path)(cause),
        }
    }
}

/// Reads single lines by their spans, and keeps some files open to do so quickly.
#[derive(Debug, Default)]
pub(crate) struct LineFetcher {
    open_files: HashMap<SegmentId, File>,
}

impl LineFetcher {
    pub(crate) fn fetch(
        &mut self,
        id: SegmentId,
        segment: &Segment,
        span: Span,
    ) -> io::Result<Vec<u8>> {
        if let Some(bytes) = &segment.in_memory {
            return Ok(bytes[span.offset as usize..span.end() as usize].to_vec());
        }

        if self.open_files.len() >= MAX_OPEN_FILES {
            self.open_files.clear();
        }
        let file = match self.open_files.entry(id) {
            Entry::Occupied(slot) => slot.into_mut(),
            Entry::Vacant(slot) => slot.insert(File::open(&segment.path)?),
        };
        let mut line = vec![0; span.length as usize];
        file.seek(SeekFrom::Start(span.offset))?;
        file.read_exact(&mut line)?;
        Ok(line)
    }
}
