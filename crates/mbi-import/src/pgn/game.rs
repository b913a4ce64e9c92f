//! One game of a PGN file, and how it is built from its tags and moves.

use std::hash::{DefaultHasher, Hash, Hasher};

use mbi_positions::{Pair, Sp};
use mbi_records::GameResult;

use super::{
    movetext::{Movetext, result_of},
    setup::Setup,
    variant::Variant,
};

/// The values of `Termination` that mean that a game was not played, as [`keyword`] normalizes
/// them.
const UNPLAYED_TERMINATIONS: [&str; 6] =
    ["abandoned", "unplayed", "forfeit", "walkover", "default", "noshow"];
/// The results that pairing programs write for a forfeit.
const FORFEIT_RESULTS: [&[u8]; 8] = [b"+/-", b"-/+", b"-/-", b"+--", b"--+", b"+-", b"-+", b"0-0"];
/// Together with its start, result and moves, these tags tell a game from any other.
const IDENTIFYING_TAGS: [&str; 4] = ["White", "Black", "Date", "Round"];

/// A `Date` tag whose year is below this is a placeholder.
const MIN_YEAR: u16 = 1000;

/// One game of a PGN file.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct PgnGame {
    /// The game's start, or why it has no start of Chess960.
    pub start: Result<Pair, NoStart>,
    /// The result. A game that states none counts as unfinished.
    pub result: GameResult,
    /// White's rating and Black's.
    pub elo: [Option<u16>; 2],
    /// The year of the `Date` tag, if the tag begins with one.
    pub year: Option<u16>,
    /// Whether a comment is never closed, or the start or the result is unreadable or
    /// contradictory.
    pub is_broken: bool,
    /// Whether each side has made a move.
    pub has_moves: bool,
    /// Whether the game has movetext, which ends before each side has made a move.
    pub ends_at_once: bool,
    /// Whether the tags say that the result was awarded without play, and the moves do not
    /// contradict that.
    pub is_unplayed: bool,
    /// Whether the first move is marked as coming from an opening book.
    pub is_from_book: bool,
    /// Whether an earlier file had the same game. See [`GameFiles`](super::GameFiles).
    pub is_repeat: bool,
    pub(crate) list_entry: ListEntry,
}

/// What a game contributes to a list of starts. A list needs only the pieces, so this is less
/// strict than [`PgnGame::start`], which serves statistics on the results.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum ListEntry {
    Start(Pair),
    /// The game has no start, for this cause.
    LeftOut(&'static str),
    /// The game may have a start, but for this cause it cannot be identified.
    Unclear(&'static str),
}

/// Why a game has no start of Chess960.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum NoStart {
    /// The game has the classical FEN or none, and neither its variant nor its castling rights are
    /// those of Chess960.
    Classical,
    /// The game is of another variant, such as Atomic.
    OtherVariant,
    /// The FEN has the pieces of a start, but lacks a castling right.
    NoCastling,
    /// The FEN is of some other position, cannot be read, or is missing beside `SetUp "1"`.
    OtherPosition,
}

/// Collects the tags and moves of the game that is being read.
#[derive(Default)]
pub(super) struct GameBuilder {
    pub(super) moves: Movetext,
    /// Whether a tag or a first move has been read.
    pub(super) has_begun: bool,
    /// The name of the game's first tag.
    first_tag: Vec<u8>,
    /// The number of tags since the first that have another name.
    later_tags: usize,
    has_event: bool,
    has_white: bool,
    /// A digest of each of the [`IDENTIFYING_TAGS`].
    tag_digests: [u64; IDENTIFYING_TAGS.len()],
    variant: Option<Variant>,
    fen: Option<Setup>,
    has_setup_tag: bool,
    result: Option<GameResult>,
    is_forfeit: bool,
    elo: [Option<u16>; 2],
    year: Option<u16>,
    is_broken: bool,
}

