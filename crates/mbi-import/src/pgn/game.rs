//! What one game's tags and moves say.

use std::{
    hash::{DefaultHasher, Hash, Hasher},
    mem,
};

use mbi_positions::{Pair, Sp};
use mbi_records::GameResult;

use super::{
    movetext::{Movetext, result_of},
    setup::Setup,
    variant::Variant,
};

/// Values of `Termination` that mean a game was not played, in lower case and without signs.
const UNPLAYED: [&str; 6] = ["abandoned", "unplayed", "forfeit", "walkover", "default", "noshow"];
/// The results that pairing programs write for a forfeit.
const FORFEITS: [&[u8]; 8] = [b"+/-", b"-/+", b"-/-", b"+--", b"--+", b"+-", b"-+", b"0-0"];
/// Together with its start, result and moves, these tell a game from any other.
const IDENTIFYING_TAGS: [&str; 4] = ["White", "Black", "Date", "Round"];

/// One game of a PGN file.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct PgnGame {
    /// Its start, or why it has none of Chess960.
    pub start: Result<Pair, NoStart>,
    /// Its result. One that is not stated counts as unfinished.
    pub result: GameResult,
    /// White's rating and Black's.
    pub elo: [Option<u16>; 2],
    /// The year of its `Date` tag, if that begins with one.
    pub year: Option<u16>,
    /// Whether a comment is never closed, or its start or result is unreadable or stated in two ways.
    pub is_broken: bool,
    /// Whether each side has made a move.
    pub has_moves: bool,
    /// Whether it has a list of moves, which ends before each side has made one.
    pub ends_at_once: bool,
    /// Whether it lacks such moves, and its tags say that its result was awarded without play.
    pub is_unplayed: bool,
    /// Whether its first move is marked as coming from an opening book.
    pub is_from_book: bool,
    /// Whether an earlier file had the same game. See [`GameFiles`](super::GameFiles).
    pub is_repeat: bool,
    pub(crate) in_a_list: InAList,
}

/// What a game gives to a list of starts, for which the pieces are enough.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum InAList {
    Start(Pair),
    /// It has no start, for this cause.
    LeftOut(&'static str),
    /// It may have a start that cannot be told, for this cause.
    Unclear(&'static str),
}

/// Why a game has no start of Chess960.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum NoStart {
    /// It has the classical FEN or none, and neither its variant nor its castling rights are those
    /// of Chess960.
    Classical,
    /// It is another game, such as Atomic.
    OtherVariant,
    /// Its FEN has the pieces of a start, and lacks a castling right.
    NoCastling,
    /// Its FEN is of some other position, cannot be read, or is missing beside `SetUp "1"`.
    OtherPosition,
}

/// The game that is being read.
#[derive(Default)]
pub(super) struct Draft {
    pub(super) moves: Movetext,
    /// Whether anything has been read of it.
    pub(super) has_begun: bool,
    /// The name of its first tag, and how many tags of other names have come since.
    first_tag: Vec<u8>,
    later_tags: usize,
    has_event: bool,
    has_white: bool,
    /// A digest of each of its identifying tags.
    identity: [u64; IDENTIFYING_TAGS.len()],
    variant: Option<Variant>,
    fen: Option<Setup>,
    is_set_up: bool,
    result: Option<GameResult>,
    is_forfeit: bool,
    elo: [Option<u16>; 2],
    year: Option<u16>,
    is_broken: bool,
}

fn digest(of: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    of.hash(&mut hasher);
    hasher.finish()
}

/// Stores a tag's meaning, and says whether the same tag has already said something else.
fn contradicts<T: PartialEq>(known: &mut Option<T>, new: T) -> bool {
    known.replace(new).is_some_and(|old| Some(&old) != known.as_ref())
}

impl Draft {
    /// Whether a tag that follows this game's tags, with no moves between, belongs to the next game.
    ///
    /// A game may have a tag twice, as those of Lichess's broadcasts have their FEN. So the next game
    /// begins only with this one's first tag, or with a second `Event` or `White`.
    pub(super) fn is_ended_by(&self, name: &[u8]) -> bool {
        let can_be_a_game_alone = matches!(name, b"FEN" | b"Result");
        let is_doubled_at_the_top = name == self.first_tag && self.later_tags == 0;
        if is_doubled_at_the_top {
            return can_be_a_game_alone;
        }
        name == self.first_tag
            || name == b"Event" && self.has_event
            || name == b"White" && self.has_white
    }

