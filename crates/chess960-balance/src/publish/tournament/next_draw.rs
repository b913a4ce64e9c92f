//! Drawing the round that is due.

use std::path::Path;

use super::{Draw, Tournament, file};
use crate::base::error::{Error, ErrorKind, Result, refusal, refuse};
use crate::base::seed;
use crate::base::setters::setters;
use crate::publish::handout::Round;

/// The draw of an event's next round, with safeguards against a slip of the hand.
///
/// ```
/// use chess960_balance::{ErrorKind, Filter, NextDraw, Run, Tournament};
///
/// # let scratch = tempfile::tempdir()?;
/// # let file = scratch.path().join("open.json");
/// Tournament::create(&file, "Club open", 5, &Run::builtin()?.draw_list(&Filter::new())?, "")?;
/// NextDraw::new("Lottery: 4 8 15").round(1).draw(&file)?;
/// let retyped = NextDraw::new("lottery:4 8 15").draw(&file);
/// assert_eq!(retyped.unwrap_err().kind(), ErrorKind::SeedUsed);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone)]
pub struct NextDraw {
    seed: String,
    round: Option<usize>,
    force: Option<bool>,
}

impl NextDraw {
    /// A draw with this seed, which may be any text that nobody could know in advance.
    pub fn new(seed: &str) -> Self {
        Self { seed: seed.into(), round: None, force: None }
    }

    setters! {
        /// Refuses the draw unless this is the round that is due.
        round: usize,
        /// Takes a seed even if it differs from a used one only in spaces, case or what cannot be seen.
        force: bool,
    }

    /// Draws the round and stores it. Unless a round is named, the seed of a round that stands gives
    /// that round again, and draws nothing.
    ///
    /// # Errors
    ///
    /// Fails if the seed is empty, too long, or used, if the file cannot be read or written, if the
    /// event fails its check, if every round is drawn, or if another round is due.
    pub fn draw(&self, file: impl AsRef<Path>) -> Result<(Tournament, Round)> {
        seed::check(&self.seed)?;
        let event = file::update(file.as_ref(), |event| self.add_to(event))?;
        let round = event.rounds().into_iter().find(|round| round.seed == self.seed);
        Ok((event, round.expect("the seed has a round by now")))
    }

    fn add_to(&self, event: &mut Tournament) -> Result<()> {
        if self.round.is_none() && event.standing().any(|draw| draw.seed == self.seed) {
            return Ok(());
        }
        let is_over = || {
            refusal!(
                WrongRound,
                "every round is drawn, {} in all: for tie-breaks, add rounds with `event extend`",
                event.standing().count()
            )
        };
        let round = event.round_due().ok_or_else(is_over)?;
        if let Some(named) = self.round.filter(|named| *named != round) {
            refuse!(
                WrongRound,
                "round {round} is due, and not round {named}: `event check` lists the rounds \
                 that are drawn"
            );
        }
        self.refuse_used_seed(&event.rounds)?;
        let start = event.lowest_lot(&self.seed, event.rounds.len()).ok_or_else(is_over)?.clone();
        let seed = self.seed.clone();
        event.rounds.push(Draw { round, seed, start, void: None, unknown: Default::default() });
        Ok(())
    }

    fn refuse_used_seed(&self, draws: &[Draw]) -> Result<()> {
        let same = draws.iter().find(|draw| draw.seed == self.seed);
        let alike = draws.iter().find(|draw| seed::looks(&draw.seed) == seed::looks(&self.seed));
        let message = match (same, alike) {
            (Some(Draw { round, .. }), _) => {
                format!("this seed was used for round {round} already: take a new one")
            }
            (_, Some(Draw { round, .. })) if self.force != Some(true) => format!(
                "this seed differs from that of round {round} only in spaces or case, or in what cannot be seen, and would draw \
                 another start: take a new one, or give --force if you mean it"
            ),
            _ => return Ok(()),
        };
        Err(Error::Refused(ErrorKind::SeedUsed, message))
    }
}