impl GameBuilder {
    /// Returns whether a tag that follows this game's tags, with no moves between, belongs to the
    /// next game.
    ///
    /// A game may have a tag twice, as those of Lichess's broadcasts have their FEN. So the next
    /// game begins only with this one's first tag, or with a second `Event` or `White`.
    pub(super) fn is_ended_by(&self, name: &[u8]) -> bool {
        if name == self.first_tag {
            // If the first tag is repeated with no other tag between, it begins a new game only if
            // it is `FEN` or `Result`, either of which can be a game's only tag.
            return self.later_tags > 0 || matches!(name, b"FEN" | b"Result");
        }
        (name == b"Event" && self.has_event) || (name == b"White" && self.has_white)
    }

    pub(super) fn add_tag(&mut self, name: &[u8], value: &[u8], wants_digest: bool) {
        self.track_tag_order(name);

        let is_tag = |expected: &str| name.eq_ignore_ascii_case(expected.as_bytes());
        let value = value.trim_ascii();
        if is_tag("FEN") && !value.is_empty() {
            self.add_fen(Setup::of(&String::from_utf8_lossy(value)));
        } else if is_tag("SetUp") {
            self.has_setup_tag = value == b"1";
        } else if is_tag("Variant") {
            let variant = Variant::named(&keyword(value));
            self.is_broken |= store_and_check_conflict(&mut self.variant, variant);
        } else if is_tag("Result") {
            self.add_result_tag(value);
        } else if is_tag("Termination") {
            self.is_forfeit |= UNPLAYED_TERMINATIONS.contains(&keyword(value).as_str());
        } else if is_tag("WhiteElo") {
            self.elo[0] = parse_rating(value);
        } else if is_tag("BlackElo") {
            self.elo[1] = parse_rating(value);
        } else if is_tag("Date") {
            self.year = parse_year(value);
        }

        if wants_digest && let Some(index) = IDENTIFYING_TAGS.into_iter().position(is_tag) {
            self.tag_digests[index] = digest(value);
        }
    }

    /// Records what [`GameBuilder::is_ended_by`] needs to know of the tags so far.
    fn track_tag_order(&mut self, name: &[u8]) {
        if !self.has_begun {
            self.has_begun = true;
            self.first_tag = name.into();
        }
        if name != self.first_tag {
            self.later_tags += 1;
        }
        self.has_event |= name == b"Event";
        self.has_white |= name == b"White";
    }

    fn add_fen(&mut self, setup: Setup) {
        if self.fen.is_some_and(|earlier| !earlier.agrees_with(setup)) {
            self.fen = Some(Setup::Unreadable);
            self.is_broken = true;
        } else {
            self.fen = Some(setup);
        }
    }

    fn add_result_tag(&mut self, value: &[u8]) {
        if let Some(result) = result_of(value) {
            self.add_result(result);
            return;
        }

        // People also write `1 - 0`, `1:0`, or a dash instead of the hyphen.
        let normalized = String::from_utf8_lossy(value).replace(' ', "").replace(['–', ':'], "-");
        if let Some(result) = result_of(normalized.as_bytes()) {
            self.add_result(result);
        } else if FORFEIT_RESULTS.contains(&normalized.as_bytes()) {
            self.is_forfeit = true;
        } else if !matches!(value, b"" | b"?") {
            self.is_broken = true;
        }
    }

    /// Records a result from a tag or from the movetext. An unfinished result contradicts no other.
    fn add_result(&mut self, result: GameResult) {
        if result != GameResult::Unfinished {
            self.is_broken |= store_and_check_conflict(&mut self.result, result);
        }
    }

    /// Records a line that begins with `[`, but cannot be parsed as a tag.
    pub(super) fn add_unreadable_tag(&mut self, line: &[u8]) {
        let text = line[1..].trim_ascii_start();
        let is_tag = |name: &str| {
            text.get(..name.len()).is_some_and(|start| start.eq_ignore_ascii_case(name.as_bytes()))
        };
        if is_tag("FEN") {
            self.fen = Some(Setup::Unreadable);
        }
        self.is_broken |= is_tag("FEN") || is_tag("Variant") || is_tag("Result");
    }

    /// Marks the game as broken, as a comment that is never closed makes it.
    pub(super) fn mark_broken(&mut self) {
        self.is_broken = true;
    }

