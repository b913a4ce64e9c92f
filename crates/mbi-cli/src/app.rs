//! [`App`], through which a command prints its result.
//!
//! Results go to stdout. Progress, notes and warnings go to stderr, and `--quiet` hides all of
//! those but the warnings.

mod sources;

use std::{
    fmt::Display,
    io::{self, BufWriter, StdoutLock, Write},
    path::{Path, PathBuf},
    sync::Arc,
};

use chess960_balance::{
    Compute, Error, ErrorKind, Run, Sources, Values,
    engines::{Event, Progress},
    errors::Refusal,
    runs::Outcome,
};
use serde::Serialize;

use crate::{Exit, Program, exit, progress::Reporter, signals};

/// The state of one invocation: its global flags and its output streams.
pub struct App {
    pub(crate) out: BufWriter<StdoutLock<'static>>,
    pub(crate) program: Program,
    /// The folder that `--dir` names.
    pub(crate) dir: Option<PathBuf>,
    prints_json: bool,
    reporter: Arc<Reporter>,
}

impl App {
    pub(crate) fn new(
        program: Program,
        dir: Option<PathBuf>,
        prints_json: bool,
        reporter: Arc<Reporter>,
    ) -> Self {
        Self { out: BufWriter::new(io::stdout().lock()), program, dir, prints_json, reporter }
    }

    /// Returns the default engine settings, with progress on stderr and a clean stop on Ctrl-C.
    pub(crate) fn compute(&self) -> Result<Compute, Error> {
        let reporter = Arc::clone(&self.reporter);
        let compute = Compute::new().stop_on(signals::stop_on_signals()?);
        Ok(compute.on_event(move |event| match event {
            Event::Progress(progress) => reporter.progress(&progress),
            Event::Note(text) => reporter.note(&text),
            _ => {}
        }))
    }

    /// Reports how the work on a run folder ended, and then prints the results with `show`.
    ///
    /// `view` applies the flags that say how to read the run's values. Neither closure is called if
    /// the outcome has no run, as after `--dry-run`.
    pub fn show_outcome(
        &mut self,
        outcome: Outcome,
        view: impl FnOnce(Sources, &Run) -> Sources,
        show: impl FnOnce(&mut Self, &Run, &Values) -> Result<Exit, Error>,
    ) -> Result<Exit, Error> {
        self.reporter.clear();
        match &outcome {
            Outcome::DryRun(script) => write!(self.out, "{script}").map_err(Error::Output)?,
            Outcome::LimitReached(_) => {
                self.note("stopped at the limit; run the same command again to continue");
            }
            _ => {}
        }

        let Some(run) = outcome.into_run() else { return Ok(Exit::Success) };
        let values = view(self.loader(), &run).load(run)?;
        self.report_on_values(&values)?;
        let run = values.run().expect("the values were loaded from a run");
        show(self, run, &values)
    }

    /// Returns whether `--json` was given.
    pub fn prints_json(&self) -> bool {
        self.prints_json
    }

    /// Prints a note on stderr, unless `--quiet` was given.
    pub fn note(&self, text: impl Display) {
        self.reporter.note(&text.to_string());
    }

    /// Prints the note that the command has written `file`.
    pub fn note_written(&self, file: &Path) {
        self.note(format!("wrote {}", file.display()));
    }

    /// Prints a warning on stderr, even if `--quiet` was given.
    pub fn warn(&self, text: impl Display) {
        self.reporter.clear();
        let _ = writeln!(io::stderr(), "warning: {text}");
    }

    /// Prints each of `warnings` with [`App::warn`].
    pub(crate) fn warn_all(&self, warnings: impl IntoIterator<Item: Display>) {
        for warning in warnings {
            self.warn(warning);
        }
    }

    /// Shows the progress of work that uses no engine, and so has no [`Compute`] to report it.
    pub(crate) fn show_progress(&self, progress: &Progress) {
        self.reporter.progress(progress);
    }

    /// Prints a command's result: `json` if `--json` was given, and otherwise what `write_text`
    /// writes.
    pub fn print(
        &mut self,
        json: &impl Serialize,
        write_text: impl FnOnce(&mut dyn Write) -> Result<(), Error>,
    ) -> Result<Exit, Error> {
        self.reporter.clear();
        let result = if self.prints_json {
            self.write_json(json).map_err(Error::from)
        } else {
            write_text(&mut self.out)
        };
        ignore_closed_pipe(result.map_err(Error::while_writing))?;
        Ok(Exit::Success)
    }

    /// Prints the result of a check like [`App::print`], and returns whether the check passed.
    ///
    /// A closed pipe does not turn a failed check into a success.
    pub(crate) fn print_check(
        &mut self,
        has_passed: bool,
        json: &impl Serialize,
        write_text: impl FnOnce(&mut dyn Write) -> Result<(), Error>,
    ) -> Result<Exit, Error> {
        self.print(json, write_text)?;
        Ok(if has_passed { Exit::Success } else { Exit::Difference })
    }

    /// Writes the output that is still in the buffer.
    pub(crate) fn flush(&mut self) -> Result<(), Error> {
        ignore_closed_pipe(self.out.flush().map_err(Error::Output))
    }

    fn write_json(&mut self, json: &impl Serialize) -> io::Result<()> {
        serde_json::to_writer_pretty(&mut self.out, json)?;
        writeln!(self.out)
    }
}

fn ignore_closed_pipe(result: Result<(), Error>) -> Result<(), Error> {
    match result {
        Err(error) if exit::is_closed_pipe(&error) => Ok(()),
        other => other,
    }
}

/// Returns the error with which a command declines a request, and tells the user why.
pub fn refuse<T>(kind: ErrorKind, reason: impl Into<String>) -> Result<T, Error> {
    Err(Refusal::new(kind, reason).into())
}
