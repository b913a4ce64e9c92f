//! Splitting PGN into games, even where it is malformed.
//!
//! pgn-reader takes a series of games without moves for one, and lets a comment that is never
//! closed swallow the games after it. So the games are told apart here, and their moves are never
//! played.

use std::{mem, ops::Range};

use memchr::{memchr2, memchr3, memchr3_iter};

use super::{
    game::{GameBuilder, PgnGame},
    movetext::{BOM, begins_a_game, final_result, has_move_number},
    tag,
};

/// A comment that holds a tag and runs on for this long is taken for one that is never closed.
const MAX_COMMENT_BYTES: usize = 100_000;

/// A callback for each game, with its digest if digests are wanted.
pub(crate) type OnGame<'a> = &'a mut dyn FnMut(PgnGame, Option<u64>);

/// The part of a game that is being read.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Section {
    Tags,
    Moves,
    Comment,
}

/// A state machine that is fed lines, and reports each game when it ends.
pub(super) struct Splitter<'a> {
    on_game: OnGame<'a>,
    wants_digests: bool,
    game: GameBuilder,
    section: Section,
    /// The section that resumes after the open comment, which may stand among the tags or the
    /// moves.
    section_after_comment: Section,
    /// The open comment since its last brace. If it is never closed, this holds later games.
    comment: Vec<u8>,
}

impl<'a> Splitter<'a> {
    pub(super) fn new(wants_digests: bool, on_game: OnGame<'a>) -> Self {
        Self {
            on_game,
            wants_digests,
            game: GameBuilder::default(),
            section: Section::Tags,
            section_after_comment: Section::Tags,
            comment: Vec::new(),
        }
    }

    pub(super) fn read_line(&mut self, line: &[u8]) {
        let mut rest = line.strip_prefix(BOM).unwrap_or(line).trim_ascii();
        while !rest.is_empty() {
            rest = match self.section {
                Section::Comment => self.read_comment(rest),
                _ => self.read_tag_or_moves(rest),
            };
            rest = rest.trim_ascii_start();
        }
    }

    /// Ends the text, and reports the last game.
    pub(super) fn finish(mut self) {
        if self.section == Section::Comment {
            let next_game = next_game_in(&self.comment, false).unwrap_or(self.comment.len());
            self.recover_from_open_comment(next_game..self.comment.len());
        }
        self.end_game();
    }

    /// Reads a tag, or the moves up to a comment or a tag. Returns the rest of the line.
    fn read_tag_or_moves<'l>(&mut self, text: &'l [u8]) -> &'l [u8] {
        if text[0] == b'['
            && let Some(tag) = tag::parse(text)
        {
            if self.section == Section::Moves || self.game.is_ended_by(tag.name) {
                self.end_game();
            }
            self.game.add_tag(tag.name, tag.value, self.wants_digests);
            return tag.rest;
        }

        match text[0] {
            // An escape or a comment that runs to the end of the line.
            b'%' | b';' => return &[],
            b'[' => {
                // What only looks like a tag ends a game only after its result, so that it cannot
                // cut the game's tags in two.
                if self.game.moves.result.is_some() && !text.starts_with(b"[%") {
                    self.end_game();
                }
                if self.section == Section::Tags {
                    self.game.add_unreadable_tag(text);
                    return &[];
                }
            }
            _ => {}
        }

        let (moves, rest) = text.split_at(end_of_moves(text));
        self.read_moves(moves);
        let Some(comment) = rest.strip_prefix(b"{") else { return rest };
        self.section_after_comment = self.section;
        self.section = Section::Comment;
        comment
    }

    fn read_moves(&mut self, text: &[u8]) {
        // A game needs no tags, so moves that follow a result are a game of their own.
        if begins_a_game(text) {
            if self.game.moves.result.is_some() {
                self.end_game();
            }
            self.game.has_begun = true;
        }
        // Stray words among the tags are no moves.
        if self.section == Section::Moves || has_move_number(text) || final_result(text).is_some() {
            self.section = Section::Moves;
            self.game.moves.add(text, self.wants_digests);
        }
    }

    /// Reads a comment up to its next brace, and returns the rest of the line.
    fn read_comment<'l>(&mut self, text: &'l [u8]) -> &'l [u8] {
        // Nearly all comments are closed on their line and hold no quotation mark, so they hide no
        // game.
        if self.comment.is_empty()
            && let Some(end) = memchr3(b'{', b'}', b'"', text)
            && text[end] == b'}'
        {
            self.game.moves.add_comment(&text[..end]);
            self.section = self.section_after_comment;
            return &text[end + 1..];
        }

        let (inside, rest) = text.split_at(memchr2(b'{', b'}', text).unwrap_or(text.len()));
        self.game.moves.add_comment(inside);
        let line_offset = self.comment.len();
        self.comment.extend_from_slice(inside);
        if rest.is_empty() && self.comment.len() < MAX_COMMENT_BYTES {
            self.comment.push(b'\n');
            return rest;
        }

        let is_closed = rest.starts_with(b"}");
        if let Some(next_game) = next_game_in(&self.comment, is_closed) {
            // The earlier lines are read again from the buffer, and this line by the caller.
            self.recover_from_open_comment(next_game.min(line_offset)..line_offset);
            return &text[next_game.saturating_sub(line_offset)..];
        }
        self.comment.clear();
        if is_closed {
            self.section = self.section_after_comment;
        }
        rest.get(1..).unwrap_or_default()
    }

    /// Ends the game whose comment is never closed, and reads this range of the comment as later
    /// games.
    fn recover_from_open_comment(&mut self, later_games: Range<usize>) {
        self.game.mark_broken();
        self.end_game();
        let comment = mem::take(&mut self.comment);
        for line in comment[later_games].split(|byte| *byte == b'\n') {
            self.read_line(line);
        }
    }

    fn end_game(&mut self) {
        let builder = mem::take(&mut self.game);
        if let Some((game, digest)) = builder.finish(self.wants_digests) {
            (self.on_game)(game, digest);
        }
        self.section = Section::Tags;
    }
}

/// Returns the offset of the first comment or tag in a line of moves, or else the line's length.
fn end_of_moves(text: &[u8]) -> usize {
    memchr3_iter(b'{', b';', b'[', text)
        .find(|&offset| text[offset] != b'[' || tag::parse(&text[offset..]).is_some())
        .unwrap_or(text.len())
}

/// Returns the offset at which the next game begins in what seemed to be a comment, if one does.
///
/// A comment may quote tags. But a tag that follows a result begins a game, even if a stray `}`
/// comes later, and so does any tag in a comment that is not closed.
fn next_game_in(comment: &[u8], is_closed: bool) -> Option<usize> {
    let follows_a_result = |offset: &usize| final_result(&comment[..*offset]).is_some();
    let first_tag = tag::offsets_in(comment).next()?;
    let after_a_result = tag::offsets_in(comment).find(follows_a_result);
    // If the first tag begins a line, the file was cut off there and another was joined on.
    let begins_a_line = comment[..first_tag].ends_with(b"\n");
    match after_a_result {
        None if is_closed => None,
        Some(offset) if !begins_a_line => Some(offset),
        _ => Some(first_tag),
    }
}
