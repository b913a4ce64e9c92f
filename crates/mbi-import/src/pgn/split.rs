//! Where one game ends and the next begins.
//!
//! pgn-reader takes a series of games without moves for one, and lets a comment that is never closed
//! swallow the games after it. So the games are told apart here, and their moves are never played.

use std::mem;

use memchr::{memchr2, memchr3, memchr3_iter};

use super::{
    game::{Draft, PgnGame},
    movetext::{BOM, begins_a_game, final_result, has_move_number},
    tag,
};

/// A comment that holds a tag and runs on for this long is taken for one that is never closed.
const LONGEST_COMMENT_BYTES: usize = 100_000;

/// Takes each game, with its digest if digests are wanted.
pub(crate) type TakeGame<'a> = &'a mut dyn FnMut(PgnGame, Option<u64>);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Part {
    Tags,
    Moves,
    Comment,
}

pub(super) struct Splitter<'a> {
    take: TakeGame<'a>,
    wants_digests: bool,
    game: Draft,
    part: Part,
    /// The part that goes on after a comment, which may stand among the tags.
    around_comment: Part,
    /// The open comment since its last brace. If it is never closed, this holds later games.
    comment: Vec<u8>,
}

impl<'a> Splitter<'a> {
    pub(super) fn new(wants_digests: bool, take: TakeGame<'a>) -> Self {
        Self {
            take,
            wants_digests,
            game: Draft::default(),
            part: Part::Tags,
            around_comment: Part::Tags,
            comment: Vec::new(),
        }
    }

    pub(super) fn read(&mut self, line: &[u8]) {
        let mut rest = line.strip_prefix(BOM).unwrap_or(line).trim_ascii();
        while !rest.is_empty() {
            rest = match self.part {
                Part::Comment => self.read_comment(rest),
                _ => self.read_tag_or_moves(rest),
            };
            rest = rest.trim_ascii_start();
        }
    }

    pub(super) fn finish(mut self) {
        if self.part == Part::Comment {
            let next_game = next_game_in(&self.comment, false).unwrap_or(self.comment.len());
            self.give_up_comment(next_game, self.comment.len());
        }
        self.end_game(false);
    }

    /// Reads a tag, or the moves up to a comment or a tag. It returns the rest of the line.
    fn read_tag_or_moves<'l>(&mut self, text: &'l [u8]) -> &'l [u8] {
        if text[0] == b'['
            && let Some((name, value, rest)) = tag::split(text)
        {
            if self.part == Part::Moves || self.game.is_ended_by(name) {
                self.end_game(false);
            }
            self.game.add_tag(name, value, self.wants_digests);
            return rest;
        }
        match text {
            [b'%' | b';', ..] => return &[],
            [b'[', ..] => {
                // What only looks like a tag must not cut the tags of its game in two.
                if self.game.moves.result.is_some() && !text.starts_with(b"[%") {
                    self.end_game(false);
                }
                if self.part == Part::Tags {
                    self.game.add_unreadable_tag(text);
                    return &[];
                }
            }
            _ => {}
        }
        let ends_the_moves = |at: &usize| text[*at] != b'[' || tag::split(&text[*at..]).is_some();
        let end = memchr3_iter(b'{', b';', b'[', text).find(ends_the_moves);
        let (moves, rest) = text.split_at(end.unwrap_or(text.len()));
        self.read_moves(moves);
        let Some(comment) = rest.strip_prefix(b"{") else { return rest };
        self.around_comment = mem::replace(&mut self.part, Part::Comment);
        comment
    }

    fn read_moves(&mut self, text: &[u8]) {
        // A game needs no tags, so moves that follow a result are a game of their own.
        if begins_a_game(text) {
            if self.game.moves.result.is_some() {
                self.end_game(false);
            }
            self.game.has_begun = true;
        }
        // Stray words among the tags are no moves.
        if self.part == Part::Moves || has_move_number(text) || final_result(text).is_some() {
            self.part = Part::Moves;
            self.game.moves.add(text, self.wants_digests);
        }
    }

    /// Reads a comment up to its next brace, and returns the rest of the line.
    fn read_comment<'l>(&mut self, text: &'l [u8]) -> &'l [u8] {
        // Nearly all comments are closed on their line and hold no quotation mark, so they hide no game.
        if self.comment.is_empty()
            && let Some(end) = memchr3(b'{', b'}', b'"', text).filter(|at| text[*at] == b'}')
        {
            self.game.moves.add_comment(&text[..end]);
            self.part = self.around_comment;
            return &text[end + 1..];
        }
        let (inside, rest) = text.split_at(memchr2(b'{', b'}', text).unwrap_or(text.len()));
        self.game.moves.add_comment(inside);
        let this_line = self.comment.len();
        self.comment.extend_from_slice(inside);
        if rest.is_empty() && self.comment.len() < LONGEST_COMMENT_BYTES {
            self.comment.push(b'\n');
            return rest;
        }
        let is_closed = rest.starts_with(b"}");
        if let Some(next_game) = next_game_in(&self.comment, is_closed) {
            self.give_up_comment(next_game.min(this_line), this_line);
            return &text[next_game.saturating_sub(this_line)..];
        }
        self.comment.clear();
        if is_closed {
            self.part = self.around_comment;
        }
        rest.get(1..).unwrap_or_default()
    }

    /// Ends the game whose comment is never closed, and reads this part of the comment as later games.
    fn give_up_comment(&mut self, from: usize, to: usize) {
        self.end_game(true);
        mem::take(&mut self.comment)[from..to]
            .split(|byte| *byte == b'\n')
            .for_each(|line| self.read(line));
    }

    fn end_game(&mut self, is_broken: bool) {
        if let Some((game, digest)) =
            mem::take(&mut self.game).finish(is_broken, self.wants_digests)
        {
            (self.take)(game, digest);
        }
        self.part = Part::Tags;
    }
}

/// Where the next game begins in what seemed to be a comment, if it does.
///
/// A comment may quote tags. But a tag that follows a result begins a game, even if a stray `}` comes
/// later, and so does any tag in a comment that is not closed.
fn next_game_in(comment: &[u8], is_closed: bool) -> Option<usize> {
    let follows_a_result = |at: &usize| final_result(&comment[..*at]).is_some();
    let first = tag::places_in(comment).next()?;
    let after_a_result = tag::places_in(comment).find(follows_a_result);
    // If the first tag begins a line, the file was cut off there and another was joined on.
    let begins_a_line = comment[..first].ends_with(b"\n");
    match after_a_result {
        None if is_closed => None,
        Some(at) if !begins_a_line => Some(at),
        _ => Some(first),
    }
}
