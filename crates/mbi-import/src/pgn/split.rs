//! Where one game ends and the next begins.
//!
//! pgn-reader takes a series of games without moves for one, and lets a comment that is never closed
//! swallow the games after it. So the games are told apart here, and then only their tags are needed.

use std::mem;

use memchr::{memchr, memchr2};

use super::tags::{PgnGame, Tags, split_tag};

const BOM: &[u8] = "\u{feff}".as_bytes();
/// A comment that holds a tag's look and runs on for this long is taken for one that is never closed.
const LONGEST_COMMENT_BYTES: usize = 100_000;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Part {
    Tags,
    Moves,
    Comment,
}

pub(super) struct Splitter<'a> {
    take: &'a mut dyn FnMut(PgnGame),
    tags: Tags,
    part: Part,
    /// The lines since a tag's look inside a comment. They are later games unless a `}` comes first.
    doubtful: Vec<u8>,
}

impl<'a> Splitter<'a> {
    pub(super) fn new(take: &'a mut dyn FnMut(PgnGame)) -> Self {
        Self { take, tags: Tags::default(), part: Part::Tags, doubtful: Vec::new() }
    }

    pub(super) fn read(&mut self, line: &[u8]) {
        // Files that were joined have a BOM at the top of each.
        let mut line = line.strip_prefix(BOM).unwrap_or(line).trim_ascii();
        if self.part == Part::Comment && (!self.doubtful.is_empty() || split_tag(line).is_some()) {
            match memchr2(b'{', b'}', line).map(|at| line[at]) {
                Some(b'}') => self.doubtful.clear(),
                None if self.doubtful.len() < LONGEST_COMMENT_BYTES => {
                    return self.doubtful.extend(line.iter().chain(b"\n"));
                }
                _ => self.give_up_comment(),
            }
        }
        while !line.is_empty() {
            line = self.read_some(line).trim_ascii_start();
        }
    }

    pub(super) fn finish(mut self) {
        if self.part == Part::Comment {
            self.give_up_comment();
        }
        self.end_game(false);
    }

    /// Reads a tag, or moves up to a comment, or a comment. It returns the rest of the line.
    fn read_some<'l>(&mut self, text: &'l [u8]) -> &'l [u8] {
        if self.part == Part::Comment {
            let Some(end) = memchr(b'}', text) else { return &[] };
            self.part = Part::Moves;
            return &text[end + 1..];
        }
        if let Some((name, value, rest)) = split_tag(text) {
            if self.part == Part::Moves || self.tags.has(name) {
                self.end_game(false);
            }
            self.tags.add(name, value);
            return rest;
        }
        if matches!(text, [b'%' | b';', ..]) {
            return &[];
        }
        // What looks like a tag and is none must not cut its game in two.
        if self.part == Part::Tags && text.starts_with(b"[") {
            self.tags.spoil(text);
            return &[];
        }
        let comment = memchr2(b'{', b';', text).filter(|at| text[*at] == b'{');
        self.part = match (comment, text) {
            (Some(_), _) => Part::Comment,
            (None, [b'0'..=b'9' | b'*', ..]) => Part::Moves,
            // Nor must stray words among the tags.
            (None, _) => self.part,
        };
        comment.map_or(&[], |at| &text[at + 1..])
    }

    /// Ends the game whose comment is never closed, and reads what that seemed to hold.
    fn give_up_comment(&mut self) {
        self.end_game(true);
        for line in mem::take(&mut self.doubtful).split(|byte| *byte == b'\n') {
            self.read(line);
        }
    }

    fn end_game(&mut self, is_broken: bool) {
        self.tags.take_game(is_broken).into_iter().for_each(&mut *self.take);
        self.part = Part::Tags;
    }
}
