//! One invocation: its settings, its output and its exit code.

use std::{
    fmt::Display,
    io::{self, BufWriter, ErrorKind, StdoutLock, Write},
    path::{Path, PathBuf},
    process::ExitCode,
    sync::Arc,
};

use chess960_balance::{Budget, Compute, DatasetError, Error, Event, Outcome, RankBy, Run};
use serde::Serialize;

use crate::{
    SharedArgs,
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
}

impl Exit {
    pub(crate) fn of_check(matches: bool) -> Self {
        if matches { Self::Success } else { Self::Difference }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Program {
    Eval { rank_by: RankBy, at: Option<Budget> },
    Asym,
}

pub struct App {
    pub shared: SharedArgs,
    pub out: BufWriter<StdoutLock<'static>>,
    pub(crate) program: Program,
    reporter: Arc<Reporter>,
}

/// Runs a command, and turns its end into a message and an exit code.
pub fn main(
    program: Program,
    shared: SharedArgs,
    command: impl FnOnce(&mut App) -> Result<Exit, Failure>,
) -> ExitCode {
    let reporter = Arc::new(Reporter::new(shared.quiet));
    let mut app = App { shared, out: BufWriter::new(io::stdout().lock()), program, reporter };
    let ending = signals::survive_file_size_limit().map_err(Error::from).and_then(|()| {
        let exit = command(&mut app)?;
        match app.out.flush() {
            Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
            _ => Ok(exit),
        }
    });
    app.reporter.clear();
    let (code, message) = match ending {
        Ok(Exit::Success) => return ExitCode::SUCCESS,
        Ok(Exit::Difference) => return ExitCode::from(1),
        // Whoever reads our output, such as `head`, has had enough.
        Err(Error::Output(error)) if error.kind() == ErrorKind::BrokenPipe => {
            return ExitCode::SUCCESS;
        }
        Err(Error::Interrupted) => (
            INTERRUPTED,
            "Interrupted. A run keeps all that it finished, and resumes when run again.".into(),
        ),
        Err(Error::Detached(jobs)) => (INTERRUPTED, format!("Interrupted. {jobs}.")),
        Err(error) => (2, format!("error: {error}")),
    };
    let _ = writeln!(io::stderr(), "{message}");
    ExitCode::from(code)
}

impl App {
    pub(crate) fn name(&self) -> &'static str {
        match self.program {
            Program::Eval { .. } => "mbi-eval",
            Program::Asym => "mbi-asym",
        }
    }

    /// The folder that `--dir` names, or else `default`, for work that writes there.
    pub fn folder_or(&self, default: &str) -> Result<PathBuf, Failure> {
        if self.shared.builtin {
            return Err(DatasetError::ReadOnly.into());
        }
        Ok(self.shared.dir.clone().unwrap_or(default.into()))
    }

    /// The folder of the run that a command adds to or reads.
    pub fn folder(&self) -> Result<PathBuf, Failure> {
        let has_only_a_hunt = || !Path::new("asym-run").exists() && Path::new("asym-hunt").exists();
        self.folder_or(match self.program {
            Program::Eval { .. } => "mbi-run",
            Program::Asym if has_only_a_hunt() => "asym-hunt",
            Program::Asym => "asym-run",
        })
    }

    /// The run to read. Without one of their own, users of `mbi-eval` get the built-in data.
    pub fn open_run(&self) -> Result<Run, Failure> {
        let is_eval = self.program != Program::Asym;
        let run = match (self.shared.builtin, is_eval) {
            (true, true) => Run::builtin()?,
            (true, false) => {
                return refuse("the built-in data is an index: use mbi-eval, or --dir");
            }
            (false, _) => match Run::open(self.folder()?) {
                Err(Error::NoRun(_)) if is_eval && self.shared.dir.is_none() => Run::builtin()?,
                opened => opened?,
            },
        };
        if run.kind().program() != self.name() {
            return refuse(format!("{} is {}: use that program", run.source(), run.kind()));
        }
        self.view(run)
    }

    /// Applies `--reading`, `--rank-by` and `--at`, and reports damage.
    pub fn view(&self, run: Run) -> Result<Run, Failure> {
        if let Some(damage) = run.damage_note() {
            self.warn(damage);
        }
        let reading = self.shared.reading.unwrap_or(run.reading());
        let run = run.with_reading(reading)?.with_rank_by(self.rank_by());
        self.at().into_iter().try_fold(run, Run::at)
    }

    pub(crate) fn at(&self) -> Option<Budget> {
        match self.program {
            Program::Eval { at, .. } => at,
            Program::Asym => None,
        }
    }

    pub(crate) fn rank_by(&self) -> RankBy {
        match self.program {
            Program::Eval { rank_by, .. } => rank_by,
            Program::Asym => RankBy::default(),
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

    /// Reports how a long job ended, and has `show` present its run.
    pub fn conclude(
        &mut self,
        outcome: Outcome,
        show: impl FnOnce(&mut Self, &Run) -> Result<Exit, Failure>,
    ) -> Result<Exit, Failure> {
        self.reporter.clear();
        match &outcome {
            Outcome::DryRun(script) => write!(self.out, "{script}")?,
            Outcome::LimitReached(_) => {
                self.note("stopped at the limit; the same command goes on from here")
            }
            _ => {}
        }
        let Some(run) = outcome.into_run() else { return Ok(Exit::Success) };
        let run = self.view(run)?;
        show(self, &run)
    }

    pub fn note(&self, text: impl Display) {
        self.reporter.note(&text.to_string());
    }

    /// A note that `--quiet` does not hide.
    pub(crate) fn warn(&self, text: impl Display) {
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
        if self.shared.json {
            serde_json::to_writer_pretty(&mut self.out, json).map_err(io::Error::from)?;
            writeln!(self.out)?;
        } else {
            text(&mut self.out)?;
        }
        Ok(Exit::Success)
    }
}

pub(crate) fn refuse<T>(reason: impl Into<String>) -> Result<T, Failure> {
    Err(Error::Refused(reason.into()))
}
