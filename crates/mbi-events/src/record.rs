//! An event: a fixed list of candidates, from which each round is drawn with a seed of its own.

mod check;
mod corrections;
mod next_draw;

use std::collections::BTreeSet;

use mbi_positions::Pair;
use serde::{Deserialize, Serialize};

pub use self::corrections::{Extension, VoidDraw};
pub use self::next_draw::DrawRequest;
use crate::error::{EventError, TextField};
use crate::lots::{list_hash, lot};
use crate::round::{Candidate, Round};

/// The format version that this release writes. It reads all earlier versions too.
pub(crate) const EVENT_FORMAT: u32 = 3;

/// The record of a chess event. As JSON it is the event file, which is all that a check needs.
///
/// Each round takes the start with the lowest *lot* (a hash of the round's seed and the start's
/// name) among those not yet drawn, so no round can be foreseen from those before it. A mistake is
/// corrected by [`EventRecord::void`] or [`EventRecord::extend`], which add to the record and erase
/// nothing.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct EventRecord {
    event_format: u32,
    name: String,
    /// The number of rounds, including those that were added later.
    planned_rounds: usize,
    list_hash: String,
    /// Every draw in the order in which it was made, including the void draws. A round that was
    /// drawn anew thus has several entries.
    rounds: Vec<Draw>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    extensions: Vec<Extension>,
    /// Where the candidates' values come from.
    source: String,
    /// If the candidates come from a user's table, the text that names that file and credits its
    /// author.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    credit: Option<String>,
    /// The candidates' names, such as `518` or `518/534`, sorted by White's SP number and then
    /// Black's.
    candidates: Vec<String>,
    /// The candidates' evaluations. This list and the next three are the *figures*, in the order of
    /// `candidates`. They are only shown to the players, and no check reads them.
    eval_cp: Vec<Option<i32>>,
    mbi: Vec<Option<u8>>,
    /// Empty unless the candidates have a consensus.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    consensus: Vec<Option<u8>>,
    /// Empty unless the event is drawn from estimates.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    estimate_cp: Vec<Option<i32>>,
    /// Fields that this release does not know. They are kept, so that saving the event loses
    /// nothing.
    #[serde(flatten)]
    unknown: serde_json::Map<String, serde_json::Value>,
}

/// One entry of the record: the start that a seed drew for a round.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct Draw {
    round: usize,
    seed: String,
    start: String,
    /// Why the draw was voided, if it was.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    void: Option<String>,
    #[serde(flatten)]
    unknown: serde_json::Map<String, serde_json::Value>,
}

impl EventRecord {
    /// Creates an event of `rounds` rounds among `candidates`, which must be sorted by White's SP
    /// number and then Black's.
    pub fn new(name: &str, rounds: usize, candidates: &[Candidate]) -> Result<Self, EventError> {
        TextField::Name.check_length(name)?;
        if !(1..=candidates.len()).contains(&rounds) {
            return Err(EventError::RoundsOutOfRange { rounds, candidates: candidates.len() });
        }
        Ok(Self {
            event_format: EVENT_FORMAT,
            name: name.into(),
            planned_rounds: rounds,
            list_hash: list_hash(candidates.iter().map(|candidate| candidate.name.as_str())),
            rounds: Vec::new(),
            extensions: Vec::new(),
            source: String::new(),
            credit: None,
            candidates: candidates.iter().map(|candidate| candidate.name.clone()).collect(),
            eval_cp: candidates.iter().map(|candidate| candidate.eval_cp).collect(),
            mbi: candidates.iter().map(|candidate| candidate.mbi).collect(),
            consensus: empty_if_all_none(
                candidates.iter().map(|candidate| candidate.consensus).collect(),
            ),
            estimate_cp: empty_if_all_none(
                candidates.iter().map(|candidate| candidate.estimate_cp).collect(),
            ),
            unknown: Default::default(),
        })
    }

    /// Records where the candidates' figures come from, and the credit for the list, which every
    /// printed sheet must show.
    #[must_use]
    pub fn with_source(self, source: String, credit: Option<String>) -> Self {
        Self { source, credit, ..self }
    }

    /// Returns the event's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Returns where the candidates' figures come from, as the record states it.
    pub fn source(&self) -> &str {
        &self.source
    }

    /// Returns the text that names the user's table from which the candidates come, and credits its
    /// author. It is `None` for any other source.
    pub fn credit(&self) -> Option<&str> {
        self.credit.as_deref()
    }

    /// Returns the number of rounds that the event is to have, including added rounds.
    pub fn planned_rounds(&self) -> usize {
        self.planned_rounds
    }

    /// Returns the hash of the candidates, as the record states it.
    pub fn list_hash(&self) -> &str {
        &self.list_hash
    }

    /// Returns the number of candidates.
    pub fn candidates(&self) -> usize {
        self.candidates.len()
    }

    /// Returns the rounds that are drawn and not void, sorted by round number. They are not checked
    /// against their seeds: see [`EventRecord::faults`].
    pub fn rounds(&self) -> Vec<Round> {
        let mut rounds: Vec<_> =
            self.non_void_draws().filter_map(|draw| self.to_round(draw)).collect();
        rounds.sort_by_key(|round| round.round);
        rounds
    }

    /// Returns the start of every draw, including the void draws.
    pub fn drawn_starts(&self) -> impl Iterator<Item = Pair> {
        self.rounds.iter().filter_map(|draw| Pair::from_name(&draw.start))
    }

    /// Returns the first round that is not drawn or is void, or `None` if all rounds are drawn.
    pub fn round_due(&self) -> Option<usize> {
        let drawn: BTreeSet<_> = self.non_void_draws().map(|draw| draw.round).collect();
        (1..=self.planned_rounds).find(|round| !drawn.contains(round))
    }

    /// Joins a draw with its candidate's figures. Returns `None` if the draw names no valid start.
    fn to_round(&self, draw: &Draw) -> Option<Round> {
        let mut candidate = Candidate::new(draw.start.clone(), Pair::from_name(&draw.start)?);
        if let Some(index) = self.candidates.iter().position(|name| *name == draw.start) {
            candidate.mbi = figure_at(&self.mbi, index);
            candidate.consensus = figure_at(&self.consensus, index);
            candidate.estimate_cp = figure_at(&self.estimate_cp, index);
            if candidate.estimate_cp.is_none() {
                candidate.eval_cp = figure_at(&self.eval_cp, index);
            }
        }
        Some(Round::new(draw.round, &draw.seed, candidate))
    }

    /// Returns the draws that are not void.
    fn non_void_draws(&self) -> impl Iterator<Item = &Draw> {
        self.rounds.iter().filter(|draw| draw.void.is_none())
    }

    /// Returns the name that `seed` draws among the candidates that none of the `earlier` draws
    /// took.
    fn name_with_lowest_lot(&self, seed: &str, earlier: &[Draw]) -> Option<&String> {
        let taken: BTreeSet<&String> = earlier.iter().map(|draw| &draw.start).collect();
        self.candidates
            .iter()
            .filter(|name| !taken.contains(name))
            .min_by_key(|name| lot(seed, name))
    }

    /// Marks the event as being in the current format. Every change does this, because it may add
    /// data that an earlier format cannot hold.
    fn upgrade_format(&mut self) {
        self.event_format = EVENT_FORMAT;
    }
}

fn figure_at<T: Copy>(figures: &[Option<T>], index: usize) -> Option<T> {
    figures.get(index).copied().flatten()
}

fn empty_if_all_none<T>(figures: Vec<Option<T>>) -> Vec<Option<T>> {
    if figures.iter().any(Option::is_some) { figures } else { Vec::new() }
}
