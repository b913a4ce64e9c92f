//! Reading the games of a PGN file, as far as a *study* (a test of evaluations against the results
//! of real games) needs them: each game's start, result and ratings, and whether it was really
//! played from that start.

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
pub(crate) use game::ListEntry;
pub use game::{NoStart, PgnGame};
use split::{OnGame, Splitter};

use crate::{
    ImportError, archive,
    error::{Fault, Problem},
};

/// The size limit of one PGN text after unpacking. It is more than a month of all games on Lichess.
const MAX_GIGABYTES: usize = 500;
const MAX_LINE_MEGABYTES: usize = 16;
const BUFFER_BYTES: usize = 1 << 16;
/// The first tag must be among this many lines at the top.
const SAMPLED_LINES: usize = 20;

/// Reads PGN files in turn, and marks each game that an earlier file had too.
///
/// The members of a zip file count as files. Finding repeats takes memory for each game, except
/// where there is only one file.
#[derive(Debug)]
pub struct GameFiles {
    has_several_files: bool,
    files_read: u32,
    /// For the digest of each game, the first file that had it.
    first_file_by_digest: HashMap<u64, u32>,
}

impl GameFiles {
    /// Creates a reader for this many files.
    pub fn new(count: usize) -> Self {
        Self { has_several_files: count > 1, files_read: 0, first_file_by_digest: HashMap::new() }
    }

    /// Calls `on_game` with each game of a PGN file, and the number of the file's bytes read so
    /// far.
    ///
    /// The file is streamed, and may be packed as `.gz`, `.zst`, `.xz`, `.bz2` or `.zip`. Returns
    /// the names of the members of a zip file that were skipped, because they are not named as PGN.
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
        mut on_game: impl FnMut(PgnGame, u64),
    ) -> Result<Vec<String>, ImportError> {
        let bytes_read = Cell::new(0);
        let mut on_file = |contents: &mut dyn Read, is_one_of_several: bool| {
            self.files_read += 1;
            let wants_digests = self.has_several_files || is_one_of_several;
            scan(contents, wants_digests, &mut |mut game, digest| {
                game.is_repeat = digest.is_some_and(|digest| self.was_in_earlier_file(digest));
                on_game(game, bytes_read.get());
            })
        };
        archive::unpack(path, &bytes_read, &mut on_file)
            .map_err(|problem| Fault::from(problem).in_file(path))
    }

    /// Records a game of the current file, and returns whether an earlier file had it too.
    fn was_in_earlier_file(&mut self, digest: u64) -> bool {
        let first_file = *self.first_file_by_digest.entry(digest).or_insert(self.files_read);
        first_file != self.files_read
    }
}

/// Returns whether a file that begins with `prefix` is PGN.
pub(crate) fn is_pgn(prefix: &str) -> bool {
    prefix
        .split(['\n', '\r'])
        .take(SAMPLED_LINES)
        .any(|line| tag::parse(line.trim().as_bytes()).is_some())
}

/// Names the format of a file that begins with `prefix`, if it is another format in which sites
/// offer games.
fn other_format(prefix: &str) -> Option<&'static str> {
    let mut chars = prefix.chars().filter(|c| !c.is_whitespace() && *c != '\u{feff}');
    let format = match (chars.next()?, chars.next()?) {
        ('{', '"') | ('[', '{') => "JSON",
        ('<', _) => "XML or HTML",
        _ => return None,
    };
    (!is_pgn(prefix)).then_some(format)
}

/// Calls `on_game` with each game of a PGN text. With `wants_digests`, it also gets a digest by
/// which the same game can be recognised in another file.
pub(crate) fn scan(
    contents: &mut dyn Read,
    wants_digests: bool,
    on_game: OnGame<'_>,
) -> Result<(), Problem> {
    // Only UTF-16 is decoded. All that is read of a game is ASCII, whatever the names are in.
    let decoded = DecodeReaderBytesBuilder::new().utf8_passthru(true).build(contents);
    let mut reader = BufReader::with_capacity(BUFFER_BYTES, decoded);
    if let Some(format) = other_format(&String::from_utf8_lossy(reader.fill_buf()?)) {
        return Err(Problem::NotPgn(format));
    }

    let mut splitter = Splitter::new(wants_digests, on_game);
    for_each_line(reader, |line| splitter.read_line(line))?;
    splitter.finish();
    Ok(())
}

/// Calls `on_line` with each line, which may end in CR or LF. A line is copied only if it spans two
/// of the reader's blocks.
fn for_each_line(mut reader: impl BufRead, mut on_line: impl FnMut(&[u8])) -> Result<(), Problem> {
    let mut unfinished_line = Vec::new();
    let mut total_bytes = 0;
    loop {
        let block = reader.fill_buf()?;
        if block.is_empty() {
            on_line(&unfinished_line);
            return Ok(());
        }

        let mut start = 0;
        for end in memchr::memchr2_iter(b'\n', b'\r', block) {
            if unfinished_line.is_empty() {
                on_line(&block[start..end]);
            } else {
                unfinished_line.extend_from_slice(&block[start..end]);
                on_line(&unfinished_line);
                unfinished_line.clear();
            }
            start = end + 1;
        }
        unfinished_line.extend_from_slice(&block[start..]);

        let length = block.len();
        reader.consume(length);
        total_bytes += length as u64;
        if unfinished_line.len() >= MAX_LINE_MEGABYTES * 1_000_000 {
            return Err(Problem::PgnTooLarge(MAX_LINE_MEGABYTES, "MB in one line"));
        }
        if total_bytes > MAX_GIGABYTES as u64 * 1_000_000_000 {
            return Err(Problem::PgnTooLarge(MAX_GIGABYTES, "GB"));
        }
    }
}
