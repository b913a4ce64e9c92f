//! Checking that an event's record is consistent. The JavaScript of the generated site applies the
//! same rules.

use mbi_positions::Pair;

use super::{Draw, EventRecord, Extension};
use crate::error::EventError;
use crate::lots::list_hash;

impl EventRecord {
    /// Describes each inconsistency in the list, a seed, a start or a correction. A sound event has
    /// none.
    pub fn faults(&self) -> Vec<String> {
        let mut faults = Vec::new();
        if !self.has_ordered_candidates() {
            faults.push("the candidates are not a list of different starts in order".into());
        }
        let hash = list_hash(self.candidates.iter().map(String::as_str));
        if hash != self.list_hash {
            faults.push(format!("the candidates have the hash {hash}, and not the one stated"));
        }
        if !self.has_possible_extensions() {
            faults.push("the added rounds do not fit the planned ones".into());
        }
        for index in 0..self.rounds.len() {
            faults.extend(self.faults_of_draw(index));
        }
        faults
    }

    /// Fails with the first of the [faults](EventRecord::faults), if there is any.
    pub fn check(&self) -> Result<(), EventError> {
        match self.faults().into_iter().next() {
            Some(fault) => Err(EventError::Unsound(fault)),
            None => Ok(()),
        }
    }

    /// Returns whether every candidate names a start, and the starts are sorted without repeats.
    fn has_ordered_candidates(&self) -> bool {
        let starts: Option<Vec<Pair>> =
            self.candidates.iter().map(|name| Pair::from_name(name)).collect();
        starts.is_some_and(|starts| starts.is_sorted_by(|start, next| start < next))
    }

    /// Returns whether the extensions, if there are any, could have happened. Each must add at
    /// least one round and follow no more draws than the record has. Together they must add fewer
    /// rounds than are now planned, because an event begins with at least one.
    fn has_possible_extensions(&self) -> bool {
        let mut added_rounds: usize = 0;
        for Extension { rounds, after_draws } in &self.extensions {
            if *rounds == 0 || *after_draws > self.rounds.len() {
                return false;
            }
            added_rounds = added_rounds.saturating_add(*rounds);
        }
        added_rounds < self.planned_rounds.max(1)
    }

    /// Checks the draw at `index` in the record against the draws before it.
    fn faults_of_draw(&self, index: usize) -> Vec<String> {
        let earlier = &self.rounds[..index];
        let Draw { round, seed, start, void, .. } = &self.rounds[index];
        let mut faults = Vec::new();

        let highest_round = earlier.iter().map(|draw| draw.round).max().unwrap_or(0);
        let was_drawn = earlier.iter().any(|draw| draw.round == *round && draw.void.is_none());
        let was_planned = (1..=self.planned_rounds_at(index)).contains(round);
        if was_drawn || !was_planned {
            faults.push(format!("round {round} stands where no such round is planned"));
        } else if *round - 1 > highest_round {
            let missing = highest_round + 1;
            faults.push(format!("round {round} stands where round {missing} is missing"));
        }

        if seed.trim().is_empty() || earlier.iter().any(|draw| draw.seed == *seed) {
            faults.push(format!("round {round} has no seed of its own"));
        }
        if void.as_ref().is_some_and(|reason| reason.trim().is_empty()) {
            faults.push(format!("round {round} is void for no reason"));
        }

        let expected = self.name_with_lowest_lot(seed, earlier);
        if expected != Some(start) {
            faults.push(format!(
                "the seed of round {round} gives {}, not {}",
                expected.map_or("no start", String::as_str).escape_debug(),
                start.escape_debug()
            ));
        }
        faults
    }

    /// Returns how many rounds were planned when the draw at `index` in the record was made.
    fn planned_rounds_at(&self, index: usize) -> usize {
        let mut planned = self.planned_rounds;
        for extension in &self.extensions {
            if extension.after_draws > index {
                planned = planned.saturating_sub(extension.rounds);
            }
        }
        planned
    }
}