    /// Returns the game, with a digest that is the same for its copy in any file. Returns `None` if
    /// nothing of a game was read.
    pub(super) fn finish(mut self, wants_digest: bool) -> Option<(PgnGame, Option<u64>)> {
        if !self.has_begun {
            return None;
        }
        if let Some(result) = self.moves.result {
            self.add_result(result);
        }
        if self.has_setup_tag && self.fen.is_none() {
            self.fen = Some(Setup::Unreadable);
            self.is_broken = true;
        }

        let (start, list_entry) = self.start();
        let has_moves = self.moves.plies >= 2;
        let game = PgnGame {
            start,
            result: self.result.unwrap_or(GameResult::Unfinished),
            elo: self.elo,
            year: self.year,
            is_broken: self.is_broken,
            has_moves,
            ends_at_once: !has_moves && (self.moves.plies > 0 || self.moves.result.is_some()),
            is_unplayed: self.is_forfeit && !has_moves,
            is_from_book: self.moves.is_from_book == Some(true),
            is_repeat: false,
            list_entry,
        };

        // A broken copy gets no digest, so that a sound copy in a later file still counts.
        if !wants_digest || game.is_broken {
            return Some((game, None));
        }
        let identity = (self.tag_digests, start, game.result, self.moves.main_line);
        Some((game, Some(digest(identity))))
    }

    /// Returns the game's [`PgnGame::start`], and its entry in a list of starts.
    fn start(&self) -> (Result<Pair, NoStart>, ListEntry) {
        use ListEntry::{LeftOut, Start, Unclear};
        let classical = Sp::CLASSICAL.into();
        let variant = self.variant.unwrap_or(Variant::Plain);
        match (variant, self.fen) {
            (Variant::Unknown, Some(Setup::Start { .. } | Setup::NoCastling(_))) => {
                (Err(NoStart::OtherVariant), Unclear("its Variant is not known as Chess960"))
            }
            (Variant::Other | Variant::Unknown, _) => {
                (Err(NoStart::OtherVariant), LeftOut("of another variant"))
            }
            (Variant::Plain, None) => (Err(NoStart::Classical), LeftOut("of classical chess")),
            (Variant::Chess960, None) => (Ok(classical), Start(classical)),
            (Variant::Plain, Some(Setup::Start { pair, has_file_castling: false }))
                if pair == classical =>
            {
                (Err(NoStart::Classical), Start(pair))
            }
            (_, Some(Setup::Start { pair, .. })) => (Ok(pair), Start(pair)),
            (_, Some(Setup::NoCastling(pair))) => (Err(NoStart::NoCastling), Start(pair)),
            (_, Some(Setup::Midgame)) => {
                (Err(NoStart::OtherPosition), LeftOut("from a position that is no start"))
            }
            (_, Some(Setup::Unreadable)) => {
                (Err(NoStart::OtherPosition), Unclear("its FEN is missing or wrong"))
            }
        }
    }
}

fn digest(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// Stores `new` in `slot`, and returns whether the slot held a different value before.
fn store_and_check_conflict<T: PartialEq>(slot: &mut Option<T>, new: T) -> bool {
    let conflicts = slot.as_ref().is_some_and(|old| *old != new);
    *slot = Some(new);
    conflicts
}

/// Returns a tag's value in lower case, with only its letters and digits.
fn keyword(value: &[u8]) -> String {
    let mut keyword = String::from_utf8_lossy(value).into_owned();
    keyword.retain(char::is_alphanumeric);
    keyword.make_ascii_lowercase();
    keyword
}

fn parse_rating(value: &[u8]) -> Option<u16> {
    let rating = str::from_utf8(value).ok()?.parse().ok()?;
    // Some programs write 0 for a player who has no rating.
    (rating > 0).then_some(rating)
}

fn parse_year(date: &[u8]) -> Option<u16> {
    let year = str::from_utf8(date.get(..4)?).ok()?.parse().ok()?;
    (year >= MIN_YEAR).then_some(year)
}
