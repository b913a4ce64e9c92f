//! The games of a PGN file, as far as a study needs them: start, result, ratings, and whether they
//! were played from that start.

mod game;
mod movetext;
mod setup;
mod split;
mod tag;
mod variant;

use std::{
    cell::Cell,
    collections::HashMap,
    io::{BufRead, BufReader, Read},
    path::Path,
};

use encoding_rs_io::DecodeReaderBytesBuilder;
pub(crate) use game::InAList;
pub use game::{NoStart, PgnGame};
use split::{Splitter, TakeGame};

use crate::{
    ImportError, archive,
    error::{Fault, Problem},
};

/// Above a month of all games on Lichess, and a bound on what an archive may unpack to.
const MAX_GIGABYTES: usize = 500;
const MAX_LINE_MEGABYTES: usize = 16;
const BUFFER_BYTES: usize = 1 << 16;
/// How many lines at the top may hold something else before the first tag.
const SAMPLED_LINES: usize = 20;

/// Reads PGN files in turn, and marks each game that an earlier file had too. The members of a zip
/// file count as files. One file alone takes no memory for this.
#[derive(Debug)]
pub struct GameFiles {
    are_several: bool,
    files_read: u32,
    /// For the digest of each game, the first file that had it.
    first_files: HashMap<u64, u32>,
}

impl GameFiles {
    /// A reader for this many files.
    pub fn new(count: usize) -> Self {
        Self { are_several: count > 1, files_read: 0, first_files: HashMap::new() }
    }

    /// Hands each game of a PGN file to `take`, with the number of the file's bytes read so far. It
    /// streams, also from `.gz`, `.zst`, `.xz`, `.bz2` and `.zip`. It returns the names of any
    /// members of a zip file that it did not read, because they are not named as PGN.
    ///
    /// ```
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("games.pgn");
    /// std::fs::write(&path, "[Variant \"Chess960\"]\n[Result \"1-0\"]\n\n1. e4 1-0\n")?;
    /// let mut starts = Vec::new();
    /// mbi_import::GameFiles::new(1).read(&path, |game, _| starts.push(game.start))?;
    /// assert_eq!(starts, [Ok("518/518".parse()?)]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn read(
        &mut self,
        path: &Path,
        mut take: impl FnMut(PgnGame, u64),
    ) -> Result<Vec<String>, ImportError> {
        let bytes_read = Cell::new(0);
        let mut read = |contents: &mut dyn Read, is_one_of_several: bool| {
            self.files_read += 1;
            scan(contents, self.are_several || is_one_of_several, &mut |mut game, digest| {
                let first =
                    digest.map(|own| *self.first_files.entry(own).or_insert(self.files_read));
                game.is_repeat = first.is_some_and(|first| first != self.files_read);
                take(game, bytes_read.get());
            })
        };
        let passed_over = archive::unpack(path, &bytes_read, &mut read);
        passed_over.map_err(|problem| Fault::from(problem).in_file(path))
    }
}

/// Whether a file that begins so is PGN.
pub(crate) fn fits(top: &str) -> bool {
    top.split(['\n', '\r'])
        .take(SAMPLED_LINES)
        .any(|line| tag::split(line.trim().as_bytes()).is_some())
}

/// The format of a file that begins so, if it is one in which sites also hand out games.
fn other_format(top: &str) -> Option<&'static str> {
    let mut marks = top.chars().filter(|c| !c.is_whitespace() && *c != '\u{feff}');
    let format = match (marks.next()?, marks.next()?) {
        ('{', '"') | ('[', '{') => "JSON",
        ('<', _) => "XML or HTML",
        _ => return None,
    };
    (!fits(top)).then_some(format)
}

pub(crate) fn scan(
    contents: &mut dyn Read,
    wants_digests: bool,
    take: TakeGame<'_>,
) -> Result<(), Problem> {
    // Only UTF-16 is decoded. All that is read of a game is ASCII, whatever the names are in.
    let decoded = DecodeReaderBytesBuilder::new().utf8_passthru(true).build(contents);
    let mut reader = BufReader::with_capacity(BUFFER_BYTES, decoded);
    if let Some(format) = other_format(&String::from_utf8_lossy(reader.fill_buf()?)) {
        return Err(Problem::NotPgn(format));
    }
    let mut splitter = Splitter::new(wants_digests, take);
    let mut line = Vec::new();
    let mut total = 0;
    while let block @ [_, ..] = reader.fill_buf()? {
        let mut from = 0;
        for end in memchr::memchr2_iter(b'\n', b'\r', block) {
            if line.is_empty() {
                splitter.read(&block[from..end]);
            } else {
                line.extend_from_slice(&block[from..end]);
                splitter.read(&line);
                line.clear();
            }
            from = end + 1;
        }
        line.extend_from_slice(&block[from..]);
        let length = block.len();
        reader.consume(length);
        total += length as u64;
        if line.len() >= MAX_LINE_MEGABYTES * 1_000_000 {
            return Err(Problem::PgnTooLarge(MAX_LINE_MEGABYTES, "MB in one line"));
        }
        if total > MAX_GIGABYTES as u64 * 1_000_000_000 {
            return Err(Problem::PgnTooLarge(MAX_GIGABYTES, "GB"));
        }
    }
    splitter.read(&line);
    splitter.finish();
    Ok(())
}
