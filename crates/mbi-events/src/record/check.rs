//! Whether an event's record fits together. `event.js` of the pages has the same rules.

use mbi_positions::Pair;

use super::{Draw, EventRecord, Extension};
use crate::error::EventError;
use crate::lots::list_hash;

impl EventRecord {
    /// Whatever does not fit, in words: the list, a seed, a start or a correction. A sound event has
    /// nothing.
    pub fn faults(&self) -> Vec<String> {
        let mut faults = Vec::new();
        let starts: Option<Vec<Pair>> =
            self.candidates.iter().map(|name| Pair::from_name(name)).collect();
        if !starts.is_some_and(|starts| starts.is_sorted_by(|one, next| one < next)) {
            faults.push("the candidates are not a list of different starts in order".into());
        }
        let hash = list_hash(self.candidates.iter().map(String::as_str));
        if hash != self.list_hash {
            faults.push(format!("the candidates have the hash {hash}, and not the one stated"));
        }
        let added =
            self.extensions.iter().fold(0_usize, |sum, added| sum.saturating_add(added.rounds));
        let is_possible =
            |added: &Extension| added.rounds > 0 && added.after_draws <= self.rounds.len();
        if !self.extensions.iter().all(is_possible) || added >= self.planned_rounds.max(1) {
            faults.push("the added rounds do not fit the planned ones".into());
        }
        faults.extend((0..self.rounds.len()).flat_map(|at| self.faults_of_draw(at)));
        faults
    }

    /// Fails with the first of the [faults](EventRecord::faults), if there is any.
    pub fn check(&self) -> Result<(), EventError> {
        match self.faults().into_iter().next() {
            Some(fault) => Err(EventError::Unsound(fault)),
            None => Ok(()),
        }
    }

    fn faults_of_draw(&self, at: usize) -> Vec<String> {
        let earlier = &self.rounds[..at];
        let Draw { round, seed, start, void, .. } = &self.rounds[at];
        let mut faults = Vec::new();
        let highest = earlier.iter().map(|draw| draw.round).max().unwrap_or(0);
        let is_open = earlier.iter().all(|draw| draw.round != *round || draw.void.is_some());
        if !is_open || !(1..=self.planned_before(at)).contains(round) {
            faults.push(format!("round {round} stands where no such round is planned"));
        } else if *round - 1 > highest {
            faults.push(format!("round {round} stands where round {} is missing", highest + 1));
        }
        if seed.trim().is_empty() || earlier.iter().any(|draw| draw.seed == *seed) {
            faults.push(format!("round {round} has no seed of its own"));
        }
        if void.as_ref().is_some_and(|reason| reason.trim().is_empty()) {
            faults.push(format!("round {round} is void for no reason"));
        }
        match self.lowest_lot(seed, at) {
            Some(due) if due == start => {}
            due => faults.push(format!(
                "the seed of round {round} gives {}, not {}",
                due.map_or("no start", |name| name).escape_debug(),
                start.escape_debug()
            )),
        }
        faults
    }

    /// How many rounds were planned when the draw at this place in the record was made.
    fn planned_before(&self, at: usize) -> usize {
        let later = self.extensions.iter().filter(|added| added.after_draws > at);
        later.fold(self.planned_rounds, |planned, added| planned.saturating_sub(added.rounds))
    }
}
