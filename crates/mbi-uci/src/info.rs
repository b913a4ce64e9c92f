//! The parser of UCI `info` lines.
//!
//! vampirc-uci cannot do this job: it lets `wdl` swallow a bound that follows, truncates long node
//! counts and panics on a large `seldepth`.

use std::{ops::RangeInclusive, str::FromStr};

use mbi_records::{Line, Score, Wdl};

/// The largest valid score. It is more than any engine prints, even for a tablebase win.
const MAX_CP: u32 = 1_000_000;
/// The longest valid mate. It is more moves than the longest legal game has.
const MAX_MATE_MOVES: u32 = 10_000;
/// Wins, draws and losses should add up to 1,000, but some engines round each of them separately.
const WDL_TOTALS: RangeInclusive<u32> = 997..=1003;

/// A score from the point of view of the side to move, as engines print it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum RelativeScore {
    /// Centipawns.
    Cp(i32),
    /// Mate in this many moves. The number is negative if the side to move gets mated.
    Mate(i32),
}

/// The fields of one `info` line that this crate uses. Nothing is carried over from earlier lines.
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
    /// Wins, draws and losses of the side to move, in thousandths.
    pub wdl: Option<[u16; 3]>,
    /// The nodes searched so far.
    pub nodes: Option<u64>,
    /// The moves of the principal variation, or an empty string.
    pub pv: &'a str,
    /// Whether the keyword of a field above appeared without a valid value.
    is_garbled: bool,
}

impl<'a> Info<'a> {
    /// Parses by keyword, skipping unknown words. Returns `None` for any line but an `info` line.
    pub fn parse(line: &'a str) -> Option<Self> {
        let mut tokens = Tokens { unread: line };
        if tokens.next()? != "info" {
            return None;
        }

        let mut info = Self::default();
        while let Some(keyword) = tokens.next() {
            match keyword {
                "depth" => info.depth = tokens.number(),
                "multipv" => info.multipv = tokens.number(),
                "nodes" => info.nodes = tokens.number(),
                "score" => info.score = tokens.score(&mut info.is_bound),
                "lowerbound" | "upperbound" => info.is_bound = true,
                "wdl" => info.wdl = tokens.wdl(),
                "pv" => info.pv = tokens.moves(),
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
    pub(crate) fn is_invalid(&self) -> bool {
        let has_impossible_score = self.score.is_some_and(|score| match score {
            RelativeScore::Cp(cp) => cp.unsigned_abs() > MAX_CP,
            RelativeScore::Mate(moves) => moves.unsigned_abs() > MAX_MATE_MOVES,
        });
        let has_impossible_wdl = self.wdl.is_some_and(|wdl| {
            let total: u32 = wdl.into_iter().map(u32::from).sum();
            !WDL_TOTALS.contains(&total)
        });
        self.is_garbled || has_impossible_score || has_impossible_wdl
    }

    /// Converts to a [`Line`] from White's point of view, provided that there is a depth, a node
    /// count and an exact score.
    pub(crate) fn exact_line(&self, white_to_move: bool) -> Option<Line> {
        if self.is_bound {
            return None;
        }
        let sign = if white_to_move { 1 } else { -1 };
        let score = match self.score? {
            RelativeScore::Cp(cp) => Score::Cp(cp.checked_mul(sign)?),
            RelativeScore::Mate(moves) => Score::Mate(moves.checked_mul(sign)?),
        };

        let mut line = Line::new(self.depth?, score, self.nodes?);
        line.wdl = self.wdl.map(|[win, draw, loss]| {
            if white_to_move { Wdl { win, draw, loss } } else { Wdl { win: loss, draw, loss: win } }
        });
        line.pv = with_single_spaces(self.pv);
        Some(line)
    }
}

/// Separates the moves of a variation by single spaces. Most engines do that already.
fn with_single_spaces(pv: &str) -> String {
    if pv.contains("  ") || pv.contains('\t') {
        pv.split_ascii_whitespace().collect::<Vec<_>>().join(" ")
    } else {
        pv.to_owned()
    }
}

/// A cursor over the whitespace-separated tokens of a line.
#[derive(Clone, Copy)]
struct Tokens<'a> {
    unread: &'a str,
}

impl<'a> Tokens<'a> {
    fn next(&mut self) -> Option<&'a str> {
        let text = self.unread.trim_ascii_start();
        let length = text.bytes().position(|byte| byte.is_ascii_whitespace()).unwrap_or(text.len());
        let (token, rest) = text.split_at(length);
        self.unread = rest;
        if token.is_empty() { None } else { Some(token) }
    }

    /// Consumes the next token only if `parse` accepts it, so that a missing value does not swallow
    /// the keyword after it.
    fn next_if_parsed<T>(&mut self, parse: impl FnOnce(&'a str) -> Option<T>) -> Option<T> {
        let mut lookahead = *self;
        let value = parse(lookahead.next()?)?;
        *self = lookahead;
        Some(value)
    }

    fn next_if(&mut self, accept: impl FnOnce(&str) -> bool) -> Option<&'a str> {
        self.next_if_parsed(|token| accept(token).then_some(token))
    }

    fn number<T: FromStr>(&mut self) -> Option<T> {
        self.next_if_parsed(|token| token.parse().ok())
    }

    /// Parses what follows `score`. Sets `is_bound` if a bound stands before the value.
    fn score(&mut self, is_bound: &mut bool) -> Option<RelativeScore> {
        if self.next_if(|token| token.ends_with("bound")).is_some() {
            *is_bound = true;
        }
        match self.next_if(|token| matches!(token, "cp" | "mate"))? {
            "cp" => self.number().map(RelativeScore::Cp),
            _ => self.number().map(RelativeScore::Mate),
        }
    }

    fn wdl(&mut self) -> Option<[u16; 3]> {
        Some([self.number()?, self.number()?, self.number()?])
    }

    /// Consumes consecutive moves, and returns them as one slice of the line.
    fn moves(&mut self) -> &'a str {
        let start = self.unread;
        while self.next_if(looks_like_uci_move).is_some() {}
        let consumed = start.len() - self.unread.len();
        start[..consumed].trim_ascii_start()
    }
}

/// Whether `token` is two squares and at most one more character, as in `e2e4` or `a7a8q`.
fn looks_like_uci_move(token: &str) -> bool {
    matches!(
        token.as_bytes(),
        [b'a'..=b'h', b'1'..=b'8', b'a'..=b'h', b'1'..=b'8', promotion @ ..] if promotion.len() <= 1
    )
}
