//! What a header says of its column.
//!
//! A header is first normalized to a [`Name`], which has no spaces left. So a name is matched
//! against lists of words by whether it can be *spelled from* them, as `startposition` is from
//! `start` and `position`.

use crate::Unit;

/// The names of a start's column are spelled from these words, as `sp`, `Start position` and
/// `chess960_id` are.
#[rustfmt::skip]
const START_WORDS: &[&str] = &[
    "sp", "spi", "id", "position", "positions", "pos", "start", "starts", "starting", "setup",
    "backrank", "arrangement", "pair", "fen", "xfen", "epd", "chess960", "960", "frc", "dfrc",
    "scharnagl", "pieces", "key", "initial",
];
/// A name that has only these words may be that of a column which merely counts the rows.
const COUNTER_WORDS: &[&str] = &["number", "num", "no", "nr", "n", "index", "idx", "row"];
/// These may name a start, but also a place in a ranking, a player's number or a record's number.
const AMBIGUOUS_NAMES: &[&str] =
    &["id", "key", "position", "start", "startno", "startnr", "startnumber", "startingnumber"];
const SIDES: [(Side, &[&str]); 2] =
    [(Side::White, &["white", "whites", "w"]), (Side::Black, &["black", "blacks", "b"])];

const SCORE_WORDS: &[&str] = &["score", "value", "advantage", "edge"];
/// The words that can accompany a word for a score without turning it into another measure.
const SCORE_QUALIFIERS: &[&str] = &["white", "whites", "for", "mean", "average", "avg"];
const ENGINES: &[&str] = &["engine", "stockfish", "sf", "lc", "leela", "komodo"];

/// What searches report about themselves. A name that ends in one of these words is neither a start
/// nor a value.
const SEARCH_FIGURES: &[&str] = &[
    "depth", "nodes", "time", "seconds", "nps", "hashfull", "multipv", "acd", "acn", "acs",
    "hashmb", "mate", "lines", "moves",
];
/// The names of other things that lists and tables record are spelled from these words, as `Round
/// no.` is.
#[rustfmt::skip]
const OTHER_WORDS: &[&str] = &[
    "round", "rd", "rnd", "runde", "ronde", "ronda", "game", "board", "bd", "brett", "table",
    "match", "event", "tournament", "season", "year", "month", "week", "day", "date", "datum",
    "result", "player", "team", "name", "note", "notes", "remark", "remarks", "comment", "games",
    "played", "unknown", "unfinished", "best", "move", "ply", "plies", "stage", "budget",
    "nodebudget", "nodelimit", "threads", "hash", "pv", "variation", "fingerprint", "options",
];
/// A name that ends in one of these words is a *measure*: a number that can order starts, but is no
/// evaluation.
#[rustfmt::skip]
const MEASURES: &[&str] = &[
    "mbi", "consensus", "rank", "place", "win", "wins", "draw", "draws", "loss", "losses", "games",
    "rate", "percent", "pct", "elo", "rating", "points", "strength", "low", "high", "diff",
    "difference", "count", "sum", "cpl",
];
/// The measures in our own exports whose names do not end in one of the [`MEASURES`].
const OUR_MEASURES: &[&str] =
    &["ranked", "rated", "leadsquares", "valuea", "valueb", "ranka", "rankb"];

/// A longer name is never matched by [`is_spelled_from`], whose backtracking could take long on it.
/// No real header is this long.
const MAX_NAME_BYTES: usize = 40;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Side {
    White,
    Black,
}

/// What a header alone says that its column holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Heading {
    /// `SP`, `FEN`, `position_id`.
    Start,
    /// `Position` or `ID`, which may also be a place or a record's number.
    AmbiguousStart,
    /// `No.`, `#` or `Pos`: the number of a start, or only of a row.
    Number,
    /// `white_sp`, `Black`.
    Side(Side),
    /// Another start than the row's own, such as `mirror_twin`.
    Twin,
    /// `eval`, `cp`, `pawns`.
    Evaluation,
    /// An engine's name, such as `Stockfish 17`.
    Engine,
    /// `score` or `value`, which may also be points from games.
    Score,
    /// `mbi`, `place`, `wins`: numbers that can order starts, but are no evaluations.
    Measure,
    /// `Round`, `Date`, `depth`.
    Other,
    Unknown,
}

/// A header in lower case with only its letters and digits, so that `Eval (cp)` equals `eval_cp`.
#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Name(String);

impl Name {
    pub(crate) fn new(header: &str) -> Self {
        Self(header.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect())
    }

    pub(crate) fn is(&self, name: &str) -> bool {
        self.0 == name
    }

