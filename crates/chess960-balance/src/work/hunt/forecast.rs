//! A rough forecast of how long a hunt will take, for use before its real pace is known.
//!
//! A hunt searches pairs until a given number of them, its *finds*, have a value in a range, its
//! *aim*.

use std::time::Duration;

use mbi_records::{Budget, Nodes};
use mbi_schedule::hunt::Aim;

const SECONDS_PER_HOUR: f64 = 3600.0;
const SECONDS_PER_DAY: f64 = 24.0 * SECONDS_PER_HOUR;
/// A find costs about this many full searches, divided by the width of the aim in centipawns.
const SEARCHES_PER_FIND_AT_UNIT_WIDTH: f64 = 50.0;
/// A find costs at least this many full searches, because some searches miss even a wide aim.
const MIN_SEARCHES_PER_FIND: f64 = 1.2;
/// The smallest budget to suggest. Below it, starting a search takes longer than the search itself.
const MIN_SUGGESTED_NODES: f64 = 10_000.0;

/// The expected cost of a hunt's finds on this machine.
#[derive(Debug, Clone, Copy)]
pub(super) struct Forecast {
    budget: Budget,
    seconds_per_find: f64,
    /// The time to search every pair in full, which no hunt exceeds by much.
    max_seconds: f64,
}

impl Forecast {
    /// Returns the forecast for a hunt among `pair_count` pairs.
    pub(super) fn new(budget: Budget, aim: Aim, pair_count: usize, nodes_per_second: f64) -> Self {
        let seconds_per_search = budget.get() as f64 / nodes_per_second;
        let width_cp = 2.0 * f64::from(aim.within()) + 1.0;
        let searches_per_find =
            (SEARCHES_PER_FIND_AT_UNIT_WIDTH / width_cp).max(MIN_SEARCHES_PER_FIND);
        Self {
            budget,
            seconds_per_find: searches_per_find * seconds_per_search,
            max_seconds: pair_count as f64 * seconds_per_search,
        }
    }

    fn seconds_for(self, finds: usize) -> f64 {
        (finds as f64 * self.seconds_per_find).min(self.max_seconds)
    }

    /// Returns the expected time for `finds` finds, unless it is too long for a `Duration`.
    pub(super) fn duration_for(self, finds: usize) -> Option<Duration> {
        Duration::try_from_secs_f64(self.seconds_for(finds).round()).ok()
    }

    /// Returns a warning if `finds` finds will take a day or more. It says what would take an hour.
    pub(super) fn warning(self, finds: usize) -> Option<String> {
        let seconds = self.seconds_for(finds);
        if seconds < SECONDS_PER_DAY {
            return None;
        }

        let days = (seconds / SECONDS_PER_DAY).round();
        let duration =
            if days < 2.0 { "a day or more".into() } else { format!("about {days} days") };

        let nodes_for_an_hour = self.budget.get() as f64 * SECONDS_PER_HOUR / seconds;
        let advice = if nodes_for_an_hour < MIN_SUGGESTED_NODES {
            "For an hour's work, ask for fewer pairs and lower the budget".into()
        } else {
            let budget = round_down_to_one_digit(nodes_for_an_hour);
            format!("With {budget} nodes, in another folder, it would take about an hour")
        };
        Some(format!("on this machine the hunt will take {duration}. {advice}"))
    }
}

/// Rounds down to one significant digit, so that 1,480,000 becomes 1M.
fn round_down_to_one_digit(nodes: f64) -> Nodes {
    let power_of_ten = 10_u64.pow(nodes.log10() as u32);
    Nodes::new(nodes as u64 / power_of_ten * power_of_ten)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn days_of_work_get_a_warning_with_a_budget_for_an_hour() {
        let forecast = |nodes, pairs| Forecast::new(Budget::of(nodes), Aim::at(0, 10), pairs, 1e6);
        let warning = forecast(128_000_000, 921_600).warning(1000).unwrap();
        assert!(warning.contains("about 4 days. With 1M nodes, in"), "{warning}");
        assert_eq!(forecast(1_000_000, 921_600).warning(1000), None);
        assert_eq!(forecast(128_000_000, 20).warning(1000), None);
    }
}
