//! Drawing the round that is due.

use super::{Draw, EventRecord};
use crate::error::EventError;
use crate::round::Round;
use crate::seed::{check_seed, check_seed_is_plain, normalize_seed};

/// The seed for an event's next round, with safeguards against mistakes.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct DrawRequest {
    /// Any text that nobody could know in advance.
    pub seed: String,
    /// If this is set, the draw is refused unless this round is the one that is due.
    pub round: Option<usize>,
    /// Accepts a seed even if it could be mistaken for a used seed, or has characters that cannot
    /// be seen.
    pub force: bool,
}

impl DrawRequest {
    /// Creates a request for whichever round is due.
    pub fn new(seed: &str) -> Self {
        Self { seed: seed.into(), round: None, force: false }
    }
}

impl EventRecord {
    /// Draws the round that is due.
    ///
    /// Repeating a request is harmless: if the request names no round and its seed has already
    /// drawn a round that is not void, that round is returned again.
    pub fn draw(&mut self, request: &DrawRequest) -> Result<Round, EventError> {
        check_seed(&request.seed)?;
        self.check()?;
        let is_repeat =
            request.round.is_none() && self.non_void_draws().any(|draw| draw.seed == request.seed);
        if !is_repeat {
            self.add_draw(request)?;
        }
        let round = self.rounds().into_iter().find(|round| round.seed == request.seed);
        Ok(round.expect("the seed has a round by now"))
    }

    fn add_draw(&mut self, request: &DrawRequest) -> Result<(), EventError> {
        let all_drawn = EventError::AllDrawn(self.non_void_draws().count());
        let due = self.round_due().ok_or(all_drawn.clone())?;
        if let Some(named) = request.round
            && named != due
        {
            return Err(EventError::NotDue { due, named });
        }
        self.check_seed_is_new(request)?;

        let start =
            self.name_with_lowest_lot(&request.seed, &self.rounds).ok_or(all_drawn)?.clone();
        let seed = request.seed.clone();
        self.rounds.push(Draw { round: due, seed, start, void: None, unknown: Default::default() });
        self.upgrade_format();
        Ok(())
    }

    /// Refuses a seed that was used before. Unless the request forces it, also refuses a seed that
    /// resembles a used one, or is hard to retype.
    fn check_seed_is_new(&self, request: &DrawRequest) -> Result<(), EventError> {
        if let Some(used) = self.rounds.iter().find(|draw| draw.seed == request.seed) {
            return Err(EventError::SeedUsed(used.round));
        }
        if request.force {
            return Ok(());
        }
        let normalized = normalize_seed(&request.seed);
        match self.rounds.iter().find(|draw| normalize_seed(&draw.seed) == normalized) {
            Some(similar) => Err(EventError::SeedLooksUsed(similar.round)),
            None => check_seed_is_plain(&request.seed),
        }
    }
}
