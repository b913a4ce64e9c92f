//! One invocation: its settings, its output and its exit code.

mod sources;

use std::{
    fmt::Display,
    io::{self, BufWriter, StdoutLock, Write},
    iter,
    path::PathBuf,
    process::ExitCode,
    sync::Arc,
};

use chess960_balance::{
    Compute, Error, ErrorKind, Run, Sources, Values,
    engines::{Event, Progress},
    errors::Refusal,
    runs::Outcome,
};
use serde::Serialize;

use crate::{
    Cli, Program, hints, logging, own_inputs,
    progress::Reporter,
    signals::{self, INTERRUPTED},
};

pub type Failure = Error;

/// How a command that did its work ends.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Exit {
    Success,
    /// A check found a difference.
    Difference,
    /// It was interrupted, and has shown what it had.
    Interrupted,
}

pub struct App {
    pub(crate) out: BufWriter<StdoutLock<'static>>,
    pub(crate) program: Program,
    /// The folder that `--dir` names.
    pub(crate) dir: Option<PathBuf>,
    prints_json: bool,
    reporter: Arc<Reporter>,
}

/// Parses the arguments, runs the command, and turns its end into a message and an exit code.
pub fn main<C: Cli>() -> ExitCode {
    let matches = C::command().get_matches();
    let cli = C::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let innermost = iter::successors(Some(&matches), |outer| Some(outer.subcommand()?.1)).last();
    let global = cli.global();
    if global.verbose {
        logging::start();
    }
    let mut app = App {
        out: BufWriter::new(io::stdout().lock()),
        program: C::PROGRAM,
        dir: global.dir.clone(),
        prints_json: global.json,
        reporter: Arc::new(Reporter::new(global.quiet, global.verbose)),
    };
    let ending = signals::survive_file_size_limit().map_err(Error::from).and_then(|()| {
        own_inputs::refuse_as_output(innermost.unwrap_or(&matches))?;
        let exit = cli.run(&mut app)?;
        unless_closed(app.out.flush().map_err(Error::Output)).map(|()| exit)
    });
    app.reporter.clear();
    let (code, message) = match ending {
        Ok(Exit::Success) => return ExitCode::SUCCESS,
        Ok(Exit::Difference) => return ExitCode::from(1),
        Ok(Exit::Interrupted) => return ExitCode::from(INTERRUPTED),
        // Exports bypass print, because a closed pipe is success for them.
        Err(error) if is_closed_pipe(&error) => return ExitCode::SUCCESS,
        Err(Error::Interrupted) => (
            INTERRUPTED,
            "Interrupted. A run keeps all that it finished, and resumes when run again.".into(),
        ),
        Err(Error::Detached(jobs)) => (INTERRUPTED, format!("Interrupted. {jobs}.")),
        Err(error) => {
            let advice = hints::advice(&error.hints(), app.program.name());
            let lines = advice.iter().map(|piece| format!("\nhint: {piece}"));
            (2, format!("error: {error}{}", String::from_iter(lines)))
        }
    };
    let _ = writeln!(io::stderr(), "{message}");
    ExitCode::from(code)
}

impl App {
    /// The default engine, with progress on stderr and a clean stop on Ctrl-C.
    pub(crate) fn compute(&self) -> Result<Compute, Failure> {
        let reporter = Arc::clone(&self.reporter);
        let compute = Compute::new().stop_on(signals::stop_on_signals()?);
        Ok(compute.on_event(move |event| match event {
            Event::Progress(progress) => reporter.progress(&progress),
            Event::Note(text) => reporter.note(&text),
            _ => {}
        }))
    }

    /// Reports how a long job ended, and has `show` present its run. `view` says how to read the
    /// run's values.
    pub fn conclude(
        &mut self,
        outcome: Outcome,
        view: impl FnOnce(Sources, &Run) -> Sources,
        show: impl FnOnce(&mut Self, &Run, &Values) -> Result<Exit, Failure>,
    ) -> Result<Exit, Failure> {
        self.reporter.clear();
        match &outcome {
            Outcome::DryRun(script) => write!(self.out, "{script}").map_err(Error::Output)?,
            Outcome::LimitReached(_) => {
                self.note("stopped at the limit; the same command goes on from here")
            }
            _ => {}
        }
        let Some(run) = outcome.into_run() else { return Ok(Exit::Success) };
        let values = view(self.loader(), &run).load(run)?;
        self.warn_about(&values)?;
        show(self, values.run().expect("these values are a run's"), &values)
    }

    pub fn prints_json(&self) -> bool {
        self.prints_json
    }

    pub fn note(&self, text: impl Display) {
        self.reporter.note(&text.to_string());
    }

    pub(crate) fn show_progress(&self, progress: &Progress) {
        self.reporter.progress(progress);
    }

    /// A note that `--quiet` does not hide.
    pub fn warn(&self, text: impl Display) {
        self.reporter.clear();
        let _ = writeln!(io::stderr(), "warning: {text}");
    }

    /// Prints `json` under `--json`, and otherwise whatever `text` writes.
    pub fn print(
        &mut self,
        json: &impl Serialize,
        text: impl FnOnce(&mut dyn Write) -> Result<(), Failure>,
    ) -> Result<Exit, Failure> {
        self.reporter.clear();
        let written = if self.prints_json {
            let written =
                serde_json::to_writer_pretty(&mut self.out, json).map_err(io::Error::from);
            written.and_then(|()| writeln!(self.out)).map_err(Error::from)
        } else {
            text(&mut self.out)
        };
        unless_closed(written.map_err(Error::while_writing)).map(|()| Exit::Success)
    }

    /// As [`App::print`], for a check. Its exit code is its result, whoever reads how much of it.
    pub(crate) fn print_check(
        &mut self,
        has_passed: bool,
        json: &impl Serialize,
        text: impl FnOnce(&mut dyn Write) -> Result<(), Failure>,
    ) -> Result<Exit, Failure> {
        self.print(json, text)?;
        Ok(if has_passed { Exit::Success } else { Exit::Difference })
    }
}

/// Whether whoever reads our output, such as `head`, has had enough.
fn is_closed_pipe(error: &Error) -> bool {
    matches!(error, Error::Output(cause) if cause.kind() == io::ErrorKind::BrokenPipe)
}

fn unless_closed(written: Result<(), Failure>) -> Result<(), Failure> {
    written.or_else(|error| if is_closed_pipe(&error) { Ok(()) } else { Err(error) })
}

pub fn refuse<T>(kind: ErrorKind, reason: impl Into<String>) -> Result<T, Failure> {
    Err(Refusal::new(kind, reason).into())
}
