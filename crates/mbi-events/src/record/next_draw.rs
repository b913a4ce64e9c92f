//! Drawing the round that is due.

use super::{Draw, EventRecord};
use crate::error::EventError;
use crate::round::Round;
use crate::seed::{check_seed, check_seed_is_plain, normalize_seed};

/// The seed for an event's next round, with safeguards against a slip of the hand.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct DrawRequest {
    /// Any text that nobody could know in advance.
    pub seed: String,
    /// The draw is refused unless this is the round that is due.
    pub round: Option<usize>,
    /// Takes a seed even if it could pass for a used one, or has spaces or signs that cannot be seen.
    pub force: bool,
}

impl DrawRequest {
    /// A request for whichever round is due.
    pub fn new(seed: &str) -> Self {
        Self { seed: seed.into(), round: None, force: false }
    }
}

impl EventRecord {
    /// Draws the round that is due. Unless the request names a round, the seed of a round that stands
    /// gives that round again, and draws nothing.
    pub fn draw(&mut self, request: &DrawRequest) -> Result<Round, EventError> {
        check_seed(&request.seed)?;
        self.check()?;
        let is_repeat =
            request.round.is_none() && self.standing().any(|draw| draw.seed == request.seed);
        if !is_repeat {
            self.add_draw(request)?;
        }
        let round = self.rounds().into_iter().find(|round| round.seed == request.seed);
        Ok(round.expect("the seed has a round by now"))
    }

    fn add_draw(&mut self, request: &DrawRequest) -> Result<(), EventError> {
        let all_drawn = EventError::AllDrawn(self.standing().count());
        let due = self.round_due().ok_or(all_drawn.clone())?;
        if let Some(named) = request.round.filter(|named| *named != due) {
            return Err(EventError::NotDue { due, named });
        }
        self.check_seed_is_new(request)?;
        let start = self.lowest_lot(&request.seed, self.rounds.len()).ok_or(all_drawn)?.clone();
        let seed = request.seed.clone();
        self.rounds.push(Draw { round: due, seed, start, void: None, unknown: Default::default() });
        self.mark_changed();
        Ok(())
    }

    fn check_seed_is_new(&self, request: &DrawRequest) -> Result<(), EventError> {
        if let Some(same) = self.rounds.iter().find(|draw| draw.seed == request.seed) {
            return Err(EventError::SeedUsed(same.round));
        }
        if request.force {
            return Ok(());
        }
        let normalized = normalize_seed(&request.seed);
        match self.rounds.iter().find(|draw| normalize_seed(&draw.seed) == normalized) {
            Some(alike) => Err(EventError::SeedLooksUsed(alike.round)),
            None => check_seed_is_plain(&request.seed),
        }
    }
}
