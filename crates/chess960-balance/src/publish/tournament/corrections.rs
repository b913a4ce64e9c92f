//! Void draws and added rounds. Both go on the record, and neither erases anything.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{Draw, Tournament, check_length, file};
use crate::base::error::{Result, refuse};

/// A sheet has room for a few reasons of this length.
const MAX_REASON_CHARS: usize = 200;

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

impl Tournament {
    /// Sets the draw of a round aside, so that this round is drawn anew.
    ///
    /// # Errors
    ///
    /// Fails if the reason is empty or too long, if the file cannot be read or written, if the event
    /// fails its check, if the round is not drawn, or if no candidate would be left for it.
    pub fn void(file: impl AsRef<Path>, round: usize, reason: &str) -> Result<Self> {
        if reason.trim().is_empty() {
            refuse!(InvalidSetting, "give a --reason that tells the players why this draw is void");
        }
        check_length(reason, "--reason", MAX_REASON_CHARS)?;
        file::update(file.as_ref(), |event| {
            let stands = |draw: &Draw| draw.round == round && draw.void.is_none();
            let Some(at) = event.rounds.iter().position(stands) else {
                refuse!(
                    WrongRound,
                    "round {round} is not drawn, or is void already: `event check` lists the \
                     rounds that stand"
                );
            };
            event.check_spare_candidates(1)?;
            event.rounds[at].void = Some(reason.into());
            Ok(())
        })
    }

    /// Adds rounds. They come from the same candidates, so the published hash still holds.
    ///
    /// # Errors
    ///
    /// Fails if the file cannot be read or written, if the event fails its check, or if `rounds` is
    /// zero or more than there are candidates to spare.
    pub fn extend(file: impl AsRef<Path>, rounds: usize) -> Result<Self> {
        if rounds == 0 {
            refuse!(InvalidSetting, "give the number of --rounds to add, which is at least 1");
        }
        file::update(file.as_ref(), |event| {
            event.check_spare_candidates(rounds)?;
            event.planned_rounds += rounds;
            event.extensions.push(Extension { rounds, after_draws: event.rounds.len() });
            Ok(())
        })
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
    fn check_spare_candidates(&self, more: usize) -> Result<()> {
        let needed = self.planned_rounds.saturating_add(self.voided().len());
        let spare = self.candidates.len().saturating_sub(needed);
        if more > spare {
            refuse!(
                InvalidSetting,
                "no start can come twice, and this event has candidates for {spare} more draws than are \
                 planned: start another event, with this one as --exclude-file"
            );
        }
        Ok(())
    }
}
