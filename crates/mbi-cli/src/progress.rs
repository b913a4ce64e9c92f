//! Progress and notes on stderr: a bar on a terminal, and plain lines elsewhere.

use std::{
    io::{self, IsTerminal, Write},
    sync::{Mutex, PoisonError},
    time::{Duration, Instant},
};

use chess960_balance::engines::Progress;
use indicatif::{HumanDuration, ProgressBar, ProgressStyle};

use crate::text::count;

const LINE_INTERVAL: Duration = Duration::from_secs(15);

pub(crate) struct Reporter {
    is_quiet: bool,
    draws_a_bar: bool,
    phase: Mutex<Option<Phase>>,
}

/// One piece of work, from when this invocation took it up.
struct Phase {
    label: String,
    started: Instant,
    done_at_start: u64,
    /// When the count last rose, and to what.
    last_step: (Instant, u64),
    bar: Option<ProgressBar>,
    last_line: Option<(Instant, u64)>,
}

impl Reporter {
    pub(crate) fn new(is_quiet: bool, is_verbose: bool) -> Self {
        // The lines of the trail would tear a bar apart.
        let draws_a_bar = io::stderr().is_terminal() && !is_verbose;
        Self { is_quiet, draws_a_bar, phase: Mutex::new(None) }
    }

    pub(crate) fn progress(&self, progress: &Progress) {
        if self.is_quiet {
            return;
        }
        let mut phase = self.phase.lock().unwrap_or_else(PoisonError::into_inner);
        phase.take_if(|phase| phase.label != progress.label);
        phase.get_or_insert_with(|| Phase::new(progress, self.draws_a_bar)).show(progress);
    }

    pub(crate) fn note(&self, text: &str) {
        if self.is_quiet {
            return;
        }
        let print = || _ = writeln!(io::stderr(), "note: {text}");
        let phase = self.phase.lock().unwrap_or_else(PoisonError::into_inner);
        match phase.as_ref().and_then(|phase| phase.bar.as_ref()) {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }

    /// Takes the bar off the screen.
    pub(crate) fn clear(&self) {
        *self.phase.lock().unwrap_or_else(PoisonError::into_inner) = None;
    }
}

impl Phase {
    fn new(progress: &Progress, draws_a_bar: bool) -> Self {
        let style = ProgressStyle::with_template("{bar:28} {msg}").expect("the template is valid");
        Self {
            label: progress.label.clone(),
            started: Instant::now(),
            done_at_start: progress.done,
            last_step: (Instant::now(), progress.done),
            bar: draws_a_bar.then(|| ProgressBar::no_length().with_style(style)),
            last_line: None,
        }
    }

    fn show(&mut self, progress: &Progress) {
        if progress.done != self.last_step.1 {
            self.last_step = (Instant::now(), progress.done);
        }
        if let Some(bar) = &self.bar {
            bar.set_length(progress.total);
            bar.set_position(progress.done);
            bar.set_message(self.describe(progress, "\n  "));
            return;
        }
        let is_due = self.last_line.is_none_or(|(at, done)| {
            at.elapsed() >= LINE_INTERVAL
                || (progress.done == progress.total && done != progress.done)
        });
        if is_due {
            self.last_line = Some((Instant::now(), progress.done));
            let _ = writeln!(io::stderr(), "{}", self.describe(progress, "; "));
        }
    }

    fn describe(&self, progress: &Progress, between_stages: &str) -> String {
        let Progress { label, done, total, may_deepen, stages, .. } = progress;
        let mut text = format!("{} of {} {label}", count(*done), count(*total));
        if !may_deepen && done < total && *done > self.done_at_start {
            // The pace is that of finished searches, or the time would grow during a long one.
            let (stepped, _) = self.last_step;
            let share_left = (total - done) as f64 / (done - self.done_at_start) as f64;
            let left = (stepped - self.started).mul_f64(share_left).checked_sub(stepped.elapsed());
            text.extend(left.map(|left| format!(", {} left", HumanDuration(left))));
        } else if let Some(guess) = progress.guess.filter(|guess| done < total && !guess.is_zero())
        {
            text += &format!(", perhaps {} left", HumanDuration(guess));
        }
        text.extend(progress.latest.iter().map(|latest| format!("; latest {latest}")));
        for (number, stage) in stages.iter().enumerate() {
            let (done, left) = (count(stage.done as u64), count(stage.left as u64));
            text += &format!("{between_stages}S{number}: {done} done, {left} waiting");
        }
        text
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

    /// The line for a phase whose first 4 of 10 searches took 20 seconds, and ended some seconds ago.
    fn line_after(seconds: u64, may_deepen: bool) -> String {
        let mut progress = Progress::default();
        (progress.label, progress.total, progress.may_deepen) = ("searches".into(), 10, may_deepen);
        let mut phase = Phase::new(&progress, false);
        let stepped = Instant::now() - Duration::from_secs(seconds);
        (phase.started, phase.last_step) = (stepped - Duration::from_secs(20), (stepped, 4));
        progress.done = 4;
        phase.describe(&progress, "; ")
    }

    #[test]
    fn the_time_left_falls_during_a_long_search_and_is_not_given_once_it_is_overdue() {
        let seconds = |line: String| line.split(' ').nth(4).unwrap().parse::<u64>().unwrap();
        assert!((21..=30).contains(&seconds(line_after(0, false))));
        assert!((1..=20).contains(&seconds(line_after(10, false))));
        assert_eq!(line_after(31, false), "4 of 10 searches");
    }

    #[test]
    fn work_that_may_deepen_gets_no_forecast_from_its_pace() {
        assert_eq!(line_after(0, true), "4 of 10 searches");
    }
}
