//! What a game's tags say.

use std::mem;

use mbi_positions::{Pair, Sp};
use mbi_records::GameResult;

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
/// More than any game has, and a bound on the work for one that has no end of them.
const MAX_TAGS: usize = 200;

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
    /// Whether a comment is never closed, or a tag that matters cannot be read.
    pub is_broken: bool,
}

/// Why a game has no start of Chess960.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum NoStart {
    /// It has no FEN, and does not say that it is Chess960.
    Classical,
    /// It is another game, such as Atomic.
    OtherVariant,
    /// Its FEN has the pieces of a start, and lacks a castling right.
    NoCastling,
    /// Its FEN is of some other position.
    OtherPosition,
}

/// The name and value of the tag that `text` begins with, and what follows it.
pub(super) fn split_tag(text: &[u8]) -> Option<(&[u8], &[u8], &[u8])> {
    let inside = text.strip_prefix(b"[")?.trim_ascii_start();
    let length = inside.iter().position(|byte| !byte.is_ascii_alphanumeric() && *byte != b'_')?;
    let (name, rest) = inside.split_at(length);
    let quoted = rest.trim_ascii_start().strip_prefix(b"\"").filter(|_| length > 0)?;
    // Names often hold quotes that nobody escaped, so a value ends only at one that closes the tag.
    memchr::memchr_iter(b'"', quoted).find_map(|end| {
        let after = quoted[end + 1..].trim_ascii_start().strip_prefix(b"]")?.trim_ascii_start();
        let is_escaped = quoted[..end].ends_with(b"\\") && !after.is_empty();
        (!is_escaped).then_some((name, &quoted[..end], after))
    })
}

/// The tags of the game that is being read.
#[derive(Default)]
pub(super) struct Tags {
    /// A checksum of each name.
    names: Vec<u64>,
    known: Known,
}

#[derive(Default)]
struct Known {
    variant: String,
    fen: Option<Result<Pair, NoStart>>,
    result: Option<GameResult>,
    elo: [Option<u16>; 2],
    is_spoilt: bool,
}

fn checksum(name: &[u8]) -> u64 {
    name.iter().fold(0, |sum: u64, byte| sum.wrapping_mul(131).wrapping_add((*byte).into()))
}

impl Tags {
    pub(super) fn has(&self, name: &[u8]) -> bool {
        self.names.contains(&checksum(name))
    }

    pub(super) fn add(&mut self, name: &[u8], value: &[u8]) {
        if self.names.len() < MAX_TAGS {
            self.names.push(checksum(name));
        }
        let (is, known) = (|own: &str| name.eq_ignore_ascii_case(own.as_bytes()), &mut self.known);
        let text = || String::from_utf8_lossy(value.trim_ascii());
        if is("FEN") {
            known.fen = Some(text()).filter(|fen| !fen.is_empty()).map(|fen| start_of(&fen));
        } else if is("Variant") {
            known.variant =
                text().matches(char::is_alphanumeric).collect::<String>().to_lowercase();
        } else if is("Result") {
            known.result = match text().replace(' ', "").replace(['–', ':'], "-").as_str() {
                "1-0" => Some(GameResult::WhiteWins),
                "0-1" => Some(GameResult::BlackWins),
                "1/2-1/2" | "½-½" | "1/2" | "0.5-0.5" => Some(GameResult::Draw),
                _ => None,
            };
        } else if is("WhiteElo") || is("BlackElo") {
            // Some programs write 0 for a player who has no rating.
            known.elo[usize::from(is("BlackElo"))] = text().parse().ok().filter(|elo| *elo > 0);
        }
    }

    /// Takes note of a line among the tags that is no tag.
    pub(super) fn spoil(&mut self, line: &[u8]) {
        self.known.is_spoilt |=
            [&b"[FEN"[..], b"[Variant", b"[Result"].iter().any(|tag| line.starts_with(tag));
    }

    /// The game, if there were any tags. Then the next one's begin.
    pub(super) fn take_game(&mut self, is_broken: bool) -> Option<PgnGame> {
        let Known { variant, fen, result, elo, is_spoilt } = mem::take(&mut self.known);
        self.names.drain(..).next()?;
        let start = match (CHESS960.contains(&&*variant), PLAIN_CHESS.contains(&&*variant)) {
            (true, _) => fen.unwrap_or(Ok(Sp::CLASSICAL.into())),
            (_, true) => fen.unwrap_or(Err(NoStart::Classical)),
            _ => Err(NoStart::OtherVariant),
        };
        let result = result.unwrap_or(GameResult::Unfinished);
        Some(PgnGame { start, result, elo, is_broken: is_broken || is_spoilt })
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
