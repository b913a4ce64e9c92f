//! The games of a PGN file, as far as their tags tell: start, result and ratings.

mod split;
mod tags;

use std::{
    cell::Cell,
    io::{BufRead, BufReader, Read},
    path::Path,
};

use encoding_rs_io::DecodeReaderBytesBuilder;
use split::Splitter;
pub use tags::{NoStart, PgnGame};

use crate::{
    ImportError, archive,
    error::{Fault, Problem},
};

/// Above a month of all games on Lichess, and a bound on what an archive may unpack to.
const MAX_GIGABYTES: usize = 500;
const MAX_LINE_MEGABYTES: usize = 16;
/// How many lines at the top may hold something else before the first tag.
const SAMPLED_LINES: usize = 20;

/// Hands each game of a PGN file to `take`, with the number of the file's bytes read so far. It
/// streams, also from `.gz`, `.zst` and `.zip`.
///
/// ```
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("games.pgn");
/// std::fs::write(&path, "[Variant \"Chess960\"]\n[Result \"1-0\"]\n\n1. e4 1-0\n")?;
/// let mut starts = Vec::new();
/// mbi_import::read_games(&path, |game, _| starts.push(game.start))?;
/// assert_eq!(starts, [Ok("518/518".parse()?)]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn read_games(path: &Path, mut take: impl FnMut(PgnGame, u64)) -> Result<(), ImportError> {
    let bytes_read = Cell::new(0);
    let read = |contents: &mut dyn Read| scan(contents, &mut |game| take(game, bytes_read.get()));
    archive::unpack(path, &bytes_read, read).map_err(|problem| Fault::from(problem).in_file(path))
}

/// Whether a file that begins so is PGN.
pub(crate) fn fits(top: &str) -> bool {
    top.split(['\n', '\r'])
        .take(SAMPLED_LINES)
        .any(|line| tags::split_tag(line.trim().as_bytes()).is_some())
}

pub(crate) fn scan(contents: &mut dyn Read, take: &mut dyn FnMut(PgnGame)) -> Result<(), Problem> {
    // Only UTF-16 is decoded. All that is read of a game is ASCII, whatever the names are in.
    let mut lines =
        BufReader::new(DecodeReaderBytesBuilder::new().utf8_passthru(true).build(contents));
    let (mut splitter, mut line, mut total) = (Splitter::new(take), Vec::new(), 0);
    let longest = MAX_LINE_MEGABYTES as u64 * 1_000_000;
    while let length @ 1.. = lines.by_ref().take(longest).read_until(b'\n', &mut line)? as u64 {
        total += length;
        if length == longest {
            return Err(Problem::PgnTooLarge(MAX_LINE_MEGABYTES, "MB in one line"));
        }
        if total > MAX_GIGABYTES as u64 * 1_000_000_000 {
            return Err(Problem::PgnTooLarge(MAX_GIGABYTES, "GB"));
        }
        let mut from = 0;
        for end in memchr::memchr_iter(b'\r', &line).chain([line.len()]) {
            splitter.read(&line[from..end]);
            from = end;
        }
        line.clear();
    }
    splitter.finish();
    Ok(())
}
