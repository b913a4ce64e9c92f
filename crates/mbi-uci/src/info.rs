//! One `info` line. vampirc-uci cannot do this part: it lets `wdl` swallow a bound that follows,
//! cuts long node counts and panics on a large `seldepth`.

use std::{ops::RangeInclusive, str::FromStr};

use mbi_records::{Line, Score};

/// Above what any engine prints for a won ending from its tablebases.
const LARGEST_CP: u32 = 1_000_000;
/// Above the length of the longest legal game.
const LONGEST_MATE: u32 = 10_000;
/// Win, draw and loss are thousandths, which some engines round one by one.
const WDL_TOTALS: RangeInclusive<u32> = 997..=1003;

/// A score from the side to move, as engines print it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum RelativeScore {
    /// Centipawns.
    Cp(i32),
    /// Mate in this many moves.
    Mate(i32),
}

/// The fields of one `info` line that matter here, taken from that line alone.
///
/// ```
/// let info = mbi_uci::Info::parse("info depth 9 score cp 32 wdl 81 910 9 upperbound nodes 5000");
/// assert!(info.is_some_and(|info| info.is_bound && info.nodes == Some(5000)));
/// ```
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Info<'a> {
    /// The depth in plies.
    pub depth: Option<u32>,
    /// Which of several variations this is, from 1.
    pub multipv: Option<u32>,
    /// The score.
    pub score: Option<RelativeScore>,
    /// Whether the score is only a lower or an upper bound.
    pub is_bound: bool,
    /// Wins, draws and losses of the side to move.
    pub wdl: Option<[u16; 3]>,
    /// The nodes searched so far.
    pub nodes: Option<u64>,
    /// The variation's moves, or nothing.
    pub pv: &'a str,
    /// Whether one of those fields was named, and had no valid value.
    is_garbled: bool,
}

impl<'a> Info<'a> {
    /// Parses by keyword, skipping unknown words. A line that is no `info` line gives `None`.
    pub fn parse(line: &'a str) -> Option<Self> {
        let mut words = Words(line);
        if words.next()? != "info" {
            return None;
        }
        let mut info = Self::default();
        while let Some(keyword) = words.next() {
            match keyword {
                "depth" => info.depth = words.number(),
                "multipv" => info.multipv = words.number(),
                "nodes" => info.nodes = words.number(),
                "score" => info.score = words.score(&mut info.is_bound),
                "lowerbound" | "upperbound" => info.is_bound = true,
                "wdl" => info.wdl = words.wdl(),
                "pv" => info.pv = words.moves(),
                // The rest is free text, whatever it looks like.
                "string" => break,
                _ => {}
            }
            info.is_garbled |= match keyword {
                "depth" => info.depth.is_none(),
                "multipv" => info.multipv.is_none(),
                "nodes" => info.nodes.is_none(),
                "score" => info.score.is_none(),
                "wdl" => info.wdl.is_none(),
                _ => false,
            };
        }
        Some(info)
    }

    /// Whether a field is garbled, or holds a number that no position can have.
    pub(crate) fn is_nonsense(&self) -> bool {
        let is_absurd = self.score.is_some_and(|score| match score {
            RelativeScore::Cp(cp) => cp.unsigned_abs() > LARGEST_CP,
            RelativeScore::Mate(moves) => moves.unsigned_abs() > LONGEST_MATE,
        });
        let total = self.wdl.map(|shares| shares.map(u32::from).iter().sum::<u32>());
        self.is_garbled || is_absurd || total.is_some_and(|total| !WDL_TOTALS.contains(&total))
    }

    /// The line from White's side, if it has a depth, a node count and an exact score.
    pub(crate) fn exact_line(&self, white_to_move: bool) -> Option<Line> {
        let sign = if white_to_move { 1 } else { -1 };
        let score = match self.score.filter(|_| !self.is_bound)? {
            RelativeScore::Cp(cp) => Score::Cp(cp.checked_mul(sign)?),
            RelativeScore::Mate(moves) => Score::Mate(moves.checked_mul(sign)?),
        };
        let mut line = Line::new(self.depth?, score, self.nodes?);
        line.wdl = self.wdl.map(|[win, draw, loss]| {
            if white_to_move { [win, draw, loss] } else { [loss, draw, win] }.into()
        });
        line.pv = if self.pv.contains("  ") || self.pv.contains('\t') {
            self.pv.split_ascii_whitespace().collect::<Vec<_>>().join(" ")
        } else {
            self.pv.to_owned()
        };
        Some(line)
    }
}

/// The part of a line that is still unread.
#[derive(Clone, Copy)]
struct Words<'a>(&'a str);

impl<'a> Words<'a> {
    fn next(&mut self) -> Option<&'a str> {
        let rest = self.0.trim_ascii_start();
        let length = rest.bytes().position(|b| b.is_ascii_whitespace()).unwrap_or(rest.len());
        let word;
        (word, self.0) = rest.split_at(length);
        (length > 0).then_some(word)
    }

    /// Takes the next word only if `read` accepts it, so that a missing value swallows no keyword.
    fn take<T>(&mut self, read: impl FnOnce(&'a str) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        let value = read(ahead.next()?)?;
        *self = ahead;
        Some(value)
    }

    fn number<T: FromStr>(&mut self) -> Option<T> {
        self.take(|word| word.parse().ok())
    }

    fn score(&mut self, is_bound: &mut bool) -> Option<RelativeScore> {
        *is_bound |= self.take(|word| word.ends_with("bound").then_some(())).is_some();
        match self.take(|word| matches!(word, "cp" | "mate").then_some(word))? {
            "cp" => self.number().map(RelativeScore::Cp),
            _ => self.number().map(RelativeScore::Mate),
        }
    }

    fn wdl(&mut self) -> Option<[u16; 3]> {
        Some([self.number()?, self.number()?, self.number()?])
    }

    fn moves(&mut self) -> &'a str {
        let is_move = |word: &str| {
            matches!(
                word.as_bytes(),
                [b'a'..=b'h', b'1'..=b'8', b'a'..=b'h', b'1'..=b'8', promotion @ ..]
                    if promotion.len() <= 1
            )
        };
        let start = self.0;
        while self.take(|word| is_move(word).then_some(())).is_some() {}
        start[..start.len() - self.0.len()].trim_ascii_start()
    }
}