    pub(crate) fn is_any(&self, names: &[&str]) -> bool {
        names.contains(&self.0.as_str())
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Classifies the header. The first rule that applies wins.
    pub(crate) fn heading(&self) -> Heading {
        let is_evaluation = self.has_any(&["eval"]) || self.unit().is_some();
        // A value from Black's view would have the other sign, so such a column is classed as
        // `Other`.
        let is_blacks_view = self.has_any(&["black"]) && self.mentions_a_value();

        if self.is_empty() {
            Heading::Unknown
        } else if self.has_any(&["mirror", "twin", "reverse"]) {
            Heading::Twin
        } else if self.is_any(OUR_MEASURES) {
            Heading::Measure
        } else if self.is_counter() || self.is("pos") {
            Heading::Number
        } else if self.is_any(AMBIGUOUS_NAMES) {
            Heading::AmbiguousStart
        } else if self.is_start() {
            Heading::Start
        } else if let Some(side) = self.side() {
            Heading::Side(side)
        } else if is_evaluation && !is_blacks_view && self.ends_with_any(&["nodes", "moves"]) {
            // The header alone cannot tell: `eval_nodes` is a budget, but `eval_at_1M_nodes` is a
            // value.
            Heading::Unknown
        } else if self.ends_with_any(SEARCH_FIGURES)
            || is_blacks_view
            || is_spelled_from(&self.0, &[OTHER_WORDS, COUNTER_WORDS, &["id", "of"]])
        {
            Heading::Other
        } else if is_evaluation {
            Heading::Evaluation
        } else if self.ends_with_any(MEASURES) {
            Heading::Measure
        } else if self.is_score() {
            Heading::Score
        } else if ENGINES.contains(&self.without_digits().as_str()) {
            Heading::Engine
        } else {
            Heading::Unknown
        }
    }

    fn is_score(&self) -> bool {
        let vocabularies = [SCORE_WORDS, SCORE_QUALIFIERS, ENGINES, START_WORDS, &["chess"]];
        self.has_any(SCORE_WORDS) && is_spelled_from(&self.without_digits(), &vocabularies)
    }

    /// Drops the digits, which may be an engine's version, as in `Score (SF17)`.
    fn without_digits(&self) -> String {
        self.0.replace(|c: char| c.is_ascii_digit(), "")
    }

    fn is_start(&self) -> bool {
        is_spelled_from(&self.0, &[START_WORDS, COUNTER_WORDS]) && !self.is_counter()
    }

    /// Returns whether the column may hold SP numbers or only row numbers, as under `No.`, `#` or
    /// no name.
    pub(crate) fn is_counter(&self) -> bool {
        is_spelled_from(&self.0, &[COUNTER_WORDS]) || self.is("unnamed0")
    }

    /// Returns the side whose back rank the header names, as `white`, `black_sp` and `SP (White)`
    /// do.
    pub(crate) fn side(&self) -> Option<Side> {
        let names_side = |word: &&str| {
            let rest = self.0.strip_prefix(word).or(self.0.strip_suffix(word));
            rest.is_some_and(|rest| is_spelled_from(rest, &[START_WORDS, COUNTER_WORDS, &["rank"]]))
        };
        SIDES.iter().find(|(_, words)| words.iter().any(names_side)).map(|(side, _)| *side)
    }

    /// Returns whether the header names a start, or one side's back rank.
    pub(crate) fn is_start_or_side(&self) -> bool {
        self.is_start() || self.side().is_some()
    }

    /// Returns whether the header holds any word for a value, as even `playability_score` does.
    pub(crate) fn mentions_a_value(&self) -> bool {
        self.has_any(&["eval"]) || self.has_any(SCORE_WORDS) || self.unit().is_some()
    }

    /// Returns whether this is EPD's name for a comment, such as `c0`.
    pub(crate) fn is_comment(&self) -> bool {
        matches!(self.0.as_bytes(), b"comment" | [b'c', b'0'..=b'9'])
    }

    /// Returns whether the column's cells may give the unit of the value beside them, as `"type":
    /// "cp"` does.
    pub(crate) fn may_hold_units(&self) -> bool {
        self.ends_with_any(&["unit", "units", "type"])
    }

    /// Returns the unit that the header states.
    pub(crate) fn unit(&self) -> Option<Unit> {
        let begins_with_cp = self.0.starts_with("cp") && !self.0.starts_with("cpu");
        if self.is("ce") || begins_with_cp || self.0.ends_with("cp") || self.has_any(&["centipawn"])
        {
            Some(Unit::Centipawns)
        } else if self.ends_with_any(&["pawn", "pawns"]) {
            Some(Unit::Pawns)
        } else {
            None
        }
    }

    pub(crate) fn has_any(&self, words: &[&str]) -> bool {
        words.iter().any(|word| self.0.contains(word))
    }

    fn ends_with_any(&self, words: &[&str]) -> bool {
        words.iter().any(|word| self.0.ends_with(word))
    }
}

/// Returns whether `name` is a sequence of words from the vocabularies. An empty name counts as
/// such a sequence.
fn is_spelled_from(name: &str, vocabularies: &[&[&str]]) -> bool {
    if name.is_empty() {
        return true;
    }
    if name.len() > MAX_NAME_BYTES {
        return false;
    }
    let words = vocabularies.iter().copied().flatten();
    words.filter_map(|word| name.strip_prefix(word)).any(|rest| is_spelled_from(rest, vocabularies))
}
