//! Void draws and added rounds. Both go on the record, and neither erases anything.

use serde::{Deserialize, Serialize};

use super::{Draw, EventRecord};
use crate::error::{EventError, Text};

/// A draw that was set aside. Its start cannot come again in this event.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct VoidDraw {
    /// The round that it was for.
    pub round: usize,
    /// The seed that drew it.
    pub seed: String,
    /// Its start's name, as it is hashed.
    pub start: String,
    /// Why the organiser set it aside.
    pub reason: String,
}

/// Rounds that were added to an event after it was made.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Extension {
    /// How many rounds were added.
    pub rounds: usize,
    /// How many draws had been made by then, the void ones included.
    pub after_draws: usize,
}

impl EventRecord {
    /// Sets the draw of a round aside, so that this round is drawn anew.
    pub fn void(&mut self, round: usize, reason: &str) -> Result<(), EventError> {
        if reason.trim().is_empty() {
            return Err(EventError::BlankReason);
        }
        Text::Reason.check_length(reason)?;
        self.check()?;
        let stands = |draw: &Draw| draw.round == round && draw.void.is_none();
        let at = self.rounds.iter().position(stands).ok_or(EventError::NotDrawn(round))?;
        self.check_spare_candidates(1)?;
        self.rounds[at].void = Some(reason.into());
        self.mark_changed();
        Ok(())
    }

    /// Adds rounds. They come from the same candidates, so the published hash still holds.
    pub fn extend(&mut self, rounds: usize) -> Result<(), EventError> {
        if rounds == 0 {
            return Err(EventError::NoRoundsAdded);
        }
        self.check()?;
        self.check_spare_candidates(rounds)?;
        self.planned_rounds += rounds;
        self.extensions.push(Extension { rounds, after_draws: self.rounds.len() });
        self.mark_changed();
        Ok(())
    }

    /// The draws that were set aside, in the order in which they were made.
    pub fn voided(&self) -> Vec<VoidDraw> {
        let void = |Draw { round, seed, start, void, .. }: Draw| {
            Some(VoidDraw { round, seed, start, reason: void? })
        };
        self.rounds.iter().cloned().filter_map(void).collect()
    }

    /// Each time that rounds were added.
    pub fn extensions(&self) -> &[Extension] {
        &self.extensions
    }

    /// Each correction in words: first the added rounds, and then the void draws.
    pub fn corrections(&self) -> Vec<String> {
        let added = self.extensions.iter().map(|Extension { rounds, after_draws }| {
            let what =
                if *rounds == 1 { "1 round was".into() } else { format!("{rounds} rounds were") };
            match after_draws {
                0 => format!("{what} added before the first draw."),
                draws => format!("{what} added after draw {draws}."),
            }
        });
        let void = self.voided().into_iter().map(|VoidDraw { round, start, reason, .. }| {
            format!("The draw of {start} for round {round} is void: {reason}")
        });
        added.chain(void).collect()
    }

    /// Refuses a correction that would take more candidates than the event has to spare.
    fn check_spare_candidates(&self, more: usize) -> Result<(), EventError> {
        let needed = self.planned_rounds.saturating_add(self.voided().len());
        let spare = self.candidates.len().saturating_sub(needed);
        if more > spare {
            return Err(EventError::NoSpareCandidates(spare));
        }
        Ok(())
    }
}
