//! Shows progress and notes on stderr: as a bar on a terminal, and as plain lines elsewhere.

use std::{
    io::{self, IsTerminal, Write},
    sync::{Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

use chess960_balance::engines::Progress;
use indicatif::{HumanDuration, ProgressBar, ProgressStyle};

use crate::text::with_commas;

/// The time between two plain lines of progress.
const LINE_INTERVAL: Duration = Duration::from_secs(15);

/// Prints progress and notes, from any thread.
pub(crate) struct Reporter {
    is_quiet: bool,
    draws_bar: bool,
    phase: Mutex<Option<Phase>>,
}

/// The display of one kind of work, such as searches or games. A new label begins a new phase.
struct Phase {
    label: String,
    /// The count when this invocation took the work up, which is above zero for a resumed run.
    start: Checkpoint,
    /// The count when it last changed.
    last_step: Checkpoint,
    /// The count when the last plain line was printed.
    last_line: Option<Checkpoint>,
    bar: Option<ProgressBar>,
}

/// The number of finished jobs at one moment.
#[derive(Clone, Copy)]
struct Checkpoint {
    time: Instant,
    done: u64,
}

impl Checkpoint {
    fn now(done: u64) -> Self {
        Self { time: Instant::now(), done }
    }
}

impl Reporter {
    pub(crate) fn new(is_quiet: bool, is_verbose: bool) -> Self {
        // The log lines of `--verbose` would tear a bar apart.
        let draws_bar = io::stderr().is_terminal() && !is_verbose;
        Self { is_quiet, draws_bar, phase: Mutex::new(None) }
    }

    /// Updates the bar, or prints a plain line if one is due.
    pub(crate) fn progress(&self, progress: &Progress) {
        if self.is_quiet {
            return;
        }
        let mut phase = self.lock_phase();
        if phase.as_ref().is_some_and(|phase| phase.label != progress.label) {
            *phase = None;
        }
        phase.get_or_insert_with(|| Phase::new(progress, self.draws_bar)).show(progress);
    }

    /// Prints a note, above the bar if there is one.
    pub(crate) fn note(&self, text: &str) {
        if self.is_quiet {
            return;
        }
        let print = || {
            let _ = writeln!(io::stderr(), "note: {text}");
        };
        let phase = self.lock_phase();
        match phase.as_ref().and_then(|phase| phase.bar.as_ref()) {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }

    /// Ends the current phase, which takes its bar off the screen.
    pub(crate) fn clear(&self) {
        *self.lock_phase() = None;
    }

    fn lock_phase(&self) -> MutexGuard<'_, Option<Phase>> {
        self.phase.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Phase {
    fn new(progress: &Progress, draws_bar: bool) -> Self {
        let style = ProgressStyle::with_template("{bar:28} {msg}").expect("the template is valid");
        let start = Checkpoint::now(progress.done);
        Self {
            label: progress.label.clone(),
            start,
            last_step: start,
            last_line: None,
            bar: draws_bar.then(|| ProgressBar::no_length().with_style(style)),
        }
    }

    fn show(&mut self, progress: &Progress) {
        if progress.done != self.last_step.done {
            self.last_step = Checkpoint::now(progress.done);
        }

        if let Some(bar) = &self.bar {
            bar.set_length(progress.total);
            bar.set_position(progress.done);
            bar.set_message(self.describe(progress, "\n  "));
        } else if self.is_line_due(progress) {
            self.last_line = Some(Checkpoint::now(progress.done));
            let _ = writeln!(io::stderr(), "{}", self.describe(progress, "; "));
        }
    }

    /// Returns whether to print a plain line: at the start, at each interval, and at the end.
    fn is_line_due(&self, progress: &Progress) -> bool {
        let Some(last_line) = self.last_line else { return true };
        let has_just_finished = progress.done == progress.total && last_line.done != progress.done;
        has_just_finished || last_line.time.elapsed() >= LINE_INTERVAL
    }

    /// Formats progress as `4 of 10 searches, 30 seconds left`, followed by the counts of any
    /// stages, which are the rounds of a search with rising budgets.
    fn describe(&self, progress: &Progress, stage_separator: &str) -> String {
        let Progress { label, done, total, .. } = progress;
        let mut text = format!("{} of {} {label}", with_commas(*done), with_commas(*total));
        if let Some(forecast) = self.forecast(progress) {
            text += &format!(", {forecast}");
        }
        if let Some(latest) = &progress.latest {
            text += &format!("; latest {latest}");
        }
        for (number, stage) in progress.stages.iter().enumerate() {
            let done = with_commas(stage.done);
            let waiting = with_commas(stage.left);
            text += &format!("{stage_separator}S{number}: {done} done, {waiting} waiting");
        }
        text
    }

    /// Says how long the work may still take: by its pace so far, or else by the library's guess.
    fn forecast(&self, progress: &Progress) -> Option<String> {
        if progress.done >= progress.total {
            return None;
        }
        // The pace is not used for work that may go on to larger budgets, because its later jobs
        // take longer.
        if !progress.may_deepen && progress.done > self.start.done {
            let time_left = self.time_left_at_pace(progress)?;
            return Some(format!("{} left", HumanDuration(time_left)));
        }
        let guess = progress.guess.filter(|guess| !guess.is_zero())?;
        Some(format!("perhaps {} left", HumanDuration(guess)))
    }

    /// Extrapolates the time that is left, or returns `None` if the work is already overdue.
    fn time_left_at_pace(&self, progress: &Progress) -> Option<Duration> {
        // Only finished jobs set the pace. Otherwise the forecast would grow during a long search.
        let time_spent = self.last_step.time - self.start.time;
        let jobs_done = (progress.done - self.start.done) as f64;
        let jobs_left = (progress.total - progress.done) as f64;
        time_spent.mul_f64(jobs_left / jobs_done).checked_sub(self.last_step.time.elapsed())
    }
}

impl Drop for Phase {
    fn drop(&mut self) {
        if let Some(bar) = &self.bar {
            bar.finish_and_clear();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Describes a phase whose first 4 of 10 searches took 20 seconds, and ended `seconds` ago.
    fn line_after(seconds: u64, may_deepen: bool) -> String {
        let mut progress = Progress::default();
        progress.label = "searches".into();
        progress.total = 10;
        progress.may_deepen = may_deepen;
        let mut phase = Phase::new(&progress, false);

        progress.done = 4;
        let step_time = Instant::now() - Duration::from_secs(seconds);
        phase.last_step = Checkpoint { time: step_time, done: progress.done };
        phase.start.time = step_time - Duration::from_secs(20);
        phase.describe(&progress, "; ")
    }

    /// Reads the 30 in `4 of 10 searches, 30 seconds left`.
    fn seconds_left(line: &str) -> u64 {
        line.split(' ').nth(4).unwrap().parse().unwrap()
    }

    #[test]
    fn the_time_left_falls_during_a_long_search_and_is_not_given_once_it_is_overdue() {
        assert!((21..=30).contains(&seconds_left(&line_after(0, false))));
        assert!((1..=20).contains(&seconds_left(&line_after(10, false))));
        assert_eq!(line_after(31, false), "4 of 10 searches");
    }

    #[test]
    fn work_that_may_deepen_gets_no_forecast_from_its_pace() {
        assert_eq!(line_after(0, true), "4 of 10 searches");
    }
}
