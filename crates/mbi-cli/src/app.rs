//! One invocation: its settings, its output and its exit code.

use std::{
    fmt::Display,
    io::{self, BufWriter, ErrorKind, StdoutLock, Write},
    path::{Path, PathBuf},
    process::ExitCode,
    sync::Arc,
};

use chess960_balance::{
    Budget, BuiltinPart, Compute, Consensus, DatasetError, Error, Event, Outcome, Progress, RankBy,
    Run, Sp,
};
use clap::Parser;
use serde::Serialize;

use crate::{
    SharedArgs, flag_use, own_inputs,
    progress::Reporter,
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
    Eval { rank_by: RankBy, at: Option<Budget> },
    Asym,
}

pub struct App {
    pub shared: SharedArgs,
    pub out: BufWriter<StdoutLock<'static>>,
    pub(crate) program: Program,
    reporter: Arc<Reporter>,
    /// Whether whoever reads our output, such as `head`, has had enough.
    is_output_closed: bool,
}

/// The commands and flags of a program, as its help shows them.
pub fn describe<Cli: Parser>() -> clap::Command {
    flag_use::hide_unused(Cli::command())
}

/// Parses the arguments, has `split` take them apart and `run` do the command, and turns its end
/// into a message and an exit code.
pub fn main<Cli: Parser, Command>(
    split: impl FnOnce(Cli) -> (Program, SharedArgs, Command),
    run: impl FnOnce(&Command, &mut App) -> Result<Exit, Failure>,
) -> ExitCode {
    let given = describe::<Cli>().get_matches();
    let (program, shared, command) =
        split(Cli::from_arg_matches(&given).unwrap_or_else(|e| e.exit()));
    if shared.verbose {
        trail::start();
    }
    let reporter = Arc::new(Reporter::new(shared.quiet, shared.verbose));
    let out = BufWriter::new(io::stdout().lock());
    let mut app = App { shared, out, program, reporter, is_output_closed: false };
    let ending = signals::survive_file_size_limit().map_err(Error::from).and_then(|()| {
        own_inputs::refuse_as_output(&given)?;
        let exit = run(&command, &mut app)?;
        let flushed = app.out.flush();
        app.unless_closed(flushed.map_err(Error::from))?;
        let unused = flag_use::note_on_unused(&Cli::command(), &given);
        unused.into_iter().filter(|_| !app.is_output_closed).for_each(|note| app.note(note));
        Ok(exit)
    });
    app.reporter.clear();
    let (code, message) = match ending {
        Ok(Exit::Success) => return ExitCode::SUCCESS,
        Ok(Exit::Difference) => return ExitCode::from(1),
        // Only what is no check writes past `App::print`.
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
        let has = |folder: &str| self.shared.dir.is_none() && Path::new(folder).exists();
        let has_only_a_hunt = || has("asym-hunt") && !has("asym-run");
        if self.program == Program::Asym && has("asym-hunt") && has("asym-run") {
            self.note("taking asym-run; for the hunt beside it, give --dir asym-hunt");
        }
        self.folder_or(match self.program {
            Program::Eval { .. } => "mbi-run",
            Program::Asym if has_only_a_hunt() => "asym-hunt",
            Program::Asym => "asym-run",
        })
    }

    /// The run to read, with a warning if it is unfinished. Without one of their own, users get
    /// the built-in data.
    pub fn open_run(&self) -> Result<Run, Failure> {
        let run = self.find_run()?;
        self.warn_if_unfinished(&run)?;
        Ok(run)
    }

    /// As [`App::open_run`], for a command that picks starts or places one among the others.
    pub fn open_run_to_pick_from(&self) -> Result<Run, Failure> {
        let run = self.open_run()?;
        if let Some(subset) = run.subset_note() {
            let folder = run.folder().unwrap_or(Path::new("")).display();
            self.warn(format!("{subset} That is the run in {folder}; --builtin has all 960."));
        }
        Ok(run)
    }

    /// The runs that may know of a position: the user's own, and unless one is named, the built-in.
    pub(crate) fn runs_to_look_in(&self) -> Result<Vec<Run>, Failure> {
        if self.shared.dir.is_some() {
            return Ok(vec![Run::open(self.folder()?)?]);
        }
        let own = match (!self.shared.builtin).then(|| Run::open(self.folder()?)) {
            Some(Err(Error::NoRun(_))) => None,
            opened => opened.transpose()?,
        };
        Ok(own.into_iter().chain([Run::builtin()?]).collect())
    }

    pub(crate) fn warn_if_unfinished(&self, run: &Run) -> Result<(), Failure> {
        run.unfinished_note()?.into_iter().for_each(|note| self.warn(note));
        Ok(())
    }

    fn find_run(&self) -> Result<Run, Failure> {
        let run = match (!self.shared.builtin).then(|| Run::open(self.folder()?)) {
            Some(Err(Error::NoRun(_))) if self.shared.dir.is_none() => self.builtin_part().open(),
            opened => opened.unwrap_or_else(|| self.builtin_part().open()),
        }?;
        if run.kind().program() != self.name() {
            return refuse(format!("{} is {}: use that program", run.source(), run.kind()));
        }
        let run = self.view(run)?;
        let Some(file) = &self.shared.consensus else { return Ok(run) };
        let consensus = Consensus::read(file)?;
        if consensus.positions.len() < Sp::COUNT {
            let count = consensus.positions.len();
            self.warn(format!(
                "{} has a consensus for only {count} of 960 starts.",
                file.display()
            ));
        }
        if consensus.positions.iter().any(|row| row.rank_by != RankBy::Distance)
            && self.rank_by() == RankBy::Distance
        {
            self.warn(format!(
                "{} is ranked by signed value, so a consensus of 100 is the best start for Black, and \
                 not the fairest. Run `combine` without --rank-by to rank by fairness.",
                file.display()
            ));
        }
        run.with_consensus(consensus)
    }

    /// What this program reads where there is no run.
    pub(crate) fn builtin_part(&self) -> BuiltinPart {
        if self.program == Program::Asym { BuiltinPart::Pairs } else { BuiltinPart::Index }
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

    pub fn rank_by(&self) -> RankBy {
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
        self.warn_if_unfinished(&run)?;
        show(self, &run)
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
        let written = if self.shared.json {
            let written =
                serde_json::to_writer_pretty(&mut self.out, json).map_err(io::Error::from);
            written.and_then(|()| writeln!(self.out)).map_err(Error::from)
        } else {
            text(&mut self.out)
        };
        self.unless_closed(written).map(|()| Exit::Success)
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

    fn unless_closed(&mut self, written: Result<(), Failure>) -> Result<(), Failure> {
        match written {
            Err(Error::Output(error)) if error.kind() == ErrorKind::BrokenPipe => {
                self.is_output_closed = true;
                Ok(())
            }
            written => written,
        }
    }
}

pub(crate) fn refuse<T>(reason: impl Into<String>) -> Result<T, Failure> {
    Err(Error::Refused(reason.into()))
}
