//! How long a hunt may take, before it has a pace to go by.

use std::time::Duration;

use mbi_records::{Budget, Nodes};
use mbi_schedule::hunt::Aim;

const HOUR: f64 = 3600.0;
const DAY: f64 = 24.0 * HOUR;
/// A find costs about this many budgets, divided by the width of the aim in centipawns.
const BUDGETS_BY_WIDTH: f64 = 50.0;
/// However wide the aim, some searches miss it.
const FEWEST_BUDGETS: f64 = 1.2;
/// Below this, starting a search takes longer than its nodes do.
const SMALLEST_ADVICE: f64 = 10_000.0;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Forecast {
    budget: Budget,
    seconds_a_find: f64,
    /// What it takes to try every pair.
    most_seconds: f64,
}

impl Forecast {
    pub(crate) fn new(budget: Budget, aim: Aim, pairs: usize, nodes_per_second: f64) -> Self {
        let search = budget.get() as f64 / nodes_per_second;
        let budgets =
            (BUDGETS_BY_WIDTH / (2.0 * f64::from(aim.within()) + 1.0)).max(FEWEST_BUDGETS);
        Self { budget, seconds_a_find: budgets * search, most_seconds: pairs as f64 * search }
    }

    fn seconds_for(self, finds: usize) -> f64 {
        (finds as f64 * self.seconds_a_find).min(self.most_seconds)
    }

    pub(crate) fn time_for(self, finds: usize) -> Option<Duration> {
        Duration::try_from_secs_f64(self.seconds_for(finds).round()).ok()
    }

    /// A warning if these finds will take a day or more, with what would take an hour.
    pub(crate) fn warning(self, finds: usize) -> Option<String> {
        let seconds = Some(self.seconds_for(finds)).filter(|seconds| *seconds >= DAY)?;
        let nodes = self.budget.get() as f64 * HOUR / seconds;
        let way_out = match 10_u64.pow(nodes.max(1.0).log10() as u32) {
            _ if nodes < SMALLEST_ADVICE => {
                "For an hour's work, want fewer pairs and lower the budget".into()
            }
            power => {
                let budget = Nodes::new(nodes as u64 / power * power);
                format!("With {budget} nodes, in another folder, it would take about an hour")
            }
        };
        let days = match (seconds / DAY).round() {
            ..2.0 => "a day or more".into(),
            days => format!("about {days} days"),
        };
        Some(format!("on this machine the hunt will take {days}. {way_out}"))
    }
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
