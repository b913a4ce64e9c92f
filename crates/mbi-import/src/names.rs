//! What a header says of its column.

use crate::Unit;

/// Names of keys are spelled from these, as `sp`, `Start position` and `chess960_id` are.
#[rustfmt::skip]
const START_WORDS: &[&str] = &[
    "sp", "id", "position", "pos", "start", "starting", "setup", "backrank", "arrangement", "pair",
    "fen", "xfen", "epd", "chess960", "960", "frc", "dfrc", "scharnagl", "pieces", "key",
];
/// Alone, these may only count the rows.
const COUNTER_WORDS: &[&str] = &["number", "num", "no", "nr", "n", "index", "idx", "row"];
const SIDES: [(Side, &[&str]); 2] =
    [(Side::White, &["white", "whites", "w"]), (Side::Black, &["black", "blacks", "b"])];

const SCORE_WORDS: &[&str] = &["score", "value", "advantage", "edge"];
/// The words that can stand beside those without making the column another measure.
const WHOSE_SCORE: &[&str] = &["white", "whites", "for", "engine", "stockfish", "sf"];

/// What searches report about themselves. A name that ends so is no value.
const SEARCH_FIGURES: &[&str] = &[
    "depth", "nodes", "time", "seconds", "nps", "hashfull", "multipv", "acd", "acn", "acs",
    "hashmb",
];
/// Numbers that can order starts but are no evaluation.
#[rustfmt::skip]
const OTHER_MEASURES: &[&str] = &[
    "mbi", "rank", "place", "win", "wins", "draw", "draws", "loss", "losses", "games", "rate",
    "percent", "pct", "elo", "whitescore",
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Side {
    White,
    Black,
}

/// How surely a name means the evaluation, the surest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum ValueClaim {
    OurOwn,
    Evaluation,
    Score,
    Comment,
    /// The name only holds such a word, as `playability_score` does. That marks a row as the
    /// header, but does not pick the column.
    Vague,
}

/// A header in lower case with only its letters and digits, so that `Eval (cp)` is `eval_cp`.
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

    /// Whether it names a whole start.
    pub(crate) fn is_start(&self) -> bool {
        is_spelled_from(&self.0, &[START_WORDS, COUNTER_WORDS]) && !self.is_counter()
    }

    /// Whether it may name an SP number or only a row's, as `No.`, `#` and no name at all do.
    pub(crate) fn is_counter(&self) -> bool {
        is_spelled_from(&self.0, &[COUNTER_WORDS]) || self.is("unnamed0")
    }

    /// The side whose back rank it names, as `white`, `black_sp` and `SP (White)` do.
    pub(crate) fn side(&self) -> Option<Side> {
        let names_side = |word: &&str| {
            let rest = self.0.strip_prefix(word).or(self.0.strip_suffix(word));
            rest.is_some_and(|rest| is_spelled_from(rest, &[START_WORDS, COUNTER_WORDS, &["rank"]]))
        };
        SIDES.iter().find(|(_, words)| words.iter().any(names_side)).map(|(side, _)| *side)
    }

    pub(crate) fn is_key(&self) -> bool {
        self.is_start() || self.side().is_some()
    }

    /// Whether it names some other start than the row's own.
    pub(crate) fn is_twin(&self) -> bool {
        self.has_any(&["mirror", "twin", "reverse"])
    }

    pub(crate) fn value_claim(&self) -> Option<ValueClaim> {
        if self.is_never_the_value() {
            None
        } else if self.is("evalcp") {
            Some(ValueClaim::OurOwn)
        } else if self.has_any(&["eval"]) || self.unit().is_some() {
            Some(ValueClaim::Evaluation)
        } else if self.has_any(SCORE_WORDS) {
            let is_plain = is_spelled_from(&self.0, &[SCORE_WORDS, WHOSE_SCORE, START_WORDS]);
            Some(if is_plain { ValueClaim::Score } else { ValueClaim::Vague })
        } else {
            let is_comment = matches!(self.0.as_bytes(), b"comment" | [b'c', b'0'..=b'9']);
            is_comment.then_some(ValueClaim::Comment)
        }
    }

    /// Whether only `--column` may make it the value. Black's view would have the other sign.
    pub(crate) fn is_never_the_value(&self) -> bool {
        self.ends_with_any(SEARCH_FIGURES) || self.is_twin() || self.has_any(&["black"])
    }

    pub(crate) fn is_another_measure(&self) -> bool {
        self.ends_with_any(OTHER_MEASURES)
    }

    /// Whether its cells may give the unit of the value beside them, as `"type": "cp"` does.
    pub(crate) fn may_hold_units(&self) -> bool {
        self.ends_with_any(&["unit", "units", "type"])
    }

    pub(crate) fn unit(&self) -> Option<Unit> {
        let begins_with_cp = self.0.starts_with("cp") && !self.0.starts_with("cpu");
        if self.is("ce") || begins_with_cp || self.0.ends_with("cp") || self.has_any(&["centipawn"])
        {
            Some(Unit::Centipawns)
        } else {
            self.ends_with_any(&["pawn", "pawns"]).then_some(Unit::Pawns)
        }
    }

    fn has_any(&self, words: &[&str]) -> bool {
        words.iter().any(|word| self.0.contains(word))
    }

    fn ends_with_any(&self, words: &[&str]) -> bool {
        words.iter().any(|word| self.0.ends_with(word))
    }
}

fn is_spelled_from(name: &str, vocabularies: &[&[&str]]) -> bool {
    // No header is this long, and the search below could take long on one that is.
    const LONGEST: usize = 40;
    let mut rests = vocabularies.iter().copied().flatten().filter_map(|w| name.strip_prefix(w));
    name.is_empty()
        || name.len() <= LONGEST && rests.any(|rest| is_spelled_from(rest, vocabularies))
}
