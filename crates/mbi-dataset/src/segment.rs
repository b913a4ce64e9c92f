//! A *segment* is one file of a journal, together with how far it has been read.

use std::{
    collections::{HashMap, hash_map::Entry},
    fs::File,
    io::{self, Read, Seek, SeekFrom},
    path::PathBuf,
    sync::Arc,
};

use crate::{DatasetError, line_reader::LineReader, origin::OriginPolicy};

/// A run on a cluster leaves more journal files than a process may hold open.
const MAX_OPEN_FILES: usize = 128;

/// The index of a segment among those of its journal.
pub(crate) type SegmentId = u32;

/// Where a line lies in its file.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Span {
    pub(crate) offset: u64,
    pub(crate) length: u32,
    /// The line's number, from 1.
    pub(crate) line: u32,
}

impl Span {
    /// Returns the span of a line of `length` bytes that follows this line.
    pub(crate) fn followed_by(self, length: usize) -> Self {
        Self { offset: self.end(), length: length as u32, line: self.line.saturating_add(1) }
    }

    /// Returns the offset just past the line.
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
    /// The policy of the run folder that holds the file.
    pub(crate) policy: Arc<OriginPolicy>,
    /// The last line that has been read or written.
    pub(crate) last_line: Span,
}

impl Segment {
    /// Returns a reader for the lines after `last_line`.
    pub(crate) fn unread_lines(&self) -> io::Result<LineReader<'_>> {
        let offset = self.last_line.end();
        match &self.in_memory {
            Some(bytes) => Ok(LineReader::new(&bytes[offset as usize..])),
            None => LineReader::open(&self.path, offset),
        }
    }

    /// Returns whether the record with this body belongs here. Records in memory always do.
    pub(crate) fn admits(&self, body: &str) -> bool {
        self.in_memory.is_some() || self.policy.admits(body)
    }

    /// Explains a failed read. A file that is missing or too short was removed or replaced.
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
