//! What one game's tags and moves say.

use std::{
    hash::{DefaultHasher, Hash, Hasher},
    mem,
};

use mbi_positions::{Pair, Sp};
use mbi_records::GameResult;

use super::movetext::{Movetext, result_of};

/// Names of variants, in lower case and without spaces or signs.
const CHESS960: [&str; 11] = [
    "chess960",
    "960",
    "fischerandom",
    "fischerrandom",
    "fischerrandomchess",
    "frc",
    "dfrc",
    "doublefischerrandom",
    "wildfr",
    "freestyle",
    "freestylechess",
];

const PLAIN_CHESS: [&str; 6] = ["", "standard", "chess", "normal", "classical", "fromposition"];

/// Values of `Termination` that mean a game was not played, in the same form.
const UNPLAYED: [&str; 5] = ["unplayed", "forfeit", "walkover", "default", "noshow"];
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
    /// Whether its result was awarded without play.
    pub is_unplayed: bool,
    /// Whether its first move is marked as coming from an opening book.
    pub is_from_book: bool,
    /// Whether an earlier file had the same game. See [`GameFiles`](super::GameFiles).
    pub is_repeat: bool,
    /// Whether it is classical chess with a FEN, which a list of starts takes for SP 518.
    pub(crate) has_classical_fen: bool,
}

/// Why a game has no start of Chess960.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum NoStart {
    /// It does not say that it is Chess960, and has the classical FEN or none.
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
    fen: Option<Result<Pair, NoStart>>,
    is_set_up: bool,
    result: Option<GameResult>,
    is_forfeit: bool,
    is_abandoned: bool,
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

        let (is, value) =
            (|own: &str| name.eq_ignore_ascii_case(own.as_bytes()), value.trim_ascii());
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
            self.set_start(start_of(&text()));
        } else if is("SetUp") {
            self.is_set_up = value == b"1";
        } else if is("Variant") {
            let variant = Variant::named(&keyword());
            self.is_broken |= contradicts(&mut self.variant, variant);
        } else if is("Result") {
            self.add_result(value);
        } else if is("Termination") {
            let termination = keyword();
            self.is_forfeit |= UNPLAYED.contains(&&*termination);
            self.is_abandoned |= termination == "abandoned";
        } else if is("WhiteElo") || is("BlackElo") {
            // Some programs write 0 for a player who has no rating.
            self.elo[usize::from(is("BlackElo"))] = text().parse().ok().filter(|elo| *elo > 0);
        } else if wants_digest && let Some(at) = IDENTIFYING_TAGS.into_iter().position(is) {
            self.identity[at] = digest(value);
        }
    }

    fn set_start(&mut self, start: Result<Pair, NoStart>) {
        if contradicts(&mut self.fen, start) {
            (self.fen, self.is_broken) = (Some(Err(NoStart::OtherPosition)), true);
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
            self.fen = Some(Err(NoStart::OtherPosition));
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
        let classical = Ok(Sp::CLASSICAL.into());
        let lacks_its_fen = self.is_set_up && self.fen.is_none();
        let start = match (self.variant, self.fen.unwrap_or(classical)) {
            (Some(Variant::Other), _) => Err(NoStart::OtherVariant),
            _ if lacks_its_fen => Err(NoStart::OtherPosition),
            (None | Some(Variant::Plain), start) if start == classical => Err(NoStart::Classical),
            (_, start) => start,
        };
        let game = PgnGame {
            start,
            result: self.result.unwrap_or(GameResult::Unfinished),
            elo: self.elo,
            year: self.year,
            is_broken: is_broken || self.is_broken || lacks_its_fen,
            is_unplayed: self.is_forfeit || self.is_abandoned && !self.moves.has_two_moves(),
            is_from_book: self.moves.is_from_book == Some(true),
            is_repeat: false,
            has_classical_fen: start == Err(NoStart::Classical) && self.fen.is_some(),
        };
        // A broken copy must not keep a sound copy in a later file from counting.
        let identity = (self.identity, start, game.result, self.moves.main_line);
        Some((game, (wants_digest && !game.is_broken).then(|| digest(identity))))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Variant {
    Chess960,
    /// Chess by the usual rules, from whichever position the FEN gives.
    Plain,
    Other,
}

impl Variant {
    fn named(keyword: &str) -> Self {
        match (CHESS960.contains(&keyword), PLAIN_CHESS.contains(&keyword)) {
            (true, _) => Self::Chess960,
            (_, true) => Self::Plain,
            _ => Self::Other,
        }
    }
}

fn start_of(fen: &str) -> Result<Pair, NoStart> {
    let mut fields = fen.split_ascii_whitespace();
    let (Some(board), Some("w")) = (fields.next(), fields.next()) else {
        return Err(NoStart::OtherPosition);
    };
    let rights = fields.next().unwrap_or("-");
    // The move counters change nothing of a start.
    match format!("{board} w {rights}").parse() {
        Ok(start) => Ok(start),
        Err(_) if format!("{board} w").parse::<Pair>().is_ok() => Err(NoStart::NoCastling),
        Err(_) => Err(NoStart::OtherPosition),
    }
}
