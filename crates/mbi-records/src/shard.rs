//! Splitting a list of work between machines or cluster tasks.

use std::{fmt, str::FromStr};

use crate::ParseError;

/// One of N nearly equal parts of a list of work, written `I/N`. It takes every Nth item, starting
/// with item I, counted from 1.
///
/// ```
/// let shard: mbi_records::Shard = "2/3".parse()?;
/// assert_eq!(shard.select("abcdefg".chars()).collect::<String>(), "be");
/// # Ok::<(), mbi_records::ParseError>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Shard {
    number: u32,
    count: u32,
}

impl Shard {
    /// All of the work.
    pub const WHOLE: Self = Self { number: 1, count: 1 };

    /// Creates shard `number` of `count`, counting from 1.
    ///
    /// # Errors
    ///
    /// Fails unless `number` is from 1 to `count`.
    pub fn new(number: u32, count: u32) -> Result<Self, ParseError> {
        if (1..=count).contains(&number) {
            Ok(Self { number, count })
        } else {
            Err(not_a_shard(&format!("{number}/{count}")))
        }
    }

    /// Returns the number of this shard, from 1.
    pub fn number(self) -> u32 {
        self.number
    }

    /// Returns the total number of shards.
    pub fn count(self) -> u32 {
        self.count
    }

    /// Selects this shard's items from the whole list.
    pub fn select<T>(self, items: impl IntoIterator<Item = T>) -> impl Iterator<Item = T> {
        items.into_iter().skip(self.number as usize - 1).step_by(self.count as usize)
    }
}

fn not_a_shard(text: &str) -> ParseError {
    ParseError::new(text, "shard", "give I/N with I from 1 to N, such as 2/8")
}

impl Default for Shard {
    fn default() -> Self {
        Self::WHOLE
    }
}

impl FromStr for Shard {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let parse_part = |part: &str| part.trim().parse().map_err(|_| not_a_shard(text));
        let (number, count) = text.split_once('/').ok_or_else(|| not_a_shard(text))?;
        Self::new(parse_part(number)?, parse_part(count)?)
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}
