//! Void draws and added rounds. Both go on the record, and neither erases anything.

use serde::{Deserialize, Serialize};

use super::{Draw, EventRecord};
use crate::error::{EventError, TextField};

/// A draw that the organiser has voided. Its start cannot be drawn again in this event.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct VoidDraw {
    /// The round that the draw was for.
    pub round: usize,
    /// The seed of the draw.
    pub seed: String,
    /// The name of the drawn start, as it is hashed: `518`, or `518/534`.
    pub start: String,
    /// Why the organiser voided the draw.
    pub reason: String,
}

/// Rounds that were added to an event after it was made.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Extension {
    /// How many rounds were added.
    pub rounds: usize,
    /// How many draws had been made by then, including the void draws.
    pub after_draws: usize,
}

impl EventRecord {
    /// Voids the draw of a round, so that the round is drawn anew.
    pub fn void(&mut self, round: usize, reason: &str) -> Result<(), EventError> {
        if reason.trim().is_empty() {
            return Err(EventError::BlankReason);
        }
        TextField::Reason.check_length(reason)?;
        self.check()?;

        let is_current_draw = |draw: &Draw| draw.round == round && draw.void.is_none();
        let index =
            self.rounds.iter().position(is_current_draw).ok_or(EventError::NotDrawn(round))?;
        self.check_spare_candidates(1)?;
        self.rounds[index].void = Some(reason.into());
        self.upgrade_format();
        Ok(())
    }

    /// Adds rounds. They come from the same candidates, so the hash of the list, which the
    /// organiser has published, still holds.
    pub fn extend(&mut self, rounds: usize) -> Result<(), EventError> {
        if rounds == 0 {
            return Err(EventError::NoRoundsAdded);
        }
        self.check()?;
        self.check_spare_candidates(rounds)?;
        self.planned_rounds += rounds;
        self.extensions.push(Extension { rounds, after_draws: self.rounds.len() });
        self.upgrade_format();
        Ok(())
    }

    /// Returns the void draws, in the order in which they were made.
    pub fn voided(&self) -> Vec<VoidDraw> {
        let mut voided = Vec::new();
        for Draw { round, seed, start, void, .. } in self.rounds.iter().cloned() {
            if let Some(reason) = void {
                voided.push(VoidDraw { round, seed, start, reason });
            }
        }
        voided
    }

    /// Returns each occasion on which rounds were added.
    pub fn extensions(&self) -> &[Extension] {
        &self.extensions
    }

    /// Describes each correction in a sentence: first the added rounds, and then the void draws.
    pub fn corrections(&self) -> Vec<String> {
        let mut sentences: Vec<String> = self.extensions.iter().map(describe_extension).collect();
        for VoidDraw { round, start, reason, .. } in self.voided() {
            sentences.push(format!("The draw of {start} for round {round} is void: {reason}"));
        }
        sentences
    }

    /// Refuses a correction that would take more candidates than the event has to spare.
    fn check_spare_candidates(&self, extra_draws: usize) -> Result<(), EventError> {
        let needed = self.planned_rounds.saturating_add(self.voided().len());
        let spare = self.candidates.len().saturating_sub(needed);
        if extra_draws > spare {
            return Err(EventError::NoSpareCandidates(spare));
        }
        Ok(())
    }
}

fn describe_extension(extension: &Extension) -> String {
    let subject = match extension.rounds {
        1 => "1 round was".to_owned(),
        rounds => format!("{rounds} rounds were"),
    };
    match extension.after_draws {
        0 => format!("{subject} added before the first draw."),
        draws => format!("{subject} added after draw {draws}."),
    }
}
