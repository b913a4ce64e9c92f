//! An event: a fixed list of candidates, from which each round is drawn with a seed of its own.

mod check;
mod corrections;
mod next_draw;

use std::collections::BTreeSet;

use mbi_positions::Pair;
use serde::{Deserialize, Serialize};

pub use self::corrections::{Extension, VoidDraw};
pub use self::next_draw::DrawRequest;
use crate::error::{EventError, Text};
use crate::lots::{list_hash, lot};
use crate::round::{Candidate, Round};

/// The format that is written. Every earlier one is read.
pub(crate) const EVENT_FORMAT: u32 = 3;

/// The record of a chess event. As JSON it is the event file, which is all that a check needs.
///
/// Each round takes the lowest lot among the starts not yet drawn, so no round can be foreseen from
/// those before it. A mistake is mended by [`EventRecord::void`] or [`EventRecord::extend`], which add
/// to the record and erase nothing.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct EventRecord {
    event_format: u32,
    name: String,
    /// Added rounds are counted in.
    planned_rounds: usize,
    list_hash: String,
    /// Every draw in the order in which it was made, the void ones too.
    rounds: Vec<Draw>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    extensions: Vec<Extension>,
    /// Where the values come from.
    source: String,
    /// The table that the list is from, with its credit.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    credit: Option<String>,
    /// Their names, in order of number.
    candidates: Vec<String>,
    /// In the order of `candidates`. They are only for sheets, and no check looks at them.
    eval_cp: Vec<Option<i32>>,
    mbi: Vec<Option<u8>>,
    /// Only an event whose values have a consensus has these.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    consensus: Vec<Option<u8>>,
    /// Only an event among estimates has these.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    estimate_cp: Vec<Option<i32>>,
    #[serde(flatten)]
    unknown: serde_json::Map<String, serde_json::Value>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct Draw {
    round: usize,
    seed: String,
    start: String,
    /// Why the draw was set aside, if it was.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    void: Option<String>,
    #[serde(flatten)]
    unknown: serde_json::Map<String, serde_json::Value>,
}

impl EventRecord {
    /// A new event of `rounds` rounds among `candidates`, which must be in order of number.
    pub fn new(name: &str, rounds: usize, candidates: &[Candidate]) -> Result<Self, EventError> {
        Text::Name.check_length(name)?;
        if !(1..=candidates.len()).contains(&rounds) {
            return Err(EventError::RoundsOutOfRange { rounds, candidates: candidates.len() });
        }
        Ok(Self {
            event_format: EVENT_FORMAT,
            name: name.into(),
            planned_rounds: rounds,
            list_hash: list_hash(candidates.iter().map(|one| one.name.as_str())),
            rounds: Vec::new(),
            extensions: Vec::new(),
            source: String::new(),
            credit: None,
            candidates: candidates.iter().map(|one| one.name.clone()).collect(),
            eval_cp: candidates.iter().map(|one| one.eval_cp).collect(),
            mbi: candidates.iter().map(|one| one.mbi).collect(),
            consensus: empty_if_all_none(candidates.iter().map(|one| one.consensus).collect()),
            estimate_cp: empty_if_all_none(candidates.iter().map(|one| one.estimate_cp).collect()),
            unknown: Default::default(),
        })
    }

    /// Says where the candidates' figures come from, and whom every sheet must credit for the list.
    #[must_use]
    pub fn with_source(self, source: String, credit: Option<String>) -> Self {
        Self { source, credit, ..self }
    }

    /// The event's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Where the candidates' figures come from, as the record states it.
    pub fn source(&self) -> &str {
        &self.source
    }

    /// The table that the list is from, with its credit.
    pub fn credit(&self) -> Option<&str> {
        self.credit.as_deref()
    }

    /// How many rounds it is to have, with those that were added.
    pub fn planned_rounds(&self) -> usize {
        self.planned_rounds
    }

    /// The hash of its candidates, as the record states it.
    pub fn list_hash(&self) -> &str {
        &self.list_hash
    }

    /// How many candidates it has.
    pub fn candidates(&self) -> usize {
        self.candidates.len()
    }

    /// The rounds that are drawn and not void, in order of number, as the record states them.
    pub fn rounds(&self) -> Vec<Round> {
        let mut rounds = Vec::from_iter(self.standing().filter_map(|draw| self.round_of(draw)));
        rounds.sort_by_key(|round| round.round);
        rounds
    }

    /// The start of every draw, the void ones too.
    pub fn drawn_starts(&self) -> impl Iterator<Item = Pair> {
        self.rounds.iter().filter_map(|draw| Pair::from_name(&draw.start))
    }

    /// The first round that is not drawn or is void, unless there is none.
    pub fn round_due(&self) -> Option<usize> {
        let drawn = BTreeSet::from_iter(self.standing().map(|draw| draw.round));
        (1..=self.planned_rounds).find(|round| !drawn.contains(round))
    }

    fn round_of(&self, draw: &Draw) -> Option<Round> {
        let mut drawn = Candidate::new(draw.start.clone(), Pair::from_name(&draw.start)?);
        if let Some(at) = self.candidates.iter().position(|name| *name == draw.start) {
            drawn.estimate_cp = figure_at(&self.estimate_cp, at);
            drawn.eval_cp = figure_at(&self.eval_cp, at).filter(|_| drawn.estimate_cp.is_none());
            drawn.mbi = figure_at(&self.mbi, at);
            drawn.consensus = figure_at(&self.consensus, at);
        }
        Some(Round::new(draw.round, &draw.seed, drawn))
    }

    /// The draws that are not void.
    fn standing(&self) -> impl Iterator<Item = &Draw> {
        self.rounds.iter().filter(|draw| draw.void.is_none())
    }

    /// The name that `seed` draws after so many `earlier` draws.
    fn lowest_lot(&self, seed: &str, earlier: usize) -> Option<&String> {
        let drawn = BTreeSet::from_iter(self.rounds[..earlier].iter().map(|draw| &draw.start));
        self.candidates
            .iter()
            .filter(|name| !drawn.contains(name))
            .min_by_key(|name| lot(seed, name))
    }

    /// A change may add what an earlier format has no place for.
    fn mark_changed(&mut self) {
        self.event_format = EVENT_FORMAT;
    }
}

fn figure_at<T: Copy>(figures: &[Option<T>], index: usize) -> Option<T> {
    figures.get(index).copied().flatten()
}

fn empty_if_all_none<T>(figures: Vec<Option<T>>) -> Vec<Option<T>> {
    if figures.iter().any(Option::is_some) { figures } else { Vec::new() }
}
