//! Reading the complete lines of a journal file, which another process may still be writing.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, Read, Seek, SeekFrom},
    path::Path,
};

/// A longer line is cut into pieces. This is far above any real record, and bounds the memory that
/// a damaged file can take.
const MAX_LINE_BYTES: u64 = 64 << 20;
/// A block of this size has enough lines to parse on all cores at once.
const BLOCK_BYTES: usize = 1 << 20;
const BUFFER_BYTES: usize = 1 << 16;

/// Reads lines a block at a time.
pub(crate) struct LineReader<'a> {
    reader: BufReader<Box<dyn Read + 'a>>,
    block: Vec<u8>,
    /// Set at the first end of file. Nothing is read after that, because a writer may meanwhile
    /// have finished a half-written line, whose second half would be mistaken for a whole line.
    has_ended: bool,
}

impl<'a> LineReader<'a> {
    pub(crate) fn new(source: impl Read + 'a) -> Self {
        let source: Box<dyn Read> = Box::new(source);
        let reader = BufReader::with_capacity(BUFFER_BYTES, source);
        Self { reader, block: Vec::new(), has_ended: false }
    }

    /// Opens a file to read from `offset` on. A file that is shorter than that is an error.
    pub(crate) fn open(path: &Path, offset: u64) -> io::Result<Self> {
        let mut file = File::open(path)?;
        if file.metadata()?.len() < offset {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        file.seek(SeekFrom::Start(offset))?;
        Ok(Self::new(file))
    }

    /// Returns the next lines with their line ends, or `None` at the end of the file.
    ///
    /// A last line without a line end is not returned, because it was cut off by a crash or is
    /// still being written.
    pub(crate) fn next_block(&mut self) -> io::Result<Option<Vec<&[u8]>>> {
        self.block.clear();
        let mut ranges = Vec::new();
        while self.block.len() < BLOCK_BYTES && !self.has_ended {
            let start = self.block.len();
            let mut limited = (&mut self.reader).take(MAX_LINE_BYTES);
            let length = limited.read_until(b'\n', &mut self.block)?;
            if self.block[start..].ends_with(b"\n") || length as u64 == MAX_LINE_BYTES {
                ranges.push(start..start + length);
            } else {
                self.has_ended = true;
            }
        }

        if ranges.is_empty() {
            return Ok(None);
        }
        Ok(Some(ranges.into_iter().map(|range| &self.block[range]).collect()))
    }
}
