//! One invocation: its settings, its output and its exit code.

mod sources;

use std::{
    fmt::Display,
    io::{self, BufWriter, StdoutLock, Write},
    iter,
    process::ExitCode,
    sync::Arc,
};

use chess960_balance::{
    Budget, Compute, Error, ErrorKind, Pair, Run, Sp, Values,
    engines::{Event, Progress},
    errors::Refusal,
    runs::Outcome,
};
use clap::Parser;
use serde::Serialize;

use crate::{
    hints, own_inputs,
    progress::Reporter,
    shared_flags::{GlobalArgs, SharedArgs, for_pairs},
    signals::{self, INTERRUPTED},
    trail,
};

pub type Failure = Error;

/// How a command that did its work ends.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Exit {
    Success,
    /// A check found a difference.
    Difference,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Program {
    Eval,
    Asym,
}

impl Program {
    /// Reads the kind of start that this program takes.
    pub(crate) fn start(self, text: &str) -> Result<Pair, Failure> {
        Ok(if self == Self::Eval { text.parse::<Sp>()?.into() } else { text.parse()? })
    }
}

pub struct App {
    pub global: GlobalArgs,
    pub shared: SharedArgs,
    pub out: BufWriter<StdoutLock<'static>>,
    pub(crate) program: Program,
    reporter: Arc<Reporter>,
    /// The program's commands and flags, as its help shows them.
    pub(crate) description: clap::Command,
    /// The command's arguments, as they were typed.
    pub(crate) given: clap::ArgMatches,
}

/// Parses the arguments, has `split` take them apart and `run` do the command, and turns its end
/// into a message and an exit code.
pub fn main<Cli: Parser, Command>(
    program: Program,
    split: impl FnOnce(Cli) -> (GlobalArgs, Command),
    run: impl FnOnce(&Command, &mut App) -> Result<Exit, Failure>,
) -> ExitCode {
    let mut description = match program {
        Program::Eval => Cli::command(),
        Program::Asym => for_pairs(Cli::command()),
    };
    let given = description.get_matches_mut();
    let (global, command) = split(Cli::from_arg_matches(&given).unwrap_or_else(|e| e.exit()));
    let innermost = iter::successors(Some(&given), |outer| Some(outer.subcommand()?.1)).last();
    let given = innermost.unwrap_or(&given);
    if global.verbose {
        trail::start();
    }
    let reporter = Arc::new(Reporter::new(global.quiet, global.verbose));
    let (shared, out) = (SharedArgs::given_to(given), BufWriter::new(io::stdout().lock()));
    let mut app = App { global, shared, out, program, reporter, description, given: given.clone() };
    let ending = signals::survive_file_size_limit().map_err(Error::from).and_then(|()| {
        own_inputs::refuse_as_output(given)?;
        let exit = run(&command, &mut app)?;
        unless_closed(app.out.flush().map_err(Error::Output)).map(|()| exit)
    });
    app.reporter.clear();
    let (code, message) = match ending {
        Ok(Exit::Success) => return ExitCode::SUCCESS,
        Ok(Exit::Difference) => return ExitCode::from(1),
        // Exports bypass print, because a closed pipe is success for them.
        Err(error) if is_closed_pipe(&error) => return ExitCode::SUCCESS,
        Err(Error::Interrupted) => (
            INTERRUPTED,
            "Interrupted. A run keeps all that it finished, and resumes when run again.".into(),
        ),
        Err(Error::Detached(jobs)) => (INTERRUPTED, format!("Interrupted. {jobs}.")),
        Err(error) => {
            let advice = hints::advice(&error.hints(), app.name());
            let lines = advice.iter().map(|piece| format!("\nhint: {piece}"));
            (2, format!("error: {error}{}", String::from_iter(lines)))
        }
    };
    let _ = writeln!(io::stderr(), "{message}");
    ExitCode::from(code)
}

impl App {
    pub(crate) fn name(&self) -> &'static str {
        match self.program {
            Program::Eval => "mbi-eval",
            Program::Asym => "mbi-asym",
        }
    }

    /// The engine as the flags describe it, with progress on stderr and a clean stop on Ctrl-C.
    pub fn compute(&self) -> Result<Compute, Failure> {
        let reporter = Arc::clone(&self.reporter);
        Ok(self.shared.compute().stop_on(signals::stop_on_signals()?).on_event(move |event| {
            match event {
                Event::Progress(progress) => reporter.progress(&progress),
                Event::Note(text) => reporter.note(&text),
                _ => {}
            }
        }))
    }

    /// Reports how a long job ended, and has `show` present its run with that run's values.
    pub fn conclude(
        &mut self,
        outcome: Outcome,
        show: impl FnOnce(&mut Self, &Run, &Values) -> Result<Exit, Failure>,
    ) -> Result<Exit, Failure> {
        self.conclude_at(outcome, |_| None, show)
    }

    /// As [`App::conclude`], for a job at the budget that `budget_of` finds in the run.
    pub fn conclude_at(
        &mut self,
        outcome: Outcome,
        budget_of: impl FnOnce(&Run) -> Option<Budget>,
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
        let at = budget_of(&run).or(self.shared.at);
        let values = self.sources_in("").at(at).load(run)?;
        self.warn_about(&values)?;
        show(self, values.run().expect("these values are a run's"), &values)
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
        let written = if self.global.json {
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