    pub(super) fn add_tag(&mut self, name: &[u8], value: &[u8], wants_digest: bool) {
        if !mem::replace(&mut self.has_begun, true) {
            self.first_tag = name.into();
        }
        self.later_tags += usize::from(name != self.first_tag);
        self.has_event |= name == b"Event";
        self.has_white |= name == b"White";

        let is = |own: &str| name.eq_ignore_ascii_case(own.as_bytes());
        let value = value.trim_ascii();
        let text = || String::from_utf8_lossy(value);
        let keyword = || {
            let mut keyword = text().into_owned();
            keyword.retain(char::is_alphanumeric);
            keyword.make_ascii_lowercase();
            keyword
        };
        if is("Date") {
            let digits = value.get(..4).and_then(|digits| str::from_utf8(digits).ok());
            self.year = digits.and_then(|year| year.parse().ok()).filter(|year| *year >= 1000);
        }
        if is("FEN") && !value.is_empty() {
            self.set_up(Setup::of(&text()));
        } else if is("SetUp") {
            self.is_set_up = value == b"1";
        } else if is("Variant") {
            let variant = Variant::named(&keyword());
            self.is_broken |= contradicts(&mut self.variant, variant);
        } else if is("Result") {
            self.add_result(value);
        } else if is("Termination") {
            self.is_forfeit |= UNPLAYED.contains(&&*keyword());
        } else if is("WhiteElo") || is("BlackElo") {
            // Some programs write 0 for a player who has no rating.
            self.elo[usize::from(is("BlackElo"))] = text().parse().ok().filter(|elo| *elo > 0);
        } else if wants_digest && let Some(at) = IDENTIFYING_TAGS.into_iter().position(is) {
            self.identity[at] = digest(value);
        }
    }

    fn set_up(&mut self, setup: Setup) {
        if self.fen.replace(setup).is_some_and(|earlier| !earlier.agrees_with(setup)) {
            (self.fen, self.is_broken) = (Some(Setup::Unreadable), true);
        }
    }

    fn add_result(&mut self, value: &[u8]) {
        let plain = || String::from_utf8_lossy(value).replace(' ', "").replace(['–', ':'], "-");
        match result_of(value).or_else(|| result_of(plain().as_bytes())) {
            Some(GameResult::Unfinished) => {}
            Some(result) => self.is_broken |= contradicts(&mut self.result, result),
            None if FORFEITS.contains(&plain().as_bytes()) => self.is_forfeit = true,
            None => self.is_broken |= !matches!(value, b"" | b"?"),
        }
    }

    /// Takes note of a line among the tags that looks like one and cannot be read.
    pub(super) fn add_unreadable_tag(&mut self, line: &[u8]) {
        let name = line[1..].trim_ascii_start();
        let is = |own: &str| {
            name.get(..own.len()).is_some_and(|it| it.eq_ignore_ascii_case(own.as_bytes()))
        };
        if is("FEN") {
            self.fen = Some(Setup::Unreadable);
        }
        self.is_broken |= is("FEN") || is("Variant") || is("Result");
    }

    /// The game, unless nothing was read of it, and a digest that the same game has in any file.
    pub(super) fn finish(
        mut self,
        is_broken: bool,
        wants_digest: bool,
    ) -> Option<(PgnGame, Option<u64>)> {
        if !self.has_begun {
            return None;
        }
        if let Some(result) = self.moves.result.filter(|result| *result != GameResult::Unfinished) {
            self.is_broken |= contradicts(&mut self.result, result);
        }
        let lacks_its_fen = self.is_set_up && self.fen.is_none();
        let (start, in_a_list) =
            self.start(self.fen.or(lacks_its_fen.then_some(Setup::Unreadable)));
        let has_moves = self.moves.plies >= 2;
        let game = PgnGame {
            start,
            result: self.result.unwrap_or(GameResult::Unfinished),
            elo: self.elo,
            year: self.year,
            is_broken: is_broken || self.is_broken || lacks_its_fen,
            has_moves,
            ends_at_once: !has_moves && (self.moves.plies > 0 || self.moves.result.is_some()),
            is_unplayed: self.is_forfeit && !has_moves,
            is_from_book: self.moves.is_from_book == Some(true),
            is_repeat: false,
            in_a_list,
        };
        // A broken copy must not keep a sound copy in a later file from counting.
        let identity = (self.identity, start, game.result, self.moves.main_line);
        Some((game, (wants_digest && !game.is_broken).then(|| digest(identity))))
    }

    fn start(&self, fen: Option<Setup>) -> (Result<Pair, NoStart>, InAList) {
        use InAList::{LeftOut, Start, Unclear};
        let classical = Sp::CLASSICAL.into();
        let variant = self.variant.unwrap_or(Variant::Plain);
        match (variant, fen) {
            (Variant::Unknown, Some(Setup::Start { .. } | Setup::NoCastling(_))) => {
                (Err(NoStart::OtherVariant), Unclear("its Variant is not known as Chess960"))
            }
            (Variant::Other | Variant::Unknown, _) => {
                (Err(NoStart::OtherVariant), LeftOut("of another variant"))
            }
            (Variant::Plain, None) => (Err(NoStart::Classical), LeftOut("of classical chess")),
            (Variant::Chess960, None) => (Ok(classical), Start(classical)),
            (Variant::Plain, Some(Setup::Start { pair, names_files: false }))
                if pair == classical =>
            {
                (Err(NoStart::Classical), Start(pair))
            }
            (_, Some(Setup::Start { pair, .. })) => (Ok(pair), Start(pair)),
            (_, Some(Setup::NoCastling(pair))) => (Err(NoStart::NoCastling), Start(pair)),
            (_, Some(Setup::UnderWay)) => {
                (Err(NoStart::OtherPosition), LeftOut("from a position that is no start"))
            }
            (_, Some(Setup::Unreadable)) => {
                (Err(NoStart::OtherPosition), Unclear("its FEN is missing or wrong"))
            }
        }
    }
}
