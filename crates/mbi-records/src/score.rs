//! An engine's score, and its estimate of wins, draws and losses.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// An engine's score, always from White's point of view.
///
/// In JSON, centipawns are a number and a mate is a text such as `"#-3"`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Score {
    /// Centipawns, positive when White is better.
    Cp(i32),
    /// Mate in this many moves, negative when Black mates.
    Mate(i32),
}

impl Score {
    /// Returns the centipawns, or `None` for a mate score.
    pub fn cp(self) -> Option<i32> {
        match self {
            Self::Cp(cp) => Some(cp),
            Self::Mate(_) => None,
        }
    }
}

/// Prints as `+26`, `0` or `#-3`.
impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cp(0) => f.pad("0"),
            Self::Cp(cp) => f.pad(&format!("{cp:+}")),
            Self::Mate(moves) => f.pad(&format!("#{moves}")),
        }
    }
}

impl Serialize for Score {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Cp(cp) => serializer.serialize_i32(*cp),
            Self::Mate(_) => serializer.collect_str(self),
        }
    }
}

impl<'de> Deserialize<'de> for Score {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ScoreVisitor)
    }
}

/// Deserialises a [`Score`]. It is written by hand for speed: a derived untagged enum would buffer
/// each of a journal's millions of scores.
struct ScoreVisitor;

impl de::Visitor<'_> for ScoreVisitor {
    type Value = Score;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("centipawns, or a mate such as \"#3\"")
    }

    fn visit_i64<E: de::Error>(self, cp: i64) -> Result<Score, E> {
        cp.try_into().map(Score::Cp).map_err(E::custom)
    }

    fn visit_u64<E: de::Error>(self, cp: u64) -> Result<Score, E> {
        cp.try_into().map(Score::Cp).map_err(E::custom)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Score, E> {
        match text.strip_prefix('#').map(str::parse) {
            Some(Ok(moves)) => Ok(Score::Mate(moves)),
            _ => Err(E::invalid_value(de::Unexpected::Str(text), &self)),
        }
    }
}

/// The engine's estimate of White's wins, draws and losses in 1,000 games. In JSON it is
/// `[win, draw, loss]`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "[u16; 3]", into = "[u16; 3]")]
pub struct Wdl {
    /// The number of games that White wins.
    pub win: u16,
    /// The number of drawn games.
    pub draw: u16,
    /// The number of games that White loses.
    pub loss: u16,
}

impl From<[u16; 3]> for Wdl {
    fn from([win, draw, loss]: [u16; 3]) -> Self {
        Self { win, draw, loss }
    }
}

impl From<Wdl> for [u16; 3] {
    fn from(wdl: Wdl) -> Self {
        [wdl.win, wdl.draw, wdl.loss]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mate_never_reads_back_as_centipawns() {
        let scores = [Score::Cp(-7), Score::Cp(0), Score::Mate(-3), Score::Mate(200)];
        let json = serde_json::to_string(&scores).unwrap();
        assert_eq!(json, r##"[-7,0,"#-3","#200"]"##);
        assert_eq!(serde_json::from_str::<[Score; 4]>(&json).unwrap(), scores);
    }
}
