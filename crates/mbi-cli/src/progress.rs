//! Progress and notes on stderr: a bar on a terminal, and plain lines elsewhere.

use std::{
    io::{self, IsTerminal, Write},
    sync::{Mutex, PoisonError},
    time::{Duration, Instant},
};

use chess960_balance::Progress;
use indicatif::{HumanDuration, ProgressBar, ProgressStyle};

use crate::count;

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
            bar: draws_a_bar.then(|| ProgressBar::no_length().with_style(style)),
            last_line: None,
        }
    }

    fn show(&mut self, progress: &Progress) {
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
            let share_left = (total - done) as f64 / (done - self.done_at_start) as f64;
            text +=
                &format!(", {} left", HumanDuration(self.started.elapsed().mul_f64(share_left)));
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

    #[test]
    fn work_that_may_deepen_gets_no_forecast_from_its_pace() {
        let mut progress = Progress::default();
        (progress.label, progress.total) = ("searches".to_owned(), 10);
        let phase = Phase::new(&progress, false);
        progress.done = 4;
        assert!(phase.describe(&progress, "; ").ends_with(" left"));
        progress.may_deepen = true;
        assert_eq!(phase.describe(&progress, "; "), "4 of 10 searches");
    }
}
