//! Timeouts that survive a suspended machine.

use std::time::{Duration, Instant};

/// How often a wait for the engine's output checks its deadline and its stop request.
pub(crate) const POLL_INTERVAL: Duration = Duration::from_millis(50);

/// The time allowed for an engine's answer.
///
/// A long gap between two checks counts for little, so that a suspended laptop or a paused job does
/// not look like a frozen engine.
#[derive(Debug)]
pub(crate) struct Deadline {
    /// The output that is awaited, in the words of an error message.
    pub(crate) awaited: &'static str,
    pub(crate) allowed: Duration,
    waited: Duration,
    last_check: Instant,
}

impl Deadline {
    pub(crate) fn new(awaited: &'static str, allowed: Duration) -> Self {
        Self { awaited, allowed, waited: Duration::ZERO, last_check: Instant::now() }
    }

    /// Grants the full time again, after a sign of progress.
    pub(crate) fn reset(&mut self) {
        self.waited = Duration::ZERO;
    }

    /// Whether the time is used up. Call this about once every [`POLL_INTERVAL`].
    pub(crate) fn has_passed(&mut self, now: Instant) -> bool {
        let since_last_check = now - self.last_check;
        self.last_check = now;
        self.waited += since_last_check.min(2 * POLL_INTERVAL);
        self.waited > self.allowed
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_night_of_suspension_does_not_use_up_a_deadline() {
        let mut deadline = Deadline::new("answer", Duration::from_secs(1));
        let morning = Instant::now() + Duration::from_hours(8);
        assert!(!deadline.has_passed(morning));
        assert!((1..=20).any(|polls| deadline.has_passed(morning + polls * POLL_INTERVAL)));
    }
}
