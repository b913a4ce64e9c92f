//! One file of a journal, as a reader sees it.

use std::{
    collections::{HashMap, hash_map::Entry},
    fs::{self, File},
    io::{self, BufRead, BufReader, Read, Seek, SeekFrom},
    path::{Path, PathBuf},
    sync::Arc,
};

use crate::{DatasetError, line, origin::Owner};

pub(crate) const JOURNAL: &str = "journal";
/// Far above any real record, and a bound on the memory that a damaged file can take.
const MAX_RECORD_BYTES: u64 = 64 << 20;
/// Enough lines at a time to share among the cores.
const BLOCK_BYTES: usize = 1 << 20;
/// A cluster leaves more files than a process may hold open.
const MAX_OPEN_FILES: usize = 128;

/// The journal files of a run folder, in order of name.
pub(crate) fn journal_files(run_folder: &Path) -> Result<Vec<PathBuf>, DatasetError> {
    let folder = run_folder.join(JOURNAL);
    let entries = match fs::read_dir(&folder) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
        listing => listing.and_then(Iterator::collect::<io::Result<Vec<_>>>),
    };
    let is_journal_file = |name: &str| name.ends_with(".jsonl") && !name.starts_with('.');
    let mut paths: Vec<PathBuf> = (entries.map_err(DatasetError::io("list", &folder))?.iter())
        .filter(|entry| is_journal_file(&entry.file_name().to_string_lossy()))
        .map(fs::DirEntry::path)
        .collect();
    paths.sort();
    Ok(paths)
}

/// The body of the first sound line near the top of a file.
pub(crate) fn first_body(path: &Path) -> Option<String> {
    let mut lines = Lines::of_file(path, 0).ok()?;
    lines.next_block().ok()??.into_iter().find_map(line::unseal).map(String::from)
}

/// Where a line lies in its file.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Span {
    pub(crate) offset: u64,
    pub(crate) length: u32,
    /// The line's number, from 1.
    pub(crate) line: u32,
}

impl Span {
    /// The span of a line of `length` bytes that follows this one.
    pub(crate) fn followed_by(self, length: usize) -> Self {
        Self { offset: self.end(), length: length as u32, line: self.line.saturating_add(1) }
    }

    pub(crate) fn end(self) -> u64 {
        self.offset + u64::from(self.length)
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Segment {
    pub(crate) path: PathBuf,
    /// The contents, for records that have no file.
    pub(crate) embedded: Option<Arc<Vec<u8>>>,
    /// The owner of the folder that it lies in.
    pub(crate) owner: Arc<Owner>,
    /// The last line that has been read.
    pub(crate) last: Span,
}

impl Segment {
    /// The lines added since `last`.
    pub(crate) fn unread(&self) -> io::Result<Lines<'_>> {
        match &self.embedded {
            Some(bytes) => Ok(Lines::new(Box::new(&bytes[self.last.end() as usize..]))),
            None => Lines::of_file(&self.path, self.last.end()),
        }
    }

    pub(crate) fn read_error(&self, cause: io::Error) -> DatasetError {
        match cause.kind() {
            io::ErrorKind::NotFound | io::ErrorKind::UnexpectedEof => {
                DatasetError::Removed(self.path.clone())
            }
            _ => DatasetError::io("read", &self.path)(cause),
        }
    }
}

pub(crate) struct Lines<'a> {
    reader: BufReader<Box<dyn Read + 'a>>,
    block: Vec<u8>,
    /// Reading on could take the rest of a half-written line for a line of its own.
    has_ended: bool,
}

impl<'a> Lines<'a> {
    fn new(source: Box<dyn Read + 'a>) -> Self {
        let reader = BufReader::with_capacity(1 << 16, source);
        Self { reader, block: Vec::new(), has_ended: false }
    }

    /// The lines from `offset` on, which the file must reach.
    pub(crate) fn of_file(path: &Path, offset: u64) -> io::Result<Self> {
        let mut file = File::open(path)?;
        if file.metadata()?.len() < offset {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        file.seek(SeekFrom::Start(offset))?;
        Ok(Self::new(Box::new(file)))
    }

    /// The next whole lines, or none at the end. A last line without its end is torn or still being
    /// written, and is left.
    pub(crate) fn next_block(&mut self) -> io::Result<Option<Vec<&[u8]>>> {
        self.block.clear();
        let mut ranges = Vec::new();
        while self.block.len() < BLOCK_BYTES && !self.has_ended {
            let start = self.block.len();
            let mut limited = (&mut self.reader).take(MAX_RECORD_BYTES);
            let length = limited.read_until(b'\n', &mut self.block)?;
            if self.block[start..].ends_with(b"\n") || length as u64 == MAX_RECORD_BYTES {
                ranges.push(start..start + length);
            } else {
                self.has_ended = true;
            }
        }
        let lines: Vec<_> = ranges.into_iter().map(|range| &self.block[range]).collect();
        Ok(Some(lines).filter(|lines| !lines.is_empty()))
    }
}

/// Fetches single lines, keeping some files open.
#[derive(Debug, Default)]
pub(crate) struct Fetcher {
    open: HashMap<u32, File>,
}

impl Fetcher {
    pub(crate) fn fetch(&mut self, id: u32, segment: &Segment, span: Span) -> io::Result<Vec<u8>> {
        if let Some(bytes) = &segment.embedded {
            return Ok(bytes[span.offset as usize..span.end() as usize].to_vec());
        }
        if self.open.len() >= MAX_OPEN_FILES {
            self.open.clear();
        }
        let file = match self.open.entry(id) {
            Entry::Occupied(open) => open.into_mut(),
            Entry::Vacant(slot) => slot.insert(File::open(&segment.path)?),
        };
        let mut line = vec![0; span.length as usize];
        file.seek(SeekFrom::Start(span.offset))?;
        file.read_exact(&mut line)?;
        Ok(line)
    }
}
